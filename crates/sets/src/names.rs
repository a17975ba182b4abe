//! What a file's name suggests about its role.

use std::path::{Path, PathBuf};

const INPUT_WORDS: &str = "in ins inp input inputs stdin dat";
const ANSWER_WORDS: &str = "out outs output outputs stdout ans answer answers expected exp expect \
                            sol res result results ok correct";
/// Extensions of prose, settings and source code, which may quote maps but are no tests.
const DOCUMENTS: &str = "md rst tex html htm css svg xml json yaml yml toml ini cfg conf csv tsv \
                         desc hint log ipynb c cc cpp cxx h hpp java kt py rs go js ts cs pas sh bat";
const DOCUMENT_STEMS: &str = "readme license makefile";
const BACKUPS: &str = "bak orig old swp";

/// The folders in which a problem package keeps the cases that test its validators.
const VALIDATOR_CASES: &str =
    "invalid_input invalid_inputs invalid_answer invalid_output valid_output";
/// The file that marks a kind of package, and the folders beside it that hold no tests.
const PACKAGES: [(&str, &str); 3] = [
    (
        "problem.yaml",
        "attachments generators problem_statement statement submissions input_validators \
         output_validator output_validators include additional_file std",
    ),
    ("problem.xml", "files statements statement-sections solutions scripts stresses"),
    ("task.yaml", "att statement gen sol check"),
];

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|own| own.eq_ignore_ascii_case(word))
}

/// The path as text, without an extension that only tells its compression.
pub fn plain(path: &Path) -> String {
    let is_compressed = has_extension(path, "gz xz bz2 zst lz4");
    let path = if is_compressed { path.with_extension("") } else { path.into() };
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn has_extension(path: &Path, extensions: &str) -> bool {
    path.extension().is_some_and(|own| is_among(&own.to_string_lossy(), extensions))
}

/// Whether the extension, before any for compression, is among these words.
pub fn ends_in(path: &Path, extensions: &str) -> bool {
    has_extension(Path::new(&plain(path)), extensions)
}

/// Hidden files include the `._01.in` that macOS adds for each file of an archive.
pub fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part != ".." && part.as_encoded_bytes().starts_with(b"."))
}

pub fn is_document(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    has_extension(path, DOCUMENTS) || is_among(&stem, DOCUMENT_STEMS)
}

pub fn is_backup(path: &Path) -> bool {
    has_extension(path, BACKUPS) || path.as_os_str().as_encoded_bytes().ends_with(b"~")
}

pub fn suggests_an_answer(path: &Path) -> bool {
    ends_in(path, "a o") || words(&plain(path)).iter().any(|word| is_among(word, ANSWER_WORDS))
}

/// Whether the word says only that a file is an input, or that it is an answer.
pub fn is_role(word: &str) -> bool {
    is_among(word, INPUT_WORDS) || is_among(word, ANSWER_WORDS)
}

/// Returns the folder above `path` in which a package keeps files that are not tests, if any.
pub fn folder_without_tests(path: &Path, exists: impl Fn(PathBuf) -> bool) -> Option<&Path> {
    path.ancestors().skip(1).find(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let is_in_package = |(mark, folders): &(&str, &str)| {
            is_among(&name, folders) && exists(folder.with_file_name(mark))
        };
        is_among(&name, VALIDATOR_CASES) || PACKAGES.iter().any(is_in_package)
    })
}

/// The runs of letters and of digits in a name. A capital after a small letter starts a new run.
pub fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for run in name.split(|symbol: char| !symbol.is_alphanumeric()) {
        let mut start = 0;
        for (before, (at, symbol)) in run.chars().zip(run.char_indices().skip(1)) {
            let is_hump = before.is_lowercase() && symbol.is_uppercase();
            if is_hump || before.is_ascii_digit() != symbol.is_ascii_digit() {
                words.push(&run[start..at]);
                start = at;
            }
        }
        words.extend(Some(&run[start..]).filter(|word| !word.is_empty()));
    }
    words
}

/// Returns the path with `0` in place of each number, which is the same for a series of files.
pub fn series(path: &Path) -> Option<String> {
    let name = plain(path);
    let mut symbols: Vec<char> =
        name.chars().map(|symbol| if symbol.is_ascii_digit() { '0' } else { symbol }).collect();
    symbols.dedup_by(|a, b| *a == '0' && *b == '0');
    symbols.contains(&'0').then(|| symbols.into_iter().collect())
}

#[test]
fn a_name_splits_at_marks_digits_and_humps() {
    assert_eq!(words("big_ring/inA012.txt"), ["big", "ring", "in", "A", "012", "txt"]);
    assert_eq!(series(Path::new("g1/in012.txt.gz")).as_deref(), Some("g0/in0.txt"));
    assert_eq!(series(Path::new("notes.txt")), None);
}
