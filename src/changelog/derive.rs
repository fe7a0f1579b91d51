//! What an acceptance adds to a clustering.

use foldhash::HashSet;

use super::{
    cluster::{Clustering, cluster},
    refusal::Refusal,
    table::{NONE, Origin, Table},
};

pub struct Acceptance<'a> {
    /// Accepted ids are below this.
    pub ids: usize,
    /// The accepted ids of observations that are not `changed`. Repeats are allowed.
    pub elsewhere: &'a [u32],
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
    let ungrouped = clustering.ungrouped.len() + count_only_elsewhere(table, acceptance);
    if clustering.changes.is_empty() && ungrouped == 0 && !acceptance.has_own_entries {
        return Ok(Err(Refusal::NoAcceptedSubject));
    }
    let components = if acceptance.all_components { components(table) } else { Vec::new() };
    Ok(Ok(Derivation { clustering, ungrouped, components }))
}

/// Counts the accepted ids that the report holds, but never as `changed`.
fn count_only_elsewhere(table: Table, acceptance: &Acceptance) -> usize {
    if acceptance.elsewhere.is_empty() {
        return 0;
    }
    let mut counts = vec![false; acceptance.ids];
    for &id in acceptance.elsewhere {
        counts[id as usize] = true;
    }
    for row in table.rows.iter().filter(|row| row.is_accepted()) {
        counts[row.accepted as usize] = false;
    }
    counts.into_iter().filter(|&counts| counts).count()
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

    fn ungrouped(accepted: u32, elsewhere: &[u32]) -> Result<usize, Refusal> {
        let table = Table { rows: &[Row { regions_end: 0, accepted }], regions: &[], shapes: 0 };
        let acceptance =
            Acceptance { ids: 3, elsewhere, has_own_entries: false, all_components: false };
        derive(table, &acceptance, |_| Err(())).unwrap().map(|derivation| derivation.ungrouped)
    }

    #[test]
    fn an_id_under_other_verdicts_counts_once_and_only_if_it_never_changed() {
        assert_eq!(ungrouped(0, &[0, 1, 1, 2]), Ok(3));
    }

    #[test]
    fn a_record_is_never_empty() {
        assert_eq!(ungrouped(NONE, &[]), Err(Refusal::NoAcceptedSubject));
    }
}
