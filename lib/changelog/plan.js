'use strict';
// Builds results from the numbers of `src/binding/plan.rs` and the strings that they point at.

const { native } = require('../binding.js');
const { giveBack } = require('./scratch.js');

/**
 * @typedef {object} Table a report as `src/changelog/table.rs` takes it, and the strings behind its ids
 * @property {Uint32Array} packed
 * @property {Float64Array} regions
 * @property {string[]} fingerprints
 * @property {string[]} subjects
 * @property {(region: number) => { component: string, file: string | undefined }} namesOf
 */

/** @typedef {InstanceType<typeof import('./scratch.js').Scratch>} Scratch */

const UNNAMED = { component: undefined, file: undefined };

/** Each result is one literal, since an object that gains keys afterwards needs a second allocation. */
class PlanReader {
  /**
   * @param {Float64Array} plan
   * @param {Table} table
   */
  constructor(plan, table) {
    this.plan = plan;
    this.table = table;
    this.at = 0;
  }

  /** @returns {import('../../index.js').Clustering} */
  clustering() {
    const changes = [];
    for (let left = this.integer(); left > 0; left--) {
      const fingerprint = this.table.fingerprints[this.integer()];
      const { component, file } = this.integer() === 0 ? UNNAMED : this.names();
      const cause = this.integer() === 1;
      const pixels = this.plan[this.at++];
      const subjects = this.subjects();
      const settles = this.subjects();
      if (component === undefined) changes.push({ fingerprint, subjects, settles, pixels, cause });
      else if (file === undefined) changes.push({ fingerprint, component, subjects, settles, pixels, cause });
      else changes.push({ fingerprint, component, file, subjects, settles, pixels, cause });
    }
    return { changes, ungrouped: this.subjects() };
  }

  /** Undefined where there is nothing to record. */
  derivation() {
    /** @type {any[]} */
    const entries = [];
    const count = this.integer();
    if (count < 0) return undefined;
    while (entries.length < count) {
      const fingerprint = this.table.fingerprints[this.integer()];
      const { component, file } = this.integer() === 0 ? UNNAMED : this.names();
      const cause = this.integer() === 1;
      const reached = this.integer();
      const subjects = this.subjects();
      if (component === undefined) entries.push({ fingerprint, subjects, reached, cause });
      else if (file === undefined) entries.push({ fingerprint, component, subjects, reached, cause });
      else entries.push({ fingerprint, component, file, subjects, reached, cause });
      const components = this.integer();
      if (components > 0) entries.at(-1).components = this.components(components);
    }
    return { entries, ungrouped: this.integer(), ungroupedSubjects: this.subjects() };
  }

  /** @param {number} length */
  components(length) {
    return Array.from({ length }, () => this.names().component);
  }

  names() {
    return this.table.namesOf(this.integer());
  }

  /** @returns {string[]} */
  subjects() {
    const length = this.integer();
    const { plan, at } = this;
    const { subjects } = this.table;
    // Sized by `slice`, because `new Array` makes a kind that JSON.stringify is slow on.
    const list = length === 1 ? [''] : length === 0 ? [] : subjects.slice(0, length);
    for (let index = 0; index < length; index++) list[index] = subjects[plan[at + index] | 0];
    this.at += length;
    return list;
  }

  integer() {
    return this.plan[this.at++] | 0;
  }
}

/**
 * @param {Table} table
 * @param {Scratch} scratch which is given back
 */
function cluster(table, scratch) {
  const longer = native().clusterTable(table.packed, table.regions, table.fingerprints, scratch.plan);
  const clustering = new PlanReader((scratch.plan = longer ?? scratch.plan), table).clustering();
  giveBack(scratch);
  return clustering;
}

/**
 * @param {Table} table
 * @param {Scratch} scratch which is given back
 */
function derive(table, scratch) {
  const longer = native().deriveTable(table.packed, table.regions, table.fingerprints, scratch.plan);
  const derivation = new PlanReader((scratch.plan = longer ?? scratch.plan), table).derivation();
  giveBack(scratch);
  return derivation;
}

module.exports = { cluster, derive };
