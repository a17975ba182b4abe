//! The purposes of tests, as they are read back.

use std::fs;

use maltius_sets::{Test, TestSet};

use super::*;

#[test]
fn every_format_gives_each_test_its_own_purpose_back() {
    let purpose_of = |input: &str| format!("map {}", sha1_smol::Sha1::from(input).digest());
    let mut suite = fixture::suite(Dialect::Single);
    suite.tests.iter_mut().for_each(|test: &mut Test| test.purpose = purpose_of(test.input()));
    for (&format, name) in Format::ALL.iter().flat_map(|it| [(it, "q"), (it, "q.zip")]) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        let package = Package::new(&suite, format, &PackageOptions::default()).unwrap();
        Destination::open(&path, format).unwrap().write(&package).unwrap();
        let mut set = TestSet::load(std::slice::from_ref(&path)).unwrap();
        PackageInfo::read(&mut set).unwrap();
        let inputs = set.tests.iter().map(|test| str::from_utf8(&test.input).unwrap());
        let expected: Vec<_> = inputs.map(|input| Some(purpose_of(input))).collect();
        assert_eq!(crate::purposes(&set, &path), expected, "{} {name}", format.name());
    }
}

#[test]
fn a_description_stands_in_for_a_manifest() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("1.in", "3 1 AQE"), ("1.desc", "by a step\n"), ("2.in", "3 1 QAE")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let set = TestSet::load(&[folder.path().into()]).unwrap();
    assert_eq!(crate::purposes(&set, folder.path()), [Some("by a step".into()), None]);
}
