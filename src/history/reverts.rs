use foldhash::HashMap;
use memchr::memmem;

/// What `git revert` writes before the id.
pub const PHRASE: &str = "This reverts commit";

/// `git revert --reference` abbreviates the id, by default to no less than this.
const LEAST_DIGITS: usize = 7;

/// By the first digits of a reverted commit: its id as it was written, and the revert's.
#[derive(Default)]
pub struct Reverts(HashMap<String, Vec<(String, String)>>);

impl Reverts {
    /// To be called newest first, and not for a commit that was itself reverted.
    pub fn note(&mut self, sha: &str, message: &str) {
        for at in memmem::find_iter(message.as_bytes(), PHRASE) {
            let rest = message[at + PHRASE.len()..].trim_start();
            let id = &rest[..rest.bytes().take_while(u8::is_ascii_hexdigit).count()];
            if let Some(start) = id.get(..LEAST_DIGITS) {
                self.0.entry(start.into()).or_default().push((id.into(), sha.into()));
            }
        }
    }

    /// The newest commit that reverts this one.
    pub fn of(&self, sha: &str) -> Option<&String> {
        let candidates = self.0.get(sha.get(..LEAST_DIGITS)?)?;
        candidates.iter().find(|(id, _)| sha.starts_with(id)).map(|(_, revert)| revert)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
