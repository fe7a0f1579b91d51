'use strict';
// Copies the changed observations of a report's objects into numbers. Types are checked inline, and
// a place is spelled out only to throw.

const check = require('../check.js');
const { AcceptedIds } = require('./accepted.js');
const { HEADER, REGION, ROW } = require('./layout.js');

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

class ObjectTable {
  /**
   * @param {import('./plan.js').Scratch} scratch
   * @param {unknown} observations
   * @param {string} place
   * @param {string[]} subjects the accepted ones
   */
  constructor(scratch, observations, place, subjects) {
    this.scratch = scratch;
    this.observations = check.array(observations, place);
    /** Read once, because a getter may change it. */
    this.length = this.observations.length;
    this.place = place;
    this.subjects = subjects;
    this.firstRow = HEADER.WORDS + subjects.length;
    this.packed = scratch.packedOf(this.firstRow + ROW.WORDS * this.length, this.firstRow);
    this.packed[HEADER.ACCEPTED_IDS] = subjects.length;
    /** @type {Map<string, number>} */
    this.shapes = new Map();
    /** @type {string[]} */
    this.fingerprints = [];
    /** @type {Map<string, number> | undefined} */
    this.components = undefined;
    /** @type {any[][]} */
    this.regionsByRow = [];
    this.regionCount = 0;
  }

  get regions() {
    return this.scratch.regions;
  }

  /** Accepts every changed observation. */
  fillWithAll() {
    const { observations, length } = this;
    for (let index = -1; (index = nextOfInterest(observations, index + 1, length, false)) < length;) {
      const observation = observations[index];
      if (this.verdictOf(observation, index) !== 'changed') continue;
      this.addRow(observation, index, this.subjects.push(this.subjectOf(observation, index)) - 1);
    }
    return this;
  }

  /** @param {boolean} tellComponentsApart */
  fillWithAccepted(tellComponentsApart) {
    const { observations, length } = this;
    const accepted = new AcceptedIds(this.subjects, this.scratch);
    if (tellComponentsApart) this.components = new Map();
    for (
      let index = -1;
      (index = nextOfInterest(observations, index + 1, length, accepted.unobserved > 0)) < length;
    ) {
      const observation = observations[index];
      const isChanged = this.verdictOf(observation, index) === 'changed';
      if (!isChanged && accepted.unobserved === 0) continue;
      const id = accepted.observe(this.subjectOf(observation, index));
      if (isChanged) this.addRow(observation, index, id);
    }
    // Most subjects are unchanged and not accepted, so they get a look only while an id is missing.
    for (let index = 0; index < length && accepted.unobserved > 0; index++) {
      accepted.observe(this.subjectOf(observations[index] ?? {}, index));
    }
    return this;
  }

  /** @type {(observation: any, index: number, id: number) => void} */
  addRow({ regions }, index, id) {
    const { packed, regionsByRow } = this;
    const row = regionsByRow.length;
    this.addRegions(regions, index, row);
    packed[this.firstRow + ROW.WORDS * row + ROW.REGIONS_END] = this.regionCount;
    packed[this.firstRow + ROW.WORDS * row + ROW.ACCEPTED] = id;
    packed[HEADER.ROWS] = row + 1;
    regionsByRow[row] = regions;
  }

  /**
   * Read a second time, which costs less than keeping the two strings of every region.
   * @param {number} region
   */
  namesOf(region) {
    const row = this.scratch.regionWords[REGION.WORDS * region + REGION.SOURCE];
    const start = row === 0 ? 0 : this.packed[this.firstRow + ROW.WORDS * (row - 1) + ROW.REGIONS_END];
    const { component, file } = this.regionsByRow[row][region - start] ?? {};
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

  /** @type {(regions: unknown, index: number, row: number) => void} */
  addRegions(regions, index, row) {
    if (!Array.isArray(regions)) throw this.fault(index, '.regions', ARRAY, regions);
    const { scratch, regionCount: first } = this;
    const { length } = regions;
    if (!((this.regionCount += length) <= MAX_ITEMS)) {
      throw new RangeError(`${this.place}[${index}].regions: a report may hold at most ${MAX_ITEMS} regions`);
    }
    if (REGION.DOUBLES * this.regionCount > scratch.regions.length)
      scratch.growRegions(REGION.DOUBLES * this.regionCount);
    const { regions: doubles, regionWords: words } = scratch;

    for (let offset = 0; offset < length; offset++) {
      const region = regions[offset];
      if (typeof region !== 'object' || region === null)
        throw this.regionFault(index, offset, '', OBJECT, region);
      const { pixels, cause, fingerprint, component, file } = region;
      if (!Number.isFinite(pixels)) throw this.regionFault(index, offset, '.pixels', FINITE, pixels);
      // Without a branch on its value, which the processor would guess wrong every other time.
      const isCause = +(cause === true);
      if ((isCause | +(cause === false)) === 0)
        throw this.regionFault(index, offset, '.cause', BOOLEAN, cause);
      if (!isOptionalString(fingerprint))
        throw this.regionFault(index, offset, '.fingerprint', STRING, fingerprint);
      if (!isOptionalString(component))
        throw this.regionFault(index, offset, '.component', STRING, component);
      if (!isOptionalString(file)) throw this.regionFault(index, offset, '.file', STRING, file);

      const at = REGION.WORDS * (first + offset);
      doubles[at >> 1] = pixels;
      words[at + REGION.SHAPE] = typeof fingerprint === 'string' ? this.shapeId(fingerprint) : -1;
      words[at + REGION.COMPONENT] = typeof component === 'string' ? this.componentId(component) : -1;
      words[at + REGION.SOURCE] = row;
      words[at + REGION.IS_CAUSE] = isCause;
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

module.exports = { ObjectTable };
