//! Any file loads as a test set or gives an error. Both ways of loading find the same inputs, and
//! no answer is given to two of them.

#![no_main]

use std::collections::HashSet;

use maltius_sets::{Batches, Inputs, TestSet};

/// Packs a list of names as a tar archive, so that the fuzzer can vary the names freely. The first
/// letter of each line tells what the file holds, and each answer holds its own number.
fn archive(listing: &str) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (number, line) in listing.lines().enumerate() {
        let Some((kind, name)) = line.split_at_checked(1) else { continue };
        let text = match kind {
            "i" => "3 1\nAQE\n".into(),
            "a" => format!("Queen can escape.\n{number}\n"),
            _ => format!("{number}\n"),
        };
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        // The builder refuses some names, such as those with `..`, and those files are left out.
        let _ = archive.append_data(&mut header, name, text.as_bytes());
    }
    archive.into_inner().unwrap()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let listing = bytes.strip_prefix(b"names\n").map(String::from_utf8_lossy);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, listing.as_deref().map_or(bytes.into(), archive)).unwrap();
    let paths = [file.path().into()];
    let Ok(set) = TestSet::load(&paths) else { return };

    let inputs = Inputs::new(&paths).unwrap();
    assert!(inputs.iter().map(ToString::to_string).eq(set.tests.iter().map(|test| &*test.name)));
    let streamed: Result<Vec<_>, _> = Batches::new(&inputs, 7).collect();
    let streamed = streamed.map(|batches| batches.into_iter().flat_map(|batch| batch.maps));
    let held: Result<Vec<_>, _> =
        set.tests.iter().map(|test| test.maps().collect::<Result<Vec<_>, _>>()).collect();
    assert_eq!(streamed.ok().map(Vec::from_iter), held.ok().map(|maps| maps.concat()));

    if listing.is_some() {
        let mut seen = HashSet::new();
        let answers = set.tests.iter().filter_map(|test| test.answer.as_ref());
        assert!(answers.filter(|answer| !answer.starts_with(b"3 1")).all(|it| seen.insert(it)));
    }
});
