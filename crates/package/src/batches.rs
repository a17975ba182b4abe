//! Subtasks as a judge is told of them: each lists some tests, and depends on others for the rest.

use std::collections::BTreeMap;

use super::profile::Sharing;
use maltius_sets::Test;
use maltius_suite::subtasks::{Constraints, Subtask, Subtasks};

const FULL_SCORE: u32 = 100;

/// A subtask, or a group of tests with no points that the format needs beside the subtasks.
#[derive(Clone)]
pub struct Batch {
    pub name: String,
    pub points: u32,
    /// `None` if the batch is no subtask.
    pub promise: Option<Constraints>,
    /// The indices of all tests that must pass.
    pub fits: Vec<usize>,
    /// The indices of the tests that the batch lists itself. There is at least one.
    pub listed: Vec<usize>,
    /// The indices of the batches that it depends on, directly or not.
    pub needs: Vec<usize>,
}

/// The batches of a package, and where they fall short.
#[derive(Default)]
pub struct Batches {
    pub batches: Vec<Batch>,
    pub warnings: Vec<String>,
}

impl Batch {
    /// Makes the single batch of a package without subtasks, for a judge that demands a batch.
    pub fn all(tests: usize) -> Batch {
        Batch { points: FULL_SCORE, ..unscored("all", (0..tests).collect(), &[]) }
    }

    /// Returns the share of the points that one listed test carries. The shares are equal, except
    /// that the last tests get the remainder.
    pub fn points_of(&self, test: usize) -> usize {
        let rank = self.listed.partition_point(|&listed| listed < test);
        (self.points as usize + rank) / self.listed.len()
    }
}

/// The number of tests that a judge runs, with each counted as often as it is listed.
pub fn runs(batches: &[Batch]) -> usize {
    batches.iter().map(|batch| batch.listed.len()).sum()
}

/// Lays the subtasks out so that each needs every test that keeps its promise, if that takes at
/// most `most_runs` runs. It fails with the name of a setter's subtask that has no test.
pub fn arrange(
    subtasks: &Subtasks,
    tests: &[Test],
    sharing: Sharing,
    most_runs: Option<usize>,
) -> Result<Batches, String> {
    let mut batches: Vec<Batch> = subtasks.iter().map(|subtask| batch(subtask, tests)).collect();
    let mut warnings = Vec::new();
    if batches.is_empty() {
        return Ok(Batches::default());
    }
    if subtasks.is_standard() {
        drop_idle(&mut batches);
    } else if let Some(empty) = batches.iter().find(|batch| batch.fits.is_empty()) {
        return Err(empty.name.clone());
    }
    let is_stray = |test: &usize| !batches.iter().any(|batch| batch.fits.contains(test));
    let strays: Vec<usize> = (0..tests.len()).filter(is_stray).collect();
    if !strays.is_empty() {
        warnings.push(format!(
            "no subtask's promise covers {} of the tests, so they are worth nothing; add a last \
             subtask with no promise",
            strays.len()
        ));
        batches.push(unscored("rest", strays, &batches));
    }

    if matches!(sharing, Sharing::Dependencies | Sharing::Groups) {
        depend(&mut batches, sharing);
    }
    if sharing == Sharing::Groups {
        share_in_groups(&mut batches);
    }
    if let Some(most) = most_runs.filter(|&most| runs(&batches) > most) {
        warnings.push(format!(
            "with each test in every subtask that it fits there would be {} tests, and the judge \
             takes {most}; so each is listed in one subtask only, and a solution that fails it \
             may keep the points of the others; ask for fewer tests",
            runs(&batches)
        ));
        make_disjoint(&mut batches, tests.len());
    }
    if subtasks.is_standard() {
        fill_to_full_score(&mut batches, sharing);
    }
    Ok(Batches { batches, warnings })
}

fn batch(subtask: &Subtask, tests: &[Test]) -> Batch {
    let Subtask { name, points, constraints: promise, .. } = subtask.clone();
    let fits: Vec<_> = (0..tests.len()).filter(|&i| promise.admits_all(tests[i].maps())).collect();
    Batch { name, points, promise: Some(promise), listed: fits.clone(), fits, needs: Vec::new() }
}

/// A batch with no points, named unlike the `others`.
fn unscored(name: &str, tests: Vec<usize>, others: &[Batch]) -> Batch {
    let mut name = name.to_owned();
    while others.iter().any(|other| other.name == name) {
        name.push('_');
    }
    Batch { name, points: 0, promise: None, listed: tests.clone(), fits: tests, needs: Vec::new() }
}

/// Drops each subtask that adds no test to those before it.
fn drop_idle(batches: &mut Vec<Batch>) {
    let mut seen = Vec::new();
    batches.retain(|batch| {
        let adds_a_test = batch.fits.iter().any(|test| !seen.contains(test));
        seen.extend(&batch.fits);
        adds_a_test
    });
}

/// Makes each batch depend on those that it contains, and list only the tests that they leave.
fn depend(batches: &mut [Batch], sharing: Sharing) {
    for outer in 0..batches.len() {
        let is_inside = |&inner: &usize| {
            let (small, big) = (&batches[inner], &batches[outer]);
            match (sharing, &small.promise, &big.promise) {
                (Sharing::Groups, ..) => {
                    (small.fits.len(), inner) < (big.fits.len(), outer)
                        && small.fits.iter().all(|test| big.fits.contains(test))
                }
                (_, Some(small), Some(big)) => inner < outer && big.contains(small),
                _ => false,
            }
        };
        let needs: Vec<usize> = (0..batches.len()).filter(is_inside).collect();
        let mut listed = batches[outer].fits.clone();
        listed.retain(|test| !needs.iter().any(|&inner| batches[inner].fits.contains(test)));
        if listed.is_empty() {
            listed.extend(batches[outer].fits.last());
        }
        (batches[outer].needs, batches[outer].listed) = (needs, listed);
    }
}

/// Moves the tests that several batches list into batches of their own, on which those depend.
fn share_in_groups(batches: &mut Vec<Batch>) {
    let mut listers = BTreeMap::<usize, Vec<usize>>::new();
    for (index, batch) in batches.iter().enumerate() {
        batch.listed.iter().for_each(|&test| listers.entry(test).or_default().push(index));
    }
    let mut shared = BTreeMap::<Vec<usize>, Vec<usize>>::new();
    for (test, listers) in listers.into_iter().filter(|(_, listers)| listers.len() > 1) {
        shared.entry(listers).or_default().push(test);
    }
    for (number, (listers, tests)) in (1..).zip(shared) {
        let new = batches.len();
        for (index, batch) in batches.iter_mut().enumerate() {
            batch.listed.retain(|test| !tests.contains(test));
            if listers.iter().any(|lister| *lister == index || batch.needs.contains(lister)) {
                batch.needs.push(new);
            }
        }
        batches.push(unscored(&format!("shared{number}"), tests, batches));
    }
    // Only tests carry points, so a batch that is left with none must repeat one.
    for batch in batches.iter_mut().filter(|batch| batch.listed.is_empty()) {
        batch.listed.extend(batch.fits.last());
    }
}

/// Lists each test once, in the smallest batch that it fits.
fn make_disjoint(batches: &mut [Batch], tests: usize) {
    let mut by_size: Vec<&mut Batch> = batches.iter_mut().collect();
    by_size.sort_by_key(|batch| batch.fits.len());
    let mut is_taken = vec![false; tests];
    let mut take = |test: &usize| !std::mem::replace(&mut is_taken[*test], true);
    // Every batch first gets one test, so that none is left empty.
    for batch in &mut by_size {
        let first = batch.fits.iter().copied().rev().find(&mut take);
        batch.listed = Vec::from_iter(first.or(batch.fits.last().copied()));
    }
    for batch in by_size {
        batch.listed.extend(batch.fits.iter().copied().filter(&mut take));
        batch.listed.sort_unstable();
    }
}

/// Shares the full score out in the proportions of the present points. Where each test has points
/// of its own, a batch gets at least one for each.
fn fill_to_full_score(batches: &mut [Batch], sharing: Sharing) {
    let mut shares: Vec<(u32, &mut Batch)> =
        batches.iter_mut().filter(|it| it.points > 0).map(|it| (it.points, it)).collect();
    for (_, batch) in &mut shares {
        batch.points = if sharing == Sharing::Copies { batch.listed.len() as u32 } else { 1 };
    }
    for _ in shares.iter().map(|(_, batch)| batch.points).sum()..FULL_SCORE {
        let furthest_below =
            shares.iter_mut().min_by_key(|(share, batch)| batch.points * 1000 / share);
        if let Some((_, batch)) = furthest_below {
            batch.points += 1;
        }
    }
}
