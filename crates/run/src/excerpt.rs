//! Picking out of standard error the lines that name what went wrong.

/// An excerpt has at most this many lines.
const MOST_LINES: usize = 12;
/// So many lines are kept, starting at the line that names the error. Most are stack frames.
const LINES_OF_A_TRACE: usize = 7;
/// Node shows the place, the source line and a caret before it names the error.
const LINES_OF_CONTEXT: usize = 4;

/// A line with one of these phrases begins a report whose innermost frame comes first.
const HEADLINES: [&str; 9] = [
    "Sanitizer: ",
    ": runtime error: ",
    "Exception in thread ",
    "panicked at ",
    "has overflowed its stack",
    "terminate called ",
    "Assertion ",
    "panic: ",
    "fatal error: ",
];
/// Python's report has its innermost frame and the error last.
const TRACEBACK: &str = "Traceback (most recent call last)";
/// A line that begins with one of these is kept wherever it is, because it explains the cause.
const LATER_CAUSES: [&str; 2] = ["SUMMARY: ", "Caused by: "];

/// The few lines of a program's standard error that say the most about its failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The lines, with `None` wherever some are left out.
    pub lines: Vec<Option<String>>,
}

impl Excerpt {
    /// Chooses the start of a report from a sanitizer or a runtime, or else the last lines.
    ///
    /// ```
    /// use maltius_run::Excerpt;
    ///
    /// let frames = "\tat Main.search(Main.java:31)\n".repeat(1000);
    /// let errors = format!("Exception in thread \"main\" java.lang.StackOverflowError\n{frames}");
    /// let excerpt = Excerpt::of(errors.as_bytes());
    /// assert!(excerpt.lines[0].as_ref().unwrap().ends_with("StackOverflowError"));
    /// assert_eq!(Excerpt::place(errors.as_bytes(), &["Grid.java", "Main.java"]), Some((1, 31)));
    /// ```
    pub fn of(errors: &[u8]) -> Excerpt {
        let text = String::from_utf8_lossy(errors);
        let lines: Vec<_> = text.trim_end().lines().skip_while(|it| it.trim().is_empty()).collect();
        let mut chosen: Vec<usize> = match report_start(&lines) {
            Some((first, headline)) if lines.len() > MOST_LINES => {
                let trace = (headline..lines.len()).take(LINES_OF_A_TRACE);
                let trace = trace.take_while(|&at| !lines[at].trim().is_empty());
                let adds = |&at: &usize| LATER_CAUSES.iter().any(|it| lines[at].starts_with(it));
                let last_cause = (headline..lines.len()).rfind(adds);
                (first..headline).chain(trace).chain(last_cause).collect()
            }
            _ => (lines.len().saturating_sub(MOST_LINES)..lines.len()).collect(),
        };
        chosen.sort_unstable();
        chosen.dedup();

        let (mut excerpt, mut next) = (Vec::new(), 0);
        for at in chosen {
            excerpt.extend((at > next).then_some(None));
            excerpt.push(Some(lines[at].to_owned()));
            next = at + 1;
        }
        excerpt.extend((next < lines.len()).then_some(None));
        Excerpt { lines: excerpt }
    }

    /// The one line that names the error: the head of a report, or else the last line.
    pub fn headline(errors: &[u8]) -> Option<String> {
        let text = String::from_utf8_lossy(errors);
        let lines: Vec<_> = text.trim().lines().collect();
        let at = report_start(&lines).map_or(lines.len().checked_sub(1), |(_, at)| Some(at))?;
        Some(lines[at].trim().into())
    }

    /// The innermost frame of a report that lies in a file with one of these names: the index of
    /// that name, and the line from 1.
    pub fn place(errors: &[u8], file_names: &[impl AsRef<str>]) -> Option<(usize, usize)> {
        let text = String::from_utf8_lossy(errors);
        let lines: Vec<_> = text.lines().collect();
        let place = |line: &&str| {
            let mut names = file_names.iter().enumerate();
            names.find_map(|(index, name)| Some((index, line_number(line, name.as_ref())?)))
        };
        match report_start(&lines) {
            Some((first, _)) => lines[first..].iter().find_map(place),
            None => lines.iter().rev().take(2 * MOST_LINES).find_map(place),
        }
    }
}

/// The first line of a report that is read from its top, and the line in it that names the error.
fn report_start(lines: &[&str]) -> Option<(usize, usize)> {
    if lines.iter().any(|line| line.starts_with(TRACEBACK)) {
        return None;
    }
    if let Some(at) = lines.iter().position(|line| HEADLINES.iter().any(|it| line.contains(it))) {
        return Some((at, at));
    }
    let is_frame = |line: &str| line.trim_start().starts_with("at ");
    let frame = lines.iter().position(|line| is_frame(line))?;
    let at = lines[..frame].iter().rposition(|line| line.contains("Error"))?;
    let has_caret = lines[at.saturating_sub(2)..at].iter().any(|line| line.trim().starts_with('^'));
    Some((if has_caret { at.saturating_sub(LINES_OF_CONTEXT) } else { at }, at))
}

/// The number in `NAME:12`, or in Python's `NAME", line 12`.
fn line_number(line: &str, file_name: &str) -> Option<usize> {
    line.match_indices(file_name).find_map(|(at, _)| {
        let is_whole_name =
            !line[..at].ends_with(|c: char| c.is_alphanumeric() || "_-".contains(c));
        let rest = &line[at + file_name.len()..];
        let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok().filter(|_| is_whole_name)
    })
}
