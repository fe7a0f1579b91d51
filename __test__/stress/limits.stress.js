'use strict';
// Each stated limit, at it and one past it.

const fs = require('node:fs');
const path = require('node:path');
const { temporaryFolder } = require('../support');
const { capped } = require('./capped.js');

const ITEMS = 10_000_000;
const file = path.join(temporaryFolder(), 'run.json');

function expectLimit(limit, outcome, atLimit, refusal) {
  expect(outcome(limit)).toEqual(atLimit);
  expect(outcome(limit + 1)).toMatch(new RegExp(`^RangeError: .*${refusal}`));
}

/** Writes `piece` `times` over between the two ends, and opens the file. */
function opened(opening, piece, times, closing) {
  const STEP = 100_000;
  const block = Buffer.from(piece.repeat(STEP));
  fs.writeFileSync(file, opening);
  for (let left = times; left > 0; left -= STEP)
    fs.appendFileSync(file, block.subarray(0, Math.min(left, STEP) * piece.length));
  fs.appendFileSync(file, closing);
  return capped(async (api, file) => (await api.openReport(file)).select('all').accepted, file);
}

test('observations in an object', () => {
  const job = async (api, length) =>
    api.clusterChanges(new Array(length).fill({ subject: 'a', verdict: 'changed', regions: [] })).ungrouped
      .length;
  expectLimit(ITEMS, (length) => capped(job, length), ITEMS, 'at most 10000000 items');
});

test('regions in an object', () => {
  const job = async (api, count) => {
    const regions = (length) => new Array(length).fill({ pixels: 1, cause: true, fingerprint: 'x' });
    return api.clusterChanges(
      [1, count - 1].map((length) => ({ subject: 'a', verdict: 'changed', regions: regions(length) })),
    ).changes[0].pixels;
  };
  expectLimit(ITEMS, (count) => capped(job, count), ITEMS, 'at most 10000000 regions');
});

test.each(['objects', 'bytes'])('accepted subjects, all different, against %s', (form) => {
  const job = async (api, [form, length]) => {
    const objects = {
      runVersion: 1,
      run: { id: '', commit: '' },
      observations: [{ subject: '7-same-end', verdict: 'new' }],
    };
    const report = form === 'bytes' ? api.parseReport(Buffer.from(JSON.stringify(objects))) : objects;
    const accepted = Array.from({ length }, (_, index) => `${index}-same-end`);
    return api.changelogOf({ report, accepted, selection: 'all', at: '' }).ungrouped;
  };
  expectLimit(ITEMS, (length) => capped(job, [form, length]), 1, 'accepted');
});

test('observations in a file', () => {
  const observation = '{"subject":"a","verdict":"new"}';
  const outcome = (count) =>
    opened('{"runVersion":1,"observations":[', `${observation},`, count - 1, `${observation}]}`);
  expectLimit(ITEMS, outcome, ['a'], 'at most 10000000 observations');
});

test('regions in a file', () => {
  const [opening, region] = [
    '{"runVersion":1,"observations":[{"subject":"a","verdict":"changed","regions":[',
    '{"pixels":1,"cause":true}',
  ];
  expectLimit(
    ITEMS,
    (count) =>
      opened(
        opening,
        `${region},`,
        count - 2,
        `${region}]},{"subject":"a","verdict":"changed","regions":[${region}]}]}`,
      ),
    ['a'],
    'as many regions',
  );
  expect(opened(opening, `${region},`, ITEMS, `${region}]}]}`)).toMatch(
    /^RangeError: .*regions: .*at most 10000000/,
  );
});

test('the size of a file', () => {
  const report = '{"runVersion":1,"observations":[]}';
  expectLimit(2 ** 31, (size) => opened(report, ' ', size - report.length, ''), [], 'at most 2 GiB');
});

test("the size of a file's intent", () => {
  expectLimit(
    16 << 20,
    (size) => opened('{"runVersion":1,"observations":[],"intent":"', 'x', size - 2, '"}'),
    [],
    'at most 16 MiB',
  );
});

test('the size of a commit message, written and read', () => {
  const record = {
    changelogVersion: 1,
    run: '',
    commit: '',
    at: '',
    selection: 'all',
    ungrouped: 1,
    entries: [],
  };
  const write = async (api, [record, size]) => {
    const message = 'x'.repeat(size - api.renderCommitMessage({ message: '', record }).length);
    return api.parseCommitMessage(api.renderCommitMessage({ message, record }));
  };
  const read = async (api, size) => api.parseCommitRecords('Variance-'.padEnd(size, '\n'));
  expectLimit(128 << 20, (size) => capped(write, [record, size]), record, 'at most 128 MiB');
  expectLimit(128 << 20, (size) => capped(read, size), [], 'at most 128 MiB');
});

test('a hundred megabytes of junk or of nesting cost no more than sound input', () => {
  const opening = '{"runVersion":1,"observations":[{"subject":"a","verdict":"changed","regions":[';
  expect(opened(opening, '0,', 5e7, '0]}]}')).toContain('regions[0]: expected an object');
  expect(opened(opening, '[', 1e8, '')).toContain('cut short');
});
