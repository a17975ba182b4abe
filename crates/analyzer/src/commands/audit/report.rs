//! The text of an audit, up to its verdict.

use maltius_package::PackageInfo;
use maltius_sets::TestFile;
use maltius_solver::Map;
use maltius_suite::{Aspect, Audit, BestScore, Coverage, Failure, FindingKind, Flaw, SlowFlaw};
use maltius_work::words::{counted, duration, grouped, listed_briefly, points};

use super::Args;
use crate::table;

/// Without `--verbose`, the lists of a report share this many lines.
const LINES_FOR_LISTS: usize = 9;
/// A map with more cells is drawn in full, not on one line.
const MOST_CELLS_INLINE: usize = 42;
/// Without `--verbose`, a line names at most this many flaws.
const MOST_FLAWS_NAMED: usize = 5;

/// An audit, with what is needed to word it.
pub struct Report<'a> {
    pub args: &'a Args,
    pub tests: &'a [TestFile],
    pub package: &'a PackageInfo,
    pub audit: &'a Audit,
}

impl Report<'_> {
    /// Everything but the verdict, in paragraphs.
    pub fn text(&self) -> String {
        let not_applied = &self.package.not_applied;
        let not_applied = (!not_applied.is_empty()).then(|| {
            format!("{}\n{}", PackageInfo::NOT_APPLIED, self.list(not_applied, not_applied.len()))
        });
        let paragraphs = [
            Some(self.heading()),
            not_applied,
            Some(self.outcomes()),
            Some(self.findings() + &self.flaws()),
            self.survivors(),
            Some(self.coverage()),
        ];
        Vec::from_iter(paragraphs.into_iter().flatten()).join("\n")
    }

    pub(super) fn maps(&self) -> usize {
        self.audit.reasons.iter().map(|(_, count)| count).sum()
    }

    pub(super) fn answer_files(&self) -> usize {
        self.tests.iter().filter(|test| test.answer.is_some()).count()
    }

    /// The number of flaws that give wrong answers, and still pass every test.
    pub(super) fn wrong_survivors(&self) -> usize {
        self.audit.survivors.iter().copied().filter(is_wrong).count()
    }

    fn heading(&self) -> String {
        format!(
            "{} with {} and {}, in the dialect {}{}\n",
            counted(self.tests.len() as u64, "input file"),
            counted(self.maps() as u64, "map"),
            counted(self.answer_files() as u64, "answer file"),
            self.audit.dialect,
            if self.args.dialect.is_some() { "" } else { " (worked out from the files)" },
        )
    }

    fn outcomes(&self) -> String {
        let rows = self.audit.reasons.map(|(reason, count)| {
            let share = format!("{:.0}%", 100.0 * count as f64 / self.maps().max(1) as f64);
            vec![reason.outcome().to_string(), reason.to_string(), count.to_string(), share]
        });
        table::render(&["outcome", "reason", "maps", "share"], 2, rows)
    }

    /// Each kind of finding, with its title and its count.
    fn kinds_of_finding(&self) -> [(&'static str, FindingKind, usize); 4] {
        let count = |kind| self.audit.lines(kind).len();
        let fault = |title, kind| (title, kind, count(kind));
        [
            fault("Invalid inputs", FindingKind::InvalidInput),
            fault("Wrong answers", FindingKind::WrongAnswer),
            fault("Missing answers", FindingKind::MissingAnswer),
            ("Duplicates", FindingKind::Duplicate, self.audit.duplicate_count),
        ]
    }

    fn findings(&self) -> String {
        let finding = |(title, kind, count)| match (kind, count) {
            (FindingKind::MissingAnswer, 0) => String::new(),
            (_, 0) => format!("{title}: none\n"),
            _ => format!("{title}: {count}\n{}", self.list(&self.audit.lines(kind), count)),
        };
        self.kinds_of_finding().map(finding).concat()
    }

    /// Indents as many of the lines as there is room for, and says how many of `count` are left.
    fn list(&self, lines: &[String], count: usize) -> String {
        let others = [self.audit.survivors.len(), self.package.not_applied.len()];
        let lengths = self.kinds_of_finding().map(|(.., count)| count).into_iter().chain(others);
        let room = LINES_FOR_LISTS / lengths.filter(|&length| length > 0).count().max(1);
        let shown = if self.args.verbose { lines } else { &lines[..room.min(lines.len())] };
        let hint = if self.args.verbose { "" } else { " (see --verbose)" };
        let more = (count > shown.len()).then(|| format!("and {} more{hint}", count - shown.len()));
        shown.iter().chain(&more).map(|line| format!("  {line}\n")).collect()
    }

    fn names(&self, flaws: &[&Flaw]) -> String {
        listed_briefly(flaws, if self.args.verbose { flaws.len() } else { MOST_FLAWS_NAMED })
    }

    fn flaws(&self) -> String {
        let Audit { dialect, not_applicable, partly_tried, slow_flaw, best_score, .. } = self.audit;
        let applicable = Flaw::all().iter().filter(is_wrong).count() - not_applicable.len();
        let exposed = applicable - self.wrong_survivors();
        let mut text = format!("Flaws exposed: {exposed} of {applicable}\n");
        if !not_applicable.is_empty() {
            let names: Vec<_> = not_applicable.iter().map(|flaw| flaw.name()).collect();
            text += &format!("Not applicable in the dialect {dialect}: {}\n", names.join(", "));
        }
        if !partly_tried.is_empty() {
            let names = self.names(partly_tried);
            text += &format!("Not tried on every map, for lack of time: {names}\n");
        }
        if let Some(BestScore { score, full, flaws, .. }) = best_score {
            let (score, full, names) = (points(score.total), points(*full), self.names(flaws));
            text += &format!("Best score of a flaw: {score} of {full}, by {names}\n");
        }
        text +=
            "\nA flaw is a known wrong solution. It is exposed if it fails at least one test.\n";
        text + "The known slow solution, `sweeps`, "
            + &match slow_flaw {
                None => "passes under any usual time limit.\n".into(),
                Some(SlowFlaw { test, time, .. }) => format!(
                    "gives right answers, but needs about {} on {test}.\n\
                     That is an estimate for highly tuned C++. A shorter time limit fails it, \
                     and a longer one may not.\n",
                    duration(*time)
                ),
            }
    }

    fn survivors(&self) -> Option<String> {
        let describe = |flaw: &&Flaw| {
            let mut text = format!("{flaw}: {}", flaw.about());
            if self.args.verbose {
                let maps = flaw.counterexample();
                text += if maps.len() > 1 {
                    "\n    add, in this order in one file:"
                } else {
                    "\n    add:"
                };
                text.extend(maps.iter().map(drawn));
            }
            text
        };
        let lines: Vec<_> = self.audit.survivors.iter().map(describe).collect();
        let title = match self.args.verbose {
            true => "These flaws pass every test. Add the map under each one to make it fail:",
            false => "These flaws pass every test:",
        };
        (!lines.is_empty()).then(|| format!("{title}\n{}", self.list(&lines, lines.len())))
    }

    /// Says how many kinds of hard map the tests have, and on request which kinds they lack.
    fn coverage(&self) -> String {
        let all = &self.audit.coverage;
        let known: usize = all.iter().map(|coverage| coverage.known).sum();
        let missing: usize = all.iter().map(|coverage| coverage.missing.len()).sum();
        let mut text = format!(
            "The tests cover {} of the {} kinds of hard map that Maltius knows. You do not need all of them.\n",
            grouped((known - missing) as u64),
            grouped(known as u64)
        );
        if self.audit.unweighed_maps > 0 {
            let maps = counted(self.audit.unweighed_maps as u64, "map");
            text += &format!("That count leaves out the last {maps}, for lack of time.\n");
        }
        let Some(most) = self.args.advice.or(self.args.verbose.then_some(1)) else { return text };
        for Coverage { aspect, known, missing, .. } in all {
            let meaning = match aspect {
                Aspect::Measures => "extreme sizes, distances and counts",
                Aspect::Moves => "unusual moves that a player needs",
                Aspect::Structures => "special layouts and starting cells",
            };
            let covered = known - missing.len();
            text += &format!("Covered {aspect}: {covered} of {known} ({meaning})\n");
        }
        for gap in all.iter().flat_map(|coverage| coverage.missing.iter().take(most)) {
            text += &format!("\nMissing: {gap}\n    add:{}\n", drawn(&gap.map));
        }
        if all.iter().any(|coverage| coverage.missing.len() > most) {
            text += &format!("\nTo see more of the missing kinds, use --advice {}.\n", most + 5);
        }
        text
    }
}

fn is_wrong(flaw: &&Flaw) -> bool {
    flaw.failure() == Failure::WrongAnswer
}

/// A small map on one line, or a large one on its own lines. Either form reads back as a map.
fn drawn(map: &Map) -> String {
    let separator = if map.size().area() <= MOST_CELLS_INLINE { " " } else { "\n      " };
    map.to_string().lines().flat_map(|line| [separator, line]).collect()
}
