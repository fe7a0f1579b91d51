//! Reads chosen fields of JSON text as `JSON.parse` would see them.
//!
//! Derived `Deserialize` refuses what `JSON.parse` allows (repeated keys, lone surrogates) and
//! checks a field before we know whether it is needed. So fields are first borrowed, whatever
//! their type, and checked only when asked for.

mod fault;
mod leaf;
mod nested;
mod text;

pub use fault::{Checked, Expected, Fault, Located};
pub use leaf::{Leaf, MAX_COUNT};
pub(crate) use nested::object;
pub use nested::{Container, Nested, for_each_key};
pub use text::Text;
