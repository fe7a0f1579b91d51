'use strict';
// Copies a report's changed observations into numbers, laid out as in `src/changelog/table.rs`.
// Types are checked inline, and a place is spelled out only to throw. The arrays store -1 as NONE.

const check = require('./check.js');

const { ARRAY, BOOLEAN, FINITE, MAX_ITEMS, OBJECT, STRING } = check;

/** @type {(value: unknown) => value is string | null | undefined} */
const isOptionalString = (value) => typeof value === 'string' || value === undefined || value === null;

/**
 * The index of the next observation that may be changed or, if `orUnusual`, may be neither that nor
 * unchanged. Most are passed over, so this loop is kept small. The length of a verdict is enough
 * for it, and from Node 22 `===` would cost a call.
 * @type {(observations: any[], index: number, end: number, orUnusual: boolean) => number}
 */
function nextOfInterest(observations, index, end, orUnusual) {
  for (; index < end; index++) {
    const verdict = observations[index]?.verdict;
    if (typeof verdict !== 'string') break;
    if (orUnusual ? verdict.length !== 'unchanged'.length : verdict.length === 'changed'.length) break;
  }
  return index;
}

class Table {
  /**
   * @param {import('./scratch.js').Arrays} scratch
   * @param {unknown} observations
   * @param {string} place
   * @param {boolean} tellComponentsApart
   */
  constructor(scratch, observations, place, tellComponentsApart) {
    this.scratch = scratch;
    this.observations = check.array(observations, place);
    /** Read once, because a getter may change it. */
    this.length = this.observations.length;
    this.place = place;
    /** @type {Map<string, number>} */
    this.shapes = new Map();
    /** @type {string[]} */
    this.fingerprints = [];
    /** @type {Map<string, number> | undefined} */
    this.components = tellComponentsApart ? new Map() : undefined;
    /** @type {any[][]} each row's regions */
    this.rows = [];
    this.regionCount = 0;
  }

  /**
   * Adds a row for each changed observation, and looks up the likely accepted ones among the rest.
   * @param {import('./accepted.js').Lookup} accepted
   */
  addChanged(accepted) {
    const { observations, length } = this;
    for (let index = 0; ; index++) {
      index = nextOfInterest(observations, index, length, accepted.unseen > 0);
      if (!(index < length)) return;
      const observation = observations[index];
      const isChanged = this.verdictOf(observation, index) === 'changed';
      if (!isChanged && accepted.unseen === 0) continue;
      const id = accepted.idOf(this.subjectOf(observation, index));
      if (isChanged) this.addRow(observation, index, id);
    }
  }

  /** @type {(observation: any, index: number, id: number) => void} */
  addRow({ regions }, index, id) {
    const { scratch, rows } = this;
    this.addRegions(regions, index);
    const at = 2 * rows.length;
    scratch.reserveWords(at + 2);
    scratch.words[at] = this.regionCount;
    scratch.words[at + 1] = id;
    rows[rows.length] = regions;
  }

  /**
   * Most subjects are unchanged and not accepted, so they get a look only while an id is unseen.
   * @param {import('./accepted.js').Lookup} accepted
   */
  findTheRest(accepted) {
    for (let index = 0; index < this.length && accepted.unseen > 0; index++) {
      accepted.idOf(this.subjectOf(this.observations[index] ?? {}, index));
    }
  }

  /**
   * Read a second time, which costs less than keeping the two strings of every region.
   * @type {(row: number, offset: number) => import('./plan.js').Origin}
   */
  origin(row, offset) {
    const { component, file } = this.rows[row][offset] ?? {};
    if (typeof component === 'string' && isOptionalString(file))
      return { component, file: file ?? undefined };
    throw new TypeError(`${this.place}: a region changed while it was being read`);
  }

  /** @type {(observation: any, index: number) => string} */
  verdictOf(observation, index) {
    const verdict = observation?.verdict;
    if (typeof verdict === 'string') return verdict;
    throw check.isObject(observation)
      ? this.fault(index, '.verdict', STRING, verdict)
      : this.fault(index, '', OBJECT, observation);
  }

  /** @type {(observation: any, index: number) => string} */
  subjectOf({ subject }, index) {
    if (typeof subject !== 'string') throw this.fault(index, '.subject', STRING, subject);
    return subject;
  }

  /** @type {(regions: unknown, index: number) => void} */
  addRegions(regions, index) {
    if (!Array.isArray(regions)) throw this.fault(index, '.regions', ARRAY, regions);
    const { scratch, regionCount: first } = this;
    const { length } = regions;
    if (!((this.regionCount += length) <= MAX_ITEMS)) {
      throw new RangeError(`${this.place}[${index}].regions: a report may hold at most ${MAX_ITEMS} regions`);
    }
    scratch.reserveNumbers(2 * this.regionCount);
    const { numbers, numberWords: words } = scratch;

    for (let offset = 0; offset < length; offset++) {
      const region = regions[offset];
      if (typeof region !== 'object' || region === null)
        throw this.regionFault(index, offset, '', OBJECT, region);
      const { pixels, cause, fingerprint, component, file } = region;
      if (!Number.isFinite(pixels)) throw this.regionFault(index, offset, '.pixels', FINITE, pixels);
      // Without a branch on its value, which the processor would guess wrong every other time.
      const causeBit = +(cause === true);
      if ((causeBit | +(cause === false)) === 0)
        throw this.regionFault(index, offset, '.cause', BOOLEAN, cause);
      if (!isOptionalString(fingerprint))
        throw this.regionFault(index, offset, '.fingerprint', STRING, fingerprint);
      if (!isOptionalString(component))
        throw this.regionFault(index, offset, '.component', STRING, component);
      if (!isOptionalString(file)) throw this.regionFault(index, offset, '.file', STRING, file);

      const named = typeof component === 'string' ? 1 + this.componentId(component) : 0;
      const at = 2 * (first + offset);
      numbers[at] = pixels;
      words[2 * at + 2] = typeof fingerprint === 'string' ? this.shapeId(fingerprint) : -1;
      words[2 * at + 3] = (named << 1) | causeBit;
    }
  }

  /** @param {string} fingerprint */
  shapeId(fingerprint) {
    const { shapes, fingerprints } = this;
    let id = shapes.get(fingerprint);
    if (id === undefined) {
      shapes.set(fingerprint, (id = fingerprints.length));
      fingerprints[id] = fingerprint;
    }
    return id;
  }

  /** @param {string} component */
  componentId(component) {
    const { components } = this;
    if (components === undefined) return 0;
    let id = components.get(component);
    if (id === undefined) components.set(component, (id = components.size));
    return id;
  }

  /** @type {(index: number, offset: number, field: string, expected: check.Expected, found: unknown) => Error} */
  regionFault(index, offset, field, expected, found) {
    return this.fault(index, `.regions[${offset}]${field}`, expected, found);
  }

  /** @type {(index: number, field: string, expected: check.Expected, found: unknown) => Error} */
  fault(index, field, expected, found) {
    return check.mismatch(`${this.place}[${index}]${field}`, expected, found);
  }
}

module.exports = { Table };
