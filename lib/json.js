'use strict';
// Stored formats cross as JSON text, where their derived types check them.

const check = require('./check.js');

/** @param {unknown} value */
function survivesJson(value) {
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return true;
  return Array.isArray(value) && value.length <= check.MAX_ITEMS;
}

/**
 * Drops absent fields, in place. A declared field that JSON would drop or disguise (NaN, a function,
 * a Date) gets a value that no field allows, so that the check refuses it.
 * @type {(own: Record<string, any>, declaredKeys: string[]) => any}
 */
function tidy(own, declaredKeys) {
  for (const key in own) {
    const field = own[key];
    if (survivesJson(field) || !declaredKeys.includes(key)) continue;
    if (check.isAbsent(field)) delete own[key];
    else own[key] = typeof field === 'number' ? -1 : {};
  }
  return own;
}

/** @type {(value: Record<string, unknown>, keys: string[]) => Record<string, any>} */
function declaredPart(value, keys) {
  /** @type {Record<string, unknown>} */
  const part = {};
  for (const key of keys) part[key] = value[key];
  return tidy(part, keys);
}

/**
 * An item that is no object becomes null, for the check to refuse.
 * @type {(items: any[], copy: (item: Record<string, any>) => unknown) => any[]}
 */
function copiesOf(items, copy) {
  const copies = [];
  for (let index = 0, { length } = items; index < length; index++) {
    const item = items[index];
    copies.push(check.isObject(item) ? copy(item) : null);
  }
  return copies;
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

module.exports = { tidy, declaredPart, copiesOf, toJson };
