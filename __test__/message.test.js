'use strict';

const fc = require('fast-check');
const {
  changelogBody,
  parseCommitMessage,
  parseCommitRecords,
  renderCommitMessage,
} = require('changeledger');
const any = require('./support/arbitraries.js');
const baseline = require('./support/baseline.cjs');
const { messageFor, recordFor, repository } = require('./support/git.js');
const { expectSame, expectThrow, outcomeOf, vectors } = require('./support');

const RECORD = recordFor('r1');
const MESSAGE = messageFor('r1');
const { entries: ENTRIES, ...HEAD } = RECORD;

const payload = (value) =>
  Buffer.from(typeof value === 'string' ? value : JSON.stringify(value)).toString('base64url');
const run = (value = HEAD) => `Variance-Run: v1 ${payload(value)}\n`;
const change = (value = ENTRIES[0]) => `Variance-Change: v1 ${payload(value)}\n`;
const render = (record, message = 'subject') => renderCommitMessage({ message, record });

test.each(vectors().flatMap(({ record, message }, index) => (record ? [[index, record, message]] : [])))(
  'vector %i is written byte for byte and read back',
  (_, record, message) => {
    expect(render(record, 'chore: update baselines')).toBe(message);
    const { entries, ...head } = record;
    expectSame(parseCommitMessage(message), { ...head, entries });
  },
);

test('any strings in any field come back, and nothing more', () => {
  fc.assert(
    fc.property(any.recordOf(any.hostileText), any.hostileText, (record, message) => {
      const text = render(record, message);
      expect(text).toBe(baseline.renderCommitMessage({ message, record }));
      expect(changelogBody(record)).toStrictEqual(baseline.changelogBody(record));
      expect(parseCommitRecords(text)).toStrictEqual([record]);
      expect(text).not.toMatch(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f]/);
    }),
  );
});

test('a damaged trailer gives the whole record, or an error that names its line', () => {
  const damage = fc.constantFrom(
    (line, at) => line.slice(0, at),
    (line, at) => `${line.slice(0, at)} ${line.slice(at)}`,
    (line, at) => `${line.slice(0, at)}\n${line.slice(at)}`,
    (line) => `${line} [skip ci] and more`,
    (line) => `${line}[skip ci]`,
  );
  const offset = fc.oneof(
    fc.integer({ min: 'Variance-'.length, max: 26 }),
    fc.integer({ min: 27, max: 400 }),
  );
  fc.assert(
    fc.property(any.recordOf(any.anyName), fc.nat(), damage, offset, (sound, which, spoil, at) => {
      const record = { ...sound, entries: [{ 0: 'first', ...ENTRIES[0] }, ...sound.entries] };
      const lines = render(record).split('\n');
      const index = lines.length - 2 - (which % (record.entries.length + 1));
      lines[index] = spoil(lines[index], at);
      const { value, error } = outcomeOf(() => parseCommitRecords(lines.join('\n')));
      // A run trailer broken over two lines leaves its first change, two lines on, with no run.
      if (error)
        expect(error.message).toMatch(new RegExp(`^the trailer on line (${index + 1}|${index + 3}) `));
      else expect(value).toStrictEqual([record]);
    }),
    { numRuns: 1500 },
  );
});

describe('rewritten text is still read', () => {
  const eachPayload = (rewrite) => MESSAGE.replace(/(?<=: v1) (\S+)/g, (_, text) => rewrite(text));
  let ends = 0;

  test.each([
    ['CRLF', MESSAGE.replaceAll('\n', '\r\n')],
    ['LF, CRLF and CR mixed', MESSAGE.replaceAll('\n', () => ['\n', '\r', '\r\n'][ends++ % 3])],
    ['indented', MESSAGE.replace(/^/gm, ' \t ')],
    ['no final line end', MESSAGE.trimEnd()],
    ['co-authors after a rule', `${MESSAGE}\n---------\n\nCo-authored-by: bot <bot@example.invalid>\n`],
    ['a note straight after', `${MESSAGE}Variance went down, see the run.\n`],
    ['payloads wrapped to the next line', eachPayload((text) => `\r\n  ${text}`)],
    ['words after the payloads', eachPayload((text) => ` ${text} [skip ci]`)],
    ['no-break spaces', eachPayload((text) => `\u00a0${text}\u00a0`)],
    [
      'prose about trailers',
      `Variance-Run: is documented\nVariance-Run: v2 is to come\nVariance-Change:\n${MESSAGE}`,
    ],
    ['a change above the only run', change(ENTRIES[0]) + run() + change(ENTRIES[1])],
  ])('%s', (_, text) => {
    expect(parseCommitRecords(text)).toStrictEqual([RECORD]);
  });

  test('standard base64, padded', () => {
    const entry = { ...ENTRIES[0], subjects: ['???>>>???~~~~'] };
    const text = Buffer.from(JSON.stringify(entry)).toString('base64');
    expect(text).toMatch(/^(?=.*\+)(?=.*\/).*=$/);
    expect(parseCommitMessage(`${run()}Variance-Change: v1 ${text}`).entries).toStrictEqual([entry]);
  });
});

test('an ordinary commit has no records, whatever it nearly says', () => {
  const size = 2 << 20;
  for (const text of [
    '',
    'fix: typo',
    `${' '.repeat(size)}Variance-`,
    'Variance-Run: v1 is not\n'.repeat(size / 24),
    ' Variance-'.repeat(size / 10),
  ]) {
    expect(parseCommitRecords(text)).toStrictEqual([]);
    expect(parseCommitMessage(text)).toBeUndefined();
  }
});

test('unknown keys travel both ways, and null in a declared field is absent', () => {
  const later = JSON.parse('{"__proto__":{"a":1},"\\ud800":null,"components":7}');
  const record = { ...HEAD, ...later, entries: [{ ...ENTRIES[1], ...later }] };
  const withNulls = { ...record, by: null, drift: null, entries: [{ ...record.entries[0], file: null }] };
  expectSame(parseCommitMessage(render(record)), record);
  expect(render(withNulls)).toBe(render(record));
  expectSame(parseCommitMessage(run(withNulls) + change(withNulls.entries[0])), record);
});

test('a record opens whole, whatever its unknown keys and their values', () => {
  const key = fc.oneof(
    any.hostileText,
    fc.constantFrom('components', 'baselines', 'ungroupedSubjects', '\ud072un'),
  );
  const value = fc.oneof(
    any.hostileText,
    fc.jsonValue({ maxDepth: 2 }),
    fc.dictionary(any.hostileText, any.hostileText),
  );
  const unknown = fc.dictionary(key, value, { maxKeys: 3 });
  fc.assert(
    fc.property(unknown, unknown, unknown, (inHead, inDrift, inEntry) => {
      const drift = [{ ...inDrift, token: 't', from: '', to: '', steps: 2 }];
      const record = { ...inHead, ...HEAD, drift, entries: [{ ...inEntry, ...ENTRIES[0] }] };
      const stored = baseline.renderCommitMessage({ message: 'subject', record });
      expect(render(record)).toBe(stored);
      expect(JSON.stringify(parseCommitMessage(stored))).toBe(JSON.stringify(record));
    }),
  );
});

test('a count is any spelling of a safe integer, and what is skipped may be of any depth or size', () => {
  const skipped = `"deep":${'['.repeat(5000)}${']'.repeat(5000)},"huge":1e999,"long":${'7'.repeat(5000)}`;
  const text = JSON.stringify(HEAD).replace('"ungrouped":0', `${skipped},"ungrouped":30.0e-1`);
  expect(parseCommitMessage(run(text))).toMatchObject({ ungrouped: 3, huge: Infinity });
});

describe('an unreadable trailer is an error that names its line', () => {
  test.each([
    [RangeError, /line 2 is v2.*understands v1/, `${run()}${change().replace('v1', 'v2')}`],
    [SyntaxError, /line 1 .*changelogVersion: expected 1.*the number 2/, run({ changelogVersion: 2 })],
    [SyntaxError, /line 2 .*payload is missing/, `${run()}Variance-Change: v1\n`],
    [SyntaxError, /line 2 .*base64/, `${run()}Variance-Change: v1\n${change()}`],
    [SyntaxError, /line 1 .*UTF-8/, 'Variance-Run: v1 eyL_Ig'],
    [SyntaxError, /line 2 .*not whole JSON/, run() + change().replace(/(eyJ.{9})/, '$1 ')],
    [SyntaxError, /line 2 .*cut or split/, `${run()}Variance-Change: v`],
    [SyntaxError, /line 3 .*no run/, `a\r\n\r${change()}`],
    [SyntaxError, /line 1 .*no run/, change() + run() + run()],
    [SyntaxError, /line 1 .*expected an object, found an array/, run([])],
    [SyntaxError, /line 1 .*selection: expected/, run({ ...HEAD, selection: 'some' })],
    [SyntaxError, /line 1 .*drift\[0\]\.from: expected a value/, run({ ...HEAD, drift: [{ token: 't' }] })],
    [SyntaxError, /line 1 .*drift\[0\]: expected an object/, run({ ...HEAD, drift: [['t', 'a', 'b', 2]] })],
    [
      SyntaxError,
      /line 1 .*drift\[0\]\.to: expected a string/,
      run({ '\ud800': 1, ...HEAD, drift: [{ '\udc00': 1, to: 1 }] }),
    ],
    [SyntaxError, /line 1 .*selection: expected a string/, run({ ...HEAD, selection: { all: null } })],
    [SyntaxError, /line 1 .*run: expected a string/, run({ ...HEAD, run: [114] })],
    [
      SyntaxError,
      /line 1 .*run: expected one such key/,
      run(JSON.stringify(HEAD).replace('{', '{"run":"x",')),
    ],
    [SyntaxError, /line 1 .*not whole JSON/, run(JSON.stringify(HEAD).replace('r1', 'r\n1'))],
    [SyntaxError, /line 1 .*not whole JSON/, run(JSON.stringify(HEAD).replace('{', '{"a\nb":1,'))],
    [
      SyntaxError,
      /line 1 .*run: expected a value/,
      run(JSON.stringify(HEAD).replace('"run"', '"\\ud072un"')),
    ],
    [
      SyntaxError,
      /line 2 .*subjects\[1\]: expected a string/,
      run() + change({ ...ENTRIES[0], subjects: ['a', 1] }),
    ],
    [SyntaxError, /line 2 .*reached: expected a safe/, run() + change({ ...ENTRIES[0], reached: null })],
  ])('%p %p', (Class, pattern, text) => {
    expectThrow(() => parseCommitRecords(text), Class, pattern);
    expectThrow(() => parseCommitMessage(text), Class, pattern);
  });
});

test.each([...Object.keys(HEAD), 'project', 'intent', 'by', 'drift'])(
  'a mistyped %s is neither written nor read',
  (key) => {
    expectThrow(() => render({ ...RECORD, [key]: {} }), TypeError, `record.${key}: expected`);
    expectThrow(() => changelogBody({ ...RECORD, [key]: () => {} }), TypeError, `record.${key}: expected`);
    expectThrow(() => parseCommitMessage(run({ ...HEAD, [key]: {} })), SyntaxError, `${key}: expected`);
  },
);

test.each(Object.keys(ENTRIES[0]))("an entry's mistyped %s is neither written nor read", (key) => {
  const entry = { ...ENTRIES[0], [key]: {} };
  const record = { ...RECORD, entries: [ENTRIES[1], entry] };
  expectThrow(() => render(record), TypeError, `record.entries[1].${key}: expected`);
  expectThrow(() => changelogBody(record), TypeError, `record.entries[1].${key}: expected`);
  expectThrow(() => parseCommitMessage(run() + change(entry)), SyntaxError, `${key}: expected`);
});

test('other bad arguments name their place', () => {
  expectThrow(
    () => render({ because: 'nothing was accepted' }),
    TypeError,
    'record.entries: expected an array',
  );
  expectThrow(() => render({ ...RECORD, ungrouped: NaN }), RangeError, 'record.ungrouped:');
  expectThrow(() => render({ ...RECORD, changelogVersion: 2 }), RangeError, 'record.changelogVersion:');
  expectThrow(() => render(RECORD, null), TypeError, 'message:');
  expectThrow(() => parseCommitMessage(Buffer.from(MESSAGE)), TypeError, 'text:');
});

describe('through git', () => {
  test('commit -F -, of a message too large for -m', () => {
    const record = {
      ...RECORD,
      intent: '# not a comment\n\0\x1b[2J',
      entries: new Array(2000).fill(ENTRIES[0]),
    };
    const { commit, lastMessage } = repository();
    commit(render(record));
    expect(lastMessage().length).toBeGreaterThan(128 << 10);
    expect(parseCommitMessage(lastMessage())).toStrictEqual(record);
  });

  test('format-patch and am, and an amend, whatever the intent holds', () => {
    const intent = [
      'a',
      '---',
      '--- a/x',
      'diff --git a b',
      'Index: x',
      `# ${'-'.repeat(24)} >8 ${'-'.repeat(24)}`,
      'b',
    ].join('\n');
    const [from, to] = [repository(), repository()];
    from.commit('start');
    from.commit(render({ ...RECORD, intent }));
    to.commit('start');
    to.run(['am'], from.git('format-patch', '-1', '--stdout'));
    to.git('commit', '--amend', '--verbose');
    expect(parseCommitMessage(to.lastMessage())).toStrictEqual({ ...RECORD, intent });
  });

  test('merge --squash of two baseline commits', () => {
    const { commit, squash, lastMessage } = repository();
    commit('start');
    squash(messageFor('older'), messageFor('newer'));
    expect(parseCommitRecords(lastMessage())).toStrictEqual([recordFor('newer'), recordFor('older')]);
    expectThrow(() => parseCommitMessage(lastMessage()), RangeError, /one run.*parseCommitRecords/);
  });

  test.each([
    ['cherry-pick', '-x', 'side'],
    ['rebase', 'main', 'side'],
  ])('%s %s', (...args) => {
    const { git, commit, lastMessage } = repository();
    commit('start');
    git('checkout', '-b', 'side');
    const original = commit(MESSAGE);
    git('checkout', 'main');
    commit('meanwhile');
    git(...args);
    expect(git('rev-parse', 'HEAD')).not.toContain(original);
    expect(parseCommitMessage(lastMessage())).toStrictEqual(RECORD);
  });
});
