//! Finds what each test of a set is for.

use std::fs::File;
use std::path::Path;

use maltius_sets::{TestFile, TestSet, text};

use crate::destination::beside;
use crate::files::MANIFEST;
use crate::manifest::Manifest;

/// The purpose of each test of a set that was loaded from `path`, where one is stated.
///
/// A purpose comes from a suite's manifest, in the package or beside it. Failing that, it comes from
/// the test's `.desc` file, which Kattis packages have.
pub fn purposes(set: &TestSet, path: &Path) -> Vec<Option<String>> {
    // Each manifest goes with the start of the names of its tests.
    let mut manifests = Vec::new();
    for tree in &set.trees {
        for inner in tree.paths().filter(|inner| inner.ends_with(MANIFEST)) {
            let folder = inner.ancestors().skip(1).find(|folder| !folder.ends_with("about"));
            let manifest = tree.read(inner).ok().and_then(|bytes| Manifest::read(&bytes[..]));
            manifests.extend(folder.map(|folder| tree.name_of(folder)).zip(manifest));
        }
    }
    let path = path.canonicalize().unwrap_or_default();
    let names = [beside(&path, MANIFEST), path.with_extension(MANIFEST)];
    let files = names.iter().filter(|name| name.is_file()).flat_map(File::open);
    manifests.extend(files.filter_map(Manifest::read).map(|manifest| (String::new(), manifest)));

    let purpose = |test: &TestFile| {
        let mut own =
            manifests.iter().filter(|(start, _)| Path::new(&test.name).starts_with(start));
        own.find_map(|(_, manifest)| manifest.purpose(&test.name)).map(String::from).or_else(|| {
            let description = set.trees[test.tree?].read(test.path.with_extension("desc")).ok()?;
            Some(text(&description).trim().into())
        })
    };
    set.tests.iter().map(purpose).collect()
}
