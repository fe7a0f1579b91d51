'use strict';

const fc = require('fast-check');
const { fingerprintOf } = require('changeledger');
const baseline = require('./support/baseline.cjs');
const { expectThrow } = require('./support');

test('matches a fingerprint from a real report', () => {
  expect(fingerprintOf('mask/v1', ['7', '7', '1'.repeat(144)])).toBe('v1:f1c4133d51a5f6a29ef2b9be9149875d');
});

test('agrees with node:crypto', () => {
  const text = fc.oneof(fc.string({ unit: 'grapheme', maxLength: 700 }), fc.constant('\ufffd'));
  fc.assert(
    fc.property(text, fc.array(text, { minLength: 1 }), (domain, parts) => {
      expect(fingerprintOf(`${domain}/v1`, parts)).toBe(baseline.fingerprintOf(`${domain}/v1`, parts));
    }),
  );
});

test.each([
  [RangeError, /^domain: .*empty/, '', ['a']],
  [RangeError, /^domain: .*NUL/, 'a\0', ['a']],
  [RangeError, /^domain: .*lone surrogate/, '\ud83c', ['\udfa8']],
  [RangeError, /^parts: .*at least one/, 'a', []],
  [RangeError, /^parts\[1\]: .*NUL/, 'a', ['', 'b\0c']],
  [RangeError, /^parts\[0\]: .*lone surrogate/, 'a', ['\udc00']],
  [TypeError, /^domain:/, 1, ['a']],
  [TypeError, /^parts:/, 'a', 'b'],
  [TypeError, /^parts\[0\]:/, 'a', [7]],
])('%p %p', (Class, pattern, domain, parts) => {
  expectThrow(() => fingerprintOf(domain, parts), Class, pattern);
});
