'use strict';

const { changelogOf, isRecorded, openReport, parseReport, renderCommitMessage } = require('../../index.js');
const { native } = require('../binding.js');
const { packedOf } = require('../report/index.js');
const { asJson, complain, inertLines } = require('./terminal.js');
const { HELP, UsageError, parse } = require('./usage.js');

const OPTIONS = /** @type {const} */ ({
  all: { type: 'boolean' },
  shape: { type: 'string', multiple: true },
  message: { type: 'string', short: 'm', multiple: true },
  by: { type: 'string' },
  project: { type: 'string' },
  at: { type: 'string' },
  run: { type: 'string' },
  commit: { type: 'string' },
});

/** @param {string[]} args */
async function record(args) {
  const { values, positionals } = parse(args, OPTIONS);
  if (values.help) return HELP;
  const [file, ...subjects] = positionals;
  const { all, shape, by, project, run: id, commit, at = new Date().toISOString() } = values;
  const shapes = shape?.flatMap((list) => list.split(',')).map((each) => each.trim());
  if (file === undefined) throw new UsageError('record needs a report file, or - for standard input');
  if ([all, shapes, subjects.length].filter(Boolean).length !== 1) {
    throw new UsageError('say what was accepted in one way: with subjects, --all or --shape');
  }
  if ((id ?? commit) !== undefined && !(id && commit))
    throw new UsageError('--run and --commit each need the other, and a value');
  if (!/^\d{4}-\d\d-\d\d/.test(at) || Number.isNaN(Date.parse(at)))
    throw new UsageError(`--at needs an ISO 8601 time, not ${at}`);

  const run = id && commit ? { id, commit } : undefined;
  const report = file === '-' ? parseReport(await standardInput(), { run }) : await openReport(file, { run });
  const { accepted, refused } = report.select(all ? 'all' : shapes ? { shapes } : { subjects });
  for (const { subject, because } of refused) complain(`refused ${subject}: ${because}`);

  const selection = all ? 'all' : shapes ? 'shape' : 'named';
  const result = changelogOf({ report, accepted, selection, at, allComponents: true, by, project });
  if (!isRecorded(result)) {
    throw new Error(
      result.because +
        (packedOf(report)?.head.run === undefined ? '. To name a run, give --run and --commit' : ''),
    );
  }
  if (run && (result.run !== id || result.commit !== commit)) {
    complain(`the report names its own run, ${result.run} @ ${result.commit}, so that is the one recorded`);
  }
  if (values.json) return asJson(result);
  // As in git, each -m is a paragraph.
  const message = renderCommitMessage({
    message: values.message?.join('\n\n') ?? 'chore: update baselines',
    record: result,
  });
  return process.stdout.isTTY ? inertLines(message) : message;
}

/** Stops just past the limit, and leaves the refusal to `parseReport`. */
async function standardInput() {
  const chunks = [];
  let length = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    if ((length += chunk.length) > native().MAX_REPORT_BYTES) break;
  }
  return Buffer.concat(chunks);
}

module.exports = { record };
