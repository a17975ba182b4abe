//! The lines above the results, which say how the solutions were judged.

use maltius_run::Limits;
use maltius_work::words::{counted, listed, listed_briefly};

use super::grading::Grading;
use super::limits::Conditions;
use crate::settings::{JudgeSettings, input_format};

/// A sentence names at most this many tests or limits.
const MOST_NAMED: usize = 5;

impl Grading<'_> {
    /// A sentence on the tests and the limits, and then one on each further rule that was applied.
    pub fn headline(&self) -> Vec<String> {
        let Conditions { tests, .. } = self.conditions;
        let JudgeSettings { judge, dialect, is_time_default, limits, .. } = self.settings();
        let count = counted(tests.tests.len() as u64, "test");
        let mut first = format!(
            "{count} in the dialect {dialect} ({}), each to be solved in {}.",
            input_format(dialect),
            in_words(limits)
        );
        if is_time_default {
            let doubt = if judge.has_assumed_limits() { " (an assumed value)" } else { "" };
            first += &format!(" No time limit was found, so {judge}'s is used{doubt}.");
        }
        let mut lines = vec![first];
        lines.extend(self.incompleteness());
        lines.extend(
            self.conditions
                .platform()
                .map(|it| format!("Solutions are built and run as on {}.", it.name)),
        );
        lines.extend(self.origin_of_time_limit());
        lines.extend(self.limits_of_tests(limits));
        lines.extend(self.limits_of_solutions(limits));
        lines.extend(tests.package.assumptions.iter().cloned());
        lines
    }

    /// The sentence that says which tests are missing, if any are.
    pub fn incompleteness(&self) -> Option<String> {
        let missing = &self.tests().package.missing_tests;
        (!missing.is_empty()).then(|| {
            format!(
                "The package is incomplete, so the judge's results may differ. It lists {} that it does not contain: {}.",
                counted(missing.len() as u64, "test"),
                listed_briefly(missing, MOST_NAMED),
            )
        })
    }

    fn origin_of_time_limit(&self) -> Option<String> {
        let Conditions { tests, options, limits } = self.conditions;
        let (judge, rule) = (self.conditions.platform()?.name, tests.package.derived_time?);
        let how = format!(
            "{} times the slowest run of a solution that must pass, rounded up",
            rule.factor
        );
        match (options.limits.time, tests.package.limits.time, limits.time) {
            (Some(_), ..) => None,
            (_, None, Some(_)) => {
                Some(format!("The time limit is derived as {judge} derives it: {how}."))
            }
            _ => Some(format!(
                "{judge} will derive its own time limit from the package's solutions: {how}."
            )),
        }
    }

    fn limits_of_tests(&self, usual: Limits) -> Option<String> {
        let rules = self.tests().package.tests.iter();
        let own = rules.map(|&rules| self.conditions.usual(rules).limits).filter(|it| *it != usual);
        let mut texts: Vec<_> = own.map(in_words).collect();
        let count = counted(texts.len() as u64, "test");
        texts.sort();
        texts.dedup();
        (!texts.is_empty()).then(|| {
            format!(
                "The package has other limits for {count}: {}.",
                listed_briefly(texts, MOST_NAMED)
            )
        })
    }

    /// A sentence for each group of solutions whose language has other limits.
    fn limits_of_solutions(&self, usual: Limits) -> Vec<String> {
        let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
        for solution in &self.solutions {
            let own = solution.runner.settings.limits;
            let differences = [
                (own.time != usual.time).then(|| format!("{} s", own.time.as_secs_f64())),
                (own.memory_mib != usual.memory_mib).then(|| format!("{} MB", own.memory_mib)),
                own.stack_mib
                    .filter(|&it| it < own.memory_mib)
                    .map(|it| format!("a stack of {it} MB")),
                own.heap_mib.map(|it| format!("a heap of {it} MB")),
            ];
            let text = listed(differences.into_iter().flatten(), "and");
            match groups.iter_mut().find(|(other, _)| *other == text) {
                Some((_, names)) => names.push(&solution.name),
                None => groups.push((text, vec![&solution.name])),
            }
        }
        let is_everyone = groups.len() == 1;
        let sentence = |(text, names): (String, Vec<&str>)| match names[..] {
            [name] => format!("{name} gets {text}."),
            _ if is_everyone => format!("Each solution gets {text}."),
            _ => format!("{} get {text}.", listed_briefly(names, 2)),
        };
        groups.into_iter().filter(|(text, _)| !text.is_empty()).map(sentence).collect()
    }
}

fn in_words(limits: Limits) -> String {
    format!("{} s and {} MB", limits.time.as_secs_f64(), limits.memory_mib)
}
