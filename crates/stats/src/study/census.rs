//! Counting every connected map of a small size.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use maltius_generator::enumerate::{self, FloorPlan, Totals};
use maltius_solver::small::{Board, Counts, SmallLayout};
use maltius_solver::{Cells, Engine, Layout, Map, Outcome, Size, Solver, Symmetry};
use maltius_work::pipeline::{self, Flow};
use maltius_work::{Progress, Watch};

use super::summary::Summary;
use crate::column::Column;
use crate::error::StudyError;
use crate::grouper::Grouper;
use crate::groups::bin::Bin;
use crate::groups::group::Grouping;
use crate::records::record::{Ending, Recorder};
use crate::shard::{Shard, Study};
use crate::source::Source;
use crate::summary::row::SummaryRow;
use crate::tally::Tally;
use crate::warning::Warning;

/// The sets of exits in one piece of work, which takes a few milliseconds.
const PIECE: usize = 4096;
/// The sets of exits in one piece of work, when each map is solved by itself.
const PIECE_OF_SINGLE_MAPS: usize = 256;
/// The release that last changed how the work is cut into pieces. Shards must agree on it.
const CUT_AS_IN: &str = "0.1.0";
/// Rough times on one core, which only decide what is refused and what is announced.
const SECONDS_A_LAYOUT: f64 = 1e-6;
const SECONDS_A_SINGLE_MAP: f64 = 4e-7;
const SECONDS_A_YEAR: f64 = 365.0 * 24.0 * 3600.0;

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
    /// The columns whose values split the summary's row. One that depends on the starts makes the
    /// census solve each map by itself, which is far slower.
    pub by: Grouping,
    /// The part of the work to do, for a [`Merger`](crate::Merger) to join with the others.
    pub shard: Option<Shard>,
    /// The engine for maps that are solved by themselves.
    pub engine: Engine,
    /// The census stops as soon as it has more groups than this, or than it has memory for.
    pub most_groups: usize,
    board: Board,
    totals: Totals,
}

/// What came of one piece of work.
#[derive(Default)]
struct Counted {
    groups: Vec<(Vec<Bin>, Tally)>,
    longest: Longest,
}

/// For each outcome, the first of the maps with the longest game, and its rounds.
#[derive(Default)]
struct Longest([Option<(u32, Map)>; 3]);

impl Longest {
    fn offer(&mut self, outcome: Outcome, game: Option<(u32, Map)>) {
        let best = &mut self.0[outcome as usize];
        if game.map(|(rounds, _)| rounds) > best.map(|(rounds, _)| rounds) {
            *best = game;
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

    /// Roughly how long one core would take for this run. It is an error if that is over a year.
    pub fn estimate(&self) -> Result<Duration, StudyError> {
        let size = self.board.size();
        let work = match (self.needs_single_maps(), self.needs_orientation()) {
            (false, _) => self.totals.layouts as f64 * SECONDS_A_LAYOUT,
            (true, true) => self.totals.maps as f64 * SECONDS_A_SINGLE_MAP,
            (true, false) => {
                self.totals.maps as f64 * SECONDS_A_SINGLE_MAP / turns(size).count() as f64
            }
        };
        let seconds = work / f64::from(self.shard.map_or(1, Shard::total));
        match (seconds / SECONDS_A_YEAR) as u64 {
            0 => Ok(Duration::from_secs_f64(seconds)),
            years => Err(StudyError::CensusTooLong { size, years }),
        }
    }

    /// Counts the maps, on the threads of the current `rayon` pool.
    pub fn run(&self, watch: &Watch) -> Result<Summary, StudyError> {
        self.estimate()?;
        let (shard, columns) = (self.shard.unwrap_or(Shard::WHOLE), self.by.columns());
        let mut row = SummaryRow::new(Source::Census(self.board.size()));
        row.shard = self.shard.map(|shard| (shard, Study::of(CUT_AS_IN.bytes().map(u64::from))));
        let (mut groups, mut longest) = (Grouper::new(columns), Longest::default());
        let most = self.most_groups.min(Grouper::room_for(1));
        let solver = Solver::new(self.engine)?;

        let len = if self.needs_single_maps() { PIECE_OF_SINGLE_MAPS } else { PIECE };
        let pieces = enumerate::floor_plans(self.board)
            .flat_map(|plan| pipeline::ranges(plan.subsets(), len).map(move |exits| (plan, exits)));
        let own = pieces.zip(0..).filter(|&(_, number)| shard.holds(number));
        let count = |recorder: &mut Recorder, (plan, exits)| match self.needs_single_maps() {
            true => Ok(self.count_single_maps(recorder, plan, exits)),
            false => Ok(self.count_layouts(recorder, plan, exits)),
        };
        let add = |counted: Counted| {
            watch.check()?;
            for (bins, more) in &counted.groups {
                row.tally.merge(more);
                let bin_of =
                    |column| bins[columns.iter().take_while(|&&own| own != column).count()];
                groups.add(0, bin_of, |tally, _| tally.merge(more));
            }
            for (outcome, game) in Outcome::ALL.into_iter().zip(counted.longest.0) {
                longest.offer(outcome, game);
            }
            let total = self.totals.maps / u64::from(shard.total());
            watch.report(Progress::new(row.tally.maps(), Some(total)));
            if groups.len() > most {
                Err(StudyError::TooManyGroups { most })
            } else {
                Ok(Flow::More)
            }
        };
        let new_recorder = || Recorder::new(solver.clone(), false, columns);
        pipeline::run(own.map(|(piece, _)| Ok(piece)), new_recorder, count, add)?;

        let mut summary = Summary::from(groups.split(vec![row]));
        summary.warnings.extend(columns.contains(&Column::Family).then_some(Warning::NoFamily));
        let games = Outcome::ALL.into_iter().zip(longest.0);
        summary.longest =
            games.filter_map(|(outcome, game)| Some((outcome, game?.0, game?.1))).collect();
        Ok(summary)
    }

    fn needs_single_maps(&self) -> bool {
        self.by.columns().iter().any(|column| column.depends_on_starts())
    }

    fn needs_orientation(&self) -> bool {
        let mut columns = self.by.columns().iter();
        columns.any(|column| matches!(column, Column::Feature(own) if own.depends_on_orientation()))
    }

    /// Counts all the starts of each layout at once. On one floor plan, every column that does not
    /// depend on the starts depends only on the number of exits.
    fn count_layouts(&self, recorder: &mut Recorder, plan: FloorPlan, sets: Range<u64>) -> Counted {
        let (layout, columns) = (SmallLayout::new(self.board, plan.open), self.by.columns());
        let is_by_exits = columns.contains(&Column::Exits);
        let cells = plan.open.count_ones();
        let mut by_exits =
            vec![Counts::default(); if is_by_exits { cells as usize + 1 } else { 1 }];
        for exits in plan.exits(sets) {
            layout.count(
                exits,
                &mut by_exits[if is_by_exits { exits.count_ones() as usize } else { 0 }],
            );
        }

        let (mut counted, open) = (Counted::default(), self.board.cells(plan.open));
        for (exits, counts) in by_exits.iter().enumerate() {
            let mut tally = Tally::default();
            tally.add_counts(counts, plan.weight);
            if tally.maps() == 0 {
                continue;
            }
            let bins = (!columns.is_empty()).then(|| {
                let exits = open.iter().take(exits.max(1)).collect();
                let one_of_them = self.maps_on(open, exits).next().expect("some maps were counted");
                let record = recorder.record(0, None, &one_of_them);
                columns.iter().map(|&column| record.bin(column)).collect()
            });
            counted.groups.push((bins.unwrap_or_default(), tally));
            Outcome::ALL
                .into_iter()
                .for_each(|own| counted.longest.offer(own, counts.longest(own)));
        }
        counted
    }

    /// Solves and measures each map by itself.
    fn count_single_maps(
        &self,
        recorder: &mut Recorder,
        plan: FloorPlan,
        sets: Range<u64>,
    ) -> Counted {
        let size = self.board.size();
        let turned = |turn: Symmetry, set: u32| -> Cells {
            self.board.cells(set).iter().map(|cell| turn.cell(size, cell)).collect()
        };
        // The plan stands for its different images, and coordinates differ among those.
        let mut images: Vec<_> = turns(size).map(|turn| (turned(turn, plan.open), turn)).collect();
        let weight = if self.needs_orientation() { 1 } else { plan.weight };
        images.truncate(if self.needs_orientation() { images.len() } else { 1 });
        images.sort_by_key(|&(open, _)| open);
        images.dedup_by_key(|&mut (open, _)| open);

        let (mut groups, mut bins) = (HashMap::<Vec<Bin>, Tally>::new(), Vec::new());
        let mut longest = Longest::default();
        for (open, turn) in images {
            let exit_sets = plan.exits(sets.clone()).map(|exits| turned(turn, exits));
            for map in exit_sets.flat_map(|exits| self.maps_on(open, exits)) {
                let record = recorder.record(0, None, &map);
                let Ending::Game(game) = record.ending else { continue };
                bins.clear();
                bins.extend(self.by.columns().iter().map(|&column| record.bin(column)));
                match groups.get_mut(&bins) {
                    Some(tally) => tally.add(game),
                    None => groups.entry(bins.clone()).or_default().add(game),
                }
                longest.offer(game.outcome(), game.rounds.map(|rounds| (rounds, map)));
            }
        }
        let weighted = |(bins, once): (_, Tally)| {
            let mut tally = Tally::default();
            (0..weight).for_each(|_| tally.merge(&once));
            (bins, tally)
        };
        Counted { groups: groups.into_iter().map(weighted).collect(), longest }
    }

    /// Every map with these open cells and exits.
    fn maps_on(&self, open: Cells, exits: Cells) -> impl Iterator<Item = Map> {
        let layout = Layout::new(self.board.size(), open, exits).ok();
        let floor: Vec<_> = layout.iter().flat_map(|layout| layout.floor().iter()).collect();
        let cells = floor.len();
        (0..cells * cells).filter_map(move |pair| {
            Map::new(layout?, floor[pair / cells], floor[pair % cells]).ok()
        })
    }
}

/// The symmetries that keep a board's size, the identity first.
fn turns(size: Size) -> impl Iterator<Item = Symmetry> {
    Symmetry::all().filter(move |turn| turn.size(size) == size)
}
