//! `maltius explain`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use maltius_explain::{Chances, ExplainOptions, draw_game, explain};
use maltius_generator::Generator;
use maltius_sets::{Input, Inputs};
use maltius_solver::{Layout, Map, MapReader};

use crate::options::Settings;
use crate::output::{self, Output};
use crate::{Status, input, message, paths};

/// Show why one map ends as it does, or the best starts and exits of a layout
#[derive(clap::Args)]
#[command(
    after_help = "A map without its Q and A is a layout. For that, heat maps show the share of escapes for each start of
the army, each start of the queen, and each place for one more exit.

Examples:
  maltius explain data/sample.txt --index 4 --all-rounds
  maltius explain --id rubble-12x8-fork-s0-n7 --svg game.svg
  echo '4 3 E... .#.. ...E' | maltius explain --svg heat.svg --out cells.csv"
)]
pub struct Args {
    /// A file or folder of maps or layouts [default: standard input]
    file: Option<PathBuf>,
    /// Which of its maps, counted from 0; in a folder, across its files [default: 0]
    #[arg(long, value_name = "N")]
    index: Option<u64>,
    /// Explain the generated map with this id
    #[arg(long, conflicts_with_all = ["file", "index"])]
    id: Option<String>,
    /// Print every round of a long game, and of a draw until it repeats
    #[arg(long, help_heading = "What to show")]
    all_rounds: bool,
    /// Also print the outcome and rounds from every start of either side
    #[arg(long, help_heading = "What to show")]
    all_starts: bool,
    /// Leave out the map's starts, and explain its layout
    #[arg(long, help_heading = "What to show", conflicts_with_all = ["all_rounds", "all_starts"])]
    layout: bool,
    /// Also draw the game, or a layout's heat maps
    #[arg(long, help_heading = "Output", value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also write the layout's heat maps as a table, with a row for each cell
    #[arg(long, help_heading = "Output", value_name = "CSV", visible_alias = "csv")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let inputs = args.id.is_none().then(|| input::find(args.file.as_slice())).transpose()?;
    let destinations: Vec<_> =
        [args.svg.as_deref(), args.out.as_deref()].into_iter().flatten().collect();
    paths::check_distinct(&destinations, inputs.iter().flat_map(Inputs::origins))?;
    let create = |path: &PathBuf| Output::create(path).map(|own| own.one_of(destinations.len()));
    let mut svg = args.svg.as_ref().map(create).transpose()?;
    let mut csv = args.out.as_ref().map(create).transpose()?;

    let (layout, map) = match &args.id {
        Some(id) => {
            Generator::map_of_id(id).map(|map| (*map.layout(), Some(map))).context("--id")?
        }
        None => find(inputs.as_deref().unwrap_or_default(), args.index)?,
    };
    if map.is_none() && !args.layout {
        ensure!(
            !args.all_rounds,
            "--all-rounds needs a game: put a queen `Q` and an army `A` on the map"
        );
        message::note("this map lacks a queen `Q` or an army `A`, so it is explained as a layout");
    }
    let chances = || Chances::new(&layout, &mut settings.solver());
    let text = if let Some(map) = map.filter(|_| !args.layout) {
        write(&mut svg, || Ok(draw_game(&map)))?;
        write(&mut csv, || Ok(chances()?.csv()))?;
        describe(&map, &args)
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

fn describe(map: &Map, args: &Args) -> String {
    if !map.is_valid() {
        message::warning(
            "a side cannot reach every exit; the map is solved, but is no valid input for a judge",
        );
    }
    explain(map, ExplainOptions { all_rounds: args.all_rounds, all_starts: args.all_starts })
}

/// The layout with this number, and its map if it has both starts.
fn find(inputs: &[Input], index: Option<u64>) -> Result<(Layout, Option<Map>)> {
    let mut count = 0;
    for input in inputs {
        let mut reader = MapReader::new(input.open()?);
        while let Some(found) = reader.next_layout() {
            let found = found.map_err(|error| input.blame(error))?;
            message::warnings(input.take_notes(&mut reader));
            if count == index.unwrap_or(0) {
                if index.is_none()
                    && (inputs.len() > 1 || !input.is_terminal() && reader.next_layout().is_some())
                {
                    message::note("this is map 0 of several; choose another with --index");
                }
                return Ok(found);
            }
            count += 1;
        }
    }
    bail!(
        "there is no map {}: the input has {}, numbered from 0",
        index.unwrap_or(0),
        message::counted(count, "map")
    )
}
