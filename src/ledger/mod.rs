//! A run's bounded list of edited files.

mod counts;

pub use counts::Ledger;
