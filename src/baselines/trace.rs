//! Follows files back through git's log, to the commits that wrote them and the paths they had.

use foldhash::HashMap;

use super::compare::File;
use crate::git::{
    Repository, Result,
    diff::Kind,
    log::{Commit, Log, Span, Summary},
    path,
};

/// What each commit wrote or moved. `--full-diff` shows moves from outside the paths that are asked.
const DIFF: [&str; 5] = ["--raw", "-c", "--combined-all-paths", "-M100%", "--full-diff"];

/// Files are indices into the list that was traced.
pub struct Trace {
    /// By blob and then by path, the files that are there or have moved from there.
    names: HashMap<String, HashMap<String, Vec<usize>>>,
    /// Newest first.
    pub writers: Vec<Writer>,
    /// By file, its newest writer.
    pub written_in: Vec<Option<usize>>,
}

pub struct Writer {
    pub commit: Summary,
    pub files: Vec<usize>,
    /// Kept only where its records may make a file unverified.
    pub message: Option<String>,
}

/// A log that is under way, over where the files are.
pub struct Tracer<'a> {
    repository: &'a Repository,
    span: Span<'a>,
    files: &'a [File],
    cover: Vec<String>,
    log: Log,
}

impl<'a> Tracer<'a> {
    pub fn start(repository: &'a Repository, span: Span<'a>, files: &'a [File]) -> Result<Self> {
        let cover = path::cover(files.iter().map(|file| &*file.path));
        let log = Log::start(repository, span, &DIFF, &cover)?;
        Ok(Self { repository, span, files, cover, log })
    }

    /// If files came from elsewhere, it runs a log over those folders too, and if that is not enough,
    /// a last one over everything. `is_named` is by file.
    pub fn finish(self, is_named: &[bool]) -> Result<Trace> {
        let Self { repository, span, files, mut cover, mut log } = self;
        let mut has_widened = false;
        loop {
            let (mut trace, mut strays) = (Trace::new(files), Vec::new());
            while let Some(commit) = log.next_commit()? {
                let mut sources = trace.follow(commit, repository.is_shallow, is_named);
                sources.retain(|it| !cover.iter().any(|root| path::is_under(it.as_bytes(), root)));
                strays.append(&mut sources);
            }
            if strays.is_empty() {
                return Ok(trace);
            }
            let folders = strays.iter().map(|stray| path::parent(stray));
            cover = match std::mem::replace(&mut has_widened, true) {
                false => path::cover(cover.iter().map(String::as_str).chain(folders)),
                true => vec![String::new()],
            };
            log = Log::start(repository, span, &DIFF, &cover)?;
        }
    }
}

impl Trace {
    fn new(files: &[File]) -> Self {
        let written_in = vec![None; files.len()];
        let mut trace = Self { names: HashMap::default(), writers: Vec::new(), written_in };
        for (index, File { path, blob }) in files.iter().enumerate() {
            trace.add_name(path, blob, &[index]);
        }
        trace
    }

    pub fn files_named(&self, path: &str, blob: &str) -> &[usize] {
        self.names.get(blob).and_then(|paths| paths.get(path)).map_or(&[], |files| files)
    }

    /// Returns the paths that files moved from in this commit.
    fn follow(&mut self, commit: Commit, is_shallow: bool, is_named: &[bool]) -> Vec<String> {
        let (mut written, mut all_sources) = (Vec::new(), Vec::new());
        for change in commit.changes {
            let files = self.files_named(&change.path, &change.blob).to_vec();
            match change.kind {
                Kind::Written => written.extend(files),
                Kind::Moved(sources) if !files.is_empty() => {
                    sources.iter().for_each(|source| self.add_name(source, &change.blob, &files));
                    all_sources.extend(sources);
                }
                _ => {}
            }
        }
        if !written.is_empty() {
            for &file in &written {
                self.written_in[file].get_or_insert(self.writers.len());
            }
            // The oldest commit of a shallow clone only seems to have written its files.
            let is_certain = commit.has_parents || !is_shallow;
            let is_needed = is_certain && written.iter().any(|&file| !is_named[file]);
            let message = is_needed.then_some(commit.message);
            self.writers.push(Writer { commit: commit.summary, files: written, message });
        }
        all_sources
    }

    fn add_name(&mut self, path: &str, blob: &str, files: &[usize]) {
        let paths = self.names.entry(blob.into()).or_default();
        let named = paths.entry(path.into()).or_default();
        named.extend(files);
        named.sort_unstable();
        named.dedup();
    }
}
