'use strict';

const { parseArgs } = require('node:util');

const HELP = `Usage:
  changeledger record <report.json | -> (<subject>... | --all | --shape <fp>[,<fp>]) [options]
  changeledger record --files <pathspec>... [--reviewed] [options]
  changeledger why <pathspec>... [options]
  changeledger check <pathspec>... [--allow-unverified] [options]
  changeledger log [<path>] [options]

record prints the commit message for an acceptance, bound to the staged files. It commits nothing.
  --all                      accept every subject that has a new picture
  --shape <fp>[,<fp>]        accept the subjects in which only these shapes moved
  --files <pathspec>         bind only these files; repeat it for more (default: all that is staged)
  --reviewed                 with no report: a person looked at each file
  --since <rev>              also bind what this branch has committed since it left <rev>
  --include-unchanged        bind the files as they are, to adopt existing baselines
  -m, --message <text>       the subject line (default: chore: update baselines)
  --intent <text>            why, unless the report says
  --by <name>                who accepted
  --project <name>           the project that the record belongs to
  --at <time>                when, in ISO 8601 (default: now)
  --run <id> --commit <sha>  the run, unless the report names one (with no report: local, at HEAD)
  --json                     print the record instead

why says who accepted each file's present bytes, when, how and why.
check fails unless a record names the bytes of every file.
  --since <rev>              only the files that differ from the merge base with <rev>
  --until <rev>              the files as they are there (default: HEAD)
  --allow-unverified         check: pass files that came with a record which names no files
  --markdown                 print release notes, or a comment for a pull request
  --json                     print the answer of explainBaselines instead

log prints the records in git's history that concern <path>, newest first.
  --project <name>           records of this project
  --component <text>         entries whose component contains the text, in any case
  --subject <id>             entries that landed in this subject
  --fingerprint <fp>         entries with this fingerprint
  --since <rev>              commits after this revision
  --until <rev>              commits up to this revision (default: HEAD)
  --limit <n>                at most this many records, or Infinity (default: 200; all with --trailers)
  --trailers                 print the records whole, as lines to paste into another message
  --json                     print the answer of readChangelog instead

  -h, --help                 print this
  --version                  print the version

Examples:
  changeledger record run.json --all | git commit -F -
  changeledger record --files shots --reviewed --intent "Round the buttons" | git commit -F -
  changeledger why shots/button.png
  changeledger check shots --since origin/main
  changeledger log shots --component button --since v2.0.0

Exit status: 0 on success, 1 if the check failed or nothing could be recorded or read, 2 on a usage error.
`;

class UsageError extends Error {}

/**
 * Parses a command's arguments, with the options that all commands have.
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

/** @param {Record<string, unknown>} options */
function atMostOne(options) {
  const given = Object.keys(options).filter((name) => options[name]);
  if (given.length > 1) throw new UsageError(`--${given.join(' and --')} do not go together`);
}

module.exports = { HELP, UsageError, parse, atMostOne };
