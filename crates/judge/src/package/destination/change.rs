//! Which files a new package replaces, and which it leaves alone.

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
    pub leaving: Vec<String>,
    pub arriving: Vec<(String, &'a [u8])>,
    /// Those of the leaving files of which a copy is kept.
    pub copied: Vec<String>,
    pub preferred: Vec<String>,
    pub kept: Vec<String>,
}

impl<'a> Change<'a> {
    pub fn new(
        package: &'a Package,
        survey: &Survey,
        site: &Site,
    ) -> Result<Change<'a>, SaveError> {
        let inside = package.files.iter().filter(|_| site.shape == Shape::Folder);
        let inside = inside.map(|(path, bytes)| ("", path, bytes));
        let outside = package.companions.iter().map(|(name, bytes)| (BESIDE, name, bytes));
        let mut wanted = BTreeMap::new();
        for (prefix, path, bytes) in inside.chain(outside) {
            if !stays_inside(path) {
                return Err(at(&site.named)(io::Error::other(format!("{path:?} leads out of it"))));
            }
            wanted.insert(format!("{prefix}{path}"), bytes.as_slice());
        }
        let own = package.format.manifest_path().unwrap_or(format!("{BESIDE}{MANIFEST}"));
        let (old, new) =
            (survey.manifest.as_ref(), wanted.get(&own).copied().and_then(Manifest::read));
        let is_manifest = |key: &str| key == own || old.is_some_and(|old| key == old.own_path());
        let old_row = |key: &str| old?.test_of(key);

        let is_setters = |key: &str, standing: Standing| {
            matches!(standing, Standing::Edited | Standing::Added)
                && !is_manifest(key)
                && wanted.get(key).is_none_or(|&ours| {
                    contents(&survey.locate(key, &site.real)).is_none_or(|theirs| theirs != ours)
                })
        };
        let setters = survey.files.iter().filter(|(key, standing)| is_setters(key, **standing));
        let setters: BTreeSet<&str> = setters.map(|(key, _)| key.as_str()).collect();
        // An input and its answer stay or go together, or one would not fit the other.
        let edited_tests: BTreeSet<usize> = setters.iter().filter_map(|key| old_row(key)).collect();

        let (mut change, mut staying) = (Change::default(), BTreeSet::new());
        for (key, &standing) in &survey.files {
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
            if blocker(&key).is_none()
                && !new_row(&key).is_some_and(|row| blocked_tests.contains(&row))
            {
                change.arriving.push((key, bytes));
            }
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
