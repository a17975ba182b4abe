//! The manifest is a CSV table of a package's tests. One column is the record, which lists
//! every file that we wrote with a digest of its contents.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Read;
use std::time::Duration;

use csv::StringRecord;
use maltius_run::LimitOverrides;
use maltius_solver::{Dialect, Outcome};

use super::files::{Contents, MANIFEST, STATEMENT, stem};
use super::formats::Format;
use super::problem::Problem;
use super::settings::Settings;
use super::text;

/// No manifest of ours comes near this size.
const MOST_BYTES: u64 = 16 << 20;

/// The column that lists files as `DIGEST:PATH`, each in the row of its test or else in the first.
const RECORD: &str = "written";

/// In the first row, this column holds as JSON the settings that have no column of their own.
const SETTINGS: &str = "settings";

/// In the record, this goes before the name of a file that lies beside the package.
pub const BESIDE: &str = "../";

/// This placeholder is recorded for a file that belongs to the setter. It also takes the place of
/// the manifest's own digest while that digest is computed.
const NO_DIGEST: &str = "0000000000000000";

/// The separators with which spreadsheets save a table.
const SEPARATORS: [u8; 3] = *b",;\t";

/// A spreadsheet keeps this many digits of a number, and writes zeros for the rest.
const EXACT_DIGITS: usize = 15;

/// The header of a column, and a function that gives the cell of the test with some index.
type Column = (&'static str, fn(&Problem, usize) -> String);

const COLUMNS: [Column; 19] = [
    ("test", |_, test| (test + 1).to_string()),
    ("input", |problem, test| from_root(problem, &problem.files[test].input)),
    ("answer", |problem, test| from_root(problem, &problem.files[test].answer)),
    ("sample", |problem, test| problem.tests[test].is_sample.to_string()),
    ("subtask", |problem, test| text::cell(subtasks(problem, test).first().unwrap_or(&""))),
    ("maps", |problem, test| problem.tests[test].outcomes().len().to_string()),
    ("escape", |problem, test| count(problem, test, Outcome::Escape)),
    ("catch", |problem, test| count(problem, test, Outcome::Catch)),
    ("draw", |problem, test| count(problem, test, Outcome::Draw)),
    ("purpose", |problem, test| text::cell(&problem.tests[test].purpose)),
    ("exposes", |problem, test| problem.tests[test].exposes.join(" ")),
    ("format", |problem, _| problem.profile.name.into()),
    ("dialect", |problem, _| problem.dialect.to_string()),
    ("seed", |problem, _| problem.seed.to_string()),
    ("version", |_, _| env!("CARGO_PKG_VERSION").into()),
    ("subtasks", |problem, test| text::cell(&subtasks(problem, test).join(" "))),
    ("repeats", |problem, test| {
        let copies = problem.copies().iter().filter(|copy| copy.test == test);
        copies.map(|copy| copy.input.as_str()).collect::<Vec<_>>().join(" ")
    }),
    ("time_limit_seconds", |problem, _| problem.seconds()),
    ("memory_limit_mib", |problem, _| problem.limits.memory_mib.to_string()),
];

/// Returns a test's path, starting with the archive or XML file that holds it if there is one.
fn from_root(problem: &Problem, path: &str) -> String {
    problem.profile.container.map_or(path.into(), |container| format!("{container}/{path}"))
}

/// Returns the names of the subtasks whose constraints the test meets.
fn subtasks<'a>(problem: &'a Problem, test: usize) -> Vec<&'a str> {
    let subtasks = problem.groups.iter().filter(|group| group.constraints.is_some());
    let kept = subtasks.filter(|group| group.required.contains(&test));
    kept.map(|group| group.name.as_str()).collect()
}

fn count(problem: &Problem, test: usize, outcome: Outcome) -> String {
    problem.tests[test].outcomes().iter().filter(|&&it| it == outcome).count().to_string()
}

/// Returns a hash that is long enough to notice any edit.
pub fn digest(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()[..NO_DIGEST.len()].into()
}

/// The manifest's own path, as the record has it.
fn own_path(notes_folder: Option<&str>) -> String {
    format!("{}{MANIFEST}", notes_folder.unwrap_or(BESIDE))
}

/// Writes the manifest. All other files of the package must be in `contents` already.
pub fn write(problem: &Problem, settings: &Settings, contents: &Contents) -> Vec<u8> {
    let rows_by_stem: HashMap<&str, usize> = problem
        .files
        .iter()
        .flat_map(|it| [&it.input, &it.answer].map(|path| (stem(path), it.test)))
        .collect();
    let mut settings = serde_json::to_string(settings).expect("texts can be written as JSON");
    let own = own_path(problem.profile.notes_folder);
    let mut records = vec![Vec::new(); problem.tests.len().max(1)];
    records[0].push(entry(NO_DIGEST, &own));
    for (prefix, files) in [("", &contents.files), (BESIDE, &contents.companions)] {
        for (path, bytes) in files {
            let row = rows_by_stem.get(stem(path)).copied().unwrap_or(0);
            records[row].push(entry(&digest(bytes), &format!("{prefix}{path}")));
        }
    }
    let mut write = || -> csv::Result<Vec<u8>> {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(COLUMNS.iter().map(|(header, _)| header).chain([&RECORD, &SETTINGS]))?;
        for (test, record) in records.iter().enumerate().take(problem.tests.len()) {
            let cells = COLUMNS.iter().map(|(_, cell)| cell(problem, test));
            table.write_record(cells.chain([record.join(" "), std::mem::take(&mut settings)]))?;
        }
        Ok(table.into_inner().map_err(|error| error.into_error())?)
    };
    let blank = write().expect("rows of one length can be written to memory");
    with_own_digest(&String::from_utf8_lossy(&blank), &own)
}

/// A file's entry in the record. Spaces separate the entries, so a path may hold none.
fn entry(digest: &str, path: &str) -> String {
    format!("{digest}:{}", path.replace('%', "%25").replace(' ', "%20"))
}

/// The manifest with its own digest filled in, so that an edit to it is noticed too.
fn with_own_digest(blank: &str, own_path: &str) -> Vec<u8> {
    let own_digest = digest(blank.as_bytes());
    blank.replacen(&entry(NO_DIGEST, own_path), &entry(&own_digest, own_path), 1).into()
}

/// The manifest of an earlier package. It tells that package's files from anyone else's.
#[derive(Clone, Debug)]
pub struct Manifest {
    pub(super) format: Format,
    pub(super) dialect: Option<Dialect>,
    pub(super) limits: LimitOverrides,
    /// The path of each file, with its digest unless the first release wrote it and recorded none.
    pub(super) files: BTreeMap<String, Option<String>>,
    /// The seed. The error is the text of its cell, if a spreadsheet may have changed the number.
    pub(super) seed: Result<u64, String>,
    /// The settings of the package, as far as the manifest records them.
    pub(super) settings: Settings,
    /// The stems of the tests' files.
    tests: BTreeSet<String>,
    /// The stems of the tests' copies.
    repeats: BTreeSet<String>,
    /// The purpose of each input and of each copy, by the [`plain_path`] inside any container.
    purposes: HashMap<String, String>,
}

impl Manifest {
    /// Reads a manifest as we write it or as a spreadsheet saves it. The result is `None` if this is
    /// no manifest of ours.
    pub fn read(csv: impl Read) -> Option<Manifest> {
        let mut bytes = Vec::new();
        csv.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
        let text = maltius_sets::text(&bytes);
        let (headers, rows) = SEPARATORS.iter().find_map(|&separator| table(&text, separator))?;
        let cell = |row: usize, name: &str| {
            let column = headers.iter().position(|header| header.eq_ignore_ascii_case(name))?;
            Some(rows.get(row)?.get(column).unwrap_or_default())
        };
        let number = |name: &str| cell(0, name)?.replace(',', ".").parse::<f64>().ok();
        let seconds = number("time_limit_seconds");
        let recorded =
            (0..rows.len()).find_map(|row| serde_json::from_str(cell(row, SETTINGS)?).ok());
        let mut settings: Settings = recorded.unwrap_or_default();
        let in_columns = [
            ("format", cell(0, "format").map(String::from)),
            ("dialect", cell(0, "dialect").map(String::from)),
            ("tests", Some(rows.len().to_string())),
            ("time-limit", seconds.map(|seconds| format!("{seconds} s"))),
            ("memory-limit", number("memory_limit_mib").map(|mib| format!("{mib} MiB"))),
        ];
        settings.extend(in_columns.into_iter().filter_map(|(name, it)| Some((name.into(), it?))));
        let mut manifest = Manifest {
            settings,
            format: Format::named(cell(0, "format")?)?,
            dialect: cell(0, "dialect").and_then(|name| name.parse().ok()),
            limits: LimitOverrides {
                time: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
                memory_mib: number("memory_limit_mib").map(|mib| mib as u64),
                stack_mib: None,
            },
            files: BTreeMap::new(),
            seed: Err(String::new()),
            tests: BTreeSet::new(),
            repeats: BTreeSet::new(),
            purposes: HashMap::new(),
        };
        let (unrecorded, description) = unrecorded_files(manifest.format);
        for row in 0..rows.len() {
            let (input, answer) = (cell(row, "input")?, cell(row, "answer")?);
            let repeats = cell(row, "repeats").unwrap_or_default().split_whitespace();
            manifest.repeats.extend(repeats.clone().map(|copy| stem(copy).into()));
            let container = manifest.format.profile().container.unwrap_or_default();
            for path in repeats.clone().chain([input.trim_start_matches(container)]) {
                let purpose = cell(row, "purpose").map(String::from);
                manifest.purposes.extend(purpose.map(|purpose| (plain_path(path), purpose)));
            }
            manifest.tests.extend(repeats.chain([input, answer]).map(|input| stem(input).into()));
            match cell(row, RECORD) {
                Some(record) => manifest.files.extend(record.split(' ').filter_map(read_entry)),
                None if manifest.format.profile().container.is_some() => {}
                None => {
                    let note = description.map(|extension| format!("{}.{extension}", stem(input)));
                    let paths = [input.into(), answer.into()].into_iter().chain(note);
                    manifest.files.extend(paths.map(|path| (path, None)));
                }
            }
        }
        if cell(0, RECORD).is_none() {
            manifest.files.extend(unrecorded.into_iter().map(|path| (path, None)));
        }
        let is_unchanged = manifest.records(&manifest.own_path(), &bytes);
        let seeds = (0..rows.len()).filter_map(|row| cell(row, "seed"));
        manifest.seed = read_seed(seeds.collect(), is_unchanged);
        Some(manifest)
    }

    /// The purpose of the test whose input has this path, which may start above the package.
    pub(super) fn purpose(&self, path: &str) -> Option<&str> {
        let path = plain_path(path);
        let mut ends = std::iter::successors(Some(&path[..]), |end| Some(end.split_once('/')?.1));
        ends.find_map(|end| self.purposes.get(end)).map(String::as_str)
    }

    /// Whether the manifest has digests of its files, which the first release did not write.
    pub(super) fn has_record(&self) -> bool {
        self.files.values().any(Option::is_some)
    }

    /// The path of each test's files, without an extension.
    pub(super) fn tests(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(String::as_str)
    }

    /// Whether the file at this path belongs to one test, as its input, answer or description.
    pub(super) fn is_test(&self, path: &str) -> bool {
        self.tests.contains(stem(path))
    }

    /// Whether the file at this path is a further subtask's copy of an input or an answer.
    pub(super) fn is_repeat(&self, path: &str) -> bool {
        self.repeats.contains(stem(path))
    }

    /// Whether the file at this path belongs to one test, or holds all of them.
    #[cfg(unix)]
    pub(super) fn holds_tests(&self, path: &str) -> bool {
        self.is_test(path) || self.format.profile().container == Some(path)
    }

    pub(super) fn own_path(&self) -> String {
        own_path(self.format.profile().notes_folder)
    }

    /// Erases the digests of these files from the manifest's text, so that later runs treat the
    /// files as the setter's.
    pub(super) fn without_digests<'a>(
        &self,
        text: &[u8],
        paths: impl IntoIterator<Item = &'a str>,
    ) -> Vec<u8> {
        let (mut text, own) = (String::from_utf8_lossy(text).into_owned(), self.own_path());
        // A quotation mark in a path is doubled in the table.
        let quoted = |digest: &str, path: &str| entry(digest, path).replace('"', "\"\"");
        let mut erase = |path: &str| {
            if let Some(Some(digest)) = self.files.get(path) {
                text = text.replace(&quoted(digest, path), &quoted(NO_DIGEST, path));
            }
        };
        paths.into_iter().for_each(&mut erase);
        erase(&own);
        with_own_digest(&text, &own)
    }

    /// Whether the record has these bytes at this path. Line ends that were turned to CRLF, as git
    /// does on Windows, are no edit.
    pub(super) fn records(&self, path: &str, bytes: &[u8]) -> bool {
        let Some(Some(recorded)) = self.files.get(path) else { return false };
        let as_written = |text: &str| match text.replace("\r\n", "\n") {
            text if path == self.own_path() => text.replacen(recorded, NO_DIGEST, 1),
            text => text,
        };
        digest(bytes) == *recorded
            || str::from_utf8(bytes).is_ok_and(|it| digest(as_written(it).as_bytes()) == *recorded)
    }
}

/// The path without zeros at the start of its parts, since the tests of an FPS file are loaded
/// without them.
fn plain_path(path: &str) -> String {
    let parts = path.split(['/', '\\']).filter(|part| !part.is_empty());
    parts.map(|part| part.trim_start_matches('0')).collect::<Vec<_>>().join("/")
}

/// The headers and the rows that are not empty, if the text is a manifest with this separator.
fn table(text: &str, separator: u8) -> Option<(StringRecord, Vec<StringRecord>)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut rows = reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    let headers = rows.find(|row| row.iter().any(|cell| cell.eq_ignore_ascii_case("exposes")))?;
    Some((headers, rows.filter(|row| !row.as_slice().is_empty()).collect()))
}

/// Reads the seed from its column. The error is the cells' text, if they differ or may be rounded.
fn read_seed(mut cells: BTreeSet<&str>, is_unchanged: bool) -> Result<u64, String> {
    cells.remove("");
    let text = cells.into_iter().take(2).collect::<Vec<_>>().join(" and ");
    // A spreadsheet may add a decimal part of zeros, and put marks between the thousands.
    let mut groups: Vec<&str> = text.split([',', '.', '\'', ' ', '\u{a0}', '\u{202f}']).collect();
    if matches!(groups[..], [_, .., "0" | "00"]) {
        groups.pop();
    }
    let (digits, is_whole) = (groups.concat(), groups[1..].iter().all(|group| group.len() == 3));
    let may_be_rounded = !is_unchanged && digits.len() > EXACT_DIGITS && digits.ends_with('0');
    digits.parse().ok().filter(|_| is_whole && !may_be_rounded).ok_or(text)
}

fn read_entry(entry: &str) -> Option<(String, Option<String>)> {
    let (digest, word) = entry.split_once(':')?;
    Some((word.replace("%20", " ").replace("%25", "%"), Some(digest.into())))
}

/// The files other than tests that the first release could write in a format, and the extension of
/// the description that it put beside each test. That release kept no record, so this never changes.
fn unrecorded_files(format: Format) -> (BTreeSet<String>, Option<&'static str>) {
    const SOLUTIONS: &str = "accepted/guard_sets.py accepted/retrograde.cpp \
        time_limit_exceeded/sweeps.cpp wrong_answer/dead_ends.py wrong_answer/depth_limit.cpp \
        wrong_answer/escape_on_arrival.cpp wrong_answer/no_staying.cpp wrong_answer/race_only.py \
        wrong_answer/safe_cell.cpp wrong_answer/stale_exits.cpp";
    const INVALID_INPUTS: &str = "army_walled_off blank_line carriage_returns count_of_cases \
        exit_walled_off leading_zero missing_row no_army no_exit no_map no_queen queen_walled_off \
        short_row sides_swapped too_wide trailing_space two_armies two_queens unknown_character \
        no_last_line_end too_high too_many_maps wrong_ending";
    const LEGACY: &str = ".timelimit problem_statement/problem.en.tex";

    let (lists, description): (&[&str], _) = match format.name() {
        "kattis" => (&[LEGACY], Some("desc")),
        "domjudge" => (&[LEGACY, "domjudge-problem.ini problem.html"], Some("desc")),
        "icpc" => (&["statement/problem.en.tex answer_validators/validate.py"], Some("yaml")),
        "dmoj" => (&["init.yml tests.zip"], None),
        "hydro" => (&["config.yaml"], None),
        "luogu" => (&["config.yml"], None),
        _ => (&[], None),
    };
    let notes_folder = format.profile().notes_folder;
    let mut paths: BTreeSet<String> =
        lists.iter().flat_map(|list| list.split(' ')).map(String::from).collect();
    paths.insert(own_path(notes_folder));
    if format.is_problem_package() {
        paths.extend(["problem.yaml".into(), "input_validators/validate.py".into()]);
        paths.extend(SOLUTIONS.split(' ').map(|path| format!("submissions/{path}")));
    } else {
        paths.insert(format!("{}{STATEMENT}", notes_folder.unwrap_or(BESIDE)));
    }
    if format.name() == "icpc" {
        paths.extend(INVALID_INPUTS.split(' ').map(|name| format!("data/invalid_input/{name}.in")));
    }
    (paths, description)
}
