//! Keeping the user's text as text in a spreadsheet.

use std::path::Path;

/// Words that a spreadsheet, pandas or R reads as a value, and that have no digit.
const VALUE_WORDS: [&str; 9] =
    ["true", "false", "na", "n/a", "nan", "null", "none", "inf", "infinity"];

/// A path for a CSV cell. One that a spreadsheet could take for a formula, a number or a date gets
/// `./` in front, which keeps it text and still names the same file.
pub(crate) fn path_as_cell(path: &Path) -> String {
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
}
