//! Which flaws of the catalogue fail as a program does.

use std::iter::zip;

use maltius_judge::stress::{SMALL_AREA, Trial, Verdict};
use maltius_judge::{Failure, Flaw};
use maltius_solver::{Map, Outcome, Solver};
use rayon::prelude::*;

use super::report::{is_misplay, outcome_of};
use super::subject::Subject;
use super::units;

/// The models of some flaws take milliseconds on a map.
const MOST_MAPS: usize = 100;
const MOST_WITNESSES: usize = 8;
const LONG_GAME: u32 = 30;

/// The flaws that fail on this input as the program did, found without running it again.
pub fn describe(maps: &[Map], trial: &Trial) -> String {
    matching(maps, trial).map(|flaws| list(&flaws, &[])).unwrap_or_default()
}

/// The same, told apart by running the program on a few more inputs.
pub fn investigate(subject: &Subject, maps: &[Map], trial: &Trial) -> String {
    let Some(mut flaws) = matching(maps, trial) else { return String::new() };
    let passes_alone = |&map: &Map| subject.try_maps(vec![map]).is_ok_and(|case| case.has_passed());
    if maps.len() == 2 && is_misplay(trial) && maps.iter().all(passes_alone) {
        flaws.retain(|flaw| maps.iter().all(|&map| !flaw.is_exposed_by(&[map])));
        let hint = "\nIt is right on each map in a file of its own: something is left over from the first.\n";
        return hint.to_string() + &list(&flaws, &[]);
    }

    let witnesses = flaws.iter().map(|flaw| flaw.witness()).filter(|witness| witness.len() == 1);
    let witnesses = witnesses.flatten().filter(|map| map.size().area() <= 2 * SMALL_AREA);
    let witnesses: Vec<_> =
        witnesses.take(if flaws.len() > 1 { MOST_WITNESSES } else { 0 }).collect();
    let files =
        witnesses.par_chunks(if subject.rules.dialect.holds_many() { MOST_WITNESSES } else { 1 });
    let cases: Vec<_> = files.filter_map(|maps| subject.try_maps(maps.to_vec()).ok()).collect();
    let misses = |flaw: &&Flaw| {
        let pairs = cases.iter().flat_map(|case| zip(flaw.answers(&case.maps), given(&case.trial)));
        pairs.filter(|(modelled, given)| modelled != given).count()
    };
    let fewest = flaws.iter().map(misses).min();
    let (likely, others): (Vec<_>, Vec<_>) =
        flaws.into_iter().partition(|flaw| Some(misses(flaw)) == fewest);
    list(&likely, &others)
}

/// `None` for a failure of a kind that no flaw models.
fn matching(maps: &[Map], trial: &Trial) -> Option<Vec<&'static Flaw>> {
    let flaws = Flaw::all().par_iter();
    if maps.len() > MOST_MAPS {
        None
    } else if trial.verdict == Verdict::TimeLimit {
        // A model counts work against a fixed budget, and a real program may be slower.
        let mut solver = Solver::default();
        let is_long = maps.iter().any(|map| solver.solve(map).rounds >= Some(LONG_GAME));
        is_long.then(|| flaws.filter(|flaw| flaw.failure() == Failure::TooSlow).collect())
    } else {
        let given = given(trial);
        is_misplay(trial).then(|| flaws.filter(|flaw| flaw.answers(maps) == given).collect())
    }
}

fn given(trial: &Trial) -> Vec<Option<Outcome>> {
    String::from_utf8_lossy(&trial.run.output).trim_end().lines().map(outcome_of).collect()
}

fn list(likely: &[&Flaw], others: &[&Flaw]) -> String {
    if likely.is_empty() {
        return "\nNo known mistake fails in the same way here.\n".into();
    }
    let mut text = String::from("\nKnown mistakes that fail in the same way:\n");
    text.extend(likely.iter().map(|flaw| format!("  {}: {}\n", flaw.name(), flaw.about())));
    if !others.is_empty() {
        let names = units::listed(others.iter().map(|flaw| flaw.name()), "and");
        text += &format!("  Less like it on other maps: {names}.\n");
    }
    text
}
