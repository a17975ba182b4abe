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

/// Show why one map ends as it does, or the best starts and exits of a layout
#[derive(clap::Args)]
#[command(
    after_help = "A map without its Q and A is a layout. For that, heat maps show the share of escapes for each start of
the army, each start of the queen, and each place for one more exit.

Examples:
  maltius explain data/sample.txt --index 4 --all-rounds
  maltius explain data/sample.txt --index 3 --play up,up,left
  maltius explain --id rubble-12x8-fork-s0-n7 --svg game.svg
  echo '4 3 E... .#.. ...E' | maltius explain --svg heat.svg --out cells.csv"
)]
pub struct Args {
    #[command(flatten)]
    map: ChosenMap,
    /// Print every round of a long game, and of a draw until it repeats
    #[arg(long, help_heading = "What to show")]
    all_rounds: bool,
    /// Also print the outcome and rounds from every start of either side
    #[arg(long, help_heading = "What to show")]
    all_starts: bool,
    /// Leave out the map's starts, and explain its layout
    #[arg(long, help_heading = "What to show", conflicts_with_all = ["all_rounds", "all_starts"])]
    layout: bool,
    /// Play these moves (stay, up, down, left, right) against the best replies, and mark the one that changes the result
    #[arg(long, help_heading = "What to show", value_name = "MOVES", value_parser = directions, conflicts_with_all = ["all_rounds", "all_starts", "layout", "svg", "out"])]
    play: Option<Directions>,
    /// The side that makes the moves of --play [default: queen]
    #[arg(long, help_heading = "What to show", value_parser = options::side(), requires = "play")]
    side: Option<Side>,
    /// Also draw the game, or a layout's heat maps
    #[arg(long, help_heading = "Output", value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also write the layout's heat maps as a table, with a row for each cell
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
        message::note("this map lacks a queen `Q` or an army `A`, so it is explained as a layout");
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
