//! Each of the caller's pathspecs must match a file, or a typo would pass for "nothing changed".

use std::path::Path;

use foldhash::HashSet;

use crate::git::{
    Repository, Result,
    diff::{Change, Kind},
    path,
};

/// `changes` are those under all of `pathspecs`, and `list` gives what some match at either end.
pub fn check(
    repository: &Repository,
    pathspecs: &[String],
    changes: &[Change],
    list: impl Fn(&[String]) -> Result<Vec<Change>>,
) -> Result<()> {
    if pathspecs.is_empty() || doubtful(repository, pathspecs, changes).is_empty() {
        return Ok(());
    }
    let listing = list(pathspecs)?;
    for pathspec in doubtful(repository, pathspecs, &listing) {
        let alone = std::slice::from_ref(pathspec);
        check_has_file(alone, &list(alone)?)?;
    }
    // Exclusions may leave nothing, though each pathspec matches alone.
    check_has_file(pathspecs, &listing)
}

fn is_file(change: &&Change) -> bool {
    change.kind != Kind::Submodule
}

/// Those that git has to be asked about one by one. A plain path seldom is, which matters when a
/// shell has expanded a pattern into thousands.
fn doubtful<'a>(
    repository: &Repository,
    pathspecs: &'a [String],
    matched: &[Change],
) -> Vec<&'a String> {
    let files = matched.iter().filter(is_file);
    if pathspecs.len() == 1 && files.clone().next().is_some() {
        return Vec::new();
    }
    let known: HashSet<_> = files.flat_map(|file| path::ancestors(&file.path)).collect();
    let as_plain_path = |pathspec: &str| {
        let from_top = pathspec.strip_prefix(":(top,literal)").or(pathspec.strip_prefix(":/"));
        match from_top.or_else(|| Path::new(pathspec).strip_prefix(&repository.top).ok()?.to_str())
        {
            Some(from_top) => path::join("", from_top),
            None if pathspec.starts_with('/') => None,
            None => path::join(&repository.prefix, pathspec),
        }
    };
    let is_known = |pathspec| as_plain_path(pathspec).is_some_and(|path| known.contains(&*path));
    pathspecs.iter().filter(|pathspec| !is_known(pathspec)).collect()
}

fn check_has_file(pathspecs: &[String], matched: &[Change]) -> Result<()> {
    let fault = match matched {
        _ if matched.iter().any(|it| is_file(&it)) => return Ok(()),
        [] => "matches no file that git tracks in this repository",
        _ => "is a submodule, which has a history of its own: ask from inside it",
    };
    Err(format!("`{}` {fault}", pathspecs.join(" ")).into())
}
