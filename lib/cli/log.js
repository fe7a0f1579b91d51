'use strict';

const { readChangelog, wasRead } = require('../../index.js');
const { asJson, bold, dim, inert, yellow } = require('./terminal.js');
const { HELP, UsageError, parse } = require('./usage.js');

const OPTIONS = /** @type {const} */ ({
  component: { type: 'string' },
  subject: { type: 'string' },
  fingerprint: { type: 'string' },
  since: { type: 'string' },
  limit: { type: 'string' },
});

const SELECTED = {
  all: 'accepted wholesale (--all)',
  shape: 'accepted by shape (--shape)',
  named: 'accepted by name',
};

/** @param {string[]} args */
async function log(args) {
  const { values, positionals } = parse(args, OPTIONS);
  const { help, json, limit, ...query } = values;
  if (help) return HELP;
  if (positionals.length > 1) throw new UsageError('log takes one path');
  if (limit !== undefined && !/^(\d+|Infinity)$/.test(limit))
    throw new UsageError(`--limit needs a whole number, not ${limit}`);

  const answer = await readChangelog({
    ...query,
    root: positionals[0],
    limit: limit === undefined ? undefined : Number(limit),
  });
  if (!wasRead(answer)) throw new Error(answer.because);
  if (json) return asJson(answer);
  const blocks = answer.commits.length > 0 ? answer.commits.map(block) : ['No records found.'];
  if (answer.bounded.length > 0)
    blocks.push(answer.bounded.map((bound) => yellow(`incomplete: ${bound}`)).join('\n'));
  return `${blocks.join('\n\n')}\n`;
}

/** @param {import('../../index.js').ChangelogCommit} commit */
function block({ sha, at, record }) {
  const { selection, by, project, intent, entries, ungrouped, drift = [] } = record;
  const facts = [at.slice(0, 10), SELECTED[selection], by && `by ${by}`, project && `in ${project}`];
  const lines = [
    intent && inert(intent),
    ...entries.map(change),
    ungrouped > 0 && `+${ungrouped} new or unshaped`,
    ...drift.map(({ token, from, to, steps }) =>
      inert(`drift ${token} ${from} -> ${to} over ${steps} approvals`),
    ),
  ];
  const heading = `${yellow(sha.slice(0, 12))}  ${inert(facts.filter(Boolean).join('  '))}`;
  return [heading, ...lines.filter(Boolean)].join('\n  ');
}

/** @param {import('../../index.js').ExtendedChangelogEntry} entry */
function change({ fingerprint, component = 'unnamed', components, file, subjects, reached, cause }) {
  // Another producer may have stored anything under `components`.
  const isList =
    Array.isArray(components) &&
    components.length > 0 &&
    components.every((name) => typeof name === 'string');
  const count = reached > subjects.length ? `${subjects.length}/${reached}` : subjects.length;
  const size = `${count} ${Math.max(reached, subjects.length) === 1 ? 'subject' : 'subjects'}`;
  const words = [
    bold(isList ? components.join(', ') : component),
    file && inert(file),
    size,
    !cause && 'collateral',
    dim(fingerprint),
  ];
  return words.filter(Boolean).join('  ');
}

module.exports = { log };
