//! A ledger's numbers. They live in an array that V8 owns, so they are freed with the ledger and
//! wait for no finalizer. `lib/ledger.js` gives each key its row.

use super::saved::SavedLedger;
use crate::{
    error::{Error, Result},
    json::{MAX_ITEMS, number::MAX_COUNT},
};

pub struct Counts<'a> {
    /// Of all edits. While it is safe, every count is exact, and can be saved and absorbed.
    total: &'a mut f64,
    dropped: &'a mut f64,
    by_row: &'a mut [f64],
}

impl<'a> Counts<'a> {
    pub fn unpack(numbers: &'a mut [f64]) -> Self {
        let ([total, dropped], by_row) = numbers.split_first_chunk_mut().expect("two totals lead");
        Self { total, dropped, by_row }
    }

    /// Returns whether the row is listed. A new key comes with the row after the last.
    pub fn add(self, cap: usize, row: usize, edits: f64) -> Result<bool> {
        self.check_room(edits)?;
        *self.total += edits;
        let is_listed = row < cap.min(MAX_ITEMS);
        *(if is_listed { &mut self.by_row[row] } else { self.dropped }) += edits;
        Ok(is_listed)
    }

    /// Adds what `saved` had dropped, once it is sure that its rows can be added too.
    pub fn admit(self, saved: &SavedLedger) -> Result<()> {
        let dropped = saved.dropped as f64;
        self.check_room(dropped + saved.rows.0.iter().map(|row| row.0.edits).sum::<f64>())?;
        self.add(0, 0, dropped).map(drop)
    }

    fn check_room(&self, edits: f64) -> Result<()> {
        if *self.total + edits > MAX_COUNT {
            return Err(Error::Range(format!("edits: a ledger counts at most {MAX_COUNT} in all")));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_the_cap_listed_rows_keep_counting_and_new_ones_are_dropped() {
        let mut numbers = [0.0; 4];
        let listed = [0, 1, 2, 0].map(|row| Counts::unpack(&mut numbers).add(2, row, 1.0).unwrap());
        assert_eq!((listed, numbers), ([true, true, false, true], [4.0, 1.0, 2.0, 1.0]));
    }
}
