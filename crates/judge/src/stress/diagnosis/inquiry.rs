//! Asking a solution about more maps.

use std::iter::from_fn;
use std::sync::Mutex;
use std::time::Duration;

use maltius_generator::{Random, choose_starts, edit};
use maltius_run::RunError;
use maltius_solver::{Cell, Map, Size, Symmetry, Tile, exact};
use maltius_work::pipeline::{Flow, lock};

use super::evidence::{Evidence, Origin};
use crate::result::TestResult;
use crate::runner::{Runner, run_all};
use crate::stress::batch_size::BatchSizer;
use crate::stress::options::StressOptions;

/// The time for the maps of one request that need not all be asked about.
const REQUEST_TIME: Duration = Duration::from_millis(400);

/// Asks a solution about more maps, and collects its answers.
pub(super) struct Inquiry<'a> {
    pub runner: &'a Runner<'a>,
    sizer: Mutex<BatchSizer>,
    options: &'a StressOptions,
    pub evidence: Evidence,
    /// The map that the diagnosis is about.
    pub failed_map: Map,
}

impl<'a> Inquiry<'a> {
    /// `failure` is a run on one map that was given a wrong outcome.
    pub fn new(
        runner: &'a Runner<'a>,
        options: &'a StressOptions,
        mut evidence: Evidence,
        failure: &TestResult,
    ) -> Inquiry<'a> {
        let mut sizer = BatchSizer::new(runner.settings);
        sizer.learn(failure);
        evidence.add(failure, Origin::Diagnosis);
        let failed_map = failure.wrong_map();
        Inquiry { runner, sizer: Mutex::new(sizer), options, evidence, failed_map }
    }

    pub fn holds_many(&self) -> bool {
        self.runner.settings.dialect.holds_many()
    }

    /// Asks about the first `at_least` maps in any case, and about the others for a short time. Maps
    /// that have an answer already, or that are larger than the options allow, are left out.
    pub fn ask(&mut self, maps: &[Map], at_least: usize) -> Result<(), RunError> {
        let Inquiry { runner, sizer, options, evidence, .. } = self;
        let is_new = |map: &Map| options.fits(map) && evidence.given(map).is_none();
        let mut maps = Vec::from_iter(maps.iter().copied().filter(is_new)).into_iter().peekable();
        let (started, mut asked) = (runner.now(), 0);
        let files = from_fn(|| {
            maps.peek().filter(|_| asked < at_least || runner.now() - started < REQUEST_TIME)?;
            let batch = lock(sizer).batch(&mut maps);
            asked += batch.len();
            Some(((), *runner, runner.test(&batch)))
        });
        run_all(files, |(), result| {
            lock(sizer).learn(&result);
            evidence.add(&result, Origin::Diagnosis);
            Ok(Flow::More)
        })
    }

    /// Asks about all of these maps, however long that takes.
    pub fn ask_all(&mut self, maps: &[Map]) -> Result<(), RunError> {
        self.ask(maps, maps.len())
    }
}

/// A map that is much like this one: mirrored, on a larger board, with other starts, or edited.
pub(super) fn neighbour(map: &Map, random: &mut Random) -> Option<Map> {
    match random.below(8) {
        0 => Symmetry::all().nth(random.between(1, 7)).map(|turn| turn.map(map)),
        1 => {
            let mut grown = |side: usize| (side + random.below(4)).min(Size::MAX_SIDE);
            let size = Size::new(grown(map.size().width()), grown(map.size().height())).ok()?;
            let corner = Cell::new(
                random.between(0, size.width() - map.size().width()),
                random.between(0, size.height() - map.size().height()),
            );
            edit::framed(map, size, corner, *random.pick(&[Tile::Wall, Tile::Floor]))
        }
        2 | 3 => {
            let reason = [exact::reason(map)];
            exact::with_solver(|solver| choose_starts(solver, map.layout(), &reason, random))
        }
        _ => {
            let edits = random.between(1, 4);
            Some(edit::mutate_locally(map, edits, random))
        }
    }
}
