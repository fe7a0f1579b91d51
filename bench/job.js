'use strict';
// Usage: node --expose-gc bench/job.js <job> <path>
// Does one job as a real process would, and prints its time from before the import, and the peak
// and the lasting memory above what the process started with.

const { readFile } = require('node:fs/promises');

const BASELINE = '../__test__/support/baseline.cjs';
const OPTIONS = /** @type {const} */ ({ selection: 'all', at: '2027-01-02T00:00:00Z' });

/** @type {(id: string, file: string) => Promise<unknown>} */
async function throughObjects(id, file) {
  const { changelogOf, renderCommitMessage } = require(id);
  /** @type {import('changeledger').RunReport} */
  const report = JSON.parse(await readFile(file, 'utf8'));
  const accepted = report.observations
    .filter(({ verdict }) => verdict !== 'unchanged')
    .map(({ subject }) => subject);
  return renderCommitMessage({ message: 'update', record: changelogOf({ report, accepted, ...OPTIONS }) });
}

/** @param {string} file */
async function recordOf(file) {
  const { changelogOf, openReport } = require('../index.js');
  const report = await openReport(file);
  return /** @type {import('changeledger').ChangelogRecord} */ (
    changelogOf({ report, accepted: report.select('all').accepted, ...OPTIONS })
  );
}

/** @type {Record<string, (api: typeof import('changeledger')) => unknown>} */
const FIRST_CALLS = {
  isRecorded: (api) => api.isRecorded({ because: '' }),
  clusterChanges: (api) => api.clusterChanges([{ subject: 'a', verdict: 'changed', regions: [] }]),
  parseCommitMessage: (api) => api.parseCommitMessage('fix: a typo'),
  fingerprintOf: (api) => api.fingerprintOf('d', ['a']),
  note: (api) => api.createEditedFilesLedger().note({ key: 'k', path: 'p' }),
};

/** @type {Record<string, (path: string) => unknown>} */
const JOBS = {
  baseline: (file) => throughObjects(BASELINE, file),
  objects: (file) => throughObjects('../index.js', file),
  file: async (file) =>
    require('../index.js').renderCommitMessage({ message: 'update', record: await recordOf(file) }),
  first: (name) => FIRST_CALLS[name](require('../index.js')),
  firstOfBaseline: (name) => FIRST_CALLS[name](require(BASELINE)),
  record: recordOf,
  open: (file) => require('../index.js').openReport(file),
  search: (cwd) => require('../index.js').readChangelog({ cwd, component: 'rare', limit: Infinity }),
  explain: (cwd) => require('../index.js').explainBaselines({ cwd, paths: ['shots'] }),
  gate: (cwd) =>
    require('../index.js').explainBaselines({ cwd, paths: ['shots'], since: 'main', until: 'topic' }),
  pastTheCap(count) {
    const ledger = require('../index.js').createEditedFilesLedger();
    for (let index = 0; index < Number(count); index++) ledger.note({ key: `/app/${index}`, path: 'file' });
    return ledger;
  },
  shortLived(count) {
    const { createEditedFilesLedger } = require('../index.js');
    for (let index = 0; index < Number(count); index++) {
      const { note } = createEditedFilesLedger();
      for (let file = 0; file < 1000; file++) note({ key: `/app/src/components/${file}.tsx`, path: 'file' });
    }
  },
};

/** Linux starts a child's `maxRSS` at its parent's size, so there the peak is read from /proc. */
async function peakBytes() {
  if (process.platform !== 'linux') return 1024 * process.resourceUsage().maxRSS;
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(await readFile('/proc/self/status', 'utf8'))?.[1]);
}

async function main() {
  const [job, path] = process.argv.slice(2);
  const idle = process.memoryUsage.rss();
  const start = performance.now();
  const result = await JOBS[job](path);
  const ms = performance.now() - start;
  globalThis.gc?.();
  const kept = process.memoryUsage.rss() - idle;
  // `result` is named here so that it is still alive when memory is read.
  console.log(JSON.stringify({ ms, kept, peak: (await peakBytes()) - idle, result: typeof result }));
}

void main();
