'use strict';
// Carries a report that is a JavaScript object to the core, and the answer back.

const { Accepted } = require('./accepted.js');
const { native } = require('./native.js');
const { PlanReader } = require('./plan.js');
const { headOf } = require('./report-head.js');
const { borrow, giveBack } = require('./scratch.js');
const { Table } = require('./table.js');

/** @param {unknown} observations */
function clusterObservations(observations) {
  const scratch = borrow();
  const table = new Table(scratch, observations, 'observations', false);
  /** @type {string[]} */
  const subjects = [];
  table.addChanged({ idOf: (subject) => subjects.push(subject) - 1 });
  const { words, regions, plan } = scratch;
  const spilled = native().clusterTable(words, table.rows.length, regions, table.fingerprints, plan);
  const clustering = new PlanReader(scratch.planOr(spilled), subjects, table).clustering();
  giveBack(scratch);
  return clustering;
}

class ObjectReport {
  #report;

  /** @param {Record<string, any>} report */
  constructor(report) {
    this.#report = report;
    this.head = headOf(report);
  }

  /**
   * The entries and the `ungrouped` count, or a refusal as JSON.
   * @param {string[]} subjects
   * @param {boolean} hasOwnEntries
   * @param {boolean} allComponents
   */
  derive(subjects, hasOwnEntries, allComponents) {
    const scratch = borrow();
    const accepted = new Accepted(subjects, scratch);
    const table = new Table(scratch, this.#report.observations, 'report.observations', allComponents);
    table.addChanged(accepted);
    const elsewhere = table.addElsewhere(accepted);
    const outcome = native().deriveTable(
      scratch.words,
      table.rows.length,
      scratch.regions,
      table.fingerprints,
      elsewhere,
      subjects.length,
      hasOwnEntries,
      allComponents,
      scratch.plan,
    );
    if (typeof outcome === 'string') return outcome;
    const derivation = new PlanReader(scratch.planOr(outcome), subjects, table).derivation();
    giveBack(scratch);
    return derivation;
  }
}

module.exports = { ObjectReport, clusterObservations };
