//! `maltius solve`.

use std::path::PathBuf;

use anyhow::Result;
use maltius_solver::Solver;

use crate::Status;
use crate::input::{Batch, Batches, Inputs, OutOfReach};
use crate::options::Settings;
use crate::output::Output;
use crate::pipeline::{self, Flow};
use crate::progress::Progress;

/// Print the judge's sentence for each map
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  maltius solve data/sample.txt\n  maltius generate --count 5 | maltius solve"
)]
pub struct Args {
    /// Files or folders of maps, in any dialect [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let inputs = Inputs::new(&args.files)?;
    let mut output = Output::stdout();
    let progress = if output.is_terminal() { Progress::hidden() } else { inputs.progress() };
    let mut all_out_of_reach = OutOfReach::default();

    let solve = |solver: &mut Solver, batch: Batch| {
        let (mut text, mut out_of_reach) =
            (String::with_capacity(32 * batch.maps.len()), OutOfReach::default());
        for (offset, map) in batch.maps.iter().enumerate() {
            text.push_str(solver.outcome(map).sentence());
            text.push('\n');
            if !solver.is_valid(map) {
                out_of_reach.add(&batch, offset);
            }
        }
        progress.advance(batch.maps.len() as u64);
        Ok((text, out_of_reach))
    };
    let batches = Batches::new(&inputs, settings.batch_len(), &progress);
    pipeline::run(
        batches,
        || settings.solver(),
        solve,
        |(text, out_of_reach)| {
            all_out_of_reach.report(out_of_reach, &inputs);
            output.write(text).map(|()| Flow::More)
        },
    )?;
    all_out_of_reach.finish();
    Ok(Status::Done)
}
