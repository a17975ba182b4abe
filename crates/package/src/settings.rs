//! The settings that a manifest records, so that a later run can say which of them differ.

use std::collections::{BTreeMap, BTreeSet};

use maltius_solver::Map;
use maltius_work::words::{counted, listed};

use crate::manifest::{Manifest, digest};
use crate::options::PackageOptions;
use crate::problem::Problem;

/// A phrase for each setting that is not at its default, by the name of its flag or key.
pub type Settings = BTreeMap<String, String>;

/// The settings that have no column of their own in the manifest.
pub fn of(problem: &Problem, options: &PackageOptions) -> Settings {
    let statements = &options.statements;
    let texts = statements.texts.iter().map(|text| format!("Markdown in {}", text.language));
    let pdfs = statements.pdfs.keys().map(|language| format!("a PDF in {language}"));
    let subtasks = options.subtasks.as_ref().map(|subtasks| {
        let samples = options.sample_group.iter().map(|name| format!("{name} 0"));
        let lines = subtasks.to_string();
        let lines: Vec<_> = samples.chain(lines.lines().map(String::from)).collect();
        if lines.is_empty() { "none".into() } else { lines.join(", ") }
    });
    let words = statements.words.iter().map(|(language, words)| {
        format!("your own in {language} ({})", &digest(format!("{words:?}").as_bytes())[..6])
    });
    let phrases = [
        ("title", Some(format!("\"{}\"", problem.main().title))),
        ("author", problem.author.as_ref().map(|author| format!("\"{author}\""))),
        ("statement", Some(listed(texts.chain(pdfs), "and"))),
        ("language", Some(problem.main().language.to_string())),
        ("words", Some(listed(words, "and"))),
        ("credit-source", statements.credits_source.map(|truth| truth.to_string())),
        ("subtasks", subtasks),
        ("solutions", problem.solutions.map(|own| format!("{} of yours", own.len()))),
        ("stack-limit", options.limits.stack_mib.map(|mib| format!("{mib} MiB"))),
    ];
    let given = phrases.into_iter().filter_map(|(name, phrase)| Some((name.into(), phrase?)));
    given.chain(options.recorded.clone()).filter(|(_, phrase)| !phrase.is_empty()).collect()
}

/// A phrase for the setter's own files of maps, which differs if any map does. It is empty if there
/// are no maps.
pub fn describe_maps(files: &[Vec<Map>]) -> String {
    let maps = files.concat();
    if maps.is_empty() {
        return String::new();
    }
    let text: String = maps.iter().map(Map::to_string).collect();
    format!("{} ({})", counted(maps.len() as u64, "map"), &digest(text.as_bytes())[..6])
}

/// Returns a line for each setting in which the packages differ. The seed itself is never shown.
pub fn changes(earlier: &Manifest, new: &Manifest) -> Vec<String> {
    let (before, after) = (&earlier.settings, &new.settings);
    // Every manifest that records all the settings has a title.
    let is_complete = before.contains_key("title");
    let names: BTreeSet<&String> =
        before.keys().chain(after.keys().filter(|_| is_complete)).collect();
    let change = |name: &String| {
        let [was, is] = [before, after].map(|it| it.get(name).map_or("not set", String::as_str));
        (was != is).then(|| crate::text::line(&format!("{name}: was {was}, and is now {is}")))
    };
    let mut lines: Vec<String> = names.into_iter().filter_map(change).collect();
    if earlier.seed.is_ok() && earlier.seed != new.seed {
        lines.push("seed: has changed, so the tests are new".into());
    }
    if !is_complete {
        lines.push(
            "other settings, such as title or include, may differ too; the earlier manifest does not \
             record them"
                .into(),
        );
    }
    lines
}
