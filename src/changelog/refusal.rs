//! When no record is made, as far as can be told before deriving.

use serde::Serialize;

use super::record::Entry;

/// `lib/changelog/refusal.js` has the sentences, since they quote the caller's strings.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "reason", content = "entry")]
pub enum Refusal {
    NothingAccepted,
    NoRun,
    EntryHasNoFingerprint(usize),
    EntryHasNoSubjects(usize),
    EntryReachedTooFew(usize),
}

/// The first refusal that holds.
pub fn before_deriving<'a>(
    accepted: usize,
    has_run: bool,
    own: impl Iterator<Item = Entry<'a>>,
) -> Option<Refusal> {
    if accepted == 0 {
        return Some(Refusal::NothingAccepted);
    }
    if !has_run {
        return Some(Refusal::NoRun);
    }
    own.enumerate().find_map(|(index, entry)| match entry.subjects.0.len() as u64 {
        _ if entry.fingerprint.is_empty() => Some(Refusal::EntryHasNoFingerprint(index)),
        0 => Some(Refusal::EntryHasNoSubjects(index)),
        subjects if entry.reached < subjects => Some(Refusal::EntryReachedTooFew(index)),
        _ => None,
    })
}
