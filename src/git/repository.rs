use std::path::{Path, PathBuf};

use super::{
    Children, Result, hook,
    process::{Git, Process},
};

/// It brought `--diff-merges=first-parent`.
const LEAST_VERSION: [u32; 2] = [2, 31];

const DEEPEN: &str = "run `git fetch --unshallow`, or clone with a greater depth";

/// The repository that holds a folder.
pub struct Repository {
    git: Git,
    cwd: PathBuf,
    /// The working tree's top, with no links in it.
    pub top: PathBuf,
    /// From there to `cwd`: empty, or with a slash at its end.
    pub prefix: String,
    pub is_shallow: bool,
}

impl Repository {
    /// `env` is the caller's `process.env`, which in a worker or under jest is not the process's.
    pub fn open(cwd: &Path, env: Vec<(String, String)>, children: Children) -> Result<Self> {
        let mut git = Git::find(env, children)?;
        let pending = hook::set_aside(&mut git);
        let version = git.start(cwd, &["version"])?;
        let place = git.start(cwd, &["rev-parse", "--is-shallow-repository", "--show-prefix"])?;
        let place = place.answer()?.unwrap_or_default();
        check_version(&version.answer()?.unwrap_or_default())?;

        let (is_shallow, prefix) = place.split_once('\n').unwrap_or((&place, ""));
        let cwd = dunce::canonicalize(cwd)?;
        let top = cwd.ancestors().nth(prefix.matches('/').count()).unwrap_or(&cwd).to_owned();
        hook::restore(&mut git, &top, &pending)?;
        Ok(Self { git, cwd, top, prefix: prefix.into(), is_shallow: is_shallow == "true" })
    }

    pub fn start(&self, arguments: &[&str]) -> Result<Process> {
        self.git.start(&self.cwd, arguments)
    }

    /// What git printed, or nothing where it answered "no".
    pub fn ask(&self, arguments: &[&str]) -> Result<Option<String>> {
        self.start(arguments)?.answer()
    }

    /// The commit that `until` names, or else that of HEAD, which is none before the first commit.
    pub fn tip(&self, until: Option<&str>) -> Result<Option<String>> {
        if let Some(until) = until.filter(|&until| until != "HEAD") {
            return self.commit_named(until).map(Some);
        }
        let head = self.resolve("HEAD")?;
        if head.is_none() && self.ask(&["symbolic-ref", "--quiet", "HEAD"])?.is_none() {
            return Err(String::from("the repository's HEAD is broken").into());
        }
        Ok(head)
    }

    /// Only an object id goes on to other commands, so the caller's text never acts as an option.
    pub fn commit_named(&self, revision: &str) -> Result<String> {
        let resolve = |revision: &str| self.resolve(revision).ok().flatten();
        // In two steps, because a revision such as `:/text` would take the suffix for more text.
        let commit = resolve(revision).and_then(|object| resolve(&format!("{object}^{{commit}}")));
        commit.ok_or_else(|| {
            self.lacking(format!("`{revision}` is not a revision of this repository"))
        })
    }

    /// The merge base of `since` and a commit.
    pub fn fork_of(&self, since: &str, tip: Option<&str>) -> Result<String> {
        let commit = self.commit_named(since)?;
        let base = tip.map(|tip| self.ask(&["merge-base", &commit, tip])).transpose()?.flatten();
        base.ok_or_else(|| self.lacking(format!("there is no merge base with `{since}`")))
    }

    /// A failure that a shallow clone may have caused.
    pub fn lacking(&self, what: String) -> super::Failure {
        match self.is_shallow {
            true => format!("{what}, as far as this shallow clone goes: {DEEPEN}").into(),
            false => what.into(),
        }
    }

    /// For `bounded`.
    pub fn shallow_bound(&self) -> Option<String> {
        let effect =
            "older records are missing and its oldest commit seems to have written every file";
        self.is_shallow.then(|| format!("this is a shallow clone, so {effect}: {DEEPEN}"))
    }

    fn resolve(&self, revision: &str) -> Result<Option<String>> {
        let answer =
            self.ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", revision])?;
        Ok(answer.filter(|id| id.bytes().all(|digit| digit.is_ascii_hexdigit())))
    }
}

/// Such as `git version 2.39.5 (Apple Git-154)`.
fn check_version(answer: &str) -> Result<()> {
    let numbers = answer.trim_start_matches("git version ").split('.');
    if numbers.map_while(|number| number.parse::<u32>().ok()).ge(LEAST_VERSION) {
        return Ok(());
    }
    let [major, minor] = LEAST_VERSION;
    Err(format!("changeledger needs git {major}.{minor} or later, and found {answer}").into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_least_version_is_pinned_on_both_sides() {
        let is_enough = |version| super::check_version(&format!("git version {version}")).is_ok();
        assert!(
            ["2.31.0", "2.39.5 (Apple Git-154)", "2.100.1.windows.1", "3.0.0"].map(is_enough)
                == [true; 4]
        );
        assert!(["2.30.9", "2.4.0", "1.99.0", ""].map(is_enough) == [false; 4]);
    }
}
