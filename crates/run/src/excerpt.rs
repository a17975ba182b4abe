//! Picking out of standard error the lines that name what went wrong.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

/// An excerpt has at most this many lines.
const MOST_LINES: usize = 12;
/// So many lines are kept, starting at the line that names the error. Most are stack frames.
const LINES_OF_A_TRACE: usize = 7;
/// Node shows the place, the source line and a caret before it names the error.
const LINES_OF_CONTEXT: usize = 4;

/// A line with one of these phrases begins a report whose innermost frame comes first.
const HEADLINES: [&str; 12] = [
    "Sanitizer: ",
    ": runtime error: ",
    "Exception in thread ",
    "panicked at ",
    "has overflowed its stack",
    "terminate called ",
    "Assertion ",
    "panic: ",
    "fatal error: ",
    "Unhandled exception. ",
    "Unhandled Exception:",
    "Stack overflow.",
];
/// Python's report has its innermost frame and the error last.
const TRACEBACK: &str = "Traceback (most recent call last)";
/// A line that begins with one of these is kept wherever it is, because it explains the cause.
const LATER_CAUSES: [&str; 2] = ["SUMMARY: ", CAUSE];
const CAUSE: &str = "Caused by: ";
/// Haskell's trace has this line between the error and the innermost frame.
const HASKELL_TRACE: &str = "HasCallStack";
/// What runtimes write between the name of a file and the number of a line.
const LINE_PREFIXES: [&str; 5] = [":line ", ": line ", "\", line ", ":(", ":"];
/// A frame with one of these before its file lies in a language's own library.
const LIBRARY_FRAMES: [&str; 5] =
    ["/rustc/", "at java.", "at kotlin.", "at libraries/", "node:internal"];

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

    /// The innermost frame of a report that lies in one of these sources: the index of that source,
    /// and the line from 1.
    pub fn place(errors: &[u8], sources: &[impl AsRef<Path>]) -> Option<(usize, usize)> {
        let text = String::from_utf8_lossy(errors);
        let lines: Vec<_> = text.lines().collect();
        let place = |line: &&str| {
            let frames = sources
                .iter()
                .enumerate()
                .filter_map(|(index, source)| Some((index, Frame::find(line, source.as_ref())?)));
            // Sources in different folders may have the same name.
            let (index, frame) = frames.min_by_key(|(_, frame)| Reverse(frame.shared_parts))?;
            Some((index, frame.line))
        };
        let from = |first: usize| lines[first..].iter().find_map(place);
        match report_start(&lines) {
            // An exception that wraps another is thrown far from the mistake.
            Some((first, _)) => {
                let causes = (first..lines.len()).filter(|&at| lines[at].starts_with(CAUSE));
                causes.rev().chain([first]).find_map(from)
            }
            None => {
                let start = lines.iter().rposition(|line| line.starts_with(TRACEBACK));
                let start = start.unwrap_or(lines.len().saturating_sub(2 * MOST_LINES));
                lines[start..].iter().rev().find_map(place)
            }
        }
    }
}

/// The first line of a report that is read from its top, and the line in it that names the error.
fn report_start(lines: &[&str]) -> Option<(usize, usize)> {
    if lines.iter().any(|line| line.starts_with(TRACEBACK)) {
        return None;
    }
    // Ruby starts with the innermost frame, as in `a.rb:2:in 'f': divided by 0 (ZeroDivisionError)`.
    let is_rubys = |line: &str| line.contains(":in `") || line.contains(":in '");
    let is_headline = |line: &&str| is_rubys(line) || HEADLINES.iter().any(|it| line.contains(it));
    if let Some(at) = lines.iter().position(is_headline) {
        return Some((at, at));
    } else if let Some(at) = lines.iter().position(|line| line.contains(HASKELL_TRACE)) {
        return Some((at.saturating_sub(1), at.saturating_sub(1)));
    }
    let is_frame = |line: &str| line.trim_start().starts_with("at ");
    let frame = lines.iter().position(|line| is_frame(line))?;
    let at = lines[..frame].iter().rposition(|line| line.contains("Error"))?;
    let has_caret = lines[at.saturating_sub(2)..at].iter().any(|line| line.trim().starts_with('^'));
    Some((if has_caret { at.saturating_sub(LINES_OF_CONTEXT) } else { at }, at))
}

/// A mention of a source in a trace.
struct Frame {
    line: usize,
    /// How many parts at the end of the source's path the trace has too.
    shared_parts: usize,
}

impl Frame {
    fn find(text: &str, source: &Path) -> Option<Frame> {
        let name = source.file_name()?.to_str()?;
        text.match_indices(name).find_map(|(at, _)| {
            let (path, rest) = text.split_at(at + name.len());
            let rest = LINE_PREFIXES.iter().find_map(|prefix| rest.strip_prefix(prefix))?;
            let line = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            let is_whole_name =
                !text[..at].ends_with(|c: char| c.is_alphanumeric() || "_-.".contains(c));
            let path = Path::new(path.rsplit([' ', '\t', '"', '(']).next()?);
            let own = std::path::absolute(source).ok()?;
            let shared_parts =
                path.iter().rev().zip(own.iter().rev()).take_while(|(a, b)| a == b).count();
            // A library may have a file of the same name. A cached build may name a copy of ours.
            let is_other = path.is_absolute()
                && fs::read(path).is_ok_and(|it| fs::read(source).ok() != Some(it));
            let is_librarys = LIBRARY_FRAMES.iter().any(|mark| text[..at].contains(mark));
            (is_whole_name && !is_other && !is_librarys).then_some(Frame { line, shared_parts })
        })
    }
}
