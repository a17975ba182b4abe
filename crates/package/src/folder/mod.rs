//! A problem's folder, which holds its settings in `problem.toml`, its statements and its solutions.

mod expectations;
mod source;
mod subtasks;
mod template;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use maltius_suite::subtasks::Subtasks;
use maltius_work::words::shown;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::job::{JobError, read_text};
use crate::statement::{LanguageCode, OwnWords, check_word};
pub use expectations::{Demand, Expectation};
use source::Source;
pub use template::create_problem;

/// The name of the settings file in a problem's folder.
const PROBLEM_FILE: &str = "problem.toml";

/// The folder that holds the solutions, unless a key names another.
const SOLUTIONS: &str = "solutions";

/// The contents of a `problem.toml`.
#[derive(Clone, Debug, Default)]
pub struct ProblemFile {
    /// The path of the file.
    pub path: PathBuf,
    /// The keys that should be flags of `maltius suite`. Only the command line knows which flags
    /// there are. The folder's own statements and solutions are listed here too, unless a key names
    /// others.
    pub flags: Vec<FlagKey>,
    /// The settings that no flag can give.
    pub extras: Extras,
    /// What the solutions must get.
    pub expectations: Vec<Expectation>,
}

/// A top-level key that stands for the flag of the same name.
#[derive(Clone, Debug)]
pub struct FlagKey {
    /// The name of the flag, without its dashes.
    pub name: String,
    /// The file and the line of the key, for messages.
    pub place: String,
    /// The values as they would be typed. An entry of a table becomes `KEY=VALUE`.
    pub values: Vec<String>,
}

/// The settings of a package that only `problem.toml` can give.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// The subtasks, if the file lists them itself.
    pub subtasks: Option<Subtasks>,
    /// The name of a first group that holds the samples and is worth nothing.
    pub sample_group: Option<String>,
    /// The words that replace ours in a statement.
    pub words: OwnWords,
    /// Whether each statement credits the problem's source.
    pub credits_source: Option<bool>,
}

impl ProblemFile {
    /// The top-level keys that are no flags.
    pub const OWN_KEYS: [&str; 3] = ["credit-source", "expect", "words"];

    /// Reads the settings of the problem in this folder. The path may also be that of the file.
    pub fn read(path: &Path) -> Result<ProblemFile, JobError> {
        let path = if path.is_file() { path.into() } else { path.join(PROBLEM_FILE) };
        let source = Source { name: shown(&path), text: read_text(&path)? };
        let table = DeTable::parse(&source.text).map_err(|error| source.blame(&error))?;
        let mut file = ProblemFile { path, ..ProblemFile::default() };
        let mut entries = Vec::from_iter(table.into_inner());
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            let is_list =
                |items: &[Spanned<DeValue>]| items.iter().any(|it| it.as_ref().is_table());
            match (&**key.get_ref(), value.get_ref()) {
                ("expect", _) => file.expectations = expectations::read(&source, value)?,
                ("credit-source", _) => file.extras.credits_source = Some(source.typed(value)?),
                ("words", _) => file.extras.words = read_words(&source, value)?,
                ("subtasks", DeValue::Array(items)) if is_list(items) => {
                    subtasks::read(&source, value, &mut file.extras)?;
                }
                (name, value) => {
                    let cause = format!("unknown key {name:?}, or a value of the wrong type");
                    let values = values(value).ok_or_else(|| source.fault(key.span(), cause))?;
                    let place = source.place(key.span());
                    file.flags.push(FlagKey { name: name.into(), place, values });
                }
            }
        }
        if file.folder().join(SOLUTIONS).is_dir() {
            file.add_default(SOLUTIONS, vec![SOLUTIONS.into()]);
        }
        if !file.has("statement") {
            file.add_default("statement", statements_in(file.folder())?);
        }
        Ok(file)
    }

    /// The folder to which the paths in the file are relative.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|key| key.name == flag)
    }

    fn add_default(&mut self, flag: &str, values: Vec<String>) {
        if !self.has(flag) {
            self.flags.push(FlagKey { name: flag.into(), place: shown(&self.path), values });
        }
    }
}

/// The names of the statements in a folder, with those that name no language first.
fn statements_in(folder: &Path) -> Result<Vec<String>, JobError> {
    let entries =
        fs::read_dir(Path::new(".").join(folder)).map_err(|it| JobError::at(folder, it))?;
    let mut names = Vec::new();
    for name in entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()) {
        match name.to_lowercase().split('.').collect::<Vec<_>>()[..] {
            ["statement", "md" | "pdf"] => names.push((false, name)),
            ["statement", code, "md" | "pdf"] => match code.parse::<LanguageCode>() {
                Ok(_) => names.push((true, name)),
                Err(cause) => {
                    return Err(JobError::at(
                        &folder.join(name),
                        format!("{cause}; rename the file"),
                    ));
                }
            },
            _ => {}
        }
    }
    names.sort();
    Ok(names.into_iter().map(|(_, name)| name).collect())
}

/// Reads the table `words`, which has a table for each language.
fn read_words(source: &Source, tables: Spanned<DeValue>) -> Result<OwnWords, JobError> {
    let mut all = OwnWords::new();
    let tables: BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, String>> =
        source.typed(tables)?;
    for (code, table) in tables {
        let language = code.get_ref().parse().map_err(|cause| source.fault(code.span(), cause))?;
        let own = all.entry(language).or_default();
        for (key, words) in table {
            let words = crate::text::line(&words);
            check_word(key.get_ref(), &words).map_err(|cause| source.fault(key.span(), cause))?;
            own.insert(key.into_inner(), words);
        }
    }
    Ok(all)
}

/// Turns a scalar, or a list or a table of scalars, into the values of a flag.
fn values(value: &DeValue) -> Option<Vec<String>> {
    match value {
        DeValue::Array(items) => items.iter().map(|item| scalar(item.get_ref())).collect(),
        DeValue::Table(entries) => {
            let pair = |key: &str, value| Some(format!("{key}={}", scalar(value)?));
            entries.iter().map(|(key, value)| pair(key.get_ref(), value.get_ref())).collect()
        }
        single => Some(vec![scalar(single)?]),
    }
}

fn scalar(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => {
            Some(i128::from_str_radix(number.as_str(), number.radix()).ok()?.to_string())
        }
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}
