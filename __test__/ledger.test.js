'use strict';

const fc = require('fast-check');
const { RUN_EDITED_FILES_CAP, createEditedFilesLedger } = require('changeledger');
const { anyName } = require('./support/arbitraries.js');
const baseline = require('./support/baseline.cjs');
const { expectSame, expectThrow, inFreshProcess } = require('./support');

const edit = (key, path = key) => ({ key, path });
const edits = fc.array(fc.record({ key: anyName, path: anyName }), { maxLength: 40, size: 'max' });

function filled(files, cap) {
  const ledger = createEditedFilesLedger(cap);
  for (let index = 0; index < files; index++) ledger.note(edit(`f${index}`));
  return ledger;
}

test('agrees with the baseline', () => {
  fc.assert(
    fc.property(fc.constantFrom(0, 1, 4, Infinity), edits, (cap, noted) => {
      const [ours, theirs] = [createEditedFilesLedger(cap), baseline.createEditedFilesLedger(cap)];
      for (const each of noted) {
        ours.note(each);
        theirs.note(each);
        expect(ours.snapshot()).toStrictEqual(theirs.snapshot());
      }
    }),
  );
});

test.each([
  [999, 999],
  [1000, 1000],
  [1001, 1000],
])('%i files make %i rows under the default cap', (files, rows) => {
  expect(RUN_EDITED_FILES_CAP).toBe(1000);
  expect(filled(files).snapshot()).toHaveLength(rows);
});

test('members work detached, and a snapshot is a copy', () => {
  const { note, snapshot } = createEditedFilesLedger();
  expect(snapshot()).toBeUndefined();
  note({ key: 'k', path: 'first', tool: 'write' });
  snapshot()[0].edits = 99;
  note(edit('k', 'second'));
  expect(snapshot()).toStrictEqual([{ path: 'first', edits: 2 }]);
});

test('discarded ledgers and reports are freed without a turn of the event loop', () => {
  const script = `
    const { createEditedFilesLedger, parseReport } = require('changeledger');
    const keys = Array.from({ length: 1000 }, (_, index) => String(index).padStart(200, '/'));
    const observations = keys.map((subject) => ({ subject, verdict: 'new' }));
    const bytes = Buffer.from(JSON.stringify({ runVersion: 1, observations }));
    for (let count = 0; count < 1500; count++) {
      const { note } = createEditedFilesLedger();
      for (const key of keys) note({ key, path: key });
      parseReport(bytes);
    }
    console.log(process.memoryUsage.rss());
  `;
  // Kept, the ledgers' keys would take 600 MB and the reports' subjects 300 MB.
  expect(inFreshProcess(script)).toBeLessThan(280e6);
});

test.each([
  [RangeError, -1],
  [RangeError, 1.5],
  [RangeError, NaN],
  [TypeError, '3'],
])('%p for a cap of %p', (Class, cap) => {
  expectThrow(() => createEditedFilesLedger(cap), Class, 'cap: expected a whole number from 0');
});

test.each([
  ['edit:', undefined],
  ['edit.key:', { path: 'f0' }],
  ['edit.path:', { key: 'f0', path: 1 }],
])('a bad %s leaves the ledger as it was', (place, bad) => {
  const ledger = filled(1);
  expectThrow(() => ledger.note(bad), TypeError, place);
  expect(ledger.snapshot()).toStrictEqual([{ path: 'f0', edits: 1 }]);
});

describe('save and absorb', () => {
  const SAVED = { ledgerVersion: 1, rows: [{ key: 'f0', path: 'other', edits: 2 }], dropped: 1 };
  const withRow = (more) => ({ ...SAVED, rows: [...SAVED.rows, { key: 'k', path: 'p', edits: 1, ...more }] });

  test('a run saved in one process goes on counting in another', () => {
    const saved = inFreshProcess(`
      const { note, save } = require('changeledger').createEditedFilesLedger(2);
      for (const key of ['a', '\\ud800', 'a', 'clipped']) note({ key, path: './' + key });
      console.log(JSON.stringify(save()));
    `);
    const rows = [
      { key: 'a', path: './a', edits: 2 },
      { key: '\ud800', path: './\ud800', edits: 1 },
    ];
    expectSame(saved, { ledgerVersion: 1, rows, dropped: 1 });

    const { absorb, note, snapshot, dropped } = createEditedFilesLedger();
    absorb(saved);
    note(edit('\ud800'));
    expect([snapshot(), dropped()]).toStrictEqual([
      [
        { path: './a', edits: 2 },
        { path: './\ud800', edits: 2 },
      ],
      1,
    ]);
  });

  test('a child merged into a nearly full parent respects the cap', () => {
    const [parent, child] = [filled(999), createEditedFilesLedger(3)];
    for (const key of ['fits', 'late', 'late', 'f0', 'clipped']) child.note(edit(key));
    parent.absorb(child.save());
    expect(parent.snapshot()).toMatchObject({ length: 1000, 0: { edits: 2 }, 999: { path: 'fits' } });
    expect(parent.dropped()).toBe(3);
  });

  test('listed edits plus dropped ones equal the edits noted', () => {
    fc.assert(
      fc.property(fc.nat(6), edits, fc.nat(6), edits, (parentCap, own, childCap, delegated) => {
        const [parent, child] = [parentCap, childCap].map((cap) => createEditedFilesLedger(cap));
        own.forEach(parent.note);
        delegated.forEach(child.note);
        parent.absorb(JSON.parse(JSON.stringify(child.save())));
        const rows = parent.snapshot() ?? [];
        expect(rows.length).toBeLessThanOrEqual(parentCap);
        expect(rows.reduce((sum, row) => sum + row.edits, parent.dropped())).toBe(
          own.length + delegated.length,
        );
      }),
    );
  });

  test('an unused ledger saves as empty', () => {
    expectSame(createEditedFilesLedger().save(), { ledgerVersion: 1, rows: [], dropped: 0 });
  });

  test.each([
    [TypeError, 'saved: expected an object', JSON.stringify(SAVED)],
    [RangeError, 'saved.ledgerVersion: expected 1', { ledgerVersion: 2, files: [] }],
    [TypeError, 'saved.rows:', { ...SAVED, rows: undefined }],
    [RangeError, 'saved.dropped:', { ...SAVED, dropped: -1 }],
    [TypeError, 'saved.rows[1].key:', withRow({ key: null })],
    [TypeError, 'saved.rows[1].path:', withRow({ path: 1 })],
    [RangeError, 'saved.rows[1].edits:', withRow({ edits: 0 })],
    [RangeError, 'a ledger counts at most', withRow({ edits: Number.MAX_SAFE_INTEGER - 3 })],
  ])('%p %s leaves the ledger unchanged', (Class, message, saved) => {
    const ledger = filled(1);
    expectThrow(() => ledger.absorb(saved), Class, message);
    expectSame(ledger.save(), filled(1).save());
  });

  test('counts stay exact up to the last safe integer', () => {
    const ledger = createEditedFilesLedger();
    ledger.absorb(withRow({ edits: Number.MAX_SAFE_INTEGER - 3 }));
    expectThrow(() => ledger.note(edit('k')), RangeError, 'a ledger counts at most');
    expect(ledger.snapshot()[1].edits).toBe(Number.MAX_SAFE_INTEGER - 3);
  });
});
