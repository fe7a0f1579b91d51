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
        table::{Origin, Region, Row, Table},
    },
    json::Source,
};

/// The first `count` rows of `words` with their regions, and the words after them.
fn table<'a>(
    words: &'a [u32],
    count: u32,
    regions: &'a [f64],
    fingerprints: &Array,
) -> (Table<'a>, &'a [u32]) {
    let (rows, rest) = words.split_at(count as usize * size_of::<Row>() / size_of::<u32>());
    let rows: &[Row] = bytemuck::cast_slice(rows);
    let regions: &[Region] = bytemuck::cast_slice(regions);
    let regions = &regions[..rows.last().map_or(0, |row| row.regions_end as usize)];
    (Table { rows, regions, shapes: fingerprints.len() as usize }, rest)
}

fn locate(origin: Origin) -> [u32; 2] {
    [origin.row, origin.offset]
}

#[napi(catch_unwind, ts_return_type = "Float64Array | null")]
pub fn cluster_table<'env>(
    env: &'env Env,
    words: &[u32],
    rows: u32,
    regions: &[f64],
    #[napi(ts_arg_type = "string[]")] fingerprints: Array,
    #[napi(ts_arg_type = "Float64Array")] scratch: Scratch,
) -> Result<plan::Spilled<'env>> {
    let (table, _) = table(words, rows, regions, &fingerprints);
    let clustering = cluster(table, |shape| element(&fingerprints, shape))?;
    plan::of_clustering(env, &clustering, locate, scratch)
}

/// The arguments are flat because reading an object's property from here costs as much as a call.
#[allow(clippy::too_many_arguments)]
#[napi(catch_unwind, ts_return_type = "Float64Array | null | string")]
pub fn derive_table<'env>(
    env: &'env Env,
    words: &[u32],
    rows: u32,
    regions: &[f64],
    #[napi(ts_arg_type = "string[]")] fingerprints: Array,
    elsewhere: u32,
    ids: u32,
    has_own_entries: bool,
    all_components: bool,
    #[napi(ts_arg_type = "Float64Array")] scratch: Scratch,
) -> Result<plan::Outcome<'env>> {
    let (table, rest) = table(words, rows, regions, &fingerprints);
    let elsewhere = &rest[..elsewhere as usize];
    let acceptance = Acceptance { ids: ids as usize, elsewhere, has_own_entries, all_components };
    let derived = derive(table, &acceptance, |shape| element(&fingerprints, shape))?;
    plan::of_derivation(env, derived, locate, scratch)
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
