//! The table of a package's tests.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use maltius_solver::{Dialect, Outcome};

use super::problem::{Case, Problem};
use super::{Format, Package, solutions, subtasks};

/// The manifest's file name.
pub const MANIFEST: &str = "manifest.csv";

/// A header, and how to fill in a test's cell.
type Column = (&'static str, fn(&Problem, &Case) -> String);

const COLUMNS: [Column; 15] = [
    ("test", |_, case| case.number.to_string()),
    ("input", |problem, case| problem.format.packager().path_from_root(&case.input_path)),
    ("answer", |problem, case| problem.format.packager().path_from_root(&case.answer_path)),
    ("sample", |_, case| case.test.is_sample.to_string()),
    ("subtask", |problem, case| {
        problem.format.packager().scoring().map_or("", |_| subtasks::kind_of(case).name).into()
    }),
    ("maps", |_, case| case.test.maps.len().to_string()),
    ("escape", |_, case| count(case, Outcome::Escape)),
    ("catch", |_, case| count(case, Outcome::Catch)),
    ("draw", |_, case| count(case, Outcome::Draw)),
    ("purpose", |_, case| case.test.purpose.clone()),
    ("exposes", |_, case| case.test.exposes.join(" ")),
    ("format", |problem, _| problem.format.to_string()),
    ("dialect", |problem, _| problem.dialect.to_string()),
    ("seed", |problem, _| problem.seed.to_string()),
    ("version", |_, _| env!("CARGO_PKG_VERSION").into()),
];

fn count(case: &Case, outcome: Outcome) -> String {
    case.test.solutions.iter().filter(|solution| solution.outcome() == outcome).count().to_string()
}

pub fn write(problem: &Problem) -> Vec<u8> {
    let write = || -> csv::Result<Vec<u8>> {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(COLUMNS.map(|(header, _)| header))?;
        for case in &problem.cases {
            table.write_record(COLUMNS.map(|(_, cell)| cell(problem, case)))?;
        }
        Ok(table.into_inner().map_err(|error| error.into_error())?)
    };
    write().expect("rows of one length can be written to memory")
}

/// The manifest of an earlier package. It tells that package's files from anyone else's.
#[derive(Clone, Debug)]
pub struct Manifest {
    paths: BTreeSet<PathBuf>,
}

impl Manifest {
    /// `None` if this is no manifest of ours.
    pub fn read(csv: impl Read) -> Option<Manifest> {
        let mut table = csv::Reader::from_reader(csv);
        let headers = table.headers().ok()?;
        let column = |name| headers.iter().position(|header| header == name);
        let (input, answer, format) = (column("input")?, column("answer")?, column("format")?);
        column("exposes")?;
        let rows: Vec<_> = table.records().collect::<Result<_, _>>().ok()?;
        let format = Format::named(&rows.first()?[format])?;

        let blank = Problem::without_tests(format, Dialect::Single);
        let mut package = Package::without_manifest(&blank);
        package.add_note(MANIFEST, "");
        let mut paths: BTreeSet<PathBuf> = package.files.keys().map(PathBuf::from).collect();
        if let Some(extension) = format.packager().description_extension() {
            paths.extend(solutions::paths().map(PathBuf::from));
            paths.extend(rows.iter().map(|row| Path::new(&row[input]).with_extension(extension)));
        }
        paths.extend(rows.iter().flat_map(|row| [row[input].into(), row[answer].into()]));
        Some(Manifest { paths })
    }

    /// Whether the package has a file, or a folder, at this path from its root.
    pub fn covers(&self, path: &Path) -> bool {
        self.paths.range(path.to_path_buf()..).next().is_some_and(|own| own.starts_with(path))
    }
}
