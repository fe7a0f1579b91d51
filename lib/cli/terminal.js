'use strict';
// Stored text came from anyone who could commit, so none of it may act on the terminal.

/** Control characters, line separators, and the marks that reorder a line. */
const ACTIVE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** @param {string} character */
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/**
 * One line, so that stored text cannot pose as a line of ours.
 * @param {string} text
 */
const inert = (text) => text.replace(/[\t\n\r]+/g, ' ').replace(ACTIVE, escaped);

/** @param {string} text */
const inertLines = (text) =>
  text.replace(ACTIVE, (character) => (character === '\n' ? character : escaped(character)));

/**
 * The escapes are JSON's own, so nothing is lost.
 * @param {unknown} value
 */
const asJson = (value) => `${inertLines(JSON.stringify(value, null, 2))}\n`;

/** @param {string} text */
const complain = (text) => process.stderr.write(`changeledger: ${inert(text)}\n`);

const hasColour = Boolean(process.stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

/** @type {(code: number) => (text: string) => string} */
const style = (code) => (text) => (hasColour ? `\x1b[${code}m${inert(text)}\x1b[0m` : inert(text));

module.exports = { inert, inertLines, asJson, complain, bold: style(1), dim: style(2), yellow: style(33) };
