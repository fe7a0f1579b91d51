'use strict';

const fs = require('node:fs');
const path = require('node:path');
const ours = require('changeledger');
const { baseline } = require('./inputs.js');
const { duration, folder, fresh, megabytes, table, time } = require('./measure.js');

/** @type {Array<{ key: string, path: string }>} */
const EDITS = JSON.parse(
  JSON.stringify(
    Array.from({ length: 1000 }, (_, index) => ({
      key: `/home/dev/app/src/components/File${index}.tsx`,
      path: `File${index}.tsx`,
    })),
  ),
);

async function ledger() {
  const [theirs, mine] = [baseline.createEditedFilesLedger(), ours.createEditedFilesLedger()];
  const file = path.join(folder, 'src/components/Button.tsx');
  const missing = path.join(folder, 'src/new/File.tsx');
  const source = 'x'.repeat(4000);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const write = () => fs.writeFileSync(file, source);

  const noteAll = (/** @type {ours.EditedFilesLedger} */ { note }) => EDITS.forEach(note);
  const [theirNote, note] = (
    await time(
      () => noteAll(theirs),
      () => noteAll(mine),
    )
  ).map((ms) => ms / EDITS.length);
  const [theirSnapshot, snapshot] = await time(theirs.snapshot, mine.snapshot);
  const [theirCreate, create] = await time(
    () => baseline.createEditedFilesLedger(),
    () => ours.createEditedFilesLedger(),
  );
  const [written, realpath, key, missingKey] = await time(
    write,
    () => fs.realpathSync.native(file),
    () => ours.fileKeyOf(file),
    () => ours.fileKeyOf(missing),
  );
  const [resume] = await time(() => ours.createEditedFilesLedger().absorb(mine.save()));

  /** @type {Array<[string, number, string, number]>} */
  const rows = [
    ['`note`', note, 'the baseline', theirNote],
    ['`note`', note, 'writing a 4 kB file', written],
    ['`snapshot` of 1,000 rows', snapshot, 'the baseline', theirSnapshot],
    ['`createEditedFilesLedger`', create, 'the baseline', theirCreate],
    ['`save` and `absorb` of 1,000 rows', resume, 'writing a 4 kB file', written],
    ['`fileKeyOf` an existing file', key, '`realpathSync.native`', realpath],
    ['`fileKeyOf` a missing file', missingKey, '`realpathSync.native`', realpath],
  ];
  const ratio = (/** @type {number} */ value) => `${Number(value.toPrecision(2))}×`;
  table(
    ['call', 'time', 'against', 'its time', 'time ratio'],
    rows.map(([call, ms, rival, rivalMs]) => [
      call,
      duration(ms),
      rival,
      duration(rivalMs),
      ratio(ms / rivalMs),
    ]),
  );

  const peaks = (/** @type {string} */ job, /** @type {number} */ count) =>
    [count, 3 * count].map((each) => megabytes(fresh(job, `${each}`).peak));
  table(
    ['load', 'peak memory', 'at three times the load'],
    [
      ['10,000,000 notes past the cap', ...peaks('pastTheCap', 1e7)],
      ['8,000 discarded full ledgers, never yielding', ...peaks('shortLived', 8000)],
    ],
  );
}

module.exports = { ledger };
