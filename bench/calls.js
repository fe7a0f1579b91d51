'use strict';
// Warm calls against the baseline.

const { readFile } = require('node:fs/promises');
const ours = require('changeledger');
const inputs = require('./inputs.js');
const { duration, geometricMean, speedUp, table, time } = require('./measure.js');

const { baseline } = inputs;

/** @type {(call: (implementation: typeof ours) => unknown) => Promise<number>} */
const ratio = (call) =>
  speedUp(
    () => call(baseline),
    () => call(ours),
  );

/**
 * As git's output is: one flat string.
 * @param {string} text
 */
const flat = (text) => Buffer.from(text).toString();

/** @param {ReturnType<typeof inputs.usual>} input */
async function ratiosOn({ options, inAnyOrder }) {
  const record = baseline.changelogOf(options);
  const text = flat(baseline.renderCommitMessage({ message: 'update', record }));
  return {
    changelogOf: await ratio((it) => it.changelogOf(options)),
    shuffled: await ratio((it) => it.changelogOf(inAnyOrder)),
    clusterChanges: await ratio((it) => it.clusterChanges(options.report.observations)),
    render: await ratio((it) => it.renderCommitMessage({ message: 'update', record })),
    parse: await ratio((it) => it.parseCommitMessage(text)),
    changelogBody: await ratio((it) => it.changelogBody(record)),
  };
}

/** @param {ReturnType<typeof inputs.usual>} input */
const pathToRecord = ({ file, options }) =>
  speedUp(
    async () => baseline.changelogOf({ ...options, report: JSON.parse(await readFile(file, 'utf8')) }),
    async () => ours.changelogOf({ ...options, report: await ours.openReport(file) }),
  );

/** @type {(names: string[], inputFor: typeof inputs.usual) => Promise<void>} */
async function onReports(names, inputFor) {
  /** @type {Array<Record<string, number>>} */
  const rows = [];
  for (const name of names) rows.push(await ratiosOn(inputFor(name)));
  // Last, since its forced collections also throw away compiled code.
  for (const [index, name] of names.entries())
    rows[index]['path to record'] = await pathToRecord(inputFor(name));
  const columns = Object.keys(rows[0]);
  const means = columns.map((column) => geometricMean(rows.map((row) => row[column])));
  table(
    ['report', ...columns],
    [...rows.map((row, index) => [names[index], ...Object.values(row)]), ['geometric mean', ...means]],
  );
}

async function small() {
  const { file, options } = inputs.usual('app');
  const bytes = await readFile(file);
  const record = baseline.changelogOf(options);
  const message = baseline.renderCommitMessage({ message: 'update', record });
  const ordinary = flat(
    `fix: keep the menu open\n\n${'It closed whenever the pointer left it. '.repeat(8)}\n`,
  );
  const [squash, nonLatin] = [message.repeat(3).replace(/^/gm, '    '), `→ ${message}`].map(flat);
  const [blanks, nearMisses] = [
    `${' '.repeat(4e6)}Variance-`,
    'Variance-Run: v1 is not this\n'.repeat(1.4e5),
  ].map(flat);
  const [field, mask, fields] = [
    ['field-removed', 'Invoice', 'vatNumber'],
    ['7', '7', '1'.repeat(144)],
    new Array(30).fill('field-name'),
  ];
  const opened = ours.parseReport(bytes);
  const huge = [flat('x'.repeat(1e5))];

  /** @type {Record<string, (implementation: typeof ours) => unknown>} */
  const calls = {
    'parse an ordinary commit': (it) => it.parseCommitMessage(ordinary),
    'parse a message with non-Latin prose': (it) => it.parseCommitMessage(nonLatin),
    'parse 4 MB of blanks': (it) => it.parseCommitMessage(blanks),
    'parse 4 MB of near-miss lines': (it) => it.parseCommitMessage(nearMisses),
    'parseCommitRecords, a squash of three': (it) => it.parseCommitRecords(squash),
    'changelogOf with allComponents': (it) => it.changelogOf({ ...options, allComponents: true }),
    'parseReport to record': (it) =>
      it.changelogOf({
        ...options,
        report: it === ours ? ours.parseReport(bytes) : JSON.parse(bytes.toString()),
      }),
    'clusterChanges of a Report': (it) =>
      it.clusterChanges(it === ours ? opened : options.report.observations),
    isRecorded: (it) => it.isRecorded(record),
    'fingerprintOf three words': (it) => it.fingerprintOf('openapi/v1', field),
    'fingerprintOf a real mask': (it) => it.fingerprintOf('mask/v1', mask),
    'fingerprintOf 30 parts': (it) => it.fingerprintOf('openapi/v1', fields),
    'fingerprintOf 100 kB': (it) => it.fingerprintOf('text/v1', huge),
  };
  const rows = [];
  for (const [name, call] of Object.entries(calls)) rows.push([name, await ratio(call)]);
  table(['call', 'speed'], rows);

  const unrivalled = {
    "select('all')": () => opened.select('all'),
    wasRead: () => ours.wasRead({ commits: [], bounded: [] }),
  };
  const times = await time(...Object.values(unrivalled));
  table(
    ['call', 'time'],
    Object.keys(unrivalled).map((name, index) => [name, duration(times[index])]),
  );
}

module.exports = {
  usual: () => onReports(inputs.USUAL, inputs.usual),
  unusual: () => onReports(inputs.UNUSUAL, inputs.unusual),
  small,
};
