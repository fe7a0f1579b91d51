'use strict';
// Rehearses a release of this machine's binary, and uses it as a user without Rust would.

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { TARGETS } = require('../targets.js');
const { startRegistry } = require('./registry.js');

const root = path.join(__dirname, '../..');
const work = fs.mkdtempSync(path.join(os.tmpdir(), 'changeledger-rehearsal-'));
process.on('exit', () => fs.rmSync(work, { recursive: true, force: true, maxRetries: 3 }));

/** @type {(cwd: string, env: NodeJS.ProcessEnv) => (command: string, ...args: string[]) => string} */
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

/** @param {string} npmrc */
function envWithoutRust(npmrc) {
  const bin = path.join(work, 'bin');
  fs.mkdirSync(bin);
  for (const name of ['node', 'npm', 'git', 'sh'])
    fs.symlinkSync(inCheckout('sh', '-c', `command -v ${name}`), path.join(bin, name));
  return { PATH: bin, HOME: work, npm_config_userconfig: npmrc };
}

/** @type {(name: string, env: NodeJS.ProcessEnv, ...installArguments: string[]) => ReturnType<typeof shell>} */
function project(name, env, ...installArguments) {
  console.log(`installing: ${name}`);
  const folder = path.join(work, name);
  fs.cpSync(path.join(__dirname, 'consumer'), folder, { recursive: true });
  fs.cpSync(path.join(root, 'examples/run.json'), path.join(folder, 'run.json'));
  fs.writeFileSync(path.join(folder, 'package.json'), '{ "private": true }');
  const run = shell(folder, env);
  run('npm', 'install', ...installArguments);
  return run;
}

/** @param {ReturnType<typeof shell>} run */
function doMainJob(run) {
  run('node', 'job.cjs');
  // What it emits is the ESM case.
  run(
    path.join(root, 'node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'node16',
    '--target',
    'es2022',
    'job.mts',
  );
  assert.equal(run('node', 'job.mjs'), 'Button,Price');
  run(tool('jest'));
  assert.match(
    run('node_modules/.bin/changeledger', 'record', 'run.json', '--all'),
    /^Variance-Run: v1 eyJ/m,
  );
}

async function rehearse() {
  require('../../lib/binding.js').native();
  const host = TARGETS.find(({ binary }) => path.join(root, binary) in require.cache);
  assert.ok(host, 'build the addon first');
  const tarballs = inCheckout(
    'node',
    'scripts/pack.js',
    '.',
    path.join(work, 'dist'),
    '--only',
    host.name,
  ).split('\n');
  const [, rootTarball] = tarballs;

  assert.doesNotMatch(inCheckout('tar', '-tf', rootTarball), /\.node$|\.rs$|test|baseline|addon\.d\.ts/m);
  assert.equal(JSON.parse(inCheckout('tar', '-xOf', rootTarball, 'package/package.json')).scripts, undefined);
  console.log(inCheckout(tool('publint'), '--strict', rootTarball));
  console.log(inCheckout(tool('attw'), '--no-definitely-typed', '--format', 'ascii', rootTarball));

  const { npmrc, url } = await startRegistry(work);
  const env = envWithoutRust(npmrc);
  doMainJob(project('tarballs', env, '--ignore-scripts', ...tarballs));

  for (const tarball of tarballs) shell(work, env)('npm', 'publish', tarball, '--registry', url);
  doMainJob(project('registry', env, '--ignore-scripts', 'changeledger'));

  const withoutBinary = project('no-binary', env, '--ignore-scripts', '--omit=optional', 'changeledger');
  assert.equal(withoutBinary('node', '-p', 'require("changeledger").RUN_EDITED_FILES_CAP'), '1000');
  assert.throws(() => withoutBinary('node', 'job.cjs'), new RegExp(`npm install changeledger-${host.name}@`));

  doMainJob(project('git-url', ownEnv, `git+${pathToFileURL(root)}`));
  console.log('the rehearsal passed');
}

rehearse().then(
  () => process.exit(0),
  (error) => {
    console.error(error.stdout ?? '', error.stack);
    process.exit(1);
  },
);
