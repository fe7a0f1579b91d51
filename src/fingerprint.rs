//! The fingerprint of a change that is not a picture.

use sha2::{Digest, Sha256};

use crate::error::Error;

const PREFIX: &[u8] = b"v1:";
const DIGEST_BYTES: usize = 16;

/// ASCII.
pub type Fingerprint = [u8; PREFIX.len() + 2 * DIGEST_BYTES];

/// `joined` is the domain and its `parts` joined by NUL, with U+FFFD for lone surrogates.
/// `field` gives the exact domain (0) or part (from 1), and is asked only where one may be refused.
pub fn of<E: From<Error>>(
    joined: &str,
    parts: u32,
    field: impl Fn(u32) -> Result<Vec<u16>, E>,
) -> Result<Fingerprint, E> {
    if parts == 0 {
        return Err(Error::Range("parts: expected at least one part, found none".into()).into());
    }
    let bytes = joined.as_bytes();
    let is_clear = !joined.starts_with('\0')
        && bytecount::count(bytes, 0) == parts as usize
        && !joined.contains("\u{fffd}");
    if !is_clear {
        (0..=parts).try_for_each(|index| Ok::<_, E>(check(index, &field(index)?)?))?;
    }

    let mut fingerprint = [0; size_of::<Fingerprint>()];
    let (prefix, digits) = fingerprint.split_at_mut(PREFIX.len());
    prefix.copy_from_slice(PREFIX);
    const_hex::encode_to_slice(&Sha256::digest(bytes)[..DIGEST_BYTES], digits)
        .expect("two digits a byte");
    Ok(fingerprint)
}

/// Refuses what would let two different inputs hash the same bytes.
fn check(index: u32, field: &[u16]) -> Result<(), Error> {
    let found = match field {
        [] if index == 0 => "an empty string",
        _ if field.contains(&0) => "a NUL",
        _ if String::from_utf16(field).is_err() => "a lone surrogate",
        _ => return Ok(()),
    };
    let place = index.checked_sub(1).map_or("domain".into(), |part| format!("parts[{part}]"));
    Err(Error::Range(format!("{place}: expected text that cannot collide, found {found}")))
}
