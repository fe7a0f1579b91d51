//! The keys that are read from one observation.

use std::borrow::Cow;

use crate::json::{Checked, Expected, Item, Leaf, List, Located, Nested, object};

object! {
    pub struct Observation<'a> {
        "subject" => subject: Leaf<'a>,
        "verdict" => verdict: Leaf<'a>,
        "regions" => regions: List<'a, Region<'a>>,
        "truncated" => truncated: Nested<'a, Truncated<'a>>,
        "unstable" => unstable: Nested<'a, Unstable<'a>>,
        "alone" => alone: Nested<'a, Alone<'a>>,
    }
}

object! {
    pub struct UncheckedRegion<'a> {
        "pixels" => pixels: Leaf<'a>,
        "cause" => cause: Leaf<'a>,
        "fingerprint" => fingerprint: Leaf<'a>,
        "component" => component: Leaf<'a>,
        "file" => file: Leaf<'a>,
    }
}

object! { pub struct Truncated<'a> { "regions" => regions: Leaf<'a>, } }
object! { pub struct Unstable<'a> { "absorbed" => absorbed: Leaf<'a>, } }
object! { pub struct Alone<'a> { "reproduced" => reproduced: Leaf<'a>, } }

pub struct Region<'a> {
    pub pixels: f64,
    pub cause: bool,
    pub fingerprint: Leaf<'a>,
    pub component: Leaf<'a>,
    pub file: Leaf<'a>,
}

impl<'a> Item<'a> for Region<'a> {
    type Unchecked = Nested<'a, UncheckedRegion<'a>>;

    #[inline]
    fn check(region: Self::Unchecked) -> Checked<Self> {
        let UncheckedRegion { pixels, cause, fingerprint, component, file } = region.get()?;
        let (pixels, cause) = (pixels.finite().at("pixels")?, cause.boolean().at("cause")?);
        Ok(Self { pixels, cause, fingerprint, component, file })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Changed,
    New,
    Other,
}

impl Verdict {
    #[inline]
    pub fn check(verdict: Leaf) -> Checked<Self> {
        Ok(match &*verdict.text()?.bytes() {
            b"changed" => Self::Changed,
            b"new" => Self::New,
            _ => Self::Other,
        })
    }
}

/// What the run says against trusting an observation. Only selection reads it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Doubts {
    pub truncated: bool,
    pub unstable: bool,
    pub not_alone: bool,
}

impl Doubts {
    #[inline]
    pub fn check<'a>(
        truncated: Nested<'a, Truncated<'a>>,
        unstable: Nested<'a, Unstable<'a>>,
        alone: Nested<'a, Alone<'a>>,
    ) -> Checked<Self> {
        let left_out = truncated.optional(|it| it.get()?.regions.finite().at("regions"));
        let absorbed =
            unstable.optional(|it| it.get()?.absorbed.optional(Leaf::object).at("absorbed"));
        let reproduced = alone.optional(|it| it.get()?.reproduced.boolean().at("reproduced"));
        Ok(Self {
            truncated: left_out.at("truncated")?.is_some_and(|regions| regions > 0.0),
            unstable: absorbed.at("unstable")? == Some(None),
            not_alone: reproduced.at("alone")? == Some(false),
        })
    }
}

/// A string that will stand in a record.
#[inline]
pub fn name(leaf: Leaf<'_>, lossy: bool) -> Checked<Cow<'_, str>> {
    check_encoding(leaf, lossy)?;
    leaf.text()?.well_formed()
}

/// Bytes of another encoding do no harm in a field that is skipped. In one that is used they
/// would store the wrong name, or merge two. `lossy` says that the decoder has met some.
#[inline]
pub fn check_encoding(leaf: Leaf, lossy: bool) -> Checked<()> {
    const ENCODED: Expected = Expected::new("string", "text saved as UTF-8 or UTF-16");
    if lossy && leaf.source().contains(char::REPLACEMENT_CHARACTER) {
        return Err(leaf.fault(ENCODED));
    }
    Ok(())
}
