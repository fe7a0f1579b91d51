use super::{Checked, Cursor, Expected, Fault, Read, Text};

/// `Number.MAX_SAFE_INTEGER`.
pub const MAX_COUNT: u64 = (1 << 53) - 1;

const SHOWN_CHARACTERS: usize = 40;

/// The source text of one JSON value of any type. Empty when its key is missing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leaf<'a>(pub(super) &'a str);

impl<'a> Read<'a> for Leaf<'a> {
    #[inline]
    fn read(cursor: &mut Cursor<'a>) -> jiter::JiterResult<Self> {
        cursor.spanned(Cursor::skip).map(|((), leaf)| leaf)
    }
}

impl<'a> Leaf<'a> {
    pub fn source(self) -> &'a str {
        self.0
    }

    pub fn is_absent(self) -> bool {
        matches!(self.0, "" | "null")
    }

    pub fn optional<T>(self, read: impl FnOnce(Self) -> Checked<T>) -> Checked<Option<T>> {
        if self.is_absent() { Ok(None) } else { read(self).map(Some) }
    }

    #[inline]
    pub fn text(self) -> Checked<Text<'a>> {
        match self.0.as_bytes().first() {
            Some(b'"') => Ok(Text(self.0)),
            _ => Err(self.fault(Expected::STRING)),
        }
    }

    pub fn object(self) -> Checked<()> {
        if self.0.starts_with('{') { Ok(()) } else { Err(self.fault(Expected::OBJECT)) }
    }

    pub fn boolean(self) -> Checked<bool> {
        self.0.parse().map_err(|_| self.fault(Expected::BOOLEAN))
    }

    pub fn finite(self) -> Checked<f64> {
        let number = self.0.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| self.fault(Expected::FINITE))
    }

    pub fn count(self) -> Checked<u64> {
        let count = self.0.parse().ok().and_then(Self::as_count);
        count.ok_or_else(|| self.fault(Expected::COUNT))
    }

    /// Checks a format's version, which comes before its other fields can mean anything.
    pub fn version_one(self) -> Checked<()> {
        const ONE: Expected = Expected::new("number", "1, the version that this release reads");
        if self.0.parse() == Ok(1.0) { Ok(()) } else { Err(self.fault(ONE)) }
    }

    fn as_count(number: f64) -> Option<u64> {
        let count = number as u64;
        (count as f64 == number && count <= MAX_COUNT).then_some(count)
    }

    #[cold]
    pub fn fault(self, expected: Expected) -> Box<Fault> {
        let mut shown: String = self.0.chars().take(SHOWN_CHARACTERS).collect();
        if shown.len() < self.0.len() {
            shown.push('…');
        }
        let (r#type, found) = match self.0.as_bytes().first() {
            None => ("undefined", "nothing".into()),
            Some(b'n') => ("null", shown),
            Some(b't' | b'f') => ("boolean", format!("the boolean {shown}")),
            Some(b'"') => ("string", format!("the string {shown}")),
            Some(b'[') => ("array", Expected::ARRAY.words.into()),
            Some(b'{') => ("object", Expected::OBJECT.words.into()),
            Some(_) => ("number", format!("the number {shown}")),
        };
        Fault::new(expected, r#type, found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_any_spelling_of_a_safe_integer_from_zero() {
        for (source, count) in [("0", 0), ("-0", 0), ("1.0", 1), ("1e3", 1000)] {
            assert_eq!(Leaf(source).count().unwrap(), count);
        }
        assert_eq!(Leaf("9007199254740991").count().unwrap(), MAX_COUNT);
        for source in ["-1", "0.5", "9007199254740992", "1e999"] {
            assert!(Leaf(source).count().unwrap_err().out_of_range, "{source}");
        }
        for source in ["", "null", "\"1\"", "true"] {
            assert!(!Leaf(source).count().unwrap_err().out_of_range, "{source}");
        }
    }
}
