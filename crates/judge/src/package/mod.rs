//! A suite as the files that a judge imports.
//!
//! ```no_run
//! use maltius_judge::package::{Format, Package, PackageOptions};
//! use maltius_judge::{Suite, SuiteOptions};
//!
//! let suite = Suite::build(&SuiteOptions::default())?;
//! let format = Format::named("domjudge").unwrap();
//! let package = Package::new(&suite, format, &PackageOptions::default())?;
//! std::fs::write("queenscase.zip", package.zip("queenscase"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod formats;
mod manifest;
mod options;
mod problem;
mod solutions;
mod statement;
mod subtasks;
#[cfg(test)]
mod tests;
mod text;
mod validators;

use std::collections::BTreeMap;

use crate::Suite;
pub use formats::Format;
pub use manifest::{MANIFEST, Manifest};
pub use options::{PackageError, PackageOptions};
use problem::Problem;

/// The bytes of files by their paths, whose parts `/` separates.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A suite laid out for one judge. The same suite and options always give the same bytes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Package {
    /// Its layout.
    pub format: Format,
    /// What the judge imports.
    pub files: Files,
    /// What the setter needs as well, but the judge would refuse.
    pub companions: Files,
    /// What the setter should know, a sentence each.
    pub warnings: Vec<String>,
}

impl Package {
    /// Fails if the options are out of range, or if the judge would not take the package.
    pub fn new(
        suite: &Suite,
        format: Format,
        options: &PackageOptions,
    ) -> Result<Package, PackageError> {
        let problem = Problem::new(suite, format, options)?;
        let mut package = Package::without_manifest(&problem);
        package.add_note(MANIFEST, manifest::write(&problem));
        let bytes = package.files.values().map(Vec::len).sum();
        match format.packager().caps().bytes {
            Some(most) if bytes > most => Err(PackageError::TooLarge { format, bytes, most }),
            _ => Ok(package),
        }
    }

    /// An archive as the judge wants it. If that is one folder, [`short_name`] names it.
    pub fn zip(&self, name: &str) -> Vec<u8> {
        let is_folder = self.format.packager().zips_its_folder();
        archive::zip(&if is_folder { short_name(name) + "/" } else { String::new() }, &self.files)
    }

    fn without_manifest(problem: &Problem) -> Package {
        let (files, companions) = Default::default();
        let mut package = Package { format: problem.format, files, companions, warnings: vec![] };
        problem.format.packager().write(problem, &mut package);
        if !problem.format.is_problem_package() {
            package.add_note("statement.md", statement::markdown(problem));
        }
        package
    }

    fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }

    /// Adds a file that is for the setter, where it is not in the judge's way.
    fn add_note(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        match self.format.packager().notes_folder() {
            Some(folder) => self.add(format!("{folder}{name}"), bytes),
            None => _ = self.companions.insert(name.into(), bytes.into()),
        }
    }
}

/// The nearest name that a problem package's folder may have: small letters and digits.
pub fn short_name(name: &str) -> String {
    let name = name.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "");
    if name.is_empty() { "queenscase".into() } else { name.to_ascii_lowercase() }
}
