'use strict';
// Stored text came from anyone who could commit, so none of it may act on the terminal.

/** Control characters, line separators, and the marks that reorder a line. */
const ACTIVE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const ACTIVE_IN_LINES = new RegExp(`[${ACTIVE.source}--\\n]`, 'gv');

/** @param {string} character */
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/**
 * One line, so that stored text cannot pose as a line of ours.
 * @param {string} text
 */
const inert = (text) => text.replace(/[\t\n\r]+/g, ' ').replace(ACTIVE, escaped);

/** @param {string} text */
const inertLines = (text) => text.replace(ACTIVE_IN_LINES, escaped);

/** @param {string} text */
const complain = (text) => process.stderr.write(`changeledger: ${inert(text)}\n`);

const hasColour = Boolean(process.stdout.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

/** @type {(code: number) => (text: string) => string} */
const style = (code) => (text) => (hasColour ? `\x1b[${code}m${inert(text)}\x1b[0m` : inert(text));

const [yellow, alarm] = [style(33), style(31)];

/** @type {import('./words.js').Style} */
const TERMINAL = {
  plain: inert,
  strong: style(1),
  faint: style(2),
  id: (sha) => yellow(sha.slice(0, 12)),
  gap: '  ',
};

/** @param {string[]} lines */
const indented = (lines) => lines.map((line) => `  ${line}`);

/** @param {readonly string[]} bounded */
const boundLines = (bounded) => bounded.map((bound) => yellow(`incomplete: ${bound}`));

module.exports = { ACTIVE, TERMINAL, inert, inertLines, complain, alarm, indented, boundLines };
