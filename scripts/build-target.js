'use strict';
// Usage: node scripts/build-target.js <triple> <folder> [cargo options]
// Builds a binary for release. On Linux zig links it, which is how it comes to need only glibc 2.17.

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { TARGETS, binaryFault } = require('./targets.js');

/** @type {Record<string, string>} */
const LIBRARIES = { linux: 'libchangeledger.so', darwin: 'libchangeledger.dylib', win32: 'changeledger.dll' };

const [triple, folder, ...options] = process.argv.slice(2);
const target = TARGETS.find((each) => each.triple === triple);
if (target === undefined || folder === undefined) {
  throw new Error(`name an output folder after one of ${TARGETS.map((each) => each.triple).join(', ')}`);
}

const root = path.join(__dirname, '..');
const targetDir = path.resolve(root, process.env.CARGO_TARGET_DIR ?? 'target');
const command = process.platform === 'linux' ? 'zigbuild' : 'build';
const versioned = triple.endsWith('linux-gnu') ? `${triple}.2.17` : triple;
execFileSync('cargo', [command, '--release', '--locked', '--target', versioned, ...options], {
  cwd: root,
  stdio: 'inherit',
});
fs.cpSync(
  path.join(targetDir, triple, 'release', LIBRARIES[target.platform]),
  path.join(folder, target.binary),
);

const fault = binaryFault(path.join(folder, target.binary));
if (fault) throw new Error(fault);
