'use strict';
// A second producer: a change to an API, which has no picture, becomes an entry of the same record.

const { changelogOf, fingerprintOf, isRecorded, renderCommitMessage } = require('changeledger');

const operations = ['GET /invoices', 'GET /invoices/{id}'];
const record = changelogOf({
  report: { runVersion: 1, run: { id: 'api-diff-77', commit: '9f3c51e' }, observations: [] },
  accepted: operations,
  selection: 'named',
  at: '2027-01-02T09:30:00Z',
  entries: [
    {
      // What changed and not where, so that the same change has one fingerprint wherever it lands.
      fingerprint: fingerprintOf('openapi/v1', ['field-removed', 'Invoice', 'vatNumber']),
      component: 'Invoice',
      subjects: operations,
      reached: operations.length,
      cause: true,
    },
  ],
});
if (!isRecorded(record)) throw new Error(record.because);
process.stdout.write(renderCommitMessage({ message: 'api: drop Invoice.vatNumber', record }));
