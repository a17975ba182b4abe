//! `maltius solve`.

use std::path::PathBuf;

use anyhow::Result;
use maltius_sets::{Batch, Batches, OutOfReach};
use maltius_solver::Solver;

use crate::options::Settings;
use crate::output::Output;
use crate::pipeline::{self, Flow};
use crate::progress::Progress;
use crate::{Status, input, message};

/// Solve maps, and print the answer for each one
///
/// Each answer is one of the three sentences that the judge expects: "Queen can escape.", "Army can
/// catch Queen." or "Queen can not escape and Army can not catch Queen."
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  maltius solve data/sample.txt\n  maltius generate --count 5 | maltius solve"
)]
pub struct Args {
    /// Files, folders, archives or packages of maps, in any input format [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args, settings: &Settings) -> Result<Status> {
    let inputs = input::find(&args.files)?;
    let mut output = Output::stdout();
    let progress = if output.is_terminal() { Progress::hidden() } else { input::progress(&inputs) };
    let mut all_out_of_reach = OutOfReach::default();

    let solve = |solver: &mut Solver, batch: Batch| {
        let (text, out_of_reach) = batch.answers(solver);
        input::advance(&progress, &batch);
        Ok((text, batch.notes, out_of_reach))
    };
    let batches = Batches::new(&inputs, settings.batch_len());
    pipeline::run_shared(
        || batches.take_next(),
        || settings.solver(),
        solve,
        |(text, notes, out_of_reach)| {
            message::warnings(notes);
            message::warnings(all_out_of_reach.report(out_of_reach, &inputs));
            output.write(text).map(|()| Flow::More)
        },
    )?;
    message::warnings(all_out_of_reach.finish());
    Ok(Status::Done)
}
