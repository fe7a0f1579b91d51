'use strict';
// What a record takes from a report besides its observations.

const { native } = require('../binding.js');
const check = require('../check.js');

/**
 * @typedef {object} Head
 * @property {import('../../index.js').RunIdentity | undefined} run
 * @property {string | undefined} intent
 * @property {import('../../index.js').ChangelogDrift[]} drift
 */

/** @type {(report: Record<string, any>, place: string) => Head} */
function headOf({ runVersion, run, intent, drift }, place) {
  if (!check.isAbsent(runVersion) && runVersion !== 1)
    throw check.mismatch(`${place}.runVersion`, check.VERSION, runVersion);
  return {
    run: runOf(run, place),
    intent: check.optionalString(intent, `${place}.intent`),
    drift: check.isAbsent(drift) ? [] : driftOf(drift, place),
  };
}

/** @type {(run: unknown, parent: string) => Head['run']} */
function runOf(run, parent) {
  if (check.isAbsent(run)) return undefined;
  const { id, commit } = check.object(run, `${parent}.run`);
  return { id: check.string(id, `${parent}.run.id`), commit: check.string(commit, `${parent}.run.commit`) };
}

/** @type {(drift: any, parent: string) => Head['drift']} */
function driftOf(drift, parent) {
  const tokens = Object.keys(check.object(drift, `${parent}.drift`));
  const rows = tokens.map((token) => driftRow(token, drift[token], parent));
  const recorded = [];
  for (const index of native().recordedDrift(
    tokens,
    rows.map(({ steps }) => steps),
  ))
    recorded.push(rows[index]);
  return recorded;
}

/** @type {(token: string, moved: unknown, parent: string) => import('../../index.js').ChangelogDrift} */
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
