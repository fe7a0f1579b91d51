//! What derived serde types need to read JSON as JavaScript does, and to say where it is wrong.

mod container;
mod fault;
pub mod number;
mod text;

pub use container::{List, MAX_ITEMS, Object, StoredObject};
pub use fault::{Fault, within, without_position};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Deserializer, de::Read};
pub use text::Text;

pub fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Fault> {
    Ok(serde_json::from_str(json)?)
}

pub fn is_valid(json: &str) -> bool {
    parse::<IgnoredAny>(json).is_ok()
}

/// The value that the input starts with, and how many bytes it took.
#[inline]
pub fn first<'a, T: Deserialize<'a>>(
    input: Deserializer<impl Read<'a>>,
) -> serde_json::Result<(T, usize)> {
    let mut values = input.into_iter();
    let value = values.next().unwrap_or_else(|| serde_json::from_str(""))?;
    Ok((value, values.byte_offset()))
}

pub fn to_string(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
