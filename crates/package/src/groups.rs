//! Turns subtasks into the groups of tests that a judge's configuration lists. A group lists some
//! of its subtask's tests, and depends on other groups for the rest.

use std::collections::BTreeMap;

use super::error::PackageError;
use super::profile::{Profile, Sharing, Unscored};
use maltius_sets::Test;
use maltius_suite::subtasks::{Constraints, Subtask, Subtasks};
use maltius_work::words::listed;

const FULL_SCORE: u32 = 100;

/// A subtask, or a group of tests with no points that the format needs beside the subtasks.
#[derive(Clone)]
pub struct TestGroup {
    pub name: String,
    pub points: u32,
    /// The constraints of the subtask, or `None` if the group is not a subtask.
    pub constraints: Option<Constraints>,
    /// Whether this is the setter's group that holds only the samples.
    pub is_samples: bool,
    /// The indices of all tests that must pass.
    pub required: Vec<usize>,
    /// The indices of the tests that the group lists itself. There is at least one.
    pub listed: Vec<usize>,
    /// The indices of the groups that it depends on, directly or not.
    pub dependencies: Vec<usize>,
}

/// The groups of a package, with warnings about what they could not express.
#[derive(Default)]
pub struct TestGroups {
    pub groups: Vec<TestGroup>,
    pub warnings: Vec<String>,
}

impl TestGroup {
    /// Makes the single group of a package without subtasks, for a judge that demands a group.
    pub fn all(tests: usize) -> TestGroup {
        TestGroup { points: FULL_SCORE, ..unscored("all", (0..tests).collect(), &[]) }
    }

    /// The name and the constraints, for a comment in a configuration that has no keys for them.
    pub fn comment(&self) -> String {
        match self.constraints.as_ref().filter(|it| **it != Constraints::default()) {
            Some(constraints) => format!("{}: {constraints}", self.name),
            None => self.name.clone(),
        }
    }

    /// Returns the share of the points that one listed test carries. The shares are equal, except
    /// that the last tests get the remainder.
    pub fn points_of(&self, test: usize) -> usize {
        let rank = self.listed.partition_point(|&listed| listed < test);
        (self.points as usize + rank) / self.listed.len()
    }
}

/// Counts the tests that a judge runs. A test counts once for each group that lists it.
pub fn runs(groups: &[TestGroup]) -> usize {
    groups.iter().map(|group| group.listed.len()).sum()
}

/// Makes the groups, so that each subtask requires every test that meets its constraints. If that
/// takes more runs than the judge allows, each test is listed only once.
pub fn arrange(
    subtasks: &Subtasks,
    sample_group: Option<&str>,
    tests: &[Test],
    profile: &Profile,
    sharing: Sharing,
) -> Result<TestGroups, PackageError> {
    let mut groups: Vec<TestGroup> = subtasks.iter().map(|subtask| group(subtask, tests)).collect();
    let mut warnings = Vec::new();
    if groups.is_empty() {
        return Ok(TestGroups::default());
    }
    if subtasks.is_standard() {
        drop_redundant(&mut groups);
    } else if let Some(empty) = groups.iter().find(|group| group.required.is_empty()) {
        return Err(PackageError::EmptySubtask(empty.name.clone()));
    }
    // Where each subtask is a folder, the samples have a folder of their own in any case.
    if let Some(name) = sample_group.filter(|_| sharing != Sharing::Folders) {
        let samples = (0..tests.len()).filter(|&test| tests[test].is_sample).collect();
        groups.insert(0, TestGroup { is_samples: true, ..unscored(name, samples, &[]) });
    }
    let is_uncovered = |test: &usize| !groups.iter().any(|group| group.required.contains(test));
    let uncovered: Vec<usize> = (0..tests.len()).filter(is_uncovered).collect();
    if !uncovered.is_empty() {
        warnings.push(format!(
            "{} of the tests fit no subtask, so they are worth no points; add a last subtask with no \
             constraints",
            uncovered.len()
        ));
        groups.push(unscored("rest", uncovered, &groups));
    }
    match profile.unscored {
        Unscored::EndsJudging => groups.sort_by_key(|group| group.points == 0),
        Unscored::GetsRemainder if !subtasks.is_standard() => {
            warnings.extend(keep_remainder_out(&mut groups)?);
        }
        _ => {}
    }

    if matches!(sharing, Sharing::Dependencies | Sharing::Groups) {
        depend(&mut groups, sharing);
    }
    if sharing == Sharing::Groups {
        share_in_groups(&mut groups);
    }
    if let Some(most) = profile.caps.tests.filter(|&most| runs(&groups) > most) {
        warnings.push(format!(
            "each test is listed in only one subtask, so a solution that fails a test may still score \
             in other subtasks that the test fits; listing it in all of them would take {} tests, \
             and the judge allows {most}; lower --tests",
            runs(&groups)
        ));
        make_disjoint(&mut groups, tests.len());
    }
    if subtasks.is_standard() {
        fill_to_full_score(&mut groups, sharing);
    }
    Ok(TestGroups { groups, warnings })
}

fn group(subtask: &Subtask, tests: &[Test]) -> TestGroup {
    let Subtask { name, points, constraints, .. } = subtask.clone();
    let required: Vec<_> =
        (0..tests.len()).filter(|&i| constraints.admits_all(tests[i].maps())).collect();
    TestGroup {
        name,
        points,
        constraints: Some(constraints),
        is_samples: false,
        listed: required.clone(),
        required,
        dependencies: Vec::new(),
    }
}

/// Makes a group that has no points. Its name differs from those of the `others`.
fn unscored(name: &str, tests: Vec<usize>, others: &[TestGroup]) -> TestGroup {
    let mut name = name.to_owned();
    while others.iter().any(|other| other.name == name) {
        name.push('_');
    }
    TestGroup {
        name,
        points: 0,
        constraints: None,
        is_samples: false,
        listed: tests.clone(),
        required: tests,
        dependencies: Vec::new(),
    }
}

/// Drops the groups that are worth nothing, if the judge would give them points, and returns a
/// warning about that. It fails if a test would then be in no group.
fn keep_remainder_out(groups: &mut Vec<TestGroup>) -> Result<Option<String>, PackageError> {
    if groups.iter().map(|group| group.points).sum::<u32>() >= FULL_SCORE {
        return Ok(None);
    }
    let dropped: Vec<TestGroup> = groups.extract_if(.., |group| group.points == 0).collect();
    let is_kept = |test: &usize| groups.iter().any(|group| group.required.contains(test));
    if let Some(group) = dropped.iter().find(|group| !group.required.iter().all(is_kept)) {
        return Err(PackageError::UnscoredGroup(group.name.clone()));
    }
    Ok((!dropped.is_empty()).then(|| {
        format!(
            "the subtasks total less than {FULL_SCORE} points, and the judge would give the remainder \
             to a 0-point subtask, so the package leaves out {}; other subtasks hold the same tests",
            listed(dropped.iter().map(|group| &group.name), "and")
        )
    }))
}

/// Drops each subtask that adds no test to those before it.
fn drop_redundant(groups: &mut Vec<TestGroup>) {
    let mut seen = Vec::new();
    groups.retain(|group| {
        let adds_a_test = group.required.iter().any(|test| !seen.contains(test));
        seen.extend(&group.required);
        adds_a_test
    });
}

/// Makes each group depend on those that it contains, and list only the tests that they leave.
fn depend(groups: &mut [TestGroup], sharing: Sharing) {
    for outer in 0..groups.len() {
        let is_inside = |&inner: &usize| {
            let (small, big) = (&groups[inner], &groups[outer]);
            match (sharing, &small.constraints, &big.constraints) {
                (Sharing::Groups, ..) => {
                    (small.required.len(), inner) < (big.required.len(), outer)
                        && small.required.iter().all(|test| big.required.contains(test))
                }
                (_, Some(small), Some(big)) => inner < outer && big.contains(small),
                _ if small.is_samples => {
                    inner < outer && small.required.iter().all(|test| big.required.contains(test))
                }
                _ => false,
            }
        };
        let dependencies: Vec<usize> = (0..groups.len()).filter(is_inside).collect();
        let mut listed = groups[outer].required.clone();
        listed.retain(|test| {
            !dependencies.iter().any(|&inner| groups[inner].required.contains(test))
        });
        if listed.is_empty() {
            listed.extend(groups[outer].required.last());
        }
        (groups[outer].dependencies, groups[outer].listed) = (dependencies, listed);
    }
}

/// Moves the tests that several groups list into groups of their own, on which those depend.
fn share_in_groups(groups: &mut Vec<TestGroup>) {
    let mut listers = BTreeMap::<usize, Vec<usize>>::new();
    for (index, group) in groups.iter().enumerate() {
        group.listed.iter().for_each(|&test| listers.entry(test).or_default().push(index));
    }
    let mut shared = BTreeMap::<Vec<usize>, Vec<usize>>::new();
    for (test, listers) in listers.into_iter().filter(|(_, listers)| listers.len() > 1) {
        shared.entry(listers).or_default().push(test);
    }
    for (number, (listers, tests)) in (1..).zip(shared) {
        let new = groups.len();
        for (index, group) in groups.iter_mut().enumerate() {
            group.listed.retain(|test| !tests.contains(test));
            if listers.iter().any(|lister| *lister == index || group.dependencies.contains(lister))
            {
                group.dependencies.push(new);
            }
        }
        groups.push(unscored(&format!("shared{number}"), tests, groups));
    }
    // Only tests carry points, so a group that is left with none must repeat one.
    for group in groups.iter_mut().filter(|group| group.listed.is_empty()) {
        group.listed.extend(group.required.last());
    }
}

/// Lists each test once, in the smallest group that it fits.
fn make_disjoint(groups: &mut [TestGroup], tests: usize) {
    let mut by_size: Vec<&mut TestGroup> = groups.iter_mut().collect();
    by_size.sort_by_key(|group| group.required.len());
    let mut is_taken = vec![false; tests];
    let mut take = |test: &usize| !std::mem::replace(&mut is_taken[*test], true);
    // Every group first gets one test, so that none is left empty.
    for group in &mut by_size {
        let first = group.required.iter().copied().rev().find(&mut take);
        group.listed = Vec::from_iter(first.or(group.required.last().copied()));
    }
    for group in by_size {
        group.listed.extend(group.required.iter().copied().filter(&mut take));
        group.listed.sort_unstable();
    }
}

/// Scales the points so that they sum to the full score. In a format where each test carries its
/// own points, a group gets at least one point for each of its tests.
fn fill_to_full_score(groups: &mut [TestGroup], sharing: Sharing) {
    let mut shares: Vec<(u32, &mut TestGroup)> =
        groups.iter_mut().filter(|it| it.points > 0).map(|it| (it.points, it)).collect();
    for (_, group) in &mut shares {
        group.points = if sharing == Sharing::Copies { group.listed.len() as u32 } else { 1 };
    }
    for _ in shares.iter().map(|(_, group)| group.points).sum()..FULL_SCORE {
        let furthest_below =
            shares.iter_mut().min_by_key(|(share, group)| group.points * 1000 / share);
        if let Some((_, group)) = furthest_below {
            group.points += 1;
        }
    }
}
