'use strict';
// Checks that arguments have their declared types, which only JavaScript can see cheaply.

/** @typedef {{ type: string, words: string }} Expected */

/** No list is longer. It keeps every id and index inside what a Map and a Uint32Array can hold. */
const MAX_ITEMS = 10_000_000;

/** The longest that any system takes. */
const MAX_PATH = 32_767;

const SHOWN_CHARACTERS = 40;

const ARRAY = { type: 'array', words: `an array of at most ${MAX_ITEMS} items` };
const BOOLEAN = { type: 'boolean', words: 'a boolean' };
const COUNT = { type: 'number', words: 'a safe integer from 0' };
const FINITE = { type: 'number', words: 'a finite number' };
const VERSION = { type: 'number', words: '1, the version that this release reads' };
const OBJECT = { type: 'object', words: 'an object' };
const STRING = { type: 'string', words: 'a string' };

/** @param {unknown} value */
function typeOf(value) {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

/** @param {any} value */
function describe(value) {
  const type = typeOf(value);
  switch (type) {
    case 'null':
    case 'undefined':
      return type;
    case 'string': {
      const ellipsis = value.length > SHOWN_CHARACTERS ? '…' : '';
      return `the string ${JSON.stringify(value.slice(0, SHOWN_CHARACTERS))}${ellipsis}`;
    }
    case 'number':
    case 'boolean':
      return `the ${type} ${value}`;
    case 'array':
      return `an array of ${value.length}`;
    default:
      return type === 'object' ? 'an object' : `a ${type}`;
  }
}

/**
 * A RangeError where the type is right, and otherwise a TypeError.
 * @param {string} place
 * @param {Expected} expected
 * @param {unknown} found
 */
function mismatch(place, expected, found) {
  const Class = typeOf(found) === expected.type ? RangeError : TypeError;
  return new Class(`${place}: expected ${expected.words}, found ${describe(found)}`);
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * @param {unknown} value
 * @returns {value is number}
 */
const isCount = (value) => Number.isSafeInteger(value) && /** @type {number} */ (value) >= 0;

/** @type {(value: unknown) => value is null | undefined} */
const isAbsent = (value) => value === undefined || value === null;

/** @type {(value: unknown, place: string) => Record<string, any>} */
function object(value, place) {
  if (isObject(value)) return value;
  throw mismatch(place, OBJECT, value);
}

/** @type {(value: unknown, place: string) => any[]} */
function array(value, place) {
  if (Array.isArray(value) && value.length <= MAX_ITEMS) return value;
  throw mismatch(place, ARRAY, value);
}

/** @type {(value: unknown, place: string) => string} */
function string(value, place) {
  if (typeof value === 'string') return value;
  throw mismatch(place, STRING, value);
}

/** @type {(value: unknown, place: string) => string | undefined} */
const optionalString = (value, place) => (isAbsent(value) ? undefined : string(value, place));

/**
 * Text for the operating system, which would end it at a NUL.
 * @type {(value: unknown, place: string) => string}
 */
function path(value, place) {
  if (typeof value === 'string' && value.length <= MAX_PATH && !value.includes('\0')) return value;
  throw mismatch(
    place,
    { type: 'string', words: `a string of at most ${MAX_PATH} characters, with no NUL` },
    value,
  );
}

/**
 * A checked copy, which no getter can change afterwards.
 * @type {(value: unknown, place: string) => string[]}
 */
function strings(value, place) {
  const copy = [...array(value, place)];
  for (let index = 0; index < copy.length; index++) {
    if (typeof copy[index] !== 'string') throw mismatch(`${place}[${index}]`, STRING, copy[index]);
  }
  return copy;
}

/** @type {(value: unknown, place: string) => boolean} false where it is absent */
function flag(value, place) {
  if (typeof value === 'boolean' || isAbsent(value)) return value === true;
  throw mismatch(place, BOOLEAN, value);
}

/** @type {(value: any, names: string[], place: string) => string} */
function oneOf(value, names, place) {
  if (names.includes(value)) return value;
  throw mismatch(place, { type: 'string', words: `one of \`${names.join('`, `')}\`` }, value);
}

/** @type {(value: unknown, place: string) => number} */
function countOrInfinity(value, place) {
  if (value === Infinity || (Number.isInteger(value) && Number(value) >= 0)) return Number(value);
  throw mismatch(place, { type: 'number', words: 'a whole number from 0, or Infinity' }, value);
}

module.exports = {
  MAX_ITEMS,
  ARRAY,
  BOOLEAN,
  COUNT,
  FINITE,
  OBJECT,
  STRING,
  VERSION,
  mismatch,
  describe,
  isObject,
  isCount,
  isAbsent,
  object,
  array,
  string,
  optionalString,
  path,
  strings,
  flag,
  oneOf,
  countOrInfinity,
};
