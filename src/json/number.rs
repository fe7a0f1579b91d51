//! For `deserialize_with`. As in JavaScript, `1`, `1.0` and `10e-1` are one number.

use std::fmt;

use serde::de::{Deserializer, Error, Unexpected, Visitor};

/// `Number.MAX_SAFE_INTEGER`.
pub const MAX_COUNT: f64 = 9_007_199_254_740_991.0;

pub fn finite<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    input.deserialize_f64(Allowed("a finite number", f64::is_finite))
}

pub fn count<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
    input.deserialize_f64(Allowed("a safe integer from 0", is_count)).map(|count| count as u64)
}

pub fn count_from_one<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    input.deserialize_f64(Allowed("a safe integer from 1", |it| is_count(it) && it > 0.0))
}

pub fn version<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    input.deserialize_f64(Allowed("1, the version that this release reads", |it| it == 1.0))
}

fn is_count(number: f64) -> bool {
    (0.0..=MAX_COUNT).contains(&number) && number as u64 as f64 == number
}

struct Allowed(&'static str, fn(f64) -> bool);

impl Visitor<'_> for Allowed {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<f64, E> {
        if self.1(number) {
            return Ok(number);
        }
        Err(E::invalid_value(Unexpected::Other(&format!("the number {number}")), &self))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }
}
