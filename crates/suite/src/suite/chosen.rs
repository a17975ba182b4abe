//! The chosen tests of a suite, before they are confirmed.

use maltius_generator::Random;
use maltius_sets::Test;
use maltius_solver::{Dialect, Map};
use maltius_work::words::counted;

use super::choose::{Choice, OnProgress, choose};
use super::error::SuiteError;
use super::files::{self, CHOICES_IN_A_FILE};
use super::options::SuiteOptions;
use crate::corpus::stored::CORPUS;

/// A file of several chosen maps names the main purpose of this many of them.
const MOST_PURPOSES_NAMED: usize = 8;

/// Chooses `room` tests to go with the `given` maps. Also returns how many of their maps were
/// chosen one by one for their coverage goals, as opposed to being generated in bulk.
pub(super) fn chosen_tests(
    options: &SuiteOptions,
    given: &[Map],
    room: usize,
    on_progress: &OnProgress,
) -> Result<(Vec<Test>, usize), SuiteError> {
    if room == 0 {
        return Ok((Vec::new(), 0));
    }
    let files = if options.dialect.holds_many() {
        let count = room.div_ceil(2);
        let choices = (count * CHOICES_IN_A_FILE).min(CORPUS.len());
        files::pack(choose(options, given, choices, on_progress)?, count, &options.subtasks)
    } else {
        choose(options, given, room, on_progress)?.into_iter().map(|one| vec![one]).collect()
    };
    let choices = files.iter().map(Vec::len).sum();
    let mut random = Random::new(options.seed, u64::MAX / 4);
    let mut tests: Vec<_> =
        files.iter().map(|file| of_choices(file, options.dialect, &mut random)).collect();

    if options.dialect.holds_many() {
        let maps = given.iter().copied().chain(tests.iter().flat_map(Test::maps));
        let seen = maps.map(|map| map.canonical()).collect();
        let is_wanted = || on_progress(1.0).is_ok();
        let sequences = files::sequences(options, room - tests.len(), seen, is_wanted);
        on_progress(1.0)?;
        for (about, maps) in sequences {
            let purpose = format!("{}: {about}", counted(maps.len() as u64, "map"));
            tests.push(Test::new("", maps, options.dialect).with_purpose(purpose));
        }
    }
    tests.sort_by_cached_key(|test| {
        let subtask = options.subtasks.iter().position(|it| it.constraints.admits_all(test.maps()));
        (subtask.unwrap_or(usize::MAX), test.maps().map(|map| map.size().area()).max())
    });
    Ok((tests, choices))
}

fn of_choices(file: &[Choice], dialect: Dialect, random: &mut Random) -> Test {
    let mut maps: Vec<_> = file.iter().map(|choice| choice.map).collect();
    random.shuffle(&mut maps);
    let purpose = match file {
        [only] => only.purposes.join("; "),
        _ => {
            let purposes =
                file.iter().take(MOST_PURPOSES_NAMED).map(|choice| choice.purposes[0].as_str());
            format!("{} maps, among them: {}", file.len(), Vec::from_iter(purposes).join("; "))
        }
    };
    Test::new("", maps, dialect).with_purpose(purpose)
}
