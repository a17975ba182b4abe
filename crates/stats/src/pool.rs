//! Joining whole studies.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, PathBuf};

use maltius_generator::{Family, Options};
use maltius_work::words::shown;

use crate::column::Column;
use crate::examples::Examples;
use crate::grouper::Grouper;
use crate::merge::{MergeError, other_grouping};
use crate::mix::change_between;
use crate::source::Source;
use crate::summary::combine::by_source;
use crate::summary::row::SummaryRow;
use crate::summary::seeds::{gives_examples, may_round_to};
use crate::sweep::flags::{flags, with_exact_walls};

/// Two files with at least this many maps and the same counts and examples are taken to be copies.
const FEWEST_MAPS_TO_KNOW_A_COPY: u64 = 20;

/// Joins whole studies into one. New points are added to a sweep, and a point that was sampled with
/// several seeds becomes one row. Maps that would be counted twice are refused.
///
/// ```
/// use maltius_stats::{Analysis, Pool, MapInput, Sweep};
/// use maltius_work::Watch;
///
/// let (mut pool, mut sweep) = (Pool::default(), Sweep::default());
/// sweep.count = 100;
/// for seed in [1, 2] {
///     sweep.seed = seed;
///     let summary = Analysis::default().run(MapInput::Sweep(&sweep), &Watch::default())?;
///     pool.add(&format!("seed {seed}"), summary.rows)?;
/// }
/// let rows = pool.finish()?;
/// assert_eq!((rows[0].tally.maps(), rows[0].seeds()), (200, vec![1, 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pool {
    /// The names of the summaries that have been added.
    names: Vec<String>,
    points: Vec<Point>,
    /// The place of each point in `points`.
    places: HashMap<PointKey, usize>,
    groups: Grouper,
}

/// What identifies a point. This is its source without the seed, and with its walls and its path in
/// a normal form. The number tells apart the rows of one summary that have the same source and
/// seed.
type PointKey = (Source, usize);

/// One file, census or combination of options, with its counts from all the summaries.
#[derive(Clone, Debug)]
struct Point {
    sum: SummaryRow,
    /// The number of the first summary that has this point.
    summary: usize,
    /// The counts of each seed.
    seeds: BTreeMap<u64, Run>,
}

/// The maps of one seed at one point.
#[derive(Clone, Debug)]
struct Run {
    seed: u64,
    count: u64,
    /// The number of the summary that these maps come from.
    summary: usize,
    /// The examples, if a spreadsheet may have rounded the seed. They tell similar seeds apart.
    doubt: Option<Examples>,
}

impl Run {
    fn all_of(row: &SummaryRow, summary: usize) -> impl Iterator<Item = Run> {
        row.runs().into_iter().map(move |(seed, count)| {
            let doubt = row.doubtful_seeds.contains(&seed).then(|| row.examples_of(seed));
            Run { seed, count, summary, doubt }
        })
    }

    /// Whether this run may have the same maps as the other, with a seed that was rounded.
    fn may_be_copy_of(&self, other: &Run, mut options: Options, row: &SummaryRow) -> bool {
        options.seed = other.seed;
        let Some(examples) = &self.doubt else { return false };
        // One seed may have been rounded up in one summary and down in the other.
        let between = self.seed.midpoint(other.seed);
        let are_both_rounded = other.doubt.as_ref() == Some(examples)
            && may_round_to(between, self.seed)
            && may_round_to(between, other.seed);
        are_both_rounded
            || may_round_to(other.seed, self.seed) && gives_examples(&options, row, examples)
    }
}

impl Pool {
    /// Adds one summary, whose `name` is used in messages. After an error, none of its rows is
    /// counted.
    pub fn add(&mut self, name: &str, mut rows: Vec<SummaryRow>) -> Result<(), MergeError> {
        for row in rows.iter_mut().filter(|row| row.pooled_seeds.is_empty()) {
            row.examples.set_seed(row.source.options().map(|options| options.seed));
        }
        let (sources, numbers) = by_source(&rows);
        self.check_kind(name, &rows)?;
        let keys = keys(&sources);
        sources.iter().zip(&keys).try_for_each(|(row, key)| self.check_is_new(name, row, key))?;

        let summary = self.names.len();
        if summary == 0 {
            self.groups = Grouper::new(&rows[0].group.columns());
        }
        self.names.push(name.into());
        let mut places = Vec::new();
        for (row, key) in sources.iter().zip(keys) {
            let place = *self.places.entry(key).or_insert_with(|| {
                self.points.push(Point { sum: row.emptied(), summary, seeds: BTreeMap::new() });
                self.points.len() - 1
            });
            let point = &mut self.points[place];
            point.sum.absorb(row);
            point.seeds.extend(Run::all_of(row, summary).map(|run| (run.seed, run)));
            if let (Source::Generated(own), Some(other)) =
                (&mut point.sum.source, row.source.options())
            {
                own.seed = own.seed.min(other.seed);
                own.walls = own.walls.min(other.walls);
            }
            places.push(place);
        }
        rows.iter().zip(numbers).for_each(|(row, number)| self.groups.add_row(places[number], row));
        Ok(())
    }

    /// The joined study. Combinations and censuses are sorted, and files stay in the order given.
    pub fn finish(self) -> Result<Vec<SummaryRow>, MergeError> {
        if self.points.is_empty() {
            return Err(MergeError::nothing());
        }
        let sources = self.points.into_iter().map(|Point { mut sum, seeds, .. }| {
            let doubtful = seeds.values().filter(|run| run.doubt.is_some());
            sum.doubtful_seeds = doubtful.map(|run| run.seed).collect();
            if seeds.len() > 1 {
                sum.pooled_seeds = seeds.values().map(|run| (run.seed, run.count)).collect();
            }
            sum
        });
        let mut rows = self.groups.split(sources.collect());
        for row in rows.iter_mut().filter(|row| row.pooled_seeds.is_empty()) {
            row.examples.set_seed(None);
        }
        rows.sort_by_key(|row| {
            let options = row.source.options();
            let family = options.map(|own| Family::ALL.iter().position(|&f| f == own.family));
            (
                family,
                row.source.size(),
                options.map(|own| (own.walls, own.exits, own.exits_on as u8)),
            )
        });
        MergeError::check_len(rows)
    }

    /// Refuses shards, and rows that count something other than the earlier rows do.
    fn check_kind(&self, name: &str, rows: &[SummaryRow]) -> Result<(), MergeError> {
        let own_first = rows.first().ok_or_else(|| MergeError(format!("{name} has no rows")))?;
        if let Some((shard, _)) = rows.iter().find_map(|row| row.shard) {
            return Err(MergeError(format!(
                "{name} is shard {shard}, and --pool joins whole studies; first merge its shards without --pool"
            )));
        }
        let first = self.points.first().map_or(own_first, |point| &point.sum);
        let other_kind = rows.iter().map(kind).find(|own| *own != kind(first));
        let difference = other_kind.map(|own| format!("it counts {own}, not {}", kind(first)));
        let grouping = self.names.first().and_then(|_| other_grouping(own_first, &self.groups));
        match difference.or(grouping).or_else(|| self.other_mix(rows)) {
            Some(difference) => {
                let first = self.names.first().map_or("its own first row", String::as_str);
                Err(MergeError(format!("{name} cannot be pooled with {first}: {difference}")))
            }
            None => Ok(()),
        }
    }

    /// How the rows would make a sweep along which the families of `mixed` change. A study that is
    /// such a sweep already may still grow.
    fn other_mix(&self, rows: &[SummaryRow]) -> Option<String> {
        let known = || self.points.iter().filter_map(|point| point.sum.source.options());
        let new = || rows.iter().filter_map(|row| row.source.options());
        let is_by_family = rows[0].group.get(Column::Family).is_some();
        if is_by_family || change_between(known()).or_else(|| change_between(new())).is_some() {
            return None;
        }
        let change = change_between(known().chain(new()))?;
        Some(format!(
            "{change}; run both with --by family, or with one family such as --family rubble"
        ))
    }

    /// Refuses a row whose maps, or some of them, have been counted already.
    fn check_is_new(&self, name: &str, row: &SummaryRow, key: &PointKey) -> Result<(), MergeError> {
        let twice = |summary: usize, maps: String, remedy: &str| {
            let earlier = &self.names[summary];
            Err(MergeError(format!(
                "{name} and {earlier} would count the same maps twice: both have {maps}; {remedy}"
            )))
        };
        let known = self.places.get(key).map(|&place| &self.points[place]);
        match (&row.source, known) {
            (Source::Generated(options), Some(point)) => {
                let is_known = |seed| Some((seed, point.seeds.get(&seed)?.summary));
                if let Some((seed, summary)) = row.seeds().into_iter().find_map(is_known) {
                    let maps = format!("{} --seed {seed}", flags(&[*options]));
                    return twice(summary, maps, "give one of the runs another --seed");
                }
                let is_copy = |a: &Run, b: &Run| a.may_be_copy_of(b, *options, row);
                for own in Run::all_of(row, self.names.len()) {
                    let mut others = point.seeds.values();
                    if let Some(other) = others.find(|it| is_copy(&own, it) || is_copy(it, &own)) {
                        return Err(MergeError(format!(
                            "{name} and {} seem to count the same maps twice: the seeds {} and {} look like one seed that a spreadsheet has rounded; restore the exact seed in the file",
                            self.names[other.summary], own.seed, other.seed
                        )));
                    }
                }
            }
            (Source::Census(size), Some(point)) => {
                return twice(
                    point.summary,
                    format!("the census of {size}"),
                    "leave out one of the summaries",
                );
            }
            (Source::File(path), Some(point)) => {
                return twice(
                    point.summary,
                    format!("the file {}", shown(path)),
                    "leave out one of the summaries",
                );
            }
            _ => {}
        }
        if row.source.is_read() {
            let is_unnamed = |source: &Source| !matches!(source, Source::File(_));
            for Point { sum, summary, .. } in &self.points {
                let is_telling = row.samples() >= FEWEST_MAPS_TO_KNOW_A_COPY;
                if is_telling && sum.tally == row.tally && sum.examples == row.examples {
                    let maps = "a file with identical results".into();
                    return twice(*summary, maps, "leave out the copy");
                } else if is_unnamed(&sum.source) || is_unnamed(&row.source) {
                    return Err(MergeError(format!(
                        "{name} and {} may hold the same maps, because one of them does not record its file names; run analyze on named files, and include source in --by if you use that option",
                        self.names[*summary]
                    )));
                }
            }
        }
        match known.is_none_or(|point| point.sum.tally.has_room_for(&row.tally)) {
            true => Ok(()),
            false => Err(MergeError::overflow(name)),
        }
    }
}

/// What a row counts, in words. Only rows of one kind can stand in one study.
fn kind(row: &SummaryRow) -> String {
    let maps = match &row.source {
        Source::Census(_) => "a census".into(),
        Source::Generated(Options { outcome: Some(target), .. }) => {
            let method = if row.is_biased { "the earlier, biased " } else { "" };
            format!("maps generated with {method}--outcome {target}")
        }
        Source::Generated(_) => "generated maps".into(),
        _ => "maps from files".into(),
    };
    if row.all_starts { format!("all starts of {maps}") } else { maps }
}

fn keys(sources: &[SummaryRow]) -> Vec<PointKey> {
    let mut repeats = HashMap::new();
    let key = |row: &SummaryRow| {
        let source = match &row.source {
            Source::Generated(options) => {
                let mut options = with_exact_walls(*options);
                options.seed = 0;
                Source::Generated(options)
            }
            Source::File(path) => {
                let parts = path.components().filter(|part| *part != Component::CurDir);
                Source::File(parts.collect::<PathBuf>())
            }
            other => other.clone(),
        };
        let repeat = *repeats
            .entry((source.clone(), row.source.options().map(|own| own.seed)))
            .and_modify(|n| *n += 1)
            .or_insert(0);
        (source, repeat)
    };
    sources.iter().map(key).collect()
}
