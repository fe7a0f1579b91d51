//! The files that differ between two states of a repository.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::pathspecs;
use crate::git::{
    Repository, Result,
    diff::{self, Change, Kind},
};

#[derive(Serialize)]
pub struct File {
    pub path: String,
    pub blob: String,
}

#[derive(Clone, Copy)]
pub enum End<'a> {
    Index,
    Commit(&'a str),
}

pub struct Comparison {
    /// Added or changed, in git's order.
    pub files: Vec<File>,
    pub removed: Vec<String>,
}

/// With no `base`, every file is added. A file that moved within `paths` is in neither list.
pub fn between(
    repository: &Repository,
    base: Option<&str>,
    end: End,
    paths: &[String],
) -> Result<Comparison> {
    let nothing = repository.ask(&["hash-object", "-t", "tree", "--stdin"])?.unwrap_or_default();
    let start = |base: &str, end: End, renames: &str, paths: &[String]| {
        let mut arguments = match end {
            End::Index => vec!["diff-index", "--cached", "--ita-invisible-in-index", base],
            End::Commit(end) => vec!["diff-tree", "-r", base, end],
        };
        arguments.extend(["--raw", "-z", renames, "--"]);
        arguments.extend(paths.iter().map(String::as_str));
        repository.start(&arguments)
    };
    // A pathspec would hide a move from outside it.
    let everywhere = base.map(|base| start(base, end, "-M100%", &[])).transpose()?;
    let changes = diff::read(start(base.unwrap_or(&nothing), end, "--no-renames", paths)?)?;
    let everywhere = everywhere.map(diff::read).transpose()?.unwrap_or_default();
    if let Some(it) = changes.iter().chain(&everywhere).find(|it| it.kind == Kind::Unmerged) {
        return Err(format!("`{}` is unmerged: resolve its conflict first", it.path).into());
    }

    pathspecs::check(repository, paths, &changes, |paths| {
        let ends = [Some(end), base.map(End::Commit)].into_iter().flatten();
        let listings = ends.map(|end| diff::read(start(&nothing, end, "--no-renames", paths)?));
        Ok(listings.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    })?;
    Ok(without_moves(changes, &everywhere))
}

fn without_moves(changes: Vec<Change>, everywhere: &[Change]) -> Comparison {
    let moves = everywhere.iter().filter_map(|change| match &change.kind {
        Kind::Moved(sources) => Some((change.path.as_str(), sources[0].as_str())),
        _ => None,
    });
    let source_of: HashMap<_, _> = moves.collect();
    let moved_within: HashSet<_> =
        changes.iter().filter_map(|change| source_of.get(&*change.path).copied()).collect();
    let mut comparison = Comparison { files: Vec::new(), removed: Vec::new() };
    for Change { path, blob, kind } in changes {
        match kind {
            Kind::Written if !source_of.contains_key(&*path) => {
                comparison.files.push(File { path, blob })
            }
            Kind::Deleted if !moved_within.contains(&*path) => comparison.removed.push(path),
            _ => {}
        }
    }
    comparison
}
