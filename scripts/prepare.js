'use strict';
// npm runs this in a checkout, before packing, and for an install from a git URL. Only the last has
// no platform package to count on, so only it builds a binary, into a folder that npm will pack.

const { execSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const root = fs.realpathSync(path.join(__dirname, '..'));

// INIT_CWD is where npm was started, which for a dependency is the project that wants it.
const isGitDependency =
  !['pack', 'publish'].includes(process.env.npm_command ?? '') &&
  path.relative(root, fs.realpathSync(process.env.INIT_CWD ?? root)).startsWith('..');

if (isGitDependency) {
  execSync('napi build --platform --release --binary-only --output-dir prebuilt -- --locked', {
    cwd: root,
    stdio: 'inherit',
  });
}
