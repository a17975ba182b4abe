//! A setter's statements in all their languages, and the reading of their files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::edition::our_text;
use super::language::LanguageCode;
use super::own::Statement;
use super::pictures::{Gallery, read_binary};
use super::words::{OwnWords, Words};
use crate::job::{JobError, read_text};

/// The setter's statements, and the settings that go with them. The default stands for our own
/// statement in English.
#[derive(Clone, Debug, Default)]
pub struct Statements {
    /// The main language. By default it is that of the first statement.
    pub language: Option<LanguageCode>,
    /// The words that replace ours.
    pub words: OwnWords,
    /// Whether each statement credits the problem's source. By default only ours does.
    pub credits_source: Option<bool>,
    pub(crate) texts: Vec<Statement>,
    pub(crate) pdfs: BTreeMap<LanguageCode, Vec<u8>>,
}

impl Statements {
    /// Reads statements in Markdown or PDF, and returns the paths of the pictures that they show.
    ///
    /// A name such as `statement.ru.md` gives the language. A file that names none is in the main
    /// language, or in English if another file has the main language.
    pub fn read(&mut self, paths: &[PathBuf]) -> Result<Vec<PathBuf>, JobError> {
        let mut gallery = Gallery::default();
        for path in paths {
            let mut alike = paths.iter().filter(|other| is_pdf(other) == is_pdf(path));
            let is_main_taken = alike
                .any(|it| self.language.is_some() && LanguageCode::of_file(it) == self.language);
            let unnamed = self.language.clone().filter(|_| !is_main_taken);
            let language =
                LanguageCode::of_file(path).or(unnamed).unwrap_or(LanguageCode::english());
            let is_second = match is_pdf(path) {
                true => self.pdfs.insert(language.clone(), read_pdf(path)?).is_some(),
                false => self.add_text(path, &language, &mut gallery)?,
            };
            if is_second {
                let cause = format!("this is a second statement in the language {language}");
                return Err(JobError::at(path, cause));
            }
        }
        match &self.language {
            Some(language) if !self.has(language) => Err(JobError::NoStatementIn(language.clone())),
            _ => Ok(gallery.paths),
        }
    }

    /// Adds a statement in Markdown, and returns whether its language had one already.
    fn add_text(
        &mut self,
        path: &Path,
        language: &LanguageCode,
        gallery: &mut Gallery,
    ) -> Result<bool, JobError> {
        let (words, folder) = (Words::new(language, &self.words), path.parent().unwrap_or(path));
        let source = read_text(path)?;
        let text = Statement::read(&source, language, &words, Some((gallery, folder)));
        let mut text = text.map_err(|cause| JobError::at(path, cause))?;
        let letters = |is_ascii| {
            source.chars().filter(|it| it.is_alphabetic() && it.is_ascii() == is_ascii).count()
        };
        if *language == LanguageCode::english() && letters(false) > letters(true) {
            let remedy = "put its language into its name, as in statement.ru.md";
            text.warnings.push(format!(
                "this statement is treated as English, but does not look like English; {remedy}"
            ));
        }
        for warning in &mut text.warnings {
            *warning = JobError::at(path, &warning).to_string();
        }
        let is_second = self.texts.iter().any(|other| other.language == *language);
        self.texts.push(text);
        Ok(is_second)
    }

    /// Whether the package will have some statement in this language.
    fn has(&self, language: &LanguageCode) -> bool {
        self.pdfs.contains_key(language)
            || self.texts.iter().any(|text| text.language == *language)
            || self.texts.is_empty() && our_text(language).is_some()
    }

    /// Whether the setter has given any statement.
    pub(crate) fn are_own(&self) -> bool {
        !self.texts.is_empty() || !self.pdfs.is_empty()
    }

    /// The language of a judge that takes only one statement.
    pub(crate) fn main_language(&self) -> LanguageCode {
        let given = self.texts.iter().map(|text| &text.language).chain(self.pdfs.keys());
        self.language.iter().chain(given).next().cloned().unwrap_or(LanguageCode::english())
    }
}

fn is_pdf(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"))
}

fn read_pdf(path: &Path) -> Result<Vec<u8>, JobError> {
    let bytes = read_binary(path).map_err(|cause| JobError::at(path, cause))?;
    if infer::archive::is_pdf(&bytes) {
        Ok(bytes)
    } else {
        Err(JobError::at(path, "this file is not a PDF"))
    }
}
