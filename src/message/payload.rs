//! A trailer's JSON as base64url.

use std::sync::LazyLock;

use base64::{
    Engine,
    engine::{DecodePaddingMode, GeneralPurposeConfig},
};

const CONFIG: GeneralPurposeConfig = GeneralPurposeConfig::new()
    .with_encode_padding(false)
    .with_decode_padding_mode(DecodePaddingMode::Indifferent)
    .with_decode_allow_trailing_bits(true);

/// Picks its vector instructions at run time.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
static BASE64URL: LazyLock<base64::engine::simd::Simd> =
    LazyLock::new(|| base64::engine::simd::Simd::url_safe(CONFIG));

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
static BASE64URL: LazyLock<base64::engine::GeneralPurpose> =
    LazyLock::new(|| base64::engine::GeneralPurpose::new(&base64::alphabet::URL_SAFE, CONFIG));

pub fn encode(json: &str, into: &mut Vec<u8>) {
    let start = into.len();
    into.resize(start + json.len().div_ceil(3) * 4, 0);
    let length =
        BASE64URL.encode_slice(json, &mut into[start..]).expect("there is room for padding");
    into.truncate(start + length);
}

/// Reads either alphabet, padded or not.
pub fn decode(payload: &str) -> Option<String> {
    let standard = |_| BASE64URL.decode(payload.replace('+', "-").replace('/', "_"));
    String::from_utf8(BASE64URL.decode(payload).or_else(standard).ok()?).ok()
}

/// Whether these characters could be the base64 of `{"`. `eyJ` is that of a key that starts with a
/// letter, but JavaScript puts an unknown key such as `"0"` first.
pub fn opens_an_object(mut characters: impl Iterator<Item = char>) -> bool {
    characters.by_ref().take(2).eq(['e', 'y']) && matches!(characters.next(), Some('I'..='L'))
}
