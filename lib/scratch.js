'use strict';
// Typed arrays that calls reuse, because making one costs more than deriving a small record.

const FIRST_LENGTH = 512;

/** A scratch that has outgrown this is left to the collector, so a huge report pins nothing. */
const KEPT_BYTES = 4 << 20;

/**
 * Bun moves an array that was made without a buffer, after it has told the addon where it is.
 * @param {number} length
 */
const newWords = (length) => new Uint32Array(new ArrayBuffer(4 * length));

/** @param {number} length */
const newNumbers = (length) => new Float64Array(new ArrayBuffer(8 * length));

class Scratch {
  words = newWords(FIRST_LENGTH);
  /** Carries the regions to Rust, and the plan back. */
  numbers = newNumbers(FIRST_LENGTH);
  numberWords = new Uint32Array(this.numbers.buffer);
  lookup = new Int32Array(FIRST_LENGTH);

  /** @param {number} length */
  reserveWords(length) {
    if (length <= this.words.length) return;
    const grown = newWords(2 * length);
    grown.set(this.words);
    this.words = grown;
  }

  /** @param {number} length */
  reserveNumbers(length) {
    if (length <= this.numbers.length) return;
    const grown = newNumbers(2 * length);
    grown.set(this.numbers);
    this.numbers = grown;
    this.numberWords = new Uint32Array(grown.buffer);
  }

  /** @param {number} length */
  zeroed(length) {
    return length <= this.lookup.length
      ? this.lookup.fill(0, 0, length)
      : (this.lookup = new Int32Array(length));
  }

  /**
   * Where a native call has left its plan. One that did not fit makes room for the next.
   * @param {Float64Array | null} spilled
   */
  planOr(spilled) {
    if (spilled === null) return this.numbers;
    if (8 * spilled.length < KEPT_BYTES) this.reserveNumbers(spilled.length);
    return spilled;
  }
}

/** @typedef {Scratch} Arrays */

/** @type {Scratch | undefined} */
let idle;

/** A getter that calls back in finds none idle and gets its own. One that throws just drops it. */
function borrow() {
  const scratch = idle ?? new Scratch();
  idle = undefined;
  return scratch;
}

/** @param {Scratch} scratch */
function giveBack(scratch) {
  const { words, lookup, numbers } = scratch;
  if (4 * (words.length + lookup.length) + 8 * numbers.length <= KEPT_BYTES) idle = scratch;
}

module.exports = { borrow, giveBack };
