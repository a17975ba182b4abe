//! The chosen tests of a suite, before they are confirmed.

use maltius_generator::Random;
use maltius_solver::Map;
use maltius_work::words::counted;

use super::choose::{Choice, OnProgress, choose};
use super::error::SuiteError;
use super::files::{self, CHOICES_IN_A_FILE};
use super::options::SuiteOptions;
use crate::stock::shelf::STOCK;

/// A file of several chosen maps names the main job of this many.
const MOST_JOBS_NAMED: usize = 8;

#[derive(Default)]
pub(super) struct Draft {
    pub(super) tests: Vec<DraftTest>,
    /// How many maps were chosen one by one, for what they cover.
    pub(super) choices: usize,
}

pub(super) struct DraftTest {
    pub(super) purpose: String,
    pub(super) maps: Vec<Map>,
}

impl Draft {
    /// Chooses `room` tests to go with the `given` maps.
    pub(super) fn new(
        options: &SuiteOptions,
        given: &[Map],
        room: usize,
        on_progress: &OnProgress,
    ) -> Result<Draft, SuiteError> {
        if room == 0 {
            return Ok(Draft::default());
        }
        let files = if options.dialect.holds_many() {
            let count = room.div_ceil(2);
            let choices = (count * CHOICES_IN_A_FILE).min(STOCK.len());
            files::pack(choose(options, given, choices, on_progress)?, count, &options.subtasks)
        } else {
            choose(options, given, room, on_progress)?.into_iter().map(|one| vec![one]).collect()
        };
        let choices = files.iter().map(Vec::len).sum();
        let mut random = Random::new(options.seed, u64::MAX / 4);
        let mut tests: Vec<_> = files.iter().map(|file| of_choices(file, &mut random)).collect();

        if options.dialect.holds_many() {
            let maps = given.iter().chain(tests.iter().flat_map(|test| &test.maps));
            let seen = maps.map(Map::canonical).collect();
            let is_wanted = || on_progress(1.0).is_ok();
            let sequences = files::sequences(options, room - tests.len(), seen, is_wanted);
            on_progress(1.0)?;
            tests.extend(sequences.into_iter().map(|(about, maps)| DraftTest {
                purpose: format!("{}: {about}", counted(maps.len() as u64, "map")),
                maps,
            }));
        }
        tests.sort_by_cached_key(|DraftTest { maps, .. }| {
            let mut promises = options.subtasks.iter().map(|subtask| &subtask.promise);
            let subtask = promises.position(|promise| promise.admits_all(maps));
            (subtask.unwrap_or(usize::MAX), maps.iter().map(|map| map.size().area()).max())
        });
        Ok(Draft { tests, choices })
    }
}

fn of_choices(file: &[Choice], random: &mut Random) -> DraftTest {
    let mut maps: Vec<_> = file.iter().map(|choice| choice.map).collect();
    random.shuffle(&mut maps);
    let purpose = match file {
        [only] => only.jobs.join("; "),
        _ => {
            let jobs = file.iter().take(MOST_JOBS_NAMED).map(|choice| choice.jobs[0].as_str());
            format!("{} maps, among them: {}", file.len(), Vec::from_iter(jobs).join("; "))
        }
    };
    DraftTest { purpose, maps }
}
