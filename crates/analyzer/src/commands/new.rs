//! `maltius new`.

use std::path::PathBuf;

use anyhow::Result;
use maltius_package::{LanguageCode, create_problem};
use maltius_work::words::{quoted_path, shown};

use crate::{Status, interrupt, message};

/// Start a problem in a folder of its own
///
/// It writes problem.toml with a secret seed, a statement, and example solutions sorted by verdict.
/// `suite --problem` makes any judge's package from that folder.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  maltius new queen
  maltius new queen --language ru,en")]
pub struct Args {
    /// The problem's folder. No file in it is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The statement's languages, from en, ru and zh; the first is the main one
    #[arg(long, value_name = "CODE", default_value = "en", value_delimiter = ',')]
    language: Vec<LanguageCode>,
}

pub fn run(args: Args) -> Result<Status> {
    let uninterrupted = interrupt::postpone();
    let paths = create_problem(&args.folder, &args.language)?;
    drop(uninterrupted);
    let paths: String = paths.iter().map(|path| format!("  {}\n", shown(path))).collect();
    let folder = quoted_path(&args.folder);
    message::note(format_args!(
        "wrote\n{paths}Keep problem.toml secret, since it holds the seed. To make a package:\n  \
         maltius suite --problem {folder} --format polygon --out queenscase.zip"
    ));
    Ok(Status::Done)
}
