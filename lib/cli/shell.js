'use strict';

const { ACTIVE } = require('./terminal.js');

/** @param {string} character */
const octal = (character) =>
  Array.from(Buffer.from(character), (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');

/**
 * One word for a POSIX shell, on one line, with nothing in it that could act on a terminal.
 * @param {string} text
 */
function shellWord(text) {
  if (/^[\w@%+:,./-]+$/.test(text)) return text;
  const quoted = (/** @type {string} */ inner) => `'${inner.replaceAll("'", "'\\''")}'`;
  if (text.search(ACTIVE) < 0) return quoted(text);
  return `"$(printf ${quoted(text.replace(/[\\%]/g, '$&$&').replace(ACTIVE, octal))})"`;
}

module.exports = { shellWord };
