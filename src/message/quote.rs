//! Keeps people's text from acting as a trailer or as a terminal command.

use super::{CHANGE_KEY, RUN_KEY};

/// The TypeScript reader also starts a line after U+2028 and U+2029.
const LINE_ENDS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

fn is_unsafe(character: char) -> bool {
    character.is_ascii_control() && !matches!(character, '\t' | '\n' | '\r')
}

pub fn as_prose(text: String) -> String {
    let mut prose = String::with_capacity(text.len());
    for line in text.split_inclusive(LINE_ENDS) {
        let words = line.trim_start_matches([' ', '\t']);
        if words.starts_with(RUN_KEY) || words.starts_with(CHANGE_KEY) {
            prose.push_str("> ");
        }
        prose.extend(
            line.chars().map(|c| if is_unsafe(c) { char::REPLACEMENT_CHARACTER } else { c }),
        );
    }
    prose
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
