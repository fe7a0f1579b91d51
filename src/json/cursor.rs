use std::borrow::Cow;

use jiter::{Jiter, JiterResult, Peek};

use super::Leaf;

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
        Cursor { text: self.text, jiter: Jiter::new(&self.masked), open: Vec::new() }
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
    text: &'a str,
    pub jiter: Jiter<'a>,
    /// The containers that `skip` is inside.
    open: Vec<Peek>,
}

impl<'a> Cursor<'a> {
    /// Runs `read` on the next value, and also gives that value's text.
    #[inline]
    pub fn spanned<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> JiterResult<T>,
    ) -> JiterResult<(T, Leaf<'a>)> {
        self.jiter.peek()?;
        let start = self.jiter.current_index();
        let value = read(self)?;
        Ok((value, Leaf(&self.text[start..self.jiter.current_index()])))
    }

    /// Checks a value's syntax and passes over it.
    #[inline]
    pub fn skip(&mut self) -> JiterResult<()> {
        match self.jiter.peek()? {
            Peek::String => self.jiter.known_bytes().map(drop),
            Peek::Array | Peek::Object => self.skip_container(),
            scalar => self.jiter.known_skip(scalar),
        }
    }

    /// jiter's own skip stops at 200 levels, which a component tree in a report can pass.
    fn skip_container(&mut self) -> JiterResult<()> {
        let Self { jiter, open, .. } = self;
        loop {
            let next = jiter.peek()?;
            let entered = match next {
                Peek::String => jiter.known_bytes().map(|_| false)?,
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
