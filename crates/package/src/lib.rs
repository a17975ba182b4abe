//! A suite as the files that a judge imports.
//!
//! ```no_run
//! use maltius_suite::Suite;
//! use maltius_package::{Destination, Format, Package, PackageOptions, Seed};
//! use maltius_solver::Dialect;
//!
//! let format: Format = "domjudge".parse()?;
//! let options = PackageOptions::default();
//! let destination = Destination::open("queenscase.zip", format)?;
//! let mut tests = options.suite_options(format, Dialect::Single);
//! tests.seed = Seed::choose(None, Some(&destination))?.value;
//! destination.write(&Package::new(&Suite::build(&tests, &Default::default())?, format, &options)?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod batches;
mod build;
mod destination;
mod error;
mod files;
mod formats;
mod info;
mod judges;
mod manifest;
mod options;
mod problem;
mod profile;
mod read;
mod root;
mod setter_files;
mod solutions;
mod statement;
#[cfg(test)]
mod tests;
mod text;
mod validators;
mod xml;
mod yaml;

pub use build::Package;
pub use destination::{Destination, SaveError, Seed, Written};
pub use error::PackageError;
pub use files::{Files, MANIFEST, short_name};
pub use formats::Format;
pub use info::{InfoError, PackageInfo};
pub use judges::Judge;
pub use manifest::Manifest;
pub use options::PackageOptions;
pub use setter_files::SetterFileError;
pub use statement::{Statement, StatementError};
