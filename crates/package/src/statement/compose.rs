//! Whole statements: the prose, with the limits, the subtasks and the sample.

use std::ops::RangeInclusive;

use maltius_suite::subtasks::Constraints;

use super::edition::Edition;
use super::own::{Prose, Section};
use super::pictures::{embedded, relinked};
use super::render::{self, Headings};
use super::words::Words;
use crate::files::{Contents, STATEMENT};
use crate::groups::TestGroup;
use crate::problem::{Problem, most_maps};
use crate::text;

const FONTS: &str = include_str!("../../assets/statement/fonts.tex");
const STYLE: &str = include_str!("../../assets/statement/page.css");

/// A statement in the pieces that Polygon and FPS ask for, each in Markdown with no heading.
pub struct Parts {
    pub story: String,
    pub input: String,
    pub output: String,
    /// The subtasks, and then the notes. It may be empty.
    pub notes: String,
}

/// Writes the statement for a judge that imports none, with one language after another. `page`
/// sets one language. A file beside the package holds its pictures itself.
pub fn add_markdown(
    problem: &Problem,
    contents: &mut Contents,
    page: fn(&Problem, &Edition) -> String,
) {
    let mut pages = Vec::new();
    for edition in &problem.editions {
        pages.push(match problem.profile.notes_folder {
            Some(folder) => {
                contents.add_all(folder, &edition.pictures);
                page(problem, edition)
            }
            None => embedded(&page(problem, edition), &edition.pictures),
        });
    }
    contents.add_private(problem.profile.notes_folder, STATEMENT, pages.join("\n---\n\n"));
}

/// The whole statement, with the title, the limits, the subtasks and the sample.
pub fn markdown(problem: &Problem, edition: &Edition) -> String {
    let sample = |key: &str, number: usize, lines: &str| {
        format!(
            "### {}\n\n```\n{lines}```\n\n",
            edition.words.fill(key, &[("n", &number.to_string())])
        )
    };
    let samples = problem.samples().map(|(number, test)| {
        sample("sample-input", number, test.input())
            + &sample("sample-output", number, &test.answer())
    });
    around_samples(problem, edition, &header(problem, edition), &samples.collect::<String>())
}

/// The statement for Hydro, whose site shows the title and the limits itself, and sets the samples
/// side by side under its own headings.
pub fn hydro_markdown(problem: &Problem, edition: &Edition) -> String {
    let samples = problem.samples().map(|(number, test)| {
        format!(
            "```input{number}\n{}```\n\n```output{number}\n{}```\n\n",
            test.input(),
            test.answer()
        )
    });
    let author = author(problem, edition).map(|line| line + "\n\n").unwrap_or_default();
    around_samples(problem, edition, &author, &samples.collect::<String>())
}

fn around_samples(problem: &Problem, edition: &Edition, header: &str, samples: &str) -> String {
    let (task, heading) = (task(problem, edition), edition.words.heading("sample"));
    let page = format!("{header}{task}{heading}\n\n{samples}{}", whole(&edition.prose.notes));
    page.trim_end().to_owned() + "\n"
}

/// The title, the limits and the author.
pub(super) fn header(problem: &Problem, edition: &Edition) -> String {
    let [time, memory] = edition.limits(problem).map(|limit| text::markdown(&limit));
    let limits = edition.words.fill("limits", &[("time", &time), ("memory", &memory)]);
    let author = author(problem, edition).map(|line| format!(" {line}")).unwrap_or_default();
    format!("# {}\n\n{limits}{author}\n\n", text::markdown(&edition.title))
}

fn author(problem: &Problem, edition: &Edition) -> Option<String> {
    Some(edition.words.fill("author", &[("name", &text::markdown(problem.author.as_ref()?))]))
}

/// [`markdown`] in every language, as a page that needs no other file.
pub fn html_page(problem: &Problem) -> String {
    let article = |edition: &Edition| {
        let body = render::html(&embedded(&markdown(problem, edition), &edition.pictures));
        format!("<article lang=\"{}\">\n{body}</article>\n", edition.language)
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
        problem.main().language,
        text::html(&problem.main().title),
        problem.editions.iter().map(article).collect::<Vec<_>>().join("<hr>\n")
    )
}

/// The statement of a problem package, whose tools add the limits, the author and the sample.
pub fn latex_page(problem: &Problem, edition: &Edition) -> String {
    let (plain, title) = (&edition.title, text::latex(&edition.title));
    let prose = task(problem, edition) + &whole(&edition.prose.notes);
    let body = render::latex(&prose, Headings::Sections);
    let mut settings = String::new();
    if [plain, &prose].iter().any(|it| it.contains(text::is_cyrillic_or_greek)) {
        settings += FONTS;
    }
    // problemtools heads each sample with these words and a number, and knows few languages.
    for (key, name) in [("sample-input", "input"), ("sample-output", "output")] {
        if edition.language.base() != "en" && !edition.words.missing().contains(&key) {
            let words = text::latex(edition.words.with_number(key, "").trim());
            settings += &format!("\\def\\sample{name}name{{{words}}}\n");
        }
    }
    format!("{settings}\\problemname{{{title}}}\n%% plainproblemname: {plain}\n\n{body}")
}

/// Warns of a character that may be missing from the PDF that LaTeX makes of the statement, unless
/// the setter has given a PDF.
pub fn warn_of_fonts(problem: &Problem, edition: &Edition, contents: &mut Contents) {
    let Edition { language, title, prose, .. } = edition;
    let all = [title.clone(), task(problem, edition), whole(&prose.notes)].concat();
    let foreign = text::foreign_to_latex(&all);
    if let Some(symbol) = foreign.filter(|_| !problem.statements.pdfs.contains_key(language)) {
        contents.warn(format!(
            "LaTeX's fonts may lack the character {symbol:?} in the statement in {language}, so the \
             judge's PDF may have gaps; you can give your own PDF as statement.{language}.pdf"
        ));
    }
}

impl Edition {
    /// The limits on time and on memory, as plain text with their units.
    pub fn limits(&self, problem: &Problem) -> [String; 2] {
        let time = self.words.with_number("seconds", problem.seconds());
        [time, self.words.with_number("megabytes", problem.limits.memory_mib)]
    }
}

impl Parts {
    /// Splits the statement. The judge takes no empty part, so ours replaces any that is missing.
    pub fn of(problem: &Problem, edition: &Edition, contents: &mut Contents) -> Parts {
        let (own, language) = (&edition.prose, &edition.language);
        let most_maps = most_maps(problem.tests, problem.dialect);
        let ours = problem.statements.our_prose(edition, problem.dialect, most_maps);
        let body = |section: &Option<Section>| section.clone().map(|section| section.body);
        let mut either = |own: Option<String>, ours: Option<String>, what: String| {
            own.filter(|body| !body.is_empty()).unwrap_or_else(|| {
                contents.warn(format!(
                    "the statement in {language} has no {what}, so the built-in text is used"
                ));
                ours.unwrap_or_default()
            })
        };
        let section = |key| format!("section `{}`", edition.words.heading(key));
        Parts {
            story: either(
                Some(own.story.clone()),
                Some(ours.story),
                "text before its input".into(),
            ),
            input: either(body(&own.input), body(&ours.input), section("input")),
            output: either(body(&own.output), body(&ours.output), section("output")),
            notes: subtasks(problem, &edition.words) + &body(&own.notes).unwrap_or_default(),
        }
    }

    /// The parts with the address that a judge wants in place of each picture's name.
    pub fn relinked(self, address: impl Fn(&str) -> String) -> Parts {
        let [story, input, output, notes] =
            [self.story, self.input, self.output, self.notes].map(|it| relinked(&it, &address));
        Parts { story, input, output, notes }
    }
}

/// The story, the input, the output and the subtasks.
pub(super) fn task(problem: &Problem, edition: &Edition) -> String {
    let Prose { story, input, output, .. } = &edition.prose;
    [story.clone(), whole(input), whole(output), subtasks(problem, &edition.words)].concat()
}

pub(super) fn whole(section: &Option<Section>) -> String {
    let whole = |Section { heading, body }: &Section| format!("{heading}\n\n{body}");
    section.as_ref().map(whole).unwrap_or_default()
}

fn subtasks(problem: &Problem, words: &Words) -> String {
    let line = |group: &TestGroup| {
        let (constraints, loops) = match &group.constraints {
            Some(constraints) => (in_words(constraints, words), constraints.loops()),
            None => (
                group.is_samples.then(|| words.get("only-samples"))?,
                Constraints::default().loops(),
            ),
        };
        let values = [("points", &*words.points(group.points)), ("constraints", &constraints)];
        let mut line = words.fill("subtask", &values);
        if loops != Constraints::default().loops() {
            line += &format!(" {}", words.get("loops-defined"));
        }
        Some(line)
    };
    let lines = (1..).zip(problem.groups.iter().filter_map(line));
    match lines.map(|(number, line)| format!("{number}. {line}\n")).collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!("{}\n\n{lines}\n", words.heading("subtasks")),
    }
}

/// The constraints as a phrase of the statement, in Markdown.
fn in_words(constraints: &Constraints, words: &Words) -> String {
    type Bound = fn(&Constraints) -> RangeInclusive<usize>;
    let sides: Vec<(String, Bound)> = match constraints.width() == constraints.height() {
        true => vec![("*W*, *H*".into(), Constraints::width)],
        false => vec![("*W*".into(), Constraints::width), ("*H*".into(), Constraints::height)],
    };
    let counts: [(String, Bound); 3] = [
        (words.get("exits"), Constraints::exits),
        (words.get("walls"), Constraints::walls),
        (words.get("loops"), Constraints::loops),
    ];
    let phrase = |(name, bound): (String, Bound)| {
        let (natural, (least, most)) =
            (bound(&Constraints::default()), bound(constraints).into_inner());
        Some(match (least > *natural.start(), most < *natural.end()) {
            (false, false) => return None,
            _ if least == most => format!("{name} = {most}"),
            (false, true) => format!("{name} ≤ {most}"),
            (true, false) => format!("{name} ≥ {least}"),
            (true, true) => format!("{least} ≤ {name} ≤ {most}"),
        })
    };
    let phrases: Vec<String> = sides.into_iter().chain(counts).filter_map(phrase).collect();
    if phrases.is_empty() { words.get("no-constraints") } else { phrases.join("; ") }
}

#[test]
fn constraints_are_put_into_words() {
    let words = Words::new(&super::LanguageCode::english(), &Default::default());
    for (typed, phrase) in [
        ("", "no further constraints"),
        ("size<=10 exits=1", "*W*, *H* ≤ 10; number of exits = 1"),
        ("height=1 width>4", "*W* ≥ 5; *H* = 1"),
        ("loops<1 walls>=9", "number of walls ≥ 9; number of loops = 0"),
        ("exits>=2 exits<=4", "2 ≤ number of exits ≤ 4"),
    ] {
        assert_eq!(in_words(&typed.parse().unwrap(), &words), phrase);
    }
}
