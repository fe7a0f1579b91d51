'use strict';

const fc = require('fast-check');
const { RUN_EDITED_FILES_CAP, createEditedFilesLedger } = require('changeledger');
const { anyName } = require('./support/arbitraries.js');
const baseline = require('./support/baseline.cjs');
const { expectThrow } = require('./support');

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
        expect(ours.note(each)).toBe(theirs.note(each));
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

test('long keys that differ only at the end are different files', () => {
  const { note, snapshot } = createEditedFilesLedger();
  for (let length = 505; length < 515; length++)
    for (const end of 'aba') note(edit('x'.repeat(length) + end));
  expect(snapshot().map((row) => row.edits)).toEqual(Array.from({ length: 10 }, () => [2, 1]).flat());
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
