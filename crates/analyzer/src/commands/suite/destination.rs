//! Where a package goes: into a folder or an archive, with its companions beside it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use maltius_judge::package::{Format, MANIFEST, Package, short_name};

use super::folder::Folder;
use crate::output::{self, Output};
use crate::{interrupt, message, paths};

/// Checked before the work starts.
pub struct Destination {
    shown: String,
    /// The path without `.zip`, which names the companions. A stream has none.
    stem: Option<PathBuf>,
    sink: Sink,
}

enum Sink {
    Archive(Output),
    Folder(Folder),
}

impl Destination {
    pub fn open(path: &Path, format: Format, inputs: &[PathBuf]) -> Result<Destination> {
        let is_zip = path.extension().is_some_and(|own| own.eq_ignore_ascii_case("zip"));
        let is_stream = paths::is_standard_stream(path)
            || path.exists() && !path.is_dir() && !path.is_file()
            || paths::follow_links(path).is_ok_and(|target| target.is_none());
        let shown = path.display().to_string();
        if is_zip || is_stream {
            paths::check_distinct(&[path], inputs.iter().map(PathBuf::as_path))?;
            let archive = Output::create(path)?;
            if archive.is_terminal() {
                bail!("an archive is no text for a terminal; give --out a path, or redirect it");
            }
            let shown = if archive.is_stdout() { "standard output".into() } else { shown };
            let stem = is_zip.then(|| path.with_extension(""));
            return Ok(Destination { shown, stem, sink: Sink::Archive(archive) });
        }

        // `.` and `..` have no name of their own.
        let stem = match path.file_name() {
            Some(name) => path.with_file_name(name),
            None => path.canonicalize().with_context(|| format!("cannot write {shown}"))?,
        };
        let folder = Folder::open(path, companion(&stem, MANIFEST))?;
        let name = name_of(&stem);
        if format.is_problem_package() && short_name(&name) != name {
            message::warning(format_args!(
                "the judge's tools want a folder named with small letters and digits only, such as {}",
                short_name(&name)
            ));
        }
        Ok(Destination { shown, stem: Some(stem), sink: Sink::Folder(folder) })
    }

    /// Returns the places, in words.
    pub fn write(self, package: &Package) -> Result<String> {
        let (mut outputs, mut beside) = (Vec::new(), Vec::new());
        for (name, bytes) in &package.companions {
            let Some(stem) = &self.stem else {
                message::warning(format_args!(
                    "{name} is left out: a stream has no place beside it"
                ));
                continue;
            };
            let path = companion(stem, name);
            let mut output = Output::create(&path)?;
            output.write(bytes)?;
            outputs.push(output);
            beside.push(path.display().to_string());
        }
        match self.sink {
            Sink::Archive(mut archive) => {
                archive
                    .write(package.zip(&self.stem.as_deref().map(name_of).unwrap_or_default()))?;
                outputs.insert(0, archive);
            }
            Sink::Folder(folder) => {
                folder.draft(&package.files)?;
                // The folder and its companions must change together.
                interrupt::wind_down();
                folder.commit()?;
            }
        }
        output::commit(outputs)?;
        Ok(match beside.is_empty() {
            true => self.shown,
            false => format!("{}, and beside it {}", self.shown, beside.join(" and ")),
        })
    }
}

fn name_of(stem: &Path) -> String {
    stem.file_name().unwrap_or_default().to_string_lossy().into()
}

/// `queenscase.manifest.csv`.
fn companion(stem: &Path, name: &str) -> PathBuf {
    let mut path = stem.as_os_str().to_owned();
    path.push(format!(".{name}"));
    path.into()
}
