//! Where a package goes: to a stream, or to a place on disk that Ctrl-C must leave tidy.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use maltius_package::{Destination, Format, Package};
use maltius_work::words::{listed, quoted_path, shown};

use crate::output::Output;
use crate::{interrupt, message, paths};

/// The value of `--out`, checked before the work starts.
pub enum Target {
    /// Standard output, a pipe or a device, with its name for messages.
    Stream(Output, String),
    Disk(Destination, PathBuf),
}

/// What there is to say once a package has been written.
pub struct Report {
    /// A phrase that says where the package went.
    pub places: String,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Target {
    pub fn open(path: &Path, format: Format) -> Result<Target> {
        let is_stream = paths::is_standard_stream(path)
            || path.exists() && !path.is_dir() && !path.is_file()
            || paths::follow_links(path).is_ok_and(|target| target.is_none());
        if is_stream {
            let stream = Output::create(path)?;
            if stream.is_terminal() && !format.is_one_file() {
                bail!(
                    "cannot write an archive to a terminal; give --out a path, or redirect the output"
                );
            }
            let name = if stream.is_stdout() { "standard output".into() } else { shown(path) };
            return Ok(Target::Stream(stream, name));
        }

        let mut litter = interrupt::postpone();
        let destination = Destination::open(path, format)?;
        litter.push(destination.scratch().into());
        drop(litter);
        if let Some(name) = destination.better_name() {
            message::warning(format_args!(
                "the judge's tools need a folder name with only lowercase letters and digits, such as {name}"
            ));
        }
        Ok(Target::Disk(destination, path.into()))
    }

    pub fn on_disk(&mut self) -> Option<&mut Destination> {
        match self {
            Target::Disk(destination, _) => Some(destination),
            Target::Stream(..) => None,
        }
    }

    pub fn write(self, package: &Package) -> Result<Report> {
        match self {
            Target::Stream(mut stream, name) => {
                stream.write(package.to_bytes(""))?;
                let warning = |name| {
                    format!(
                        "{name} is not written, because it goes next to the package and --out is not a file"
                    )
                };
                let warnings = package.companions.keys().map(warning).collect();
                Ok(Report {
                    places: name,
                    notes: Vec::from_iter(import_note(package, None)),
                    warnings,
                })
            }
            Target::Disk(destination, path) => {
                // Once files start to move, the run must end and tell what it has kept.
                interrupt::wind_down();
                let _uninterrupted = interrupt::postpone();
                let written = destination.write(package)?;
                let mut places = shown(&path);
                if !written.companions.is_empty() {
                    let companions = written.companions.iter().map(|path| shown(path));
                    places += &format!(", and also wrote {}", listed(companions, "and"));
                }
                let import = import_note(package, Some(&*path).filter(|path| path.is_dir()));
                let notes = written.change_note().into_iter().chain(import).collect();
                Ok(Report { places, notes, warnings: written.warnings() })
            }
        }
    }
}

/// Shows the judge's command that imports the package. `folder` is `None` for an archive.
fn import_note(package: &Package, folder: Option<&Path>) -> Option<String> {
    let command = package.import_command?;
    Some(match folder {
        Some(folder) => format!("Import it with: {command} {}", quoted_path(folder)),
        None => format!("Unpack it into a folder, and import it with: {command} FOLDER"),
    })
}
