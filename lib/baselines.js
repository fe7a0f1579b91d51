'use strict';

const check = require('./check.js');
const { ask, forGit, optionalForGit, unreadable } = require('./git.js');

/** @import * as api from '../index.js' */

const PATHS = { type: 'array', words: 'an array of at least one pathspec' };

/** @param {unknown} paths */
function pathspecsOf(paths) {
  const pathspecs = check.strings(paths, 'paths').map((path, index) => forGit(path, `paths[${index}]`));
  if (pathspecs.length === 0) throw check.mismatch('paths', PATHS, paths);
  return pathspecs;
}

/**
 * The answer also has `head`, for the command.
 * @param {api.StagedBaselinesOptions} options
 */
function staged(options) {
  const { paths, since, includeUnchanged } = options;
  const query = {
    paths: check.isAbsent(paths) ? [] : pathspecsOf(paths),
    since: optionalForGit(since, 'since'),
    includeUnchanged: check.flag(includeUnchanged, 'includeUnchanged'),
  };
  return ask(options, { staged: query });
}

/** @type {(options?: api.StagedBaselinesOptions) => Promise<api.StagedBaselines | api.Unreadable>} */
async function stagedBaselines(options) {
  const reply = await staged(check.object(options ?? {}, 'options'));
  return 'because' in reply ? unreadable(reply) : { baselines: reply.answer.baselines };
}

/** @type {(options: api.ExplainBaselinesOptions) => Promise<api.Explanation | api.Unreadable>} */
async function explainBaselines(options) {
  const { paths, since, until } = check.object(options, 'options');
  const explain = {
    paths: pathspecsOf(paths),
    since: optionalForGit(since, 'since'),
    until: optionalForGit(until, 'until'),
  };
  const reply = await ask(options, { explain });
  if ('because' in reply) return unreadable(reply);
  const { groups, removed, bounded } = reply.answer;
  // One record may explain thousands of groups, so they share it.
  /** @type {api.ChangelogCommit[]} */
  const items = [];
  const shared = (/** @type {number} */ index) => (items[index] ??= reply.takeItem(index));
  /** @type {(group: any) => api.BaselineGroup} */
  const groupOf = ({ standing: { status, acceptances }, paths, writtenIn }) => ({
    status,
    paths,
    writtenIn,
    acceptances: acceptances.map(shared),
  });
  return { groups: groups.map(groupOf), removed, bounded };
}

module.exports = { stagedBaselines, explainBaselines, staged };
