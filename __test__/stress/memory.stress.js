'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { messageFor, repository } = require('../support/git.js');
const { WORKLOADS, workload } = require('../support/workloads.cjs');
const { capped } = require('./capped.js');

const MEGABYTE = 1e6;
const { cwd, commit } = repository();
commit(messageFor('r'));

test('a long loop of every call leaves memory flat', () => {
  const file = path.join(cwd, 'run.json');
  fs.writeFileSync(file, workload(WORKLOADS.tiny).text);
  const job = async (api, { cwd, file }) => {
    const bytes = require('node:fs').readFileSync(file);
    const objects = JSON.parse(bytes);
    const sizes = [];
    for (let round = 1; round <= 200_000; round++) {
      const report = round % 2 ? await api.openReport(file) : api.parseReport(bytes);
      const options = {
        report,
        accepted: report.select('all').accepted,
        selection: 'all',
        at: `${round}`,
        allComponents: true,
      };
      const record = api.changelogOf(options);
      api.changelogOf({ ...options, report: objects, entries: record.entries });
      [report, objects.observations].forEach((each) => api.clusterChanges(each));
      const message = api.renderCommitMessage({ message: api.changelogBody(record)[0], record });
      api.parseCommitRecords(message).forEach(api.isRecorded);
      require('node:assert').throws(() => api.parseCommitMessage(message + message));
      const ledger = api.createEditedFilesLedger();
      ledger.note({ key: api.fileKeyOf(`${round}`), path: api.fingerprintOf('d', [`${round}`]) });
      ledger.absorb(ledger.save());
      if (round % 400 === 0) {
        const question = { cwd, paths: ['.'] };
        await Promise.all(
          [api.readChangelog, api.stagedBaselines, api.explainBaselines].map((call) => call(question)),
        );
      }
      if (round % 50_000 === 0) sizes.push((globalThis.gc(), process.memoryUsage.rss()));
    }
    return sizes;
  };
  const [warm, ...later] = capped(job, { cwd, file });
  expect(Math.max(...later) - warm).toBeLessThan(10 * MEGABYTE);
});

test.each(['objects', 'bytes'])('memory is given back after one huge report as %s', (form) => {
  const job = async (api, form) => {
    const settled = async () => {
      for (let turn = 0; turn < 10; turn++)
        await new Promise((resolve) => setTimeout((globalThis.gc(), resolve), 100));
      return process.memoryUsage.rss();
    };
    const derive = () => {
      const accepted = Array.from({ length: 1e6 }, (_, index) => `subject-${index}`);
      const regions = (index) => [
        { pixels: 1, cause: true, fingerprint: `shape-${index % 50_000}`, component: 'A' },
      ];
      const observations = accepted.map((subject, index) => ({
        subject,
        verdict: 'changed',
        regions: regions(index),
      }));
      const objects = { runVersion: 1, run: { id: '', commit: '' }, observations };
      const report = form === 'bytes' ? api.parseReport(Buffer.from(JSON.stringify(objects))) : objects;
      api.changelogOf({ report, accepted, selection: 'all', at: '' });
      return process.memoryUsage.rss();
    };
    const before = await settled();
    const during = derive();
    return { during: during - before, after: (await settled()) - before };
  };
  const { during, after } = capped(job, form);
  expect(after).toBeLessThan(during / 4);
});

test('discarded ledgers do not pile up in a loop that never yields', () => {
  const job = async (api) => {
    const before = process.memoryUsage.rss();
    for (let count = 0; count < 30_000; count++) {
      const { note } = api.createEditedFilesLedger();
      for (let file = 0; file < 1000; file++) note({ key: `/app/src/components/${file}.tsx`, path: 'file' });
    }
    return process.memoryUsage.rss() - before;
  };
  // Together they hold several gigabytes.
  expect(capped(job)).toBeLessThan(200 * MEGABYTE);
});
