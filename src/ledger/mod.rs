//! A run's bounded list of edited files.

pub mod counts;
pub mod file_key;
pub mod saved;
