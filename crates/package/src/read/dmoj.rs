//! Reads DMOJ's `init.yml`.

use maltius_sets::{Checker, LoadError};
use maltius_work::units::{mebibytes, time};

use super::listing::{Label, ListedSubtask, Listing, Part};
use super::root::{Root, between};
use super::section::{Section, words};
use crate::info::TestRules;
use crate::judges::Platform;

const FILE: &str = "init.yml";
const CHECKERS: &[(&str, Checker)] = &[
    ("standard", Checker::WordsByFilledLine),
    ("rstripped", Checker::Lines),
    ("identical", Checker::Strict),
];

/// The settings that a batch or a test takes from the section around it, unless it has its own.
#[derive(Clone, Copy)]
struct Inherited {
    points: f64,
    checker: Checker,
}

impl Inherited {
    fn within(self, section: &mut Section) -> Inherited {
        section.ignore("output_prefix_length");
        Inherited {
            points: section.number("points").unwrap_or(self.points),
            checker: section.choice("checker", CHECKERS).unwrap_or(self.checker),
        }
    }
}

pub fn read(root: &Root, listing: &mut Listing) -> Result<(), LoadError> {
    let (source, mut config) = (root.text(FILE)?, root.yaml(FILE)?);
    let info = &mut listing.info;
    info.platform = Some(Platform::DMOJ);
    // DMOJ keeps the limits on its site, so our packages note them in a comment.
    let limits = between(&source, "on the problem's page: ", " KB");
    if let Some((seconds, kib)) = limits.and_then(|limits| limits.split_once(" and ")) {
        (info.limits.time, info.limits.memory_mib) = (time(seconds, "s"), mebibytes(kib, "k"));
    }

    let archive = config.text("archive").unwrap_or_default();
    let path = |name: String| if root.has(&name) { name } else { format!("{archive}/{name}") };
    let top = Inherited { points: 1.0, checker: CHECKERS[0].1 }.within(&mut config);
    let (pretests, cases) = (config.sections("pretest_test_cases"), config.sections("test_cases"));
    if cases.is_empty() {
        root.not_applied(FILE, "the batches and points that DMOJ works out from the files' names");
        let rules = TestRules { checker: top.checker, ..TestRules::default() };
        listing.add_found(root.found_inputs(), rules);
        return Ok(());
    }

    // Pretests run first, and are worth nothing.
    let labels = Label::all(&source, "- ", cases.len()).into_iter().map(Some);
    let entries = pretests.into_iter().map(|it| (it, None)).chain(cases.into_iter().zip(labels));
    let mut batches = 0;
    let mut stopping: Vec<String> = Vec::new();
    for (number, (mut entry, label)) in (1..).zip(entries) {
        let own = top.within(&mut entry);
        let is_batch = entry.has("batched");
        let dependencies = entry.take("dependencies", words).unwrap_or_default();
        let mut tests = Vec::new();
        for mut case in if is_batch { entry.sections("batched") } else { vec![entry] } {
            let Inherited { points, checker } = own.within(&mut case);
            if points != own.points {
                case.not_applied("points", &format!("{points}, which differs from its batch's"));
            }
            let rules = TestRules { checker, ..TestRules::default() };
            let generated = || format!("(generated test {})", listing.tests.len() + 1);
            let input = case.text("in").map_or_else(generated, path);
            tests.push(listing.add(input, case.text("out").map(path), rules));
        }
        batches += usize::from(is_batch);
        let id = if is_batch { batches.to_string() } else { format!("case {number}") };
        let points = if label.is_some() { own.points } else { 0.0 };
        listing.subtasks.push(ListedSubtask {
            dependencies,
            preconditions: stopping.clone(),
            ..ListedSubtask::new(&id, label.unwrap_or_default(), Part::whole(points, tests))
        });
        // When a test that is worth nothing fails, DMOJ skips all later tests.
        if points == 0.0 {
            stopping = vec![id];
        }
    }
    if listing.subtasks.len() > 1 {
        let assumption = "The scores assume that the problem allows partial points on DMOJ's site.";
        listing.info.assumptions.push(assumption.into());
    }
    Ok(())
}
