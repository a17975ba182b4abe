//! Counting every connected map of a small size.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use maltius_generator::enumerate::{self, FloorPlan, Totals};
use maltius_solver::small::{Board, Counter, Split};
use maltius_solver::{
    Cells, Engine, Layout, Map, MapFeature, Outcome, Size, Solver, Symmetry, exact,
};
use maltius_work::pipeline::{self, Flow};
use maltius_work::{Progress, Watch};

use super::summary::Summary;
use crate::column::Column;
use crate::error::StudyError;
use crate::grouper::Grouper;
use crate::groups::bin::Bin;
use crate::groups::group::Grouping;
use crate::records::record::Recorder;
use crate::shard::{Shard, Study};
use crate::source::Source;
use crate::summary::row::SummaryRow;
use crate::tally::Tally;
use crate::warning::Warning;

/// The number of sets of exits in a piece. The pieces are dealt out to the shards in turn.
const PIECE: usize = 4096;
/// The number of sets of exits in a piece when a column depends on the starts.
const PIECE_BY_STARTS: usize = 256;
/// The release that last changed how the work is cut into pieces. Shards must agree on it.
const CUT_AS_IN: &str = "0.1.0";
/// The number of pieces that a thread takes at a time, which is a few milliseconds of work.
const BATCH: usize = 256;
/// The rough time for a layout on one core. It only decides whether a long run is announced.
const SECONDS_A_LAYOUT: f64 = 1e-8;

/// An exact count of how all the connected maps of a small size end. Its progress counts maps.
///
/// ```
/// use maltius_stats::Census;
/// use maltius_work::Watch;
///
/// let mut census = Census::new("3x2".parse()?)?;
/// census.by = "walls".parse()?;
/// let rows = census.run(&Watch::default())?.rows;
/// assert_eq!(rows.iter().map(|row| row.tally.maps()).collect::<Vec<_>>(), [450, 840, 360, 60]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census {
    /// The columns whose values split the summary's row. Each column that depends on the starts
    /// makes the census several times slower.
    pub by: Grouping,
    /// The part of the work to do, for a [`Merger`](crate::Merger) to join with the others.
    pub shard: Option<Shard>,
    /// The engine whose vectors are used.
    pub engine: Engine,
    /// The census stops as soon as it has more groups than this, or than it has memory for.
    pub most_groups: usize,
    board: Board,
    totals: Totals,
}

/// A floor plan, and the numbers of some of its sets of exits.
type Piece = (FloorPlan, Range<u64>);

/// The result of one batch of pieces.
#[derive(Default)]
struct Counted {
    groups: HashMap<Vec<Bin>, Tally>,
    longest: [Longest; 3],
}

/// The most rounds of any game with one outcome, and pieces that hold the first such game.
#[derive(Default)]
struct Longest {
    rounds: Option<u32>,
    pieces: Vec<Piece>,
}

impl Longest {
    fn offer(&mut self, rounds: Option<u32>, pieces: &[Piece]) {
        if rounds > self.rounds {
            *self = Longest { rounds, pieces: pieces.into() };
        }
    }
}

impl Census {
    /// The census of this size. Sizing it up takes a second or two on the largest boards.
    pub fn new(size: Size) -> Result<Census, StudyError> {
        if size.area() < 3 {
            return Err(StudyError::CensusTooSmall(size));
        }
        let board = Board::new(size).ok_or(StudyError::CensusTooLarge(size))?;
        Ok(Census {
            by: Grouping::default(),
            shard: None,
            engine: Engine::Auto,
            most_groups: SummaryRow::MOST,
            board,
            totals: enumerate::totals(board),
        })
    }

    /// The number of maps in the whole census.
    pub fn maps(&self) -> u64 {
        self.totals.maps
    }

    /// Roughly how long one core would take for this run.
    pub fn estimate(&self) -> Duration {
        let by_starts = self.by.columns().iter().filter(|column| column.depends_on_starts());
        let factor = f64::from(1 + 5 * by_starts.count() as u32);
        let shards = f64::from(self.shard.map_or(1, Shard::total));
        Duration::from_secs_f64(self.totals.layouts as f64 * SECONDS_A_LAYOUT * factor / shards)
    }

    /// Counts the maps, on the threads of the current `rayon` pool.
    pub fn run(&self, watch: &Watch) -> Result<Summary, StudyError> {
        let (shard, columns) = (self.shard.unwrap_or(Shard::WHOLE), self.by.columns());
        let mut row = SummaryRow::new(Source::Census(self.board.size()));
        row.shard = self.shard.map(|shard| (shard, Study::of(CUT_AS_IN.bytes().map(u64::from))));
        let (mut groups, mut longest) = (Grouper::new(columns), <[Longest; 3]>::default());
        let most = self.most_groups.min(Grouper::room_for(1));
        let splits = columns.iter().copied().filter_map(split_for);
        let mut counter = Counter::new(self.board, self.engine, splits)?;

        let len = if self.depends_on_starts() { PIECE_BY_STARTS } else { PIECE };
        let pieces = enumerate::floor_plans(self.board)
            .flat_map(|plan| pipeline::ranges(plan.subsets(), len).map(move |exits| (plan, exits)));
        let mut own = pieces.zip(0..).filter_map(|(piece, at)| shard.holds(at).then_some(piece));
        let batches = std::iter::from_fn(|| {
            let batch = Vec::from_iter(own.by_ref().take(BATCH));
            (!batch.is_empty()).then_some(Ok(batch))
        });
        let new_state = || (counter.clone(), Recorder::new(Solver::default(), false, columns));
        let count = |(counter, recorder): &mut _, batch: Vec<Piece>| {
            Ok(self.count(counter, recorder, &batch))
        };
        let add = |counted: Counted| {
            watch.check()?;
            for (bins, more) in &counted.groups {
                row.tally.merge(more);
                let bin_of =
                    |column| bins[columns.iter().take_while(|&&own| own != column).count()];
                groups.add(0, bin_of, |tally, _| tally.merge(more));
            }
            for (longest, other) in longest.iter_mut().zip(&counted.longest) {
                longest.offer(other.rounds, &other.pieces);
            }
            let total = self.totals.maps / u64::from(shard.total());
            watch.report(Progress::new(row.tally.maps(), Some(total)));
            if groups.len() > most {
                Err(StudyError::TooManyGroups { most })
            } else {
                Ok(Flow::More)
            }
        };
        pipeline::run(batches, new_state, count, add)?;

        let mut summary = Summary::from(groups.split(vec![row]));
        summary.warnings.extend(columns.contains(&Column::Family).then_some(Warning::NoFamily));
        for (outcome, Longest { rounds, pieces }) in Outcome::ALL.into_iter().zip(longest) {
            let Some(rounds) = rounds else { continue };
            let map = self.first_game(&mut counter, pieces, outcome, rounds);
            summary.longest.push((outcome, rounds, map.expect("the game was counted there")));
        }
        Ok(summary)
    }

    fn depends_on_starts(&self) -> bool {
        self.by.columns().iter().any(|column| column.depends_on_starts())
    }

    /// Counts a batch. The maps of a group from the counter agree in every column, so the group's
    /// example gives its bins.
    fn count(&self, counter: &mut Counter, recorder: &mut Recorder, batch: &[Piece]) -> Counted {
        let (mut counted, columns) = (Counted::default(), self.by.columns());
        for pieces in batch.chunk_by(|(plan, _), (next, _)| plan == next) {
            let plan = pieces[0].0;
            let runs = pieces.chunk_by(|(_, sets), (_, next)| sets.end == next.start);
            let ranges = runs.map(|run| run[0].1.start..run[run.len() - 1].1.end);
            let groups = counter.count(plan.open, ranges);
            let turns = self.turns(plan);
            for &turn in &turns {
                for group in &groups {
                    let record = recorder.record(0, None, &turn.map(&group.example));
                    let bins = columns.iter().map(|&column| record.bin(column)).collect();
                    let tally = counted.groups.entry(bins).or_default();
                    tally.add_counts(&group.counts, plan.weight / turns.len() as u64);
                }
            }
            for (outcome, longest) in Outcome::ALL.into_iter().zip(&mut counted.longest) {
                let rounds = groups.iter().filter_map(|group| group.counts.longest(outcome));
                longest.offer(rounds.max(), pieces);
            }
        }
        counted
    }

    /// The symmetries under which a floor plan must be measured. A plan stands for its rotations
    /// and reflections too, and they differ only in columns such as `queen_x`.
    fn turns(&self, plan: FloorPlan) -> Vec<Symmetry> {
        let is_oriented = |column: &Column| matches!(column, Column::Feature(own) if own.depends_on_orientation());
        if !self.by.columns().iter().any(is_oriented) {
            return vec![Symmetry::IDENTITY];
        }
        let (size, open) = (self.board.size(), self.board.cells(plan.open));
        let image =
            |turn: &Symmetry| Cells::from_iter(open.iter().map(|cell| turn.cell(size, cell)));
        let mut turns = Vec::from_iter(Symmetry::all().filter(|turn| turn.size(size) == size));
        turns.sort_by_cached_key(image);
        turns.dedup_by_key(|turn| image(turn));
        turns
    }

    /// Finds the first map in these pieces whose game has this outcome and these rounds. Only the
    /// piece that holds the map is solved map by map.
    fn first_game(
        &self,
        counter: &mut Counter,
        pieces: Vec<Piece>,
        outcome: Outcome,
        rounds: u32,
    ) -> Option<Map> {
        let (plan, sets) = pieces.into_iter().find(|(plan, sets)| {
            let groups = counter.count(plan.open, Some(sets.clone()));
            groups.iter().any(|group| group.counts.longest(outcome) == Some(rounds))
        })?;
        let mut sets = Vec::from_iter(plan.exits(sets));
        if self.by.columns().contains(&Column::Exits) && !self.depends_on_starts() {
            sets.sort_by_key(|exits| exits.count_ones());
        }
        let (size, turn) = (self.board.size(), self.turns(plan)[0]);
        let turned = |set| self.board.cells(set).iter().map(|cell| turn.cell(size, cell)).collect();
        let layouts =
            sets.iter().flat_map(|&exits| Layout::new(size, turned(plan.open), turned(exits)));
        layouts.flat_map(maps_on).find(|map| {
            let game = exact::solve(map);
            (game.outcome(), game.rounds) == (outcome, Some(rounds))
        })
    }
}

/// Returns what the counter must keep apart for the maps of a group to agree in this column. The
/// floor plan alone decides the columns that need no split.
fn split_for(column: Column) -> Option<Split> {
    match column {
        Column::Exits => Some(Split::Exits),
        Column::QueenDistance => Some(Split::QueenDistance),
        Column::ArmyDistance => Some(Split::ArmyDistance),
        Column::Feature(MapFeature::Lead) => Some(Split::Lead),
        Column::Feature(MapFeature::WonExits) => Some(Split::WonExits),
        Column::Feature(MapFeature::TiedExits) => Some(Split::TiedExits),
        _ => column.depends_on_starts().then_some(Split::Starts),
    }
}

/// Every map on this layout.
fn maps_on(layout: Layout) -> impl Iterator<Item = Map> {
    let floor = layout.floor();
    let pairs = floor.iter().flat_map(move |queen| floor.iter().map(move |army| (queen, army)));
    pairs.filter_map(move |(queen, army)| Map::new(layout, queen, army).ok())
}
