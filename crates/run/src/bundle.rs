//! Putting the headers of a C or C++ solution into its source file.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// No judge takes a larger source file.
const MOST_BYTES: usize = 8 << 20;

/// The text of the first file, in which each `#include` of one of the others is replaced by that
/// file's text. The caller must check that the result builds, since the source is not parsed.
pub fn bundle(files: &[PathBuf]) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    append(files, &mut vec![0], &mut text)?;
    Some(text)
}

/// Appends a file. `open` has its index last, after the indices of the files that include it.
fn append(files: &[PathBuf], open: &mut Vec<usize>, text: &mut Vec<u8>) -> Option<()> {
    let index = *open.last()?;
    let (file, mut bytes) = (File::open(&files[index]).ok()?, Vec::new());
    let mut decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    decoded.read_to_end(&mut bytes).ok()?;
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let is_once = |line: &[u8]| directive(line, "pragma").is_some_and(|it| it.starts_with("once"));
    let has_guard = lines().any(is_once);
    if has_guard {
        text.extend(
            format!("#ifndef BUNDLED_FILE_{index}\n#define BUNDLED_FILE_{index}\n").bytes(),
        );
    }
    for line in lines().filter(|line| !is_once(line)) {
        match included(line, &files[index], files) {
            // The guard of a file that includes itself, directly or not, makes it empty there.
            Some(other) if open.contains(&other) => {}
            Some(other) => {
                open.push(other);
                append(files, open, text)?;
                open.pop();
            }
            None => text.extend(line),
        }
    }
    if !text.ends_with(b"\n") {
        text.push(b'\n');
    }
    if has_guard {
        text.extend(b"#endif\n");
    }
    (text.len() <= MOST_BYTES).then_some(())
}

/// What follows `#` and the word, if the line starts with them.
fn directive(line: &[u8], word: &str) -> Option<String> {
    let line = String::from_utf8_lossy(line);
    Some(line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(word)?.trim().into())
}

/// The index of the file that a line of `includer` includes.
fn included(line: &[u8], includer: &Path, files: &[PathBuf]) -> Option<usize> {
    let rest = directive(line, "include")?;
    let name = rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
    let beside = fs::canonicalize(includer.with_file_name(name)).ok();
    let is_beside = |file: &PathBuf| beside.is_some() && fs::canonicalize(file).ok() == beside;
    let near = files.iter().position(is_beside).filter(|_| rest.starts_with('"'));
    near.or_else(|| files.iter().position(|file| file.ends_with(name)))
}

#[test]
fn headers_are_put_in_place_and_keep_their_guards() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    let files = [
        ("a.cpp", "#include <vector>\n # include <b.h> // ours\nint main() {}\n"),
        ("lib/b.h", "\u{feff}#pragma once\n#include \"../c.tpp\"\nint b;"),
        ("c.tpp", "#include \"lib/b.h\"\nint c;\n"),
    ]
    .map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    });
    assert_eq!(
        String::from_utf8(bundle(&files).unwrap()).unwrap(),
        "#include <vector>\n#ifndef BUNDLED_FILE_1\n#define BUNDLED_FILE_1\nint c;\nint b;\n#endif\n\
         int main() {}\n"
    );
}
