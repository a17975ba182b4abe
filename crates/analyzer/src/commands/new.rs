//! `maltius new`.

use std::path::PathBuf;

use anyhow::Result;
use maltius_package::{LanguageCode, create_problem};
use maltius_work::words::{quoted_path, shown};

use crate::{Status, interrupt, message};

/// Create a folder for a new contest problem, with settings, a statement and example solutions
///
/// The settings are in problem.toml, together with a secret seed for the tests. The example
/// solutions are sorted into folders by the verdict that they should get. Add your own solutions
/// there, and then run `maltius suite --problem DIR` to make a package for your judge.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius new queen
  maltius new queen --language ru,en")]
pub struct Args {
    /// The folder to create. If it exists, none of its files is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The languages of the statement (en, ru or zh), separated by commas. The first is the main one
    #[arg(long, value_name = "CODE", default_value = "en", value_delimiter = ',')]
    language: Vec<LanguageCode>,
}

pub fn run(args: Args) -> Result<Status> {
    let uninterrupted = interrupt::postpone();
    let paths = create_problem(&args.folder, &args.language)?;
    drop(uninterrupted);
    let paths: String = paths.iter().map(|path| format!("  {}\n", shown(path))).collect();
    let (folder, solutions) = (quoted_path(&args.folder), shown(&args.folder.join("solutions")));
    message::note(format_args!(
        "wrote\n{paths}Keep problem.toml secret, because its seed lets anyone generate your tests.\n\
         Put your right solutions in {solutions}/accepted, and wrong ones in {solutions}/wrong_answer.\n\
         Then make a package, with your judge's format in place of polygon:\n  \
         maltius suite --problem {folder} --format polygon --out queenscase.zip"
    ));
    Ok(Status::Done)
}
