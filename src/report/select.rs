//! Chooses the subjects to accept, and refuses those that must not become baselines.

use std::borrow::Cow;

use foldhash::{HashSet, fast::RandomState};
use indexmap::IndexMap;
use serde::Serialize;

use super::{
    observation::Verdict,
    observations::{Observations, Seen},
};
use crate::{
    changelog::table::{NONE, Region},
    error::{Error, Result},
    json::{Located, Text},
};

const NAMED_IN_ERRORS: usize = 5;

const UNSTABLE: &str = "it is unstable, so its picture cannot be reproduced";
const NOT_ALONE: &str = "its picture was not reproduced when it ran alone";
const OTHER_SHAPE: &str = "something else moved in it: it also has another shape";
const NO_FINGERPRINT: &str = "something else moved in it: it has a region with no fingerprint";
const TRUNCATED: &str = "something else may have moved in it: its list of regions was truncated";

pub enum Choice<'a> {
    All,
    Shapes(&'a [Text<'a>]),
    Subjects(&'a [Text<'a>]),
}

#[derive(Default, Serialize)]
pub struct Selection<'a> {
    accepted: Vec<&'a str>,
    refused: Vec<Refused<'a>>,
}

#[derive(Serialize)]
struct Refused<'a> {
    subject: &'a str,
    because: &'static str,
}

/// `name` is the report's, for errors.
pub fn select<'a>(report: &'a Observations, choice: Choice, name: &str) -> Result<Selection<'a>> {
    if let Err(fault) =
        report.selection_fault.clone().map_or(Ok(()), Err).at("observations").at("report")
    {
        return Err(Error::in_report(name, &fault));
    }
    match choice {
        Choice::All => Ok(decide(report, |seen| seen.verdict != Verdict::Other, |_| None)),
        Choice::Subjects(subjects) => {
            let held: HashSet<_> = report.iter().map(|seen| seen.subject.as_bytes()).collect();
            let named =
                all_held(subjects, |it| held.contains(it), || format!("{name} has no subject"))?;
            Ok(decide(report, |seen| named.contains(seen.subject.as_bytes()), |_| None))
        }
        Choice::Shapes(shapes) => {
            let is_held =
                |it: &[u8]| str::from_utf8(it).is_ok_and(|it| report.fingerprints.contains(it));
            let named = all_held(shapes, is_held, || {
                format!("no changed subject of {name} has the shape")
            })?;
            let chosen: Vec<_> =
                report.fingerprints.iter().map(|it| named.contains(it.as_bytes())).collect();
            let regions_of = |seen: &Seen| &report.regions[seen.regions.clone()];
            let is_chosen = |region: &Region| region.shape != NONE && chosen[region.shape as usize];
            let has_one = |seen: &Seen| regions_of(seen).iter().any(is_chosen);
            Ok(decide(report, has_one, |seen| what_else_moved(seen, regions_of(seen), is_chosen)))
        }
    }
}

fn what_else_moved(
    seen: &Seen,
    regions: &[Region],
    is_chosen: impl Fn(&Region) -> bool,
) -> Option<&'static str> {
    if seen.verdict != Verdict::Changed {
        None
    } else if regions.iter().any(|region| region.shape != NONE && !is_chosen(region)) {
        Some(OTHER_SHAPE)
    } else if regions.is_empty() || regions.iter().any(|region| region.shape == NONE) {
        Some(NO_FINGERPRINT)
    } else {
        seen.doubts.truncated.then_some(TRUNCATED)
    }
}

/// Acceptance is by id, so where a subject is observed twice, an objection to either refuses it.
fn decide<'a>(
    report: &'a Observations,
    considers: impl Fn(&Seen) -> bool,
    objection: impl Fn(&Seen) -> Option<&'static str>,
) -> Selection<'a> {
    let mut subjects: IndexMap<_, _, RandomState> =
        report.iter().filter(considers).map(|seen| (seen.subject, None)).collect();
    for seen in report.iter() {
        let unreproducible =
            seen.doubts.unstable.then_some(UNSTABLE).or(seen.doubts.not_alone.then_some(NOT_ALONE));
        if let Some(because) = unreproducible.or_else(|| objection(&seen))
            && let Some(first) = subjects.get_mut(seen.subject)
        {
            first.get_or_insert(because);
        }
    }
    let mut selection = Selection::default();
    for (subject, objection) in subjects {
        match objection {
            None => selection.accepted.push(subject),
            Some(because) => selection.refused.push(Refused { subject, because }),
        }
    }
    selection
}

/// The names as a set, or an error for those that the report lacks.
fn all_held<'a>(
    names: &[Text<'a>],
    is_held: impl Fn(&[u8]) -> bool,
    lacks: impl Fn() -> String,
) -> Result<HashSet<Cow<'a, [u8]>>> {
    let missing: Vec<_> = names.iter().filter(|name| !is_held(&name.bytes())).collect();
    if missing.is_empty() {
        return Ok(names.iter().map(|name| name.bytes()).collect());
    }
    let shown: Vec<_> =
        missing.iter().take(NAMED_IN_ERRORS).map(|name| format!("`{}`", name.lossy())).collect();
    let more = match missing.len() - shown.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Err(Error::Range(format!("{} {}{more}", lacks(), shown.join(", "))))
}
