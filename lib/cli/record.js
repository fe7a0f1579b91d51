'use strict';

const { staged } = require('../baselines.js');
const { native } = require('../binding.js');
const { changelogOf, isRecorded } = require('../changelog/index.js');
const { renderCommitMessage } = require('../message.js');
const { openReport, packedOf, parseReport } = require('../report/index.js');
const { asJson } = require('./output.js');
const { complain, inertLines } = require('./terminal.js');
const { HELP, UsageError, atMostOne, parse } = require('./usage.js');
const { counted } = require('./words.js');

/** @import { Baseline, ChangelogRecord } from '../../index.js' */

const OPTIONS = /** @type {const} */ ({
  all: { type: 'boolean' },
  shape: { type: 'string', multiple: true },
  files: { type: 'string', multiple: true },
  reviewed: { type: 'boolean' },
  since: { type: 'string' },
  'include-unchanged': { type: 'boolean' },
  message: { type: 'string', short: 'm', multiple: true },
  intent: { type: 'string' },
  by: { type: 'string' },
  project: { type: 'string' },
  at: { type: 'string' },
  run: { type: 'string' },
  commit: { type: 'string' },
});

/** @typedef {ReturnType<typeof parse<typeof OPTIONS>>['values']} Values */

/** @param {string[]} args */
async function record(args) {
  const { values, positionals } = parse(args, OPTIONS);
  if (values.help) return [HELP];
  const [file, ...subjects] = positionals;
  const { by, project, at = new Date().toISOString() } = values;
  checkUsage(values, file, subjects, at);

  // Side by side, since each mostly waits.
  const [{ baselines, head }, ofReport] = await Promise.all([
    stagedFiles(values),
    file === undefined ? undefined : acceptanceOfReport(file, subjects, values),
  ]);
  const acceptance = ofReport ?? acceptanceOfFiles(baselines, head, values);
  const result = changelogOf({ ...acceptance, at, by, project, baselines, allComponents: true });
  if (!isRecorded(result)) {
    const needsRun = acceptance.accepted.length > 0 && packedOf(acceptance.report)?.head.run === undefined;
    throw new Error(`${result.because}${needsRun ? ': give --run and --commit' : ''}`);
  }
  tellOf(result, baselines, values);

  if (values.json) return [`${asJson(result)}\n`];
  // As in git, each -m is a paragraph.
  const message = renderCommitMessage({
    message: values.message?.join('\n\n') ?? 'chore: update baselines',
    record: result,
  });
  return [process.stdout.isTTY ? inertLines(message) : message];
}

/** @type {(values: Values, file: string | undefined, subjects: string[], at: string) => void} */
function checkUsage({ all, shape, files, reviewed, since, run, commit, ...more }, file, subjects, at) {
  const ways = [all, shape, subjects.length].filter(Boolean).length;
  atMostOne({ since, 'include-unchanged': more['include-unchanged'] });
  const fault = [
    file === undefined && !files && 'record needs a report file, - for standard input, or --files',
    file === undefined && ways > 0 && '--all and --shape need a report',
    file !== undefined && ways !== 1 && 'say what was accepted in one way: with subjects, --all or --shape',
    file !== undefined && reviewed && '--reviewed is for a record with no report',
    file !== undefined && !run !== !commit && '--run and --commit each need the other',
    (run === '' || commit === '') && '--run and --commit need a value',
    more['include-unchanged'] && !files && '--include-unchanged needs --files',
    (!/^\d{4}-\d\d-\d\d/.test(at) || Number.isNaN(Date.parse(at))) &&
      `--at needs an ISO 8601 time, not ${at}`,
  ].find(Boolean);
  if (fault) throw new UsageError(fault);
}

/** @type {(values: Values) => Promise<{ baselines: Baseline[], head: string | null }>} */
async function stagedFiles({ files, since, 'include-unchanged': includeUnchanged }) {
  const reply = await staged({ paths: files, since, includeUnchanged });
  if ('because' in reply) {
    if (reply.hasRepository || files || since !== undefined) throw new Error(reply.because);
    return { baselines: [], head: null };
  }
  if (files && reply.answer.baselines.length === 0) {
    const advice =
      since === undefined ? 'stage the files, or take in what is committed with --since' : 'stage the files';
    throw new Error(`no file is added or changed under \`${files.join(' ')}\`: ${advice}`);
  }
  return reply.answer;
}

/**
 * @param {string} file
 * @param {string[]} subjects
 * @param {Values} values
 */
async function acceptanceOfReport(file, subjects, { all, shape, run: id, commit, intent }) {
  const options = { run: id && commit ? { id, commit } : undefined, intent };
  const report = file === '-' ? parseReport(await standardInput(), options) : await openReport(file, options);
  const shapes = shape?.flatMap((list) => list.split(',')).map((each) => each.trim());
  const { accepted, refused } = report.select(all ? 'all' : shapes ? { shapes } : { subjects });
  for (const { subject, because } of refused) complain(`refused ${subject}: ${because}`);
  /** @type {ChangelogRecord['selection']} */
  const selection = all ? 'all' : shapes ? 'shape' : 'named';
  return { report, accepted, selection, nameUngrouped: true };
}

/**
 * Each file is a subject with no shape, which `baselines` already names.
 * @param {Baseline[]} baselines
 * @param {string | null} head
 * @param {Values} values
 */
function acceptanceOfFiles(
  baselines,
  head,
  { run: id = 'local', commit = head ?? 'unborn', intent, reviewed },
) {
  const accepted = baselines.map(({ path }) => path);
  const observations = accepted.map((subject) => ({ subject, verdict: 'changed', regions: [] }));
  /** @type {ChangelogRecord['selection']} */
  const selection = reviewed ? 'named' : 'all';
  return {
    report: { runVersion: /** @type {const} */ (1), run: { id, commit }, intent, observations },
    accepted,
    selection,
  };
}

/** @type {(record: ChangelogRecord, baselines: Baseline[], values: Values) => void} */
function tellOf({ run, commit, intent }, baselines, values) {
  if (run !== (values.run ?? run) || commit !== (values.commit ?? commit)) {
    complain(`the report names its own run, ${run} @ ${commit}, so that is the one recorded`);
  }
  if (intent !== (values.intent ?? intent))
    complain('the report has its own intent, so that is the one recorded');
  if (baselines.length > 0 || values.since !== undefined)
    complain(`the record binds ${counted(baselines.length, 'file')}`);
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
