'use strict';
// The sentence for each refusal of `src/changelog/refusal.rs`.

const NAMED_IDS = 3;

/**
 * @param {string} json
 * @param {string[]} accepted
 * @param {import('../index.js').ChangelogEntry[]} entries
 * @returns {import('../index.js').Unrecordable}
 */
function unrecordable(json, accepted, entries) {
  const { reason, entry: index } = JSON.parse(json);
  const entry = entries[index];
  const named = () => `entries[${index}], with the fingerprint \`${entry.fingerprint}\`,`;
  /** @type {Record<string, () => string>} */
  const sentences = {
    NothingAccepted: () => 'nothing was accepted, so there is no baseline update to record',
    NoRun: () => 'the report does not say which run produced it, so a record could not be traced to a build',
    EntryHasNoFingerprint: () => `${named()} cannot be looked up: an entry needs a fingerprint`,
    EntryHasNoSubjects: () => `${named()} landed nowhere: an entry needs a subject`,
    EntryReachedTooFew: () =>
      `${named()} has ${entry.subjects.length} subjects but reached ${entry.reached}: an entry reaches at least its own`,
    NoAcceptedSubject: () => {
      const ids = accepted.slice(0, NAMED_IDS).map((id) => `\`${id}\``);
      const more = accepted.length > NAMED_IDS ? ` and ${accepted.length - NAMED_IDS} more` : '';
      return `no accepted subject is in this report, which may be of another run: it lacks ${ids.join(', ')}${more}`;
    },
  };
  return { because: sentences[reason]() };
}

module.exports = { unrecordable };
