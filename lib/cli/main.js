#!/usr/bin/env node
'use strict';

const { HELP, UsageError } = require('./usage.js');
const { complain } = require('./terminal.js');

/**
 * @param {string[]} args
 * @returns {Promise<string>} what to print
 */
async function run([command, ...rest]) {
  switch (command) {
    case 'record':
      return require('./record.js').record(rest);
    case 'log':
      return require('./log.js').log(rest);
    case '--help':
    case '-h':
    case 'help':
      return HELP;
    case '--version':
      return `${require('../../package.json').version}\n`;
    default:
      throw new UsageError(
        command === undefined ? 'name a command: record or log' : `unknown command: ${command}`,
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

process.stdout.on('error', fail);
// There is nowhere left to say that this failed.
process.stderr.on('error', () => {});
run(process.argv.slice(2)).then((output) => process.stdout.write(output), fail);
