'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const fc = require('fast-check');
const { createEditedFilesLedger, fileKeyOf } = require('changeledger');
const {
  expectThrow,
  inFreshProcess,
  onLinux,
  onPosix,
  onWindows,
  temporaryFolder,
  thrownBy,
} = require('./support');

let cwd;
const at = (file) => path.join(cwd, file);
const link = (target, name) => fs.symlinkSync(target, at(name), 'dir');

beforeEach(() => {
  cwd = temporaryFolder();
  fs.mkdirSync(at('real/deep'), { recursive: true });
  link(path.join('real', 'deep'), 'link');
});

function writeAll(...files) {
  const ledger = createEditedFilesLedger();
  for (const file of files) {
    fs.writeFileSync(path.resolve(cwd, file), '');
    ledger.note({ key: fileKeyOf(file, cwd), path: file });
  }
  return ledger.snapshot();
}

test('one spelling in two working folders is two files', () => {
  const rows = inFreshProcess(`
    const { createEditedFilesLedger, fileKeyOf } = require('changeledger');
    const ledger = createEditedFilesLedger();
    for (const folder of [${JSON.stringify(cwd)}, 'real']) {
      process.chdir(folder);
      require('node:fs').writeFileSync('a', '');
      ledger.note({ key: fileKeyOf('a'), path: 'a' });
    }
    console.log(JSON.stringify(ledger.snapshot()));
  `);
  expect(rows).toStrictEqual([
    { path: 'a', edits: 1 },
    { path: 'a', edits: 1 },
  ]);
});

test('relative, dotted and absolute spellings are one file', () => {
  expect(writeAll('f', './f', at('f'))).toStrictEqual([{ path: 'f', edits: 3 }]);
});

test('a file reached through a linked folder is one file', () => {
  expect(writeAll('real/deep/f', 'link/f')).toStrictEqual([{ path: 'real/deep/f', edits: 2 }]);
});

test('the key is the same before a file exists, while it does, and once it is deleted', () => {
  link(path.join('link', 'new'), 'dangling');
  const ledger = createEditedFilesLedger();
  const note = () =>
    ['link/new/file', 'dangling/file'].forEach((file) =>
      ledger.note({ key: fileKeyOf(file, cwd), path: file }),
    );
  note();
  fs.mkdirSync(at('link/new'));
  fs.writeFileSync(at('link/new/file'), '');
  note();
  fs.rmSync(at('link/new'), { recursive: true });
  note();
  expect(ledger.save().rows).toStrictEqual([
    { key: at('real/deep/new/file'), path: 'link/new/file', edits: 6 },
  ]);
});

test.each([
  ['README.md', 'readme.md'],
  ['caf\u00e9', 'cafe\u0301'],
])('%s and %s are as many rows as the file system has files', (...names) => {
  expect(writeAll(...names.map((name) => `link/${name}`))).toHaveLength(fs.readdirSync(at('link')).length);
});

onPosix('.. after a link leaves the folder that it points to', () => {
  expect(fileKeyOf('missing/../link/../f', cwd)).toBe(at('real/f'));
});

onLinux('agrees with realpath -m', () => {
  fs.writeFileSync(at('file'), '');
  link('gone/x', 'dangling');
  link('../../dangling', 'real/deep/back');
  link(at('link/..'), 'absolute');
  const name = fc.constantFrom(
    '.',
    '..',
    '',
    'real',
    'deep',
    'link',
    'file',
    'dangling',
    'back',
    'absolute',
    'gone',
    'new',
  );
  const paths = fc
    .sample(fc.array(name, { minLength: 1, maxLength: 7 }), 2000)
    .map((names) => `./${names.join('/')}`);
  const expected = execFileSync('realpath', ['-m', ...paths], { cwd, encoding: 'utf8' });
  expect(paths.map((each) => fileKeyOf(each, cwd))).toEqual(expected.trimEnd().split('\n'));
});

onLinux('names that are not UTF-8 stay apart', () => {
  link(Buffer.from([0xfe]), 'one');
  link(Buffer.from([0xff]), 'other');
  expect([fileKeyOf('one', cwd), fileKeyOf('other', cwd)]).toEqual([at('\udcfe'), at('\udcff')]);
});

onWindows('Windows spellings are one file, also on a drive that is not there', () => {
  const unused = [...'ZYXW'].find((letter) => !fs.existsSync(`${letter}:\\`));
  fs.writeFileSync(at('here'), '');
  for (const file of [at('here'), at('not-yet'), `${unused}:\\a\\b`]) {
    const lower = file[0].toLowerCase() + file.slice(1);
    const spellings = [lower, file.replaceAll('\\', '/'), `\\\\?\\${file}`, `\\\\?\\${lower}`];
    expect(spellings.map((spelling) => fileKeyOf(spelling))).toEqual(spellings.map(() => file));
  }
});

test('a loop of links is an error that names the path', () => {
  link('two', 'one');
  link('one', 'two');
  const error = thrownBy(() => fileKeyOf('one/f', cwd));
  expect(error).toBeInstanceOf(Error);
  expect(error).toMatchObject({ code: 'ELOOP', message: expect.stringContaining("'one/f'") });
});

onPosix('the longest path has a key, and a longer one is refused', () => {
  const longest = `${'a/'.repeat(16_383)}a`;
  expect(fileKeyOf(longest, cwd)).toBe(at(longest));
  expectThrow(() => fileKeyOf(`${longest}a`, cwd), RangeError, /^path:/);
});

test.each([
  [TypeError, /^path:/, [1]],
  [RangeError, /^path:/, ['']],
  [RangeError, /^path:/, ['a\0b']],
  [TypeError, /^cwd:/, ['a', 1]],
])('%p %p', (Class, pattern, args) => {
  expectThrow(() => fileKeyOf(...args), Class, pattern);
});
