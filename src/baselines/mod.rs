//! The bytes that records explain: which files are about to change, and why each is what it is.

mod account;
mod candidates;
mod compare;
pub mod explain;
mod pathspecs;
mod trace;

use compare::{Comparison, End, File};
use serde::{Deserialize, Serialize};

use crate::git::{Repository, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StagedQuery {
    /// Empty for the whole repository.
    paths: Vec<String>,
    since: Option<String>,
    include_unchanged: bool,
}

#[derive(Serialize)]
pub struct Staged {
    baselines: Vec<File>,
    head: Option<String>,
}

pub fn staged(repository: &Repository, query: &StagedQuery) -> Result<Staged> {
    let head = repository.tip(None)?;
    let fork =
        query.since.as_ref().map(|it| repository.fork_of(it, head.as_deref())).transpose()?;
    let base = fork.as_deref().or(head.as_deref()).filter(|_| !query.include_unchanged);
    let Comparison { files, .. } = compare::between(repository, base, End::Index, &query.paths)?;
    Ok(Staged { baselines: files, head })
}
