//! The table of formats.

mod dmoj;
mod domjudge;
mod hydro;
mod icpc;
mod kattis;
mod luogu;
mod plain;
mod problem_package;

use std::fmt;
use std::time::Duration;

use super::Package;
use super::problem::Problem;
use super::subtasks::Scoring;

/// The layout that some judge imports.
#[derive(Clone, Copy)]
pub struct Format(&'static dyn Packager);

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[
        Format(&plain::Plain),
        Format(&kattis::Kattis),
        Format(&icpc::Icpc),
        Format(&domjudge::Domjudge),
        Format(&dmoj::Dmoj),
        Format(&hydro::Hydro),
        Format(&luogu::Luogu),
    ];

    /// The format with this [name](Format::name).
    pub fn named(name: &str) -> Option<Format> {
        Format::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Where in a package its manifest is. `None` if it is among the [companions].
    ///
    /// [companions]: Package::companions
    pub fn manifest_path(self) -> Option<String> {
        self.0.notes_folder().map(|folder| format!("{folder}{}", super::MANIFEST))
    }

    /// Whether it is a version of the problem package format, with a statement, validators and
    /// solutions. Such a package's folder must have a [short name].
    ///
    /// [short name]: super::short_name
    pub fn is_problem_package(self) -> bool {
        self.0.description_extension().is_some()
    }

    pub(super) fn packager(self) -> &'static dyn Packager {
        self.0
    }
}

pub trait Packager: Sync {
    fn name(&self) -> &'static str;

    /// Where a test's input and answer go. Its number comes padded with zeros.
    fn paths(&self, number: &str, _is_sample: bool) -> [String; 2] {
        ["in", "out"].map(|extension| format!("{number}.{extension}"))
    }

    /// Adds what the judge imports.
    fn write(&self, problem: &Problem, package: &mut Package);

    /// One of [`Packager::paths`], through the archive that holds it, if any.
    fn path_from_root(&self, path: &str) -> String {
        path.into()
    }

    /// The start of the path of a file for the setter. `None` if the judge takes no such file.
    fn notes_folder(&self) -> Option<&'static str> {
        Some("")
    }

    /// Of the file beside each test that says what it is for. Only problem packages have one.
    fn description_extension(&self) -> Option<&'static str> {
        None
    }

    /// `None` if the format has no subtasks.
    fn scoring(&self) -> Option<Scoring> {
        None
    }

    /// Whether an archive holds one folder, rather than that folder's contents.
    fn zips_its_folder(&self) -> bool {
        false
    }

    fn caps(&self) -> Caps {
        Caps::default()
    }
}

/// The most that a judge takes.
#[derive(Default)]
pub struct Caps {
    pub tests: Option<usize>,
    pub bytes: Option<usize>,
    /// The time limits of all tests together.
    pub summed_time: Option<Duration>,
}

impl PartialEq for Format {
    fn eq(&self, other: &Format) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Format {}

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
