//! The rules of changeledger. Only `binding` knows about Node.

pub mod baselines;
pub mod changelog;
pub mod error;
pub mod fingerprint;
pub mod git;
pub mod history;
pub mod json;
pub mod ledger;
pub mod message;
pub mod report;

mod binding;
