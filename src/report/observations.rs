//! A report's observations in compact form, and their view as the table that derivation reads.

use std::ops::Range;

use foldhash::{HashMap, fast::RandomState};
use indexmap::IndexSet;

use super::observation::{self, Doubts, Observation, Verdict, name};
use crate::{
    changelog::table::{NONE, Origin, Region, Row, Table},
    json::{Checked, Fault, Leaf, Located, Nested, Text},
};

/// Each distinct string once. Its id is its index.
pub type Names = IndexSet<Box<str>, RandomState>;

#[derive(Clone, Copy, Debug)]
struct Kept {
    subject_end: usize,
    regions_end: u32,
    verdict: Verdict,
    doubts: Doubts,
}

pub struct Seen<'a> {
    pub subject: &'a str,
    pub verdict: Verdict,
    pub doubts: Doubts,
    /// Of a changed observation only.
    pub regions: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Observations {
    kept: Vec<Kept>,
    /// End to end.
    subjects: String,
    pub(super) regions: Vec<Region>,
    /// By region.
    file_ids: Vec<u32>,
    pub fingerprints: Names,
    pub components: Names,
    pub files: Names,
    /// The first fault in a key that only selection reads, which must not hinder a derivation.
    pub(super) selection_fault: Option<Box<Fault>>,
}

impl Observations {
    #[inline]
    pub(super) fn push<'a>(
        &mut self,
        next: Nested<'a, Observation<'a>>,
        lossy: bool,
    ) -> Checked<()> {
        let index = self.kept.len();
        next.get().and_then(|next| self.keep(next, lossy)).at_index(index)
    }

    #[inline]
    fn keep(&mut self, observation: Observation, lossy: bool) -> Checked<()> {
        let Observation { subject, verdict, regions, truncated, unstable, alone } = observation;
        let verdict = Verdict::check(verdict).at("verdict")?;
        self.subjects.push_str(&name(subject, lossy).at("subject")?);
        if verdict == Verdict::Changed {
            for (offset, region) in regions.items().at("regions")?.iter().enumerate() {
                self.keep_region(region, lossy).at_index(offset).at("regions")?;
            }
        }
        let doubts = Doubts::check(truncated, unstable, alone).at_index(self.kept.len());
        let doubts = doubts.unwrap_or_else(|fault| {
            if verdict != Verdict::Other {
                self.selection_fault.get_or_insert(fault);
            }
            Doubts::default()
        });
        let (subject_end, regions_end) = (self.subjects.len(), self.regions.len() as u32);
        self.kept.push(Kept { subject_end, regions_end, verdict, doubts });
        Ok(())
    }

    fn keep_region(&mut self, region: &observation::Region, lossy: bool) -> Checked<()> {
        let id = |names, leaf: Leaf| leaf.optional(|leaf| Ok(intern(names, &name(leaf, lossy)?)));
        let shape = id(&mut self.fingerprints, region.fingerprint).at("fingerprint")?;
        let component = id(&mut self.components, region.component).at("component")?;
        self.file_ids.push(id(&mut self.files, region.file).at("file")?.unwrap_or(NONE));
        self.regions.push(Region::new(
            region.pixels,
            shape.unwrap_or(NONE),
            component,
            region.cause,
        ));
        Ok(())
    }

    /// Appends a later part of the same file.
    pub(super) fn extend(&mut self, later: Self) {
        let renumber = |ours: &mut Names, theirs: Names| {
            let ids: Vec<_> =
                theirs.into_iter().map(|name| ours.insert_full(name).0 as u32).collect();
            move |id: u32| ids.get(id as usize).copied().unwrap_or(NONE)
        };
        let shape = renumber(&mut self.fingerprints, later.fingerprints);
        let component = renumber(&mut self.components, later.components);
        let file = renumber(&mut self.files, later.files);

        self.kept.extend(later.kept.into_iter().map(|kept| Kept {
            subject_end: self.subjects.len() + kept.subject_end,
            regions_end: self.regions.len() as u32 + kept.regions_end,
            ..kept
        }));
        self.subjects.push_str(&later.subjects);
        self.file_ids.extend(later.file_ids.into_iter().map(file));
        self.regions.extend(later.regions.into_iter().map(|it| {
            Region::new(it.pixels, shape(it.shape), it.component().map(&component), it.is_cause())
        }));
    }

    pub(super) fn longest_list(&self) -> usize {
        self.kept.len().max(self.regions.len())
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.kept.shrink_to_fit();
        self.subjects.shrink_to_fit();
        self.regions.shrink_to_fit();
        self.file_ids.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        /// A pointer, a length, a hash and a slot.
        const PER_NAME: usize = 4 * size_of::<usize>();
        let names = self.fingerprints.iter().chain(&self.components).chain(&self.files);
        let lists =
            size_of_val(&*self.kept) + size_of_val(&*self.regions) + size_of_val(&*self.file_ids);
        lists + self.subjects.len() + names.map(|name| PER_NAME + name.len()).sum::<usize>()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Seen<'_>> {
        let mut ends = (0, 0);
        self.kept.iter().map(move |&Kept { subject_end, regions_end, verdict, doubts }| {
            let starts = std::mem::replace(&mut ends, (subject_end, regions_end as usize));
            Seen {
                subject: &self.subjects[starts.0..ends.0],
                verdict,
                doubts,
                regions: starts.1..ends.1,
            }
        })
    }

    /// The subjects of the changed observations, and rows that accept each under its index there.
    pub fn all_changed(&self) -> (Vec<&str>, Vec<Row>) {
        let changed = self.iter().filter(|seen| seen.verdict == Verdict::Changed).zip(0..);
        changed
            .map(|(seen, accepted)| {
                (seen.subject, Row { regions_end: seen.regions.end as u32, accepted })
            })
            .unzip()
    }

    /// Rows whose ids index `accepted`, and how many distinct ones of those the report holds.
    pub fn match_with(&self, accepted: &[Text]) -> (Vec<Row>, usize) {
        let ids: HashMap<_, u32> =
            accepted.iter().map(|subject| subject.bytes()).zip(0..).collect();
        let (mut rows, mut is_held) = (Vec::new(), vec![false; accepted.len()]);
        for Seen { subject, verdict, regions, .. } in self.iter() {
            let id = ids.get(subject.as_bytes()).inspect(|&&id| is_held[id as usize] = true);
            if verdict == Verdict::Changed {
                rows.push(Row { regions_end: regions.end as u32, accepted: *id.unwrap_or(&NONE) });
            }
        }
        (rows, is_held.into_iter().filter(|&is_held| is_held).count())
    }

    pub fn table<'a>(&'a self, rows: &'a [Row]) -> Table<'a> {
        Table { rows, regions: &self.regions, shapes: self.fingerprints.len() }
    }

    /// The ids of an origin's component and file.
    pub fn locate(&self, rows: &[Row], Origin { row, offset }: Origin) -> [u32; 2] {
        let start = row.checked_sub(1).map_or(0, |before| rows[before as usize].regions_end);
        let index = (start + offset) as usize;
        [self.regions[index].component().unwrap_or(NONE), self.file_ids[index]]
    }
}

#[inline]
fn intern(names: &mut Names, name: &str) -> u32 {
    names.get_index_of(name).unwrap_or_else(|| names.insert_full(name.into()).0) as u32
}
