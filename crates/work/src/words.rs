//! Numbers, lists and paths as the messages of every Maltius crate word them. It is no public API.

use std::fmt::Display;
use std::path::Path;

/// The number with its thousands marked: `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The number with its noun: `1 map`, `2,000 maps`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The items as a sentence lists them: `a, b and c`, where `last_link` is `and`.
pub fn listed(items: impl IntoIterator<Item = impl Display>, last_link: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {last_link} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The path with nothing in it that a terminal would act on.
pub fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{fffd}")
}

#[test]
fn numbers_and_lists_read_as_english() {
    assert_eq!([1, 1_002_030].map(|count| counted(count, "map")), ["1 map", "1,002,030 maps"]);
    let lists = [0, 1, 2, 3].map(|len| listed(&["a", "b", "c"][..len], "or"));
    assert_eq!(lists, ["", "a", "a or b", "a, b or c"]);
}
