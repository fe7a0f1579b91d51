use bytemuck::{Pod, Zeroable};

/// In place of an id: no fingerprint, or not accepted.
pub const NONE: u32 = u32::MAX;

/// One changed observation. `lib/table.js` writes this layout.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Row {
    /// Its regions start where those of the row before it end.
    pub regions_end: u32,
    /// The id of its subject among the accepted ones. Results name subjects by it.
    pub accepted: u32,
}

/// One region of a changed observation. `lib/table.js` writes this layout.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Region {
    pub pixels: f64,
    /// The id of its fingerprint.
    pub shape: u32,
    /// The lowest bit is `cause`. The rest is 0 for no component, or else its id plus one.
    flags: u32,
}

/// Which region to take a component and file from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin {
    pub row: u32,
    pub offset: u32,
}

/// The changed observations of a report, in report order.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub rows: &'a [Row],
    pub regions: &'a [Region],
    /// Shape ids are below this.
    pub shapes: usize,
}

impl Row {
    pub fn is_accepted(self) -> bool {
        self.accepted != NONE
    }
}

impl Region {
    pub fn new(pixels: f64, shape: u32, component: Option<u32>, cause: bool) -> Self {
        Self { pixels, shape, flags: component.map_or(0, |id| id + 1) << 1 | u32::from(cause) }
    }

    pub fn is_cause(self) -> bool {
        self.flags & 1 == 1
    }

    pub fn component(self) -> Option<u32> {
        (self.flags >> 1).checked_sub(1)
    }
}

impl<'a> Table<'a> {
    pub fn observations(self) -> impl Iterator<Item = (u32, Row, &'a [Region])> {
        let mut start = 0;
        (0..).zip(self.rows).map(move |(index, &row)| {
            let regions = &self.regions[start..row.regions_end as usize];
            start = row.regions_end as usize;
            (index, row, regions)
        })
    }
}

/// Sorts items that are otherwise equal as JavaScript's `<` does: by UTF-16 code unit.
pub fn sort_by_name<T, E>(
    items: &mut [T],
    mut name: impl FnMut(&T) -> Result<Vec<u16>, E>,
) -> Result<(), E> {
    let mut failure = Ok(());
    // A lone item is not asked for its name, which may cost a call into V8.
    items.sort_by_cached_key(|item| name(item).map_err(|error| failure = Err(error)));
    failure
}
