//! What a stored record must hold. Writers run the same check on their JSON as readers do, so
//! nothing is written that could not be read.

use crate::json::{Checked, Leaf, Located, Nested, Text, object};

object! {
    pub struct UncheckedEntry<'a> {
        b"fingerprint" => fingerprint: Leaf<'a>,
        b"component" => component: Leaf<'a>,
        b"file" => file: Leaf<'a>,
        b"subjects" => subjects: Nested<Vec<Leaf<'a>>>,
        b"reached" => reached: Leaf<'a>,
        b"cause" => cause: Leaf<'a>,
    }
}

pub struct Entry<'a> {
    pub fingerprint: Text<'a>,
    pub component: Option<Text<'a>>,
    pub file: Option<Text<'a>>,
    pub subjects: Vec<Text<'a>>,
    pub reached: u64,
    pub cause: bool,
}

impl<'a> Entry<'a> {
    pub fn check(entry: Nested<UncheckedEntry<'a>>) -> Checked<Self> {
        let entry = entry.get()?;
        Ok(Self {
            fingerprint: entry.fingerprint.text().at("fingerprint")?,
            component: entry.component.optional(Leaf::text).at("component")?,
            file: entry.file.optional(Leaf::text).at("file")?,
            subjects: entry.subjects.each(Leaf::text).at("subjects")?,
            reached: entry.reached.count().at("reached")?,
            cause: entry.cause.boolean().at("cause")?,
        })
    }
}
