//! A parameter sweep, which generates maps for every combination of some lists of options.

use maltius_generator::{ExitsOn, Family, Fraction, Options, Target};
use maltius_solver::Size;
use maltius_work::Watch;

use super::analysis::Analysis;
use super::sampler::{Sampler, generator};
use crate::column::Column;
use crate::error::StudyError;
use crate::mix::change_between;
use crate::number::MOST_MAPS;
use crate::summary::row::SummaryRow;
use crate::sweep::list::List;
use crate::sweep::precision::Precision;
use crate::warning::Warning;

/// Which maps to generate: `count` for each combination of the lists. An empty list leaves its
/// option as in [`Options::default`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    /// The families of map.
    pub families: List<Family>,
    /// The sizes of the board.
    pub sizes: List<Size>,
    /// The exact shares of walls.
    pub walls: List<Fraction>,
    /// The exact numbers of exits.
    pub exits: List<usize>,
    /// Where the exits may lie.
    pub exits_on: List<ExitsOn>,
    /// If set, only maps that end this way are counted. They are a fair sample of such maps.
    pub outcome: Option<Target>,
    /// Another seed gives other maps.
    pub seed: u64,
    /// The number of maps for each combination. The default is 10,000.
    pub count: u64,
}

impl Default for Sweep {
    fn default() -> Sweep {
        Sweep {
            families: List::default(),
            sizes: List::default(),
            walls: List::default(),
            exits: List::default(),
            exits_on: List::default(),
            outcome: None,
            seed: Options::default().seed,
            count: 10_000,
        }
    }
}

impl Sweep {
    /// Every combination of the lists, with the later lists changing faster.
    pub(crate) fn combinations(&self) -> Result<Vec<Options>, StudyError> {
        let base = Options { seed: self.seed, outcome: self.outcome, ..Options::default() };
        let all = cross(vec![base], &self.families, |options, family| options.family = family)?;
        let all = cross(all, &self.sizes, |options, size| options.size = size)?;
        let all = cross(all, &self.walls, |options, walls| options.walls = Some(walls))?;
        let all = cross(all, &self.exits, |options, exits| options.exits = Some(exits))?;
        cross(all, &self.exits_on, |options, place| options.exits_on = place)
    }

    /// The count at which every interval of every combination has this precision. It does not depend
    /// on any result, so the intervals keep their coverage and shards agree on it.
    pub fn count_for(&self, precision: Precision, analysis: &Analysis) -> Result<u64, StudyError> {
        let (combinations, mut factor) = (self.combinations()?, 1.0_f64);
        let is_by_family = analysis.by.columns().contains(&Column::Family);
        if !is_by_family && change_between(&combinations).is_some() {
            return Err(StudyError::PrecisionOfChangingMix);
        }
        for options in combinations.iter().filter(|_| analysis.all_starts) {
            // Layouts of unequal weight are worth (Σn)² / Σn² trials at the least, and Kantorovich's
            // inequality bounds that by the lightest and the heaviest.
            let (fewest, most) = pairs_of_starts(options)?;
            factor = factor.max((fewest + most) * (fewest + most) / (4.0 * fewest * most));
        }
        Ok(((precision.trials() as f64 * factor).ceil() as u64).min(MOST_MAPS))
    }

    /// The combinations, once each has been seen to give a map, and what is odd about them.
    pub(crate) fn checked(
        &self,
        watch: &Watch,
    ) -> Result<(Vec<Options>, Vec<Warning>), StudyError> {
        let combinations = self.combinations()?;
        combinations.iter().try_for_each(|options| generator(options).map(drop))?;
        // Only a try shows whether an outcome, or room for the exits, can be found.
        let may_fail = |own: &&Options| own.outcome.is_some() || own.exits_on != ExitsOn::default();
        for options in combinations.iter().filter(may_fail) {
            watch.check()?;
            let sampler = Sampler::new(options)?;
            sampler.check_rate(self.count, watch)?;
            sampler.draw(0, watch)?;
        }
        let shortfalls = [
            &self.families.shortfalls,
            &self.sizes.shortfalls,
            &self.walls.shortfalls,
            &self.exits.shortfalls,
            &self.exits_on.shortfalls,
        ];
        let cramped =
            combinations.iter().find(|options| options.family.is_cramped_on(options.size));
        let warnings = shortfalls.into_iter().flatten().cloned().map(Warning::Shortfall);
        let warnings = warnings
            .chain(cramped.map(|&Options { family, size, .. }| Warning::Cramped { family, size }));
        let warnings = warnings.collect();
        Ok((combinations, warnings))
    }
}

/// Each of `all` with each value of a list, unless the list is empty.
fn cross<T: Copy>(
    all: Vec<Options>,
    values: &[T],
    set: fn(&mut Options, T),
) -> Result<Vec<Options>, StudyError> {
    if all.len().saturating_mul(values.len()) > SummaryRow::MOST {
        return Err(StudyError::TooManyCombinations);
    }
    let with = |mut options, value| {
        set(&mut options, value);
        options
    };
    let crossed =
        all.iter().flat_map(|&options| values.iter().map(move |&value| with(options, value)));
    Ok(if values.is_empty() { all } else { crossed.collect() })
}

/// The fewest and the most pairs of starts that a layout of this combination can have.
fn pairs_of_starts(options: &Options) -> Result<(f64, f64), StudyError> {
    /// Without `--exits`, a map has from one to this many.
    const MOST_USUAL_EXITS: usize = 8;
    let mut open = Vec::new();
    if let Some(share) = options.walls {
        open.push(options.size.area() - share.of(options.size.area()));
    } else {
        // Each family has one natural number of walls, which any of its maps shows.
        for family in generator(options)?.families() {
            let mut own = *options;
            own.family = family;
            let made = generator(&own)?.generate(0).map_err(StudyError::generating(options))?;
            open.push(made.map.layout().open().len());
        }
    }
    let exits = options.exits.map_or([1, MOST_USUAL_EXITS], |exits| [exits; 2]);
    let floors = open.iter().flat_map(|open| exits.map(|exits| open.saturating_sub(exits).max(2)));
    let pairs = floors.map(|floor| (floor * (floor - 1)) as f64);
    Ok(pairs.fold((f64::INFINITY, 0.0), |(fewest, most), n| (n.min(fewest), n.max(most))))
}
