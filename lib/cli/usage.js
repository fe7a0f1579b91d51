'use strict';

const { parseArgs } = require('node:util');

const HELP = `Usage:
  changeledger record <report.json | -> (<subject>... | --all | --shape <fp>[,<fp>]) [options]
  changeledger log [<path>] [options]

record prints the commit message for an acceptance. It copies no images and commits nothing.
  --all                      accept every changed and new subject
  --shape <fp>[,<fp>]        accept the subjects in which only these shapes moved
  -m, --message <text>       the subject line (default: chore: update baselines)
  --by <name>                who accepted
  --project <name>           the project that the record belongs to
  --at <time>                when, in ISO 8601 (default: now)
  --run <id> --commit <sha>  the run of a report that names none
  --json                     print the record instead

log prints the records in git's history, newest first, of the commits that touched <path>.
  --component <text>         entries whose component contains the text, in any case
  --subject <id>             entries that landed in this subject
  --fingerprint <fp>         entries with this fingerprint
  --since <rev>              commits after this revision
  --limit <n>                at most this many records, or Infinity (default: 200)
  --json                     print the answer of readChangelog instead

  -h, --help                 print this
  --version                  print the version

Examples:
  changeledger record run.json --all | git commit -F -
  changeledger record run.json button--primary --by "$USER" -m "Round the buttons"
  changeledger log baselines --component button --since v2.0.0

Exit status: 0 on success, 1 if nothing could be recorded or read, 2 on a usage error.
`;

class UsageError extends Error {}

/**
 * Parses a command's arguments, with the options that both commands have.
 * @template {import('node:util').ParseArgsConfig['options']} Options
 * @param {string[]} args
 * @param {Options} own
 */
function parse(args, own) {
  const shared = /** @type {const} */ ({ json: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } });
  try {
    return parseArgs({ args, options: { ...own, ...shared }, allowPositionals: true });
  } catch (error) {
    throw new UsageError(/** @type {Error} */ (error).message.replaceAll('\n', ' ').replace(/\.$/, ''));
  }
}

module.exports = { HELP, UsageError, parse };
