//! Results as a flat list of numbers, from which `lib/plan.js` builds the objects. Building them
//! here costs more than the whole derivation. A list is its length and then its items.

use napi::bindgen_prelude::*;

use super::{Scratch, to_json};
use crate::changelog::{
    cluster::{Change, Clustering},
    derive::Derivation,
    refusal::Refusal,
    table::Origin,
};

/// Nothing when the plan fitted the caller's scratch array.
pub type Spilled<'env> = Option<Float64ArraySlice<'env>>;

/// A plan, or a refusal as JSON.
pub type Outcome<'env> = Either<Spilled<'env>, String>;

/// `locate` gives the two numbers by which the carrier finds an origin's component and file.
struct Plan<L> {
    numbers: Vec<f64>,
    locate: L,
}

impl<L: Fn(Origin) -> [u32; 2]> Plan<L> {
    fn new(clustering: &Clustering, locate: L) -> Self {
        let room = clustering.changes.iter().map(|change| 8 + clustering.members(change).len());
        let mut numbers = Vec::with_capacity(2 + room.sum::<usize>());
        numbers.push(clustering.changes.len() as f64);
        Self { numbers, locate }
    }

    fn subjects(&mut self, subjects: impl Iterator<Item = u32>) {
        let length_at = self.numbers.len();
        self.numbers.push(0.0);
        self.numbers.extend(subjects.map(f64::from));
        self.numbers[length_at] = (self.numbers.len() - length_at - 1) as f64;
    }

    fn origins(&mut self, origins: &[Origin]) {
        self.numbers.push(origins.len() as f64);
        for &origin in origins {
            self.numbers.extend((self.locate)(origin).map(f64::from));
        }
    }

    fn change(&mut self, clustering: &Clustering, change: &Change, measure: f64) {
        self.numbers.push(change.shape.into());
        self.origins(change.origin.as_slice());
        self.numbers.extend([change.cause.into(), measure]);
        self.subjects(clustering.members(change).iter().map(|member| member.subject));
    }

    fn deliver<'env>(self, env: &'env Env, scratch: Scratch) -> Result<Spilled<'env>> {
        let Some(room) = scratch.get_mut(..self.numbers.len()) else {
            return Float64ArraySlice::copy_from(env, self.numbers).map(Some);
        };
        room.copy_from_slice(&self.numbers);
        Ok(None)
    }
}

pub fn of_clustering<'env>(
    env: &'env Env,
    clustering: &Clustering,
    locate: impl Fn(Origin) -> [u32; 2],
    scratch: Scratch,
) -> Result<Spilled<'env>> {
    let mut plan = Plan::new(clustering, locate);
    for change in &clustering.changes {
        plan.change(clustering, change, change.pixels);
        let members = clustering.members(change).iter();
        plan.subjects(members.filter(|member| member.settles).map(|member| member.subject));
    }
    plan.subjects(clustering.ungrouped.iter().copied());
    plan.deliver(env, scratch)
}

pub fn of_derivation<'env>(
    env: &'env Env,
    derived: std::result::Result<Derivation, Refusal>,
    locate: impl Fn(Origin) -> [u32; 2],
    scratch: Scratch,
) -> Result<Outcome<'env>> {
    let derivation = match derived {
        Ok(derivation) => derivation,
        Err(refusal) => return Ok(Either::B(to_json(&refusal))),
    };
    let mut plan = Plan::new(&derivation.clustering, locate);
    for change in &derivation.clustering.changes {
        plan.change(&derivation.clustering, change, change.reached.into());
        plan.origins(derivation.components(change.shape));
    }
    plan.numbers.push(derivation.ungrouped as f64);
    plan.deliver(env, scratch).map(Either::A)
}
