//! Walks a report's outer object in steps. A step that runs off the window's end changes nothing,
//! and is taken again once the window has slid.

use std::io;

use jiter::{JiterError, JiterErrorType, JiterResult, JsonErrorType, Peek};

use super::{
    MAX_BYTES,
    head::{Head, KEYS},
    observations::Observations,
    window::{Position, Window},
};
use crate::json::{Checked, Cursor, Expected, Leaf, Read, Source};

pub enum Failure {
    Io(io::Error),
    TooLarge,
    Syntax(String),
}

/// Faults wait here until the file is read, since a later `runVersion` may explain them.
pub struct Document {
    pub head: Head,
    pub observations: Checked<Observations>,
    /// How many times the key `observations` stood in the file, and whether it stood last.
    pub observations_keys: usize,
    pub ends_with_observations: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Start,
    AfterMember,
    InObservations { first: bool },
    End,
}

impl Document {
    /// `step` is how many bytes to take from the source at a time.
    pub fn read(source: impl io::Read, step: usize) -> Result<Self, Failure> {
        let mut window = Window::new(source.take(MAX_BYTES + 1), step);
        let mut document = Self {
            head: Head::default(),
            observations: Err(Leaf::default().fault(Expected::ARRAY)),
            observations_keys: 0,
            ends_with_observations: false,
        };
        let (mut state, mut done) = (State::Start, 0);
        loop {
            window.slide(done).map_err(Failure::Io)?;
            if window.bytes_read > MAX_BYTES {
                return Err(Failure::TooLarge);
            }
            let source = Source::new(&window.text);
            let mut cursor = source.cursor();
            let stopped = loop {
                done = cursor.offset();
                if state == State::End {
                    done = window.text.len();
                    break cursor.jiter.finish();
                }
                match document.step(state, &mut cursor, window.has_replacements, window.is_last) {
                    Ok(next) => state = next,
                    Err(error) => break Err(error),
                }
            };
            match stopped {
                Ok(()) if window.is_last => return Ok(document),
                Err(error) if window.is_last || !is_cut_short(&error) => {
                    let cause = explain(&error, &window, cursor.offset_of(&error), state);
                    return Err(Failure::Syntax(cause));
                }
                _ => {}
            }
        }
    }

    fn step(
        &mut self,
        state: State,
        cursor: &mut Cursor,
        lossy: bool,
        is_last: bool,
    ) -> JiterResult<State> {
        let key = match state {
            State::InObservations { first } => return self.observation(first, cursor, lossy),
            State::Start if cursor.jiter.peek()? != Peek::Object => {
                self.head.not_an_object(if is_last { Leaf::read(cursor) } else { whole(cursor) }?);
                return Ok(State::End);
            }
            State::Start => cursor.jiter.known_object()?,
            _ => cursor.jiter.next_key()?,
        };
        let Some(key) = key else { return Ok(State::End) };
        let is_observations = key == "observations";
        let head_index = KEYS.iter().position(|&known| known == key);

        let mut next = State::AfterMember;
        if is_observations && cursor.jiter.peek()? == Peek::Array {
            self.observations = Ok(Observations::default());
            next = State::InObservations { first: true };
        } else {
            let value: Leaf = whole(cursor)?;
            if is_observations {
                self.observations = Err(value.fault(Expected::ARRAY));
            } else if let Some(index) = head_index {
                self.head.set(index, value, lossy);
            }
        }
        self.observations_keys += usize::from(is_observations);
        self.ends_with_observations = is_observations;
        Ok(next)
    }

    fn observation(&mut self, first: bool, cursor: &mut Cursor, lossy: bool) -> JiterResult<State> {
        let next = if first { cursor.jiter.known_array() } else { cursor.jiter.array_step() };
        if next?.is_none() {
            return Ok(State::AfterMember);
        }
        let observation = whole(cursor)?;
        if let Ok(observations) = &mut self.observations
            && let Err(fault) = observations.push(observation, lossy)
        {
            self.observations = Err(fault);
        }
        Ok(State::InObservations { first: false })
    }
}

/// Reads a value and looks past it, since a number may go on in the next window.
#[inline]
fn whole<'a, T: Read<'a>>(cursor: &mut Cursor<'a>) -> JiterResult<T> {
    let value = T::read(cursor)?;
    cursor.jiter.peek().map(|_| value)
}

fn is_cut_short(error: &JiterError) -> bool {
    use JsonErrorType::*;
    matches!(
        error.error_type,
        JiterErrorType::JsonError(
            EofWhileParsingList
                | EofWhileParsingObject
                | EofWhileParsingString
                | EofWhileParsingValue
        )
    )
}

fn explain(
    error: &JiterError,
    window: &Window<impl io::Read>,
    offset: usize,
    state: State,
) -> String {
    const SHOWN_CHARACTERS: usize = 12;
    if state == State::Start && window.text.trim_ascii().is_empty() {
        return "the report is empty".into();
    }
    let Position { line, column } = window.position(offset);
    if is_cut_short(error) {
        return format!("the report is cut short at line {line}, column {column}");
    }
    let rest = window.text.get(offset..).unwrap_or_default().chars().take(SHOWN_CHARACTERS);
    let found: String = rest.take_while(|&character| character != '\n').collect();
    format!("not JSON at line {line}, column {column}: {} at {found:?}", error.error_type)
}

#[cfg(test)]
mod tests {
    use super::*;

    const REPORT: &str = r#"{ "n": -12.5e+10, "runVersion": 10e-1, "observations": [
        {"subject": "é\u00e9🎨\ud83c\udfa8", "verdict": "changed", "x": [null, "\ud800"],
         "regions": [{"pixels": 1234, "cause": false, "fingerprint": "a"}]},
        {"subject": "b", "verdict": "new"} ], "intent": "→", "last": true }  "#;

    fn outcome(bytes: &[u8], step: usize) -> String {
        match Document::read(bytes, step) {
            Ok(Document { head, observations, .. }) => {
                format!("{:?} {observations:?}", head.into_json())
            }
            Err(Failure::Syntax(cause)) => cause,
            Err(_) => unreachable!("bytes in memory can be read"),
        }
    }

    #[test]
    fn where_the_window_ends_makes_no_difference() {
        let utf16: Vec<_> =
            format!("\u{feff}{REPORT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let whole = outcome(REPORT.as_bytes(), 4096);
        assert!(
            whole.contains("éé🎨🎨b") && whole.contains("1234.0") && whole.contains('→'),
            "{whole}"
        );
        for step in 1..REPORT.len() {
            assert_eq!(outcome(REPORT.as_bytes(), step), whole);
            assert_eq!(outcome(&utf16, step), whole);
        }
    }

    #[test]
    fn a_bare_number_is_read_whole() {
        assert!(outcome(b"55", 1).contains("the number 55"));
    }

    #[test]
    fn every_prefix_is_cut_short() {
        for end in 1..REPORT.trim_end().len() {
            assert!(outcome(&REPORT.as_bytes()[..end], 7).contains("cut short"), "{end}");
        }
    }

    #[test]
    fn a_position_counts_lines_and_characters_across_windows() {
        let broken = REPORT.replace("true", "tru");
        for step in 1..broken.len() {
            assert!(outcome(broken.as_bytes(), step).starts_with("not JSON at line 4, column 73:"));
        }
    }
}
