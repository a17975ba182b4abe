//! What is at a destination already, and which of it we wrote.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::error::{SaveError, at};
use super::holdings::{Held, Holdings, contents};
use super::site::{Shape, Site, beside, is_taken};
use crate::files::{MANIFEST, STATEMENT};
use crate::formats::Format;
use crate::manifest::{BESIDE, Manifest};

/// Among the paths of files, this stands for an archive or an XML file that is the whole package.
pub const WHOLE: &str = "";

/// The names of the files that may lie beside a package.
const COMPANIONS: [&str; 2] = [MANIFEST, STATEMENT];

/// Whose a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// The file is as we wrote it.
    Ours,
    /// We wrote the file, and it has been edited, or the manifest has no digest to rule that out.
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
}

impl Survey {
    /// Fails if the site has files in it, but no earlier suite.
    pub fn new(site: &Site, format: Format) -> Result<Survey, SaveError> {
        let holdings = Holdings::at(&site.real).map_err(at(&site.named))?;
        let is_empty = holdings.files.is_empty() && holdings.unnamed.is_empty();
        let needs_companions = format.manifest_path().is_none();
        let (stem, outer) = companions(site, &holdings);
        let inner = inner_manifest(&holdings);
        let is_outer_the_earlier = inner.is_none()
            && outer.as_ref().is_some_and(|outer| match is_empty {
                true => needs_companions,
                false => likeness(outer, &holdings) > 0,
            });
        let manifest = inner.or(outer.clone().filter(|_| is_outer_the_earlier));

        let mut files = BTreeMap::new();
        if let Some(manifest) = &manifest {
            let judge = |(key, held): (&String, _)| (key.clone(), standing(manifest, key, held));
            files.extend(holdings.files.iter().map(judge));
        } else if !is_empty {
            return Err(refusal(site, &holdings));
        }
        if site.shape != Shape::Folder && site.real.exists() {
            let is_ours = files.values().all(|&standing| standing == Standing::Ours);
            files =
                [(WHOLE.into(), if is_ours { Standing::Ours } else { Standing::Edited })].into();
        }
        for name in COMPANIONS.into_iter().filter(|_| needs_companions || is_outer_the_earlier) {
            let (key, path) = (format!("{BESIDE}{name}"), beside(&stem, name));
            match &outer {
                _ if !is_taken(&path) => {}
                None => return Err(SaveError::NameTaken(path)),
                Some(outer) => {
                    files.insert(key.clone(), standing(outer, &key, &Held::OnDisk(path)));
                }
            }
        }
        let unnamed = holdings.unnamed.iter().map(|inner| site.named.join(inner)).collect();
        Ok(Survey { files, unnamed, stem, manifest })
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

fn inner_manifest(holdings: &Holdings) -> Option<Manifest> {
    manifest_paths().find_map(|path| {
        let manifest = Manifest::read(&holdings.files.get(&path)?.bytes()?[..])?;
        (manifest.own_path() == path).then_some(manifest)
    })
}

fn outer_manifest(stem: &Path) -> Option<Manifest> {
    Manifest::read(&contents(&beside(stem, MANIFEST))?[..])
}

/// Why files that no manifest describes are not replaced.
fn refusal(site: &Site, holdings: &Holdings) -> SaveError {
    let inner = manifest_paths().find(|path| holdings.files.contains_key(path));
    let outer = Some(beside(&site.stem, MANIFEST))
        .filter(|path| is_taken(path) && outer_manifest(&site.stem).is_none());
    let place = site.named.clone();
    if let Some(manifest) = inner.map(|path| place.join(path)).or(outer) {
        return SaveError::UnreadableManifest { place, manifest };
    }
    let unnamed = holdings.unnamed.iter().map(|path| path.to_string_lossy().into());
    match holdings.files.keys().cloned().chain(unnamed).next() {
        Some(file) if site.shape == Shape::Folder => SaveError::Occupied { folder: place, file },
        _ => SaveError::ForeignFile(place),
    }
}

fn standing(manifest: &Manifest, key: &str, held: &Held) -> Standing {
    match held {
        _ if !manifest.files.contains_key(key) => Standing::Added,
        // A test's copy is a link, which leads nowhere once the test itself has been removed.
        Held::OnDisk(path) if manifest.is_repeat(key) && !path.exists() => Standing::Ours,
        _ if held.bytes().is_some_and(|bytes| manifest.records(key, &bytes)) => Standing::Ours,
        _ => Standing::Edited,
    }
}

/// How much the files look like the package that the manifest describes. An unchanged file counts
/// twice. An edited test counts for nothing, because anyone's tests have such names.
fn likeness(manifest: &Manifest, holdings: &Holdings) -> usize {
    let weight = |(key, held): (&String, &Held)| match standing(manifest, key, held) {
        Standing::Ours => 2,
        Standing::Edited if !manifest.is_test(key) => 1,
        _ => 0,
    };
    holdings.files.iter().map(weight).sum()
}

/// The stem of the files beside the package, and the manifest there if it is this site's own.
///
/// A folder `q` and an archive `q.zip` would both use `q.manifest.csv`, and a setter may have a file
/// of that name too. Whichever comes second takes another stem, and keeps to it from then on.
fn companions(site: &Site, holdings: &Holdings) -> (PathBuf, Option<Manifest>) {
    let (usual, second) = (site.stem.clone(), site.second_stem());
    if let Some(manifest) = outer_manifest(&second) {
        return (second, Some(manifest));
    }
    let is_own = |manifest: &Manifest| {
        let rival =
            if site.shape == Shape::Archive { usual.clone() } else { beside(&usual, "zip") };
        let rival = Holdings::at(&rival).unwrap_or_default();
        likeness(manifest, holdings) >= likeness(manifest, &rival)
    };
    match outer_manifest(&usual).filter(is_own) {
        None if COMPANIONS.iter().any(|name| is_taken(&beside(&usual, name))) => (second, None),
        manifest => (usual, manifest),
    }
}
