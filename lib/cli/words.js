'use strict';
// What the commands say of records and commits, in the style of a terminal or of Markdown.

/** @import { ChangelogCommit, CommitSummary, ExtendedChangelogEntry, ExtendedChangelogRecord } from '../../index.js' */

/**
 * @typedef {object} Style Stored text goes through one of these, which keeps it text.
 * @property {(text: string) => string} plain
 * @property {(text: string) => string} strong
 * @property {(text: string) => string} faint
 * @property {(sha: string) => string} id
 * @property {string} gap between the parts of a line
 */

const SELECTED = { all: 'wholesale', shape: 'by shape', named: 'by name' };

const NAMED_SUBJECTS = 3;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(items: readonly string[], most: number, show: (item: string) => string) => string[]} */
const firstOf = (items, most, show) =>
  items
    .slice(0, most)
    .map((item) => show(item))
    .concat(items.length > most ? `and ${items.length - most} more` : []);

/**
 * Another producer may have stored anything under a key that is ours.
 * @type {(value: unknown) => string[] | undefined}
 */
const namesIn = (value) =>
  Array.isArray(value) && value.length > 0 && value.every((name) => typeof name === 'string')
    ? value
    : undefined;

/** @param {string} at */
const dayOf = (at) => /^\d{4}-\d\d-\d\d/.exec(at)?.[0] ?? at;

/** @type {(commit: CommitSummary, style: Style) => string} */
const commitLine = ({ sha, title, author, at }, { id, plain }) =>
  `${id(sha)} ${plain(title)} (${plain(author)}, ${dayOf(at)})`;

/** @type {(item: ChangelogCommit, style: Style) => string} */
function acceptanceLine({ record: { selection, by, at, project, run } }, { plain }) {
  const words = [
    `accepted ${SELECTED[selection]}`,
    by && `by ${plain(by)}`,
    project && `in ${plain(project)}`,
  ];
  return `${words.filter(Boolean).join(', ')}, on ${plain(dayOf(at))}, from run ${plain(run)}`;
}

/** @type {(entry: ExtendedChangelogEntry, style: Style) => string} */
function changeLine(
  { fingerprint, component = 'unnamed', components, file, subjects, reached, cause },
  style,
) {
  const count = reached > subjects.length ? `${subjects.length}/${reached}` : subjects.length;
  const words = [
    style.strong(namesIn(components)?.join(', ') ?? component),
    file && style.plain(file),
    `${count} ${Math.max(reached, subjects.length) === 1 ? 'subject' : 'subjects'}`,
    !cause && 'collateral',
    style.faint(fingerprint),
  ];
  return words.filter(Boolean).join(style.gap);
}

/** @type {(record: ExtendedChangelogRecord, style: Style) => string} */
function ungroupedLine({ ungrouped, ungroupedSubjects, entries, baselines }, { plain }) {
  const listed = (/** @type {string[]} */ names) => firstOf(names, NAMED_SUBJECTS, plain).join(', ');
  const subjects = namesIn(ungroupedSubjects);
  if (subjects) return `${ungrouped} new or unshaped: ${listed(subjects)}`;
  // With no report, the subjects are the files.
  const files = namesIn(Array.isArray(baselines) && baselines.map((each) => each?.path));
  if (entries.length === 0 && files?.length === ungrouped)
    return `${counted(ungrouped, 'file')} in the record: ${listed(files)}`;
  return `${ungrouped} new or unshaped`;
}

/** @type {(record: ExtendedChangelogRecord, style: Style, most?: number) => string[]} */
function changeLines(record, style, most = Infinity) {
  const { entries, ungrouped, drift = [] } = record;
  const { plain } = style;
  return [
    ...entries.slice(0, most).map((entry) => changeLine(entry, style)),
    ...(entries.length > most ? [`and ${counted(entries.length - most, 'more change')}`] : []),
    ...(ungrouped > 0 ? [ungroupedLine(record, style)] : []),
    ...drift
      .slice(0, most)
      .map(
        ({ token, from, to, steps }) =>
          `drift ${plain(token)} ${plain(from)} -> ${plain(to)} over ${steps} approvals`,
      ),
    ...(drift.length > most ? [`and ${counted(drift.length - most, 'more drift')}`] : []),
  ];
}

/** @type {(item: ChangelogCommit, style: Style, most?: number) => string[]} */
const recordLines = (item, style, most) => [
  ...(item.revertedBy ? [`REVERTED by ${style.id(item.revertedBy)}`] : []),
  ...(item.record.intent ? [style.plain(item.record.intent)] : []),
  ...changeLines(item.record, style, most),
  acceptanceLine(item, style),
];

module.exports = { counted, firstOf, commitLine, acceptanceLine, changeLines, recordLines };
