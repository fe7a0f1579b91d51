//! Reads a large report on several cores.
//!
//! The file is cut at commas that seem to stand between two observations, and each part is closed
//! into a report of its own. The guess was right exactly when every part then reads as one list of
//! observations. Otherwise the file is read straight through, which also words any error.

use std::{
    io::{self, Read, Seek, SeekFrom},
    num::NonZero,
    ops::Range,
    sync::{LazyLock, Mutex},
    thread,
};

use super::{
    document::{Document, Failure},
    window::WINDOW_BYTES,
};

/// Starting a thread costs as much as reading about a fifth of this.
const LEAST_PART_BYTES: u64 = 512 << 10;
const MOST_PARTS: usize = 8;

const OPENING: &[u8] = br#"{"observations":["#;
const CLOSING: &[u8] = b"]}";

pub fn read(mut source: impl Read + Seek + Send, length: u64) -> Result<Document, Failure> {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    let worthwhile = (length / LEAST_PART_BYTES).min(MOST_PARTS as u64);
    if worthwhile > 1 {
        if let Some(document) = in_parts(&mut source, length, worthwhile.min(*CORES as u64)) {
            return Ok(document);
        }
        source.rewind().map_err(Failure::Io)?;
    }
    Document::read(source, WINDOW_BYTES)
}

fn in_parts(source: impl Read + Seek + Send, length: u64, parts: u64) -> Option<Document> {
    let source = &Mutex::new(source);
    let mut commas: Vec<_> =
        (1..parts).filter_map(|n| comma_after(source, length * n / parts)).collect();
    commas.dedup();
    let first_end = *commas.first()?;

    let read_part = |opening: &[u8], range, closing: &[u8]| {
        let part =
            Document::read(opening.chain(Section { source, range }).chain(closing), WINDOW_BYTES)
                .ok()?;
        let is_one_list =
            part.observations_keys == 1 && (closing.is_empty() || part.ends_with_observations);
        // A fault's index would count from the start of the part.
        let observations =
            part.observations.ok().filter(|it| is_one_list && it.selection_fault.is_none());
        Some((part.head, observations?))
    };
    thread::scope(|scope| {
        let ends = commas[1..].iter().map(|&end| (end, CLOSING)).chain([(length, &[][..])]);
        let threads = commas.iter().zip(ends).map(|(comma, (end, closing))| {
            thread::Builder::new()
                .spawn_scoped(scope, move || read_part(OPENING, comma + 1..end, closing))
        });
        let threads: Vec<_> = threads.collect();
        let (mut head, mut observations) = read_part(&[], 0..first_end, CLOSING)?;
        for thread in threads {
            let later = thread.ok()?.join().ok()??;
            head.extend(later.0);
            observations.extend(later.1);
        }
        Some(Document {
            head,
            observations: Ok(observations),
            observations_keys: 1,
            ends_with_observations: true,
        })
    })
}

/// The comma of the first `}, {"subject"` in the bytes that follow `offset`.
fn comma_after(source: &Mutex<impl Read + Seek>, offset: u64) -> Option<u64> {
    let mut bytes = Vec::with_capacity(WINDOW_BYTES);
    Section { source, range: offset..offset + WINDOW_BYTES as u64 }.read_to_end(&mut bytes).ok()?;
    memchr::memmem::find_iter(&bytes, br#""subject""#).find_map(|key| {
        let before_brace = bytes[..key].trim_ascii_end().strip_suffix(b"{")?;
        let before_comma = before_brace.trim_ascii_end().strip_suffix(b",")?;
        before_comma.trim_ascii_end().ends_with(b"}").then_some(offset + before_comma.len() as u64)
    })
}

/// Threads take turns at one open file, since reading is a small share of their work.
struct Section<'a, S> {
    source: &'a Mutex<S>,
    range: Range<u64>,
}

impl<S: Read + Seek> Read for Section<'_, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut source =
            self.source.lock().map_err(|_| io::Error::other("another thread failed"))?;
        source.seek(SeekFrom::Start(self.range.start))?;
        let length = source.by_ref().take(self.range.end - self.range.start).read(buffer)?;
        self.range.start += length as u64;
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(from: usize) -> String {
        let observation = |n: usize| {
            let region = format!(
                r#"{{"pixels":{n},"cause":true,"fingerprint":"f{}","component":"c{}"}}"#,
                n % 7,
                n / 5
            );
            format!(
                r#"{{"subject":"s{n}","verdict":"changed","regions":[{region},{{"pixels":0,"cause":false,"file":"f{n}"}}]}}"#
            )
        };
        format!("[{}]", (from..from + 20).map(observation).collect::<Vec<_>>().join(" , "))
    }

    /// For how many part counts the guess held. Wherever it does, the result must be the plain one.
    fn successful_splits(report: &str) -> usize {
        let show = |it: Document| format!("{:?} {:?}", it.head.into_json(), it.observations);
        let plain = Document::read(report.as_bytes(), WINDOW_BYTES).ok().map(show);
        let split = (2..12)
            .filter_map(|parts| in_parts(io::Cursor::new(report), report.len() as u64, parts));
        split.map(|document| assert_eq!(Some(show(document)), plain)).count()
    }

    #[test]
    fn parts_add_up_to_the_whole() {
        let report = format!(
            r#"{{"intent":"a","run":1,"observations":{},"intent":"b","runVersion":1}}"#,
            list(0)
        );
        assert_eq!(successful_splits(&report), 10);
    }

    #[test]
    fn a_wrong_guess_is_never_believed() {
        let (short, decoy) = (r#"[{"subject":"a","verdict":"new"}]"#, list(100));
        for members in [
            format!(r#""observations":{short},"notObserved":{decoy}"#),
            format!(r#""notObserved":{decoy},"observations":{short}"#),
            format!(r#""observations":{decoy},"observations":{short}"#),
            format!(r#""observations":[{{"subject":"a","verdict":"new","inner":{decoy}}}]"#),
            format!(r#""observations":{}"#, &decoy[..decoy.len() - 1]),
        ] {
            assert_eq!(successful_splits(&format!(r#"{{"runVersion":1,{members}}}"#)), 0);
        }
    }
}
