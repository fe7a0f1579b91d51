//! What an acceptance adds to a clustering.

use foldhash::HashSet;

use super::{
    cluster::{Clustering, cluster},
    refusal::Refusal,
    table::{NONE, Origin, Table},
};

pub struct Acceptance {
    /// Accepted ids are below this.
    pub ids: usize,
    /// How many distinct accepted ids the report holds, under any verdict.
    pub held: usize,
    pub has_own_entries: bool,
    pub all_components: bool,
}

pub struct Derivation {
    pub clustering: Clustering,
    pub ungrouped: usize,
    /// By shape, one origin per distinct component. Empty unless asked for.
    components: Vec<Vec<Origin>>,
}

impl Derivation {
    /// Nothing where `component` already says it all.
    pub fn components(&self, shape: u32) -> &[Origin] {
        self.components.get(shape as usize).filter(|origins| origins.len() > 1).map_or(&[], |o| o)
    }
}

pub fn derive<E>(
    table: Table,
    acceptance: &Acceptance,
    fingerprint: impl FnMut(u32) -> Result<Vec<u16>, E>,
) -> Result<Result<Derivation, Refusal>, E> {
    let clustering = cluster(table, fingerprint)?;
    let never_changed = acceptance.held - count_changed(table, acceptance.ids);
    let ungrouped = clustering.ungrouped.len() + never_changed;
    if clustering.changes.is_empty() && ungrouped == 0 && !acceptance.has_own_entries {
        return Ok(Err(Refusal::NoAcceptedSubject));
    }
    let components = if acceptance.all_components { components(table) } else { Vec::new() };
    Ok(Ok(Derivation { clustering, ungrouped, components }))
}

/// How many distinct accepted ids have a changed observation.
fn count_changed(table: Table, ids: usize) -> usize {
    let mut seen = vec![false; ids];
    let accepted = table.rows.iter().filter(|row| row.is_accepted());
    accepted.filter(|row| !std::mem::replace(&mut seen[row.accepted as usize], true)).count()
}

fn components(table: Table) -> Vec<Vec<Origin>> {
    let mut by_shape = vec![Vec::new(); table.shapes];
    let mut seen = HashSet::default();
    for (row, _, regions) in table.observations().filter(|(_, row, _)| row.is_accepted()) {
        for (offset, region) in (0..).zip(regions).filter(|(_, region)| region.shape != NONE) {
            if region.component().is_some_and(|component| seen.insert((region.shape, component))) {
                by_shape[region.shape as usize].push(Origin { row, offset });
            }
        }
    }
    by_shape
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::changelog::table::Row;

    fn ungrouped(accepted: u32, held: usize) -> Result<usize, Refusal> {
        let table = Table { rows: &[Row { regions_end: 0, accepted }; 2], regions: &[], shapes: 0 };
        let acceptance = Acceptance { ids: 3, held, has_own_entries: false, all_components: false };
        derive(table, &acceptance, |_| Err(())).unwrap().map(|derivation| derivation.ungrouped)
    }

    #[test]
    fn shapeless_observations_count_each_and_ids_that_never_changed_count_once() {
        assert_eq!(ungrouped(0, 3), Ok(2 + 2));
    }

    #[test]
    fn a_record_is_never_empty() {
        assert_eq!(ungrouped(NONE, 0), Err(Refusal::NoAcceptedSubject));
    }
}
