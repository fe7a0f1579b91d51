//! Writes a record that is given as `JSON.stringify([head, ...entries])`.

use super::{
    CHANGE_KEY, RUN_KEY, VERSION,
    body::{self, LISTED_ENTRIES},
    check_size, payload,
    quote::as_prose,
};
use crate::{
    changelog::schema::{Entry, Head},
    error::{Error, Result},
    json::{Cursor, Item, Located, Read, Source},
};

/// The two are apart because the trailers are ASCII, which V8 takes in fastest.
pub struct Message {
    pub prose: String,
    pub trailers: Vec<u8>,
}

pub fn message(subject: String, record: &str) -> Result<Message> {
    check_size(subject.len() + record.len())?;
    let source = Source::new(record);
    let mut parts = Parts(source.cursor());
    let mut trailers = Vec::with_capacity(record.len() * 3 / 2 + 64);
    let (head, json) = parts.head()?;
    push_trailer(&mut trailers, RUN_KEY, json);

    let (mut listed, mut total) = (Vec::new(), 0);
    while let Some((entry, json)) = parts.entry(total)? {
        push_trailer(&mut trailers, CHANGE_KEY, json);
        if total < LISTED_ENTRIES {
            listed.push(body::entry_line(&entry, entry.subjects.len()));
        }
        total += 1;
    }

    let body = body::lines(&head, listed, total).join("\n");
    let prose = [&as_prose(subject), "\n\n", &body, "\n\n"].concat();
    check_size(prose.len() + trailers.len())?;
    Ok(Message { prose, trailers })
}

/// The body alone. `record` holds just the listed entries, with their subjects counted apart.
pub fn body(record: &str, subjects: &[u32], total: usize) -> Result<Vec<String>> {
    check_size(record.len())?;
    let source = Source::new(record);
    let mut parts = Parts(source.cursor());
    let (head, _) = parts.head()?;
    let mut listed = Vec::with_capacity(subjects.len());
    while let Some((entry, _)) = parts.entry(listed.len())? {
        listed.push(body::entry_line(&entry, subjects[listed.len()] as usize));
    }
    Ok(body::lines(&head, listed, total))
}

fn push_trailer(trailers: &mut Vec<u8>, key: &str, json: &str) {
    for part in [key, " ", VERSION, " "] {
        trailers.extend_from_slice(part.as_bytes());
    }
    payload::encode(json, trailers);
    trailers.push(b'\n');
}

/// The items of the array. Each is checked, and comes with its own text.
struct Parts<'a>(Cursor<'a>);

impl<'a> Parts<'a> {
    fn head(&mut self) -> Result<(Head<'a>, &'a str)> {
        self.0.jiter.next_array().map_err(Error::syntax)?;
        let (head, json) = self.0.spanned(Read::read).map_err(Error::syntax)?;
        Ok((Head::check(head).map_err(Error::Argument)?, json.source()))
    }

    fn entry(&mut self, index: usize) -> Result<Option<(Entry<'a>, &'a str)>> {
        if self.0.jiter.array_step().map_err(Error::syntax)?.is_none() {
            return Ok(None);
        }
        let (entry, json) = self.0.spanned(Read::read).map_err(Error::syntax)?;
        let entry = Entry::check(entry).at_index(index).at("entries").map_err(Error::Argument)?;
        Ok(Some((entry, json.source())))
    }
}
