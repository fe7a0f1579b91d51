//! Reads records out of a message. They stay JSON text for V8 to parse, so unknown keys and lone
//! surrogates come back as they were stored.

use std::fmt::Display;

use super::{
    VERSION, check_size, payload,
    trailer::{Kind, Trailer, is_remnant, last_line_start, line_number, trailers},
};
use crate::{
    changelog::schema::{Entry, Head},
    error::{Error, Result},
    json::{Item, Source},
};

/// V8 maps fresh pages for each string above 128 KiB, which costs a third as much as parsing it.
const PIECE_BYTES: usize = 64 << 10;

pub struct Record {
    /// The head, and then arrays of entries.
    pub pieces: Vec<String>,
}

impl Record {
    fn new(head: &str) -> Self {
        Self { pieces: vec![head.into()] }
    }

    fn push(&mut self, entry: &str) {
        match self.pieces[1..].last_mut().filter(|piece| piece.len() + entry.len() < PIECE_BYTES) {
            Some(piece) => {
                piece.pop();
                piece.extend([",", entry, "]"]);
            }
            None => self.pieces.push(["[", entry, "]"].concat()),
        }
    }

    fn has_head(&self) -> bool {
        !self.pieces[0].is_empty()
    }

    pub fn has_entries(&self) -> bool {
        self.pieces.len() > 1
    }
}

/// Every record in the message, with the entries that `keep` chooses. All of them are checked.
pub fn records(message: &str, keep: impl Fn(&Entry) -> bool) -> Result<Vec<Record>> {
    check_size(message.len())?;
    let reader = Reader(message);
    let mut records = Vec::<Record>::new();
    let mut buffer = Vec::new();
    let mut first_stray = None;
    let mut previous_end = None;

    for trailer in trailers(message) {
        reader.check_gap(previous_end.replace(trailer.end), Some(trailer.start))?;
        let json = reader.json_of(&trailer, &mut buffer)?;
        let source = Source::new(json);
        let not_json = |_| reader.damaged(trailer.start, "its payload is not whole JSON");
        let mistyped = |fault| reader.damaged(trailer.start, fault);
        if trailer.kind == Kind::Run {
            Head::check(source.read().map_err(not_json)?).map_err(mistyped)?;
            match records.last_mut() {
                Some(strays) if !strays.has_head() => strays.pieces[0] = json.into(),
                _ => records.push(Record::new(json)),
            }
            continue;
        }
        let entry = Entry::check(source.read().map_err(not_json)?).map_err(mistyped)?;
        if records.is_empty() {
            first_stray = Some(trailer.start);
            records.push(Record::new(""));
        }
        if let Some(record) = records.last_mut().filter(|_| keep(&entry)) {
            record.push(json);
        }
    }
    reader.check_gap(previous_end, None)?;

    match first_stray {
        Some(start) if records.len() > 1 || !records[0].has_head() => {
            Err(reader.damaged(start, "it is a change that belongs to no run trailer"))
        }
        _ => Ok(records),
    }
}

pub fn only_record(message: &str) -> Result<Option<Record>> {
    let mut records = records(message, |_| true)?;
    match records.len() {
        0 | 1 => Ok(records.pop()),
        count => Err(Error::Range(format!(
            "this message records more than one run ({count}), as a squash does: read it with parseCommitRecords"
        ))),
    }
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn json_of<'b>(&self, trailer: &Trailer, buffer: &'b mut Vec<u8>) -> Result<&'b str> {
        let Trailer { version, start, .. } = *trailer;
        if version != VERSION {
            let line = line_number(self.0, start);
            return Err(Error::Range(format!(
                "the trailer on line {line} is {version:.20}, and this release understands {VERSION}: upgrade changeledger"
            )));
        }
        if trailer.payload.is_empty() {
            return Err(self.damaged(start, "its payload is missing"));
        }
        payload::decode(trailer.payload, buffer)
            .ok_or_else(|| self.damaged(start, "its payload is not UTF-8 in base64"))
    }

    /// Looks at the lines that touch the trailer before a gap and the one after it.
    fn check_gap(&self, after: Option<usize>, before: Option<usize>) -> Result<()> {
        let start = after.unwrap_or(0);
        let gap = &self.0[start..before.unwrap_or(self.0.len())];
        let touching = [after.map(|_| 0), before.map(|_| last_line_start(gap))];
        match touching
            .into_iter()
            .flatten()
            .find(|&line| !gap.is_empty() && is_remnant(&gap[line..]))
        {
            Some(line) => Err(self.damaged(start + line, "it was cut or split before its payload")),
            None => Ok(()),
        }
    }

    fn damaged(&self, start: usize, cause: impl Display) -> Error {
        let line = line_number(self.0, start);
        Error::Syntax(format!("the trailer on line {line} cannot be read: {cause}"))
    }
}
