use serde::Serialize;

use crate::json::Fault;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Everything that can go wrong, by the JavaScript error that it becomes in `lib/native.js`.
#[derive(Debug, Serialize)]
#[serde(tag = "class", content = "detail")]
pub enum Error {
    Type(String),
    Range(String),
    Syntax(String),
    /// A fault in a caller's value that crossed as JSON. The carrier words it, since it still has
    /// the value and JSON has turned NaN into `null`.
    Argument(Box<Fault>),
}

impl Error {
    pub fn syntax(cause: impl ToString) -> Self {
        Self::Syntax(cause.to_string())
    }
}
