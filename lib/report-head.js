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

/** @type {(report: Record<string, any>) => Head} */
function headOf({ runVersion, run, intent, drift }) {
  if (!check.isAbsent(runVersion) && runVersion !== 1) {
    throw check.mismatch(
      'report.runVersion',
      { type: 'number', words: '1, the version that this release reads' },
      runVersion,
    );
  }
  return {
    run: runOf(run, 'report.run'),
    intent: check.optionalString(intent, 'report.intent'),
    drift: check.isAbsent(drift) ? [] : driftOf(check.object(drift, 'report.drift')),
  };
}

/** @type {(run: unknown, place: string) => Head['run']} */
function runOf(run, place) {
  if (check.isAbsent(run)) return undefined;
  const { id, commit } = check.object(run, place);
  if (typeof id !== 'string') throw check.mismatch(`${place}.id`, check.STRING, id);
  if (typeof commit !== 'string') throw check.mismatch(`${place}.commit`, check.STRING, commit);
  return { id, commit };
}

/** @param {Record<string, any>} drift */
function driftOf(drift) {
  const tokens = Object.keys(drift);
  const rows = tokens.map((token) => driftRow(token, drift[token]));
  const scratch = borrow();
  scratch.reserveRegions(rows.length);
  const numbers = scratch.regions;
  for (let index = 0; index < rows.length; index++) numbers[index] = rows[index].steps;
  const recorded = new Array(native().recordedDrift(tokens, numbers));
  for (let index = 0; index < recorded.length; index++) recorded[index] = rows[numbers[index]];
  giveBack(scratch);
  return recorded;
}

/** @type {(token: string, moved: unknown) => import('../index.js').ChangelogDrift} */
function driftRow(token, moved) {
  const place = (field = '') => `report.drift[${JSON.stringify(token)}]${field}`;
  if (!check.isObject(moved)) throw check.mismatch(place(), check.OBJECT, moved);
  const { from, to, steps } = moved;
  if (typeof from !== 'string') throw check.mismatch(place('.from'), check.STRING, from);
  if (typeof to !== 'string') throw check.mismatch(place('.to'), check.STRING, to);
  if (!check.isCount(steps)) throw check.mismatch(place('.steps'), check.COUNT, steps);
  return { token, from, to, steps };
}

module.exports = { headOf, runOf };
