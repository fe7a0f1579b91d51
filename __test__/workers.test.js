'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { messageFor, repository } = require('./support/git.js');
const { WORKLOADS, workload } = require('./support/workloads.cjs');
const { ROOT, inFreshProcess } = require('./support');

const { cwd, commit } = repository();
commit(messageFor('r'));
const file = path.join(cwd, 'run.json');
fs.writeFileSync(file, workload(WORKLOADS.quiet).text);

/** Says when its first round is done and right, and then goes on for as many as it is told. */
async function work() {
  const assert = require('node:assert');
  const { parentPort, workerData } = require('node:worker_threads');
  const { root, cwd, file, rounds } = workerData;
  const api = require(root);
  const baseline = require(`${root}/__test__/support/baseline.cjs`);
  const { WORKLOADS, workload } = require(`${root}/__test__/support/workloads.cjs`);
  const { options } = workload(WORKLOADS.tiny, require('node:worker_threads').threadId);
  const ledger = api.createEditedFilesLedger();
  for (let round = 1; round <= rounds; round++) {
    const pending = Promise.all([
      api.openReport(file),
      api.openReport(file),
      api.readChangelog({ cwd }),
      api.explainBaselines({ cwd, paths: ['.'] }),
      api.stagedBaselines({ cwd }),
    ]);
    for (let step = 0; step < 50; step++) {
      assert.deepStrictEqual(api.changelogOf(options), baseline.changelogOf(options));
      ledger.note({ key: `${step}`, path: '' });
    }
    if (round === 2) parentPort.postMessage('busy');
    if (round === 3 && workerData.exits) process.exit(0);
    const [report, , history] = await pending;
    assert.equal(
      report.select('all').accepted.length,
      api.clusterChanges(report).ungrouped.length +
        new Set(api.clusterChanges(report).changes.flatMap((change) => change.subjects)).size,
    );
    assert.deepStrictEqual([history.commits.length, ledger.snapshot()[49].edits], [1, round]);
  }
}

test('workers that finish, exit or are terminated in mid-call leave the process sound', () => {
  const codes = inFreshProcess(`
    const { once } = require('node:events');
    const { Worker } = require('node:worker_threads');
    async function run(ending, delay) {
      const workerData = { ...${JSON.stringify({ root: ROOT, cwd, file })}, rounds: ending === 'finishes' ? 4 : Infinity, exits: ending === 'exits' };
      const worker = new Worker(${JSON.stringify(`(${work})()`)}, { eval: true, workerData });
      if (ending === 'terminated') worker.once('message', () => setTimeout(() => worker.terminate(), delay));
      return (await once(worker, 'exit'))[0];
    }
    (async () => {
      const codes = [];
      // The main thread loads the addon last, so it is also unloaded and loaded again.
      for (let delay = 0; delay < 5; delay++) {
        codes.push(await Promise.all(['finishes', 'exits', 'terminated', 'terminated'].map((ending) => run(ending, delay))));
      }
      await require('changeledger').openReport(${JSON.stringify(file)});
      console.log(JSON.stringify(codes));
    })();
  `);
  expect(codes).toEqual(new Array(5).fill([0, 0, 1, 1]));
});

test('the process may exit while a report is being read', () => {
  const script = `require('changeledger').openReport(${JSON.stringify(file)}); require('fs').writeSync(1, 'true'); process.exit(0)`;
  expect(inFreshProcess(script)).toBe(true);
});
