//! The only code that knows napi. Its one caller is `lib/`, which has checked every argument's type.

// Test builds register no exports, so nothing seems to call them.
#![cfg_attr(test, allow(dead_code))]

mod changelog;
mod history;
mod ledger;
mod memory;
mod message;
mod plan;
mod report;
mod strings;
mod task;

use napi_derive::napi;

use crate::error::Error;

#[napi]
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A `Float64Array` to write into. `lib/` never shares it, or passes its memory twice in one call.
type Scratch<'a> = &'a mut [f64];

/// An error made here would belong to the realm that loaded the addon, which under jest is not
/// the caller's. So it crosses as JSON, and `lib/native.js` makes the real one.
impl From<Error> for napi::Error {
    fn from(error: Error) -> Self {
        Self::from_reason(to_json(&error))
    }
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
