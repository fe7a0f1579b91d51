'use strict';
// The record of an example report, and a ledger's snapshot.

const { readFileSync } = require('node:fs');
const { changelogOf, createEditedFilesLedger, isRecorded } = require('changeledger');

const record = changelogOf({
  report: JSON.parse(readFileSync(`${__dirname}/run.json`, 'utf8')),
  accepted: ['button--primary', 'button--danger', 'dialog--confirm', 'badge--new'],
  selection: 'named',
  at: '2027-01-02T09:30:00Z',
});
if (!isRecorded(record)) throw new Error(record.because);
console.dir(record, { depth: null });

const ledger = createEditedFilesLedger();
ledger.note({ key: '/app/src/Button.tsx', path: 'src/Button.tsx' });
ledger.note({ key: '/app/src/Button.tsx', path: './Button.tsx' });
ledger.note({ key: '/app/README.md', path: 'README.md' });
console.dir(ledger.snapshot());
