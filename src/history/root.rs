//! The path to which a search is kept.

use std::path::{Path, PathBuf};

use crate::{
    changelog::additions::baselines,
    git::{Repository, Result, log::Commit, path},
    ledger::file_key,
    message::parse::Record,
};

/// The folder whose repository an absolute root names. The root itself may be long gone.
pub fn folder_of(root: &str) -> Option<PathBuf> {
    let root = Some(Path::new(root)).filter(|root| root.is_absolute())?;
    root.ancestors().find(|folder| folder.is_dir()).map(PathBuf::from)
}

/// The root from the repository's top.
pub fn locate(repository: &Repository, tip: &str, root: &str) -> Result<String> {
    let from_top = if Path::new(root).is_absolute() {
        let key = file_key::of(root, "").map_err(|error| error.to_string())?;
        key.strip_prefix(&repository.top).ok().and_then(|it| path::join("", it.to_str()?))
    } else {
        path::join(&repository.prefix, root)
    };
    let from_top = from_top.ok_or_else(|| format!("`{root}` is outside the repository"))?;

    let folders: Vec<_> = path::ancestors(&from_top).filter(|it| !it.is_empty()).collect();
    let listing = ["--literal-pathspecs", "ls-tree", "-z", "-d", "--full-tree", tip, "--"];
    let is_committed_submodule = || {
        let entries = repository.ask(&[&listing[..], &folders].concat())?.unwrap_or_default();
        let submodules = entries.split('\0').filter_map(|entry| entry.strip_prefix("160000"));
        Result::Ok(
            submodules.filter_map(|it| it.split_once('\t')).any(|it| folders.contains(&it.1)),
        )
    };
    if folders.iter().any(|folder| repository.top.join(folder).join(".git").exists())
        || !folders.is_empty() && is_committed_submodule()?
    {
        let advice = "which has a history of its own: ask from inside it";
        return Err(format!("`{root}` is a submodule or is inside one, {advice}").into());
    }
    Ok(from_top)
}

/// A typo must not pass for a path with no records.
pub fn check_known(repository: &Repository, tip: &str, from_top: &str, root: &str) -> Result<()> {
    let touching = ["rev-list", "-1", "--full-history", tip, "--", &path::pathspec(from_top)];
    if repository.top.join(from_top).symlink_metadata().is_ok()
        || repository.ask(&touching)?.is_some_and(|commit| !commit.is_empty())
    {
        return Ok(());
    }
    Err(repository.lacking(format!("`{root}` does not exist, and no commit ever touched it")))
}

/// Those of a commit's records that concern the root.
pub fn concerning(root: &str, commit: &Commit, records: Vec<Record>) -> Vec<Record> {
    // None for a record with no baselines.
    let names_a_file = |record: &Record| {
        baselines(&record.head).iter().map(|it| path::is_under(&it.path, root)).max()
    };
    let naming: Vec<_> = records.iter().map(names_a_file).collect();
    let (is_changed, is_explained) = (!commit.changes.is_empty(), naming.contains(&Some(true)));
    let is_kept = |names_a_file| match names_a_file {
        Some(true) => true,
        Some(false) => is_changed && !is_explained,
        None => is_changed,
    };
    records.into_iter().zip(naming).filter(|it| is_kept(it.1)).map(|it| it.0).collect()
}
