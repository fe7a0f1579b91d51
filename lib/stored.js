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
 * Drops absent fields. A declared field that JSON would drop or disguise (NaN, a function, a Date)
 * becomes `{}`, which no field allows, so that the check refuses it. The value is copied to change it.
 * @type {(value: any, declared: string[]) => any}
 */
function storable(value, declared) {
  if (!check.isObject(value)) return value;
  let copy = value;
  for (const key in value) {
    const field = value[key];
    if (survivesJson(field) || !declared.includes(key)) continue;
    if (copy === value) copy = { ...value };
    if (check.isAbsent(field)) delete copy[key];
    else copy[key] = {};
  }
  return copy;
}

/** @type {(entries: unknown, place: string) => any[]} */
const storableEntries = (entries, place) =>
  check.array(entries, place).map((entry) => storable(entry, ENTRY_KEYS));

/** @param {Record<string, any>} own a copy of a record, without its entries */
function storableHead(own) {
  const head = storable(own, HEAD_KEYS);
  if (Array.isArray(head.drift))
    head.drift = head.drift.map((/** @type {unknown} */ row) => storable(row, DRIFT_KEYS));
  return head;
}

/** @type {(json: string) => import('../index.js').ChangelogRecord} */
function fromStored(json) {
  const [entries, head] = JSON.parse(json);
  const record = storable(head, HEAD_KEYS);
  if ('entries' in record) delete record.entries;
  for (let index = 0; index < entries.length; index++) entries[index] = storable(entries[index], ENTRY_KEYS);
  record.entries = entries;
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
