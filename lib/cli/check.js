'use strict';

const { asMarkdown, codeBlock } = require('./markdown.js');
const { asBlocks, asJsonLists } = require('./output.js');
const { shellWord } = require('./shell.js');
const { boundLines, inert } = require('./terminal.js');
const { HELP, parse } = require('./usage.js');
const { OPTIONS, explain, groupBlocks } = require('./why.js');
const { counted } = require('./words.js');

/** @import { BaselineGroup } from '../../index.js' */

/** @param {string[]} args */
async function check(args) {
  const { values, positionals } = parse(args, { ...OPTIONS, 'allow-unverified': { type: 'boolean' } });
  if (values.help) return [HELP];
  const explanation = await explain(positionals, values);
  const { groups, removed, bounded } = explanation;
  const passing = ['accepted', values['allow-unverified'] && 'unverified'];
  const failing = groups.filter(({ status }) => !passing.includes(status));
  // Set before anything is printed, since a closed pipe ends the command quietly.
  if (failing.length > 0) process.exitCode = 1;
  if (values.json) return asJsonLists({ groups, removed, bounded });

  const [total, failed] = [groups, failing].map(filesOf);
  const unverified = filesOf(groups.filter(({ status }) => status === 'unverified'));
  const verdict =
    failed.length > 0
      ? `${failed.length} of ${counted(total.length, 'file')} failed. To vouch for what is named above, and only if it is right, run${values.until ? ' on that branch' : ''}:`
      : `Passed: ${counted(total.length - unverified.length, 'file')} accepted${unverified.length > 0 ? `, ${unverified.length} unverified` : ''}.`;
  // The caller's pathspecs would also take in accepted files, and replace their records.
  const pathspecs = failed.length === total.length ? positionals : failed.map(pathspecOf);
  const mend = failed.length > 0 ? [mendingCommand(pathspecs, values.since)] : [];

  if (values.markdown) return asMarkdown(explanation, [verdict, ...mend.flatMap(codeBlock)]);
  const allowed = groups.filter(({ status }) => status !== 'accepted');
  return asBlocks([
    ...groupBlocks(allowed, Infinity),
    boundLines(bounded),
    [inert(verdict), ...mend.map((line) => `  ${line}`)],
  ]);
}

/** @param {readonly BaselineGroup[]} groups */
const filesOf = (groups) => groups.flatMap(({ paths }) => paths);

/** @param {string} path from the repository's top */
const pathspecOf = (path) => (/^\w[^*?[\\]*$/.test(path) ? `:/${path}` : `:(top,literal)${path}`);

/** @type {(pathspecs: string[], since: string | undefined) => string} */
function mendingCommand(pathspecs, since) {
  /** @type {(name: string, value: string) => string} */
  const option = (name, value) => `--${name}${value.startsWith('-') ? '=' : ' '}${shellWord(value)}`;
  const files = pathspecs.map((pathspec) => option('files', pathspec)).join(' ');
  const range = since === undefined ? '--include-unchanged' : option('since', since);
  return `changeledger record ${files} ${range} | git commit --allow-empty -F -`;
}

module.exports = { check };
