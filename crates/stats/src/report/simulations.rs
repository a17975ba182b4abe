//! Simulated studies whose truth is known, which measure how often each kind of finding is false.
//! `cargo test --lib simulations -- --nocapture` prints the figures.
//!
//! There are 8,000 studies of five made-up games: one with no effect, one with rare forks, and three
//! with a slope, a curve or a step. A finding counts as false if any interval in it misses the truth.

use std::collections::BTreeMap;

use maltius_generator::{Family, Fraction, Options, Random, Target};
use maltius_solver::Reason;

use super::findings::{self, Effect};
use super::views::Views;
use super::words::{ENDINGS, OUTCOMES};
use super::{crossings, overall, series};
use crate::column::Column;
use crate::groups::bin::Bin;
use crate::groups::group::Group;
use crate::interval::Rate;
use crate::source::Source;
use crate::summary::row::SummaryRow;

const STUDIES: u64 = 400;

/// A game whose chances are known at each place x from 0 to 1 along a series.
#[derive(Clone, Copy)]
struct World {
    name: &'static str,
    /// The share of catches among the half of the games that are no escape.
    catches: fn(f64) -> f64,
    forks: fn(f64) -> f64,
    /// A catch takes from 1 to 2m − 1 rounds, for this median m.
    median: fn(f64) -> u32,
    /// Where catches overtake draws.
    crossing: Option<f64>,
}

/// How a study is laid out, with its number of points and the maps or layouts for each.
#[derive(Clone, Copy, Debug)]
enum Plan {
    /// A sweep of 0 to 450 walls in 900 cells.
    Sweep(usize, usize),
    /// The same sweep over layouts, each of which has many pairs of starts that end alike.
    AllStarts(usize, usize),
    /// One sample that is grouped by the queen's distance.
    Groups(usize, usize),
}

const FLAT: World =
    World { name: "no effect", catches: |_| 0.5, forks: |_| 0.003, median: |_| 20, crossing: None };
const WORLDS: [World; 5] = [
    FLAT,
    World { name: "rare forks", forks: |x| 0.05 * x, median: |x| 5 + (60.0 * x) as u32, ..FLAT },
    World { name: "slight slope", catches: |x| 0.34 + 0.4 * x, crossing: Some(0.4), ..FLAT },
    World {
        name: "curve",
        catches: |x| x.powi(3),
        crossing: Some(0.793_700_526),
        median: |x| 10 + (90.0 * x) as u32,
        ..FLAT
    },
    World {
        name: "step",
        catches: |x| if x < 0.52 { 0.35 } else { 0.95 },
        crossing: Some(0.52),
        ..FLAT
    },
];

impl World {
    fn rate(&self, x: f64, target: Target) -> f64 {
        match target {
            Target::Escape => 0.5,
            Target::Fork => (self.forks)(x),
            Target::Catch => (self.catches)(x) / 2.0,
            Target::Draw => (1.0 - (self.catches)(x)) / 2.0,
        }
    }

    fn add_map(&self, row: &mut SummaryRow, x: f64, random: &mut Random) {
        let chance = f64::from(random.word()) / 2f64.powi(32);
        let reason = match chance {
            _ if chance < self.rate(x, Target::Fork) => Reason::Fork,
            _ if chance < 0.5 => Reason::Race,
            _ if chance < 0.5 + self.rate(x, Target::Catch) => Reason::Cornered,
            _ => Reason::Standoff,
        };
        if row.all_starts {
            let pairs = random.between(100, 400) as u64;
            return row
                .tally
                .add_pairs(Reason::ALL.map(|own| if own == reason { pairs } else { 0 }));
        }
        row.tally.reasons[reason as usize] += 1;
        if reason == Reason::Cornered {
            let rounds = random.between(1, 2 * (self.median)(x) as usize - 1);
            row.tally.catch_rounds.add(rounds as u32, 1);
        }
    }

    fn study(&self, plan: Plan, random: &mut Random) -> Views {
        let (Plan::Sweep(points, maps)
        | Plan::AllStarts(points, maps)
        | Plan::Groups(points, maps)) = plan;
        let is_grouped = matches!(plan, Plan::Groups(..));
        let blank = |point: usize| {
            let walls = (!is_grouped).then(|| Fraction::shortest(450 * point / (points - 1), 900));
            let options = Options { family: Family::Rubble, walls, ..Options::default() };
            let bin = (Column::QueenDistance, Bin::Range(point as i32, point as i32));
            let group = Group(is_grouped.then_some(bin).into_iter().collect());
            SummaryRow {
                group,
                all_starts: matches!(plan, Plan::AllStarts(..)),
                ..SummaryRow::new(Source::Generated(options))
            }
        };
        let mut rows: Vec<_> = (0..points).map(blank).collect();
        for map in 0..points * maps {
            let point = if is_grouped { random.below(points) } else { map % points };
            self.add_map(&mut rows[point], point as f64 / (points - 1) as f64, random);
        }
        Views::new(&rows)
    }

    /// Each finding of a study, with whether all that it claims is true.
    fn verdicts(&self, views: &Views) -> Vec<(&'static str, bool)> {
        let points = views.detail.rows.len();
        let x = |row: usize| row as f64 / (points - 1) as f64;
        let rates = |target| (0..points).map(move |row| self.rate(x(row), target));
        let holds = |rate: Rate, truth: f64| (rate.low..=rate.high).contains(&truth);
        let series = series::all(views);
        let mut verdicts = Vec::new();

        let means = ENDINGS.map(|target| rates(target).sum::<f64>() / points as f64);
        let overall = overall::rates(views).unwrap();
        verdicts.push(("overall", overall.into_iter().zip(means).all(|(a, b)| holds(a, b))));

        verdicts.push(match findings::effect(&series.iter().collect::<Vec<_>>()).unwrap() {
            Effect::Gap { target, ends: [low, high], .. } => {
                let truth = self.rate(x(high.0), target) - self.rate(x(low.0), target);
                ("effect", (high.1.low - low.1.high..=high.1.high - low.1.low).contains(&truth))
            }
            Effect::AtMost(bound) => {
                let range = |own| rates(own).fold(0.0, f64::max) - rates(own).fold(1.0, f64::min);
                ("bound", OUTCOMES.into_iter().all(|target| range(target) <= bound))
            }
        });

        verdicts.extend(findings::lengthening(&series).map(|found| {
            let holds = |&(row, [low, _, high]): &(usize, [u32; 3])| {
                (low..=high).contains(&(self.median)(x(row)))
            };
            ("length", found.ends.iter().all(holds))
        }));

        verdicts.extend(findings::origin(views).map(|found| {
            let row = found.group.rsplit(' ').next().unwrap().parse().unwrap();
            let truth = self.rate(x(row), found.target) / rates(found.target).sum::<f64>();
            ("origin", holds(found.share, truth) && truth > 1.0 / points as f64 + 1e-9)
        }));

        let length = if series[0].is_of_groups() { (points - 1) as f64 } else { 0.5 };
        let found = crossings::all(&series).remove(0).1;
        let is_true = |own: &crossings::Crossing| {
            let covers = |truth: f64| (own.low..=own.high).contains(&(truth * length));
            assert!((own.low..=own.high).contains(&own.estimate));
            own.outcomes == [Target::Catch, Target::Draw] && self.crossing.is_some_and(covers)
        };
        verdicts.extend((!found.is_empty()).then(|| ("crossing", found.iter().all(is_true))));
        verdicts
    }
}

#[test]
fn each_kind_of_finding_is_false_at_most_one_time_in_twenty() {
    // For each kind, the studies that had it and those in which it was false.
    let mut totals = BTreeMap::<&str, [u64; 2]>::new();
    let random = &mut Random::new(0, 0);
    let plans =
        [Plan::Sweep(3, 400), Plan::Sweep(11, 100), Plan::AllStarts(3, 120), Plan::Groups(6, 200)];
    for (world, plan) in WORLDS.iter().flat_map(|world| plans.map(|plan| (world, plan))) {
        let mut counts = BTreeMap::<&str, [u64; 2]>::new();
        for _ in 0..STUDIES {
            for (kind, is_true) in world.verdicts(&world.study(plan, random)) {
                for [made, wrong] in
                    [counts.entry(kind).or_default(), totals.entry(kind).or_default()]
                {
                    (*made, *wrong) = (*made + 1, *wrong + u64::from(!is_true));
                }
            }
        }
        println!("{}, {plan:?}: {counts:?}", world.name);
        assert!(counts.values().all(|&[_, wrong]| 20 * wrong <= STUDIES), "{counts:?}");
    }
    println!("[made, false] in all: {totals:?}");
    // A finding that is never made is never false, so each must also be made often.
    assert_eq!(totals.len(), 6);
    assert!(
        totals.values().all(|&[made, wrong]| made >= STUDIES && 20 * wrong <= made),
        "{totals:?}"
    );
}

#[test]
fn the_interval_of_a_crossing_covers_it_on_coarse_and_fine_grids() {
    for world in &WORLDS[2..] {
        let truth = world.crossing.unwrap() / 2.0;
        for (points, maps) in [(3, 3000), (16, 1000)] {
            let covers = |&seed: &u64| {
                let views = world.study(Plan::Sweep(points, maps), &mut Random::new(seed, 0));
                let series = series::all(&views);
                let found = crossings::all(&series).remove(0).1;
                matches!(&found[..], [only] if (only.low..=only.high).contains(&truth))
            };
            let covered = (0..100).filter(covers).count();
            println!("{}, {points} points of {maps} maps: covered in {covered} of 100", world.name);
            assert!(covered >= 95);
        }
    }
}
