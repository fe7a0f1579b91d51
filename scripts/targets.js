'use strict';
// What a release holds for each platform.

const fs = require('node:fs');
const path = require('node:path');
const { parseTriple } = require('@napi-rs/cli');
const { SCOPE } = require('../lib/load.js');
const { napi } = require('../package.json');

const MAX_BINARY_BYTES = 3_000_000;

/** Each released target, with napi-rs's name for its platform. */
const TARGETS = napi.targets.map((triple) => {
  const { platform, arch, abi, platformArchABI: name } = parseTriple(triple);
  return {
    triple,
    platform,
    arch,
    libc: platform === 'linux' ? (abi === 'gnu' ? 'glibc' : 'musl') : undefined,
    name,
    packageName: `${SCOPE}/${name}`,
    binary: `${napi.binaryName}.${name}.node`,
  };
});

/**
 * Why this binary cannot be released, if it cannot.
 * @param {string} file
 */
function binaryFault(file) {
  const size = fs.statSync(file, { throwIfNoEntry: false })?.size;
  const name = path.basename(file);
  if (!size) return `${name} is missing`;
  if (size >= MAX_BINARY_BYTES) return `${name} is ${size} bytes, and must be under ${MAX_BINARY_BYTES}`;
}

module.exports = { TARGETS, binaryFault };
