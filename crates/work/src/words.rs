//! Numbers, lists and paths as Maltius writes them in messages, commands and CSV cells.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

/// Words that a spreadsheet, pandas or R reads as a value, and that have no digit.
const VALUE_WORDS: [&str; 9] =
    ["true", "false", "na", "n/a", "nan", "null", "none", "inf", "infinity"];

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

/// The first `most` items as a sentence lists them, and the number of the others: `a, b and 3 more`.
pub fn listed_briefly(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut named: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    named.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    listed(named, "and")
}

/// The path with nothing in it that a terminal would act on.
pub fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{fffd}")
}

/// A time in two or three digits, such as `12 µs`, `1.5 ms` or `3.0 s`.
pub fn duration(time: Duration) -> String {
    let (number, unit) = match time.as_secs_f64() {
        seconds @ 0.9995.. => (seconds, "s"),
        seconds @ 0.000_999_5.. => (seconds * 1e3, "ms"),
        seconds => (seconds * 1e6, "µs"),
    };
    format!("{number:.*} {unit}", usize::from(number < 9.95))
}

/// A number of bytes, such as `3.4 MB`, or the words for one that this system does not measure.
pub fn memory(bytes: Option<u64>) -> String {
    bytes.map_or("not measured".into(), |bytes| format!("{:.1} MB", bytes as f64 / 1_048_576.0))
}

/// Points with at most two decimals, such as `30` or `33.33`.
pub fn points(points: f64) -> String {
    ((points * 100.0).round() / 100.0).to_string()
}

/// A word as it must be typed into a POSIX shell.
pub fn quoted(word: &str) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    quoter.quote(word).expect("only a zero byte can be refused").into_owned()
}

/// A path as one word for a shell. A leading `-` gets `./` in front, so that it is not an option.
pub fn quoted_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    quoted(&if text.starts_with('-') && text != "-" { format!("./{text}").into() } else { text })
}

/// Text for a CSV cell. Text that a spreadsheet would take for a formula gets `'` in front.
pub fn text_as_cell(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

/// A path for a CSV cell. One that a spreadsheet could take for a formula, a number or a date gets
/// `./` in front, which keeps it text and still names the same file.
pub fn path_as_cell(path: &Path) -> String {
    let name = path.to_string_lossy();
    let starts_plainly = name.starts_with(|c: char| c.is_alphanumeric() || "./\\_".contains(c));
    let has_extension =
        path.extension().is_some_and(|end| end.to_string_lossy().starts_with(char::is_alphabetic));
    let may_be_a_value = !has_extension && name.contains(|c: char| c.is_ascii_digit())
        || VALUE_WORDS.iter().any(|word| name.eq_ignore_ascii_case(word));
    let is_anchored = path.is_absolute() || name.starts_with("./") || name.starts_with("../");
    if is_anchored || starts_plainly && !may_be_a_value { name.into() } else { format!("./{name}") }
}

#[test]
fn only_a_name_that_could_be_a_value_is_changed() {
    assert_eq!(path_as_cell("=1+1.txt".as_ref()), "./=1+1.txt");
    assert_eq!(path_as_cell("007".as_ref()), "./007");
    assert_eq!(path_as_cell("tests/01.in".as_ref()), "tests/01.in");
    assert_eq!(["=1+1", "1+1"].map(text_as_cell), ["'=1+1", "1+1"]);
}

#[test]
fn a_quoted_path_is_one_word_and_no_option() {
    let words = ["a.txt", "my maps", "-x", "-"].map(|path| quoted_path(path.as_ref()));
    assert_eq!(words, ["a.txt", "'my maps'", "./-x", "-"]);
}

#[test]
fn times_have_two_or_three_digits() {
    let texts = [1, 250, 1500, 999_900, 12_400_000].map(Duration::from_micros).map(duration);
    assert_eq!(texts, ["1.0 µs", "250 µs", "1.5 ms", "1.0 s", "12 s"]);
}

#[test]
fn numbers_and_lists_read_as_english() {
    assert_eq!([1, 1_002_030].map(|count| counted(count, "map")), ["1 map", "1,002,030 maps"]);
    let lists = [0, 1, 2, 3].map(|len| listed(&["a", "b", "c"][..len], "or"));
    assert_eq!(lists, ["", "a", "a or b", "a, b or c"]);
}
