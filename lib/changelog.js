'use strict';

const check = require('./check.js');
const { attempt } = require('./native.js');
const { ObjectReport, clusterObservations } = require('./object-report.js');
const { unrecordable } = require('./refusal.js');
const { fileOf } = require('./report.js');
const { storableEntries, toJson } = require('./stored.js');

/** @import { ChangelogOptions, ChangelogRecord, Clustering, RunIdentity, Unrecordable } from '../index.js' */

const SELECTION = { type: 'string', words: "'named', 'all' or 'shape'" };

/** @param {unknown} report */
const reportOf = (report) => fileOf(report) ?? new ObjectReport(check.object(report, 'report'));

/** @type {(options: ChangelogOptions) => ChangelogRecord | Unrecordable} */
function changelogOf(options) {
  const given = check.object(options, 'options');
  const report = reportOf(given.report);
  const accepted = check.strings(given.accepted, 'accepted');
  const at = check.string(given.at, 'at');
  const project = check.optionalString(given.project, 'project');
  const by = check.optionalString(given.by, 'by');
  const { selection, entries } = given;
  if (selection !== 'named' && selection !== 'all' && selection !== 'shape') {
    throw check.mismatch('selection', SELECTION, selection);
  }
  const allComponents = given.allComponents ?? false;
  if (typeof allComponents !== 'boolean') throw check.mismatch('allComponents', check.BOOLEAN, allComponents);

  const { run, intent, drift } = report.head;
  const json = check.isAbsent(entries) ? undefined : toJson(storableEntries(entries, 'entries'), 'entries');
  const argument = { place: 'entries', value: entries };
  const refusal = attempt((addon) => addon.refusal(accepted.length, run !== undefined, json), argument);
  // Taken from the text that was checked, which no getter can have changed since.
  const own = json === undefined ? [] : JSON.parse(json);
  const derived = refusal ?? report.derive(accepted, own.length > 0, allComponents);
  if (typeof derived === 'string') return unrecordable(derived, accepted, own);

  const { id, commit } = /** @type {RunIdentity} */ (run);
  /** @type {any} */
  const record = { changelogVersion: 1, run: id, commit, at };
  if (project !== undefined) record.project = project;
  if (intent !== undefined) record.intent = intent;
  if (by !== undefined) record.by = by;
  record.selection = selection;
  record.ungrouped = derived.ungrouped;
  record.entries = own.length === 0 ? derived.entries : derived.entries.concat(own);
  if (drift.length > 0) record.drift = drift;
  return record;
}

/** @type {(observations: unknown) => Clustering} */
const clusterChanges = (observations) => fileOf(observations)?.cluster() ?? clusterObservations(observations);

/** @type {(value: ChangelogRecord | Unrecordable) => boolean} */
const isRecorded = (value) => check.object(value, 'value').changelogVersion !== undefined;

module.exports = { changelogOf, clusterChanges, isRecorded };
