//! Keeps people's text from acting as a trailer, as the end of a message, or as a terminal command.

use super::{CHANGE_KEY, RUN_KEY};

/// The TypeScript reader also starts a line after U+2028 and U+2029.
const LINE_ENDS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

const BLANKS: [char; 2] = [' ', '\t'];

/// After the comment character. When a message is edited, git drops all from this line on.
const SCISSORS: &str = " ------------------------ >8 ------------------------";

pub fn as_prose(text: String) -> String {
    // Without an early exit the test is vectorised, and nearly all text passes it.
    let is_one_ascii_line = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_one_ascii_line && !needs_quoting(&text) {
        return text;
    }
    let is_unsafe = |c: char| c.is_ascii_control() && !matches!(c, '\t' | '\n' | '\r');
    let text = text.replace(is_unsafe, "\u{fffd}");
    let quote =
        |line: &str| if needs_quoting(line.trim_end_matches(LINE_ENDS)) { "> " } else { "" };
    text.split_inclusive(LINE_ENDS).flat_map(|line| [quote(line), line]).collect()
}

fn needs_quoting(line: &str) -> bool {
    let words = line.trim_start_matches(BLANKS);
    let is_rule =
        line.strip_prefix("---").is_some_and(|it| it.is_empty() || it.starts_with(BLANKS));
    let starts_a_patch = is_rule || line.starts_with("diff -") || line.starts_with("Index: ");
    let is_scissors = line.strip_prefix(|_| true).is_some_and(|it| it.starts_with(SCISSORS));
    words.starts_with(RUN_KEY) || words.starts_with(CHANGE_KEY) || starts_a_patch || is_scissors
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_quoted_only_at_the_start_of_a_line() {
        let text = "see Variance-Run:\r \tVariance-Run: x\u{2028}Variance-Change:\x1b";
        let prose = "see Variance-Run:\r>  \tVariance-Run: x\u{2028}> Variance-Change:\u{fffd}";
        assert_eq!(as_prose(text.into()), prose);
    }
}
