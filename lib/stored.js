'use strict';
// Records cross as JSON text, where `src/changelog/schema.rs` checks them.

const check = require('./check.js');

const HEAD_KEYS = [
  'changelogVersion',
  'run',
  'commit',
  'at',
  'project',
  'intent',
  'by',
  'selection',
  'ungrouped',
  'drift',
];
const DRIFT_KEYS = ['token', 'from', 'to', 'steps'];
const ENTRY_KEYS = ['fingerprint', 'component', 'file', 'subjects', 'reached', 'cause'];

/** @param {unknown} value */
function survivesJson(value) {
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return true;
  return Array.isArray(value) && value.length <= check.MAX_ITEMS;
}

/**
 * Drops absent fields, in place. A declared field that JSON would drop or disguise (NaN, a
 * function, a Date) becomes `{}`, which no field allows, so that the check refuses it.
 * @type {(own: Record<string, any>, declared: string[]) => any}
 */
function tidy(own, declared) {
  for (const key in own) {
    const field = own[key];
    if (survivesJson(field) || !declared.includes(key)) continue;
    if (check.isAbsent(field)) delete own[key];
    else own[key] = {};
  }
  return own;
}

/**
 * Tidy copies. An item that is no object becomes null, for the check to refuse.
 * @type {(items: any[], declared: string[]) => any[]}
 */
function tidyCopies(items, declared) {
  const copies = [];
  for (let index = 0, { length } = items; index < length; index++) {
    const item = items[index];
    copies.push(check.isObject(item) ? tidy({ ...item }, declared) : null);
  }
  return copies;
}

/** @type {(entries: unknown, place: string) => any[]} */
const storableEntries = (entries, place) => tidyCopies(check.array(entries, place), ENTRY_KEYS);

/** @param {Record<string, any>} own a copy of a record, without its entries */
function storableHead(own) {
  if (Array.isArray(tidy(own, HEAD_KEYS).drift)) own.drift = tidyCopies(own.drift, DRIFT_KEYS);
  return own;
}

/**
 * From the JSON of a head, and then of arrays of entries.
 * @type {(pieces: string[]) => import('../index.js').ChangelogRecord}
 */
function fromStored(pieces) {
  const record = JSON.parse(pieces[0]);
  const entries = JSON.parse(pieces[1] ?? '[]');
  for (let index = 2; index < pieces.length; index++) entries.push(...JSON.parse(pieces[index]));
  for (const entry of entries) tidy(entry, ENTRY_KEYS);
  // The entries come last, even where a head was stored with that key.
  if ('entries' in record) delete record.entries;
  tidy(record, HEAD_KEYS).entries = entries;
  return record;
}

/** @type {(value: unknown, place: string) => string} */
function toJson(value, place) {
  try {
    return JSON.stringify(value);
  } catch (cause) {
    const Class = cause instanceof RangeError ? RangeError : TypeError;
    const reason = cause instanceof Error ? `: ${cause.message}` : '';
    throw new Class(`${place}: cannot be stored as JSON${reason}`, { cause });
  }
}

module.exports = { storableHead, storableEntries, fromStored, toJson };
