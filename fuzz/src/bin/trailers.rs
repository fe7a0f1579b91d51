//! What is read is JSON, and no text in a message can add a record to it or spoil one.
#![no_main]

use changeledger_fuzz::{
    is_json,
    message::{parse, render},
    with_payloads,
};

const HEAD: &str =
    r#"{"changelogVersion":1,"run":"r","commit":"c","at":"t","selection":"all","ungrouped":1}"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(&with_payloads(input)).into_owned();
    for record in parse::records(&text, |_, _| true).unwrap_or_default() {
        assert!(is_json(&record.to_json()));
    }

    let written = render::message(text, &format!("[{HEAD}]")).unwrap();
    let message = written.prose + str::from_utf8(&written.trailers).unwrap();
    assert_eq!(parse::only_record(&message).unwrap().unwrap().head, HEAD);
});
