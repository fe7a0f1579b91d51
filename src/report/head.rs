//! The keys of a report besides its observations.

use super::observation::check_encoding;
use crate::json::{Checked, Expected, Fault, Leaf, Located};

pub const KEYS: [&str; 4] = ["runVersion", "run", "intent", "drift"];

/// V8 has to parse each field.
const MAX_FIELD_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Head {
    /// The JSON text under each of `KEYS`.
    fields: [Option<Checked<String>>; KEYS.len()],
    not_an_object: Option<Box<Fault>>,
}

impl Head {
    pub fn set(&mut self, key: usize, value: Leaf, lossy: bool) {
        self.fields[key] = Some(match key {
            0 => value.version_one().map(|()| String::new()),
            _ if value.source().len() > MAX_FIELD_BYTES => {
                Err(value.fault(Expected::new("string", "at most 16 MiB of JSON")))
            }
            _ => check_encoding(value, lossy).map(|()| value.source().into()),
        });
    }

    pub fn not_an_object(&mut self, document: Leaf) {
        self.not_an_object = Some(document.fault(Expected::OBJECT));
    }

    /// Takes on the keys of a later part of the same file.
    pub fn extend(&mut self, later: Self) {
        for (field, later) in self.fields.iter_mut().zip(later.fields) {
            *field = later.or(field.take());
        }
    }

    /// Checks the version, and gives the other fields as an object.
    pub fn into_json(self) -> Checked<String> {
        self.not_an_object.map_or(Ok(()), Err)?;
        let [version, fields @ ..] = self.fields;
        version
            .map_or_else(|| Leaf::default().version_one(), |checked| checked.map(drop))
            .at(KEYS[0])?;
        let mut members = Vec::new();
        for (key, field) in KEYS[1..].iter().zip(fields) {
            members.extend(field.transpose().at(key)?.map(|json| format!("\"{key}\":{json}")));
        }
        Ok(format!("{{{}}}", members.join(",")))
    }
}
