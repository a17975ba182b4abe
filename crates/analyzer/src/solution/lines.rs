//! Lines of text, as reports show them.

use std::fmt::Display;

const LINE_WIDTH: usize = 140;

/// Cuts short a line that a program printed, and escapes what is invisible or acts on a terminal.
pub fn visible(line: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let text: String = line.chars().take(LINE_WIDTH).map(escape).collect();
    if line.chars().nth(LINE_WIDTH).is_some() { text + "..." } else { text }
}

pub fn indented(text: &str) -> String {
    let indent = |line| format!("    {line}").trim_end().to_string() + "\n";
    text.trim_end().lines().map(indent).collect()
}

pub fn capitalised(word: impl Display) -> String {
    let word = word.to_string();
    word[..1].to_ascii_uppercase() + &word[1..]
}
