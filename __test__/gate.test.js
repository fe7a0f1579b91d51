'use strict';
// record, why and check, as a team runs them.

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { Parser } = require('commonmark');
const { explainBaselines, parseCommitMessage, renderCommitMessage } = require('changeledger');
const { blobOf, boundMessage, messageFor, recordFor, repository, shell } = require('./support/git.js');
const { CLI, ROOT, cli, node, onPosix, temporaryFolder } = require('./support');

const REPORT = path.join(ROOT, 'examples/run.json');

/** A repository with two accepted baselines, on a branch off main. */
function onBranch() {
  const made = repository();
  const files = { 'shots/a.png': 'a', 'shots/b.png': 'b' };
  made.commit(boundMessage('first', files), files);
  made.git('switch', '-c', 'topic');
  return { ...made, command: (...args) => cli(args, { cwd: made.cwd }) };
}

const mendOf = ({ stdout }) => /^ *changeledger record .*/m.exec(stdout)[0];

describe('record', () => {
  test('with a report binds all that is staged, or what --files names', () => {
    const { command, stage } = onBranch();
    const bound = (...args) => {
      const { stdout, stderr } = command('record', REPORT, '--all', ...args);
      return [parseCommitMessage(stdout).baselines?.map((each) => each.path), stderr];
    };
    expect(bound()).toEqual([undefined, '']);
    stage({ 'shots/a.png': 'A', 'src/Button.tsx': '' });
    expect(bound()).toEqual([['shots/a.png', 'src/Button.tsx'], 'changeledger: the record binds 2 files\n']);
    expect(bound('--files', '*.png')).toEqual([['shots/a.png'], 'changeledger: the record binds 1 file\n']);
  });

  test('with no report counts each file as a subject, and is a review only if it is told so', () => {
    const { command, stage, head } = onBranch();
    stage({ 'shots/a.png': 'A', 'shots/c.png': 'c', other: '' });
    const record = (...args) =>
      JSON.parse(command('record', '--files', 'shots', '--at', '2027-01-02', '--json', ...args).stdout);
    expect(record()).toStrictEqual({
      changelogVersion: 1,
      run: 'local',
      commit: head(),
      at: '2027-01-02',
      selection: 'all',
      ungrouped: 2,
      entries: [],
      baselines: [
        { path: 'shots/a.png', blob: blobOf('A') },
        { path: 'shots/c.png', blob: blobOf('c') },
      ],
    });
    expect(record('--reviewed', '--run', 'r7', '--intent', 'why')).toMatchObject({
      selection: 'named',
      run: 'r7',
      commit: head(),
      intent: 'why',
    });
    expect(record('--commit', 'c7')).toMatchObject({ run: 'local', commit: 'c7' });
  });

  test.each([
    [/no file is added or changed under `shots`/, ['--files', 'shots']],
    [/no file is added or changed/, [REPORT, '--all', '--files', 'shots']],
    [/`shotz` matches no file/, ['--files', 'shotz']],
    [/not a revision/, [REPORT, '--all', '--since', 'nowhere']],
  ])('fails with %p', (reason, args) => {
    expect(onBranch().command('record', ...args)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(reason),
    });
  });

  test('with --files fails outside a repository', () => {
    expect(cli(['record', REPORT, '--all', '--files', '.'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('not a git repository'),
    });
  });

  onPosix('in a hook of a linked worktree binds what `commit -a` is about to commit', () => {
    const { cwd, git } = onBranch();
    const hook = '#!/bin/sh\ncd shots && changeledger record --files . > "$1"\n';
    fs.mkdirSync(path.join(cwd, '.git/hooks'), { recursive: true });
    fs.writeFileSync(path.join(cwd, '.git/hooks/prepare-commit-msg'), hook, { mode: 0o755 });
    const linked = path.join(temporaryFolder(), 'linked');
    git('worktree', 'add', linked, 'main');
    const { stdout } = shell(
      linked,
      'echo new > shots/a.png; git commit -qam update; changeledger check shots --since HEAD~1',
    );
    expect(stdout).toBe('Passed: 1 file accepted.\n');
  });
});

describe('check', () => {
  test('passes only what is accepted, and what is unverified if that is allowed', () => {
    const { command, commit } = onBranch();
    const statuses = () =>
      [[], ['--allow-unverified'], ['--json'], ['--markdown']].map(
        (more) => command('check', 'shots', '--since', 'main', ...more).status,
      );
    commit(boundMessage('second', { 'shots/a.png': 'A' }), 'shots/a.png', 'A');
    expect(statuses()).toEqual([0, 0, 0, 0]);
    commit(messageFor('legacy'), 'shots/b.png', 'B');
    expect(statuses()).toEqual([1, 0, 1, 1]);
    commit('by hand', 'shots/a.png', 'tampered');
    expect(statuses()).toEqual([1, 1, 1, 1]);
  });

  test('fails when it cannot tell, and when nobody reads its output', async () => {
    const { cwd, command, commit, clone } = onBranch();
    for (const content of ['1', '2']) commit('by hand', 'shots/a.png', content);
    expect(command('check', 'shotz', '--since', 'main')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('`shotz`'),
    });
    const shallow = cli(['check', 'shots', '--since', 'origin/main'], {
      cwd: clone('--depth=1', '--no-single-branch'),
    });
    expect(shallow).toMatchObject({ status: 1, stderr: expect.stringContaining('shallow') });
    const child = spawn(process.execPath, [CLI, 'check', 'shots'], { cwd, env: process.env });
    child.stdout.destroy();
    expect((await once(child, 'exit'))[0]).toBe(1);
  });

  onPosix('names each file and its commit, and its command mends just those', async () => {
    const { cwd, commit } = onBranch();
    commit(boundMessage('review', { 'shots/a.png': 'A' }), 'shots/a.png', 'A');
    const odd = [
      "it's $(touch x) 100%\\n\n\x1b.png",
      '[a].png',
      ...Array.from({ length: 12 }, (_, index) => `${index}.png`),
    ];
    const sha = commit('by hand', Object.fromEntries(odd.map((name) => [`shots/${name}`, name])));
    const inside = path.join(cwd, 'shots');
    const failed = cli(['check', '.', '--since', 'main'], { cwd: inside });
    expect(failed.stdout).toMatch(
      new RegExp(`^UNRECORDED.* 14 files\n(  shots/.*\n){14}  written in ${sha.slice(0, 12)} by hand`),
    );
    expect(failed.stdout).not.toContain('\x1b');
    expect(shell(inside, `${mendOf(failed)}\nchangeledger check . --since main`).status).toBe(0);
    const { groups } = await explainBaselines({ cwd, paths: ['shots'], since: 'main' });
    expect(groups.map(({ acceptances }) => acceptances[0].record.run)).toEqual(['local', 'review']);
    expect(fs.existsSync(path.join(inside, 'x'))).toBe(false);
  });

  onPosix('its command adopts the baselines of a first commit', () => {
    const { cwd, commit } = repository();
    commit('start', 'shots/a.png');
    const mend = mendOf(cli(['check', 'shots'], { cwd }));
    expect(mend).toContain('record --files shots --include-unchanged |');
    expect(shell(cwd, `${mend}\nchangeledger check shots`).status).toBe(0);
  });

  onPosix('in a pre-receive hook sees the commits of the push', () => {
    const { cwd, commit, clone } = onBranch();
    const remote = clone('--bare');
    const hook = '#!/bin/sh\nread -r old new ref; changeledger check shots --since "$old" --until "$new"\n';
    fs.mkdirSync(path.join(remote, 'hooks'), { recursive: true });
    fs.writeFileSync(path.join(remote, 'hooks/pre-receive'), hook, { mode: 0o755 });
    commit('by hand', 'shots/a.png', 'A');
    expect(shell(cwd, `git push "${remote}" topic`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('UNRECORDED'),
    });
    commit(boundMessage('later', { 'shots/a.png': 'A' }), {});
    expect(shell(cwd, `git push "${remote}" topic`).status).toBe(0);
  });
});

describe('why', () => {
  const { cwd, command, commit } = onBranch();
  const short = (sha) => sha.slice(0, 12);
  const byHand = short(commit('touch up', { 'shots/a.png': 'A', 'shots/b.png': null }));
  const many = Object.fromEntries(
    Array.from({ length: 12 }, (_, index) => [`shots/n${index + 10}.png`, `${index}`]),
  );
  const written = short(commit('add', many));
  const recorded = short(commit(boundMessage('r2', many, { by: 'design', selection: 'named' }), {}));

  test('puts what is unrecorded first, and cuts a long list', () => {
    expect(command('why', 'shots', '--since', 'main').stdout.split('\n')).toEqual([
      'UNRECORDED: no record explains the bytes of 1 file',
      '  shots/a.png',
      `  written in ${byHand} touch up (test, 2027-01-15)`,
      '',
      'Accepted: 12 files',
      ...Object.keys(many)
        .slice(0, 10)
        .map((file) => `  ${file}`),
      '  and 2 more',
      `  written in ${written} add (test, 2027-01-15)`,
      `  recorded in ${recorded} baselines r2 (test, 2027-01-15)`,
      '    Button  Button.tsx:1  1 subject  v1:b',
      '    Card  1 subject  v1:c',
      '    accepted by name, by design, on 2027-01-02, from run r2',
      '',
      'Removed: 1 file',
      '  shots/b.png',
      '',
    ]);
  });

  test('--json prints what the library answers', async () => {
    expect(JSON.parse(command('why', 'shots', '--json').stdout)).toStrictEqual(
      await explainBaselines({ cwd, paths: ['shots'] }),
    );
  });

  test("one file's log starts with it, and a folder's does not", () => {
    const why = command('why', 'shots/a.png').stdout;
    expect(command('log', 'shots/a.png').stdout).toMatch(
      new RegExp(`^${why.replace(/[()]/g, '\\$&')}\n.* baselines first`),
    );
    expect(command('log', 'shots').stdout).not.toContain('UNRECORDED');
  });

  onPosix('in Markdown, stored text stands only in code', () => {
    const made = onBranch();
    const text = '`` @MARK <b>MARK</b> [MARK](https://MARK.invalid) #1\n\n# MARK\n```\n| MARK\\`';
    const entries = [
      { fingerprint: text, component: text, file: text, subjects: [], reached: 0, cause: true },
    ];
    const more = {
      run: text,
      by: text,
      project: text,
      at: text,
      intent: text,
      ungrouped: 1,
      ungroupedSubjects: [text],
      entries,
    };
    const record = { ...recordFor('r'), ...more, drift: [{ token: text, from: '', to: text, steps: 2 }] };
    made.git('config', 'user.name', '@MARK `');
    made.commit(renderCommitMessage({ message: text, record }), { [`shots/${text}`]: '1' });
    made.commit(text, { [`shots/2${text}`]: '2' });
    const walker = new Parser().parse(made.command('check', 'shots', '--markdown').stdout).walker();
    const holders = new Set();
    for (let step; (step = walker.next());)
      if (step.node.literal?.includes('MARK')) holders.add(step.node.type);
    expect([...holders]).toEqual(['code', 'code_block']);
  });

  test('Markdown gives an acceptance once, and fits a comment however much there is', () => {
    const made = onBranch();
    for (const name of ['x', 'y']) made.commit('add', `shots/${name}.png`, name);
    made.commit(boundMessage('both', { 'shots/x.png': 'x', 'shots/y.png': 'y' }), {});
    const notes = () => made.command('why', 'shots', '--since', 'main', '--markdown').stdout;
    expect(notes().match(/^(#|- ).*/gm)).toEqual([
      '### `baselines both`',
      '- **`Button`**, `Button.tsx:1`, 1 subject, `v1:b`',
      '- **`Card`**, 1 subject, `v1:c`',
      '- 2 files: `shots/y.png`, `shots/x.png`',
    ]);
    const long = 'x'.repeat(400);
    const entries = new Array(30).fill({
      fingerprint: long,
      component: long,
      file: long,
      subjects: ['s'],
      reached: 1,
      cause: true,
    });
    for (const id of 'abcde')
      made.commit(boundMessage(id, { [`shots/${id}`]: id }, { entries }), `shots/${id}`, id);
    expect(notes().length).toBeLessThan(65_536);
    expect(notes()).toMatch(/Incomplete.* more parts/);
  });
});

test('with jest-image-snapshot: update, record, check, tamper, check', () => {
  const { cwd, run, git, commit } = repository();
  const required = (name) => `require(${JSON.stringify(require.resolve(name))})`;
  const suite = `
    expect.extend(${required('jest-image-snapshot')});
    const { PNG } = ${required('pngjs')};
    test('tile', () => {
      const png = new PNG({ width: 8, height: 8 });
      png.data.fill(Number(process.env.SHADE));
      expect(PNG.sync.write(png)).toMatchImageSnapshot();
    });`;
  commit('start', { 'tile.test.js': suite, 'package.json': '{}', '.gitignore': '__diff_output__' });
  const jest = (SHADE, ...args) =>
    node([path.join(ROOT, 'node_modules/jest/bin/jest.js'), '--ci=false', ...args], {
      cwd,
      env: { ...process.env, SHADE },
    }).status;
  const check = () => cli(['check', '__image_snapshots__', '--since', 'main'], { cwd });
  git('switch', '-c', 'topic');

  expect(jest('255', '-u')).toBe(0);
  git('add', '-A');
  run(['commit', '-F', '-'], cli(['record', '--files', '__image_snapshots__', '--reviewed'], { cwd }).stdout);
  expect(check()).toMatchObject({ status: 0, stdout: 'Passed: 1 file accepted.\n' });

  expect([jest('90'), jest('90', '-u')]).toEqual([1, 0]);
  commit('make it pass', {});
  expect(check()).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/UNRECORDED.*\n.*tile.*-snap\.png\n.*make it pass/),
  });
});
