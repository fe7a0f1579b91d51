'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { explainBaselines } = require('../baselines.js');
const { search } = require('../history.js');
const { trailersOf } = require('../message.js');
const { asBlocks, asJsonLists } = require('./output.js');
const { TERMINAL, boundLines, complain, indented } = require('./terminal.js');
const { HELP, UsageError, atMostOne, parse } = require('./usage.js');
const { groupBlocks } = require('./why.js');
const { commitLine, recordLines } = require('./words.js');

/** @import { ChangelogCommit } from '../../index.js' */

const OPTIONS = /** @type {const} */ ({
  project: { type: 'string' },
  component: { type: 'string' },
  subject: { type: 'string' },
  fingerprint: { type: 'string' },
  since: { type: 'string' },
  until: { type: 'string' },
  limit: { type: 'string' },
  trailers: { type: 'boolean' },
});

/** @param {string[]} args */
async function log(args) {
  const { values, positionals } = parse(args, OPTIONS);
  // A record that is left behind here may be lost, so trailers have no limit of their own.
  const { help, json, trailers = false, limit = trailers ? 'Infinity' : undefined, ...query } = values;
  const [root, second] = positionals;
  if (help) return [HELP];
  atMostOne({ json, trailers });
  if (second !== undefined) throw new UsageError('log takes one path');
  if (limit !== undefined && !/^(\d+|Infinity)$/.test(limit))
    throw new UsageError(`--limit needs a whole number, not ${limit}`);

  const [reply, opening] = await Promise.all([
    search({ ...query, root, limit: limit === undefined ? undefined : Number(limit) }, trailers),
    json || trailers || root === undefined ? [] : whyOfFile(root, query.until),
  ]);
  if ('because' in reply) throw new Error(reply.because);
  const { answer, takeItem } = reply;
  function* commits() {
    for (const index of answer.items.keys()) yield takeItem(index);
  }
  if (json) return asJsonLists({ commits: commits(), bounded: answer.bounded });
  if (trailers) return asTrailers(commits(), answer.bounded);

  function* blocks() {
    yield* opening;
    for (const item of commits())
      yield [commitLine(item, TERMINAL), ...indented(recordLines(item, TERMINAL))];
    if (answer.items.length === 0) yield ['No records found.'];
    yield boundLines(answer.bounded);
  }
  return asBlocks(blocks());
}

/**
 * The newest record of a path need not be that of its bytes, so one file's log starts with those.
 * @type {(root: string, until: string | undefined) => Promise<string[][]>}
 */
async function whyOfFile(root, until) {
  if (!fs.existsSync(root) || !fs.statSync(root).isFile()) return [];
  const paths = [`:(literal)${path.basename(root)}`];
  const answer = await explainBaselines({ cwd: path.dirname(root), paths, until });
  return 'because' in answer ? [boundLines([answer.because])] : [...groupBlocks(answer.groups)];
}

/** @type {(commits: Iterable<ChangelogCommit>, bounded: string[]) => import('./output.js').Output} */
function* asTrailers(commits, bounded) {
  for (const bound of bounded) complain(`incomplete: ${bound}`);
  for (const { sha, record, revertedBy } of commits) {
    if (revertedBy)
      complain(`the record of ${sha} was reverted by ${revertedBy}, which its trailers do not say`);
    yield trailersOf(record);
  }
}

module.exports = { log };
