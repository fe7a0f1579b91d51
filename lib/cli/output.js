'use strict';
// Standard output, a piece at a time, so that no answer has to fit one string.

const fs = require('node:fs');
const { inertLines } = require('./terminal.js');

/** @typedef {Iterable<string>} Output */

const BATCH_CHARACTERS = 64 << 10;

/** @param {string} text */
const toStream = (text) =>
  new Promise((resolve, reject) =>
    process.stdout.write(text, (error) => (error ? reject(error) : resolve(null))),
  );

/**
 * `process.stdout` takes a short write to a file for a whole one.
 * @param {string} text
 */
const toFile = (text) => fs.writeFileSync(1, text);

/** @param {Output} pieces */
async function print(pieces) {
  const write = fs.fstatSync(1).isFile() ? toFile : toStream;
  let batch = '';
  for (const piece of pieces) {
    if ((batch += piece).length < BATCH_CHARACTERS) continue;
    await write(batch);
    batch = '';
  }
  await write(batch);
}

/**
 * The escapes are JSON's own, so nothing is lost.
 * @type {(value: unknown, indent?: string) => string}
 */
const asJson = (value, indent = '') =>
  inertLines(JSON.stringify(value, null, 2)).replaceAll('\n', `\n${indent}`);

/**
 * An object of lists, an item at a time.
 * @param {Record<string, Iterable<unknown>>} lists
 * @returns {Output}
 */
function* asJsonLists(lists) {
  let opening = '{';
  for (const [key, items] of Object.entries(lists)) {
    yield `${opening}\n  "${key}": [`;
    let comma = '';
    for (const item of items) {
      yield `${comma}\n    ${asJson(item, '    ')}`;
      comma = ',';
    }
    yield comma && '\n  ';
    opening = '],';
  }
  yield ']\n}\n';
}

/**
 * With a blank line between them. An empty one is left out.
 * @param {Iterable<string[]>} blocks
 * @returns {Output}
 */
function* asBlocks(blocks) {
  let gap = '';
  for (const lines of blocks) {
    if (lines.length === 0) continue;
    yield `${gap}${lines.join('\n')}\n`;
    gap = '\n';
  }
}

module.exports = { print, asJson, asJsonLists, asBlocks };
