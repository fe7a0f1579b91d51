'use strict';
// Builds results from the numbers of `src/binding/plan.rs` and the strings that they point at.

const { giveBack } = require('./scratch.js');

/** @import { Arrays } from './scratch.js' */
/** @typedef {{ component: string, file: string | null | undefined }} Origin */
/** @typedef {{ fingerprints: string[], origin(first: number, second: number): Origin }} Names */

/** @typedef {{ entries: import('../index.js').ChangelogEntry[], ungrouped: number } | string} Derived or a refusal as JSON */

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
    /** @type {any[]} */
    const changes = [];
    for (let left = this.integer(); left > 0; left--) {
      const change = this.named();
      const cause = this.integer() === 1;
      const pixels = this.plan[this.at++];
      change.subjects = this.subjectList();
      change.settles = this.subjectList();
      change.pixels = pixels;
      change.cause = cause;
      changes.push(change);
    }
    return { changes, ungrouped: this.subjectList() };
  }

  /** @returns {Derived} */
  derivation() {
    /** @type {any[]} */
    const entries = [];
    for (let left = this.integer(); left > 0; left--) {
      const entry = this.named();
      const cause = this.integer() === 1;
      const reached = this.integer();
      entry.subjects = this.subjectList();
      entry.reached = reached;
      entry.cause = cause;
      const length = this.integer();
      if (length > 0) entry.components = Array.from({ length }, () => this.origin().component);
      entries.push(entry);
    }
    return { entries, ungrouped: this.integer() };
  }

  /** @returns {Record<string, unknown>} */
  named() {
    const fingerprint = this.names.fingerprints[this.integer()];
    if (this.integer() === 0) return { fingerprint };
    const { component, file } = this.origin();
    return typeof file === 'string' ? { fingerprint, component, file } : { fingerprint, component };
  }

  origin() {
    return this.names.origin(this.integer(), this.integer());
  }

  /** @returns {string[]} */
  subjectList() {
    const length = this.integer();
    const { plan, subjects, at } = this;
    // Sized by `slice`, because `new Array` makes a kind that JSON.stringify is slow on.
    const list = subjects.slice(0, length);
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
