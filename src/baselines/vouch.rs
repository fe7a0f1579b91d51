//! Finds the records that vouch for traced files.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::{compare::File, trace::Trace};
use crate::{
    changelog::additions::{Baseline, baselines},
    git::{Repository, Result, path},
    history::records::{Item, Records},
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

pub struct Vouchers {
    /// By file.
    pub standings: Vec<Standing>,
    pub items: Vec<Item>,
    pub bounded: Vec<String>,
}

/// Reads records, newest first, until every file is accepted.
pub fn vouch(
    repository: &Repository,
    mut log: Records,
    files: &[File],
    trace: &Trace,
) -> Result<Vouchers> {
    let writers: HashMap<_, _> = trace.writers.iter().map(|it| (&it.commit.sha, it)).collect();
    let (mut standings, mut items) = (vec![Standing::default(); files.len()], Vec::new());
    let mut unaccepted = files.len();

    while unaccepted > 0
        && let Some((commit, records)) = log.next_commit(|_, _| true)?
    {
        let writer = writers.get(&commit.summary.sha);
        let mut unbound = Vec::new();
        for record in &records {
            let baselines = baselines(&record.head);
            if baselines.is_empty() {
                unbound.push(record);
                continue;
            }
            let is_open = |file: &usize| standings[*file].status != Status::Accepted;
            let named = baselines.iter().flat_map(|it| trace.files_named(&it.path, &it.blob));
            let mut named: HashSet<_> = named.copied().filter(is_open).collect();
            let written = writer.iter().flat_map(|it| &it.files).copied().filter(is_open);
            let unnamed: Vec<_> = written.filter(|file| !named.contains(file)).collect();
            let wanted = unnamed.iter().map(|&file| files[file].blob.as_bytes()).collect();
            let moved = under_lost_paths(repository, &commit.summary.sha, &baselines, &wanted)?;
            named.extend(
                unnamed.iter().filter(|&&file| moved.contains(files[file].blob.as_bytes())),
            );

            if !named.is_empty() {
                let standing =
                    Standing { status: Status::Accepted, acceptances: vec![items.len()] };
                named.iter().for_each(|&file| standings[file] = standing.clone());
                unaccepted -= named.len();
                items.push(Item::new(&commit, record));
            }
        }

        let written = writer.iter().filter(|it| it.is_certain).flat_map(|it| &it.files);
        let unrecorded: Vec<_> =
            written.filter(|&&it| standings[it].status == Status::Unrecorded).collect();
        if !unbound.is_empty() && !unrecorded.is_empty() {
            let acceptances = Vec::from_iter(items.len()..items.len() + unbound.len());
            let standing = Standing { status: Status::Unverified, acceptances };
            unrecorded.into_iter().for_each(|&file| standings[file] = standing.clone());
            items.extend(unbound.into_iter().map(|record| Item::new(&commit, record)));
        }
    }
    let bounded = log.finish(&mut items)?;
    Ok(Vouchers { standings, items, bounded })
}

/// The wanted blobs that a record has under a path which its commit lacks, as a squash of an update
/// and a move leaves them. Under a path that is still there, the other file is a copy.
fn under_lost_paths<'a>(
    repository: &Repository,
    commit: &str,
    baselines: &'a [Baseline],
    wanted: &HashSet<&[u8]>,
) -> Result<HashSet<&'a [u8]>> {
    let candidates = baselines.iter().filter(|it| wanted.contains(&*it.blob));
    let candidates: Vec<_> = candidates.map(|it| (it.path.lossy(), &*it.blob)).collect();
    if candidates.is_empty() {
        return Ok(HashSet::default());
    }
    let cover = path::cover(candidates.iter().map(|(path, _)| &**path));
    let pathspecs: Vec<_> = cover.iter().map(|it| path::pathspec(it)).collect();
    let mut arguments = vec!["ls-tree", "-r", "-z", "--name-only", "--full-tree", commit, "--"];
    arguments.extend(pathspecs.iter().map(String::as_str));
    let listing = repository.ask(&arguments)?;
    let listing = listing.ok_or_else(|| format!("git could not list the files of {commit}"))?;
    let present: HashSet<_> = listing.split('\0').collect();
    Ok(candidates.iter().filter(|(path, _)| !present.contains(&**path)).map(|it| it.1).collect())
}
