//! `maltius explain`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use maltius_explain::{Chances, ExplainOptions, describe_attempt, draw_game, explain};
use maltius_sets::Inputs;
use maltius_solver::{Direction, Map, Side};

use crate::chosen_map::{self, ChosenMap};
use crate::options::{self, Settings};
use crate::output::{self, Output};
use crate::{Status, message, paths};

/// Explain why a map ends in an escape, a catch or a draw
///
/// It shows the reason, which side reaches each cell first, and the game with perfect play.
///
/// If the map has no Q and A, it is called a layout. For a layout, heat maps show how often the queen
/// escapes for each start of the army, each start of the queen, and each place for one more exit.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius explain data/sample.txt --index 4 --all-rounds
  maltius explain data/sample.txt --index 3 --play up,up,left
  maltius explain --id rubble-12x8-fork-s0-n7 --svg game.svg
  echo '4 3 E... .#.. ...E' | maltius explain --svg heat.svg --out cells.csv")]
pub struct Args {
    #[command(flatten)]
    map: ChosenMap,
    /// Print every round of a long game. A draw is printed until a position repeats
    #[arg(long, help_heading = "What to show")]
    all_rounds: bool,
    /// Also print the outcome for every other cell on which the queen or the army could start
    #[arg(long, help_heading = "What to show")]
    all_starts: bool,
    /// Ignore the map's Q and A, and show the heat maps for all starting cells
    #[arg(long, help_heading = "What to show", conflicts_with_all = ["all_rounds", "all_starts"])]
    layout: bool,
    /// Play your own moves (stay, up, down, left, right) against a perfect opponent, and mark any
    /// move that changes the outcome
    #[arg(long, help_heading = "What to show", value_name = "MOVES", value_parser = directions, conflicts_with_all = ["all_rounds", "all_starts", "layout", "svg", "out"])]
    play: Option<Directions>,
    /// The side that makes the moves of --play [default: queen]
    #[arg(long, help_heading = "What to show", value_parser = options::side(), requires = "play")]
    side: Option<Side>,
    /// Also write an SVG picture of the game, or of a layout's heat maps
    #[arg(long, help_heading = "Output", value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also write the heat maps to a CSV file, with one row for each cell
    #[arg(long, help_heading = "Output", value_name = "CSV", visible_alias = "csv")]
    out: Option<PathBuf>,
}

#[derive(Clone)]
struct Directions(Vec<Direction>);

/// Reads moves with commas or spaces between them.
fn directions(text: &str) -> Result<Directions> {
    let text = text.to_lowercase().replace(',', " ");
    let directions: Vec<_> = text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    ensure!(!directions.is_empty(), "expected moves with commas between them, as in left,up,stay");
    Ok(Directions(directions))
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let inputs = args.map.inputs()?;
    let destinations: Vec<_> =
        [args.svg.as_deref(), args.out.as_deref()].into_iter().flatten().collect();
    paths::check_distinct(&destinations, inputs.iter().flat_map(Inputs::origins))?;
    let create = |path: &PathBuf| Output::create(path).map(|own| own.one_of(destinations.len()));
    let mut svg = args.svg.as_ref().map(create).transpose()?;
    let mut csv = args.out.as_ref().map(create).transpose()?;

    let (layout, map) = args.map.read(inputs.as_deref().unwrap_or_default())?;
    if map.is_none() && !args.layout {
        for (flag, is_given) in [("--all-rounds", args.all_rounds), ("--play", args.play.is_some())]
        {
            ensure!(!is_given, "{flag} needs a game: put a queen `Q` and an army `A` on the map");
        }
        message::note(
            "this map lacks a queen `Q` or an army `A`, so all possible starting cells are compared",
        );
    }
    let chances = || Chances::new(&layout, &mut settings.solver());
    let text = if let Some(map) = map.filter(|_| !args.layout) {
        write(&mut svg, || Ok(draw_game(&map)))?;
        write(&mut csv, || Ok(chances()?.csv()))?;
        describe(&map, &args)?
    } else {
        let chances = chances()?;
        write(&mut svg, || Ok(chances.svg()))?;
        write(&mut csv, || Ok(chances.csv()))?;
        chances.to_string()
    };
    let outputs: Vec<_> = [svg, csv].into_iter().flatten().collect();
    if !outputs.iter().any(Output::is_stdout) {
        output::print(text)?;
    }
    output::commit(outputs)?;
    Ok(Status::Done)
}

/// Makes the contents only if their output was asked for.
fn write(output: &mut Option<Output>, contents: impl FnOnce() -> Result<String>) -> Result<()> {
    output.as_mut().map_or(Ok(()), |output| output.write(contents()?))
}

fn describe(map: &Map, args: &Args) -> Result<String> {
    chosen_map::warn_if_invalid(map);
    let options = ExplainOptions { all_rounds: args.all_rounds, all_starts: args.all_starts };
    match &args.play {
        Some(Directions(moves)) => {
            describe_attempt(map, args.side.unwrap_or(Side::Queen), moves).context("--play")
        }
        None => Ok(explain(map, options)),
    }
}
