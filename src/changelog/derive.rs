//! What an acceptance adds to a clustering.

use foldhash::HashSet;

use super::{
    cluster::{Clustering, cluster},
    table::{NONE, Table},
};

pub struct Derivation {
    pub clustering: Clustering,
    pub ungrouped: usize,
    /// The ids that `ungrouped` counts, each once and in order. Empty unless asked for.
    pub ungrouped_subjects: Vec<u32>,
    /// By shape, the first region of each distinct component. Empty unless asked for.
    components: Vec<Vec<u32>>,
}

impl Derivation {
    /// Nothing where `component` already says it all.
    pub fn components(&self, shape: u32) -> &[u32] {
        self.components.get(shape as usize).filter(|origins| origins.len() > 1).map_or(&[], |o| o)
    }
}

/// None where the record would be empty.
pub fn derive<E>(
    table: Table,
    fingerprint: impl FnMut(u32) -> Result<Vec<u16>, E>,
) -> Result<Option<Derivation>, E> {
    let clustering = cluster(table, fingerprint)?;
    let mut is_ungrouped = never_changed(table);
    let ungrouped = clustering.ungrouped.len() + is_ungrouped.iter().sum::<u32>() as usize;
    if clustering.changes.is_empty() && ungrouped == 0 && table.header.has_own_entries == 0 {
        return Ok(None);
    }
    let components = if table.header.all_components == 0 { Vec::new() } else { components(table) };
    let mut ungrouped_subjects = Vec::new();
    if table.header.name_ungrouped != 0 {
        clustering.ungrouped.iter().for_each(|&id| is_ungrouped[id as usize] = 1);
        ungrouped_subjects.extend((0..).zip(is_ungrouped).filter(|it| it.1 == 1).map(|it| it.0));
    }
    Ok(Some(Derivation { clustering, ungrouped, ungrouped_subjects, components }))
}

/// By accepted id, 1 if the report has it only under verdicts other than `changed`.
fn never_changed(table: Table) -> Vec<u32> {
    let mut flags = table.is_observed.to_vec();
    for row in table.rows.iter().filter(|row| row.is_accepted()) {
        flags[row.accepted as usize] = 0;
    }
    flags
}

fn components(table: Table) -> Vec<Vec<u32>> {
    let mut by_shape = vec![Vec::new(); table.shapes];
    let mut listed = HashSet::default();
    for (_, start, regions) in table.observations().filter(|(row, ..)| row.is_accepted()) {
        for (at, region) in (start..).zip(regions) {
            let pair = (region.shape, region.component);
            if region.shape != NONE && region.component != NONE && listed.insert(pair) {
                by_shape[region.shape as usize].push(at);
            }
        }
    }
    by_shape
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::changelog::table::{Row, pack};

    fn ungrouped(accepted: u32, is_observed: [u32; 3]) -> Option<usize> {
        let packed = pack(&is_observed, &[Row { regions_end: 0, accepted }; 2]);
        derive(Table::unpack(&packed, &[], 0), |_| Err(())).unwrap().map(|it| it.ungrouped)
    }

    #[test]
    fn shapeless_observations_count_each_and_ids_that_never_changed_count_once() {
        assert_eq!(ungrouped(0, [1; 3]), Some(2 + 2));
    }

    #[test]
    fn a_record_is_never_empty() {
        assert_eq!(ungrouped(NONE, [0; 3]), None);
    }
}
