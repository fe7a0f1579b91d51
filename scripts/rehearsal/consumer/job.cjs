'use strict';

const assert = require('node:assert/strict');
const { changelogOf, createEditedFilesLedger, isRecorded } = require('changeledger');

const record = changelogOf({
  report: require('./run.json'),
  accepted: ['button--primary'],
  selection: 'named',
  at: '2027-01-02',
});
assert.ok(isRecorded(record));
assert.equal(record.entries[0].reached, 4);

const ledger = createEditedFilesLedger();
ledger.note({ key: 'k', path: 'p' });
assert.deepEqual(ledger.snapshot(), [{ path: 'p', edits: 1 }]);
