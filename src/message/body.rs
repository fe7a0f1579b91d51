//! The lines for people to read. No program reads them back.

use super::quote::as_prose;
use crate::changelog::record::{Drift, Entry, Head, Selection};

pub const LISTED_ENTRIES: usize = 20;

/// In UTF-16 code units, as JavaScript's `slice` counts.
const UNNAMED_LENGTH: usize = 12;

/// The body of a record with `total` entries, given the `entry_line` of each listed one.
pub fn lines(head: &Head, listed: Vec<String>, total: usize) -> Vec<String> {
    let mut lines = Vec::with_capacity(listed.len() + 8);
    if let Some(intent) = &head.intent {
        lines.extend([intent.lossy().into_owned(), String::new()]);
    }
    lines.extend(listed);
    if total > LISTED_ENTRIES {
        lines.push(format!("+{} more in trailers", total - LISTED_ENTRIES));
    }
    if head.ungrouped > 0 {
        lines.push(format!("+{} unshaped", head.ungrouped));
    }
    lines.extend(head.drift.iter().flat_map(|drift| &drift.0).map(|row| drift_line(&row.0)));
    lines.extend([String::new(), run_line(head)]);
    lines.into_iter().map(as_prose).collect()
}

pub fn entry_line(entry: &Entry, subjects: usize) -> String {
    let fingerprint = entry.fingerprint.lossy();
    let what = match (&entry.component, &entry.file) {
        (Some(component), Some(file)) => [component.lossy(), file.lossy()].join(" ").into(),
        (Some(component), None) => component.lossy(),
        (None, _) => {
            let start: Vec<_> = fingerprint.encode_utf16().take(UNNAMED_LENGTH).collect();
            format!("unnamed {}", String::from_utf16_lossy(&start)).into()
        }
    };
    let count = match entry.reached {
        reached if reached > subjects as u64 => format!("{subjects}/{reached}"),
        _ => subjects.to_string(),
    };
    [&*fingerprint, " ", &what, " ", &count, if entry.cause { "" } else { " collateral" }].concat()
}

fn drift_line(Drift { token, from, to, steps }: &Drift) -> String {
    let [token, from, to] = [token, from, to].map(|text| text.lossy());
    format!("drift {token} {from} -> {to} over {steps} approvals")
}

fn run_line(head: &Head) -> String {
    let flag = match head.selection {
        Selection::Named => "--subject",
        Selection::All => "--all",
        Selection::Shape => "--shape",
    };
    let (run, commit, by) =
        (head.run.lossy(), head.commit.lossy(), head.by.as_ref().map(|by| by.lossy()));
    let words = ["run", &run, "@", &commit, flag].into_iter().chain(by.as_deref());
    words.collect::<Vec<_>>().join(" ")
}
