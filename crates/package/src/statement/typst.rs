//! Typesets a statement as a PDF, with the program `typst`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use pulldown_cmark::{Event, Tag};

use super::compose::{header, task, whole};
use super::edition::Edition;
use super::pictures::{caption, is_local};
use super::render::{code, with_formulas};
use crate::problem::Problem;

const PREAMBLE: &str = include_str!("../../assets/statement/page.typ");

/// Under PDF/A, a character that no font has is an error and not an empty box. The fixed time makes
/// the bytes repeat.
const ARGUMENTS: &str = "compile --pdf-standard a-2b --creation-timestamp 0 --diagnostic-format short page.typ page.pdf";

/// Makes the PDF with the program at this path. If it fails, the error is its first complaint.
pub fn typeset(typst: &Path, problem: &Problem, edition: &Edition) -> io::Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("page.typ"), document(problem, edition))?;
    for (name, bytes) in &edition.pictures {
        fs::write(folder.path().join(name), bytes)?;
    }
    let mut command = Command::new(typst);
    command.args(ARGUMENTS.split(' ')).current_dir(&folder).stdin(Stdio::null());
    let run = command.output()?;
    if run.status.success() {
        return fs::read(folder.path().join("page.pdf"));
    }
    let errors = String::from_utf8_lossy(&run.stderr);
    let first = errors.lines().find_map(|line| Some(line.split_once("error: ")?.1));
    Err(io::Error::other(first.map_or(run.status.to_string(), crate::text::line)))
}

fn document(problem: &Problem, edition: &Edition) -> String {
    let (title, language) = (string(&edition.title), string(edition.language.base()));
    let mut page =
        format!("{PREAMBLE}#set document(title: {title})\n#set text(lang: {language})\n");
    let words = &edition.words;
    page +=
        &markup(&(header(problem, edition) + &task(problem, edition) + &words.heading("sample")));
    for (number, test) in problem.samples() {
        let names = ["sample-input", "sample-output"].map(|key| words.with_number(key, number));
        let cells =
            [&names[0], &names[1], test.input().trim_end(), test.answer().trim_end()].map(string);
        page += &format!("#sample({})\n", cells.join(", "));
    }
    page + &markup(&whole(&edition.prose.notes))
}

/// Turns Markdown into Typst. All text goes into strings, so none of it can be taken for code.
fn markup(markdown: &str) -> String {
    let (mut page, mut closers) = (String::new(), Vec::new());
    let mut events = with_formulas(markdown);
    while let Some(event) = events.next() {
        page += &match event {
            Event::Start(Tag::CodeBlock(_)) => {
                format!("#raw(block: true, {});\n\n", string(code(&mut events).trim_end()))
            }
            Event::Start(Tag::Image { dest_url, .. }) if is_local(&dest_url) => {
                let alt = string(&caption(&mut events));
                format!("#align(center, image({}, alt: {alt}));", string(&dest_url))
            }
            Event::Start(tag) => {
                let (opener, closer) = element(&tag);
                closers.push(closer);
                opener
            }
            Event::End(_) => closers.pop().unwrap_or_default().into(),
            Event::Text(words) => format!("#{};", string(&words)),
            Event::Code(code) => format!("#raw({});", string(&code)),
            Event::SoftBreak => " ".into(),
            Event::HardBreak => "#linebreak();".into(),
            _ => "\n\n".into(),
        };
    }
    page
}

/// What opens an element, and what closes it.
fn element(tag: &Tag) -> (String, &'static str) {
    match tag {
        Tag::Paragraph | Tag::HtmlBlock => (String::new(), "\n\n"),
        Tag::Heading { level, .. } => (format!("#heading(level: {})[", *level as usize), "];\n\n"),
        Tag::Emphasis => ("#emph[".into(), "];"),
        Tag::Strong => ("#strong[".into(), "];"),
        Tag::Subscript => ("#sub[".into(), "];"),
        Tag::Superscript => ("#super[".into(), "];"),
        Tag::BlockQuote(_) => ("#quote(block: true)[".into(), "];\n\n"),
        Tag::List(None) => ("#list(".into(), ");\n\n"),
        Tag::List(Some(start)) => (format!("#enum(start: {start}, "), ");\n\n"),
        Tag::Table(columns) => (format!("#table(columns: {}, ", columns.len()), ");\n\n"),
        Tag::TableHead => ("table.header(".into(), "), "),
        Tag::Item | Tag::TableCell => ("[".into(), "], "),
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } if !dest_url.is_empty() => {
            (format!("#link({})[", string(dest_url)), "];")
        }
        _ => (String::new(), ""),
    }
}

fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}

#[test]
fn text_is_never_code() {
    let typed = r#"\#read("a") *$x_1$* `"\`"#;
    assert_eq!(
        markup(typed),
        "#\"#read(\\\"a\\\") \";#emph[#emph[#\"x\";];#sub[#\"1\";];];#\" \";#raw(\"\\\"\\\\\");\n\n"
    );
}
