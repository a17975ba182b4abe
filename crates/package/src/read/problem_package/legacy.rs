//! The tests and the scores of a legacy package, as its files `testdata.yaml` configure them.
//!
//! Each folder combines the scores of its tests and folders. The folders in `data/secret` are shown
//! as subtasks.

use maltius_sets::LoadError;

use super::{Comparison, Entry, add_test, constraints, entries, name_of, test_stems};
use crate::read::listing::{Label, ListedSubtask, Listing, Part};
use crate::read::root::Root;
use crate::read::section;

/// A folder may stop at a failure and sum its tests, if it has at most this many. Each then needs
/// all those before it.
const MOST_CHAINED: usize = 3000;

/// The settings of a folder. A folder takes those that it does not state from its parent.
#[derive(Clone)]
struct Settings {
    stops_at_failure: bool,
    grader_flags: Vec<String>,
    accept_score: f64,
    comparison: Comparison,
    label: Label,
}

/// How a test or a folder is judged.
struct Judged {
    /// The points, each with its subtask's label.
    parts: Vec<(Label, Part)>,
    /// The tests that must pass for it to be accepted.
    needed: Vec<usize>,
}

struct Reader<'a> {
    root: &'a Root<'a>,
    stems: Vec<String>,
    is_scored: bool,
    /// The flags in `problem.yaml`, which the flags of a folder add to.
    comparison: Comparison,
    listing: &'a mut Listing,
}

pub fn read(
    root: &Root,
    is_scored: bool,
    comparison: Comparison,
    listing: &mut Listing,
) -> Result<(), LoadError> {
    let (grader_flags, label) = Default::default();
    let top =
        Settings { stops_at_failure: true, grader_flags, accept_score: 1.0, comparison, label };
    let mut reader = Reader { root, stems: test_stems(root), is_scored, comparison, listing };
    let mut parts = reader.folder("data", &top, false)?.parts;
    parts.retain(|_| is_scored);
    for same in parts.chunk_by(|(label, _), (next, _)| label.name == next.name) {
        let label = Label::named(&same[0].0.name);
        let parts = same.iter().map(|(_, part)| part.clone()).collect();
        listing.subtasks.push(ListedSubtask::new("", label, parts));
    }
    Ok(())
}

impl Reader<'_> {
    fn settings(&self, folder: &str, parent: &Settings) -> Result<Settings, LoadError> {
        let file = format!("{folder}/testdata.yaml");
        let (mut config, mut own) = (self.root.yaml(&file)?, parent.clone());
        config.ignore("range");
        config.allow("grading", &["default"]);
        config.allow("reject_score", &["0", "0.0"]);
        let choices = [("break", true), ("continue", false)];
        own.stops_at_failure = config.choice("on_reject", &choices).unwrap_or(own.stops_at_failure);
        own.grader_flags = config.take("grader_flags", section::words).unwrap_or(own.grader_flags);
        own.accept_score = config.number("accept_score").unwrap_or(own.accept_score);
        if config.has("output_validator_flags") {
            own.comparison = self.comparison.with(&mut config, "output_validator_flags");
        }
        if folder.matches('/').count() <= 2 {
            let comment = Label::all(&self.root.text(&file)?, "accept_score: ", 1).remove(0);
            own.label = if comment.name == "1" { Label::named(name_of(folder)) } else { comment };
        }
        own.label.constraints = constraints(&mut config, "input_validator_flags");
        Ok(own)
    }

    /// Lists the tests in a folder. `is_decisive` says whether the judge stops if the folder is not
    /// accepted, with more tests still to run.
    fn folder(
        &mut self,
        folder: &str,
        parent: &Settings,
        is_decisive: bool,
    ) -> Result<Judged, LoadError> {
        let own = self.settings(folder, parent)?;
        let (entries, first_test) = (entries(&self.stems, folder), self.listing.tests.len());
        let mut children = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            children.push(match entry {
                Entry::Folder(inner) => {
                    let is_last = index + 1 == entries.len();
                    self.folder(inner, &own, is_decisive || own.stops_at_failure && !is_last)?
                }
                Entry::Test(stem) => {
                    let test = add_test(self.listing, stem, own.comparison);
                    let part = Part::single(own.accept_score, test);
                    Judged { parts: vec![(own.label.clone(), part)], needed: vec![test] }
                }
            });
        }
        if own.label.constraints.is_some() {
            let parts = Part::whole(0.0, (first_test..self.listing.tests.len()).collect());
            self.listing.subtasks.push(ListedSubtask::new("", own.label.clone(), parts));
        }
        Ok(self.combine(folder, &own, children, is_decisive))
    }

    /// Does what the default grader does with the results of a folder's entries.
    fn combine(
        &self,
        folder: &str,
        own: &Settings,
        mut children: Vec<Judged>,
        is_decisive: bool,
    ) -> Judged {
        let not_applied =
            |setting: &str| self.root.not_applied(&format!("{folder}/testdata.yaml"), setting);
        let has = |flag: &str| own.grader_flags.iter().any(|own| own == flag);
        let is_min = has("min") && children.iter().all(|child| child.parts.len() <= 1);
        for flag in &own.grader_flags {
            let is_applied = match flag.as_str() {
                "first_error" | "worst_error" | "sum" => true,
                "min" => is_min || !self.is_scored,
                // With `break`, the average is over the tests that were run.
                "avg" => !own.stops_at_failure || !self.is_scored,
                "ignore_sample" | "always_accept" => self.is_scored,
                "accept_if_any_accepted" => self.is_scored && !is_decisive,
                _ => false,
            };
            if !is_applied {
                not_applied(&format!("grader_flags = {flag}"));
            }
        }
        if !self.is_scored {
            if !own.stops_at_failure && !has("first_error") {
                not_applied("on_reject = continue, with which the worst failure gives the verdict");
            }
            return Judged { parts: Vec::new(), needed: Vec::new() };
        }

        if own.stops_at_failure && !is_min {
            let mut before = Vec::new();
            for child in children.iter_mut().take(MOST_CHAINED) {
                child.parts.iter_mut().for_each(|(_, part)| part.tests.extend(&before));
                before.extend(&child.needed);
            }
            if children.len() > MOST_CHAINED {
                not_applied("on_reject = break, because the folder has too many tests");
            }
        }
        if has("ignore_sample") && folder == "data" && children.len() == 2 {
            children.remove(0);
        }
        let count = children.len() as f64;
        let all = children.iter().flat_map(|child| &child.needed).copied();
        let needed = all.filter(|_| !has("always_accept")).collect();
        let mut parts: Vec<_> = children.into_iter().flat_map(|child| child.parts).collect();
        if is_min && let Some(least) = parts.iter().map(|(_, it)| it.points).reduce(f64::min) {
            let tests = parts.into_iter().flat_map(|(_, part)| part.tests).collect();
            parts = vec![(own.label.clone(), Part { points: least, tests })];
        } else if has("avg") {
            parts.iter_mut().for_each(|(_, part)| part.points /= count);
        }
        Judged { parts, needed }
    }
}
