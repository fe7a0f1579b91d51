'use strict';
// A git that never answers, as one that waits for a network does.

const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const api = require('changeledger');
const { messageFor, pathWithGit, repository, withEnv } = require('./support/git.js');
const { node, onPosix, temporaryFolder } = require('./support');

const { cwd, commit } = repository();
commit(messageFor('r'));
const CALLS = ['readChangelog', 'stagedBaselines', 'explainBaselines'];
const options = { cwd, paths: ['.'] };

/** A git whose logs and diffs stall, each leaving a file named after its process. */
function stalling(how = 'exec sleep 100') {
  const folder = temporaryFolder();
  const PATH = pathWithGit(`case "$3" in log|diff-*) : > "${folder}/$$"; ${how};; esac`);
  return { folder, PATH, pids: () => fs.readdirSync(folder).map(Number) };
}

async function eventually(holds) {
  for (let tries = 0; tries < 1000 && !holds(); tries++) await sleep(10);
  return holds();
}

/** An ended process whose parent has gone may be left as a zombie. */
function hasEnded(pid) {
  try {
    process.kill(pid, 0);
    return process.platform === 'linux' && /\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return true;
  }
}

/** Runs `then` in a fresh process once `start` has stalled this many gits. */
function inProcess({ folder, PATH }, count, start, then) {
  const script = `
    const fs = require('node:fs');
    const options = ${JSON.stringify(options)};
    const controller = new AbortController();
    ${start};
    const timer = setInterval(() => {
      if (fs.readdirSync(${JSON.stringify(folder)}).length < ${count}) return;
      clearInterval(timer);
      ${then};
    }, 5);`;
  const { status, stdout, stderr } = node(['-e', script], { env: { ...process.env, PATH }, timeout: 30_000 });
  return { status, stdout, stderr };
}

describe.each(CALLS)('%s', (name) => {
  onPosix('aborts as node:fs does, and ends git', async () => {
    const { PATH, pids } = stalling();
    const controller = new AbortController();
    const pending = withEnv({ PATH }, () => api[name]({ ...options, signal: controller.signal })).catch(
      (error) => error,
    );
    await eventually(() => pids().length > 0);
    controller.abort('enough');
    expect(await pending).toBeInstanceOf(Error);
    expect(await pending).toMatchObject({ name: 'AbortError', code: 'ABORT_ERR', cause: 'enough' });
    expect(await eventually(() => pids().every(hasEnded))).toBe(true);
  });

  test('rejects at once if it is already aborted, and leaves no listener after an answer', async () => {
    await expect(api[name]({ ...options, signal: AbortSignal.abort() })).rejects.toMatchObject({
      name: 'AbortError',
    });
    const { signal } = new AbortController();
    const listeners = () => [
      require('node:events').getEventListeners(signal, 'abort').length,
      process.listenerCount('exit'),
    ];
    const before = listeners();
    expect(api.wasRead(await api[name]({ ...options, signal }))).toBe(true);
    expect(listeners()).toEqual(before);
  });
});

onPosix("it holds up neither libuv's pool nor process.exit, and does not outlive the process", async () => {
  const git = stalling();
  const start = "for (let count = 0; count < 6; count++) require('changeledger').readChangelog(options)";
  const then = `fs.promises.readFile(${JSON.stringify(path.join(cwd, '.git/HEAD'))}).then(() => process.exit(7))`;
  expect(inProcess(git, 6, start, then)).toEqual({ status: 7, stdout: '', stderr: '' });
  expect(await eventually(() => git.pids().every(hasEnded))).toBe(true);
});

onPosix('after an abort the process ends, though a child of git still holds the pipe', () => {
  const start =
    "require('changeledger').readChangelog({ ...options, signal: controller.signal }).catch((error) => console.log(error.name))";
  const git = stalling('while kill -0 $PPID; do sleep 0.1; done & wait');
  expect(inProcess(git, 1, start, 'controller.abort()')).toEqual({
    status: 0,
    stdout: 'AbortError\n',
    stderr: '',
  });
});

onPosix('a worker that is terminated takes its git along', async () => {
  const git = stalling();
  const work = `require('changeledger').readChangelog(${JSON.stringify(options)})`;
  const start = `const worker = new (require('node:worker_threads').Worker)(${JSON.stringify(work)}, { eval: true })`;
  expect(inProcess(git, 1, start, 'worker.terminate()')).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(await eventually(() => git.pids().every(hasEnded))).toBe(true);
});
