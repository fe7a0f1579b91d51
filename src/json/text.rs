use std::borrow::Cow;

use serde_bytes::ByteBuf;

use super::{Checked, Expected, Leaf};

/// A JSON string, still quoted and escaped. Most are never decoded.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a>(pub(super) &'a str);

/// The first of the three bytes that stand for a lone surrogate.
const SURROGATE_LEAD: u8 = 0xed;

impl<'a> Text<'a> {
    pub fn is_empty(self) -> bool {
        self.0 == r#""""#
    }

    #[inline]
    fn without_escapes(self) -> Option<&'a str> {
        let inner = &self.0[1..self.0.len() - 1];
        (!inner.as_bytes().contains(&b'\\')).then_some(inner)
    }

    /// The string as WTF-8: UTF-8 that keeps lone surrogates, so different strings stay different.
    #[inline]
    pub fn bytes(self) -> Cow<'a, [u8]> {
        self.without_escapes().map_or_else(|| self.unescape().into(), |text| text.as_bytes().into())
    }

    /// The string, unless it has a lone surrogate.
    #[inline]
    pub fn well_formed(self) -> Checked<Cow<'a, str>> {
        const WELL_FORMED: Expected = Expected::new("string", "a string with no lone surrogate");
        if let Some(text) = self.without_escapes() {
            return Ok(text.into());
        }
        String::from_utf8(self.unescape())
            .map(Cow::Owned)
            .map_err(|_| Leaf(self.0).fault(WELL_FORMED))
    }

    /// The string with U+FFFD for each lone surrogate.
    pub fn lossy(self) -> Cow<'a, str> {
        if let Some(text) = self.without_escapes() {
            return text.into();
        }
        let mut text = String::new();
        for chunk in self.unescape().utf8_chunks() {
            text.push_str(chunk.valid());
            if chunk.invalid() == [SURROGATE_LEAD] {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        text.into()
    }

    #[cold]
    fn unescape(self) -> Vec<u8> {
        let bytes: ByteBuf = serde_json::from_str(self.0).expect("its syntax was checked");
        bytes.into_vec()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lone_surrogates_stay_apart_as_bytes_and_become_one_replacement_each_as_text() {
        assert_ne!(Text(r#""\ud800""#).bytes(), Text(r#""\ud801""#).bytes());
        assert_eq!(Text(r#""a\udc00\ud800\ud83c\udfa8""#).lossy(), "a\u{fffd}\u{fffd}🎨");
    }
}
