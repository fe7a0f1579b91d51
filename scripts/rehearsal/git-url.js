'use strict';
// Usage: node scripts/rehearsal/git-url.js <npm | pnpm> <cargo target folder>
// Installs the last commit from its git URL as docs/install.md says, with the tool that PATH gives.

const fs = require('node:fs');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { runTraced } = require('./deploy.js');
const { doMainJob, inCheckout, ownEnv, project, rehearse, root, work } = require('./project.js');
const { packClone } = require('./release.js');

const [manager, targetFolder] = process.argv.slice(2);

rehearse(async () => {
  const url = `git+${pathToFileURL(root)}#${inCheckout('git', 'rev-parse', 'HEAD')}`;
  // A deployment sets NODE_ENV, and the build still needs its development tools.
  const env = { ...ownEnv, NODE_ENV: 'production', CARGO_TARGET_DIR: targetFolder };
  // pnpm would reuse what an earlier run had built.
  const options = manager === 'pnpm' ? ['--store-dir', path.join(work, 'store')] : [];

  const fromGit = project('git-url', env);
  const version = fromGit.run(manager, '--version');
  console.log(`${manager} ${version}`);
  if (manager === 'pnpm') {
    const settings = `allowBuilds:\n  'changeledger@${url}': true\n`;
    fs.writeFileSync(path.join(fromGit.folder, 'pnpm-workspace.yaml'), settings);
  }
  const allowGit = manager === 'npm' && parseInt(version) >= 12 ? ['--allow-git=root'] : [];
  fromGit.run(manager, 'add', ...options, ...allowGit, url);
  doMainJob(fromGit);
  await runTraced(fromGit);

  const fromTarball = project('packed-clone', env);
  fromTarball.run(manager, 'add', ...options, packClone());
  doMainJob(fromTarball);
});
