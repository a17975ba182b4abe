//! Comparing a program's output with the right one.

/// Where an output first differs from the right one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The line, from 0. It is also the number of the map that this line answers.
    pub line: usize,
    /// The first character that differs, from 0.
    pub column: usize,
    /// The right line, or `None` if the output should have ended.
    pub expected: Option<String>,
    /// The program's line, or `None` if its output had ended.
    pub given: Option<String>,
}

impl Mismatch {
    /// The first difference. Unless `is_strict`, white space at the end of a line or of the whole
    /// output does not count. If it is, the lines keep their line ends.
    pub fn find(expected: &[u8], given: &[u8], is_strict: bool) -> Option<Mismatch> {
        let (mut expected, mut given) = (lines(expected, is_strict), lines(given, is_strict));
        let pairs = std::iter::repeat_with(|| (expected.next(), given.next()));
        let (line, (expected, given)) = pairs
            .take_while(|pair| *pair != (None, None))
            .enumerate()
            .find(|(_, (expected, given))| expected != given)?;
        let [expected, given] = [expected, given]
            .map(|line| line.map(|line| String::from_utf8_lossy(line).into_owned()));
        let [a, b] = [&expected, &given].map(|line| line.as_deref().unwrap_or_default().chars());
        let column = a.zip(b).take_while(|(a, b)| a == b).count();
        Some(Mismatch { line, column, expected, given })
    }
}

fn lines(text: &[u8], is_strict: bool) -> impl Iterator<Item = &[u8]> {
    let trim = move |text| if is_strict { text } else { <[u8]>::trim_ascii_end(text) };
    trim(text).split_inclusive(|&byte| byte == b'\n').map(trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(given: &str, is_strict: bool) -> Option<(usize, usize)> {
        Mismatch::find(b"ab.\ncd.\n", given.as_bytes(), is_strict).map(|at| (at.line, at.column))
    }

    #[test]
    fn only_strict_mode_minds_white_space_at_the_ends_of_lines() {
        for (given, strict_place) in [
            ("ab.\ncd.\n", None),
            ("ab.\r\ncd.\r\n", Some((0, 3))),
            ("ab.\ncd. \t\n", Some((1, 3))),
            ("ab.\ncd.", Some((1, 3))),
            ("ab.\ncd.\n\n", Some((2, 0))),
        ] {
            assert_eq!(place(given, false), None, "{given:?}");
            assert_eq!(place(given, true), strict_place, "{given:?}");
        }
    }

    #[test]
    fn any_other_difference_has_its_place() {
        for (given, at) in [
            ("", (0, 0)),
            ("ab.\n", (1, 0)),
            ("ab\ncd.\n", (0, 2)),
            (" ab.\ncd.\n", (0, 0)),
            ("ab.\n\ncd.\n", (1, 0)),
            ("ab.cd.\n", (0, 3)),
            ("ab.\ncd.\nef.\n", (2, 0)),
        ] {
            assert_eq!(place(given, false), Some(at), "{given:?}");
        }
    }
}
