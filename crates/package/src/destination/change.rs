//! Decides which files a new package replaces, which it sets aside, and which it leaves alone.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use super::error::{SaveError, at};
use super::existing::contents;
use super::inventory::{Inventory, Ownership, WHOLE};
use super::location::{Location, Shape};
use crate::build::Package;
use crate::files::{MANIFEST, stem};
use crate::manifest::{BESIDE, Manifest};
use maltius_run::stays_inside;

/// Judges take a file with one of these extensions for a test, if it lies among the tests.
const TEST_EXTENSIONS: [&str; 3] = ["in", "out", "ans"];

/// What becomes of each file, by its path as a manifest's record has it.
///
/// The old manifest leaves last and the new one arrives first, so that whenever a run is killed,
/// the manifest that is there records all that is ours.
pub struct Change<'a> {
    /// The files that leave the package, in that order.
    pub leaving: Vec<String>,
    /// Those of the leaving files that are set aside. The others are deleted.
    pub set_aside: BTreeSet<String>,
    /// The files that are written, in that order.
    pub arriving: Vec<(String, Cow<'a, [u8]>)>,
    /// The files that the setter added, and that stay.
    pub kept: Vec<String>,
    /// The manifest of the new package.
    pub manifest: Manifest,
}

impl<'a> Change<'a> {
    /// Fails if one of the `inputs`, which are canonical paths, would be changed or moved.
    pub fn new(
        package: &'a Package,
        inventory: &Inventory,
        location: &Location,
        inputs: &BTreeSet<PathBuf>,
    ) -> Result<Change<'a>, SaveError> {
        let mut wanted = wanted(package, location)?;
        let text = match package.format.manifest_path() {
            Some(path) => package.files.get(&path),
            None => package.companions.get(MANIFEST),
        };
        let new = text.and_then(|text| Manifest::read(&text[..]));
        let new = new.ok_or_else(|| at(&location.named)(io::Error::other("it has no manifest")))?;
        let manifests = || inventory.manifest.iter().chain([&new]);
        let is_manifest = |key: &str| manifests().any(|manifest| manifest.own_path() == key);
        let is_test = |key: &str| manifests().any(|manifest| manifest.is_test(key));
        let test_folders: BTreeSet<_> =
            manifests().flat_map(Manifest::tests).map(|test| Path::new(test).parent()).collect();
        let is_like_a_test = |key: &str| {
            let extension = Path::new(key).extension().unwrap_or_default();
            test_folders.contains(&Path::new(key).parent())
                && TEST_EXTENSIONS.iter().any(|own| extension.eq_ignore_ascii_case(own))
        };
        // A file or a link of the setter's may also have the name that we need for a folder.
        let is_in_the_way = |key: &str| wanted.keys().any(|own| Path::new(own).starts_with(key));

        let (mut leaving, mut kept, mut shared) = (Vec::new(), Vec::new(), Vec::new());
        for (key, &ownership) in &inventory.files {
            let path = inventory.locate(key, &location.real);
            let is_input = path.canonicalize().is_ok_and(|path| inputs.contains(&path));
            let is_as_wanted = || {
                wanted.get(key).is_some_and(|ours| contents(&path).is_some_and(|it| it == **ours))
            };
            // Without a record, a file that equals the new one is far more likely ours.
            let is_recorded = inventory.manifest.as_ref().is_some_and(Manifest::has_record);
            let is_setters = is_input || ownership != Ownership::Ours && is_recorded;
            if is_setters && !is_manifest(key) && is_as_wanted() {
                shared.push(key.as_str());
            } else if ownership == Ownership::Added
                && !is_in_the_way(key)
                && (is_input || !is_like_a_test(key))
            {
                kept.extend((!is_input).then(|| key.clone()));
            } else if is_input {
                return Err(SaveError::InputInTheWay(inventory.locate(key, &location.named)));
            } else {
                leaving.push(key.clone());
            }
        }

        // An input and its answer are set aside together, since one is of no use without the other.
        let is_changed = |key: &&String| inventory.files[*key] != Ownership::Ours;
        let changed_tests = leaving.iter().filter(is_changed).filter(|key| is_test(key));
        let changed_tests: BTreeSet<&str> = changed_tests.map(|key| stem(key)).collect();
        let goes_aside = |key: &&String| is_changed(key) || changed_tests.contains(stem(key));
        let set_aside: BTreeSet<String> = leaving.iter().filter(goes_aside).cloned().collect();

        // A file of the setter's can equal the package's own, if the package was made from it. It
        // may be the only copy, so the new manifest does not claim it.
        wanted.retain(|key, _| !shared.contains(&key.as_str()));
        if let Some(text) = wanted.get_mut(&new.own_path()).filter(|_| !shared.is_empty()) {
            *text = new.without_digests(text, shared).into();
        }
        // An archive arrives last, so one rename can put it in the place of an unchanged one.
        leaving.retain(|key| key != WHOLE || set_aside.contains(WHOLE));
        leaving.sort_by_key(|key| (is_manifest(key), !is_test(key)));
        let mut arriving = Vec::from_iter(wanted);
        arriving.sort_by_key(|(key, _)| (*key != new.own_path(), key == WHOLE, is_test(key)));
        Ok(Change { leaving, set_aside, arriving, kept, manifest: new })
    }
}

/// Lists the files that must be written to disk for this package.
fn wanted<'a>(
    package: &'a Package,
    location: &Location,
) -> Result<BTreeMap<String, Cow<'a, [u8]>>, SaveError> {
    let mut paths = package.files.keys().chain(package.companions.keys());
    if let Some(path) = paths.find(|path| !stays_inside(path)) {
        return Err(at(&location.named)(io::Error::other(format!(
            "the path {path:?} leads outside the package"
        ))));
    }
    let mut wanted: BTreeMap<_, _> = match location.shape {
        Shape::Folder => package.files.iter().map(|(key, it)| (key.clone(), it.into())).collect(),
        Shape::Archive => [(WHOLE.into(), package.zip(&location.name()).into())].into(),
        Shape::File => [(WHOLE.into(), package.to_bytes(&location.name()).into())].into(),
    };
    let companions = package.companions.iter();
    wanted.extend(companions.map(|(name, bytes)| (format!("{BESIDE}{name}"), bytes.into())));
    Ok(wanted)
}
