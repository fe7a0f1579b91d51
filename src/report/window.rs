//! A sliding view of a file's text. Memory follows the largest value rather than the file, and the
//! text stays in cache: first touching a file's worth of memory takes as long as parsing it.

use std::io::{self, Read};

use encoding_rs::{CoderResult, Decoder, UTF_8};
use memchr::{memchr_iter, memrchr};

pub const WINDOW_BYTES: usize = 64 << 10;

/// Counted from 1, with the column in characters.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

pub struct Window<R> {
    pub text: String,
    /// `text` reaches the end of the file.
    pub is_last: bool,
    /// Some bytes were not in the file's encoding, and stand as U+FFFD.
    pub has_replacements: bool,
    pub bytes_read: u64,
    start: Position,
    source: R,
    decoder: Decoder,
    bytes: Vec<u8>,
    /// The decoder touches all the room that it is given, so it is given only this.
    decoded: String,
}

impl<R: Read> Window<R> {
    pub fn new(source: R, step: usize) -> Self {
        Self {
            text: String::new(),
            is_last: false,
            has_replacements: false,
            bytes_read: 0,
            start: Position { line: 1, column: 1 },
            source,
            // It follows a byte order mark to UTF-16.
            decoder: UTF_8.new_decoder(),
            bytes: vec![0; step],
            decoded: "\0".repeat(WINDOW_BYTES / 4),
        }
    }

    /// Drops the first `done` bytes and reads on. What is left at least doubles, so that a large
    /// value is not parsed over and over.
    pub fn slide(&mut self, done: usize) -> io::Result<()> {
        self.start = self.position(done);
        self.text.drain(..done);
        let wanted = 2 * self.text.len();
        while !self.is_last && self.text.len() <= wanted {
            match self.source.read(&mut self.bytes) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                length => self.decode(length?)?,
            }
        }
        Ok(())
    }

    fn decode(&mut self, length: usize) -> io::Result<()> {
        self.is_last = length == 0;
        self.bytes_read += length as u64;
        let mut bytes = &self.bytes[..length];
        loop {
            let (result, read, written, replaced) =
                self.decoder.decode_to_str(bytes, &mut self.decoded, self.is_last);
            self.has_replacements |= replaced;
            self.text.try_reserve(written)?;
            self.text.push_str(&self.decoded[..written]);
            bytes = &bytes[read..];
            if result == CoderResult::InputEmpty {
                return Ok(());
            }
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        let before = &self.text.as_bytes()[..offset.min(self.text.len())];
        let (column, line) = match memrchr(b'\n', before) {
            Some(end) => (1, &before[end + 1..]),
            None => (self.start.column, before),
        };
        Position {
            line: self.start.line + memchr_iter(b'\n', before).count(),
            column: column + bytecount::num_chars(line),
        }
    }
}
