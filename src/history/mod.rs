//! Records read back from git's log.

mod filter;
mod git;
pub mod log;

use serde::Deserialize;

pub use filter::Filter;
use git::Git;
use log::Found;

use crate::message::KEY_PREFIX;

const SHALLOW: &str = "this is a shallow clone, so older records are missing and its oldest commit seems to \
                       touch every path: run `git fetch --unshallow`";

#[derive(Deserialize)]
pub struct Query<'a> {
    pub cwd: String,
    /// The caller's `process.env`, which in a worker or under jest is not the process's.
    pub env: Vec<(String, String)>,
    pub root: Option<String>,
    pub since: Option<String>,
    /// None for no limit.
    pub limit: Option<f64>,
    #[serde(borrow)]
    pub filter: Filter<'a>,
}

/// The records, or why none could be read.
pub fn read(query: &Query) -> Result<Found, String> {
    let git = Git::find(&query.cwd, &query.env)?;
    let is_shallow = git.ask(&["rev-parse", "--is-shallow-repository"])?.as_deref() == Some("true");
    let since = query.since.as_deref().map(|since| commit_named(&git, since)).transpose()?;
    let Some(head) = git.resolve("HEAD")? else {
        let is_unborn = git.ask(&["symbolic-ref", "--quiet", "HEAD"])?.is_some();
        return is_unborn.then(Found::default).ok_or("the repository's HEAD is broken".into());
    };

    // git takes no empty path, and `path.relative` gives one for the folder itself.
    let root = query.root.as_deref().map(|root| if root.is_empty() { "." } else { root });
    let touching: Vec<_> = ["--full-history", &head, "--"].into_iter().chain(root).collect();
    let (grep, excluded) = (format!("--grep={KEY_PREFIX}"), since.map(|since| format!("^{since}")));
    let arguments: Vec<_> =
        log::ARGUMENTS.into_iter().chain([&*grep]).chain(excluded.as_deref()).collect();
    let limit = query.limit.map_or(usize::MAX, |limit| limit as usize);
    let mut found = git.stream(&[&arguments[..], &touching].concat(), |log| {
        log::scan(log, &query.filter, limit)
    })?;

    if let Some(root) = root
        && found.commits.is_empty()
        && git
            .ask(&[&["rev-list", "-1"], &touching[..]].concat())?
            .is_none_or(|commit| commit.is_empty())
    {
        let caveat = if is_shallow { ", as far as this shallow clone goes" } else { "" };
        return Err(format!("no commit ever touched `{root}`{caveat}"));
    }
    if is_shallow {
        found.bounded.insert(0, SHALLOW.into());
    }
    Ok(found)
}

/// Only an object id goes on to `git log`, so the caller's text can never act as an option there.
fn commit_named(git: &Git, revision: &str) -> Result<String, String> {
    let resolve = |revision: &str| git.resolve(revision).ok().flatten();
    // In two steps, because a revision such as `:/text` would take the suffix as part of its text.
    let commit = resolve(revision).and_then(|object| resolve(&format!("{object}^{{commit}}")));
    commit.ok_or_else(|| format!("`{revision}` is not a revision of this repository"))
}
