'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { parseCommitMessage, readChangelog, renderCommitMessage } = require('changeledger');
const { bin, version } = require('../package.json');
const { messageFor, recordFor, repository } = require('./support/git.js');
const { ROOT, changed, node, region, reportOf, temporaryFolder } = require('./support');

const CLI = path.join(ROOT, bin.changeledger);
const REPORT = path.join(ROOT, 'examples/run.json');
const BUTTON = 'v1:4be1c0a97d3e52f8a6b0d41c9e7f2a35';
const HOSTILE = 'a\x1b]0;title\x07\x9b2J\u202e\nforged';
const ACTIVE = /[\0-\x09\x0b-\x1f\x7f-\x9f\u202e]|^forged/m;

const cli = (args, options) => node([CLI, ...args], options);
const piped = (report, ...args) => cli(['record', '-', ...args], { input: JSON.stringify(report) });

function onTerminal(args, options) {
  const script = `process.stdout.isTTY = true; process.argv = ${JSON.stringify(['', '', ...args])}; require(${JSON.stringify(CLI)})`;
  return node(['-e', script], options).stdout;
}

describe('record', () => {
  test('prints a commit message and nothing else, dated now', () => {
    const before = new Date().toISOString();
    const { status, stdout, stderr } = cli(['record', REPORT, '--all']);
    const record = parseCommitMessage(stdout);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toBe(renderCommitMessage({ message: 'chore: update baselines', record }));
    expect(record).toMatchObject({ selection: 'all', ungrouped: 1, entries: { length: 2 } });
    expect(record.at >= before).toBe(true);
  });

  test('names refused subjects on standard error', () => {
    const { status, stdout, stderr } = cli([
      'record',
      REPORT,
      '--shape',
      BUTTON,
      '-m',
      'Round',
      '-m',
      'Why',
      '--by',
      'bot',
      '--project',
      'ui',
    ]);
    expect(status).toBe(0);
    expect(stderr).toMatch(/^changeledger: refused pricing--plans: .*another shape\n$/);
    expect(stdout).toMatch(/^Round\n\nWhy\n[^]* 3\/4\n/);
    expect(parseCommitMessage(stdout)).toMatchObject({ selection: 'shape', by: 'bot', project: 'ui' });
  });

  test('reads standard input, takes a run, and lists all components', () => {
    const report = reportOf(
      [changed('a', region('x', { component: 'A' }), region('x', { component: HOSTILE }))],
      { run: undefined },
    );
    const { stdout } = piped(
      report,
      'a',
      '--run',
      'r9',
      '--commit',
      'c9',
      '--at',
      '2027-01-02T10:00:00+01:00',
      '--json',
    );
    expect(stdout).not.toMatch(ACTIVE);
    expect(JSON.parse(stdout)).toMatchObject({
      run: 'r9',
      at: '2027-01-02T10:00:00+01:00',
      selection: 'named',
      entries: [{ components: ['A', HOSTILE] }],
    });
  });

  test("says when the report's own run wins", () => {
    expect(cli(['record', REPORT, '--all', '--run', 'r', '--commit', 'c']).stderr).toContain(
      'its own run, ci-4182',
    );
  });

  test.each([
    [/has no subject `typo`/, () => cli(['record', REPORT, 'button--primary', 'typo'])],
    [/the shape `v1:none`/, () => cli(['record', REPORT, '--shape', `${BUTTON},v1:none`])],
    [/ENOENT.*missing\.json/, () => cli(['record', 'missing.json', '--all'])],
    [/the report is empty/, () => cli(['record', '-', '--all'], { input: '' })],
    [/give --run and --commit/, () => piped(reportOf([changed('a')], { run: undefined }), '--all')],
    [
      /refused a.*unstable.*\n.*nothing was accepted/,
      () => piped(reportOf([{ ...changed(HOSTILE), unstable: {} }]), '--all'),
    ],
  ])('exits 1 with %p', (reason, run) => {
    const { status, stdout, stderr } = run();
    expect({ status, stdout, stderr }).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(reason),
    });
    expect(stderr).not.toMatch(ACTIVE);
  });
});

describe('log', () => {
  const { cwd, commit } = repository();
  const hostile = {
    fingerprint: HOSTILE,
    component: HOSTILE,
    file: HOSTILE,
    subjects: ['s'],
    reached: 1,
    cause: false,
    components: [{ toString: 1 }],
  };
  const drift = [{ token: HOSTILE, from: HOSTILE, to: HOSTILE, steps: 2 }];
  commit(
    renderCommitMessage({
      message: 'm',
      record: {
        ...recordFor('r', { by: HOSTILE, project: HOSTILE, entries: [hostile] }),
        intent: HOSTILE,
        drift,
      },
    }),
  );
  const sha = commit(cli(['record', REPORT, '--shape', BUTTON, '--by', 'bot']).stdout, 'baselines/a.png');

  test('prints a block per record, and then the bounds', () => {
    expect(cli(['log', '--limit', '1'], { cwd }).stdout).toBe(
      [
        `${sha.slice(0, 12)}  2027-01-15  accepted by shape (--shape)  by bot`,
        '  round the corners of Button',
        `  Button  src/Button.tsx:12  3/4 subjects  ${BUTTON}`,
        '  drift --radius-2 2px -> 8px over 3 approvals',
        '',
        'incomplete: there are more results than the limit of 1\n',
      ].join('\n'),
    );
  });

  test('--json prints what the library answers', async () => {
    const { stdout } = cli(['log', 'baselines', '--component', 'button', '--json'], { cwd });
    expect(JSON.parse(stdout)).toStrictEqual(
      await readChangelog({ cwd, root: 'baselines', component: 'button' }),
    );
  });

  test('stored text cannot reach the terminal as anything but text', () => {
    const { stdout } = cli(['log'], { cwd });
    expect(stdout).toContain('a\\u001b]0;title');
    expect(stdout + cli(['log', '--json'], { cwd }).stdout).not.toMatch(ACTIVE);
    expect(onTerminal(['record', REPORT, '--all', '-m', 'a\x9b2J\rb'])).not.toMatch(ACTIVE);
  });

  test('has colour on a terminal, unless NO_COLOR is set', () => {
    const env = { ...process.env, TERM: 'xterm', NO_COLOR: '' };
    expect(onTerminal(['log'], { cwd, env })).toContain('\x1b[33m');
    expect(onTerminal(['log'], { cwd, env: { ...env, NO_COLOR: '1' } })).not.toContain('\x1b');
  });

  test('ends quietly when its pipe closes', async () => {
    const long = repository();
    long.commit(messageFor('r', { entries: new Array(5000).fill(hostile) }));
    const child = spawn(process.execPath, [CLI, 'log'], { cwd: long.cwd, env: process.env });
    const complaints = child.stderr.toArray();
    child.stdout.destroy();
    expect([(await once(child, 'exit'))[0], await complaints]).toEqual([0, []]);
  });

  test('exits 0 on an empty history, and 1 where it cannot read', () => {
    expect(cli(['log'], { cwd: repository().cwd })).toMatchObject({
      status: 0,
      stdout: 'No records found.\n',
    });
    expect(cli(['log', '--since=--output=x'], { cwd })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('not a revision'),
    });
    expect(fs.existsSync(path.join(cwd, 'x'))).toBe(false);
    expect(cli(['log'], { cwd, env: { PATH: temporaryFolder() } }).stderr).toContain('git is not installed');
  });
});

test.each([
  [[]],
  [['accept']],
  [['record']],
  [['record', REPORT]],
  [['record', REPORT, '--all', 'button--primary']],
  [['record', REPORT, '--all', '--run', 'r']],
  [['record', REPORT, '--all', '--at', 'yesterday']],
  [['log', 'a', 'b']],
  [['log', '--limit', '1.5']],
  [['log', '--nope']],
])('%j is a usage error', (args) => {
  const { status, stdout, stderr } = cli(args);
  expect({ status, stdout, stderr }).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('--help'),
  });
});

test('--help has examples, and --version the version', () => {
  for (const args of [['--help'], ['record', '-h'], ['log', '--help']])
    expect(cli(args).stdout).toContain('| git commit -F -');
  expect(cli(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
});
