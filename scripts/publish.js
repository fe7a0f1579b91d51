'use strict';
// Usage: node scripts/publish.js <folder of tarballs> [npm options]
// Publishes what scripts/pack.js made. The root goes last, so that nobody installs it without its binary.

const { execFileSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { name, version } = require('../package.json');

const [folder, ...npmOptions] = process.argv.slice(2);

/** @type {(message: string) => never} */
function stop(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string} packageName */
function tarballOf(packageName) {
  const file = path.resolve(folder, `${packageName.replace('@', '').replace('/', '-')}-${version}.tgz`);
  return fs.existsSync(file) ? file : stop(`Nothing was published: ${file} is missing.`);
}

/** @param {string} id */
const isPublished = (id) =>
  spawnSync('npm', ['view', id, 'version', ...npmOptions], { encoding: 'utf8' }).stdout?.trim() === version;

if (folder === undefined) stop('Name the folder that holds the tarballs.');
const { optionalDependencies } = JSON.parse(
  execFileSync('tar', ['-xOf', tarballOf(name), 'package/package.json'], { encoding: 'utf8' }),
);
if (!optionalDependencies) stop(`Nothing was published: scripts/pack.js did not make ${tarballOf(name)}.`);
const packages = [...Object.keys(optionalDependencies), name].map((each) => ({
  id: `${each}@${version}`,
  tarball: tarballOf(each),
}));

for (const { id, tarball } of packages) {
  if (isPublished(id)) {
    console.log(`${id} is already published`);
    continue;
  }
  // It inherits the terminal, where npm asks for the second factor.
  const { status, error } = spawnSync('npm', ['publish', tarball, '--access', 'public', ...npmOptions], {
    stdio: 'inherit',
  });
  if (status !== 0) stop(`${id} was not published. Run this again to go on from it. ${error ?? ''}`);
}
