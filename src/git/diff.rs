//! git's raw diff format with `-z`, of one parent or of several.

use std::io::{self, BufRead};

use super::{Result, path, process::Process};

const SUBMODULE_MODE: &str = "160000";

/// What happened at one path.
#[derive(Debug, PartialEq)]
pub struct Change {
    pub path: String,
    /// The id of what is there afterwards.
    pub blob: String,
    pub kind: Kind,
}

#[derive(Debug, PartialEq)]
pub enum Kind {
    /// No parent had these bytes there, and none had them at a path that is gone.
    Written,
    /// From these paths, with the bytes unchanged.
    Moved(Vec<String>),
    ModeOnly,
    /// The path no longer holds a file.
    Deleted,
    Submodule,
    Unmerged,
}

/// All the output of `diff-tree` or `diff-index`.
pub fn read(mut process: Process) -> Result<Vec<Change>> {
    let changes = read_changes(&mut process.output)?;
    process.finish().map(|()| changes)
}

/// Reads up to the next commit of a log, or the end.
pub fn read_changes(output: &mut impl BufRead) -> io::Result<Vec<Change>> {
    let mut changes = Vec::new();
    loop {
        match output.fill_buf()?.first() {
            Some(b'\n' | b'\0') => output.consume(1),
            Some(b':') => changes.extend(read_change(output)?),
            _ => return Ok(changes),
        }
    }
}

/// A colon for each parent; modes and then ids, each with the result last; a status for each parent.
fn read_change(output: &mut impl BufRead) -> io::Result<Option<Change>> {
    let header = field(output)?;
    let words: Vec<_> = header.trim_start_matches(':').split(' ').collect();
    let parents = header.bytes().take_while(|&byte| byte == b':').count();
    // Output is cut only where git has failed, and its failure says more.
    let Some((statuses, words)) = words.split_last().filter(|it| it.1.len() == 2 * (parents + 1))
    else {
        return Ok(None);
    };
    let (modes, ids) = words.split_at(parents + 1);

    let mut sources = Vec::new();
    for status in statuses.bytes().take(parents) {
        if parents > 1 || status == b'R' {
            let earlier_path = field(output)?;
            sources.extend((status == b'R').then_some(earlier_path));
        }
    }
    let was_file = modes[..parents].iter().any(|mode| !matches!(*mode, SUBMODULE_MODE | "000000"));
    let kind = match modes[parents] {
        _ if *statuses == "U" => Kind::Unmerged,
        SUBMODULE_MODE | "000000" if was_file => Kind::Deleted,
        SUBMODULE_MODE | "000000" => Kind::Submodule,
        _ if !sources.is_empty() => Kind::Moved(sources),
        _ if ids[..parents].contains(&ids[parents]) => Kind::ModeOnly,
        _ => Kind::Written,
    };
    Ok(Some(Change { path: field(output)?, blob: ids[parents].into(), kind }))
}

fn field(output: &mut impl BufRead) -> io::Result<String> {
    let mut bytes = Vec::new();
    output.read_until(0, &mut bytes)?;
    bytes.pop();
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| path::from_git(error.as_bytes())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_merge_lists_a_path_for_each_parent_and_any_of_them_may_be_a_move() {
        let mut log = &b"\n::1 1 1 a b b MR\0new\0:old\0new\0:1 2 a a M\0:x\0\0next"[..];
        let kinds = read_changes(&mut log).unwrap().into_iter().map(|it| (it.path, it.kind));
        let expected =
            [("new".into(), Kind::Moved(vec![":old".into()])), (":x".into(), Kind::ModeOnly)];
        assert_eq!((Vec::from_iter(kinds), log), (expected.into(), &b"next"[..]));
    }
}
