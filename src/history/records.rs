//! The records in git's log, newest first.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use time::{Date, OffsetDateTime, PrimitiveDateTime, format_description::well_known::Iso8601};

use super::reverts::{self, Reverts};
use crate::{
    changelog::record::Entry,
    git::{
        Repository, Result,
        log::{Commit, Log, Span, Summary},
    },
    message::{
        KEY_PREFIX,
        parse::{self, Digest, Record},
    },
};

/// One acceptance, and the commit that stands for it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Item {
    pub commit: Summary,
    reverted_by: Option<String>,
    /// It crosses on its own, since all the records together may not fit a string.
    #[serde(skip)]
    pub record: Vec<String>,
    #[serde(skip)]
    pub digest: Digest,
}

impl Item {
    pub fn new(commit: &Summary, record: &Record) -> Self {
        let commit = commit.clone();
        Self { commit, reverted_by: None, record: record.pieces(), digest: record.digest() }
    }
}

pub struct Records<'a> {
    repository: &'a Repository,
    log: Log,
    reverts: Reverts,
    /// For each record in a reverted commit, the commit that reverted it.
    reverted: HashMap<Digest, String>,
    bounded: Vec<String>,
}

impl<'a> Records<'a> {
    /// With a `root`, each commit comes with what it changed there against its first parent.
    pub fn start(repository: &'a Repository, span: Span, root: Option<&String>) -> Result<Self> {
        let greps = [KEY_PREFIX, reverts::PHRASE].map(|text| format!("--grep={text}"));
        let mut options: Vec<_> = greps.iter().map(String::as_str).collect();
        if root.is_some() {
            // `--sparse` keeps the commits that changed nothing there.
            options.extend(["--sparse", "--raw", "--no-renames", "--diff-merges=first-parent"]);
        }
        let log = Log::start(repository, span, &options, root.map_or(&[], std::slice::from_ref))?;
        let bounded = Vec::from_iter(repository.shallow_bound());
        Ok(Self {
            repository,
            log,
            reverts: Reverts::default(),
            reverted: HashMap::default(),
            bounded,
        })
    }

    /// The next commit and its records, latest first. `is_match` marks their entries.
    pub fn next_commit(
        &mut self,
        is_match: impl Fn(&Entry, &str) -> bool,
    ) -> Result<Option<(Commit, Vec<Record>)>> {
        let Some(commit) = self.log.next_commit()? else { return Ok(None) };
        self.note_reverts(&commit);
        let records = parse::records(&commit.message, is_match).unwrap_or_else(|cause| {
            self.bounded.push(format!("commit {} could not be read: {cause}", commit.summary.sha));
            Vec::new()
        });
        Ok(Some((commit, latest_first(records))))
    }

    /// Marks the items that were reverted, and returns why the answer may be incomplete.
    pub fn finish(mut self, items: &mut [Item]) -> Result<Vec<String>> {
        // A revert may name an older copy of an item's record, beyond where the reading stopped.
        while !self.reverts.is_empty()
            && let Some(commit) = self.log.next_commit()?
        {
            self.note_reverts(&commit);
        }
        for Item { commit: Summary { sha, .. }, reverted_by, digest, .. } in items {
            *reverted_by = self.reverts.of(sha).cloned();
            // A copy that does not come before the revert has put the change back.
            if let (None, Some(revert)) = (&reverted_by, self.reverted.get(digest))
                && self.repository.ask(&["merge-base", "--is-ancestor", sha, revert])?.is_some()
            {
                *reverted_by = Some(revert.clone());
            }
        }
        Ok(self.bounded)
    }

    fn note_reverts(&mut self, Commit { summary, message, .. }: &Commit) {
        let Some(revert) = self.reverts.of(&summary.sha) else {
            return self.reverts.note(&summary.sha, message);
        };
        for record in parse::records(message, |_, _| false).unwrap_or_default() {
            self.reverted.entry(record.digest()).or_insert_with(|| revert.clone());
        }
    }
}

/// The records of one commit, each once.
pub fn latest_first(mut records: Vec<Record>) -> Vec<Record> {
    if records.len() > 1 {
        let mut digests = HashSet::default();
        records.retain(|record| digests.insert(record.digest()));
        records.sort_by_cached_key(|record| Reverse(instant(&record.fields().at.lossy())));
    }
    records
}

/// A time with no offset is taken for UTC. One that is not ISO 8601 is none, and so sorts last.
fn instant(at: &str) -> Option<OffsetDateTime> {
    let local = || PrimitiveDateTime::parse(at, &Iso8601::PARSING).ok();
    let day = || Date::parse(at, &Iso8601::PARSING).ok().map(Date::midnight);
    let exact = OffsetDateTime::parse(at, &Iso8601::PARSING).ok();
    exact.or_else(|| Some(local().or_else(day)?.assume_utc()))
}
