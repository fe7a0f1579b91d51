//! Derivation for a report that JavaScript holds, and has copied into typed arrays.

use napi::bindgen_prelude::*;
use napi_derive::napi;

use super::{Scratch, plan, strings::element, to_json};
use crate::{
    changelog::{
        cluster::cluster,
        derive::{Acceptance, derive},
        drift, refusal,
        schema::Entry,
        table::{Origin, Table},
    },
    json::Source,
};

/// The first `count` rows of `words`, with their regions in `numbers`.
fn table<'a>(words: &'a [u32], count: u32, numbers: &'a [f64], fingerprints: &Array) -> Table<'a> {
    let rows = &bytemuck::cast_slice(words)[..count as usize];
    Table { rows, regions: bytemuck::cast_slice(numbers), shapes: fingerprints.len() as usize }
}

fn locate(origin: Origin) -> [u32; 2] {
    [origin.row, origin.offset]
}

#[napi(catch_unwind, ts_return_type = "Float64Array | null")]
pub fn cluster_table<'env>(
    env: &'env Env,
    words: &[u32],
    rows: u32,
    #[napi(ts_arg_type = "Float64Array")] numbers: Scratch,
    #[napi(ts_arg_type = "string[]")] fingerprints: Array,
) -> Result<plan::Spilled<'env>> {
    let table = table(words, rows, numbers, &fingerprints);
    let clustering = cluster(table, |shape| element(&fingerprints, shape))?;
    plan::of_clustering(env, &clustering, locate, numbers)
}

/// The arguments are flat because reading an object's property from here costs as much as a call.
#[allow(clippy::too_many_arguments)]
#[napi(catch_unwind, ts_return_type = "Float64Array | null | string")]
pub fn derive_table<'env>(
    env: &'env Env,
    words: &[u32],
    rows: u32,
    #[napi(ts_arg_type = "Float64Array")] numbers: Scratch,
    #[napi(ts_arg_type = "string[]")] fingerprints: Array,
    ids: u32,
    held: u32,
    has_own_entries: bool,
    all_components: bool,
) -> Result<plan::Outcome<'env>> {
    let table = table(words, rows, numbers, &fingerprints);
    let acceptance =
        Acceptance { ids: ids as usize, held: held as usize, has_own_entries, all_components };
    let derived = derive(table, &acceptance, |shape| element(&fingerprints, shape))?;
    plan::of_derivation(env, derived, locate, numbers)
}

/// Checks the caller's entries, given as JSON, and returns a refusal as JSON if there is one.
#[napi(catch_unwind)]
pub fn refusal(accepted: u32, has_run: bool, entries: Option<String>) -> Result<Option<String>> {
    let source = entries.as_deref().map(Source::new);
    let own = match &source {
        Some(source) => Entry::check_all(source)?,
        None => Vec::new(),
    };
    Ok(refusal::before_deriving(accepted as usize, has_run, &own).as_ref().map(to_json))
}

/// Takes each token's steps in `numbers`, leaves there the indices to record, and returns how many.
#[napi(catch_unwind)]
pub fn recorded_drift(
    #[napi(ts_arg_type = "string[]")] tokens: Array,
    #[napi(ts_arg_type = "Float64Array")] numbers: Scratch,
) -> Result<u32> {
    let steps = &numbers[..tokens.len() as usize];
    let indices = drift::recorded(steps, |index| element(&tokens, index))?;
    numbers.iter_mut().zip(&indices).for_each(|(slot, &index)| *slot = index.into());
    Ok(indices.len() as u32)
}
