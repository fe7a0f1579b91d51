'use strict';

const { explainBaselines } = require('../baselines.js');
const { asMarkdown } = require('./markdown.js');
const { asBlocks, asJsonLists } = require('./output.js');
const { TERMINAL, alarm, boundLines, indented, inert } = require('./terminal.js');
const { HELP, UsageError, atMostOne, parse } = require('./usage.js');
const { commitLine, counted, firstOf, recordLines } = require('./words.js');

/** @import { BaselineGroup, Explanation } from '../../index.js' */

const OPTIONS = /** @type {const} */ ({
  since: { type: 'string' },
  until: { type: 'string' },
  markdown: { type: 'boolean' },
});

const LISTED_FILES = 10;
const LISTED_CHANGES = 20;

const HEADINGS = {
  unrecorded: (/** @type {string} */ files) => alarm(`UNRECORDED: no record explains the bytes of ${files}`),
  unverified: (/** @type {string} */ files) =>
    alarm(`UNVERIFIED: ${files} came with a record that names no files`),
  accepted: (/** @type {string} */ files) => `Accepted: ${files}`,
};

/** @param {string[]} args */
async function why(args) {
  const { values, positionals } = parse(args, OPTIONS);
  if (values.help) return [HELP];
  const explanation = await explain(positionals, values);
  const { groups, removed, bounded } = explanation;
  if (values.json) return asJsonLists({ groups, removed, bounded });
  if (values.markdown) return asMarkdown(explanation, []);

  function* blocks() {
    yield* groupBlocks(groups);
    if (removed.length > 0)
      yield [`Removed: ${counted(removed.length, 'file')}`, ...fileLines(removed, LISTED_FILES)];
    else if (groups.length === 0) yield ['No baseline differs.'];
    yield boundLines(bounded);
  }
  return asBlocks(blocks());
}

/**
 * @param {string[]} paths
 * @param {{ since?: string | undefined, until?: string | undefined, json?: boolean | undefined, markdown?: boolean | undefined }} values
 * @returns {Promise<Explanation>}
 */
async function explain(paths, { since, until, json, markdown }) {
  atMostOne({ json, markdown });
  if (paths.length === 0) throw new UsageError('name the baselines with a path or a pattern');
  const answer = await explainBaselines({ paths, since, until });
  if ('because' in answer) throw new Error(answer.because);
  return answer;
}

/** @type {(paths: readonly string[], most: number) => string[]} */
const fileLines = (paths, most) => indented(firstOf(paths, most, inert));

/**
 * What is unrecorded comes first.
 * @param {readonly BaselineGroup[]} groups
 */
function* groupBlocks(groups, mostFiles = LISTED_FILES) {
  for (const [status, heading] of Object.entries(HEADINGS)) {
    for (const { paths, writtenIn, acceptances } of groups.filter((group) => group.status === status)) {
      const records = acceptances.flatMap((item) => [
        ...(item.sha === writtenIn.sha ? [] : [`recorded in ${commitLine(item, TERMINAL)}`]),
        ...indented(recordLines(item, TERMINAL, LISTED_CHANGES)),
      ]);
      const story = [`written in ${commitLine(writtenIn, TERMINAL)}`, ...records];
      yield [heading(counted(paths.length, 'file')), ...fileLines(paths, mostFiles), ...indented(story)];
    }
  }
}

module.exports = { why, explain, groupBlocks, OPTIONS };
