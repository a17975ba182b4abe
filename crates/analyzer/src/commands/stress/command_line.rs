//! Options of ours that come after the program's name.

use std::ffi::OsString;

use clap::{ArgMatches, Command};
use maltius_run::names_a_source;
use maltius_work::words::listed;

use crate::message;

/// Reads the command line again if our options follow a source file, because they are then meant for
/// us. Options after a program belong to that program, and get a warning unless `--` came before it.
pub fn settle(mut cli: Command, matches: ArgMatches) -> Result<ArgMatches, clap::Error> {
    let Some((name @ ("stress" | "bench"), own)) = matches.subcommand() else { return Ok(matches) };
    let words: Vec<&OsString> = own.get_many("command").into_iter().flatten().collect();
    let before = std::env::args_os().rev().nth(words.len());
    let Some((program, arguments)) = words.split_first() else { return Ok(matches) };
    if before.is_some_and(|word| word == "--") || arguments.is_empty() {
        return Ok(matches);
    }

    let options =
        cli.find_subcommand(name).into_iter().chain([&cli]).flat_map(Command::get_arguments);
    let mut ours: Vec<_> = options.filter_map(|it| Some(format!("--{}", it.get_long()?))).collect();
    if names_a_source(program) {
        let mixed = |command: Command| command.mut_arg("command", |it| it.trailing_var_arg(false));
        cli = cli.mut_subcommand(name, mixed);
        return cli.try_get_matches();
    }
    let is_given = |option: &String| {
        arguments.iter().any(|word| word.to_string_lossy().split('=').next() == Some(option))
    };
    ours.retain(is_given);
    if !ours.is_empty() && !own.get_flag("quiet") {
        let program = program.to_string_lossy();
        message::warning(format_args!(
            "{program} gets {} as its own argument. Put options for maltius before the program. If \
             the option is for the program, write `--` before the program's name",
            listed(&ours, "and"),
        ));
    }
    Ok(matches)
}
