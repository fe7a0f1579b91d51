'use strict';

const { spawnSync } = require('node:child_process');
const { ROOT } = require('../support');

const MAX_DATA_BYTES = 4 * 2 ** 30;
const MAX_MS = 120_000;

/**
 * Runs an async function's source in a fresh process under caps on memory and time, by Linux's
 * prlimit. It gets the package and `argument`, and what it returns or throws comes back.
 */
function capped(job, argument) {
  const script = `(${job})(require('changeledger'), ${JSON.stringify(argument)})
    .catch((error) => String(error))
    .then((result) => console.log(JSON.stringify(result)))`;
  const command = [`--data=${MAX_DATA_BYTES}`, process.execPath, '--expose-gc', '-e', script];
  const { status, stdout, stderr } = spawnSync('prlimit', command, {
    cwd: ROOT,
    encoding: 'utf8',
    timeout: MAX_MS,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

module.exports = { capped };
