'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const fc = require('fast-check');

const ROOT = path.join(__dirname, '../..');

const CLI = path.join(ROOT, require('../../package.json').bin.changeledger);

fc.configureGlobal({ seed: Number(process.env.SEED ?? 20270102), numRuns: Number(process.env.RUNS ?? 300) });

const only = (isHere) => (isHere ? test : test.skip);
const onLinux = only(process.platform === 'linux');
const onPosix = only(process.platform !== 'win32');
const onWindows = only(process.platform === 'win32');

const vectors = () =>
  fs
    .readFileSync(path.join(__dirname, 'published.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Compares as JSON text, so that key order counts, and then for keys that hold `undefined`. */
function expectSame(actual, expected) {
  expect(JSON.stringify(actual)).toBe(JSON.stringify(expected));
  expect(actual).toStrictEqual(JSON.parse(JSON.stringify(expected)));
}

function outcomeOf(call) {
  try {
    return { value: call() };
  } catch (error) {
    return { error };
  }
}

function thrownBy(call) {
  const { error } = outcomeOf(call);
  expect(error).toBeDefined();
  return error;
}

function expectThrow(call, Class, text) {
  const error = thrownBy(call);
  expect(error.message).toMatch(text);
  expect(error.constructor).toBe(Class);
}

const region = (fingerprint, more) => ({
  pixels: 1,
  cause: true,
  ...(fingerprint && { fingerprint }),
  ...more,
});
const changed = (subject, ...regions) => ({ subject, verdict: 'changed', regions });
const observed = (subject, verdict) => ({ subject, verdict, regions: [] });
const reportOf = (observations, more) => ({
  runVersion: 1,
  run: { id: 'r1', commit: 'c1' },
  observations,
  ...more,
});

/** Options that accept every subject of the observations. */
const optionsOf = (observations, more) => ({
  report: reportOf(observations),
  accepted: observations.map(({ subject }) => subject),
  selection: 'all',
  at: '2027-01-02T00:00:00Z',
  ...more,
});

const folders = [];
afterAll(() =>
  folders.forEach((folder) => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 })),
);

function temporaryFolder() {
  folders.push(fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'changeledger-'))));
  return folders.at(-1);
}

const node = (args, options) =>
  spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: 1 << 28, ...options });

/** Outside any repository, unless it is given one. */
const cli = (args, options) => node([CLI, ...args], { cwd: os.tmpdir(), env: process.env, ...options });

/** Runs a script that must succeed in a fresh process, and returns the JSON that it prints. */
function inFreshProcess(script, flags = []) {
  const { status, stdout, stderr } = node([...flags, '-e', script]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

module.exports = {
  ROOT,
  CLI,
  cli,
  onLinux,
  onPosix,
  onWindows,
  vectors,
  expectSame,
  expectThrow,
  outcomeOf,
  thrownBy,
  region,
  changed,
  observed,
  reportOf,
  optionsOf,
  temporaryFolder,
  node,
  inFreshProcess,
};
