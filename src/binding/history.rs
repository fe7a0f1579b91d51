use napi::bindgen_prelude::*;
use napi_derive::napi;

use super::guarded;
use crate::{
    history::{
        self,
        log::{Commit, Found},
    },
    json,
};

#[napi(object, object_from_js = false)]
pub struct History {
    /// The id, the date and the record of each.
    pub commits: Vec<(String, String, String)>,
    pub bounded: Vec<String>,
}

/// The query, as JSON.
pub struct ReadHistory(String);

impl Task for ReadHistory {
    type Output = std::result::Result<Found, String>;
    type JsValue = Either<History, String>;

    fn compute(&mut self) -> Result<Self::Output> {
        guarded(|| Ok(history::read(&json::parse(&self.0)?)))
    }

    fn resolve(&mut self, _: Env, answer: Self::Output) -> Result<Self::JsValue> {
        Ok(answer.map_or_else(Either::B, |Found { commits, bounded }| {
            let commits =
                commits.into_iter().map(|Commit { sha, at, record }| (sha, at, record.to_json()));
            Either::A(History { commits: commits.collect(), bounded })
        }))
    }
}

/// Resolves to the history, or to why it could not be read.
#[napi(catch_unwind, ts_return_type = "Promise<History | string>")]
pub fn read_history(query: String) -> AsyncTask<ReadHistory> {
    AsyncTask::new(ReadHistory(query))
}
