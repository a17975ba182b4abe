//! One row of a summary.

use maltius_generator::{ExitsOn, Options, Target};
use maltius_solver::Size;

use crate::error::StudyError;
use crate::examples::Examples;
use crate::groups::group::Group;
use crate::interval::Rate;
use crate::shard::{Shard, Study};
use crate::source::Source;
use crate::study::sampler::Sampler;
use crate::tally::Tally;
use crate::value::Value;

/// The version goes up when a column changes its meaning, but not when one is added.
pub(super) const FORMAT_VERSION: u32 = 1;
/// The version of a row with `only_outcome`. In version 1, that column stood for a biased sample.
pub(super) const FILTERED_VERSION: u32 = 2;

/// What was asked for, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SummaryRow {
    /// Where the maps come from.
    pub source: Source,
    /// Whether each map stands for all the pairs of starts on its layout.
    pub all_starts: bool,
    /// How the maps ended.
    pub tally: Tally,
    /// The maps with the longest games.
    pub examples: Examples,
    /// Which part of which study this is, unless it is the whole.
    pub shard: Option<(Shard, Study)>,
    /// Which of the source's maps the row counts, if the study is grouped.
    pub group: Group,
    /// Whether the source has other groups besides this one.
    pub(crate) is_one_of_several: bool,
    /// Whether the row has `only_outcome` in version 1, and so holds the maps of `generate`.
    pub(crate) is_biased: bool,
    /// If several seeds were pooled, each one with its `--count`, in rising order.
    pub(crate) pooled_seeds: Vec<(u64, u64)>,
    /// The seeds that a spreadsheet may have rounded, in a summary that has no safe copy of them.
    pub(crate) doubtful_seeds: Vec<u64>,
}

impl SummaryRow {
    /// The most rows that a summary may have.
    pub const MOST: usize = 100_000;

    /// A row with nothing counted yet.
    pub fn new(source: Source) -> SummaryRow {
        SummaryRow {
            source,
            all_starts: false,
            tally: Tally::default(),
            examples: Examples::default(),
            shard: None,
            group: Group::default(),
            is_one_of_several: false,
            is_biased: false,
            pooled_seeds: Vec::new(),
            doubtful_seeds: Vec::new(),
        }
    }

    /// The share of the maps that end this way. If the row [is exact](SummaryRow::is_exact), the
    /// interval is a point.
    pub fn rate(&self, target: Target) -> Option<Rate> {
        let rate = self.tally.rate(target)?;
        // Of all the rates, `--outcome` leaves only the share of forks among escapes to chance.
        let is_fixed = |only| (only, target) != (Target::Escape, Target::Fork);
        Some(if self.is_exact() || self.filter().is_some_and(is_fixed) {
            rate.exact()
        } else {
            rate
        })
    }

    /// The outcome of `--outcome`, if the row is a fair sample of the maps that have it.
    pub fn filter(&self) -> Option<Target> {
        self.source.options()?.outcome.filter(|_| !self.is_biased)
    }

    /// With `--outcome`, how many maps were tried, and the share of them that had the outcome. A
    /// group has no such figures.
    pub fn tried(&self) -> Option<(u64, Rate)> {
        self.filter().filter(|_| !self.is_one_of_several)?;
        Some((self.tally.tried, Rate::wilson(self.tally.maps(), self.tally.tried)?))
    }

    /// What makes the row's maps again, for some of its options and one of its seeds.
    pub(crate) fn sampler(&self, options: &Options) -> Result<Sampler, StudyError> {
        if self.is_biased { Sampler::biased(options) } else { Sampler::new(options) }
    }

    /// Whether the row counts all that was asked about and is no sample: a census, or all the
    /// starts of one given layout.
    pub fn is_exact(&self) -> bool {
        let is_whole = self.shard.is_none() && !self.is_one_of_several;
        matches!(self.source, Source::Census(_))
            || self.source.is_read() && is_whole && self.tally.layouts() == 1
    }

    /// The number of maps that were drawn or read. With all starts, each of them is a layout.
    pub fn samples(&self) -> u64 {
        if self.tally.layouts() > 0 { self.tally.layouts() } else { self.tally.maps() }
    }

    /// The word for one of the row's [samples](SummaryRow::samples).
    pub(crate) fn unit(&self) -> &'static str {
        if self.counts_layouts() { "layout" } else { "map" }
    }

    /// The examples that were made with this one of the row's seeds.
    pub(crate) fn examples_of(&self, seed: u64) -> Examples {
        let mut examples = Examples::default();
        for (reason, example) in self.examples.iter() {
            if self.pooled_seeds.is_empty() || example.seed == Some(seed) {
                examples.offer(reason, example.index, example.rounds);
            }
        }
        examples
    }

    /// The seeds of generated maps: one, or several after pooling.
    pub fn seeds(&self) -> Vec<u64> {
        self.runs().into_iter().map(|(seed, _)| seed).collect()
    }

    /// Each seed with its `--count`, for a row that holds all the maps of its source.
    pub(crate) fn runs(&self) -> Vec<(u64, u64)> {
        match self.source.options() {
            Some(options) if self.pooled_seeds.is_empty() => vec![(options.seed, self.samples())],
            _ => self.pooled_seeds.clone(),
        }
    }

    /// Whether the row counts layouts, even if a caller has not set `all_starts` to say so.
    pub(crate) fn counts_layouts(&self) -> bool {
        self.all_starts || self.tally.layouts() > 0
    }

    /// A row for the same request, with no group and nothing counted.
    pub(crate) fn emptied(&self) -> SummaryRow {
        SummaryRow {
            all_starts: self.all_starts,
            shard: self.shard,
            is_biased: self.is_biased,
            pooled_seeds: self.pooled_seeds.clone(),
            doubtful_seeds: self.doubtful_seeds.clone(),
            ..SummaryRow::new(self.source.clone())
        }
    }

    /// Counts the other row's maps too. The caller has made sure that the sums fit.
    pub(crate) fn absorb(&mut self, other: &SummaryRow) {
        self.tally.merge(&other.tally);
        self.examples.merge(&other.examples);
    }

    pub(crate) fn method(&self) -> &'static str {
        match self.source {
            _ if self.counts_layouts() => "all-starts",
            Source::Census(_) => "census",
            _ => "maps",
        }
    }

    /// The columns of every summary that say what was asked for.
    pub(crate) fn request(&self) -> [(&'static str, Value); 10] {
        let (options, size) = (self.source.options(), self.source.size());
        let side = |side: fn(Size) -> usize| Value::count(size.map(|size| side(size) as u64));
        let only_seed = options.filter(|_| self.pooled_seeds.is_empty()).map(|own| own.seed);
        [
            ("source", Value::text(self.source.name_in_csv())),
            ("family", Value::name(options.map(|options| options.family.name()))),
            ("width", side(Size::width)),
            ("height", side(Size::height)),
            (
                "wall_fraction",
                options.and_then(|o| o.walls).map_or(Value::Missing, Value::Fraction),
            ),
            ("wall_count", Value::count(self.source.wall_count().map(|walls| walls as u64))),
            ("exits", Value::count(options.and_then(|options| Some(options.exits? as u64)))),
            ("only_outcome", Value::name(options.and_then(|o| o.outcome).map(Target::name))),
            ("seed", Value::count(only_seed)),
            ("method", Value::Name(self.method())),
        ]
    }

    /// The columns of the request that a summary has only if one of its rows needs them, each with
    /// whether this row does.
    pub(crate) fn rarer_request(&self) -> [(&'static str, Value, bool); 4] {
        let exits_on = self.source.options().map(|options| options.exits_on);
        let is_placed = exits_on.is_some_and(|place| place != ExitsOn::default());
        let files = if let Source::Files(count) = self.source { Some(count) } else { None };
        let seeds = self.pooled_seeds.iter().map(|(seed, count)| format!("{seed}={count}"));
        let seeds = seeds.collect::<Vec<_>>().join(" ");
        [
            ("exits_on", Value::name(exits_on.map(ExitsOn::name)), is_placed),
            ("files", Value::count(files), files.is_some()),
            ("seeds", Value::text(seeds), !self.pooled_seeds.is_empty()),
            ("by", Value::text(self.group.names(" ")), !self.group.is_empty()),
        ]
    }
}
