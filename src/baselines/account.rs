//! The standing of each file, from the records that may vouch for it and the commits that wrote it.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::{
    candidates::{self, Candidate},
    compare::File,
    trace::{Trace, Tracer},
};
use crate::{
    changelog::additions::baselines,
    git::{Repository, Result, log::Span, path},
    history::records::{Item, Records, latest_first},
    message::parse,
};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Accepted,
    Unverified,
    #[default]
    Unrecorded,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Standing {
    pub status: Status,
    /// Indices of items.
    pub acceptances: Vec<usize>,
}

pub struct Account {
    /// By file.
    pub standings: Vec<Standing>,
    pub items: Vec<Item>,
    pub trace: Trace,
    pub bounded: Vec<String>,
}

impl Account {
    /// Two logs walk the history side by side: one for records, and one for what was written.
    pub fn of(repository: &Repository, span: Span, files: &[File]) -> Result<Self> {
        let tracer = Tracer::start(repository, span, files)?;
        let mut log = Records::start(repository, span, None)?;
        let candidates = candidates::read(&mut log, files)?;
        let trace = tracer.finish(&candidates.is_named)?;

        let standings = vec![Standing::default(); files.len()];
        let mut account = Self { standings, items: Vec::new(), trace, bounded: Vec::new() };
        account.accept(repository, files, candidates.records)?;
        account.find_unverified();
        account.bounded = log.finish(&mut account.items)?;
        Ok(account)
    }

    fn accept(
        &mut self,
        repository: &Repository,
        files: &[File],
        candidates: Vec<Candidate>,
    ) -> Result<()> {
        let Self { standings, items, trace, .. } = self;
        let written: HashMap<_, _> =
            trace.writers.iter().map(|it| (&it.commit.sha, &it.files)).collect();
        for Candidate { item, baselines } in candidates {
            let is_open = |file: &&usize| standings[**file].status == Status::Unrecorded;
            let named = baselines.iter().flat_map(|it| trace.files_named(&it.path, &it.blob));
            let mut named: HashSet<_> = named.filter(is_open).collect();

            let written = written.get(&item.commit.sha).into_iter().copied().flatten();
            let unnamed: Vec<_> =
                written.filter(is_open).filter(|it| !named.contains(it)).collect();
            let wanted = unnamed.iter().map(|&&file| &files[file].blob).collect();
            let moved = under_lost_paths(repository, &item.commit.sha, &baselines, &wanted)?;
            named.extend(unnamed.into_iter().filter(|&&file| moved.contains(&files[file].blob)));

            if !named.is_empty() {
                let standing =
                    Standing { status: Status::Accepted, acceptances: vec![items.len()] };
                named.into_iter().for_each(|&file| standings[file] = standing.clone());
                items.push(item);
            }
        }
        Ok(())
    }

    fn find_unverified(&mut self) {
        let Self { standings, items, trace, .. } = self;
        for writer in &trace.writers {
            let is_open = |file: &&usize| standings[**file].status == Status::Unrecorded;
            let open: Vec<_> = writer.files.iter().filter(is_open).collect();
            let Some(message) = writer.message.as_ref().filter(|_| !open.is_empty()) else {
                continue;
            };
            // The log of records has named a commit that cannot be read.
            let mut records =
                latest_first(parse::records(message, |_, _| true).unwrap_or_default());
            records.retain(|record| baselines(&record.head).is_empty());
            if !records.is_empty() {
                let acceptances = Vec::from_iter(items.len()..items.len() + records.len());
                let standing = Standing { status: Status::Unverified, acceptances };
                open.into_iter().for_each(|&file| standings[file] = standing.clone());
                items.extend(records.iter().map(|record| Item::new(&writer.commit, record)));
            }
        }
    }
}

/// The wanted blobs that a record has under a path which its commit lacks, as a squash of an update
/// and a move leaves them. Under a path that is still there, the other file is a copy.
fn under_lost_paths<'a>(
    repository: &Repository,
    commit: &str,
    baselines: &'a [File],
    wanted: &HashSet<&String>,
) -> Result<HashSet<&'a String>> {
    let baselines: Vec<_> = baselines.iter().filter(|it| wanted.contains(&it.blob)).collect();
    if baselines.is_empty() {
        return Ok(HashSet::default());
    }
    let cover = path::cover(baselines.iter().map(|it| &*it.path));
    let pathspecs: Vec<_> = cover.iter().map(|it| path::pathspec(it)).collect();
    let mut arguments = vec!["ls-tree", "-r", "-z", "--name-only", "--full-tree", commit, "--"];
    arguments.extend(pathspecs.iter().map(String::as_str));
    let listing = repository.ask(&arguments)?;
    let listing = listing.ok_or_else(|| format!("git could not list the files of {commit}"))?;
    let present: HashSet<_> = listing.split('\0').collect();
    Ok(baselines.iter().filter(|it| !present.contains(&*it.path)).map(|it| &it.blob).collect())
}
