//! Splits git's log into commits, holding one at a time, and keeps the records that were asked for.

use std::{
    io::{self, BufRead, Read},
    ops::ControlFlow,
};

use super::Filter;
use crate::message::{MAX_BYTES, parse};

/// NUL ends each commit, since it is the one byte that git keeps out of messages. The other
/// options undo settings that would change the output.
pub const ARGUMENTS: [&str; 8] = [
    "log",
    "-z",
    "--format=%H %aI%n%B",
    "--encoding=UTF-8",
    "--fixed-strings",
    "--no-color",
    "--no-follow",
    "--no-show-signature",
];

/// More than the line with the id and the date takes.
const HEADER_BYTES: usize = 256;

pub struct Commit {
    pub sha: String,
    pub at: String,
    pub record: parse::Record,
}

#[derive(Default)]
pub struct Found {
    pub commits: Vec<Commit>,
    pub bounded: Vec<String>,
}

/// Breaks off at the first result past the limit.
pub fn scan(
    mut log: impl BufRead,
    filter: &Filter,
    limit: usize,
) -> io::Result<ControlFlow<Found, Found>> {
    let mut found = Found::default();
    let mut bytes = Vec::new();
    while log.by_ref().take((HEADER_BYTES + MAX_BYTES) as u64).read_until(0, &mut bytes)? > 0 {
        if bytes.pop_if(|last| *last == 0).is_none() {
            log.skip_until(0)?;
        }
        let text = String::from_utf8_lossy(&bytes);
        let (header, message) = text.split_once('\n').unwrap_or((&text, ""));
        let (sha, at) = header.split_once(' ').unwrap_or((header, ""));

        let records = parse::records(message, |entry, json| filter.matches(entry, json))
            .unwrap_or_else(|cause| {
                found.bounded.push(format!("commit {sha} could not be read: {cause}"));
                Vec::new()
            });
        for record in
            records.into_iter().filter(|record| filter.is_empty() || !record.entries.is_empty())
        {
            if found.commits.len() == limit {
                found.bounded.push(format!("there are more results than the limit of {limit}"));
                return Ok(ControlFlow::Break(found));
            }
            found.commits.push(Commit { sha: sha.into(), at: at.into(), record });
        }
        bytes.clear();
    }
    Ok(ControlFlow::Continue(found))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::render;

    fn commit(sha: &str, subject: &str) -> Vec<u8> {
        let head = r#"[{"changelogVersion":1,"run":"r","commit":"c","at":"t","selection":"all","ungrouped":1}]"#;
        let message = render::message(String::new(), head).unwrap();
        [format!("{sha} date\n{subject}\n").as_bytes(), b"\xff\n", &message.trailers, b"\0"]
            .concat()
    }

    #[test]
    fn it_reads_one_result_past_the_limit_and_no_further() {
        let log = [commit("a", "\x1e"), commit("b", "\x1f"), b"unread".into()].concat();
        let mut rest = &log[..];
        let found = scan(&mut rest, &Filter::default(), 1).unwrap().break_value().unwrap();
        assert_eq!((found.commits.len(), found.bounded.len(), rest), (1, 1, &b"unread"[..]));
    }

    #[test]
    fn a_message_past_the_size_limit_is_named_and_passed_over() {
        let (huge, next) =
            (commit("huge", &"x".repeat(MAX_BYTES + HEADER_BYTES)), commit("next", ""));
        let found =
            scan(huge.chain(&next[..]), &Filter::default(), 9).unwrap().continue_value().unwrap();
        assert_eq!(found.commits[0].sha, "next");
        assert!(
            found.bounded[0].starts_with("commit huge could not be read: a commit message may be")
        );
    }
}
