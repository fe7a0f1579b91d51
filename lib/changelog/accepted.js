'use strict';
// Looks subjects up among the accepted ones.
//
// A Map would do, but it rehashes as it grows, which on a first run is most of a derivation. This
// table is sized once and hashes five characters and the length. Subjects that agree in all of
// those go to a Map, so at worst it costs a Map and a little.

const { HEADER } = require('./layout.js');

/** Random, so that no input can be built to crowd one part of the table. */
const SPREAD = (Math.random() * 2 ** 32) | 1;

/** @param {string} subject */
function sample(subject) {
  const { length } = subject;
  if (length < 4) return length && subject.charCodeAt(0) ^ (subject.charCodeAt(length - 1) << 16);
  const tail =
    subject.charCodeAt(length - 1) ^
    (subject.charCodeAt(length - 2) << 8) ^
    (subject.charCodeAt(length - 3) << 16) ^
    (subject.charCodeAt(length - 4) << 24);
  return Math.imul(tail, 0x85ebca6b) ^ subject.charCodeAt(length >> 1) ^ (length << 16);
}

/** A subject's id is where it first stands among the accepted ones. */
class AcceptedIds {
  /**
   * @param {string[]} subjects
   * @param {import('./plan.js').Scratch} scratch
   */
  constructor(subjects, scratch) {
    this.subjects = subjects;
    this.packed = scratch.packed;
    /** At most a quarter of the slots are taken. */
    this.shift = Math.clz32(subjects.length | 1) - 2;
    this.end = 2 << (32 - this.shift);
    /** Each is an id plus one (0 if free), and its sample. */
    this.slots = scratch.zeroedSlots(this.end);
    /** @type {Map<string, number> | undefined} */
    this.alike = undefined;
    /** How many distinct subjects have yet to be observed. */
    this.unobserved = 0;
    for (let id = 0; id < subjects.length; id++) this.add(id);
    /** While subjects are observed in the order of their ids, the next needs no lookup. Otherwise past the end. */
    this.expected = this.unobserved === subjects.length ? 0 : subjects.length;
  }

  /**
   * Flags the subject in the packed table, and gives its id or -1.
   * @param {string} subject
   */
  observe(subject) {
    const { subjects, expected } = this;
    const isExpected = expected < subjects.length && subjects[expected] === subject;
    const id = isExpected ? expected : this.idIn(this.slotOf(sample(subject)), subject);
    if (id >= 0) {
      this.expected = isExpected ? id + 1 : subjects.length;
      this.unobserved -= 1 - this.packed[HEADER.WORDS + id];
      this.packed[HEADER.WORDS + id] = 1;
    }
    return id;
  }

  /** @param {number} id */
  add(id) {
    const { slots } = this;
    const subject = this.subjects[id];
    const sampled = sample(subject);
    const slot = this.slotOf(sampled);
    if (this.idIn(slot, subject) >= 0) return;
    this.unobserved++;
    if (slots[slot] === 0) {
      slots[slot] = id + 1;
      slots[slot + 1] = sampled;
    } else {
      (this.alike ??= new Map()).set(subject, id);
    }
  }

  /** @type {(slot: number, subject: string) => number} */
  idIn(slot, subject) {
    const id = this.slots[slot] - 1;
    return id < 0 || this.subjects[id] === subject ? id : (this.alike?.get(subject) ?? -1);
  }

  /**
   * The slot that holds this sample, or the free one that would.
   * @param {number} sampled
   */
  slotOf(sampled) {
    const { slots } = this;
    let slot = (Math.imul(sampled ^ (sampled >>> 15), SPREAD) >>> this.shift) << 1;
    while (slots[slot] !== 0 && slots[slot + 1] !== sampled) slot = (slot + 2) & (this.end - 1);
    return slot;
  }
}

module.exports = { AcceptedIds };
