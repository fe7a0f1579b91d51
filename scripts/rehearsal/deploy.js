'use strict';
// Two ways in which an app leaves the project that it was written in.

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { shell, tool } = require('./project.js');

/** @typedef {import('./project.js').Project} Project */

// tsc runs before the rehearsal's own tools are installed, so it must not look for this one.
const { nodeFileTrace } = require(require.resolve('@vercel/nft'));

const SAYS_EXTERNAL = /^Error: changeledger could not load .* mark the package changeledger as external/m;

/** @param {Project} project */
async function runTraced({ folder }) {
  const deployed = `${folder}-traced`;
  const { fileList } = await nodeFileTrace([path.join(folder, 'app.mjs')], { base: folder });
  for (const file of fileList) {
    fs.cpSync(path.join(folder, file), path.join(deployed, file), {
      recursive: true,
      verbatimSymlinks: true,
    });
  }
  assert.equal(shell(deployed, {})(process.execPath, 'app.mjs'), 'Button');
}

/** @param {Project} project */
function runEsbuildBundles({ run }) {
  /** @type {(outfile: string, ...options: string[]) => string} */
  const runBundle = (outfile, ...options) => {
    run(tool('esbuild'), 'app.mjs', '--bundle', '--platform=node', `--outfile=${outfile}`, ...options);
    return run('node', outfile);
  };
  assert.equal(runBundle('out/app.cjs', '--format=cjs', '--external:changeledger'), 'Button');
  assert.equal(runBundle('out/app.mjs', '--format=esm', '--external:changeledger'), 'Button');
  // Outside the project, no platform package is in reach.
  assert.throws(() => runBundle('../inlined.cjs', '--format=cjs', '--minify'), SAYS_EXTERNAL);
  assert.throws(() => runBundle('../inlined.mjs', '--format=esm'), SAYS_EXTERNAL);
}

module.exports = { SAYS_EXTERNAL, runTraced, runEsbuildBundles };
