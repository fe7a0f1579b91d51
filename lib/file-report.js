'use strict';
// A report that Rust has read from a file, and holds.

const check = require('./check.js');
const { attempt } = require('./native.js');
const { readClustering, readDerived } = require('./plan.js');
const { headOf } = require('./report-head.js');
const { borrow } = require('./scratch.js');
const { toJson } = require('./stored.js');

/** @import { RunIdentity, Selected } from '../index.js' */

const CHOICE = { type: 'string', words: "'all', { shapes } or { subjects }" };

/** The counterpart of `ObjectReport`. */
class FileReport {
  /** @type {import('./plan.js').Names | undefined} */
  #names;
  #head;

  /**
   * @param {import('./addon.js').Report} native
   * @param {string} name
   * @param {RunIdentity | undefined} run
   */
  constructor(native, name, run) {
    this.native = native;
    this.#head = headOf(JSON.parse(native.takeHead()), `${name}: report`);
    this.#head.run ??= run;
  }

  /** A copy, so that records from one report share nothing. */
  get head() {
    return { ...this.#head, drift: this.#head.drift.map((row) => ({ ...row })) };
  }

  get names() {
    if (this.#names !== undefined) return this.#names;
    const [fingerprints, components, files] = JSON.parse(attempt(() => this.native.names()));
    return (this.#names = {
      fingerprints,
      origin: (component, file) => ({ component: components[component], file: files[file] }),
    });
  }

  cluster() {
    const scratch = borrow();
    const [subjects, spilled] = attempt(() => this.native.cluster(scratch.numbers));
    return readClustering(spilled, scratch, JSON.parse(subjects), this.names);
  }

  /** @type {(subjects: string[], hasOwnEntries: boolean, allComponents: boolean) => import('./plan.js').Derived} */
  derive(subjects, hasOwnEntries, allComponents) {
    const scratch = borrow();
    const json = toJson(subjects, 'accepted');
    const outcome = attempt(() => this.native.derive(json, hasOwnEntries, allComponents, scratch.numbers));
    return readDerived(outcome, scratch, subjects, this.names);
  }

  /** @type {(choice: unknown) => Selected} */
  select(choice) {
    if (choice === 'all') return JSON.parse(attempt(() => this.native.selectAll()));
    const { shapes, subjects } = check.isObject(choice) ? choice : {};
    if (check.isAbsent(shapes) === check.isAbsent(subjects)) throw check.mismatch('choice', CHOICE, choice);
    if (check.isAbsent(subjects)) {
      const json = toJson(check.strings(shapes, 'shapes'), 'shapes');
      return JSON.parse(attempt(() => this.native.selectShapes(json)));
    }
    const json = toJson(check.strings(subjects, 'subjects'), 'subjects');
    return JSON.parse(attempt(() => this.native.selectSubjects(json)));
  }
}

module.exports = { FileReport };
