//! `maltius explain`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use maltius_generator::Generator;
use maltius_sets::Input;
use maltius_solver::{Map, MapReader};

use crate::options::Settings;
use crate::output::{self, Output};
use crate::{Status, input, message, paths};

/// Show why one map ends as it does, with optimal play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius explain data/sample.txt --index 4
  maltius explain --id rubble-12x8-fork-s0-n7 --svg game.svg")]
pub struct Args {
    /// A file or folder of maps [default: standard input]
    file: Option<PathBuf>,
    /// Which of its maps, counted from 0; in a folder, across its files [default: 0]
    #[arg(long, value_name = "N")]
    index: Option<u64>,
    /// Explain the generated map with this id
    #[arg(long, conflicts_with_all = ["file", "index"])]
    id: Option<String>,
    /// Also draw the game, and the outcome from every start of the queen
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let inputs = args.id.is_none().then(|| input::find(args.file.as_slice())).transpose()?;
    let inputs = inputs.as_deref().unwrap_or_default();
    paths::check_distinct(args.svg.as_deref().as_slice(), inputs.iter().map(Input::origin))?;
    let mut svg = args.svg.as_deref().map(Output::create).transpose()?;
    let map = match &args.id {
        Some(id) => {
            let (generator, index) = Generator::from_id(id).context("--id")?;
            generator.generate(index)?.map
        }
        None => find(inputs, args.index)?,
    };
    if !map.is_valid() {
        message::warning(
            "a side cannot reach every exit; the map is solved, but is no valid input for a judge",
        );
    }
    if let Some(svg) = &mut svg {
        svg.write(maltius_stats::draw_game(&map))?;
    }
    if !svg.as_ref().is_some_and(Output::is_stdout) {
        output::print(maltius_judge::explain(&map))?;
    }
    output::commit(svg)?;
    Ok(Status::Done)
}

fn find(inputs: &[Input], index: Option<u64>) -> Result<Map> {
    let mut count = 0;
    for input in inputs {
        let mut reader = MapReader::new(input.open()?);
        while let Some(map) = reader.next() {
            let map = map.map_err(|error| input.blame(error))?;
            message::warnings(input.take_notes(&mut reader));
            if count == index.unwrap_or(0) {
                if index.is_none()
                    && (inputs.len() > 1 || !input.is_terminal() && reader.next().is_some())
                {
                    message::note("this is map 0 of several; choose another with --index");
                }
                return Ok(map);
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
