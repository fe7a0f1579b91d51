'use strict';
// Records an update, asks why and gates a branch, in a temporary repository. Then a ledger's snapshot.

const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { createEditedFilesLedger } = require('changeledger');

const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'changeledger-example-'));
process.on('exit', () => fs.rmSync(cwd, { recursive: true, force: true }));

/** Free of this machine's own git settings, such as signing and hooks. */
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
  GIT_CONFIG_NOSYSTEM: '1',
  HOME: cwd,
  XDG_CONFIG_HOME: cwd,
};
const IDENTITY = ['-c', 'user.name=example', '-c', 'user.email=example@example.invalid'];

/** @type {(args: string[], input?: string) => unknown} */
const git = (args, input = '') => execFileSync('git', [...IDENTITY, ...args], { cwd, env, input });

/** @param {string} line */
function changeledger(line) {
  console.log(`\n$ changeledger ${line}`);
  const command = [path.join(__dirname, '../lib/cli/main.js'), ...line.split(' ')];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd, env, encoding: 'utf8' });
  process.stdout.write(stderr);
  return { status, stdout };
}

/** @param {string} line */
const record = (line) => git(['commit', '-q', '--allow-empty', '-F', '-'], changeledger(line).stdout);

/** @param {string} line */
function ask(line) {
  const { status, stdout } = changeledger(line);
  console.log(`${stdout}(exit status ${status})`);
}

/** @type {(name: string, picture: string) => void} */
function stage(name, picture) {
  fs.writeFileSync(path.join(cwd, 'shots', name), picture);
  git(['add', 'shots']);
}

fs.mkdirSync(path.join(cwd, 'shots'));
fs.copyFileSync(path.join(__dirname, 'run.json'), path.join(cwd, 'run.json'));
git(['init', '-q', '-b', 'main']);
git(['commit', '-q', '--allow-empty', '-m', 'Start']);
git(['switch', '-q', '-c', 'round-corners']);

console.log('# A reviewer accepts a new picture, and the record goes into its commit.');
stage('button.png', 'round corners');
record('record run.json button--primary --by design');
ask('why shots/button.png');
ask('check shots --since main');

console.log('\n# The picture is overwritten with no record, and the gate fails.');
stage('button.png', 'a stray pixel');
git(['commit', '-q', '-m', 'Make the tests pass']);
ask('check shots --since main');

console.log('\n# Someone looks at it and vouches for it, with no report.');
record('record --files shots --since main --reviewed');
ask('check shots --since main');

console.log("\n# The ledger of a coding agent's run.");
const ledger = createEditedFilesLedger();
ledger.note({ key: '/app/src/Button.tsx', path: 'src/Button.tsx' });
ledger.note({ key: '/app/src/Button.tsx', path: './Button.tsx' });
ledger.note({ key: '/app/README.md', path: 'README.md' });
console.dir(ledger.snapshot());
