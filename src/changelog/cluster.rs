//! Groups regions into one change per shape, and ranks the changes.

use std::cmp::Ordering;

use super::table::{NONE, Table, sort_by_name};

/// One shape. All but `reached` is of the accepted observations alone.
#[derive(Clone, Debug, Default)]
pub struct Change {
    pub shape: u32,
    /// The index of the first region with a component.
    pub origin: Option<u32>,
    pub cause: bool,
    pub pixels: f64,
    /// How many observations have the shape, accepted or not.
    pub reached: u32,
    subjects: u32,
    settled: u32,
    first_member: u32,
}

/// An observation that has a change's shape.
#[derive(Clone, Copy, Debug, Default)]
pub struct Member {
    pub subject: u32,
    /// Every one of its regions has the shape.
    pub settles: bool,
}

#[derive(Debug)]
pub struct Clustering {
    pub changes: Vec<Change>,
    /// Accepted subjects with no shape at all.
    pub ungrouped: Vec<u32>,
    members: Vec<Member>,
}

impl Clustering {
    /// In report order.
    pub fn members(&self, change: &Change) -> &[Member] {
        &self.members[change.first_member as usize..][..change.subjects as usize]
    }
}

/// A change while its regions are being counted.
struct Tally {
    change: Change,
    last_row: u32,
    /// Floating-point sums depend on their order, which is per observation first.
    pixels_in_last_row: f64,
}

impl Tally {
    fn new(shape: u32) -> Self {
        let change = Change { shape, ..Change::default() };
        Self { change, last_row: NONE, pixels_in_last_row: 0.0 }
    }

    fn close_row(&mut self) {
        self.change.pixels += std::mem::take(&mut self.pixels_in_last_row);
    }
}

/// Clusters the accepted rows. `fingerprint` is asked only for shapes that tie.
pub fn cluster<E>(
    table: Table,
    mut fingerprint: impl FnMut(u32) -> Result<Vec<u16>, E>,
) -> Result<Clustering, E> {
    let mut tallies: Vec<_> = (0..table.shapes as u32).map(Tally::new).collect();
    let mut memberships = Vec::with_capacity(table.regions.len());
    let mut ungrouped = Vec::new();

    for (index, (row, start, regions)) in (0..).zip(table.observations()) {
        let earlier_memberships = memberships.len();
        let settles = regions.iter().all(|region| region.shape == regions[0].shape);
        for (at, region) in (start..).zip(regions).filter(|(_, region)| region.shape != NONE) {
            let tally = &mut tallies[region.shape as usize];
            let first_in_row = std::mem::replace(&mut tally.last_row, index) != index;
            tally.change.reached += u32::from(first_in_row);
            if !row.is_accepted() {
                continue;
            }
            if first_in_row {
                tally.close_row();
                tally.change.subjects += 1;
                tally.change.settled += u32::from(settles);
                memberships.push((region.shape, Member { subject: row.accepted, settles }));
            }
            tally.pixels_in_last_row += region.pixels;
            tally.change.cause |= region.is_cause != 0;
            if tally.change.origin.is_none() && region.component != NONE {
                tally.change.origin = Some(at);
            }
        }
        if row.is_accepted() && memberships.len() == earlier_memberships {
            ungrouped.push(row.accepted);
        }
    }

    let members = group_by_shape(&memberships, &mut tallies);
    let mut changes: Vec<_> = tallies
        .into_iter()
        .filter(|tally| tally.change.subjects > 0)
        .map(|mut tally| {
            tally.close_row();
            tally.change
        })
        .collect();
    changes.sort_unstable_by(by_weight);
    for tied in changes.chunk_by_mut(|a, b| by_weight(a, b).is_eq()) {
        sort_by_name(tied, |change| fingerprint(change.shape))?;
    }
    Ok(Clustering { changes, ungrouped, members })
}

/// A counting sort, so that all changes share one list instead of allocating one each.
fn group_by_shape(memberships: &[(u32, Member)], tallies: &mut [Tally]) -> Vec<Member> {
    let mut end = 0;
    for Tally { change, .. } in tallies.iter_mut() {
        end += change.subjects;
        change.first_member = end;
    }
    let mut members = vec![Member::default(); memberships.len()];
    for &(shape, member) in memberships.iter().rev() {
        let slot = &mut tallies[shape as usize].change.first_member;
        *slot -= 1;
        members[*slot as usize] = member;
    }
    members
}

fn by_weight(a: &Change, b: &Change) -> Ordering {
    (b.settled, b.subjects).cmp(&(a.settled, a.subjects)).then(b.pixels.total_cmp(&a.pixels))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::changelog::table::{Header, Region, Row};

    /// Clusters observations given as (accepted, [(shape, pixels)]).
    fn clustered(observations: &[(bool, &[(u32, f64)])], fingerprints: &[&str]) -> Clustering {
        let (mut rows, mut regions) = (Vec::new(), Vec::new());
        for &(accepted, own) in observations {
            let blank: Region = bytemuck::Zeroable::zeroed();
            regions.extend(own.iter().map(|&(shape, pixels)| Region { pixels, shape, ..blank }));
            let accepted = if accepted { rows.len() as u32 } else { NONE };
            rows.push(Row { regions_end: regions.len() as u32, accepted });
        }
        let (header, shapes) = (Header::default(), fingerprints.len());
        let table = Table { header, is_observed: &[], rows: &rows, regions: &regions, shapes };
        let fingerprint = |shape| fingerprints[shape as usize].encode_utf16().collect();
        cluster(table, |shape| Ok::<_, ()>(fingerprint(shape))).unwrap()
    }

    fn order(clustering: &Clustering) -> Vec<u32> {
        clustering.changes.iter().map(|change| change.shape).collect()
    }

    #[test]
    fn settling_outranks_subjects_which_outrank_pixels() {
        let observations: [(_, &[_]); 3] = [
            (true, &[(0, 5.0), (1, 900.0), (2, 1.0)]),
            (true, &[(2, 1.0), (NONE, 1.0)]),
            (true, &[(3, 1.0)]),
        ];
        assert_eq!(order(&clustered(&observations, &["a", "b", "c", "d"])), [3, 2, 1, 0]);
    }

    #[test]
    fn ties_go_by_utf16_code_unit_not_by_code_point() {
        let clustering = clustered(&[(true, &[(0, 1.0), (1, 1.0), (2, 1.0)])], &["～", "🎨", "z"]);
        assert_eq!(order(&clustering), [2, 1, 0]);
    }

    #[test]
    fn a_refused_observation_counts_toward_reach_and_nothing_else() {
        let clustering = clustered(&[(false, &[(0, 7.0), (0, 7.0)]), (true, &[(0, 1.0)])], &["a"]);
        let change = &clustering.changes[0];
        assert_eq!((change.reached, change.pixels), (2, 1.0));
        assert_eq!(change.origin, Some(2));
        assert_eq!(clustering.members(change).len(), 1);
    }

    #[test]
    fn pixels_are_summed_per_observation_first() {
        let clustering = clustered(&[(true, &[(0, 0.1)]), (true, &[(0, 0.2), (0, 0.3)])], &["a"]);
        assert_eq!(clustering.changes[0].pixels, 0.1 + (0.2 + 0.3));
        assert_ne!(clustering.changes[0].pixels, 0.1 + 0.2 + 0.3);
    }

    #[test]
    fn only_accepted_observations_without_a_shape_are_ungrouped() {
        let clustering = clustered(&[(true, &[]), (false, &[]), (true, &[(NONE, 1.0)])], &[]);
        assert_eq!(clustering.ungrouped, [0, 2]);
    }
}
