use memchr::memmem;
use serde::Deserialize;
use serde_bytes::ByteBuf;

use crate::changelog::schema::Entry;

/// An entry must match all that are given. They are WTF-8, as `Text::bytes` is.
#[derive(Default, Deserialize)]
pub struct Filter {
    pub component: Option<Folded>,
    pub subject: Option<ByteBuf>,
    pub fingerprint: Option<ByteBuf>,
}

impl Filter {
    pub fn is_empty(&self) -> bool {
        self.component.is_none() && self.subject.is_none() && self.fingerprint.is_none()
    }

    pub fn matches(&self, entry: &Entry) -> bool {
        let mut components = entry.component.iter().chain(&entry.components);
        self.fingerprint.as_ref().is_none_or(|wanted| entry.fingerprint.bytes() == &wanted[..])
            && self
                .subject
                .as_ref()
                .is_none_or(|wanted| entry.subjects.iter().any(|it| it.bytes() == &wanted[..]))
            && self
                .component
                .as_ref()
                .is_none_or(|wanted| components.any(|it| wanted.is_in(&it.bytes())))
    }
}

/// Text without its case.
#[derive(Deserialize)]
#[serde(from = "ByteBuf")]
pub struct Folded(Vec<u8>);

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

impl From<ByteBuf> for Folded {
    fn from(text: ByteBuf) -> Self {
        Self::new(&text)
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
