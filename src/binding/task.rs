use std::panic::{AssertUnwindSafe, catch_unwind};

use napi::{Error, Result};

/// Runs a task's work. On the thread pool an uncaught panic would end the process.
pub fn guarded<T>(work: impl FnOnce() -> crate::error::Result<T>) -> Result<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => Ok(result?),
        Err(_) => Err(Error::from_reason("a background task panicked")),
    }
}
