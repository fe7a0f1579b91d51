'use strict';
// Looks subjects up among the accepted ones.
//
// A Map would do, but it rehashes as it grows, which on a first run is most of a derivation. This
// table is sized once and hashes five characters and the length. Subjects that agree in all of
// those go to a Map, so at worst it costs a Map and a little.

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

/** @typedef {{ idOf(subject: string): number, unseen: number }} Lookup */

class Accepted {
  /**
   * A subject's id is where it first stands in `subjects`.
   * @param {string[]} subjects
   * @param {import('./scratch.js').Arrays} scratch
   */
  constructor(subjects, scratch) {
    this.subjects = subjects;
    /** At most a quarter of the slots are taken. */
    this.shift = Math.clz32(subjects.length | 1) - 2;
    this.seenStart = 2 << (32 - this.shift);
    /** Slots, each an id plus one (0 if free) and its sample. Then, by id, whether it was seen. */
    this.table = scratch.zeroed(this.seenStart + subjects.length);
    /** @type {Map<string, number> | undefined} */
    this.alike = undefined;
    /** How many distinct subjects `idOf` has not been asked for. */
    this.unseen = 0;
    for (let id = 0; id < subjects.length; id++) this.add(id);
    this.distinct = this.unseen;
  }

  /**
   * The subject's id, or -1.
   * @param {string} subject
   */
  idOf(subject) {
    const { table } = this;
    const id = this.idIn(this.slotOf(sample(subject)), subject);
    if (id >= 0) {
      this.unseen -= 1 - table[this.seenStart + id];
      table[this.seenStart + id] = 1;
    }
    return id;
  }

  /** @param {number} id */
  add(id) {
    const { table } = this;
    const subject = this.subjects[id];
    const sampled = sample(subject);
    const slot = this.slotOf(sampled);
    if (this.idIn(slot, subject) >= 0) return;
    this.unseen++;
    if (table[slot] === 0) {
      table[slot] = id + 1;
      table[slot + 1] = sampled;
    } else {
      (this.alike ??= new Map()).set(subject, id);
    }
  }

  /** @type {(slot: number, subject: string) => number} */
  idIn(slot, subject) {
    const id = this.table[slot] - 1;
    return id < 0 || this.subjects[id] === subject ? id : (this.alike?.get(subject) ?? -1);
  }

  /**
   * The slot that holds this sample, or the free one that would.
   * @param {number} sampled
   */
  slotOf(sampled) {
    const { table } = this;
    let slot = (Math.imul(sampled ^ (sampled >>> 15), SPREAD) >>> this.shift) << 1;
    while (table[slot] !== 0 && table[slot + 1] !== sampled) slot = (slot + 2) & (this.seenStart - 1);
    return slot;
  }
}

module.exports = { Accepted };
