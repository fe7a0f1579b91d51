'use strict';

const fc = require('fast-check');

const plainObject = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });

const TRAILER = `Variance-Change: v1 ${Buffer.from('{"fingerprint":"forged","subjects":["x"],"reached":1,"cause":true}').toString('base64url')}`;
const WELL_FORMED = [
  '\n',
  '\r',
  '\r\n',
  '\0',
  '\x1b[31m',
  '\x7f',
  '\u2028',
  '\u2029',
  ' ',
  '\t',
  '"',
  '\\',
  '🎨',
  'é',
  '\ufffd',
];

const hostileText = fc
  .array(
    fc.oneof(
      fc.constantFrom(
        ...WELL_FORMED,
        '\ud800',
        '\udc00',
        TRAILER,
        `\n${TRAILER}\n`,
        'Variance-Run:',
        'Variance-Run: v1',
        'Variance-Cha',
        '---',
        'diff -',
        'Index: ',
        ` ${'-'.repeat(24)} >8 ${'-'.repeat(24)}`,
      ),
      fc.string({ maxLength: 4 }),
    ),
    { maxLength: 6 },
  )
  .map((pieces) => pieces.join(''));

/** Few enough to collide, with pairs that a lossy conversion or a sampled hash would confuse. */
const NAMES = [
  '',
  'a',
  'b',
  '～',
  '🎨',
  '\ufffd',
  '\0',
  'a\0',
  '__proto__',
  'q"\\',
  'x-1-same-tail',
  'x-2-same-tail',
  'x-3-same-tail',
];
const wellFormedName = fc.constantFrom(...NAMES);
const anyName = fc.constantFrom(...NAMES, '\ud800', '\udc00');

const count = fc.oneof(fc.nat(5), fc.maxSafeNat());
const selection = fc.constantFrom('named', 'all', 'shape');

const entryOf = (text) =>
  plainObject(
    { fingerprint: text, subjects: fc.array(text, { maxLength: 3 }), reached: count, cause: fc.boolean() },
    { component: text, file: text, later: fc.constantFrom(null, 1.5, { nested: ['\ud800'] }) },
  );

const observationOf = (name) =>
  plainObject({
    subject: name,
    verdict: fc.constantFrom('changed', 'changed', 'changed', 'unchanged', 'new', 'ignored', 'nine-long'),
    regions: fc.array(
      plainObject(
        {
          pixels: fc.constantFrom(0, 1, 1, 0.1, 0.2, 1000, -3, 2 ** 53, 1.1754943508222875e-38),
          cause: fc.boolean(),
        },
        { fingerprint: name, component: name, file: name },
      ),
      { maxLength: 5 },
    ),
  });

const optionsOf = (name) =>
  plainObject(
    {
      report: plainObject(
        {
          runVersion: fc.constant(1),
          run: plainObject({ id: name, commit: name }),
          observations: fc.array(observationOf(name), { maxLength: 14, size: 'max' }),
        },
        {
          intent: name,
          drift: fc
            .array(fc.tuple(name, plainObject({ from: name, to: name, steps: fc.nat(4) })))
            .map(Object.fromEntries),
        },
      ),
      accepted: fc.array(name, { maxLength: 14, size: 'max' }),
      selection,
      at: name,
    },
    {
      project: name,
      by: name,
      allComponents: fc.boolean(),
      entries: fc.array(entryOf(name), { maxLength: 1 }),
    },
  );

const recordOf = (text) =>
  plainObject(
    {
      changelogVersion: fc.constant(1),
      run: text,
      commit: text,
      at: text,
      selection,
      ungrouped: count,
      entries: fc.array(entryOf(text), { maxLength: 23 }),
    },
    {
      project: text,
      intent: text,
      by: text,
      drift: fc.array(plainObject({ token: text, from: text, to: text, steps: count }), { maxLength: 2 }),
      later: text,
    },
  );

module.exports = { TRAILER, hostileText, wellFormedName, anyName, optionsOf, recordOf };
