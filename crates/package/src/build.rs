//! Makes a package from a suite and the setter's options.

use std::collections::BTreeMap;
use std::time::Duration;

use maltius_solver::Dialect;

use super::error::PackageError;
use super::files::{Contents, Files, MANIFEST, short_name};
use super::formats::Format;
use super::groups::{self, TestGroups};
use super::judges::TimeRule;
use super::options::{PackageOptions, default_time};
use super::problem::{Problem, most_maps, name_files};
use super::{archive, manifest, settings, text};
use maltius_sets::Test;
use maltius_suite::Suite;

/// The textbook solution takes about this long for each pair of open cells, or 20 ms for an empty
/// 30×30 map.
const TEXTBOOK_SECONDS_PER_PAIR: f64 = 25e-9;

/// A sum of time limits allows this much for each start of a program, as Java or Python need.
const START: Duration = Duration::from_millis(100);

/// A suite laid out for one judge. The same suite and options always give the same bytes.
#[derive(Clone, Debug)]
pub struct Package {
    /// The layout of the files.
    pub format: Format,
    /// What the judge imports.
    pub files: Files,
    /// What the setter needs as well, but the judge would refuse.
    pub companions: Files,
    /// Warnings for the setter.
    pub warnings: Vec<String>,
    /// What the setter should know about this judge, though nothing is wrong.
    pub notes: Vec<String>,
    /// The command that imports the package, up to the package's folder, if the judge has one.
    pub import_command: Option<&'static str>,
    /// The names of the package's subtasks.
    pub(super) subtasks: Vec<String>,
    /// The files that repeat others, each with its original. In a folder they are symbolic links.
    pub(super) links: BTreeMap<String, String>,
}

impl Package {
    /// Fails if the options are out of range, if a test's solutions are not those of its maps, or
    /// if the judge would not take the package.
    pub fn new(
        suite: &Suite,
        format: Format,
        options: &PackageOptions,
    ) -> Result<Package, PackageError> {
        let (profile, mut contents) = (format.profile(), Contents::default());
        let problem = plan(suite, format, options, &mut contents)?;
        (format.packager().write)(&problem, &mut contents);
        tell_of_pdfs(&problem, format, &mut contents);
        contents.notes.extend(summed_limit(&problem, format, options.summed_limit));
        let manifest = manifest::write(&problem, &settings::of(&problem, options), &contents);
        contents.add_private(profile.notes_folder, MANIFEST, manifest);

        let subtasks = problem.groups.into_iter().map(|group| group.name).collect();
        let Contents { files, companions, links, warnings, notes, import_command } = contents;
        let bytes = files.values().map(Vec::len).sum();
        match profile.caps.bytes {
            Some(most) if bytes > most => Err(PackageError::TooLarge { format, bytes, most }),
            _ => Ok(Package {
                format,
                files,
                companions,
                warnings,
                notes,
                import_command,
                subtasks,
                links,
            }),
        }
    }

    /// Makes the archive that the judge imports. If the judge wants the files inside one folder,
    /// that folder is called the [`short_name`] of `name`.
    pub fn zip(&self, name: &str) -> Vec<u8> {
        let is_folder = self.format.profile().zips_its_folder;
        archive::zip(&if is_folder { short_name(name) + "/" } else { String::new() }, &self.files)
    }

    /// The package as one file: its only file if the [format is one](Format::is_one_file), and
    /// otherwise its [archive](Package::zip).
    pub fn to_bytes(&self, name: &str) -> Vec<u8> {
        match self.files.values().next() {
            Some(only) if self.format.is_one_file() => only.clone(),
            _ => self.zip(name),
        }
    }
}

/// Checks the suite and the options, and works out what every format needs.
fn plan<'a>(
    suite: &'a Suite,
    format: Format,
    options: &'a PackageOptions,
    contents: &mut Contents,
) -> Result<Problem<'a>, PackageError> {
    let (profile, dialect) = (format.profile(), suite.dialect);
    let mut limits = options.check(format, dialect, suite.tests.len())?;
    for (number, test) in (1..).zip(&suite.tests) {
        if let Some(fault) = fault_of(test, dialect) {
            return Err(PackageError::UnsoundTest { number, fault });
        }
    }

    let subtasks = options.subtasks_in(format);
    let TestGroups { groups, warnings } = match profile.sharing {
        Some(sharing) => groups::arrange(
            &subtasks,
            options.sample_group.as_deref(),
            &suite.tests,
            profile,
            sharing,
        )?,
        None if subtasks.is_empty() => TestGroups::default(),
        None => {
            let warning = format!(
                "the format {format} does not support subtasks or points, so they are left out"
            );
            TestGroups { groups: Vec::new(), warnings: vec![warning] }
        }
    };
    contents.warnings.extend(warnings);
    if options.limits.time.is_none() {
        limits.time = default_time(format, dialect, groups::runs(&groups).max(suite.tests.len()));
    }

    let (statements, most_maps) = (&options.statements, most_maps(&suite.tests, dialect));
    statements.warn(contents);
    contents.warnings.extend(heaviest_test(&suite.tests, limits.time));
    Ok(Problem {
        profile,
        dialect,
        seed: suite.seed,
        author: options.author.as_deref().map(text::line),
        editions: statements.editions(options.title.as_deref(), dialect, most_maps),
        statements,
        typst: options.typst.as_deref(),
        has_setters_work: statements.are_own() || options.solutions.is_some(),
        limits,
        tests: &suite.tests,
        files: name_files(&suite.tests, &groups, profile),
        groups,
        solutions: options.solutions.as_deref(),
        compilers: &options.compilers,
    })
}

/// Names each of the setter's PDFs that the format has found no place for.
fn tell_of_pdfs(problem: &Problem, format: Format, contents: &mut Contents) {
    for (language, pdf) in &problem.statements.pdfs {
        if contents.files.values().any(|file| file == pdf) {
            continue;
        }
        let fact = format!("format {format} cannot hold your PDF statement ({language})");
        match problem.statements.texts.iter().any(|text| text.language == *language) {
            true => contents.note(format!("The {fact}.")),
            false => contents.warn(format!("the {fact}; give that statement in Markdown too")),
        }
    }
}

/// Says which time limit to set at a judge that applies it to the sum over all tests. Unless one was
/// `measured`, the limit allows four times what the textbook method needs.
fn summed_limit(problem: &Problem, format: Format, measured: Option<Duration>) -> Option<String> {
    // A plain folder is not meant for any one judge.
    let mut judges = format.platforms().filter(|_| format.name() != "plain");
    let judge = judges.find(|judge| judge.time == TimeRule::AllTests)?.name;
    let textbook: Duration = problem.tests.iter().map(|test| 4 * textbook_time(test) + START).sum();
    let limit = measured.unwrap_or(textbook).max(problem.limits.time);
    let seconds = limit.as_secs_f64().ceil();
    Some(format!(
        "{judge} applies the time limit to all tests together. If you import this package into \
         {judge}, set the time limit there to {seconds} s."
    ))
}

fn textbook_time(test: &Test) -> Duration {
    let pairs: usize = test.maps().map(|map| map.layout().open().len().pow(2)).sum();
    Duration::from_secs_f64(pairs as f64 * TEXTBOOK_SECONDS_PER_PAIR)
}

/// Returns a warning if the textbook solution may exceed the time limit on some test. This can
/// happen when the setter includes a long file.
fn heaviest_test(tests: &[Test], time_limit: Duration) -> Option<String> {
    let (time, number) = tests.iter().map(textbook_time).zip(1..).max()?;
    let seconds = time.as_secs_f64();
    (time > time_limit).then(|| {
        format!(
            "test {number} holds so many large maps that the textbook solver may need {seconds:.1} s, \
             but the time limit is {time_limit:?}; raise --time-limit, or split the file"
        )
    })
}

/// Why a judge must not be given the test in a suite of this dialect.
fn fault_of(test: &Test, dialect: Dialect) -> Option<&'static str> {
    if test.outcomes().is_empty() {
        Some("has no map")
    } else if test.outcomes().len() > 1 && !dialect.holds_many() {
        Some("has several maps, but the input format allows only one")
    } else if !test.maps().all(|map| map.is_valid()) {
        Some("has a map in which a player cannot reach every exit")
    } else if test.dialect() != dialect {
        Some("has a different input format from the other tests")
    } else {
        None
    }
}
