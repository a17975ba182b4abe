//! Which files a new package replaces, and which it leaves alone.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::error::{SaveError, at};
use super::site::{Shape, Site};
use super::survey::{Standing, Survey, contents};
use crate::package::build::Package;
use crate::package::files::{MANIFEST, stays_inside};
use crate::package::manifest::{BESIDE, Manifest};

/// What becomes of each file, by its path as a manifest's record has it.
///
/// The old manifest leaves last and the new one arrives first, so that whenever a run is killed,
/// the manifest that is there records all that is ours.
#[derive(Default)]
pub struct Change<'a> {
    /// The files that are removed, in that order.
    pub leaving: Vec<String>,
    /// The files that are written, in that order.
    pub arriving: Vec<(String, Cow<'a, [u8]>)>,
    /// Those of the leaving files of which a copy is kept.
    pub copied: Vec<String>,
    /// The setter's files that stand where the package wants one of its own.
    pub preferred: Vec<String>,
    /// The setter's other files.
    pub kept: Vec<String>,
}

impl<'a> Change<'a> {
    pub fn new(
        package: &'a Package,
        survey: &Survey,
        site: &Site,
    ) -> Result<Change<'a>, SaveError> {
        let wanted = wanted(package, site)?;
        let own = package.format.manifest_path().unwrap_or(format!("{BESIDE}{MANIFEST}"));
        let (old, new) =
            (survey.manifest.as_ref(), wanted.get(&own).copied().and_then(Manifest::read));
        let is_manifest = |key: &str| key == own || old.is_some_and(|old| key == old.own_path());
        let old_row = |key: &str| old?.test_of(key);

        let is_as_wanted = |key: &&str| {
            let theirs = || contents(&survey.locate(key, &site.real));
            wanted.get(*key).is_some_and(|&ours| theirs().is_some_and(|theirs| theirs == ours))
        };
        let touched = survey.files.iter().filter(|(key, standing)| {
            matches!(standing, Standing::Edited | Standing::Added) && !is_manifest(key)
        });
        // A setter's file that the package was made from can equal the package's own. It may be
        // the only copy, so it stays the setter's.
        let (sources, setters): (BTreeSet<&str>, BTreeSet<&str>) =
            touched.map(|(key, _)| key.as_str()).partition(is_as_wanted);
        // An input and its answer stay or go together, or one would not fit the other.
        let edited_tests: BTreeSet<usize> = setters.iter().filter_map(|key| old_row(key)).collect();

        let (mut change, mut staying) = (Change::default(), BTreeSet::new());
        for (key, &standing) in survey.files.iter().filter(|(key, _)| !sources.contains(&key[..])) {
            if setters.contains(key.as_str())
                || old_row(key).is_some_and(|row| edited_tests.contains(&row))
            {
                staying.insert(key.as_str());
                continue;
            }
            let is_test = old.is_some_and(|old| old.is_test_data(key)) && !survey.is_in_doubt;
            if standing == Standing::Unrecorded && !is_test
                || standing != Standing::Ours && is_manifest(key)
            {
                change.copied.push(key.clone());
            }
            change.leaving.push(key.clone());
        }

        let new_row = |key: &str| new.as_ref()?.test_of(key);
        // A file of the setter's, or a link, may also stand where we want a folder.
        let blocker = |key: &str| {
            let starts = key.match_indices('/').map(|(end, _)| &key[..end]).chain([key]);
            starts.into_iter().find_map(|start| staying.get(start).copied())
        };
        let blockers: BTreeSet<&str> = wanted.keys().filter_map(|key| blocker(key)).collect();
        let blocked_tests: BTreeSet<usize> =
            blockers.iter().filter_map(|key| new_row(key)).collect();
        for (key, bytes) in wanted {
            let is_blocked = blocker(&key).is_some()
                || new_row(&key).is_some_and(|row| blocked_tests.contains(&row));
            if is_blocked || sources.contains(key.as_str()) {
                continue;
            }
            let bytes = match new.as_ref().filter(|_| key == own && !sources.is_empty()) {
                Some(manifest) => manifest.disowning(bytes, sources.iter().copied()).into(),
                None => bytes.into(),
            };
            change.arriving.push((key, bytes));
        }
        (change.preferred, change.kept) = staying
            .iter()
            .map(|key| key.to_string())
            .partition(|key| blockers.contains(key.as_str()));
        change.leaving.sort_by_key(|key| (is_manifest(key), old_row(key).is_none()));
        change.arriving.sort_by_key(|(key, _)| (*key != own, new_row(key).is_some()));
        Ok(change)
    }
}

/// The files that the package wants on disk, apart from an archive or a file that is all of it.
fn wanted<'a>(package: &'a Package, site: &Site) -> Result<BTreeMap<String, &'a [u8]>, SaveError> {
    let inside = package.files.iter().filter(|_| site.shape == Shape::Folder);
    let inside = inside.map(|(path, bytes)| ("", path, bytes));
    let outside = package.companions.iter().map(|(name, bytes)| (BESIDE, name, bytes));
    let check = |(prefix, path, bytes): (&str, &String, &'a Vec<u8>)| match stays_inside(path) {
        true => Ok((format!("{prefix}{path}"), bytes.as_slice())),
        false => Err(at(&site.named)(io::Error::other(format!("{path:?} leads out of it")))),
    };
    inside.chain(outside).map(check).collect()
}
