//! The rules of changeledger. Only `binding` knows about Node.

pub mod changelog;
pub mod error;
pub mod json;
pub mod ledger;

mod binding;
