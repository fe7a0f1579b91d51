'use strict';
// Typed arrays that calls reuse, because making one costs more than deriving a small record.

const { doubles } = require('../binding.js');

const FIRST_LENGTH = 512;

/** A scratch that has outgrown this is left to the collector, so a huge report pins nothing. */
const KEPT_BYTES = 4 << 20;

class Scratch {
  packed = new Uint32Array(new ArrayBuffer(4 * FIRST_LENGTH));
  regions = doubles(FIRST_LENGTH);
  regionWords = new Uint32Array(this.regions.buffer);
  plan = doubles(FIRST_LENGTH);
  slots = new Int32Array(FIRST_LENGTH);

  /** @type {(length: number, zeroed: number) => Uint32Array} */
  packedOf(length, zeroed) {
    if (length <= this.packed.length) return this.packed.fill(0, 0, zeroed);
    return (this.packed = new Uint32Array(new ArrayBuffer(4 * length)));
  }

  /** @param {number} length */
  zeroedSlots(length) {
    if (length <= this.slots.length) return this.slots.fill(0, 0, length);
    return (this.slots = new Int32Array(length));
  }

  /** @param {number} length */
  growRegions(length) {
    const grown = doubles(2 * length);
    grown.set(this.regions);
    this.regions = grown;
    this.regionWords = new Uint32Array(grown.buffer);
  }
}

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
  const { packed, slots, regions, plan } = scratch;
  if (4 * (packed.length + slots.length) + 8 * (regions.length + plan.length) <= KEPT_BYTES) idle = scratch;
}

module.exports = { Scratch, borrow, giveBack };
