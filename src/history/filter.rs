use memchr::memmem;
use serde::Deserialize;

use crate::{
    changelog::record::Entry,
    json::{self, Object, StoredObject, Text},
};

/// An entry must match all that are given.
#[derive(Default, Deserialize)]
#[serde(bound = "'de: 'a")]
pub struct Filter<'a> {
    pub component: Option<Text<'a>>,
    pub subject: Option<Text<'a>>,
    pub fingerprint: Option<Text<'a>>,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
struct Components<'a> {
    components: Vec<Text<'a>>,
}

impl Filter<'_> {
    pub fn is_empty(&self) -> bool {
        self.component.is_none() && self.subject.is_none() && self.fingerprint.is_none()
    }

    pub fn matches(&self, entry: &Entry, json: &str) -> bool {
        let has_component = |wanted: &Text| {
            let listed = json::parse::<StoredObject<Components>>(json);
            let listed = listed.map_or(Vec::new(), |Object(it)| it.components);
            entry.component.iter().chain(&listed).any(|it| Folded::new(wanted).is_in(it))
        };
        self.fingerprint.as_ref().is_none_or(|wanted| entry.fingerprint == *wanted)
            && self.subject.as_ref().is_none_or(|wanted| entry.subjects.0.contains(wanted))
            && self.component.as_ref().is_none_or(has_component)
    }
}

/// Text without its case.
struct Folded(Vec<u8>);

impl Folded {
    fn new(text: &[u8]) -> Self {
        if text.is_ascii() {
            return Self(text.to_ascii_lowercase());
        }
        let mut folded = Vec::with_capacity(text.len());
        for chunk in text.utf8_chunks() {
            // By way of upper case, and a character at a time, so that ς meets σ and ß meets ss.
            let lower =
                chunk.valid().chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
            folded.extend(lower.collect::<String>().bytes().chain(chunk.invalid().iter().copied()));
        }
        Self(folded)
    }

    fn is_in(&self, text: &[u8]) -> bool {
        memmem::find(&Self::new(text).0, &self.0).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_is_ignored_in_any_script() {
        for (part, whole) in
            [("tTO", "Button"), ("НАВИ", "Навигация"), ("ΟΔΟΣ", "οδοσx"), ("STRASSE", "Straße")]
        {
            assert!(Folded::new(part.as_bytes()).is_in(whole.as_bytes()), "{part}");
        }
        assert!(!Folded::new("é".as_bytes()).is_in(b"e"));
    }
}
