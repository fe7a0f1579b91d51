//! Reads a large report on several cores.
//!
//! The file is cut at commas that seem to stand between two observations. The guess was right
//! exactly when each part then ends after an observation. Otherwise the file is read straight
//! through, which also words any error.

use std::{
    io::{self, Read, Seek, SeekFrom},
    num::NonZero,
    ops::Range,
    sync::{LazyLock, Mutex},
    thread,
};

use super::{
    Failure, MAX_BYTES,
    part::{Cuts, Part},
    window::WINDOW_BYTES,
};

/// Starting a thread costs as much as reading about a fifth of this.
const LEAST_PART_BYTES: u64 = 512 << 10;
const MOST_PARTS: usize = 8;

pub fn read(mut source: impl Read + Seek + Send, length: u64) -> Result<Part, Failure> {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    let too_large = || Err(Failure::Limit("a report may be at most 2 GiB".into()));
    if length > MAX_BYTES {
        return too_large();
    }
    let worthwhile = (length / LEAST_PART_BYTES).min(MOST_PARTS as u64);
    if worthwhile > 1 {
        if let Some(whole) = in_parts(&mut source, length, worthwhile.min(*CORES as u64)) {
            return Ok(whole);
        }
        source.rewind()?;
    }
    let mut limited = source.take(MAX_BYTES + 1);
    let whole = Part::read(&mut limited, Cuts::default(), WINDOW_BYTES);
    if limited.limit() == 0 { too_large() } else { whole }
}

fn in_parts(source: impl Read + Seek + Send, length: u64, parts: u64) -> Option<Part> {
    let source = &Mutex::new(source);
    let mut commas: Vec<_> =
        (1..parts).filter_map(|n| comma_after(source, length * n / parts)).collect();
    commas.dedup();
    let first_end = *commas.first()?;

    let read_part = |range: Range<u64>| {
        let cuts = Cuts { at_start: range.start > 0, at_end: range.end < length };
        let mut section = Section { source, range };
        let part = Part::read(&mut section, cuts, WINDOW_BYTES).ok()?;
        // A fault's index would count from the start of the part. A section that is not used up
        // means that the file has shrunk.
        (part.fault.is_none() && section.range.is_empty()).then_some(part)
    };
    thread::scope(|scope| {
        let ends = commas[1..].iter().copied().chain([length]);
        let threads = commas.iter().zip(ends).map(|(comma, end)| {
            thread::Builder::new().spawn_scoped(scope, move || read_part(comma + 1..end))
        });
        let threads: Vec<_> = threads.collect();
        let mut whole = read_part(0..first_end)?;
        for thread in threads {
            let later = thread.ok()?.join().ok()??;
            whole.head.extend(later.head);
            whole.observations.extend(later.observations);
        }
        Some(whole)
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
    fn successful_splits(report: &str, length: usize) -> usize {
        let show = |it: Part| format!("{:?} {:?}", it.head, it.observations);
        let plain = Part::read(report.as_bytes(), Cuts::default(), WINDOW_BYTES).ok().map(show);
        let split =
            (2..12).filter_map(|parts| in_parts(io::Cursor::new(report), length as u64, parts));
        split.map(|whole| assert_eq!(Some(show(whole)), plain)).count()
    }

    #[test]
    fn parts_add_up_to_the_whole() {
        let report = format!(r#"{{"run":1,"observations":{},"intent":"b"}}"#, list(0));
        assert_eq!(successful_splits(&report, report.len()), 10);
    }

    #[test]
    fn a_wrong_guess_is_never_believed() {
        let (short, decoy) = (r#"[{"subject":"a","verdict":"new"}]"#, list(100));
        for members in [
            format!(r#""observations":{short},"notObserved":{decoy}"#),
            format!(r#""notObserved":{decoy},"observations":{short}"#),
            format!(r#""observations":[{{"subject":"a","verdict":"new","inner":{decoy}}}]"#),
            format!(r#""observations":{}"#, &decoy[..decoy.len() - 1]),
        ] {
            let report = format!(r#"{{"runVersion":1,{members}}}"#);
            assert_eq!(successful_splits(&report, report.len()), 0);
        }
    }

    /// A file whose second half is read before its first half is cut to `left` bytes.
    struct Shrinking(io::Cursor<String>, u64, u64);

    impl Read for Shrinking {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let Self(file, left, half) = self;
            let at = file.position();
            file.take(if at < *half { left.saturating_sub(at) } else { u64::MAX }).read(buffer)
        }
    }

    impl Seek for Shrinking {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }

    #[test]
    fn a_part_that_ends_early_is_never_believed() {
        let report = format!(r#"{{"observations":{}}}"#, list(0));
        let length = report.len() as u64;
        for left in 0..length / 2 {
            let file = Shrinking(io::Cursor::new(report.clone()), left, length / 2);
            assert!(in_parts(file, length, 2).is_none(), "{left}");
        }
    }
}
