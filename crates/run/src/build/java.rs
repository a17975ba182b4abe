//! What Java needs beyond a line in the table of languages.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// What `javac` says of a public class whose file has another name.
const MISNAMED: &str = "should be declared in a file named ";
/// How a class file spells the name `main`, and the type of that method.
const MAIN_METHOD: [&[u8]; 2] = [b"\x01\x00\x04main", b"([Ljava/lang/String;)V"];

/// Returns the file name that `javac` demands for the source. Judges rename each submission, so
/// people often keep a `public class Main` in a file of any name.
pub fn demanded_name(complaint: &str) -> Option<&str> {
    complaint.split_once(MISNAMED)?.1.split_whitespace().next()
}

/// Returns the full name of the compiled class that has `main`. If several classes have one, the
/// class that is named like the source is preferred, and then `Main`.
pub fn main_class(classes: &Path, source: &Path) -> Option<String> {
    let has_main = |file: &Path| {
        let bytes = fs::read(file).unwrap_or_default();
        MAIN_METHOD.iter().all(|text| bytes.windows(text.len()).any(|window| window == *text))
    };
    let files = WalkDir::new(classes).sort_by_file_name().into_iter().flatten();
    let file = files
        .map(walkdir::DirEntry::into_path)
        .filter(|file| file.extension() == Some("class".as_ref()) && has_main(file))
        .min_by_key(|file| (file.file_stem() != source.file_stem(), !file.ends_with("Main.class")))?
        .with_extension("");
    let parts = file.strip_prefix(classes).ok()?.iter().map(|part| part.to_string_lossy());
    Some(parts.collect::<Vec<_>>().join("."))
}
