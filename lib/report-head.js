'use strict';
// What a record takes from a report besides its observations.

const check = require('./check.js');
const { native } = require('./native.js');
const { borrow, giveBack } = require('./scratch.js');

/**
 * @typedef {object} Head
 * @property {import('../index.js').RunIdentity | undefined} run
 * @property {string | undefined} intent
 * @property {import('../index.js').ChangelogDrift[]} drift
 */

/** @type {(report: Record<string, any>, place: string) => Head} */
function headOf({ runVersion, run, intent, drift }, place) {
  if (!check.isAbsent(runVersion) && runVersion !== 1)
    throw check.mismatch(`${place}.runVersion`, check.VERSION, runVersion);
  return {
    run: runOf(run, place),
    intent: check.isAbsent(intent) ? undefined : stringAt(intent, place, '.intent'),
    drift: check.isAbsent(drift) ? [] : driftOf(drift, place),
  };
}

/**
 * The place is in two parts, which are joined only to throw.
 * @type {(value: unknown, place: string, field: string) => string}
 */
const stringAt = (value, place, field) =>
  typeof value === 'string' ? value : check.string(value, place + field);

/** @type {(run: unknown, parent: string) => Head['run']} */
function runOf(run, parent) {
  if (check.isAbsent(run)) return undefined;
  if (!check.isObject(run)) throw check.mismatch(`${parent}.run`, check.OBJECT, run);
  return { id: stringAt(run.id, parent, '.run.id'), commit: stringAt(run.commit, parent, '.run.commit') };
}

/** @type {(drift: unknown, parent: string) => Head['drift']} */
function driftOf(drift, parent) {
  if (!check.isObject(drift)) throw check.mismatch(`${parent}.drift`, check.OBJECT, drift);
  const tokens = Object.keys(drift);
  const rows = [];
  for (const token of tokens) rows.push(driftRow(token, drift[token], parent));
  const scratch = borrow();
  scratch.reserveNumbers(rows.length);
  const { numbers } = scratch;
  for (let index = 0; index < rows.length; index++) numbers[index] = rows[index].steps;
  const recorded = [];
  const count = native().recordedDrift(tokens, numbers);
  for (let index = 0; index < count; index++) recorded.push(rows[numbers[index]]);
  giveBack(scratch);
  return recorded;
}

/** @type {(token: string, moved: unknown, parent: string) => import('../index.js').ChangelogDrift} */
function driftRow(token, moved, parent) {
  if (!check.isObject(moved)) throw driftFault(parent, token, '', check.OBJECT, moved);
  const { from, to, steps } = moved;
  if (typeof from !== 'string') throw driftFault(parent, token, '.from', check.STRING, from);
  if (typeof to !== 'string') throw driftFault(parent, token, '.to', check.STRING, to);
  if (!check.isCount(steps)) throw driftFault(parent, token, '.steps', check.COUNT, steps);
  return { token, from, to, steps };
}

/** @type {(parent: string, token: string, field: string, expected: check.Expected, found: unknown) => Error} */
const driftFault = (parent, token, field, expected, found) =>
  check.mismatch(`${parent}.drift[${JSON.stringify(token)}]${field}`, expected, found);

module.exports = { headOf, runOf };
