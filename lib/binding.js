'use strict';
// Loads the addon on first use, and calls it.

/** @typedef {typeof import('./addon.js')} Addon */

/** @type {Addon | undefined} */
let addon;
/** @type {import('./addon.js').Declared | undefined} */
let names;

/** @returns {Addon} */
const native = () => (addon ??= require('./load.js').load());

/** The keys and the selection names of the stored formats. */
const declared = () => (names ??= native().declared());

/**
 * Runs `call`, and turns an error of `src/error.rs` into the caller's.
 * @template T
 * @param {(addon: Addon) => T} call
 * @param {import('./error.js').Argument} [argument]
 */
function attempt(call, argument) {
  const loaded = native();
  try {
    return call(loaded);
  } catch (thrown) {
    throw require('./error.js').ownError(thrown, argument);
  }
}

/** @type {<T>(call: (addon: Addon) => Promise<T>) => Promise<T>} */
const attemptAsync = (call) =>
  attempt(call).catch((thrown) => {
    throw require('./error.js').ownError(thrown);
  });

/**
 * Bun moves an array that was made without a buffer, after it has told the addon where it is.
 * @type {(length: number) => Float64Array}
 */
const doubles = (length) => new Float64Array(new ArrayBuffer(8 * length));

module.exports = { native, declared, doubles, attempt, attemptAsync };
