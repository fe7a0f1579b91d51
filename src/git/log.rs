//! git's log, a commit at a time.

use std::io::{self, BufRead, Read};

use serde::Serialize;

use super::{
    Repository, Result,
    diff::{Change, read_changes},
    path,
    process::Process,
};
use crate::message::MAX_BYTES;

/// NUL ends each commit, since it is the one byte that git keeps out of messages. `--date-order`
/// puts a commit before its ancestors whatever their clocks say, and `--full-history` hides no side
/// of a merge. The options from `--encoding` on undo settings that would change the output.
const ARGUMENTS: [&str; 15] = [
    "log",
    "-z",
    "--format=%H%n%P%n%aI%n%an%n%B",
    "--date-order",
    "--full-history",
    "--encoding=UTF-8",
    "--fixed-strings",
    "--no-abbrev",
    "--no-color",
    "--no-follow",
    "--no-notes",
    "--no-relative",
    "--no-show-signature",
    "--root",
    "-O/dev/null",
];

/// More than the lines before the message take.
const HEADER_BYTES: usize = 64 << 10;

/// What an answer says of a commit.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub sha: String,
    pub at: String,
    pub author: String,
    pub title: String,
}

pub struct Commit {
    pub summary: Summary,
    pub has_parents: bool,
    /// Cut just past the limit on a message's size.
    pub message: String,
    /// Only where the log was asked for a diff.
    pub changes: Vec<Change>,
}

/// The history of `tip`, less that of `excluded`.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub tip: &'a str,
    pub excluded: Option<&'a str>,
}

pub struct Log(Process);

impl Log {
    pub fn start(
        repository: &Repository,
        span: Span,
        options: &[&str],
        paths: &[String],
    ) -> Result<Self> {
        let excluded = span.excluded.map(|commit| format!("^{commit}"));
        let pathspecs: Vec<_> = paths.iter().map(|it| path::pathspec(it)).collect();
        let mut arguments = [&ARGUMENTS[..], options, &[span.tip]].concat();
        arguments.extend(excluded.as_deref().into_iter().chain(["--"]));
        arguments.extend(pathspecs.iter().map(String::as_str));
        repository.start(&arguments).map(Self)
    }

    pub fn next_commit(&mut self) -> Result<Option<Commit>> {
        let commit = read_commit(&mut self.0.output)?;
        if commit.is_none() {
            self.0.finish()?;
        }
        Ok(commit)
    }
}

pub fn read_commit(log: &mut impl BufRead) -> io::Result<Option<Commit>> {
    let mut bytes = Vec::new();
    if log.take((HEADER_BYTES + MAX_BYTES) as u64).read_until(0, &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.pop_if(|last| *last == 0).is_none() {
        log.skip_until(0)?;
    }
    let mut message = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    let mut lines = message.split('\n');
    let [sha, parents, at, author, title] = [(); 5].map(|()| lines.next().unwrap_or_default());
    let header_length = sha.len() + parents.len() + at.len() + author.len() + 4;
    let has_parents = !parents.is_empty();
    let [sha, at, author, title] =
        [sha, at, author, title.trim_end_matches('\r')].map(String::from);
    message.drain(..header_length.min(message.len()));
    let summary = Summary { sha, at, author, title };
    Ok(Some(Commit { summary, has_parents, message, changes: read_changes(log)? }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_past_the_size_limit_is_cut_past_it_and_the_next_commit_is_read() {
        let huge = io::repeat(b'x').take((MAX_BYTES + 2 * HEADER_BYTES) as u64);
        let log =
            b"huge\n\nat\nme\ntitle\n".chain(huge).chain(&b"\0next\np\nat\nme\n\xff\r\nb\0"[..]);
        let mut log = io::BufReader::new(log);
        assert!(read_commit(&mut log).unwrap().unwrap().message.len() > MAX_BYTES);
        let next = read_commit(&mut log).unwrap().unwrap();
        assert_eq!((&*next.summary.title, &*next.message), ("\u{fffd}", "\u{fffd}\r\nb"));
        assert!(next.has_parents && read_commit(&mut log).unwrap().is_none());
    }
}
