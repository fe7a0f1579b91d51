//! The records that may vouch for some files. They are read while git is still tracing those.

use foldhash::HashMap;

use super::compare::File;
use crate::{
    changelog::additions::baselines,
    git::Result,
    history::records::{Item, Records},
};

pub struct Candidates {
    /// Newest first.
    pub records: Vec<Candidate>,
    /// By file, whether a record has its bytes under its present path.
    pub is_named: Vec<bool>,
}

pub struct Candidate {
    pub item: Item,
    /// Those of its baselines that have a wanted blob.
    pub baselines: Vec<File>,
}

/// Once a file is named, no older record matters to it. So memory follows the answer, and the
/// reading stops when all are named.
pub fn read(log: &mut Records, files: &[File]) -> Result<Candidates> {
    let mut wanted = HashMap::<&[u8], HashMap<&[u8], usize>>::default();
    for (index, File { path, blob }) in files.iter().enumerate() {
        wanted.entry(blob.as_bytes()).or_default().insert(path.as_bytes(), index);
    }
    let mut found = Candidates { records: Vec::new(), is_named: vec![false; files.len()] };

    while !wanted.is_empty()
        && let Some((commit, records)) = log.next_commit(|_, _| true)?
    {
        for record in &records {
            let mut kept = Vec::new();
            for baseline in baselines(&record.head) {
                let Some(paths) = wanted.get_mut(&*baseline.blob) else { continue };
                if let Some(file) = paths.remove(&*baseline.path) {
                    found.is_named[file] = true;
                }
                kept.push(File {
                    path: baseline.path.lossy().into(),
                    blob: baseline.blob.lossy().into(),
                });
            }
            for File { blob, .. } in &kept {
                if wanted.get(blob.as_bytes()).is_some_and(HashMap::is_empty) {
                    wanted.remove(blob.as_bytes());
                }
            }
            if !kept.is_empty() {
                found
                    .records
                    .push(Candidate { item: Item::new(&commit.summary, record), baselines: kept });
            }
        }
    }
    Ok(found)
}
