//! Picking a compiler's first error out of all that it printed.

use std::path::Path;

/// Output of up to this many lines is shown whole.
const MOST_LINES: usize = 14;
/// A line about a template can have thousands of characters, so each is cut off after these.
const WIDEST: usize = 240;
/// A line that is not indented, and has one of these, reports an error.
const ERROR_MARKS: [&str; 6] =
    ["error:", "error[", "error CS", "Error:", "undefined reference to", "multiple definition of"];

/// The lines to show of a compiler's output, and whether anything is left out. `sources` are the
/// files that the compiler was given.
pub fn first_error(output: &str, sources: &[impl AsRef<Path>]) -> (String, bool) {
    let lines: Vec<_> = output.lines().collect();
    let mut chosen = lines.clone();
    if lines.len() > MOST_LINES {
        let first = lines.iter().position(|line| is_error(line)).unwrap_or(0);
        let names: Vec<_> =
            sources.iter().filter_map(|it| it.as_ref().file_name()?.to_str()).collect();
        let names_a_source = |line: &&str| names.iter().any(|name| line.contains(name));
        // An error inside a template lies in a library. An earlier line says where it was used.
        let origin = lines[..first].iter().copied().rfind(names_a_source);
        let origin =
            origin.filter(|_| !names_a_source(&lines[first]) && !lines[first].starts_with("error"));
        let is_next = |line: &str| {
            is_error(line)
                || line.contains(": note: candidate")
                || line.starts_with("In file included")
        };
        let details = lines[first + 1..].iter().copied().take_while(|line| !is_next(line));
        chosen = origin.into_iter().chain([lines[first]]).chain(details).take(MOST_LINES).collect();
    }
    let is_cut = chosen.len() < lines.len() || chosen.iter().any(|it| it.chars().count() > WIDEST);
    let shown = chosen
        .into_iter()
        .map(|line| shortened(line).replace(|it: char| it.is_control() && it != '\t', " "));
    (shown.collect::<Vec<_>>().join("\n").trim_end().into(), is_cut)
}

fn is_error(line: &str) -> bool {
    // Compilers indent the source lines that they quote, or put a number or a bar before them.
    let is_quoted = line.starts_with(char::is_whitespace)
        || line.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(" |");
    !is_quoted && ERROR_MARKS.iter().any(|mark| line.contains(mark))
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(WIDEST) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.into(),
    }
}

#[test]
fn the_first_error_is_found_behind_warnings_and_traced_to_the_users_line() {
    let warnings = "a.cpp:1:1: warning: unused\n    1 | puts(\"error: no\");\n".repeat(30);
    let output = format!(
        "{warnings}a.cpp:9:5:   required from here\n/usr/include/x.h:4:2: error: no match {}\n    \
         4 | a < b\n/usr/include/x.h:7:2: note: candidate: f\n/usr/include/x.h:5:2: error: next\n",
        "T".repeat(5000)
    );
    let (text, is_cut) = first_error(&output, &["src/a.cpp"]);
    let lines: Vec<_> = text.lines().collect();
    assert!(is_cut && lines.len() == 3 && text.len() < 400, "{text}");
    assert!(lines[0].starts_with("a.cpp:9:5") && lines[1].contains("error: no match"), "{text}");
    assert_eq!(first_error("a.c:1: error: x\n", &["a.c"]), ("a.c:1: error: x".into(), false));
}
