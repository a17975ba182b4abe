//! What a solution's wrong answers have in common.

use std::fmt;
use std::time::Duration;

use maltius_generator::Random;
use maltius_run::RunError;
use maltius_solver::{Map, Reason, Symmetry, exact};
use maltius_suite::corpus::CORPUS;
use maltius_suite::coverage::{Condition, Facts};
use rayon::prelude::*;

use super::inquiry::{Inquiry, neighbour};
use super::table::nouns;

/// More variants of the wrong maps are tried for this long, or for this many rounds.
const ASKING_TIME: Duration = Duration::from_secs(3);
const MOST_ROUNDS: usize = 8;
const VARIANTS_IN_A_ROUND: usize = 150;
/// At most this many wrong answers are compared with at most this many right ones.
const MOST_COMPARED: [usize; 2] = [120, 360];
/// A condition is stated only if its [`Contrast::strength`] is this high. Some hundreds of conditions
/// are tried, and by chance the best of them gets about half as much.
const LEAST_STRENGTH: f64 = 12.0;
/// A further condition is stated only if it has this share of the first one's strength.
const LEAST_SHARE: f64 = 0.75;
const MOST_CONTRASTS: usize = 3;

/// What tells the maps that a solution gets wrong from others whose games end for the same reason.
/// It holds for the maps that were tried, many of which are variants of one failure.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// The reason for which the map that failed ends as it does.
    pub reason: Reason,
    /// The conditions that best tell the wrong answers from the right ones, best first.
    pub contrasts: Vec<Contrast>,
    /// The numbers of right answers and of all answers on turned and mirrored copies of that map.
    pub turned: [usize; 2],
}

/// How often a solution is wrong on maps that meet a condition, and on other maps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    /// The condition.
    pub condition: Condition,
    /// The numbers of wrong answers and of all answers on the maps that meet it.
    pub inside: [usize; 2],
    /// The same numbers for the other maps.
    pub outside: [usize; 2],
}

impl Pattern {
    pub(super) fn find(inquiry: &mut Inquiry, random: &mut Random) -> Result<Pattern, RunError> {
        let (failed, reason) = (inquiry.failed_map, exact::reason(&inquiry.failed_map));
        let mut copies: Vec<_> = Symmetry::all().map(|turn| turn.map(&failed)).collect();
        copies.sort();
        copies.dedup();
        copies.retain(|copy| *copy != failed);
        inquiry.ask_all(&copies)?;
        let given: Vec<_> = copies.iter().filter_map(|copy| inquiry.evidence.given(copy)).collect();
        let turned = [given.iter().filter(|&&it| it == reason.outcome()).count(), given.len()];

        ask_about_more(inquiry, reason, random)?;
        let [wrong, right] =
            [(true, MOST_COMPARED[0]), (false, MOST_COMPARED[1])].map(|(is_wrong, most)| {
                let alike =
                    inquiry.evidence.answers.iter().filter(|answer| answer.reason == reason);
                let maps = alike.filter(|it| it.is_wrong() == is_wrong).map(|answer| answer.map);
                studied(&Vec::from_iter(maps.filter(Map::is_valid)), most)
            });
        Ok(Pattern { reason, contrasts: strongest(&wrong, &right), turned })
    }
}

/// Asks about more maps with this reason. The corpus has maps that share little with the failure, and
/// variants of the wrong maps share nearly everything. Both kinds rule out false conditions.
fn ask_about_more(
    inquiry: &mut Inquiry,
    reason: Reason,
    random: &mut Random,
) -> Result<(), RunError> {
    let (started, is_alike) = (inquiry.runner.now(), |map: &Map| exact::reason(map) == reason);
    let stored: Vec<_> = CORPUS.iter().copied().filter(is_alike).collect();
    for _ in 0..MOST_ROUNDS {
        if inquiry.runner.now() - started >= ASKING_TIME {
            break;
        }
        inquiry.ask(&stored, 0)?;
        let wrong = inquiry.evidence.wrong().filter(|answer| answer.reason == reason);
        let wrong: Vec<_> = wrong.map(|answer| answer.map).chain([inquiry.failed_map]).collect();
        let variants =
            (0..VARIANTS_IN_A_ROUND).filter_map(|_| neighbour(random.pick(&wrong), random));
        inquiry.ask(&Vec::from_iter(variants.filter(is_alike)), 0)?;
    }
    Ok(())
}

/// The facts about at most `most` of the maps, which are taken at even intervals.
fn studied(maps: &[Map], most: usize) -> Vec<Facts> {
    let len = maps.len().min(most);
    (0..len).into_par_iter().map(|number| Facts::new(&maps[number * maps.len() / len])).collect()
}

/// The strongest contrasts, with at most one for each row of the coverage tables.
fn strongest(wrong: &[Facts], right: &[Facts]) -> Vec<Contrast> {
    let contrast = |condition: Condition| {
        let [wrong_in, right_in] =
            [wrong, right].map(|maps| maps.iter().filter(|facts| condition.holds(facts)).count());
        let (wrong_out, right_out) = (wrong.len() - wrong_in, right.len() - right_in);
        let (inside, outside) =
            ([wrong_in, wrong_in + right_in], [wrong_out, wrong_out + right_out]);
        Contrast { condition, inside, outside }
    };
    let best_of_row = |conditions: Vec<Condition>| {
        // A row with many thresholds has as many chances to fit by luck, so it must do better.
        let handicap = (conditions.len() as f64).ln();
        let rated = conditions.into_iter().map(contrast).map(|it| (it.strength() - handicap, it));
        rated.max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let mut rated: Vec<_> =
        Condition::by_row(wrong).into_par_iter().filter_map(best_of_row).collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = rated.first().map_or(0.0, |&(best, _)| best * LEAST_SHARE).max(LEAST_STRENGTH);
    rated.retain(|&(strength, _)| strength >= least);
    rated.into_iter().take(MOST_CONTRASTS).map(|(_, contrast)| contrast).collect()
}

impl Contrast {
    /// The logarithm of how much likelier the answers are with two rates of error than with one. It
    /// is 0 unless the rate is higher on the maps that meet the condition.
    fn strength(&self) -> f64 {
        let ([wrong_in, all_in], [wrong_out, all_out]) = (self.inside, self.outside);
        if wrong_in * all_out <= wrong_out * all_in {
            return 0.0;
        }
        let log_likelihood = |wrong: usize, all: usize| -> f64 {
            let counts = [wrong, all - wrong].into_iter().filter(|&count| count > 0);
            counts.map(|count| count as f64 * (count as f64 / all as f64).ln()).sum()
        };
        log_likelihood(wrong_in, all_in) + log_likelihood(wrong_out, all_out)
            - log_likelihood(wrong_in + wrong_out, all_in + all_out)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = nouns(self.reason)[1];
        writeln!(f, "No known mistake fails in the same way.")?;
        match self.contrasts.is_empty() {
            true => writeln!(
                f,
                "No common feature was found in the {games} that the program gets wrong."
            )?,
            false => writeln!(
                f,
                "These features may point to the cause. Among the tested {games}, the program is wrong on:"
            )?,
        }
        for &Contrast { condition, inside: [wrong, all], outside } in &self.contrasts {
            let [wrong_out, all_out] = outside;
            writeln!(
                f,
                "    {wrong} of {all} {condition}, but on {wrong_out} of {all_out} others"
            )?;
        }
        if let [right @ (1..), all] = self.turned {
            writeln!(
                f,
                "The program is right on {right} of {all} rotated or mirrored copies of the input.\n\
                 Check whether its result depends on the order in which it visits cells or moves."
            )?;
        }
        Ok(())
    }
}
