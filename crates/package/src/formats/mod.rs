//! The judges' formats. Each has one file here that writes it, and one in `read/` that reads it.
//!
//! To add a format, write a file with a `PACKAGER`, and list that in [`Format::ALL`].

mod cms;
mod dmoj;
mod domjudge;
mod fps;
pub(super) mod hydro;
mod hydro_problem;
mod icpc;
mod kattis;
mod luogu;
mod plain;
mod polygon;
mod problem_package;

use std::fmt;
use std::str::FromStr;

use maltius_run::Expected;
use maltius_solver::UnknownName;

use super::files::MANIFEST;
use super::problem::Packager;
use super::profile::{Profile, Sharing};

pub(super) use fps::FILE as FPS_FILE;

/// The layout that some judge imports.
#[derive(Clone, Copy)]
pub struct Format(&'static Packager);

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[
        Format(&plain::PACKAGER),
        Format(&kattis::PACKAGER),
        Format(&icpc::PACKAGER),
        Format(&domjudge::PACKAGER),
        Format(&dmoj::PACKAGER),
        Format(&hydro::PACKAGER),
        Format(&luogu::PACKAGER),
        Format(&polygon::PACKAGER),
        Format(&fps::PACKAGER),
        Format(&hydro_problem::PACKAGER),
        Format(&cms::PACKAGER),
    ];

    /// The format with this [name](Format::name).
    pub(crate) fn named(name: &str) -> Option<Format> {
        Format::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        self.profile().name
    }

    /// Where in a package its manifest is, or `None` if it is among the [companions].
    ///
    /// [companions]: super::Package::companions
    pub fn manifest_path(self) -> Option<String> {
        self.profile().notes_folder.map(|folder| format!("{folder}{MANIFEST}"))
    }

    /// Whether the format is a version of the problem package format, with a statement, validators
    /// and solutions. Such a package's folder must have a [short name].
    ///
    /// [short name]: super::short_name
    pub(crate) fn is_problem_package(self) -> bool {
        self.profile().is_problem_package
    }

    /// Whether the judge imports one file that is no archive, as it does with `fps`.
    pub fn is_one_file(self) -> bool {
        self.profile().container == Some(fps::FILE)
    }

    /// Whether a package has the standard subtasks when the setter says nothing.
    pub fn is_scored_by_default(self) -> bool {
        self.profile().is_scored_by_default
    }

    /// Whether the judge imports and builds a solution that declares this verdict.
    pub fn imports_solution(self, expected: Expected) -> bool {
        (self.profile().imports_solution)(expected)
    }

    /// Whether a package with subtasks files each wrong solution by whether it passes one of them.
    pub fn needs_failed_tests(self) -> bool {
        self.profile().sharing == Some(Sharing::Folders)
    }

    pub(super) fn packager(self) -> &'static Packager {
        self.0
    }

    pub(super) fn profile(self) -> &'static Profile {
        &self.0.profile
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Format) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Format {}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Format, UnknownName> {
        Format::named(text).ok_or_else(|| UnknownName::new("format", text, Format::ALL))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
