//! What a stored record must hold. Writers run the same check on their JSON as readers do, so
//! nothing is written that could not be read.

use crate::{
    error::{Error, Result},
    json::{Checked, Expected, Item, Leaf, List, Located, Nested, Source, Text, object},
};

object! {
    pub struct UncheckedHead<'a> {
        "changelogVersion" => version: Leaf<'a>,
        "run" => run: Leaf<'a>,
        "commit" => commit: Leaf<'a>,
        "at" => at: Leaf<'a>,
        "project" => project: Leaf<'a>,
        "intent" => intent: Leaf<'a>,
        "by" => by: Leaf<'a>,
        "selection" => selection: Leaf<'a>,
        "ungrouped" => ungrouped: Leaf<'a>,
        "drift" => drift: List<'a, Drift<'a>>,
    }
}

/// A record without its entries.
pub struct Head<'a> {
    pub run: Text<'a>,
    pub commit: Text<'a>,
    pub intent: Option<Text<'a>>,
    pub by: Option<Text<'a>>,
    pub selection: Selection,
    pub ungrouped: u64,
    pub drift: Vec<Drift<'a>>,
}

impl<'a> Head<'a> {
    pub fn check(head: Nested<'a, UncheckedHead<'a>>) -> Checked<Self> {
        let head = head.get()?;
        head.version.version_one().at("changelogVersion")?;
        head.at.text().at("at")?;
        head.project.optional(Leaf::text).at("project")?;
        let drift = head.drift.optional(List::items).at("drift")?;
        Ok(Self {
            run: head.run.text().at("run")?,
            commit: head.commit.text().at("commit")?,
            intent: head.intent.optional(Leaf::text).at("intent")?,
            by: head.by.optional(Leaf::text).at("by")?,
            selection: Selection::check(head.selection).at("selection")?,
            ungrouped: head.ungrouped.count().at("ungrouped")?,
            drift: drift.unwrap_or_default(),
        })
    }
}

#[derive(Clone, Copy)]
pub enum Selection {
    Named,
    All,
    Shape,
}

impl Selection {
    fn check(selection: Leaf) -> Checked<Self> {
        match selection.text().map(Text::bytes).as_deref() {
            Ok(b"named") => Ok(Self::Named),
            Ok(b"all") => Ok(Self::All),
            Ok(b"shape") => Ok(Self::Shape),
            _ => Err(selection.fault(Expected::new("string", "'named', 'all' or 'shape'"))),
        }
    }
}

object! {
    pub struct UncheckedDrift<'a> {
        "token" => token: Leaf<'a>,
        "from" => from: Leaf<'a>,
        "to" => to: Leaf<'a>,
        "steps" => steps: Leaf<'a>,
    }
}

pub struct Drift<'a> {
    pub token: Text<'a>,
    pub from: Text<'a>,
    pub to: Text<'a>,
    pub steps: u64,
}

impl<'a> Item<'a> for Drift<'a> {
    type Unchecked = Nested<'a, UncheckedDrift<'a>>;

    fn check(drift: Self::Unchecked) -> Checked<Self> {
        let drift = drift.get()?;
        Ok(Self {
            token: drift.token.text().at("token")?,
            from: drift.from.text().at("from")?,
            to: drift.to.text().at("to")?,
            steps: drift.steps.count().at("steps")?,
        })
    }
}

object! {
    pub struct UncheckedEntry<'a> {
        "fingerprint" => fingerprint: Leaf<'a>,
        "component" => component: Leaf<'a>,
        "file" => file: Leaf<'a>,
        "subjects" => subjects: List<'a, Text<'a>>,
        "reached" => reached: Leaf<'a>,
        "cause" => cause: Leaf<'a>,
        "components" => components: List<'a, Text<'a>>,
    }
}

pub struct Entry<'a> {
    pub fingerprint: Text<'a>,
    pub component: Option<Text<'a>>,
    pub file: Option<Text<'a>>,
    pub subjects: Vec<Text<'a>>,
    pub reached: u64,
    pub cause: bool,
    /// Not a declared field, so another producer may use the key for anything.
    pub components: Vec<Text<'a>>,
}

impl<'a> Entry<'a> {
    /// Checks an array that a caller gave.
    pub fn check_all(source: &'a Source) -> Result<Vec<Self>> {
        let entries: List<_> = source.read().map_err(Error::syntax)?;
        entries.items().map_err(Error::Argument)
    }
}

impl<'a> Item<'a> for Entry<'a> {
    type Unchecked = Nested<'a, UncheckedEntry<'a>>;

    fn check(entry: Self::Unchecked) -> Checked<Self> {
        let entry = entry.get()?;
        Ok(Self {
            fingerprint: entry.fingerprint.text().at("fingerprint")?,
            component: entry.component.optional(Leaf::text).at("component")?,
            file: entry.file.optional(Leaf::text).at("file")?,
            subjects: entry.subjects.items().at("subjects")?,
            reached: entry.reached.count().at("reached")?,
            cause: entry.cause.boolean().at("cause")?,
            components: entry.components.optional(List::items).ok().flatten().unwrap_or_default(),
        })
    }
}
