use foldhash::HashMap;

use crate::{
    error::{Error, Result},
    json::MAX_COUNT,
};

/// Edits per file, in order of first edit. Keys are UTF-16, so no two JavaScript strings merge.
#[derive(Default)]
pub struct Ledger {
    cap: usize,
    rows: HashMap<Box<[u16]>, usize>,
    edits: Vec<u64>,
    dropped: u64,
    total: u64,
    key_bytes: usize,
}

impl Ledger {
    pub fn new(cap: usize) -> Self {
        Self { cap, ..Self::default() }
    }

    /// Returns whether the edit opened a new row.
    pub fn note(&mut self, key: &[u16]) -> Result<bool> {
        self.grow_total([1])?;
        Ok(self.add(key, 1))
    }

    /// Adds all of a saved ledger or none of it. Returns the indices of its rows that opened one.
    pub fn absorb(&mut self, rows: &[(Vec<u16>, u64)], dropped: u64) -> Result<Vec<u32>> {
        self.grow_total(rows.iter().map(|row| row.1).chain([dropped]))?;
        self.dropped += dropped;
        let opened = (0..).zip(rows).filter(|(_, (key, edits))| self.add(key, *edits));
        Ok(opened.map(|(index, _)| index).collect())
    }

    /// With the total safe, every count is exact in JavaScript and can be saved and absorbed.
    fn grow_total(&mut self, edits: impl IntoIterator<Item = u64>) -> Result<()> {
        let total = edits.into_iter().fold(self.total, u64::saturating_add);
        if total > MAX_COUNT {
            return Err(Error::Range(format!("edits: a ledger counts at most {MAX_COUNT} in all")));
        }
        self.total = total;
        Ok(())
    }

    fn add(&mut self, key: &[u16], edits: u64) -> bool {
        if let Some(&row) = self.rows.get(key) {
            self.edits[row] += edits;
            return false;
        }
        if self.edits.len() == self.cap {
            self.dropped += edits;
            return false;
        }
        self.rows.insert(key.into(), self.edits.len());
        self.edits.push(edits);
        self.key_bytes += size_of_val(key);
        true
    }

    pub fn edits(&self) -> &[u64] {
        &self.edits
    }

    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    pub fn heap_bytes(&self) -> usize {
        let slots = self.rows.capacity() * size_of::<(Box<[u16]>, usize)>();
        size_of::<Self>() + slots + self.edits.capacity() * size_of::<u64>() + self.key_bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_the_cap_listed_keys_keep_counting_and_new_ones_cost_nothing() {
        let mut ledger = Ledger::new(2);
        assert_eq!(ledger.absorb(&[(vec![1], 1), (vec![1], 1), (vec![2], 1)], 0).unwrap(), [0, 2]);
        let bytes = ledger.heap_bytes();
        assert!(!ledger.note(&[3]).unwrap() && !ledger.note(&[1]).unwrap());
        assert_eq!(
            (ledger.edits(), ledger.dropped(), ledger.heap_bytes()),
            (&[3, 1][..], 1, bytes)
        );
    }
}
