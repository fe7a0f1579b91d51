use std::{fmt, io};

use serde::Serialize;

use crate::json::Fault;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Everything that can go wrong, by the JavaScript error that it becomes in `lib/error.js`.
#[derive(Debug, Serialize)]
#[serde(tag = "class", content = "detail")]
pub enum Error {
    Type(String),
    Range(String),
    Syntax(String),
    /// A fault in a caller's value that crossed as JSON. The carrier words it, since it still has
    /// the value and JSON has turned NaN into `null`.
    Argument(Fault),
    System(Box<SystemError>),
}

/// What Node's own errors carry when the operating system refuses.
#[derive(Debug, Serialize)]
pub struct SystemError {
    /// Node has the names for these. Windows numbers its errors in another way, so it gives `code`.
    pub errno: Option<i32>,
    pub code: &'static str,
    pub cause: String,
    pub syscall: &'static str,
    pub path: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type(message) | Self::Range(message) | Self::Syntax(message) => message.fmt(f),
            Self::Argument(fault) => fault.fmt(f),
            Self::System(error) => write!(f, "{}: {}", error.path, error.cause),
        }
    }
}

impl Error {
    pub fn system(cause: &io::Error, syscall: &'static str, path: &str) -> Self {
        let errno = cause.raw_os_error().filter(|_| cfg!(unix));
        let code = cause.raw_os_error().filter(|_| cfg!(windows)).map_or("UNKNOWN", windows_code);
        let (cause, path) = (cause.to_string(), path.into());
        Self::System(Box::new(SystemError { errno, code, cause, syscall, path }))
    }

    /// A fault in the report that is called `name`.
    pub fn in_report(name: &str, fault: Fault) -> Self {
        let class = if fault.is_mistyped { Self::Type } else { Self::Range };
        class(format!("{name}: {}", fault.within("report")))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Argument(fault)
    }
}

/// libuv's names for the errors that Windows gives when a file is opened, read or resolved.
fn windows_code(number: i32) -> &'static str {
    match number {
        1 => "EISDIR",
        2 | 3 | 15 | 123 | 161 | 267 | 4392 => "ENOENT",
        4 => "EMFILE",
        5 | 1314 => "EPERM",
        8 | 14 => "ENOMEM",
        23 | 31 | 110 | 1117 | 1393 => "EIO",
        32 | 33 | 231 => "EBUSY",
        50 => "ENOTSUP",
        64 => "ECONNRESET",
        87 | 1464 => "EINVAL",
        121 => "ETIMEDOUT",
        206 => "ENAMETOOLONG",
        740 | 1920 => "EACCES",
        1921 => "ELOOP",
        _ => "UNKNOWN",
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_that_windows_has_locked_is_busy() {
        assert_eq!(
            [32, 33, 2, 9999].map(super::windows_code),
            ["EBUSY", "EBUSY", "ENOENT", "UNKNOWN"]
        );
    }
}
