'use strict';
// A search of 20,000 commits, 2,000 of them with records, against the git log that it runs.

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { readChangelog, renderCommitMessage } = require('changeledger');
const { baseline, usual } = require('./inputs.js');
const { alternate, duration, folder: cwd, fresh, megabytes, table, wallTime } = require('./measure.js');

/** As in `src/history`. */
const LOG = [
  'log',
  '-z',
  '--format=%H %aI%n%B',
  '--encoding=UTF-8',
  '--fixed-strings',
  '--grep=Variance-',
  '--full-history',
];

function createRepository() {
  const record = baseline.changelogOf(usual('app').options);
  const rare = { fingerprint: 'v1:rare', component: 'Rare', subjects: ['rare'], reached: 1, cause: true };
  const commits = Array.from({ length: 20_000 }, (_, index) => {
    const own = {
      ...record,
      run: `run-${index}`,
      entries: record.entries.concat(index % 1000 === 0 ? rare : []),
    };
    const message =
      index % 10 === 0
        ? renderCommitMessage({ message: 'update', record: own })
        : `fix: issue ${index}\n\nIt broke.\n`;
    const committer = `committer bench <bench@example.invalid> ${1.7e9 + index} +0000`;
    return `commit refs/heads/main\n${committer}\ndata ${Buffer.byteLength(message)}\n${message}\n`;
  });
  execFileSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd });
  execFileSync('git', ['fast-import', '--quiet'], { cwd, input: commits.join('') });
}

/** @type {(options: import('changeledger').ReadChangelogOptions, results: number) => () => Promise<number>} */
const asking = (options, results) => () =>
  wallTime(async () =>
    assert.equal(/** @type {any} */ (await readChangelog({ cwd, ...options })).commits.length, results),
  );

async function history() {
  createRepository();
  const [bare, ...times] = await alternate(
    () => wallTime(() => execFileSync('git', LOG, { cwd, stdio: 'ignore' })),
    asking({ component: 'rare', limit: Infinity }, 20),
    asking({ limit: Infinity }, 2000),
    asking({}, 200),
    () =>
      wallTime(() =>
        execFileSync(process.execPath, [require.resolve('../lib/cli/main.js'), 'log'], {
          cwd,
          stdio: 'ignore',
        }),
      ),
  );
  const names = [
    `a filtered search of it all (peak memory ${megabytes(fresh('search', cwd).peak)})`,
    'all 2,000 records',
    'the newest 200',
    '`changeledger log`, with start-up',
  ];
  table(
    ['question', 'time', `time / bare git log (${duration(bare)})`],
    names.map((name, index) => [name, duration(times[index]), times[index] / bare]),
  );
}

module.exports = { history };
