//! When no record is made.

use serde::Serialize;

use super::schema::Entry;

/// `lib/refusal.js` has the sentences, since they quote the caller's strings.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "reason", content = "entry")]
pub enum Refusal {
    NothingAccepted,
    NoRun,
    EntryHasNoFingerprint(usize),
    EntryHasNoSubjects(usize),
    EntryReachedTooFew(usize),
    NoAcceptedSubject,
}

/// The refusals that need no look at the observations, in their order.
pub fn before_deriving(accepted: usize, has_run: bool, own: &[Entry]) -> Option<Refusal> {
    if accepted == 0 {
        return Some(Refusal::NothingAccepted);
    }
    if !has_run {
        return Some(Refusal::NoRun);
    }
    own.iter().enumerate().find_map(|(index, entry)| match entry.subjects.len() as u64 {
        _ if entry.fingerprint.is_empty() => Some(Refusal::EntryHasNoFingerprint(index)),
        0 => Some(Refusal::EntryHasNoSubjects(index)),
        subjects if entry.reached < subjects => Some(Refusal::EntryReachedTooFew(index)),
        _ => None,
    })
}
