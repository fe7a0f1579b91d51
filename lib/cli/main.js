#!/usr/bin/env node
'use strict';

const { print } = require('./output.js');
const { complain } = require('./terminal.js');
const { HELP, UsageError } = require('./usage.js');

/**
 * @param {string[]} args
 * @returns {Promise<import('./output.js').Output>}
 */
async function run([command, ...rest]) {
  switch (command) {
    case 'record':
      return require('./record.js').record(rest);
    case 'why':
      return require('./why.js').why(rest);
    case 'check':
      return require('./check.js').check(rest);
    case 'log':
      return require('./log.js').log(rest);
    case '--help':
    case '-h':
    case 'help':
      return [HELP];
    case '--version':
      return [`${require('../../package.json').version}\n`];
    default:
      throw new UsageError(
        command === undefined ? 'name a command: record, why, check or log' : `unknown command: ${command}`,
      );
  }
}

/** @param {NodeJS.ErrnoException} error */
function fail(error) {
  // A reader that has seen enough, such as `head`, is no failure.
  if (error.code === 'EPIPE') return;
  const isUsage = error instanceof UsageError;
  complain(isUsage ? `${error.message}. See changeledger --help.` : error.message);
  process.exitCode = isUsage ? 2 : 1;
}

// `print` hears of the first from its own write, and there is nowhere left to tell of the second.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
run(process.argv.slice(2)).then(print).catch(fail);
