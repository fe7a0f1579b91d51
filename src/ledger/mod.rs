//! A run's bounded list of edited files.

mod counts;
pub mod file_key;

pub use counts::Ledger;
