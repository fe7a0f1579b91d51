import { changelogOf, isRecorded, openReport, type ChangelogRecord } from 'changeledger';

const report = await openReport('run.json');
const result = changelogOf({
  report,
  accepted: report.select('all').accepted,
  selection: 'all',
  at: '2027-01-02',
});
if (!isRecorded(result)) throw new Error(result.because);
const record: ChangelogRecord = result;
console.log(record.entries.map(({ component }) => component).join());
