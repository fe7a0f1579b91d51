use std::borrow::Cow;

use jiter::{Jiter, JiterError, JiterErrorType, JiterResult, JsonErrorType, Peek};

use super::Leaf;

const TOO_DEEP: JiterErrorType = JiterErrorType::JsonError(JsonErrorType::RecursionLimitExceeded);

/// JSON text, ready for jiter.
pub struct Source<'a> {
    text: &'a str,
    /// jiter refuses lone surrogates, which `JSON.parse` allows. So it walks a copy with `\ud…`
    /// changed to `\u0…`, and values are sliced from the real text at the same offsets.
    masked: Cow<'a, [u8]>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let mut masked = Cow::Borrowed(bytes);
        for escape in memchr::memchr_iter(b'\\', bytes) {
            if let [_, b'u', b'd' | b'D', ..] = bytes[escape..] {
                masked.to_mut()[escape + 2] = b'0';
            }
        }
        Self { text, masked }
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor { source: self, jiter: Jiter::new(&self.masked), base: 0 }
    }

    /// Reads the text as one value.
    pub fn read<'s, T: Read<'s>>(&'s self) -> JiterResult<T> {
        let mut cursor = self.cursor();
        let value = T::read(&mut cursor)?;
        cursor.jiter.finish().map(|()| value)
    }
}

pub trait Read<'a>: Sized {
    fn read(cursor: &mut Cursor<'a>) -> JiterResult<Self>;
}

pub struct Cursor<'a> {
    source: &'a Source<'a>,
    pub jiter: Jiter<'a>,
    /// Where in the source `jiter` started.
    base: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub fn offset(&self) -> usize {
        self.base + self.jiter.current_index()
    }

    pub fn offset_of(&self, error: &JiterError) -> usize {
        self.base + error.index
    }

    /// Runs `read` on the next value, and also gives that value's text.
    #[inline]
    pub fn spanned<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> JiterResult<T>,
    ) -> JiterResult<(T, Leaf<'a>)> {
        self.jiter.peek()?;
        let start = self.offset();
        let value = read(self)?;
        Ok((value, Leaf(&self.source.text[start..self.offset()])))
    }

    /// Checks a value's syntax and passes over it.
    #[inline]
    pub fn skip(&mut self) -> JiterResult<()> {
        let start = self.offset();
        match self.jiter.next_skip() {
            Err(error) if error.error_type == TOO_DEEP => self.skip_deep(start),
            skipped => skipped,
        }
    }

    /// jiter's own skip is faster, but stops at 200 levels, which a component tree can pass.
    #[cold]
    fn skip_deep(&mut self, start: usize) -> JiterResult<()> {
        self.base = start;
        self.jiter = Jiter::new(&self.source.masked[start..]);
        let (jiter, mut open) = (&mut self.jiter, Vec::new());
        loop {
            let next = jiter.peek()?;
            let entered = match next {
                Peek::Array => jiter.known_array()?.is_some(),
                Peek::Object => jiter.next_object_bytes()?.is_some(),
                scalar => jiter.known_skip(scalar).map(|()| false)?,
            };
            if entered {
                open.push(next);
                continue;
            }
            while !match open.last() {
                None => return Ok(()),
                Some(&Peek::Array) => jiter.array_step()?.is_some(),
                Some(_) => jiter.next_key_bytes()?.is_some(),
            } {
                open.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_json(text: &str) -> bool {
        Source::new(text).read::<Leaf>().is_ok_and(|leaf| leaf.source() == text.trim())
    }

    #[test]
    fn what_json_parse_allows_is_read() {
        for text in [r#" {"\ud800":["\uDC00\ud800x","\\ud"],"a":{},"a":[]} "#, "-1e999", "null"] {
            assert!(is_json(text), "{text}");
        }
        assert!(is_json(&format!("{}1{}", r#"[{"a":"#.repeat(100_000), "}]".repeat(100_000))));
    }

    #[test]
    fn what_json_parse_refuses_is_refused() {
        for text in ["", "[1,]", "[1}", r#"{"a":1]"#, "[NaN]", "01", "\"\n\"", r#""\ud8x0""#, "1 2"]
        {
            assert!(!is_json(text), "{text}");
        }
    }
}
