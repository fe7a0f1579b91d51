'use strict';
// Sound arguments to every export, with one value in them replaced or disguised.

const path = require('node:path');
const fc = require('fast-check');
const api = require('changeledger');
const baseline = require('./support/baseline.cjs');
const { messageFor, recordFor, repository } = require('./support/git.js');
const { WORKLOADS, workload } = require('./support/workloads.cjs');
const { ROOT, changed, observed, optionsOf, region } = require('./support');

const observations = [
  changed('a', region('x', { component: 'A', file: 'f' }), region('y')),
  observed('b', 'new'),
  changed('c', region('x')),
];
const options = optionsOf(observations, {
  by: 'me',
  allComponents: true,
  nameUngrouped: true,
  baselines: [{ path: 'a', blob: 'a'.repeat(40) }],
  entries: recordFor('r').entries,
});
options.report.drift = { '--a': { from: '1', to: '2', steps: 2 } };
const record = api.changelogOf(options);
const bytes = Buffer.from(JSON.stringify(options.report));
const run = { id: 'r', commit: 'c' };
const { cwd, commit } = repository();
commit(messageFor('r'), 'a.png');

/** The ledger after a call, which must be as it was if the call threw. */
const onLedger = (member) => (argument) => {
  const ledger = api.createEditedFilesLedger();
  ledger.note({ key: 'k', path: 'p' });
  try {
    ledger[member](argument);
  } catch (error) {
    expect(ledger.snapshot()).toStrictEqual([{ path: 'p', edits: 1 }]);
    throw error;
  }
  return ledger.save();
};

const CALLS = {
  ...api,
  note: onLedger('note'),
  absorb: onLedger('absorb'),
  select: api.parseReport(bytes).select,
};

const SOUND = {
  changelogOf: [options],
  clusterChanges: [observations],
  isRecorded: [record],
  renderCommitMessage: [{ message: 'm', record }],
  changelogBody: [record],
  parseCommitMessage: [messageFor('r')],
  parseCommitRecords: [messageFor('r')],
  fingerprintOf: ['d', ['a', 'b']],
  openReport: [path.join(ROOT, 'examples/run.json'), { run, intent: 'why' }],
  parseReport: [bytes, { run, intent: 'why' }],
  select: [{ shapes: ['x', 'y'] }],
  readChangelog: [
    {
      cwd,
      root: '.',
      since: null,
      until: 'HEAD',
      project: null,
      signal: null,
      limit: 5,
      component: 'b',
      subject: 'button',
    },
  ],
  stagedBaselines: [{ cwd, paths: ['*.png', '.'], since: 'HEAD', includeUnchanged: true, signal: null }],
  explainBaselines: [{ cwd, paths: ['*.png', '.'], since: null, until: 'HEAD', signal: null }],
  wasRead: [{ commits: [], bounded: [] }],
  createEditedFilesLedger: [3],
  note: [{ key: 'k', path: 'q' }],
  absorb: [{ ledgerVersion: 1, rows: [{ key: 'j', path: 'q', edits: 2 }], dropped: 1 }],
  fileKeyOf: ['a', cwd],
};

class GetterError extends Error {}

const isContainer = (value) => typeof value === 'object' && value !== null && !Buffer.isBuffer(value);
const copyOf = (value) =>
  isContainer(value)
    ? Object.assign(
        Array.isArray(value) ? [] : {},
        Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyOf(item)])),
      )
    : value;
const slotsIn = (value) =>
  isContainer(value) ? Object.keys(value).flatMap((key) => [[value, key], ...slotsIn(value[key])]) : [];
const getter = (parent, key, get) => Object.defineProperty(parent, key, { get, enumerable: true });

function callBackIn() {
  api.renderCommitMessage({ message: '', record: api.changelogOf(workload(WORKLOADS.tiny).options) });
  CALLS.select('all');
}

/** Changes that must make no difference. */
const disguises = fc.constantFrom(
  (parent) => Object.freeze(parent),
  (parent, key, value) => isContainer(value) && (parent[key] = new Proxy(value, {})),
  (parent, key, value) => isContainer(value) && !Array.isArray(value) && Object.setPrototypeOf(value, null),
  (parent, key, value) => getter(parent, key, () => (callBackIn(), value)),
);

const junk = fc.oneof(
  fc.anything({
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withNullPrototype: true,
    withSparseArray: true,
    withTypedArray: true,
    maxDepth: 1,
  }),
  fc.constantFrom(
    undefined,
    null,
    NaN,
    -1,
    2 ** 53,
    '',
    '\ud800',
    Symbol('s'),
    () => {},
    new Array(2 ** 32 - 1),
    new Array(1e6),
    { toJSON() {} },
  ),
);

const damage = fc.oneof(
  { weight: 4, arbitrary: junk.map((value) => (parent, key) => (parent[key] = value)) },
  junk.map(
    (later) =>
      (parent, key, value, reads = 0) =>
        getter(parent, key, () => (reads++ === 0 ? value : later)),
  ),
  fc.constantFrom(
    (parent, key) => delete parent[key],
    (parent, key) => (parent[key] = parent),
    (parent, key) =>
      getter(parent, key, () => {
        throw new GetterError();
      }),
    (parent, key, value) => getter(parent, key, () => (Array.isArray(parent) && (parent.length = 0), value)),
    (parent, key, value) => getter(parent, key, () => (Array.isArray(parent) && parent.push(value), value)),
  ),
);

function changedArguments(name, place, change) {
  const args = copyOf(SOUND[name]);
  const slots = slotsIn(args);
  const [parent, key] = slots[place % slots.length];
  change(parent, key, parent[key]);
  return args;
}

test('every export is tried', () => {
  expect(Object.keys(SOUND).sort()).toEqual(
    Object.keys(CALLS)
      .filter((name) => typeof CALLS[name] === 'function')
      .sort(),
  );
});

describe.each(Object.keys(SOUND))('%s', (name) => {
  const call = CALLS[name];

  test('is not fooled by frozen objects, proxies, or getters that call back in', async () => {
    const expected = JSON.stringify(await call(...SOUND[name]));
    await fc.assert(
      fc.asyncProperty(fc.nat(), disguises, async (place, disguise) => {
        expect(JSON.stringify(await call(...changedArguments(name, place, disguise)))).toBe(expected);
      }),
      { numRuns: 80 },
    );
  });

  test('gives a sound result or a clear error for anything else', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(), damage, async (place, spoil) => {
        let result;
        try {
          result = await call(...changedArguments(name, place, spoil));
        } catch (error) {
          if (error instanceof GetterError || error.syscall === 'open' || error.syscall === 'read') return;
          expect([TypeError, RangeError, SyntaxError]).toContain(error.constructor);
          expect(error.message).toMatch(
            /^.+: (expected|cannot be stored|a region changed|a report may|the report|not JSON)|has the shape/,
          );
          return;
        }
        if (name === 'changelogOf' && api.isRecorded(result)) {
          expect(
            api.parseCommitMessage(api.renderCommitMessage({ message: '', record: result })),
          ).toStrictEqual(result);
        }
        if (name === 'renderCommitMessage')
          expect(api.parseCommitRecords(result)).toStrictEqual([baseline.parseCommitMessage(result)]);
        if (name === 'note' || name === 'absorb') expect(CALLS.absorb(result).dropped).toBe(result.dropped);
      }),
    );
  });
});
