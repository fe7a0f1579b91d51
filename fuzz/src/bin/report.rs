//! The reader agrees with serde_json on what is JSON, wherever its window ends.
#![no_main]

use changeledger_fuzz::{
    changelog::cluster::cluster,
    error::Error,
    is_json,
    report::{
        Report, WINDOW_BYTES,
        select::{Choice, select},
    },
};

/// Everything that a report gives, or None for a syntax error.
fn outcome(bytes: &[u8]) -> Option<String> {
    let Report { head, observations } = match Report::parse(bytes, "input") {
        Ok(report) => report,
        Err(Error::Syntax(_)) => return None,
        Err(fault) => return Some(fault.to_string()),
    };
    assert!(is_json(&head));
    let (subjects, rows) = observations.all_changed();
    let clustering = cluster(observations.table(&rows), |shape| Ok::<_, ()>(vec![shape as u16]));
    let selection =
        select(&observations, Choice::All, "input").map(|it| serde_json::to_string(&it));
    Some(format!("{head} {subjects:?} {clustering:?} {selection:?}"))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let whole = outcome(input);
    let Ok(text) = str::from_utf8(input) else { return };
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    assert_eq!(whole.is_some(), is_json(text));

    let split_at = input.iter().map(|&byte| usize::from(byte)).sum::<usize>() % (input.len() + 1);
    let padded = " ".repeat(WINDOW_BYTES.saturating_sub(split_at)) + text;
    assert_eq!(outcome(padded.as_bytes()), whole);
});
