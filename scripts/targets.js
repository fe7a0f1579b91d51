'use strict';

const { parseTriple } = require('@napi-rs/cli');
const { napi } = require('../package.json');

/** Each released target, with napi-rs's name for its platform. */
const TARGETS = napi.targets.map((triple) => {
  const { platform, platformArchABI: name } = parseTriple(triple);
  return { triple, platform, name, binary: `${napi.binaryName}.${name}.node` };
});

module.exports = { TARGETS };
