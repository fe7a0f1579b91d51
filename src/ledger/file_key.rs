//! One key for every spelling of a file, whether or not it exists.
//!
//! This is `realpath -m`. The soft-canonicalize crate comes close, but leaves a dangling link
//! unresolved, so that its key would change when the target is written.

use std::{
    ffi::OsString,
    fs, io,
    path::{self, Component, Path, PathBuf, Prefix, PrefixComponent},
};

use crate::error::{Error, Result, SystemError};

/// Far more than any system follows.
const MAX_LINKS: usize = 1024;

pub fn of(spelled: &str, cwd: &str) -> Result<PathBuf> {
    if spelled.is_empty() {
        return Err(Error::Range("path: expected a file's path, found an empty string".into()));
    }
    let path = Path::new(cwd).join(spelled);
    let key = match fs::canonicalize(&path) {
        Ok(existing) => Some(existing),
        Err(_) => walk(&path).map_err(|cause| Error::system(&cause, "realpath", spelled))?,
    };
    let key = key.ok_or_else(|| {
        let (cause, path) = ("a loop of symbolic links".into(), spelled.into());
        Error::System(Box::new(SystemError {
            errno: None,
            code: "ELOOP",
            cause,
            syscall: "realpath",
            path,
        }))
    })?;
    Ok(if cfg!(windows) { dunce::simplified(&key).into() } else { key })
}

/// Resolves a name at a time, as the system would if the missing folders existed. None for a loop.
fn walk(path: &Path) -> io::Result<Option<PathBuf>> {
    let steps = |path: &Path| Vec::from_iter(path.components().rev().map(step));
    let mut pending = steps(&path::absolute(path)?);
    let (mut existing, mut missing, mut links) = (PathBuf::new(), Vec::new(), 0);

    while let Some(step) = pending.pop() {
        match step {
            Step::Stay => {}
            Step::Root(root) => existing.push(root),
            Step::Up => _ = missing.pop().is_some() || existing.pop(),
            Step::Down(name) if !missing.is_empty() => missing.push(name),
            Step::Down(name) => match fs::symlink_metadata(existing.join(&name)) {
                Err(_) => missing.push(name),
                Ok(entry) if !entry.is_symlink() => existing.push(name),
                Ok(_) if links == MAX_LINKS => return Ok(None),
                Ok(_) => {
                    links += 1;
                    pending.extend(steps(&fs::read_link(existing.join(name))?));
                }
            },
        }
    }
    // Where the file system ignores case, this gives each folder its stored spelling.
    let mut key = fs::canonicalize(&existing).unwrap_or(existing);
    key.extend(missing);
    Ok(Some(key))
}

enum Step {
    Root(OsString),
    Stay,
    Up,
    Down(OsString),
}

fn step(component: Component) -> Step {
    match component {
        Component::Prefix(prefix) => Step::Root(verbatim(prefix)),
        Component::RootDir => Step::Root(component.as_os_str().into()),
        Component::CurDir => Step::Stay,
        Component::ParentDir => Step::Up,
        Component::Normal(name) => Step::Down(name.into()),
    }
}

/// Spells a Windows drive or share as `canonicalize` does, also where it cannot be reached.
fn verbatim(prefix: PrefixComponent) -> OsString {
    match prefix.kind() {
        Prefix::Disk(letter) | Prefix::VerbatimDisk(letter) => {
            format!(r"\\?\{}:", char::from(letter).to_ascii_uppercase()).into()
        }
        Prefix::UNC(server, share) => {
            format!(r"\\?\UNC\{}\{}", server.display(), share.display()).into()
        }
        _ => prefix.as_os_str().into(),
    }
}

/// For a key that is not Unicode. Each stray byte becomes a lone surrogate, so none are merged.
pub fn escaped(key: &Path) -> Vec<u16> {
    let chunks = key.as_os_str().as_encoded_bytes().utf8_chunks();
    let stray = |byte: &u8| 0xdc00 | u16::from(*byte);
    chunks
        .flat_map(|chunk| chunk.valid().encode_utf16().chain(chunk.invalid().iter().map(stray)))
        .collect()
}
