'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { readChangelog, renderCommitMessage, wasRead } = require('changeledger');
const { messageFor, recordFor, repository } = require('./support/git.js');
const { onPosix, temporaryFolder } = require('./support');

async function runs(options) {
  const answer = await readChangelog(options);
  expect(answer).toHaveProperty('commits');
  return answer.commits.map(({ record }) => record.run);
}

async function expectUnread(options, reason) {
  const answer = await readChangelog(options);
  expect(answer).toStrictEqual({ read: false, because: expect.stringMatching(reason) });
  expect(wasRead(answer)).toBe(false);
}

async function withEnv(changes, work) {
  const before = { ...process.env };
  Object.assign(process.env, changes);
  try {
    await work();
  } finally {
    for (const name of Object.keys(changes)) delete process.env[name];
    Object.assign(process.env, before);
  }
}

describe('in a history of three records', () => {
  const { cwd, git, commit } = repository();
  const menu = {
    fingerprint: 'v1:m',
    component: 'Nav',
    subjects: ['\ud800'],
    reached: 1,
    cause: true,
    components: ['Nav', 'Меню'],
  };
  const first = commit(messageFor('one', { entries: [menu] }), 'base lines/a.png');
  commit('ordinary \x1e and \x1f, about Variance-Run: trailers', 'src/a.js');
  commit(`\x1e\x1f\x1e ${messageFor('two', { accepted: ['card'] })}`, 'base lines/b.png');
  const last = commit(messageFor('three', { by: 'é→' }), 'other/c.png');

  test('they come newest first, with the author date', async () => {
    const answer = await readChangelog({ cwd });
    expect(wasRead(answer)).toBe(true);
    expect(answer.bounded).toStrictEqual([]);
    expect(answer.commits.map(({ record }) => record.run)).toStrictEqual(['three', 'two', 'one']);
    expect(answer.commits[0]).toStrictEqual({
      sha: last,
      at: git('log', '-1', '--format=%aI').trim(),
      record: recordFor('three', { by: 'é→' }),
    });
  });

  test.each([
    [{ component: 'bUTT' }, ['three', 'one']],
    [{ component: 'меню' }, ['one']],
    [{ subject: 'button' }, ['three', 'one']],
    [{ subject: 'butto' }, []],
    [{ subject: '\ud800' }, ['one']],
    [{ subject: '\ud801' }, []],
    [{ fingerprint: 'v1:c' }, ['three', 'two', 'one']],
    [{ fingerprint: 'v1:c', component: 'Button' }, []],
    [{ root: 'base lines' }, ['two', 'one']],
    [{ root: 'src' }, []],
    [{ root: '' }, ['three', 'two', 'one']],
    [{ since: first }, ['three', 'two']],
    [{ since: ':/ordinary' }, ['three', 'two']],
    [{ since: 'HEAD', root: 'other' }, []],
    [{ component: 'Nav', limit: 1 }, ['one']],
    [{ limit: Infinity, root: null }, ['three', 'two', 'one']],
  ])('%j finds %j', async (query, expected) => {
    expect(await runs({ cwd, ...query })).toStrictEqual(expected);
  });

  test('a record keeps only its matching entries', async () => {
    const { commits } = await readChangelog({ cwd, fingerprint: 'v1:m' });
    expect(commits[0].record).toStrictEqual({ ...recordFor('one'), entries: [menu] });
  });

  test('the limit is a bound only when it cuts off a result', async () => {
    expect((await readChangelog({ cwd, limit: 3 })).bounded).toStrictEqual([]);
    expect(await readChangelog({ cwd, limit: 2 })).toMatchObject({
      commits: { length: 2 },
      bounded: [expect.stringContaining('limit of 2')],
    });
  });

  test('root is relative to cwd', async () => {
    expect(await runs({ cwd: path.join(cwd, 'src'), root: '../other' })).toStrictEqual(['three']);
  });

  test('a linked worktree has the same history', async () => {
    const linked = path.join(temporaryFolder(), 'linked');
    git('worktree', 'add', linked, first);
    expect(await runs({ cwd: linked })).toStrictEqual(['one']);
  });

  test('a shallow clone says so', async () => {
    const clone = path.join(temporaryFolder(), 'clone');
    git('clone', '--depth=1', pathToFileURL(cwd).href, clone);
    expect((await readChangelog({ cwd: clone, root: 'base lines' })).bounded).toStrictEqual([
      expect.stringContaining('shallow'),
    ]);
  });

  test.each([
    'no-such-branch',
    '--output=x',
    '--all',
    '^HEAD',
    'HEAD~2..HEAD',
    'HEAD:src',
    'HEAD@{99}',
    '',
    'f'.repeat(40),
  ])('since %j is no revision, and writes no file', async (since) => {
    await expectUnread({ cwd, since }, /is not a revision/);
    expect(git('status', '--porcelain')).toBe('');
  });

  test.each(['missing', 'base*', ':(glob)**', '--all', 'OTHER'])(
    'root %j was never touched',
    async (root) => {
      await withEnv({ GIT_GLOB_PATHSPECS: '1', GIT_ICASE_PATHSPECS: '1' }, () =>
        expectUnread({ cwd, root }, /no commit ever touched/),
      );
    },
  );

  test('without git, it says so', async () => {
    await withEnv({ PATH: temporaryFolder(), Path: '' }, () => expectUnread({ cwd }, /git is not installed/));
  });
});

test('a squash gives an item per record', async () => {
  const { cwd, commit, squash } = repository();
  commit('start');
  squash(messageFor('older'), messageFor('newer'));
  const { commits } = await readChangelog({ cwd });
  expect(commits.map(({ record }) => record)).toStrictEqual([recordFor('newer'), recordFor('older')]);
  expect(commits[0].sha).toBe(commits[1].sha);
});

test('two merged branches that made the same edit keep both records', async () => {
  const { cwd, git, commit } = repository();
  commit('start', 'a.png', 'before');
  git('branch', 'side');
  commit(messageFor('main'), 'a.png', 'after');
  git('checkout', 'side');
  commit(messageFor('side'), 'a.png', 'after');
  git('checkout', 'main');
  git('merge', '--no-edit', 'side');
  expect(await runs({ cwd, root: 'a.png' })).toStrictEqual(['side', 'main']);
});

test('an unreadable commit is named, and the others are read', async () => {
  const { cwd, commit } = repository();
  commit(messageFor('one'));
  const damaged = commit(messageFor('two').slice(0, -9));
  commit(renderCommitMessage({ message: 'new ones only', record: { ...recordFor('three'), entries: [] } }));
  expect(await runs({ cwd })).toStrictEqual(['three', 'one']);
  const { bounded } = await readChangelog({ cwd, component: 'no such component' });
  expect(bounded).toStrictEqual([expect.stringMatching(`commit ${damaged} .* line \\d+`)]);
});

test("git's configuration changes nothing", async () => {
  const { cwd, git, commit } = repository();
  commit(messageFor('one', { by: 'é→' }), 'old.png', 'same');
  git('mv', 'old.png', 'new.png');
  commit(messageFor('two'), 'new.png', 'same');
  const signed = git('cat-file', 'commit', 'HEAD').replace(
    '\n\n',
    '\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n',
  );
  fs.writeFileSync(path.join(cwd, '.git/signed'), signed);
  git('reset', git('hash-object', '-t', 'commit', '-w', '.git/signed').trim());
  git('notes', 'add', '-m', messageFor('a note'));
  const ask = () => Promise.all([readChangelog({ cwd }), readChangelog({ cwd, root: 'new.png' })]);
  const before = await ask();
  const settings =
    'log.showSignature=true i18n.logOutputEncoding=UTF-16 color.ui=always log.follow=true log.decorate=full log.abbrevCommit=true format.pretty=oneline grep.patternType=perl';
  for (const setting of settings.split(' ')) git('config', ...setting.split('='));
  expect(before.map(({ commits }) => commits.length)).toEqual([2, 1]);
  expect(await ask()).toStrictEqual(before);
});

onPosix('a * in root is part of a name', async () => {
  const { cwd, commit } = repository();
  commit(messageFor('star'), 'a*/x');
  commit(messageFor('plain'), 'ab/x');
  expect(await runs({ cwd, root: 'a*' })).toStrictEqual(['star']);
});

test('a repository with no commits has an empty history', async () => {
  expect(await readChangelog({ cwd: repository().cwd, root: 'a' })).toStrictEqual({
    commits: [],
    bounded: [],
  });
});

test('a damaged repository is never taken for a short history', async () => {
  const { cwd, commit } = repository();
  const lost = commit(messageFor('one'));
  commit(messageFor('two'));
  commit(messageFor('three'));
  fs.rmSync(path.join(cwd, '.git/objects', lost.slice(0, 2), lost.slice(2)), { force: true });
  await expectUnread({ cwd }, /could not read the history/);
  fs.writeFileSync(path.join(cwd, '.git/refs/heads/main'), 'junk');
  await expectUnread({ cwd }, /could not read the history|HEAD is broken/);
});

test('a folder that is no repository, or is missing, cannot be read', async () => {
  const cwd = temporaryFolder();
  await withEnv({ GIT_CEILING_DIRECTORIES: path.dirname(cwd) }, () =>
    expectUnread({ cwd }, /not a git repository/),
  );
  await expectUnread({ cwd: path.join(cwd, 'missing') }, /cannot change to/);
});

test.each([
  [RangeError, { limit: -1 }],
  [TypeError, { limit: '1' }],
  [RangeError, { root: 'a\0' }],
  [TypeError, { since: 1 }],
  [TypeError, { component: /a/ }],
])('%p for %p', async (Class, options) => {
  await expect(readChangelog(options)).rejects.toThrow(Class);
  await expect(readChangelog(options)).rejects.toThrow(`${Object.keys(options)}: expected`);
});
