'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { changelogOf, renderCommitMessage } = require('changeledger');
const { changed, optionsOf, region, reportOf, temporaryFolder } = require('./index.js');

// Neither a hook that runs the tests nor the machine's own configuration may reach these repositories.
for (const name of Object.keys(process.env)) if (name.startsWith('GIT_')) delete process.env[name];
const config = path.join(temporaryFolder(), 'config');
fs.writeFileSync(config, '[user]\nname = test\nemail = test@example.invalid\n');
Object.assign(process.env, { GIT_CONFIG_GLOBAL: config, GIT_CONFIG_NOSYSTEM: '1', GIT_EDITOR: 'true' });

/** A record of the run `id`, with a change in Button and one in Card. */
function recordFor(id, more) {
  const observations = [
    changed('button', region('v1:b', { component: 'Button', file: 'Button.tsx:1', pixels: 9 })),
    changed('card', region('v1:c', { component: 'Card' })),
  ];
  return changelogOf(
    optionsOf(observations, { report: reportOf(observations, { run: { id, commit: 'c1' } }), ...more }),
  );
}

const messageFor = (id, more) =>
  renderCommitMessage({ message: `baselines ${id}`, record: recordFor(id, more) });

function repository() {
  const cwd = temporaryFolder();
  let seconds = 1_800_000_000;
  const run = (args, input) => {
    seconds++;
    const env = {
      ...process.env,
      GIT_AUTHOR_DATE: `${seconds} +0100`,
      GIT_COMMITTER_DATE: `${seconds} +0200`,
    };
    return execFileSync('git', args, {
      cwd,
      env,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 1 << 26,
    });
  };
  const git = (...args) => run(args);
  const commit = (message, file = `file-${seconds}`, content = `${seconds}`) => {
    fs.mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    fs.writeFileSync(path.join(cwd, file), content);
    git('add', '-A');
    run(['commit', '-F', '-'], message);
    return git('rev-parse', 'HEAD').trim();
  };
  /** Squashes a branch with a commit for each message into main. */
  const squash = (...messages) => {
    git('checkout', '-B', 'squashed');
    for (const message of messages) commit(message);
    git('checkout', 'main');
    git('merge', '--squash', 'squashed');
    git('commit', '--no-edit');
  };
  git('init', '-b', 'main');
  return { cwd, git, commit, squash, lastMessage: () => git('log', '-1', '--format=%B') };
}

module.exports = { recordFor, messageFor, repository };
