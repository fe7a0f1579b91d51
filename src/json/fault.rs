use std::fmt::{self, Display};

use serde::{Serialize, de::Error};

const SHOWN_CHARACTERS: usize = 50;

/// Stands on both sides of each step of a place, at the front of an error's message.
const FENCE: char = '\0';

/// serde's names for what it found, and ours.
const FOUND: [(&str, &str); 7] = [
    ("string ", "the string "),
    ("unknown variant ", "the string "),
    ("integer ", "the number "),
    ("floating point ", "the number "),
    ("boolean ", "the boolean "),
    ("sequence", "an array"),
    ("map", "an object"),
];

/// A field that does not hold what it must.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    /// Such as `.regions[0].pixels`.
    pub place: String,
    expected: String,
    found: String,
    /// Otherwise the type was right and the value was not.
    pub is_mistyped: bool,
}

/// Says that an error arose under a key or an index.
#[cold]
pub fn within<E: Error>(step: impl Display, error: E) -> E {
    E::custom(format_args!("{FENCE}{step}{FENCE}{error}"))
}

impl Fault {
    pub fn within(mut self, step: impl Display) -> Self {
        self.place = format!("{step}{}", self.place);
        self
    }
}

/// serde_json keeps only a message, so this rewords that as the checks in `lib/` word theirs.
impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        let (mut place, message) = (String::new(), without_position(&error));
        let mut cause = message.as_str();
        while let Some((step, rest)) = cause.strip_prefix(FENCE).and_then(|it| it.split_once(FENCE))
        {
            place.push_str(step);
            cause = rest;
        }
        let is_mistyped = cause.starts_with("invalid type") || cause.starts_with("missing field");
        let (found, expected) = match cause.split_once(" field `") {
            Some((what @ ("missing" | "duplicate"), key)) => {
                place.extend([".", key.trim_end_matches('`')]);
                if what == "missing" { ("nothing", "a value") } else { ("two", "one such key") }
            }
            _ if cause == "number out of range" => ("one out of range", "a finite number"),
            _ if cause == "invalid unicode code point" => {
                ("another encoding", "text saved as UTF-8 or UTF-16")
            }
            _ if cause.ends_with("hex escape") => ("one", "a string with no lone surrogate"),
            _ => cause.rsplit_once(", expected ").unwrap_or((cause, "JSON")),
        };
        Self { place, expected: expected.into(), found: describe(found), is_mistyped }
    }
}

pub fn without_position(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&position).into()
}

fn describe(found: &str) -> String {
    let found = found.trim_start_matches("invalid type: ").trim_start_matches("invalid value: ");
    let named = FOUND.iter().find_map(|(theirs, ours)| Some((*ours, found.strip_prefix(theirs)?)));
    let (kind, value) = named.unwrap_or(("", found));
    let shown: String = value.trim_matches('`').chars().take(SHOWN_CHARACTERS).collect();
    format!("{kind}{shown}{}", if value.len() > shown.len() + 2 { "…" } else { "" })
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place, expected, found, .. } = self;
        let colon = if place.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}expected {expected}, found {found}", place.trim_start_matches('.'))
    }
}
