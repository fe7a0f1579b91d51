'use strict';

const check = require('./check.js');
const { ask, optionalForGit, unreadable } = require('./git.js');

/** @import { ChangelogHistory, ReadChangelogOptions, Unreadable } from '../index.js' */

const DEFAULT_LIMIT = 200;

/**
 * @param {ReadChangelogOptions} options
 * @param {boolean} isWhole a record that matches keeps all its entries
 */
function search(options, isWhole) {
  const { root, since, until, limit, project, component, subject, fingerprint } = options;
  const history = {
    root: optionalForGit(root, 'root'),
    since: optionalForGit(since, 'since'),
    until: optionalForGit(until, 'until'),
    limit: check.countOrInfinity(limit ?? DEFAULT_LIMIT, 'limit'),
    filter: {
      project: check.optionalString(project, 'project'),
      component: check.optionalString(component, 'component'),
      subject: check.optionalString(subject, 'subject'),
      fingerprint: check.optionalString(fingerprint, 'fingerprint'),
    },
    isWhole,
  };
  return ask(options, { history });
}

/** @type {(options?: ReadChangelogOptions) => Promise<ChangelogHistory | Unreadable>} */
async function readChangelog(options) {
  const reply = await search(check.object(options ?? {}, 'options'), false);
  if ('because' in reply) return unreadable(reply);
  const { items, bounded } = reply.answer;
  return { commits: Array.from(items.keys(), reply.takeItem), bounded };
}

module.exports = { readChangelog, search };
