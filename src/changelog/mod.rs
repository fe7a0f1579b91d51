//! From a report to the record of one acceptance.
//!
//! This code sees a report as numbers. Its strings stay with whoever read it, and results point
//! back at them by index, so JavaScript objects and report files feed the same rules.

pub mod additions;
pub mod cluster;
pub mod derive;
pub mod drift;
pub mod record;
pub mod refusal;
pub mod table;
