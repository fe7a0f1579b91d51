//! A report that Rust has read and holds. Lists of strings cross as JSON, in one piece.

use napi::{JsString, bindgen_prelude::*};
use napi_derive::napi;

use super::{Scratch, memory::Declared, plan, strings::utf8, task::guarded, to_json};
use crate::{
    changelog::{
        cluster::cluster,
        derive::{Acceptance, derive},
    },
    error::Error,
    json::{List, Source, Text},
    report::{
        self, Observations,
        select::{Choice, select},
    },
};

#[napi]
pub const MAX_REPORT_BYTES: f64 = report::MAX_BYTES as f64;

#[napi(custom_finalize)]
pub struct Report {
    name: String,
    head: String,
    observations: Observations,
    memory: Declared,
}

#[napi]
impl Report {
    fn new(env: &Env, name: String, report: report::Report) -> Result<Self> {
        let report::Report { head, observations } = report;
        let mut memory = Declared::default();
        memory.set(env, observations.heap_bytes())?;
        Ok(Self { name, head, observations, memory })
    }

    /// `{ run, intent, drift }`, given once.
    #[napi(catch_unwind)]
    pub fn take_head(&mut self) -> String {
        std::mem::take(&mut self.head)
    }

    /// `[fingerprints, components, files]`, which plans point into.
    #[napi(catch_unwind)]
    pub fn names(&self) -> String {
        let Observations { fingerprints, components, files, .. } = &self.observations;
        to_json(&[fingerprints, components, files].map(Vec::from_iter))
    }

    /// The changed subjects, and a plan that points into them.
    #[napi(catch_unwind, ts_return_type = "[string, Float64Array | null]")]
    pub fn cluster<'env>(
        &self,
        env: &'env Env,
        #[napi(ts_arg_type = "Float64Array")] scratch: Scratch,
    ) -> Result<(String, plan::Spilled<'env>)> {
        let (subjects, rows) = self.observations.all_changed();
        let clustering = cluster(self.observations.table(&rows), |shape| self.fingerprint(shape))?;
        let locate = |origin| self.observations.locate(&rows, origin);
        Ok((to_json(&subjects), plan::of_clustering(env, &clustering, locate, scratch)?))
    }

    #[napi(catch_unwind, ts_return_type = "Float64Array | null | string")]
    pub fn derive<'env>(
        &self,
        env: &'env Env,
        accepted: JsString,
        has_own_entries: bool,
        all_components: bool,
        #[napi(ts_arg_type = "Float64Array")] scratch: Scratch,
    ) -> Result<plan::Outcome<'env>> {
        let (ids, (rows, held)) = with_texts(accepted, |accepted| {
            (accepted.len(), self.observations.match_with(accepted))
        })?;
        let acceptance = Acceptance { ids, held, has_own_entries, all_components };
        let derived =
            derive(self.observations.table(&rows), &acceptance, |shape| self.fingerprint(shape))?;
        plan::of_derivation(env, derived, |origin| self.observations.locate(&rows, origin), scratch)
    }

    #[napi(catch_unwind)]
    pub fn select_all(&self) -> Result<String> {
        self.select(Choice::All)
    }

    #[napi(catch_unwind)]
    pub fn select_shapes(&self, shapes: JsString) -> Result<String> {
        with_texts(shapes, |shapes| self.select(Choice::Shapes(shapes)))?
    }

    #[napi(catch_unwind)]
    pub fn select_subjects(&self, subjects: JsString) -> Result<String> {
        with_texts(subjects, |subjects| self.select(Choice::Subjects(subjects)))?
    }

    fn select(&self, choice: Choice) -> Result<String> {
        Ok(to_json(&select(&self.observations, choice, &self.name)?))
    }

    fn fingerprint(&self, shape: u32) -> Result<Vec<u16>> {
        Ok(self.observations.fingerprints[shape as usize].encode_utf16().collect())
    }
}

impl ObjectFinalize for Report {
    fn finalize(mut self, env: Env) -> Result<()> {
        self.memory.set(&env, 0)
    }
}

fn with_texts<T>(json: JsString, read: impl FnOnce(&[Text]) -> T) -> Result<T> {
    let json = utf8(json)?;
    let source = Source::new(&json);
    let list: List<_> = source.read().map_err(Error::syntax)?;
    Ok(read(&list.items().map_err(Error::syntax)?))
}

#[napi(catch_unwind)]
pub fn parse_report(env: &Env, bytes: &[u8], name: String) -> Result<Report> {
    let report = report::Report::parse(bytes, &name)?;
    Report::new(env, name, report)
}

pub struct OpenReport(String);

impl Task for OpenReport {
    type Output = report::Report;
    type JsValue = Report;

    fn compute(&mut self) -> Result<Self::Output> {
        guarded(|| report::Report::open(&self.0))
    }

    fn resolve(&mut self, env: Env, report: Self::Output) -> Result<Report> {
        Report::new(&env, std::mem::take(&mut self.0), report)
    }
}

#[napi(catch_unwind, ts_return_type = "Promise<Report>")]
pub fn open_report(path: String) -> AsyncTask<OpenReport> {
    AsyncTask::new(OpenReport(path))
}
