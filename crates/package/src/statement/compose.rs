//! Whole statements: the prose, with the limits, the subtasks and the sample.

use maltius_solver::Dialect;
use maltius_work::words::counted;

use super::own::Statement;
use super::render::{self, Headings};
use crate::files::Contents;
use crate::problem::{Problem, Prose, Section, most_maps};
use crate::text;
use maltius_suite::subtasks::Constraints;

const TEMPLATE: &str = include_str!("../../assets/statement/problem.md");
const STYLE: &str = include_str!("../../assets/statement/page.css");

/// Where the problem comes from.
pub const SOURCE: &str =
    "Queen's Case, problem 2172 at Aizu Online Judge, 3514 at HDU and formerly 22631 at Baekjoon";

/// The sentence that bounds the maps in a file, up to its number.
const BOUND_ON_MAPS: &str = "The input holds at least one map and at most ";

const LOOPS: &str = " The loops are counted as the fewest steps between neighbouring cells that \
                     must be forbidden to leave no round trip.";

/// A statement in the pieces that Polygon and FPS ask for, each in Markdown with no heading.
pub struct Parts {
    pub story: String,
    pub input: String,
    pub output: String,
    /// The subtasks, and then the notes. It may be empty.
    pub notes: String,
}

/// Returns our own statement, with the input described for this dialect.
pub fn ours(dialect: Dialect, most_maps: usize) -> Prose {
    let several = format!("{BOUND_ON_MAPS}{most_maps}.");
    let file = match dialect {
        Dialect::Single => "The input is one map of a palace.".into(),
        Dialect::Zero => several + " After the last comes a line `0 0`.",
        _ => several + " They follow one another until the end of the input.",
    };
    let print = if dialect.holds_many() { "For each map, print" } else { "Print" };
    let task = TEMPLATE.replace("@FILE@", &file).replace("@PRINT@", print);
    let statement: Result<Statement, _> =
        format!("{task}\n## Source\n\nRetold from {SOURCE}.\n").parse();
    statement.expect("the tests read our statement").prose(&mut Contents::default())
}

/// Returns the setter's statement. If a file holds several maps, the limit on their number is
/// filled in, because the setter cannot know it beforehand.
pub fn setters(
    statement: &Statement,
    dialect: Dialect,
    most_maps: usize,
    contents: &mut Contents,
) -> Prose {
    let mut prose = statement.prose(contents);
    if dialect.holds_many() {
        let body = prose.input.as_mut().map_or(&mut prose.story, |input| &mut input.body);
        *body = match body.split_once(BOUND_ON_MAPS) {
            Some((before, after)) => {
                let after = after.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
                format!("{before}{BOUND_ON_MAPS}{most_maps}{after}")
            }
            None => format!("{body}{BOUND_ON_MAPS}{most_maps}.\n\n"),
        };
    }
    prose
}

/// The whole statement, with the limits, the subtasks and the sample.
pub fn markdown(problem: &Problem) -> String {
    let (title, seconds) = (text::markdown(&problem.title), problem.seconds());
    let memory = problem.limits.memory_mib;
    let mut page = format!("# {title}\n\nTime limit: {seconds} s. Memory limit: {memory} MiB.");
    if let Some(author) = &problem.author {
        page += &format!(" Author: {}.", text::markdown(author));
    }
    page += &format!("\n\n{}## Sample\n\n", task(problem));
    for (number, test) in problem.samples() {
        let sides = [("Input", test.input()), ("Output", &test.answer())];
        for (heading, lines) in sides {
            page += &format!("### {heading} {number}\n\n```\n{lines}```\n\n");
        }
    }
    page += &whole(&problem.prose.notes);
    page.trim_end().to_owned() + "\n"
}

/// [`markdown`] as a page that needs no other file.
pub fn html_page(problem: &Problem) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
        text::html(&problem.title),
        render::html(&markdown(problem))
    )
}

/// The statement of a problem package, whose tools add the limits, the author and the sample.
pub fn latex_page(problem: &Problem) -> String {
    let (plain, title) = (&problem.title, text::latex(&problem.title));
    let body = render::latex(&(task(problem) + &whole(&problem.prose.notes)), Headings::Sections);
    format!("\\problemname{{{title}}}\n%% plainproblemname: {plain}\n\n{body}")
}

/// Warns of characters that may be missing from the statement once LaTeX has set it.
pub fn warn_of_fonts(problem: &Problem, contents: &mut Contents) {
    let prose = task(problem) + &whole(&problem.prose.notes);
    let author = problem.author.clone().unwrap_or_default();
    for (owner, words) in [("title", &problem.title), ("author", &author), ("text", &prose)] {
        if let Some(symbol) = text::foreign_to_latex(words) {
            contents.warn(format!("the statement's LaTeX fonts may lack the {owner}'s {symbol:?}"));
        }
    }
}

impl Parts {
    /// Splits the statement. The judge takes no empty part, so ours replaces any that is missing.
    pub fn of(problem: &Problem, contents: &mut Contents) -> Parts {
        let own = &problem.prose;
        let ours = ours(problem.dialect, most_maps(problem.tests, problem.dialect));
        let body = |section: &Option<Section>| section.clone().map(|section| section.body);
        let mut either = |own: Option<String>, ours: Option<String>, what: &str| {
            own.filter(|body| !body.is_empty()).unwrap_or_else(|| {
                contents.warn(format!("the statement has no {what}, so the package has ours"));
                ours.unwrap_or_default()
            })
        };
        Parts {
            story: either(Some(own.story.clone()), Some(ours.story), "text before its input"),
            input: either(body(&own.input), body(&ours.input), "section `## Input`"),
            output: either(body(&own.output), body(&ours.output), "section `## Output`"),
            notes: subtasks(problem) + &body(&own.notes).unwrap_or_default(),
        }
    }
}

/// The story, the input, the output and the subtasks.
fn task(problem: &Problem) -> String {
    let Prose { story, input, output, .. } = &problem.prose;
    [story.clone(), whole(input), whole(output), subtasks(problem)].concat()
}

fn whole(section: &Option<Section>) -> String {
    let whole = |Section { heading, body }: &Section| format!("{heading}\n\n{body}");
    section.as_ref().map(whole).unwrap_or_default()
}

fn subtasks(problem: &Problem) -> String {
    let subtasks =
        problem.groups.iter().filter_map(|it| Some((it.points, it.constraints.as_ref()?)));
    let line = |(number, (points, constraints)): (usize, (u32, &Constraints))| {
        let counts_loops = ![Constraints::default().loops(), 0..=0].contains(&constraints.loops());
        let definition = if counts_loops { LOOPS } else { "" };
        let points = counted(points.into(), "point");
        format!("{number}. {points}: {}.{definition}\n", constraints.in_words())
    };
    match (1..).zip(subtasks).map(line).collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("## Subtasks\n\n{lines}\n"),
    }
}
