'use strict';
// Makes the errors of `src/error.rs` in the caller's realm.

const { describe } = require('./check.js');

/** @typedef {{ place: string, value: any }} Argument what crossed as JSON */

const CLASSES = { Type: TypeError, Range: RangeError, Syntax: SyntaxError };

/** @type {(thrown: unknown, argument?: Argument) => Error} */
function ownError(thrown, argument = { place: 'options', value: undefined }) {
  const { message } = /** @type {Error} */ (thrown);
  if (!message.startsWith('{"class":')) return new Error(`changeledger: ${message}`, { cause: thrown });
  const { class: name, detail } = JSON.parse(message);
  if (name === 'Argument') return argumentError(argument, detail);
  if (name === 'System') return systemError(detail);
  return new CLASSES[/** @type {keyof typeof CLASSES} */ (name)](detail);
}

/**
 * Shows the caller's own value, where Rust saw only its JSON, which holds only own keys.
 * @type {(argument: Argument, fault: { place: string, expected: string, isMistyped: boolean }) => Error}
 */
function argumentError(argument, { place, expected, isMistyped }) {
  let found = argument.value;
  for (const step of place.match(/\w+/g) ?? [])
    found = Object.hasOwn(found ?? {}, step) ? found[step] : undefined;
  const isTooLong = Array.isArray(found) && expected.startsWith('an array');
  const Class = isMistyped && !isTooLong ? TypeError : RangeError;
  return new Class(`${argument.place}${place}: expected ${expected}, found ${describe(found)}`);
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

module.exports = { ownError };
