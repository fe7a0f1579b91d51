'use strict';
// Loads the addon on first use, and turns its errors into errors of the caller's realm.

const { mismatchAt } = require('./check.js');

/** @typedef {typeof import('./addon.js')} Addon */

/** @type {Addon | undefined} */
let addon;

/** @returns {Addon} */
const native = () => (addon ??= require('./load.js').load());

const CLASSES = { Type: TypeError, Range: RangeError, Syntax: SyntaxError };

/**
 * Runs `call`, and turns an error of `src/error.rs` into the caller's.
 * @template T
 * @param {(addon: Addon) => T} call
 * @param {{ place: string, value: unknown }} [argument] what crossed as JSON, to describe a fault in it
 */
function attempt(call, argument) {
  const loaded = native();
  try {
    return call(loaded);
  } catch (thrown) {
    throw ownError(thrown, argument);
  }
}

/** @type {<T>(call: (addon: Addon) => Promise<T>) => Promise<T>} */
const attemptAsync = (call) =>
  attempt(call).catch((thrown) => {
    throw ownError(thrown);
  });

/**
 * @param {unknown} thrown
 * @param {{ place: string, value: unknown }} [argument]
 */
function ownError(thrown, argument) {
  const { message } = /** @type {Error} */ (thrown);
  if (!message.startsWith('{"class":')) return new Error(`changeledger: ${message}`, { cause: thrown });
  const { class: name, detail } = JSON.parse(message);
  if (name === 'Argument' && argument) return mismatchAt(argument, detail);
  if (name === 'System') return systemError(detail);
  return new CLASSES[/** @type {keyof typeof CLASSES} */ (name)](detail);
}

/**
 * Shaped like the errors of `node:fs`.
 * @param {{ errno: number | null, code: string, cause: string, syscall: string, path: string }} detail
 */
function systemError({ errno: given, code: fallback, cause, syscall, path }) {
  const known = [...require('node:util').getSystemErrorMap()];
  const match = known.find(([number, [name]]) => (given === null ? name === fallback : number === -given));
  const [errno, [code, words]] = match ?? [undefined, [fallback, cause]];
  const message = `${code}: ${code === 'UNKNOWN' ? cause : words}, ${syscall} '${path}'`;
  return Object.assign(new Error(message), { errno, code, syscall, path });
}

module.exports = { native, attempt, attemptAsync, ownError };
