//! A report file, read into just what derivation and selection need.

mod document;
mod head;
mod observation;
mod observations;
pub mod select;
mod split;
mod window;

use std::{
    fs::File,
    io::{self, Read, Seek},
};

use document::{Document, Failure};
pub use observations::Observations;
pub use window::WINDOW_BYTES;

use crate::{
    error::{Error, Result},
    json::Located,
};

pub const MAX_BYTES: u64 = 2 << 30;

/// Of observations, and of regions. `lib/check.js` has the same limit for objects.
const MAX_ITEMS: usize = 10_000_000;

pub struct Report {
    /// `run`, `intent` and `drift` as a JSON object, which `lib/` reads as it does an object report.
    pub head: String,
    pub observations: Observations,
}

impl Report {
    pub fn open(path: &str) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::system(&cause, "open", path))?;
        let metadata = file.metadata().map_err(|cause| Error::system(&cause, "fstat", path))?;
        // A pipe does not know its length, and can only be read straight through.
        Self::read(file, if metadata.is_file() { metadata.len() } else { 0 }, path)
    }

    pub fn parse(bytes: &[u8], name: &str) -> Result<Self> {
        Self::read(io::Cursor::new(bytes), bytes.len() as u64, name)
    }

    fn read(source: impl Read + Seek + Send, length: u64, name: &str) -> Result<Self> {
        let document = match length {
            0..=MAX_BYTES => split::read(source, length),
            _ => Err(Failure::TooLarge),
        };
        let Document { head, observations, .. } = document.map_err(|failure| match failure {
            Failure::Io(cause) => Error::system(&cause, "read", name),
            Failure::TooLarge => Error::Range(format!("{name}: a report may be at most 2 GiB")),
            Failure::Syntax(cause) => Error::Syntax(format!("{name}: {cause}")),
        })?;
        let not_a_report = |fault: Box<_>| Error::in_report(name, &fault);
        let head = head.into_json().at("report").map_err(not_a_report)?;
        let mut observations =
            observations.at("observations").at("report").map_err(not_a_report)?;
        if observations.longest_list() > MAX_ITEMS {
            let limit = format!("at most {MAX_ITEMS} observations and as many regions");
            return Err(Error::Range(format!("{name}: a report may hold {limit}")));
        }
        observations.shrink_to_fit();
        Ok(Self { head, observations })
    }
}
