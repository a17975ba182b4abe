//! `maltius completions`.

use anyhow::Result;
use clap_complete::Shell;

use crate::{Status, output};

/// Print the script that makes a shell complete commands and options
#[derive(clap::Args)]
#[command(
    after_help = "Examples, for ~/.bashrc and for config.fish:\n  source <(maltius completions bash)\n  maltius completions fish | source"
)]
pub struct Args {
    /// The shell that will run it
    shell: Shell,
}

pub fn run(args: Args, command: &mut clap::Command) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, command, "maltius", &mut script);
    output::print(script)?;
    Ok(Status::Done)
}
