'use strict';
// Throwaway projects that depend on changeledger, and the job that each must be able to do.

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

/** @typedef {(command: string, ...args: string[]) => string} Shell */
/** @typedef {{ folder: string, run: Shell }} Project */

const root = path.join(__dirname, '../..');
const work = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'changeledger-rehearsal-')));
process.on('exit', () => fs.rmSync(work, { recursive: true, force: true, maxRetries: 3 }));

/** @type {(cwd: string, env: NodeJS.ProcessEnv) => Shell} */
const shell =
  (cwd, env) =>
  (command, ...args) =>
    execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();

/** npm passes its own settings down in variables, which would outrank the rehearsal's. */
const ownEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_|^INIT_CWD$/i.test(name)),
);
const inCheckout = shell(root, ownEnv);

/** @param {string} name */
const tool = (name) => path.join(__dirname, 'node_modules/.bin', name);

/** @type {(name: string, env: NodeJS.ProcessEnv) => Project} */
function project(name, env) {
  console.log(`project: ${name}`);
  const folder = path.join(work, name);
  fs.cpSync(path.join(__dirname, 'consumer'), folder, { recursive: true });
  fs.cpSync(path.join(root, 'examples/run.json'), path.join(folder, 'run.json'));
  fs.writeFileSync(path.join(folder, 'package.json'), '{ "private": true }');
  return { folder, run: shell(folder, env) };
}

/** @param {Project} project */
function doMainJob({ run }) {
  run('node', 'job.cjs');
  // What it emits is the ESM case.
  const tsc = path.join(root, 'node_modules/.bin/tsc');
  run(tsc, '--strict', '--module', 'node16', '--target', 'es2022', 'job.mts');
  assert.equal(run('node', 'job.mjs'), 'Button,Price');
  run(tool('jest'));
  assert.match(
    run('node_modules/.bin/changeledger', 'record', 'run.json', '--all'),
    /^Variance-Run: v1 eyJ/m,
  );
}

/**
 * Exits when `checks` ends, since a registry may still be running.
 * @param {() => Promise<void>} checks
 */
function rehearse(checks) {
  checks().then(
    () => {
      console.log('the rehearsal passed');
      process.exit(0);
    },
    (error) => {
      console.error(error.stdout ?? '', error.stack);
      process.exit(1);
    },
  );
}

module.exports = { root, work, shell, ownEnv, inCheckout, tool, project, doMainJob, rehearse };
