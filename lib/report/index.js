'use strict';
// Opens report files, and gives users a handle to them.

const { attempt, attemptAsync } = require('../binding.js');
const { runOf } = require('../changelog/head.js');
const check = require('../check.js');
const { PackedReport } = require('./packed.js');

/** @import { ReportOptions } from '../../index.js' */

const BYTES = { type: 'Uint8Array', words: 'a Uint8Array or an ArrayBuffer' };

/** Shows `select` and nothing else. */
class Report {
  #packed;

  /** @param {InstanceType<typeof PackedReport>} packed */
  constructor(packed) {
    this.#packed = packed;
    this.select = packed.select.bind(packed);
  }

  /** @param {unknown} value */
  static packedOf(value) {
    return typeof value === 'object' && value !== null && #packed in value ? value.#packed : undefined;
  }
}

/** @param {ReportOptions | undefined} options */
const runOption = (options) => runOf(check.object(options ?? {}, 'options').run, 'options');

/** @param {any} path anything that is no file URL is left for the check to refuse */
function fromUrl(path) {
  const href = path?.href ?? path;
  if (typeof href !== 'string' || !href.startsWith('file://')) return path;
  return require('node:url').fileURLToPath(href);
}

/** @type {(path: unknown, options?: ReportOptions) => Promise<Report>} */
async function openReport(path, options) {
  const name = check.path(fromUrl(path), 'path');
  const run = runOption(options);
  return new Report(new PackedReport(await attemptAsync((addon) => addon.openReport(name)), name, run));
}

/**
 * A view that is made on a buffer, for the reason given in `changelog/scratch.js`.
 * @param {unknown} bytes
 */
function viewOf(bytes) {
  const { types } = require('node:util');
  if (types.isAnyArrayBuffer(bytes)) return new Uint8Array(bytes);
  if (types.isUint8Array(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  throw check.mismatch('bytes', BYTES, bytes);
}

/** @type {(bytes: unknown, options?: ReportOptions) => Report} */
function parseReport(bytes, options) {
  const view = viewOf(bytes);
  const run = runOption(options);
  const name = 'the input';
  const parsed = attempt((addon) => addon.parseReport(view, name));
  return new Report(new PackedReport(parsed, name, run));
}

module.exports = { openReport, parseReport, packedOf: Report.packedOf };
