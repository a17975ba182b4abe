//! `maltius play`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use maltius_package::{PackageInfo, purposes};
use maltius_play::{Catalogue, CheckedProgram, ReadyProgram, Server, Session};
use maltius_run::{Builder, Language, LimitOverrides};
use maltius_work::Cancel;
use maltius_work::words::{counted, quoted, shown};

use super::stress::watch;
use crate::options::Settings;
use crate::solution::options::JudgeArgs;
use crate::solution::tested::{self, TestedProgram};
use crate::solution::{interruptibly, probe};
use crate::{Status, input, message, output};

/// Edit and play maps in your browser, and see where a solver goes wrong
///
/// This starts a web server that only this machine can reach, prints its address, and opens the page.
/// Press Ctrl-C to stop it. If you give a program after `--`, the page shows that program's answer
/// next to the right one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius play
  maltius play queenscase.zip
  maltius play failure.in -- solution.cpp
  maltius play --judge hdu -- ./my_solution --fast")]
pub struct Args {
    /// A file, folder or judge package with the maps to open [default: a small example map]
    file: Option<PathBuf>,
    /// Your solver: a source file, which is rebuilt whenever it changes, or a program with its arguments
    #[arg(last = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
    /// The map to open first. Maps are numbered from 0, across all files of a folder [default: 0]
    #[arg(long, value_name = "N", requires = "file")]
    index: Option<usize>,
    /// The port to listen on [default: any free port]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, but do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Build C or C++ with sanitizers
    #[arg(long)]
    sanitize: bool,
    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(mut args: Args, _: &Settings) -> Result<Status> {
    // A source file holds no maps, so it is the program even without `--`.
    if args.command.is_empty() {
        let source = args.file.take_if(|file| file.is_file() && Language::of(file).is_some());
        args.command.extend(source.map(OsString::from));
    }
    let loaded = args.file.as_deref().map(|file| load(file, args.index.unwrap_or(0)));
    let (catalogue, limits) = loaded.transpose()?.unzip();
    let words: Vec<_> = args.command.iter().map(|word| quoted(&word.to_string_lossy())).collect();
    let program = (!words.is_empty()).then(|| CheckedProgram::new(words.join(" ")));
    let session = Arc::new(Session { catalogue, program });

    interruptibly(|interrupt| {
        let Some(program) = &session.program else {
            return serve(&session, &args).map(|()| wait(interrupt));
        };
        let builder = Builder { is_sanitizing: args.sanitize, ..args.judge.build.builder() };
        let build = |cancel: &Cancel| {
            program.drop_build();
            match ready(&args, &builder, limits.unwrap_or_default(), cancel) {
                Ok(ready) => program.set_build(Ok(ready)),
                Err(error) if cancel.is_cancelled() => return Err(error),
                Err(error) => {
                    program.set_build(Err(format!("{error:#}")));
                    return Err(error);
                }
            }
            Ok(Status::Done)
        };
        // With no file to watch, no save could fix the program, so its failure ends the command.
        let status = match builder.files_of_command(&args.command, &[]).is_empty() {
            true => build(interrupt).and_then(|_| serve(&session, &args)).map(|()| wait(interrupt)),
            false => serve(&session, &args)
                .and_then(|()| watch::repeat(&args.command, &builder, interrupt, build)),
        };
        program.drop_build();
        status
    })
}

/// Reads the maps, and the limits that their package states.
fn load(path: &Path, index: usize) -> Result<(Catalogue, LimitOverrides)> {
    let mut set = input::test_set(&[path.into()])?;
    let package = PackageInfo::read(&mut set)?;
    package.warnings.iter().for_each(message::warning);
    for name in &package.missing_tests {
        message::warning(format_args!("the package lists {name}, which is not among its tests"));
    }
    let purposes = purposes(&set, path);
    let catalogue = Catalogue::new(shown(path), set, purposes)?;
    let maps = counted(catalogue.map_count() as u64, "map");
    match catalogue.opened_at(index) {
        Some(catalogue) => Ok((catalogue, package.limits)),
        None => bail!("there is no map {index}: the input has {maps}, numbered from 0"),
    }
}

fn serve(session: &Arc<Session>, args: &Args) -> Result<()> {
    let server = Server::start(session.clone(), args.port.unwrap_or(0))
        .context("cannot listen on the port; choose another with --port")?;
    output::print(format!("{}\n", server.address()))?;
    message::note("Open this address in a browser. Press Ctrl-C to stop the server.");
    if !args.no_open && open::that_detached(server.one_time_address()).is_err() {
        message::warning("no browser could be started; open the address yourself");
    }
    Ok(())
}

fn wait(interrupt: &Cancel) -> Status {
    while !interrupt.is_cancelled() {
        std::thread::sleep(Duration::from_millis(100));
    }
    Status::Done
}

/// Builds the program, and settles its dialect and limits as `stress` does.
fn ready(
    args: &Args,
    builder: &Builder,
    package: LimitOverrides,
    cancel: &Cancel,
) -> Result<ReadyProgram> {
    let program = tested::build(&args.command, builder, cancel)?;
    let (probed, probes) = probe::resolve(&program, &args.judge, cancel)?;
    let tested =
        TestedProgram::new(&program, &args.judge, probed.settings.dialect, package, cancel);
    let (settings, description) = (tested.settings, tested.to_string());
    let obstacle = probe::obstacle(&probes, settings.dialect, &tested).map(|(_, report)| report);
    let caveats = program.caveats(settings.limits).into_iter().map(|caveat| caveat.to_string());
    let warnings = obstacle.into_iter().chain(caveats).collect();
    Ok(ReadyProgram { executor: Box::new(program), settings, description, warnings })
}
