//! Comparing a program's output, or an answer file, with the right answer.

use maltius_solver::Outcome;

/// A [`Mismatch`] keeps at most this many bytes of a line, because a program may print megabytes.
const LONGEST_LINE: usize = 1000;

/// The rule by which an output is compared with the right answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Checker {
    /// The lines must be the same, except for white space at the end of a line or of the output.
    #[default]
    Lines,
    /// The output must be right byte for byte.
    Strict,
    /// Each line must have the right words, with any white space around them.
    WordsByLine,
    /// As [`Checker::WordsByLine`], but empty lines do not count.
    WordsByFilledLine,
    /// The words must be right, wherever the lines end.
    Words,
    /// As [`Checker::Words`], but capitals and small letters are the same.
    WordsInAnyCase,
}

/// Where an output first differs from the right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The line, from 0. This is also the index of the map that the line answers.
    pub line: usize,
    /// The first character that differs, from 0.
    pub column: usize,
    /// The right line, or `None` if the output should have ended.
    pub expected: Option<String>,
    /// The output's line, or `None` if the output had ended.
    pub given: Option<String>,
}

impl Checker {
    /// Finds the first place where `output` is not the judge's sentences for these outcomes. For
    /// [`Checker::Strict`], the lines of the mismatch keep their line ends.
    pub fn check(self, outcomes: &[Outcome], output: &[u8]) -> Option<Mismatch> {
        if !matches!(self, Checker::Lines | Checker::Strict) {
            Checker::Lines.check(outcomes, output)?;
            return Checker::Lines.check(outcomes, &self.tidied(outcomes, output));
        }
        let is_strict = self == Checker::Strict;
        let trim = |text| if is_strict { text } else { <[u8]>::trim_ascii_end(text) };
        let mut lines = trim(output).split_inclusive(|&byte| byte == b'\n').map(trim);
        let end = if is_strict { "\n" } else { "" };
        let is_right = |outcome: &Outcome, line: &[u8]| {
            line.strip_prefix(outcome.sentence().as_bytes()) == Some(end.as_bytes())
        };
        let mut pairs = (0..).map(|line| (line, outcomes.get(line), lines.next()));
        let (line, outcome, given) = pairs
            .find(|&(_, outcome, given)| !outcome.zip(given).is_some_and(|(a, b)| is_right(a, b)))
            .filter(|&(_, outcome, given)| outcome.is_some() || given.is_some())?;

        let expected = outcome.map(|outcome| format!("{}{end}", outcome.sentence()));
        let given =
            given.map(|it| String::from_utf8_lossy(&it[..it.len().min(LONGEST_LINE)]).into());
        let [a, b] = [&expected, &given].map(|line| line.as_deref().unwrap_or_default().chars());
        let column = a.zip(b).take_while(|(a, b)| a == b).count();
        Some(Mismatch { line, column, expected, given })
    }

    /// Rewrites an output without the differences that a checker of words allows.
    fn tidied(self, outcomes: &[Outcome], output: &[u8]) -> Vec<u8> {
        fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
        }
        let mut tidy = Vec::new();
        let mut add_line = |words: Vec<&[u8]>, right: &str| {
            let line = words.join(&b' ');
            let is_right =
                self == Checker::WordsInAnyCase && line.eq_ignore_ascii_case(right.as_bytes());
            tidy.extend(if is_right { right.as_bytes() } else { &line });
            tidy.push(b'\n');
        };
        if matches!(self, Checker::Words | Checker::WordsInAnyCase) {
            let mut given = words(output);
            for right in outcomes.iter().map(|outcome| outcome.sentence()) {
                add_line(given.by_ref().take(right.split(' ').count()).collect(), right);
            }
            add_line(given.take(1).collect(), "");
        } else {
            let counts =
                |line: &&[u8]| self == Checker::WordsByLine || words(line).next().is_some();
            for line in output.split(|&byte| byte == b'\n').filter(counts) {
                add_line(words(line).collect(), "");
            }
        }
        tidy
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The place of the mismatch for an escape and a catch, whose sentences stand for `ab` and `cd`.
    fn place(given: &str, is_strict: bool) -> Option<(usize, usize)> {
        let given = given.replace("ab", "Queen can escape").replace("cd", "Army can catch Queen");
        let checker = if is_strict { Checker::Strict } else { Checker::Lines };
        let mismatch = checker.check(&[Outcome::Escape, Outcome::Catch], given.as_bytes());
        mismatch.map(|at| (at.line, at.column))
    }

    #[test]
    fn only_strict_mode_minds_white_space_at_the_ends_of_lines() {
        for (given, strict_place) in [
            ("ab.\ncd.\n", None),
            ("ab.\r\ncd.\r\n", Some((0, 17))),
            ("ab.\ncd. \t\n", Some((1, 21))),
            ("ab.\ncd.", Some((1, 21))),
            ("ab.\ncd.\n\n", Some((2, 0))),
        ] {
            assert_eq!(place(given, false), None, "{given:?}");
            assert_eq!(place(given, true), strict_place, "{given:?}");
        }
    }

    #[test]
    fn each_checker_of_words_allows_its_own_differences() {
        use Checker::*;
        for (given, wrong_lines) in [
            (" Queen  can\tescape.\nQueen can escape.", [None, None, None, None]),
            ("Queen can escape.\n\nQueen can escape.\n", [Some(1), None, None, None]),
            ("Queen can escape. Queen\ncan escape.\n", [Some(0), Some(0), None, None]),
            ("Queen  can escape.\nqueen can ESCAPE.\n", [Some(1), Some(1), Some(1), None]),
            ("Queen can escape.\n", [Some(1); 4]),
            ("Queen can escape.\nQueen can escape.\n0\n", [Some(2); 4]),
        ] {
            let check = |it: Checker| Some(it.check(&[Outcome::Escape; 2], given.as_bytes())?.line);
            let checkers = [WordsByLine, WordsByFilledLine, Words, WordsInAnyCase];
            assert_eq!(checkers.map(check), wrong_lines, "{given:?}");
        }
    }

    #[test]
    fn any_other_difference_has_its_place() {
        for (given, at) in [
            ("", (0, 0)),
            ("ab.\n", (1, 0)),
            ("ab\ncd.\n", (0, 16)),
            ("Queen  can escape.\ncd.\n", (0, 6)),
            (" ab.\ncd.\n", (0, 0)),
            ("ab.\n\ncd.\n", (1, 0)),
            ("ab.cd.\n", (0, 17)),
            ("ab.\ncd.\nef.\n", (2, 0)),
        ] {
            assert_eq!(place(given, false), Some(at), "{given:?}");
        }
    }
}
