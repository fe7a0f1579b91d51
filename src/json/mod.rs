//! Reads chosen fields of JSON text as `JSON.parse` would see them.
//!
//! Fields are first borrowed, whatever their type, and checked only when asked for. A derived
//! `Deserialize` would check a field before we know that it is needed, refuse repeated keys and
//! lone surrogates, and take up to twice as long as jiter does.

mod cursor;
mod fault;
mod leaf;
mod list;
mod nested;
mod text;

pub use cursor::{Cursor, Read, Source};
pub use fault::{Checked, Expected, Fault, Located};
pub use leaf::{Leaf, MAX_COUNT};
pub use list::{Item, List};
pub(crate) use nested::object;
pub use nested::{Container, Nested};
pub use text::Text;
