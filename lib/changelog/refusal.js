'use strict';
// The sentence for each refusal that Rust decides.

/** @import { ChangelogEntry, Unrecordable } from '../../index.js' */

const NAMED_IDS = 3;

/** @type {(json: string, entries: ChangelogEntry[]) => Unrecordable} */
function unrecordable(json, entries) {
  const { reason, entry: index } = JSON.parse(json);
  const { fingerprint, subjects, reached } = entries[index] ?? {};
  const entry = `entries[${index}], with the fingerprint \`${fingerprint}\`,`;
  /** @type {Record<string, string>} */
  const sentences = {
    NothingAccepted: 'nothing was accepted, so there is no baseline update to explain',
    NoRun: 'the report does not say which run produced it, so a record could not be traced to a build',
    EntryHasNoFingerprint: `${entry} cannot be looked up: an entry needs a fingerprint`,
    EntryHasNoSubjects: `${entry} landed nowhere: an entry needs a subject`,
    EntryReachedTooFew: `${entry} has ${subjects?.length} subjects but reached ${reached}: an entry reaches at least its own`,
  };
  return { because: sentences[reason] };
}

/** @type {(accepted: string[]) => Unrecordable} */
function noAcceptedSubject(accepted) {
  const ids = accepted.slice(0, NAMED_IDS).map((id) => `\`${id}\``);
  const more = accepted.length > NAMED_IDS ? ` and ${accepted.length - NAMED_IDS} more` : '';
  return {
    because: `no accepted subject is in this report, which may be of another run: it lacks ${ids.join(', ')}${more}`,
  };
}

module.exports = { unrecordable, noAcceptedSubject };
