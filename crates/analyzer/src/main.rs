//! The `maltius` command.

mod announce;
mod chosen_map;
mod cli;
mod commands;
mod draft;
mod input;
mod interrupt;
mod message;
mod options;
mod output;
mod paths;
mod progress;
mod solution;
mod table;

use std::process::ExitCode;

use maltius_work::pipeline;

/// How a command ends when it has printed its result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// The thing that was checked is at fault.
    AtFault = 1,
    /// Too little was checked to say whether the thing is good.
    Inconclusive = 2,
}

/// The status when we could not do the job.
const FAILED: u8 = 2;

fn main() -> ExitCode {
    maltius_run::supervise_if_asked();
    match cli::run() {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if error.is::<output::ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            message::error(format_args!("{error:#}"));
            ExitCode::from(FAILED)
        }
    }
}
