//! Times, sizes and lines of text, as reports show them.

use std::fmt::Display;
use std::time::Duration;

const LINE_WIDTH: usize = 140;

/// A time in two or three digits, such as `12 µs`, `1.5 ms` or `3.0 s`.
pub fn time(time: Duration) -> String {
    let (number, unit) = match time.as_secs_f64() {
        seconds @ 0.9995.. => (seconds, "s"),
        seconds @ 0.000_999_5.. => (seconds * 1e3, "ms"),
        seconds => (seconds * 1e6, "µs"),
    };
    format!("{number:.*} {unit}", usize::from(number < 9.95))
}

pub fn memory(bytes: Option<u64>) -> String {
    bytes.map_or("not measured".into(), |bytes| format!("{:.1} MB", bytes as f64 / 1_048_576.0))
}

/// A line of the program's, cut short, with nothing in it that is unseen or acts on a terminal.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_have_two_or_three_digits() {
        let texts =
            [1, 250, 1500, 999_900, 12_400_000].map(|micros| time(Duration::from_micros(micros)));
        assert_eq!(texts, ["1.0 µs", "250 µs", "1.5 ms", "1.0 s", "12 s"]);
    }
}
