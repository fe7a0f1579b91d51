//! Reads JavaScript strings in one pass. napi's own conversions first ask V8 for the length.

use std::mem::MaybeUninit;

use napi::{JsString, JsValue, Result, bindgen_prelude::*, check_status, sys};

/// Room for all but unusually long paths.
const STACK_UNITS: usize = 512;

/// Lends the string as UTF-16, which keeps lone surrogates. Copying a short one to the stack saves
/// a call into V8 and an allocation, which are much of the cost of a small export.
#[allow(unsafe_code)]
pub fn with_units<T>(string: JsString, read: impl FnOnce(&[u16]) -> T) -> Result<T> {
    let value = string.value();
    let mut stack = [MaybeUninit::<u16>::uninit(); STACK_UNITS];
    let (start, mut length) = (stack.as_mut_ptr().cast(), 0);
    // SAFETY: the handle is live for this call, and Node writes at most `STACK_UNITS` units.
    check_status!(unsafe {
        sys::napi_get_value_string_utf16(value.env, value.value, start, STACK_UNITS, &mut length)
    })?;
    // The last unit goes to a terminator, so a string that fills the rest may have been cut.
    if length < STACK_UNITS - 1 {
        // SAFETY: Node has just written `length` units there.
        return Ok(read(unsafe { std::slice::from_raw_parts(start, length) }));
    }
    Ok(read(&Utf16String::from_unknown(string.to_unknown())?))
}

/// The string with U+FFFD for each lone surrogate.
#[allow(unsafe_code)]
pub fn utf8(string: JsString) -> Result<String> {
    let value = string.value();
    // A code unit takes at most three bytes, and pages that stay untouched cost nothing.
    let mut bytes = Vec::<u8>::new();
    bytes
        .try_reserve_exact(3 * string.utf16_len()? + 1)
        .map_err(|cause| Error::from_reason(cause.to_string()))?;
    let (start, room, mut length) = (bytes.as_mut_ptr().cast(), bytes.capacity(), 0);
    // SAFETY: the handle is live for this call, and Node writes at most `room` bytes.
    check_status!(unsafe {
        sys::napi_get_value_string_utf8(value.env, value.value, start, room, &mut length)
    })?;
    // SAFETY: Node has just written `length` bytes of whole UTF-8 characters there.
    unsafe {
        bytes.set_len(length);
        Ok(String::from_utf8_unchecked(bytes))
    }
}

pub fn element(strings: &Array, index: u32) -> Result<Vec<u16>> {
    let string = strings.get(index)?.ok_or_else(|| Error::from_status(Status::StringExpected))?;
    with_units(string, <[u16]>::to_vec)
}
