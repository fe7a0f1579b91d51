'use strict';
// A report that Rust has read from a file, and holds.

const check = require('./check.js');
const { attempt, attemptAsync } = require('./native.js');
const { readClustering, readDerived } = require('./plan.js');
const { headOf, runOf } = require('./report-head.js');
const { borrow } = require('./scratch.js');
const { toJson } = require('./stored.js');

/** @import { ReportOptions, RunIdentity, Selected } from '../index.js' */

const CHOICE = { type: 'string', words: "'all', { shapes } or { subjects }" };
const BYTES = { type: 'Uint8Array', words: 'a Uint8Array or an ArrayBuffer' };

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
    const byShape = check.isAbsent(subjects);
    const json = JSON.stringify(
      byShape ? check.strings(shapes, 'shapes') : check.strings(subjects, 'subjects'),
    );
    return JSON.parse(
      attempt(() => (byShape ? this.native.selectShapes(json) : this.native.selectSubjects(json))),
    );
  }
}

/** What users hold. It shows `select` and nothing else. */
class Report {
  #file;

  /** @param {FileReport} file */
  constructor(file) {
    this.#file = file;
    this.select = file.select.bind(file);
  }

  /** @param {unknown} value */
  static fileOf(value) {
    return typeof value === 'object' && value !== null && #file in value ? value.#file : undefined;
  }
}

/** @param {ReportOptions | undefined} options */
const runOption = (options) => runOf(check.object(options ?? {}, 'options').run, 'options');

/** @param {any} path anything that is no file URL is left for the check to refuse */
function fromUrl(path) {
  const href = path?.href ?? path;
  if (typeof href !== 'string' || !href.startsWith('file://')) return path;
  return require('node:url').fileURLToPath(href);
}

/** @type {(path: unknown, options?: ReportOptions) => Promise<Report>} */
async function openReport(path, options) {
  const name = check.path(fromUrl(path), 'path');
  const run = runOption(options);
  return new Report(new FileReport(await attemptAsync((addon) => addon.openReport(name)), name, run));
}

/** @type {(bytes: unknown, options?: ReportOptions) => Report} */
function parseReport(bytes, options) {
  const { types } = require('node:util');
  const view = types.isAnyArrayBuffer(bytes) ? new Uint8Array(bytes) : bytes;
  if (!types.isUint8Array(view)) throw check.mismatch('bytes', BYTES, bytes);
  const run = runOption(options);
  const name = 'the input';
  return new Report(
    new FileReport(
      attempt((addon) => addon.parseReport(view, name)),
      name,
      run,
    ),
  );
}

module.exports = { openReport, parseReport, fileOf: Report.fileOf };
