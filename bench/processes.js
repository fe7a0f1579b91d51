'use strict';
// Time and memory in fresh processes, as users run it.

const { execFileSync } = require('node:child_process');
const { statSync } = require('node:fs');
const inputs = require('./inputs.js');
const { alternate, duration, folder, fresh, megabytes, table, wallTime } = require('./measure.js');

async function cold() {
  const rows = [];
  for (const name of ['tiny', 'app', 'token', 'large']) {
    const { file } = inputs.usual(name);
    const [theirs, objects, ours, command, idle] = await alternate(
      ...['baseline', 'objects', 'file'].map((job) => () => fresh(job, file).ms),
      () =>
        wallTime(() =>
          execFileSync(process.execPath, [require.resolve('../lib/cli/main.js'), 'record', file, '--all'], {
            cwd: folder,
            stdio: 'ignore',
          }),
        ),
      () => wallTime(() => execFileSync(process.execPath, ['-e', ''])),
    );
    rows.push([
      name,
      duration(theirs),
      theirs / objects,
      theirs / ours,
      `${duration(command)} (idle Node: ${duration(idle)})`,
    ]);
  }
  table(['report', 'baseline', 'through objects', 'through openReport', '`changeledger record`'], rows);

  const firsts = [];
  for (const name of ['isRecorded', 'clusterChanges', 'parseCommitMessage', 'fingerprintOf', 'note']) {
    const [theirs, ours] = await alternate(
      ...['firstOfBaseline', 'first'].map((job) => () => fresh(job, name).ms),
    );
    firsts.push([name, duration(ours), theirs / ours]);
  }
  table(['import and first call', 'time', 'speed'], firsts);
}

async function memory() {
  /** @type {(name: string, input: { file: string, subjects: number }) => Promise<Array<string | number>>} */
  async function row(name, { file, subjects }) {
    const { size } = statSync(file);
    const [ms] = await alternate(() => fresh('record', file).ms);
    const { peak } = fresh('record', file);
    const perSubject = [duration(ms / subjects), `${Math.round(peak / subjects)} B`];
    return [
      name,
      megabytes(size),
      megabytes(peak),
      peak / size,
      megabytes(fresh('open', file).kept),
      ...perSubject,
    ];
  }
  const rows = [];
  for (const name of ['app', 'quiet', 'token', 'scatter']) {
    const { file, options } = inputs.usual(name);
    rows.push(await row(name, { file, subjects: options.report.observations.length }));
  }
  for (const times of [1, 10, 15]) {
    const input = inputs.repeated(times);
    rows.push(await row(`${input.subjects.toLocaleString('en')} subjects`, input));
  }
  table(
    ['report', 'file', 'peak', 'peak / file', 'with a Report open', 'time a subject', 'peak a subject'],
    rows,
  );
}

module.exports = { cold, memory };
