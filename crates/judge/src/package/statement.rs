//! The statement, which is written once in Markdown.

use maltius_solver::Dialect;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::problem::Problem;
use super::{subtasks, text};

const TEMPLATE: &str = include_str!("../../assets/statement/problem.md");
const STYLE: &str = include_str!("../../assets/statement/page.css");

/// Where the problem comes from.
pub const SOURCE: &str =
    "Queen's Case, problem 2172 at Aizu Online Judge, 3514 at HDU and 22631 at Baekjoon";

/// The whole statement, with the limits, the subtasks and the sample.
pub fn markdown(problem: &Problem) -> String {
    let (title, seconds) = (text::markdown(&problem.title), problem.seconds());
    let memory = problem.limits.memory_mib;
    let mut page = format!("# {title}\n\nTime limit: {seconds} s. Memory limit: {memory} MiB.\n\n");
    page += &task(problem);
    if let Some(scoring) = problem.format.packager().scoring() {
        page += "\n## Subtasks\n\n";
        for (number, subtask) in (1..).zip(subtasks::group(&problem.cases, scoring)) {
            page += &format!("{number}. {} points: {}.\n", subtask.score, subtask.kind.promise);
        }
    }
    page += "\n## Sample\n";
    for case in problem.cases.iter().filter(|case| case.test.is_sample) {
        let sides = [("Input", case.test.input(problem.dialect)), ("Output", case.test.answer())];
        for (heading, lines) in sides {
            page += &format!("\n### {heading} {}\n\n```\n{lines}```\n", case.number);
        }
    }
    page + &credit()
}

/// [`markdown`] as a page that needs no other file.
pub fn html(problem: &Problem) -> String {
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n",
        text::html(&problem.title)
    );
    pulldown_cmark::html::push_html(&mut page, Parser::new(&markdown(problem)));
    page + "</body>\n</html>\n"
}

/// For a problem package, whose tools add the limits and the sample.
pub fn latex(problem: &Problem) -> String {
    let (plain, title) = (&problem.title, text::latex(&problem.title));
    let mut page = format!("\\problemname{{{title}}}\n%% plainproblemname: {plain}\n\n");
    for event in Parser::new(&(task(problem) + &credit())) {
        match event {
            Event::Text(words) => page += &text::latex(&words),
            Event::Code(code) => page += &format!("``\\texttt{{{}}}''", text::latex(&code)),
            Event::Start(Tag::Heading { .. }) => page += "\\section*{",
            Event::End(TagEnd::Heading(_)) => page += "}\n\n",
            // The template stresses only the names of numbers.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => page += "$",
            Event::Start(Tag::List(_)) => page += "\\begin{itemize}\n",
            Event::End(TagEnd::List(_)) => page += "\\end{itemize}\n\n",
            Event::Start(Tag::Item) => page += "  \\item ",
            Event::End(TagEnd::Item) | Event::SoftBreak => page += "\n",
            Event::End(TagEnd::Paragraph) => page += "\n\n",
            _ => {}
        }
    }
    page
}

/// The story, the input and the output.
fn task(problem: &Problem) -> String {
    let several = format!("The input holds at least one map and at most {}.", problem.most_maps());
    let file = match problem.dialect {
        Dialect::Single => "The input is one map of a palace.".into(),
        Dialect::Zero => several + " After the last comes a line `0 0`.",
        _ => several + " They follow one another until the end of the input.",
    };
    let print = if problem.dialect.holds_many() { "For each map, print" } else { "Print" };
    TEMPLATE.replace("@FILE@", &file).replace("@PRINT@", print)
}

fn credit() -> String {
    format!("\n## Source\n\nRetold from {SOURCE}.\n")
}
