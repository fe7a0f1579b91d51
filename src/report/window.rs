//! A sliding view of a file. Memory follows the largest value rather than the file, and the bytes
//! stay in cache: first touching a file's worth of memory takes as long as parsing it.

use std::io::{self, Read};

use memchr::{memchr_iter, memrchr};
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::Failure;
use crate::json;

pub const WINDOW_BYTES: usize = 64 << 10;

const SHOWN_BYTES: usize = 12;

/// Counted from 1, with the column in characters.
#[derive(Clone, Copy)]
struct Position {
    line: usize,
    column: usize,
}

pub struct Window<R> {
    source: R,
    /// How many bytes to take from the source at a time.
    step: usize,
    bytes: Vec<u8>,
    /// How many of `bytes` have been dealt with.
    done: usize,
    /// `bytes` reach the end of the source.
    is_last: bool,
    start: Position,
}

impl<R: Read> Window<R> {
    pub fn new(source: R, step: usize) -> Self {
        let start = Position { line: 1, column: 1 };
        Self { source, step, bytes: Vec::new(), done: 0, is_last: false, start }
    }

    /// What follows the next white space. It is empty only at the end, and seldom cuts a value.
    #[inline]
    pub fn rest(&mut self) -> io::Result<&[u8]> {
        loop {
            let is_space = |byte: &&u8| matches!(byte, b' ' | b'\n' | b'\r' | b'\t');
            self.done += self.bytes[self.done..].iter().take_while(is_space).count();
            if self.is_last || self.bytes.len() - self.done > self.step / 8 {
                return Ok(&self.bytes[self.done..]);
            }
            self.slide()?;
        }
    }

    pub fn advance(&mut self, length: usize) {
        self.done += length;
    }

    /// Passes over this punctuation if it is next.
    pub fn skip(&mut self, byte: u8) -> io::Result<bool> {
        let is_next = self.rest()?.first() == Some(&byte);
        self.done += usize::from(is_next);
        Ok(is_next)
    }

    /// The whole text of the next value, whose syntax is sound.
    pub fn value(&mut self) -> Result<&[u8], Failure> {
        loop {
            let rest = self.rest()?;
            let outcome = json::first::<IgnoredAny>(Deserializer::from_slice(rest));
            let reached = outcome.as_ref().map_or_else(|error| offset_of(error, rest), |it| it.1);
            // A number may go on in the next window, whether or not it is whole so far.
            let is_at_end = reached >= rest.len();
            if is_at_end && !self.is_last {
                self.slide()?;
            } else if let Err(error) = outcome {
                let cause = json::without_position(&error);
                let is_cut = error.is_eof() || is_at_end && cause == "invalid number";
                self.done += reached - usize::from(!is_cut);
                return Err(self.unexpected(&cause));
            } else {
                self.done += reached;
                return Ok(&self.bytes[self.done - reached..self.done]);
            }
        }
    }

    /// The error for what stands next.
    pub fn unexpected(&mut self, cause: &str) -> Failure {
        let Position { line, column } = self.position();
        let rest = &self.bytes[self.done..];
        let shown = rest[..rest.len().min(SHOWN_BYTES)].split(|&byte| byte == b'\n').next();
        let found = String::from_utf8_lossy(shown.unwrap_or_default());
        Failure::Syntax(match rest {
            [] => format!("the report is cut short at line {line}, column {column}"),
            _ => format!("not JSON at line {line}, column {column}: {cause} at {found:?}"),
        })
    }

    /// What is left at least doubles, so that a large value is not parsed over and over.
    fn slide(&mut self) -> io::Result<()> {
        self.start = self.position();
        self.bytes.drain(..std::mem::take(&mut self.done));
        let wanted = self.step.max(self.bytes.len());
        self.bytes.try_reserve(wanted)?;
        self.is_last =
            (&mut self.source).take(wanted as u64).read_to_end(&mut self.bytes)? < wanted;
        Ok(())
    }

    fn position(&self) -> Position {
        let before = &self.bytes[..self.done];
        let (column, line) = match memrchr(b'\n', before) {
            Some(end) => (1, &before[end + 1..]),
            None => (self.start.column, before),
        };
        let lines = bytecount::count(before, b'\n');
        Position { line: self.start.line + lines, column: column + bytecount::num_chars(line) }
    }
}

/// How many bytes serde_json had looked at when it failed.
fn offset_of(error: &serde_json::Error, bytes: &[u8]) -> usize {
    let line_end = error.line().checked_sub(2).and_then(|nth| memchr_iter(b'\n', bytes).nth(nth));
    line_end.map_or(0, |end| end + 1) + error.column()
}
