//! The tests and the scores of a package in version 2025-09, as its files `test_group.yaml`
//! configure them.

use maltius_sets::LoadError;

use super::{Comparison, Entry, add_test, constraints, entries, name_of, test_stems};
use crate::read::listing::{Label, ListedSubtask, Listing, Part};
use crate::read::root::Root;
use crate::read::section::{self, Section};

const SECRET: &str = "data/secret";
const FULL_SCORE: f64 = 100.0;

/// A folder of tests, with the settings of its `test_group.yaml`.
struct Group {
    /// The subtask that the folder is, still without its points.
    subtask: ListedSubtask,
    max_score: Option<f64>,
    is_summed: Option<bool>,
    /// All its tests, also those in its folders.
    tests: Vec<usize>,
    /// The folders directly in it that have a `test_group.yaml`.
    inner: Vec<Group>,
}

pub fn read(root: &Root, is_scored: bool, listing: &mut Listing) -> Result<(), LoadError> {
    let stems = test_stems(root);
    let sample = group(root, &stems, "data/sample", Comparison::default(), listing)?;
    let mut secret = group(root, &stems, SECRET, Comparison::default(), listing)?;
    root.under("data").iter().filter(|path| path.contains(".files/")).for_each(|path| {
        root.not_applied(&format!("data/{path}"), "a file that the solution can read");
    });
    if !is_scored {
        return Ok(());
    }

    let total = secret.max_score.unwrap_or(FULL_SCORE);
    listing.subtasks.push(sample.into_subtask(0.0, false));
    if secret.inner.is_empty() || secret.is_summed == Some(false) {
        let least = secret.inner.iter().filter_map(|it| it.max_score).fold(total, f64::min);
        listing.subtasks.push(secret.into_subtask(least, true));
        return Ok(());
    }
    if secret.inner.iter().map(|group| group.tests.len()).sum::<usize>() < secret.tests.len() {
        root.not_applied(SECRET, "the points of the tests that are in no group");
    }
    // A group that states no score gets an equal share of the points that are left.
    let stated: Vec<f64> = secret.inner.iter().filter_map(|group| group.max_score).collect();
    let unstated = (secret.inner.len() - stated.len()).max(1);
    let share = (total - stated.iter().sum::<f64>()).max(0.0) / unstated as f64;
    for mut group in std::mem::take(&mut secret.inner) {
        if !group.inner.is_empty() {
            root.not_applied(
                &format!("data/{}", group.subtask.id),
                "the scores of its inner groups",
            );
        }
        group.subtask.preconditions.extend(secret.subtask.preconditions.iter().cloned());
        if group.max_score.is_none() {
            let file = format!("data/{}/test_group.yaml", group.subtask.id);
            root.not_applied(
                &file,
                "the default max_score (the group gets a share of the points instead)",
            );
        }
        let points = group.max_score.unwrap_or(share);
        listing.subtasks.push(group.into_subtask(points, false));
    }
    Ok(())
}

/// Lists the tests in a folder. `outer` is how the folder around it compares outputs.
fn group(
    root: &Root,
    stems: &[String],
    folder: &str,
    outer: Comparison,
    listing: &mut Listing,
) -> Result<Group, LoadError> {
    let mut config = root.yaml(&format!("{folder}/test_group.yaml"))?;
    let label = Label {
        constraints: constraints(&mut config, "input_validator_args"),
        ..Label::named(name_of(folder))
    };
    let comparison = own_comparison(&mut config, outer);
    let aggregations = [("pass-fail", false), ("min", false), ("sum", true)];
    let mut group = Group {
        subtask: ListedSubtask {
            preconditions: config.take("require_pass", section::words).unwrap_or_default(),
            ..ListedSubtask::new(folder.trim_start_matches("data/"), label, Vec::new())
        },
        max_score: config.number("max_score"),
        is_summed: config.choice("score_aggregation", &aggregations),
        tests: Vec::new(),
        inner: Vec::new(),
    };
    for entry in entries(stems, folder) {
        match entry {
            Entry::Test(stem) => {
                let mut config = root.yaml(&format!("{stem}.yaml"))?;
                config.ignore("description hint");
                group.tests.push(add_test(listing, &stem, own_comparison(&mut config, comparison)));
            }
            Entry::Folder(path) => {
                let inner = self::group(root, stems, &path, comparison, listing)?;
                group.tests.extend(&inner.tests);
                group.inner.extend(root.has(&format!("{path}/test_group.yaml")).then_some(inner));
            }
        }
    }
    Ok(group)
}

/// Reads the keys that both a folder and a test can have.
fn own_comparison(config: &mut Section, outer: Comparison) -> Comparison {
    config
        .ignore("full_feedback input_validator_args input_visualizer_args output_visualizer_args");
    match config.has("output_validator_args") {
        true => Comparison::default().with(config, "output_validator_args"),
        false => outer,
    }
}

impl Group {
    fn into_subtask(self, points: f64, is_summed_by_default: bool) -> ListedSubtask {
        let parts = match self.is_summed.unwrap_or(is_summed_by_default) {
            true => Part::shares(points, &self.tests),
            false => Part::whole(points, self.tests),
        };
        ListedSubtask { parts, ..self.subtask }
    }
}
