//! `maltius moves`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use maltius_explain::{MOVES_CSV_HEADER, describe_moves, moves_csv, place};
use maltius_sets::Inputs;
use maltius_solver::{Cell, Position, Side, Size, Solver};

use crate::chosen_map::{self, Board, ChosenMap};
use crate::options::{self, Settings};
use crate::output::{self, Output};
use crate::pipeline::{self, Flow};
use crate::progress::Progress;
use crate::{Status, message, paths};

/// List the legal moves of a position, and the outcome that each move leads to
///
/// The best moves come first. The number of rounds until the game ends includes the current round.
/// A cell is written as column,row, and the top left cell is 1,1.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo '4 3 E..Q .#E. .AEE' | maltius moves
  maltius moves data/sample.txt --index 3 --turn army --queen 5,2
  maltius generate --count 1000 | maltius moves --out moves.csv")]
pub struct Args {
    #[command(flatten)]
    map: ChosenMap,
    /// The side whose turn it is
    #[arg(long, value_name = "SIDE", default_value = "queen", value_parser = options::side())]
    turn: Side,
    /// Put the queen on this cell, which may be an exit [default: on the map's Q]
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    queen: Option<Cell>,
    /// Put the army on this cell, which may be an exit [default: on the map's A]
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    army: Option<Cell>,
    /// Write a CSV file with one row for each move. It covers all maps, unless you choose one
    #[arg(long, value_name = "CSV")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let inputs = args.map.inputs()?;
    if let Some(out) = &args.out {
        write_csv(&args, inputs.as_ref(), out, settings)?;
        return Ok(Status::Done);
    }
    let board @ (layout, map) = args.map.read(inputs.as_deref().unwrap_or_default())?;
    let position = args.position(&board)?;
    map.inspect(chosen_map::warn_if_invalid);
    output::print(describe_moves(&settings.solver().values(&layout), position))?;
    Ok(Status::Done)
}

fn write_csv(args: &Args, inputs: Option<&Inputs>, out: &Path, settings: &Settings) -> Result<()> {
    paths::check_distinct(&[out], inputs.into_iter().flat_map(Inputs::origins))?;
    let mut output = Output::create(out)?;
    let files = inputs.map(|inputs| &inputs[..]).unwrap_or_default();
    let boards: Box<dyn Iterator<Item = _> + Send> = match args.map.is_named() {
        true => Box::new(std::iter::once(args.map.read(files))),
        false => Box::new(chosen_map::boards(files)),
    };
    let is_interactive = output.is_terminal() || files.iter().any(|file| file.is_terminal());
    let progress = if is_interactive { Progress::hidden() } else { Progress::new(None, "maps") };

    let rows = |solver: &mut Solver, (index, board @ (layout, map)): (u64, Board)| {
        let position = args.position(&board).with_context(|| format!("map {index}"))?;
        let moves = solver.values(&layout).moves(position);
        let is_valid = map.is_none_or(|map| solver.is_valid(&map));
        Ok((index, moves_csv(index, args.turn, &moves), is_valid))
    };
    let (mut header, mut over, mut invalid) =
        (MOVES_CSV_HEADER, Noted::default(), Noted::default());
    pipeline::run(
        (args.map.index()..).zip(boards).map(|(index, board)| board.map(|board| (index, board))),
        || settings.solver(),
        rows,
        |(index, rows, is_valid)| {
            over.add_if(rows.is_empty(), index);
            invalid.add_if(!is_valid, index);
            progress.advance(1);
            output.write(std::mem::take(&mut header).to_string() + &rows).map(|()| Flow::More)
        },
    )?;
    output.write(header)?;
    over.warn("the game is already over, so there are no moves and no rows");
    invalid.warn("the queen or the army cannot reach some exit, so the map is not a valid test");
    output::commit([output])
}

/// The maps that call for one warning.
#[derive(Default)]
struct Noted {
    first: Option<u64>,
    count: u64,
}

impl Noted {
    fn add_if(&mut self, applies: bool, index: u64) {
        self.first = self.first.or(applies.then_some(index));
        self.count += u64::from(applies);
    }

    fn warn(&self, what: &str) {
        match (self.first, self.count) {
            (None, _) => {}
            (Some(first), 1) => message::warning(format_args!("in map {first}, {what}")),
            (Some(first), count) => {
                message::warning(format_args!("in map {first} and {} more, {what}", count - 1));
            }
        }
    }
}

impl Args {
    /// The position that the options describe on this board.
    fn position(&self, (layout, map): &Board) -> Result<Position> {
        let locate = |side: Side, given: Option<Cell>| {
            let cell = given.or(map.map(|map| map.start().cell(side))).context(
                "the map lacks a queen `Q` or an army `A`; give both --queen X,Y and --army X,Y",
            )?;
            let (at, size) = (place(cell), layout.size());
            ensure!(size.contains(cell), "--{side}: {at} lies outside the {size} map");
            ensure!(layout.open().contains(cell), "--{side}: {at} is a wall");
            Ok(cell)
        };
        let (queen, army) = (locate(Side::Queen, self.queen)?, locate(Side::Army, self.army)?);
        Ok(Position { queen, army, turn: self.turn })
    }
}

/// Reads `3,1`, or `(3, 1)` as `explain` prints it.
fn cell(text: &str) -> Result<Cell, String> {
    let from_zero = |number: &str| {
        number.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < Size::MAX_SIDE)
    };
    let numbers = text.trim().trim_matches(['(', ')']).split_once(',');
    let cell = numbers.and_then(|(x, y)| Some(Cell::new(from_zero(x)?, from_zero(y)?)));
    cell.ok_or_else(|| "expected a column and a row, each from 1 to 30, as in 3,1".into())
}
