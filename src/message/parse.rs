//! Reads records out of a message. They stay JSON text for V8 to parse, so unknown keys and lone
//! surrogates come back as they were stored.

use std::fmt::Display;

use serde::Deserialize;
use sha2::{Digest as _, Sha256};

use super::{
    VERSION, check_size, payload,
    trailer::{Kind, Trailer, is_remnant, last_line_start, line_number, trailers},
};
use crate::{
    changelog::record::{Entry, Head},
    error::{Error, Result},
    json::{self, Object, StoredObject},
};

/// V8 maps fresh pages for each string above 128 KiB, which costs a third as much as parsing it.
const PIECE_BYTES: usize = 64 << 10;

pub type Digest = [u8; 32];

/// JSON texts that have been checked.
#[derive(Default)]
pub struct Record {
    pub head: String,
    pub entries: Vec<StoredEntry>,
}

pub struct StoredEntry {
    json: String,
    /// A search gives only the entries that match it.
    pub is_given: bool,
}

impl Record {
    pub fn fields(&self) -> Head<'_> {
        json::parse::<StoredObject<_>>(&self.head).expect("it was checked").0
    }

    /// The same for every copy of a record, in whichever commit.
    pub fn digest(&self) -> Digest {
        let head = Sha256::new_with_prefix(&self.head);
        self.entries.iter().fold(head, |all, entry| all.chain_update(&entry.json)).finalize().into()
    }

    /// The head, and then arrays of entries, as `lib/changelog/record.js` takes them.
    pub fn pieces(&self) -> Vec<String> {
        let mut pieces = vec![self.head.clone()];
        for StoredEntry { json, .. } in self.entries.iter().filter(|entry| entry.is_given) {
            match pieces[1..].last_mut().filter(|piece| piece.len() + json.len() < PIECE_BYTES) {
                Some(piece) => {
                    piece.pop();
                    piece.extend([",", json, "]"]);
                }
                None => pieces.push(["[", json, "]"].concat()),
            }
        }
        pieces
    }
}

/// Every record in the message. `is_given` gets each entry and its JSON.
pub fn records(message: &str, is_given: impl Fn(&Entry, &str) -> bool) -> Result<Vec<Record>> {
    check_size(message.len())?;
    let reader = Reader(message);
    let mut records = Vec::<Record>::new();
    let mut first_stray = None;
    let mut previous_end = None;

    for trailer in trailers(message) {
        reader.check_gap(previous_end.replace(trailer.end), Some(trailer.start))?;
        let json = reader.json_of(&trailer)?;
        if trailer.kind == Kind::Run {
            reader.checked::<Head>(&json, &trailer)?;
            match records.last_mut() {
                Some(strays) if strays.head.is_empty() => strays.head = json,
                _ => records.push(Record { head: json, entries: Vec::new() }),
            }
            continue;
        }
        let is_given = is_given(&reader.checked(&json, &trailer)?, &json);
        if records.is_empty() {
            first_stray = Some(trailer.start);
            records.push(Record::default());
        }
        if let Some(record) = records.last_mut() {
            record.entries.push(StoredEntry { json, is_given });
        }
    }
    reader.check_gap(previous_end, None)?;

    match first_stray {
        Some(start) if records.len() > 1 || records[0].head.is_empty() => {
            Err(reader.damaged(start, "it is a change that belongs to no run trailer"))
        }
        _ => Ok(records),
    }
}

pub fn only_record(message: &str) -> Result<Option<Record>> {
    let mut records = records(message, |_, _| true)?;
    match records.len() {
        0 | 1 => Ok(records.pop()),
        count => Err(Error::Range(format!(
            "this message records more than one run ({count}), as a squash does: read it with parseCommitRecords"
        ))),
    }
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn json_of(&self, trailer: &Trailer) -> Result<String> {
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
        payload::decode(trailer.payload)
            .ok_or_else(|| self.damaged(start, "its payload is not UTF-8 in base64"))
    }

    fn checked<'j, T: Deserialize<'j>>(&self, json: &'j str, trailer: &Trailer) -> Result<T> {
        // A string that is read as bytes may hold a raw control character, which JSON forbids.
        let has_controls = json.bytes().fold(false, |found, byte| found | (byte < b' '));
        let parsed = json::parse::<StoredObject<T>>(json);
        if (has_controls || parsed.is_err()) && !json::is_valid(json) {
            return Err(self.damaged(trailer.start, "its payload is not whole JSON"));
        }
        parsed.map(|Object(value)| value).map_err(|fault| self.damaged(trailer.start, fault))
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
