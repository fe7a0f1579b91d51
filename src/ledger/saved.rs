//! The saved ledger, version 1.

use serde::Deserialize;

use crate::json::{List, Object, Text, number};

#[derive(Deserialize)]
#[serde(bound = "'de: 'a", rename_all = "camelCase")]
pub struct SavedLedger<'a> {
    #[serde(deserialize_with = "number::version")]
    pub ledger_version: f64,
    pub rows: List<Object<SavedRow<'a>>>,
    #[serde(deserialize_with = "number::count")]
    pub dropped: u64,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
pub struct SavedRow<'a> {
    pub key: Text<'a>,
    pub path: Text<'a>,
    #[serde(deserialize_with = "number::count_from_one")]
    pub edits: f64,
}
