//! Writes a suite of tests in the format that a judge imports, and reads such packages back.
//!
//! Start at [`SuiteRequest`], which holds the steps of `maltius suite`. [`ProblemFile`] reads a
//! problem's folder. [`Package`] lays the files out, and [`Destination`] puts them on disk without losing a file of the setter's.
//! [`PackageInfo`] reads the limits, subtasks and solutions of anyone's package. Each [`Format`]
//! has one file in `formats/`.

mod archive;
mod build;
mod destination;
mod error;
mod files;
mod folder;
mod formats;
mod groups;
mod info;
mod job;
mod judges;
mod manifest;
mod options;
mod problem;
mod profile;
mod read;
mod settings;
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
pub use folder::{Demand, Expectation, Extras, FlagKey, ProblemFile, create_problem};
pub use formats::Format;
pub use info::{DerivedTime, PackageInfo, Requirement, Solution, SubtaskConstraints, TestRules};
pub use job::{JobError, SuiteJob, SuiteRequest, read_subtasks};
pub use judges::{Built, Compiler, Heap, Judge, Origin, Platform, TimeRule};
pub use manifest::Manifest;
pub use options::PackageOptions;
pub use read::purposes;
pub use solutions::is_example;
pub use statement::{LanguageCode, Statements};
