'use strict';

const check = require('./check.js');
const { attemptAsync } = require('./binding.js');
const { fromStored } = require('./changelog/record.js');

/** @import { ChangelogHistory, ReadChangelogOptions, Unreadable } from '../index.js' */

const DEFAULT_LIMIT = 200;

/** @type {(value: unknown, place: string) => string | undefined} */
const forGit = (value, place) =>
  check.isAbsent(value) ? undefined : check.path(value, place).toWellFormed();

/** @type {(options?: ReadChangelogOptions) => Promise<ChangelogHistory | Unreadable>} */
async function readChangelog(options) {
  const { root, cwd, since, limit, component, subject, fingerprint } = check.object(options ?? {}, 'options');
  const query = JSON.stringify({
    cwd: forGit(cwd, 'cwd') ?? process.cwd(),
    env: Object.entries(process.env).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value).toWellFormed()]],
    ),
    root: forGit(root, 'root'),
    since: forGit(since, 'since'),
    limit: check.countOrInfinity(limit ?? DEFAULT_LIMIT, 'limit'),
    filter: {
      component: check.optionalString(component, 'component'),
      subject: check.optionalString(subject, 'subject'),
      fingerprint: check.optionalString(fingerprint, 'fingerprint'),
    },
  });
  const answer = await attemptAsync((addon) => addon.readHistory(query));
  if (typeof answer === 'string') return { read: false, because: answer };
  return {
    commits: Array.from(answer.commits, ([sha, at, record]) => ({ sha, at, record: fromStored(record) })),
    bounded: [...answer.bounded],
  };
}

/** @type {(answer: ChangelogHistory | Unreadable) => boolean} */
const wasRead = (answer) => check.object(answer, 'answer').read !== false;

module.exports = { readChangelog, wasRead };
