use std::fmt;

use serde::Serialize;

pub type Checked<T> = Result<T, Box<Fault>>;

/// What a field must hold: a JavaScript type, and the words for its allowed values.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Expected {
    pub r#type: &'static str,
    pub words: &'static str,
}

impl Expected {
    pub const ARRAY: Self = Self::new("array", "an array");
    pub const BOOLEAN: Self = Self::new("boolean", "a boolean");
    pub const COUNT: Self = Self::new("number", "a safe integer from 0");
    pub const FINITE: Self = Self::new("number", "a finite number");
    pub const OBJECT: Self = Self::new("object", "an object");
    pub const STRING: Self = Self::new("string", "a string");

    pub const fn new(r#type: &'static str, words: &'static str) -> Self {
        Self { r#type, words }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Step {
    Key(&'static str),
    Index(usize),
}

/// A field that does not hold what it must.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    path: Vec<Step>,
    expected: Expected,
    #[serde(skip)]
    found: String,
    /// The type was right and the value was not.
    #[serde(skip)]
    pub out_of_range: bool,
}

impl Fault {
    #[cold]
    pub(super) fn new(expected: Expected, found_type: &str, found: String) -> Box<Self> {
        let out_of_range = found_type == expected.r#type;
        Box::new(Self { path: Vec::new(), expected, found, out_of_range })
    }

    #[cold]
    fn within(mut self: Box<Self>, step: Step) -> Box<Self> {
        self.path.insert(0, step);
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, step) in self.path.iter().enumerate() {
            match step {
                Step::Key(key) if depth == 0 => f.write_str(key)?,
                Step::Key(key) => write!(f, ".{key}")?,
                Step::Index(index) => write!(f, "[{index}]")?,
            }
        }
        let colon = if self.path.is_empty() { "" } else { ": " };
        write!(f, "{colon}expected {}, found {}", self.expected.words, self.found)
    }
}

/// Builds a fault's path on its way out, so that sound input pays nothing for it.
pub trait Located {
    fn at(self, key: &'static str) -> Self;
    fn at_index(self, index: usize) -> Self;
}

impl<T> Located for Checked<T> {
    #[inline]
    fn at(self, key: &'static str) -> Self {
        self.map_err(|fault| fault.within(Step::Key(key)))
    }

    #[inline]
    fn at_index(self, index: usize) -> Self {
        self.map_err(|fault| fault.within(Step::Index(index)))
    }
}
