'use strict';
// Builds results from the numbers of `src/binding/plan.rs` and the strings that they point at.

/** @typedef {{ component: string, file: string | null | undefined }} Origin */
/** @typedef {{ fingerprints: string[], origin(first: number, second: number): Origin }} Names */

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
    const changes = new Array(this.integer());
    for (let index = 0; index < changes.length; index++) {
      const change = this.named();
      const cause = this.integer() === 1;
      const pixels = this.plan[this.at++];
      change.subjects = this.subjectList();
      change.settles = this.subjectList();
      change.pixels = pixels;
      change.cause = cause;
      changes[index] = change;
    }
    return { changes, ungrouped: this.subjectList() };
  }

  /** @returns {{ entries: import('../index.js').ChangelogEntry[], ungrouped: number }} */
  derivation() {
    const entries = new Array(this.integer());
    for (let index = 0; index < entries.length; index++) {
      const entry = this.named();
      const cause = this.integer() === 1;
      const reached = this.integer();
      entry.subjects = this.subjectList();
      entry.reached = reached;
      entry.cause = cause;
      const length = this.integer();
      if (length > 0) entry.components = Array.from({ length }, () => this.origin().component);
      entries[index] = entry;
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
    const list = new Array(this.integer());
    const { plan, subjects, at } = this;
    for (let index = 0; index < list.length; index++) list[index] = subjects[plan[at + index] | 0];
    this.at += list.length;
    return list;
  }

  integer() {
    return this.plan[this.at++] | 0;
  }
}

module.exports = { PlanReader };
