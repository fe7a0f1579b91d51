use foldhash::HashMap;

/// Edits per file, in order of first edit. Keys are UTF-16, so no two JavaScript strings merge.
pub struct Ledger {
    cap: usize,
    rows: HashMap<Box<[u16]>, usize>,
    edits: Vec<u64>,
    key_bytes: usize,
}

impl Ledger {
    pub fn new(cap: usize) -> Self {
        Self { cap, rows: HashMap::default(), edits: Vec::new(), key_bytes: 0 }
    }

    /// Returns whether the edit opened a new row.
    pub fn note(&mut self, key: &[u16]) -> bool {
        if let Some(&row) = self.rows.get(key) {
            self.edits[row] += 1;
            return false;
        }
        if self.edits.len() == self.cap {
            return false;
        }
        self.rows.insert(key.into(), self.edits.len());
        self.edits.push(1);
        self.key_bytes += size_of_val(key);
        true
    }

    pub fn edits(&self) -> &[u64] {
        &self.edits
    }

    pub fn heap_bytes(&self) -> usize {
        let slots = self.rows.capacity() * size_of::<(Box<[u16]>, usize)>();
        slots + self.edits.capacity() * size_of::<u64>() + self.key_bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_the_cap_listed_keys_keep_counting_and_new_ones_cost_nothing() {
        let mut ledger = Ledger::new(2);
        assert!(ledger.note(&[1]) && ledger.note(&[2]));
        let bytes = ledger.heap_bytes();
        assert!(!ledger.note(&[3]) && !ledger.note(&[1]));
        assert_eq!((ledger.edits(), ledger.heap_bytes()), (&[2, 1][..], bytes));
    }
}
