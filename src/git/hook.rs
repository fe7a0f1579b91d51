//! The variables that git gives a hook. They describe the hook's repository, which need not be ours.

use std::path::Path;

use super::{Result, process::Git};

/// These would choose the repository, or change what a pathspec means.
const IGNORED: [&str; 11] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_PREFIX",
    "GIT_GRAFT_FILE",
    "GIT_SHALLOW_FILE",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_LITERAL_PATHSPECS",
];

/// The index of the commit under way, and the objects of a push that is not yet accepted.
const PENDING_STATE: [&[&str]; 2] =
    [&["GIT_INDEX_FILE"], &["GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES"]];

/// Takes them all out, and returns the pending state.
pub fn set_aside(git: &mut Git) -> Vec<(String, String)> {
    git.env.retain(|(name, _)| !IGNORED.contains(&name.as_str()));
    git.env.extract_if(.., |(name, _)| PENDING_STATE.concat().contains(&name.as_str())).collect()
}

/// Gives back the pending state, unless it is that of another repository than the one at `top`.
pub fn restore(git: &mut Git, top: &Path, pending: &[(String, String)]) -> Result<()> {
    let mut ours = Vec::new();
    for names in PENDING_STATE {
        let Some((_, path)) = pending.iter().find(|(name, _)| name == names[0]) else { continue };
        let path = top.join(path);
        let Some(folder) = path.parent().filter(|folder| folder.is_dir()) else { continue };
        let ask = |cwd| git.start(cwd, &["rev-parse", "--is-inside-git-dir", "--absolute-git-dir"]);
        let (theirs, own) = (ask(folder)?.answer().unwrap_or_default(), ask(top)?.answer()?);
        let owner = theirs.as_deref().and_then(|answer| answer.strip_prefix("true\n"));
        if owner.is_none() || owner == own.as_deref().and_then(|it| Some(it.split_once('\n')?.1)) {
            ours.extend(pending.iter().filter(|(name, _)| names.contains(&name.as_str())).cloned());
        }
    }
    git.env.extend(ours);
    Ok(())
}
