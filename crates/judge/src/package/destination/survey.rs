//! What is at a destination already, and which of it we wrote.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::error::{SaveError, at};
use super::scratch::is_scratch;
use super::site::{Shape, Site, beside, is_taken};
use crate::package::files::{MANIFEST, STATEMENT};
use crate::package::formats::Format;
use crate::package::manifest::{BESIDE, Manifest};

/// No file of ours is larger, so a larger one need not be read.
const MOST_BYTES: u64 = 256 << 20;

/// Whose a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// The file is as we wrote it.
    Ours,
    /// The first release wrote the file and kept no record, so it may have been edited.
    Unrecorded,
    Edited,
    Added,
}

/// The files at a site, by their paths as a manifest's record has them.
pub struct Survey {
    pub files: BTreeMap<String, Standing>,
    /// The files in the folder whose names are not Unicode, which are never ours.
    pub unnamed: Vec<PathBuf>,
    /// What the files beside the package are named after.
    pub stem: PathBuf,
    /// The manifest of the earlier package.
    pub manifest: Option<Manifest>,
    /// Whether that manifest may be an archive's, so that even the tests may be someone else's.
    pub is_in_doubt: bool,
}

impl Survey {
    /// Fails if the site is a folder that has files in it, but no earlier suite.
    pub fn new(site: &Site, format: Format) -> Result<Survey, SaveError> {
        let has_companions = format.manifest_path().is_none();
        let (stem, manifest_beside) = companions(site);
        if has_companions && manifest_beside.is_none() && is_taken(&beside(&stem, MANIFEST)) {
            return Err(SaveError::ManifestTaken(beside(&stem, MANIFEST)));
        }
        let (files, unnamed) = Default::default();
        let mut survey = Survey { files, unnamed, stem, manifest: None, is_in_doubt: false };
        if site.shape == Shape::Folder && site.real.exists() {
            let inside = Format::ALL.iter().filter_map(|format| format.manifest_path());
            survey.manifest = inside.into_iter().find_map(|path| read(&site.real.join(path)));
            if survey.manifest.is_none() {
                survey.manifest = manifest_beside.clone().filter(|it| lays_out(it, &site.real));
                survey.is_in_doubt = beside(&survey.stem, "zip").exists();
            }
            survey.add_folder(site)?;
        }
        for name in [MANIFEST, STATEMENT].into_iter().filter(|_| has_companions) {
            let (key, path) = (format!("{BESIDE}{name}"), beside(&survey.stem, name));
            if is_taken(&path) {
                survey.files.insert(key.clone(), standing(manifest_beside.as_ref(), &key, &path));
            }
        }
        Ok(survey)
    }

    fn add_folder(&mut self, site: &Site) -> Result<(), SaveError> {
        let is_litter = |name: &std::ffi::OsStr| {
            is_scratch(name) || [".DS_Store", "Thumbs.db"].iter().any(|litter| name == *litter)
        };
        let entries = WalkDir::new(&site.real).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !is_litter(entry.file_name())) {
            let entry = entry.map_err(|error| at(&site.named)(error.into()))?;
            if entry.file_type().is_dir() {
                continue;
            }
            let inner = entry.path().strip_prefix(&site.real).unwrap_or(entry.path());
            let key = inner.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            match (&self.manifest, inner.to_str()) {
                (None, _) => {
                    return Err(SaveError::Occupied { folder: site.named.clone(), file: key });
                }
                (_, None) => self.unnamed.push(site.named.join(inner)),
                (manifest, _) => {
                    self.files.insert(key.clone(), standing(manifest.as_ref(), &key, entry.path()));
                }
            }
        }
        Ok(())
    }

    /// Where the file with this path in the record is, if the package's folder is `folder`.
    pub fn locate(&self, key: &str, folder: &Path) -> PathBuf {
        key.strip_prefix(BESIDE).map_or_else(|| folder.join(key), |name| beside(&self.stem, name))
    }
}

/// The bytes of an ordinary file of no great size.
pub fn contents(path: &Path) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MOST_BYTES)?;
    fs::read(path).ok()
}

fn read(path: &Path) -> Option<Manifest> {
    // Opening a pipe would wait for its other end.
    Manifest::read(path.is_file().then(|| File::open(path).ok())??)
}

fn standing(manifest: Option<&Manifest>, key: &str, path: &Path) -> Standing {
    match manifest.and_then(|manifest| Some((manifest, manifest.files.get(key)?))) {
        None => Standing::Added,
        Some((_, None)) if path.is_symlink() || !path.is_file() => Standing::Added,
        Some((_, None)) => Standing::Unrecorded,
        // A test's copy is a link, which leads nowhere once the test itself has been removed.
        Some((manifest, _)) if manifest.is_repeat(key) && !path.exists() => Standing::Ours,
        Some((manifest, _))
            if contents(path).is_some_and(|bytes| manifest.records(key, &bytes)) =>
        {
            Standing::Ours
        }
        Some(_) => Standing::Edited,
    }
}

/// The stem of the files beside the package, and the manifest there if it is this site's own.
///
/// A folder `q` and an archive `q.zip` would both use `q.manifest.csv`, and a setter may have a file
/// of that name too. Whichever comes second takes another stem, and keeps to it from then on.
fn companions(site: &Site) -> (PathBuf, Option<Manifest>) {
    let (usual, second) = (site.stem.clone(), site.second_stem());
    if let Some(manifest) = read(&beside(&second, MANIFEST)) {
        return (second, Some(manifest));
    }
    let is_own = |manifest: &Manifest| match site.shape {
        Shape::Folder => lays_out(manifest, &site.real) || !beside(&usual, "zip").exists(),
        _ => !lays_out(manifest, &usual),
    };
    match read(&beside(&usual, MANIFEST)).filter(is_own) {
        None if is_taken(&beside(&usual, MANIFEST)) => (second, None),
        manifest => (usual, manifest),
    }
}

/// Whether the folder holds the package that a manifest from beside it describes.
fn lays_out(manifest: &Manifest, folder: &Path) -> bool {
    let keys = manifest.files.keys().filter(|key| !key.starts_with(BESIDE));
    let (present, missing): (Vec<_>, Vec<_>) = keys.partition(|key| is_taken(&folder.join(key)));
    let count = |wanted: Standing| {
        let has_it = |key: &&&String| standing(Some(manifest), key, &folder.join(key)) == wanted;
        present.iter().filter(has_it).count()
    };
    let has_more_than_tests = present.iter().any(|key| manifest.test_of(key).is_none());
    let is_mostly_ours = 2 * count(Standing::Ours) > present.len();
    has_more_than_tests && (is_mostly_ours || count(Standing::Unrecorded) > 2 * missing.len())
}
