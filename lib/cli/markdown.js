'use strict';
// An explanation as release notes, or as a comment on a pull request.

const { asBlocks } = require('./output.js');
const { inert } = require('./terminal.js');
const { acceptanceLine, changeLines, commitLine, counted, firstOf } = require('./words.js');

/** @import { BaselineGroup, ChangelogCommit, Explanation } from '../../index.js' */

const LISTED_FILES = 20;
const LISTED_CHANGES = 20;
const SHOWN_CHARACTERS = 300;

/** GitHub refuses a comment of more than 65,536 characters. */
const ROOM = { sections: 48_000, command: 8000, bounds: 10 };

/** @type {(text: string, least: number) => string} longer than any run of backticks in the text */
const fenceFor = (text, least) =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));

/**
 * A code span, the one place where hosts make no link, tag or mention of text. An escape with a
 * backslash would stop neither `@name` nor `#1`.
 * @param {string} stored
 */
function code(stored) {
  const line = inert(stored);
  const text =
    line.length > SHOWN_CHARACTERS ? `${line.slice(0, SHOWN_CHARACTERS).toWellFormed()}…` : line || ' ';
  const [fence, padding] = [fenceFor(text, 1), /^`|`$/.test(text) ? ' ' : ''];
  return `${fence}${padding}${text}${padding}${fence}`;
}

/** @param {string} command one line */
function codeBlock(command) {
  if (command.length > ROOM.command)
    return ['', 'The command is too long for a comment: `changeledger check` prints it.'];
  return ['', `${fenceFor(command, 3)}sh`, command, fenceFor(command, 3)];
}

/** @type {import('./words.js').Style} */
const MARKDOWN = {
  plain: code,
  strong: (text) => `**${code(text)}**`,
  faint: code,
  id: (sha) => sha.slice(0, 12),
  gap: ', ',
};

/** @param {string} line */
const bullet = (line) => `- ${line}`;

/** @param {readonly string[]} paths */
const fileList = (paths) =>
  `${counted(paths.length, 'file')}: ${firstOf(paths, LISTED_FILES, code).join(', ')}`;

/** @param {BaselineGroup} group */
const writtenLine = ({ paths, writtenIn }) =>
  bullet(`${fileList(paths)}, written in ${commitLine(writtenIn, MARKDOWN)}`);

/** @type {(item: ChangelogCommit, groups: BaselineGroup[]) => string[]} */
function recordSection(item, groups) {
  const reverted = item.revertedBy ? ` That commit was reverted by ${MARKDOWN.id(item.revertedBy)}.` : '';
  const isUnverified = groups[0].status === 'unverified';
  return [
    `### ${isUnverified ? 'Unverified: ' : ''}${code(item.record.intent || item.title)}`,
    '',
    `Recorded in ${commitLine(item, MARKDOWN)}: ${acceptanceLine(item, MARKDOWN)}.${reverted}`,
    ...(isUnverified ? ['The record names no files, so it may not be of these bytes.'] : []),
    '',
    ...changeLines(item.record, MARKDOWN, LISTED_CHANGES).map(bullet),
    bullet(fileList(groups.flatMap(({ paths }) => paths))),
  ];
}

/**
 * A section for each acceptance, however many commits wrote its files.
 * @param {Explanation} explanation
 */
function* sections({ groups, removed }) {
  const unrecorded = groups.filter(({ status }) => status === 'unrecorded');
  if (unrecorded.length > 0) yield ['### Unrecorded', '', '**No record explains the bytes of these files.**'];
  for (const group of unrecorded) yield [writtenLine(group)];
  for (const status of ['unverified', 'accepted']) {
    /** @type {Map<ChangelogCommit, BaselineGroup[]>} */
    const explained = new Map();
    for (const group of groups.filter((each) => each.status === status)) {
      for (const item of group.acceptances) {
        if (!explained.has(item)) explained.set(item, []);
        explained.get(item)?.push(group);
      }
    }
    for (const [item, own] of explained) yield recordSection(item, own);
  }
  if (removed.length > 0) yield ['### Removed', '', bullet(fileList(removed))];
  else if (groups.length === 0) yield ['No baseline differs.'];
}

/** @type {(explanation: Explanation, ending: string[]) => import('./output.js').Output} */
function asMarkdown(explanation, ending) {
  const all = [...sections(explanation)];
  let length = 0;
  const shown = all.filter((lines) => (length += lines.join('\n').length + 2) <= ROOM.sections);
  const cut =
    shown.length < all.length
      ? [`and ${all.length - shown.length} more parts, which \`changeledger why\` prints`]
      : [];
  const bounds = [...firstOf(explanation.bounded, ROOM.bounds, code), ...cut].map((bound) =>
    bullet(`**Incomplete:** ${bound}`),
  );
  return asBlocks([...shown, bounds, ending]);
}

module.exports = { asMarkdown, codeBlock };
