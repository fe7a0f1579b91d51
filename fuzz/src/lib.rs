//! The core without its binding. The addon is only a `cdylib`, since an `rlib` beside it would
//! turn off link-time optimisation.

#[path = "../../src/changelog/mod.rs"]
pub mod changelog;
#[path = "../../src/error.rs"]
pub mod error;
#[path = "../../src/git/mod.rs"]
pub mod git;
#[path = "../../src/history/mod.rs"]
pub mod history;
#[path = "../../src/json/mod.rs"]
pub mod json;
#[path = "../../src/ledger/mod.rs"]
pub mod ledger;
#[path = "../../src/message/mod.rs"]
pub mod message;
#[path = "../../src/report/mod.rs"]
pub mod report;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

/// The input with each stretch between two 0x01 bytes in base64, so that mutations reach the JSON.
pub fn with_payloads(input: &[u8]) -> Vec<u8> {
    let stretches = input.split(|&byte| byte == 1).zip([false, true].into_iter().cycle());
    stretches
        .flat_map(
            |(bytes, encode)| {
                if encode { URL_SAFE_NO_PAD.encode(bytes).into() } else { bytes.to_vec() }
            },
        )
        .collect()
}
