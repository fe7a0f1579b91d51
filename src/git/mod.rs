//! The one home of running git: finding the repository, and reading its logs and diffs.

pub mod diff;
mod hook;
pub mod log;
pub mod path;
mod process;
mod repository;

use std::io;

pub use process::Children;
pub use repository::Repository;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Failure>;

/// Why a question about a repository has no answer.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    pub because: String,
    /// False where there is no git, or no repository for it to read.
    has_repository: bool,
}

impl Failure {
    fn no_repository(because: String) -> Self {
        Self { because, has_repository: false }
    }
}

impl From<String> for Failure {
    fn from(because: String) -> Self {
        Self { because, has_repository: true }
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        format!("git could not be run: {cause}").into()
    }
}
