'use strict';
// Builds results from the numbers of `src/binding/plan.rs` and the strings that they point at.

const { giveBack } = require('./scratch.js');

/** @import { Arrays } from './scratch.js' */
/** @typedef {{ component: string, file: string | undefined }} Origin */
/** @typedef {{ fingerprints: string[], origin(first: number, second: number): Origin }} Names */

/** @typedef {{ entries: import('../index.js').ChangelogEntry[], ungrouped: number } | string} Derived or a refusal as JSON */

const UNNAMED = { component: undefined, file: undefined };

/** Each result is one literal, since an object that gains keys afterwards needs a second allocation. */
class PlanReader {
  /**
   * @param {Float64Array} plan
   * @param {string[]} subjects
   * @param {Names} names
   */
  constructor(plan, subjects, names) {
    this.plan = plan;
    this.subjects = subjects;
    this.names = names;
    this.at = 0;
  }

  /** @returns {import('../index.js').Clustering} */
  clustering() {
    const changes = [];
    for (let left = this.integer(); left > 0; left--) {
      const fingerprint = this.names.fingerprints[this.integer()];
      const { component, file } = this.integer() === 0 ? UNNAMED : this.origin();
      const cause = this.integer() === 1;
      const pixels = this.plan[this.at++];
      const subjects = this.subjectList();
      const settles = this.subjectList();
      if (component === undefined) changes.push({ fingerprint, subjects, settles, pixels, cause });
      else if (file === undefined) changes.push({ fingerprint, component, subjects, settles, pixels, cause });
      else changes.push({ fingerprint, component, file, subjects, settles, pixels, cause });
    }
    return { changes, ungrouped: this.subjectList() };
  }

  /** @returns {Derived} */
  derivation() {
    /** @type {any[]} */
    const entries = [];
    for (let left = this.integer(); left > 0; left--) {
      const fingerprint = this.names.fingerprints[this.integer()];
      const { component, file } = this.integer() === 0 ? UNNAMED : this.origin();
      const cause = this.integer() === 1;
      const reached = this.integer();
      const subjects = this.subjectList();
      if (component === undefined) entries.push({ fingerprint, subjects, reached, cause });
      else if (file === undefined) entries.push({ fingerprint, component, subjects, reached, cause });
      else entries.push({ fingerprint, component, file, subjects, reached, cause });
      const components = this.integer();
      if (components > 0) entries.at(-1).components = this.componentList(components);
    }
    return { entries, ungrouped: this.integer() };
  }

  /** @param {number} length */
  componentList(length) {
    return Array.from({ length }, () => this.origin().component);
  }

  origin() {
    return this.names.origin(this.integer(), this.integer());
  }

  /** @returns {string[]} */
  subjectList() {
    const length = this.integer();
    const { plan, subjects, at } = this;
    // Sized by `slice`, because `new Array` makes a kind that JSON.stringify is slow on.
    const list = length === 1 ? [''] : subjects.slice(0, length);
    for (let index = 0; index < length; index++) list[index] = subjects[plan[at + index] | 0];
    this.at += list.length;
    return list;
  }

  integer() {
    return this.plan[this.at++] | 0;
  }
}

/**
 * Both readers give the scratch back when they are done with it.
 * @type {(spilled: Float64Array | null, scratch: Arrays, subjects: string[], names: Names) => import('../index.js').Clustering}
 */
function readClustering(spilled, scratch, subjects, names) {
  const clustering = new PlanReader(scratch.planOr(spilled), subjects, names).clustering();
  giveBack(scratch);
  return clustering;
}

/** @type {(outcome: Float64Array | null | string, scratch: Arrays, subjects: string[], names: Names) => Derived} */
function readDerived(outcome, scratch, subjects, names) {
  const derived =
    typeof outcome === 'string'
      ? outcome
      : new PlanReader(scratch.planOr(outcome), subjects, names).derivation();
  giveBack(scratch);
  return derived;
}

module.exports = { readClustering, readDerived };
