//! Finds out which files a destination already has, and which of them we wrote.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::error::{SaveError, at};
use super::existing::{ExistingFile, ExistingFiles, contents};
use super::location::{Location, Shape, beside, is_taken};
use crate::files::{MANIFEST, STATEMENT};
use crate::formats::Format;
use crate::manifest::{BESIDE, Manifest};

/// Among the paths of files, this stands for an archive or an XML file that is the whole package.
pub const WHOLE: &str = "";

/// The names of the files that may lie beside a package.
const COMPANIONS: [&str; 2] = [MANIFEST, STATEMENT];

/// Whether a file is ours to delete.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    /// The file is as we wrote it.
    Ours,
    /// We wrote the file, and it has been edited, or the manifest has no digest to rule that out.
    Edited,
    Added,
}

/// The files at a location, by their paths as a manifest's record has them.
pub struct Inventory {
    pub files: BTreeMap<String, Ownership>,
    /// The files in the folder whose names are not Unicode, which are never ours.
    pub unnamed: Vec<PathBuf>,
    /// The start of the path of each file that lies beside the package.
    pub stem: PathBuf,
    /// The manifest of the earlier package.
    pub manifest: Option<Manifest>,
}

impl Inventory {
    /// Fails if the location has files in it, but no earlier suite.
    pub fn new(location: &Location, format: Format) -> Result<Inventory, SaveError> {
        let existing = ExistingFiles::at(&location.real).map_err(at(&location.named))?;
        let is_empty = existing.files.is_empty() && existing.unnamed.is_empty();
        let needs_companions = format.manifest_path().is_none();
        let (stem, outer) = companions(location, &existing);
        let inner = inner_manifest(&existing);
        let is_outer_the_earlier = inner.is_none()
            && outer.as_ref().is_some_and(|outer| match is_empty {
                true => needs_companions,
                false => match_score(outer, &existing) > 0,
            });
        let manifest = inner.or(outer.clone().filter(|_| is_outer_the_earlier));

        let mut files = BTreeMap::new();
        if let Some(manifest) = &manifest {
            let judge = |(key, file): (&String, _)| (key.clone(), ownership(manifest, key, file));
            files.extend(existing.files.iter().map(judge));
        } else if !is_empty {
            return Err(refusal(location, &existing));
        }
        if location.shape != Shape::Folder && location.real.exists() {
            let is_ours = files.values().all(|&ownership| ownership == Ownership::Ours);
            files =
                [(WHOLE.into(), if is_ours { Ownership::Ours } else { Ownership::Edited })].into();
        }
        for name in COMPANIONS.into_iter().filter(|_| needs_companions || is_outer_the_earlier) {
            let (key, path) = (format!("{BESIDE}{name}"), beside(&stem, name));
            match &outer {
                _ if !is_taken(&path) => {}
                None => return Err(SaveError::NameTaken(path)),
                Some(outer) => {
                    files.insert(key.clone(), ownership(outer, &key, &ExistingFile::OnDisk(path)));
                }
            }
        }
        let unnamed = existing.unnamed.iter().map(|inner| location.named.join(inner)).collect();
        Ok(Inventory { files, unnamed, stem, manifest })
    }

    /// Where the file with this path in the record is, if the package is at `package`.
    pub fn locate(&self, key: &str, package: &Path) -> PathBuf {
        match key.strip_prefix(BESIDE) {
            Some(name) => beside(&self.stem, name),
            None if key == WHOLE => package.into(),
            None => package.join(key),
        }
    }
}

/// The paths at which some format has its manifest inside the package.
fn manifest_paths() -> impl Iterator<Item = String> {
    Format::ALL.iter().filter_map(|format| format.manifest_path())
}

fn inner_manifest(existing: &ExistingFiles) -> Option<Manifest> {
    manifest_paths().find_map(|path| {
        let manifest = Manifest::read(&existing.files.get(&path)?.bytes()?[..])?;
        (manifest.own_path() == path).then_some(manifest)
    })
}

fn outer_manifest(stem: &Path) -> Option<Manifest> {
    Manifest::read(&contents(&beside(stem, MANIFEST))?[..])
}

/// Makes the error for a destination whose files no manifest describes.
fn refusal(location: &Location, existing: &ExistingFiles) -> SaveError {
    let inner = manifest_paths().find(|path| existing.files.contains_key(path));
    let outer = Some(beside(&location.stem, MANIFEST))
        .filter(|path| is_taken(path) && outer_manifest(&location.stem).is_none());
    let place = location.named.clone();
    if let Some(manifest) = inner.map(|path| place.join(path)).or(outer) {
        return SaveError::UnreadableManifest { place, manifest };
    }
    let unnamed = existing.unnamed.iter().map(|path| path.to_string_lossy().into());
    match existing.files.keys().cloned().chain(unnamed).next() {
        Some(file) if location.shape == Shape::Folder => {
            SaveError::Occupied { folder: place, file }
        }
        _ => SaveError::ForeignFile(place),
    }
}

fn ownership(manifest: &Manifest, key: &str, file: &ExistingFile) -> Ownership {
    match file {
        _ if !manifest.files.contains_key(key) => Ownership::Added,
        // A test's copy is a link, which leads nowhere once the test itself has been removed.
        ExistingFile::OnDisk(path) if manifest.is_repeat(key) && !path.exists() => Ownership::Ours,
        _ if file.bytes().is_some_and(|bytes| manifest.records(key, &bytes)) => Ownership::Ours,
        _ => Ownership::Edited,
    }
}

/// Scores how well the files match a manifest. An unchanged file scores 2 and an edited file 1. An
/// edited test scores nothing, because anyone's tests have such names.
fn match_score(manifest: &Manifest, existing: &ExistingFiles) -> usize {
    let weight = |(key, file): (&String, &ExistingFile)| match ownership(manifest, key, file) {
        Ownership::Ours => 2,
        Ownership::Edited if !manifest.is_test(key) => 1,
        _ => 0,
    };
    existing.files.iter().map(weight).sum()
}

/// The stem of the files beside the package, and the manifest there if it is this location's own.
///
/// A folder `q` and an archive `q.zip` would both use `q.manifest.csv`, and a setter may have a file
/// of that name too. Whichever comes second takes another stem, and keeps to it from then on.
fn companions(location: &Location, existing: &ExistingFiles) -> (PathBuf, Option<Manifest>) {
    let (usual, second) = (location.stem.clone(), location.second_stem());
    if let Some(manifest) = outer_manifest(&second) {
        return (second, Some(manifest));
    }
    let is_own = |manifest: &Manifest| {
        let other =
            if location.shape == Shape::Archive { usual.clone() } else { beside(&usual, "zip") };
        let other = ExistingFiles::at(&other).unwrap_or_default();
        match_score(manifest, existing) >= match_score(manifest, &other)
    };
    match outer_manifest(&usual).filter(is_own) {
        None if COMPANIONS.iter().any(|name| is_taken(&beside(&usual, name))) => (second, None),
        manifest => (usual, manifest),
    }
}
