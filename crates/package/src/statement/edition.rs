//! The statement in one language, with the sentences about the input and the source filled in.

use maltius_solver::Dialect;
use maltius_work::words::listed;

use super::language::LanguageCode;
use super::own::{Prose, Section, Statement};
use super::statements::Statements;
use super::words::Words;
use crate::files::{Contents, Files};
use crate::text;

/// In a statement, this stands for the sentences that say how a file holds its maps.
const MAPS: &str = "{{maps}}";

/// The title of a statement that has no heading.
const TITLE: &str = "Queen's Case";

/// The statement of a package in one language.
pub struct Edition {
    pub language: LanguageCode,
    pub title: String,
    pub prose: Prose,
    pub words: Words,
    /// The pictures that the prose shows, by their names in it.
    pub pictures: Files,
}

/// Our own statement in Markdown, if we have one in this language.
pub fn our_text(language: &LanguageCode) -> Option<&'static str> {
    match language.base() {
        "en" => Some(include_str!("../../assets/statement/statement.en.md")),
        "ru" => Some(include_str!("../../assets/statement/statement.ru.md")),
        "zh" => Some(include_str!("../../assets/statement/statement.zh.md")),
        _ => None,
    }
}

impl Statements {
    /// The statement in each language, with the main one first. A `title` replaces the heading of
    /// the main one, and stands in for a missing heading in any other.
    pub(crate) fn editions(
        &self,
        title: Option<&str>,
        dialect: Dialect,
        most_maps: usize,
    ) -> Vec<Edition> {
        let main = self.main_language();
        let mut texts = self.texts.clone();
        texts.extend(texts.is_empty().then(|| self.ours(&main)));
        texts.sort_by_key(|text| text.language != main);
        let edition = |(rank, Statement { language, title: heading, mut prose, pictures, .. })| {
            let words = Words::new(&language, &self.words);
            describe_input(&mut prose, &words, dialect, most_maps);
            if self.credits_source.unwrap_or(self.texts.is_empty()) {
                add_credit(&mut prose, &words);
            }
            let heading: Option<&str> = heading.as_deref();
            let title = if rank == 0 { title.or(heading) } else { heading.or(title) };
            Edition { language, title: text::line(title.unwrap_or(TITLE)), prose, words, pictures }
        };
        texts.into_iter().enumerate().map(edition).collect()
    }

    /// Our statement in this language, or in English if we have none in it.
    fn ours(&self, language: &LanguageCode) -> Statement {
        let Some(text) = our_text(language) else { return self.ours(&LanguageCode::english()) };
        let words = Words::new(language, &self.words);
        Statement::read(text, language, &words, None).expect("the tests read our statements")
    }

    /// Our prose in an edition's language, for a judge that needs a part which the setter's lacks.
    pub(crate) fn our_prose(&self, edition: &Edition, dialect: Dialect, most_maps: usize) -> Prose {
        let mut prose = self.ours(&edition.language).prose;
        describe_input(&mut prose, &edition.words, dialect, most_maps);
        prose
    }

    /// Warns of what will not be shown as the setter meant.
    pub(crate) fn warn(&self, contents: &mut Contents) {
        for Statement { language, warnings, .. } in &self.texts {
            contents.warnings.extend_from_slice(warnings);
            let missing = Words::new(language, &self.words).missing();
            if !missing.is_empty() {
                contents.warn(format!(
                    "some headings and labels of the statement in {language} are in English; translate \
                     them in problem.toml, in a table [words.{language}] with the keys {}",
                    listed(missing, "and")
                ));
            }
        }
    }
}

/// Says how a file holds its maps, in the place of [`MAPS`]. A statement that has no such place
/// still gets the limit on the number of maps, because the setter cannot know it beforehand.
fn describe_input(prose: &mut Prose, words: &Words, dialect: Dialect, most_maps: usize) {
    let bound = words.fill("many-maps", &[("n", &most_maps.to_string())]);
    let sentences = match dialect {
        Dialect::Single => words.get("one-map"),
        Dialect::Zero => format!("{bound} {}", words.fill("until-zeros", &[("zeros", "`0 0`")])),
        _ => format!("{bound} {}", words.get("until-end")),
    };
    let has_place = prose.bodies().any(|body| body.contains(MAPS));
    prose.bodies().for_each(|body| *body = body.replace(MAPS, &sentences));
    if has_place || !dialect.holds_many() {
        return;
    }
    // The setter may have started from a statement that we wrote, which has an older limit.
    let start = words.plain("many-maps").split("{n}").next().filter(|start| !start.is_empty());
    let body = prose.input.as_mut().map_or(&mut prose.story, |input| &mut input.body);
    *body = match start.and_then(|start| Some((start, body.split_once(start)?))) {
        Some((start, (before, after))) => {
            let after = after.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            format!("{before}{start}{most_maps}{after}")
        }
        None => format!("{body}{bound}\n\n"),
    };
}

fn add_credit(prose: &mut Prose, words: &Words) {
    let (heading, body) = (words.heading("source"), words.get("credit") + "\n\n");
    match &mut prose.notes {
        Some(notes) if notes.body.contains(body.trim_end()) => {}
        Some(notes) => notes.body += &format!("{heading}\n\n{body}"),
        None => prose.notes = Some(Section { heading, body }),
    }
}
