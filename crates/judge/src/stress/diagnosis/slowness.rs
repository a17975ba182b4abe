//! Telling a program that is slow on long games from one that is slow on large boards.

use maltius_run::RunError;
use maltius_solver::{Cell, Map, Size, Tile};

use crate::result::TestResult;
use crate::runner::Runner;
use crate::stress::options::StressOptions;
use maltius_solver::exact;
use maltius_suite::Flaw;

/// A solver that settles each position once is not this many times slower on one of two maps with
/// as many positions.
const CONTRAST: u32 = 3;

/// Returns the flaw `sweeps` if the map that timed out has long distances, and the solution is far
/// quicker on a board with as many positions and short distances.
pub(super) fn sweeping_flaw(
    runner: &Runner,
    result: &TestResult,
    options: &StressOptions,
) -> Result<Option<&'static Flaw>, RunError> {
    let mut maps = result.test.maps();
    let (Some(map), None) = (maps.next(), maps.next()) else { return Ok(None) };
    let Some(control) = open_board(map.layout().open().len()).filter(|it| options.fits(it)) else {
        return Ok(None);
    };
    let rounds = exact::solve(&map).rounds.unwrap_or(0) as usize;
    if longest_run(&map).max(rounds) < 2 * CONTRAST as usize * longest_run(&control) {
        return Ok(None);
    }
    let run = runner.within(runner.time_limit() / CONTRAST).run_alone(runner.test(&[control]))?;
    if !run.has_passed() {
        return Ok(None);
    }
    // A solution that sweeps still gets through a short corridor. One that hangs on corridors does not.
    let has_ended = runner.run_alone(runner.test(&[corridor()]))?.has_passed();
    Ok(Flaw::named("sweeps").filter(|_| has_ended))
}

/// The most steps from any open cell to its nearest exit.
fn longest_run(map: &Map) -> usize {
    let layout = map.layout();
    layout.distances(layout.exits()).into_iter().flatten().max().unwrap_or(0).into()
}

/// A square without walls of at least this many cells. It is a draw, so no search can stop early.
fn open_board(cells: usize) -> Option<Map> {
    let side = (5..=Size::MAX_SIDE).find(|side| side * side >= cells)?;
    let marks = [
        (0, 0, Tile::Queen),
        (side / 2, side / 2, Tile::Exit),
        (side / 2 + 1, side / 2, Tile::Army),
    ];
    let tile = |cell: Cell| {
        let mark = marks.iter().find(|&&(x, y, _)| cell == Cell::new(x, y));
        mark.map_or(Tile::Floor, |&(.., tile)| tile)
    };
    Map::from_fn(Size::new(side, side).ok()?, tile).ok()
}

fn corridor() -> Map {
    "5 5 Q.... ####. ..... .#### ...AE".parse().expect("the map is well formed")
}
