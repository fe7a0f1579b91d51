'use strict';
// Carries a report that is a JavaScript object to the core, and the answer back.

const { Accepted } = require('./accepted.js');
const { native } = require('./native.js');
const { readClustering, readDerived } = require('./plan.js');
const { headOf } = require('./report-head.js');
const { borrow } = require('./scratch.js');
const { Table } = require('./table.js');

/** @param {unknown} observations */
function clusterObservations(observations) {
  const scratch = borrow();
  const table = new Table(scratch, observations, 'observations', false);
  /** @type {string[]} */
  const subjects = [];
  table.addChanged({ idOf: (subject) => subjects.push(subject) - 1, unseen: 0 });
  const spilled = native().clusterTable(
    scratch.words,
    table.rows.length,
    scratch.numbers,
    table.fingerprints,
  );
  return readClustering(spilled, scratch, subjects, table);
}

class ObjectReport {
  #report;

  /** @param {Record<string, any>} report */
  constructor(report) {
    this.#report = report;
    this.head = headOf(report, 'report');
  }

  /**
   * @param {string[]} subjects
   * @param {boolean} hasOwnEntries
   * @param {boolean} allComponents
   */
  derive(subjects, hasOwnEntries, allComponents) {
    const scratch = borrow();
    const accepted = new Accepted(subjects, scratch);
    const table = new Table(scratch, this.#report.observations, 'report.observations', allComponents);
    table.addChanged(accepted);
    table.findTheRest(accepted);
    const outcome = native().deriveTable(
      scratch.words,
      table.rows.length,
      scratch.numbers,
      table.fingerprints,
      subjects.length,
      accepted.distinct - accepted.unseen,
      hasOwnEntries,
      allComponents,
    );
    return readDerived(outcome, scratch, subjects, table);
  }
}

module.exports = { ObjectReport, clusterObservations };
