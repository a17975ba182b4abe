//! Putting a package in the place of an earlier one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use maltius_work::words::{counted, listed, shown};

use super::change::Change;
use super::error::{SaveError, at};
use super::scratch::{self, Scratch};
use super::site::{Shape, Site, beside, folder_of, is_taken, nearest};
use super::survey::Survey;
use crate::package::build::Package;
use crate::package::files::{MANIFEST, short_name};
use crate::package::formats::Format;
use crate::package::manifest::BESIDE;

/// A sentence names at most this many files.
const MOST_NAMED: usize = 10;

/// A place for a package, checked before the long work of choosing its tests.
///
/// A path that ends in `.zip` is an archive, and any other a folder, except that the format `fps`
/// is one file. In a folder, only the files that an earlier package's manifest records are replaced.
#[derive(Debug)]
pub struct Destination {
    site: Site,
    format: Format,
    scratch: Scratch,
}

/// What writing a package did beside putting it in its place.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// The files that were written beside the package, because its judge would refuse them.
    pub companions: Vec<PathBuf>,
    /// The files that were kept in the place of the package's own.
    pub preferred: Vec<PathBuf>,
    /// The other files that the setter had added or edited, which were kept too.
    pub kept: Vec<PathBuf>,
    /// The folder with copies of replaced files that the setter may have edited.
    pub copies: Option<PathBuf>,
}

impl Package {
    /// Writes the package to a [`Destination`] at this path.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Written, SaveError> {
        Destination::open(path, self.format)?.write(self)
    }
}

impl Destination {
    /// Fails unless the path can be written, and any folder there is empty or an earlier suite.
    pub fn open(path: impl AsRef<Path>, format: Format) -> Result<Destination, SaveError> {
        let site = Site::new(path.as_ref(), format)?;
        let _lock = scratch::lock(nearest(site.parent()))?;
        let survey = Survey::new(&site, format)?;
        if format.manifest_path().is_none() {
            let manifest = beside(&survey.stem, MANIFEST);
            Scratch::new(nearest(folder_of(&manifest))).map_err(at(&manifest))?;
        }
        scratch::sweep(site.parent());
        let scratch = Scratch::new(site.home()).map_err(at(&site.named))?;
        Ok(Destination { site, format, scratch })
    }

    /// The hidden folder that dropping this removes. A program that ends without dropping it
    /// should remove that itself, or leave it to the next run.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The name that the folder should have, if the judge's tools would refuse the one it has.
    pub fn better_name(&self) -> Option<String> {
        let is_bound = self.format.is_problem_package() && self.site.shape == Shape::Folder;
        Some(short_name(&self.site.name())).filter(|name| is_bound && *name != self.site.name())
    }

    /// Writes the package whole or not at all. Of two runs at once, the later replaces the earlier.
    pub fn write(self, package: &Package) -> Result<Written, SaveError> {
        let site = &self.site;
        for folder in [site.parent(), folder_of(&site.stem)] {
            fs::create_dir_all(folder).map_err(at(&site.named))?;
        }
        let _lock = scratch::lock(site.parent())?;
        let survey = Survey::new(site, package.format)?;
        scratch::sweep(site.home());
        let change = Change::new(package, &survey, site)?;
        // A folder may be a mount point, and no file can be renamed from there to beside it.
        let outside = (!package.companions.is_empty()).then(|| Scratch::new(folder_of(&site.stem)));
        let outside = outside.transpose().map_err(at(&site.stem))?;
        let scratch_for = |key: &str| match &outside {
            Some(outside) if key.starts_with(BESIDE) => outside,
            _ => &self.scratch,
        };

        let mut moves = Vec::new();
        for (number, key) in change.leaving.iter().enumerate() {
            let old = scratch_for(key).place("old", number).map_err(at(&site.named))?;
            moves.push((survey.locate(key, &site.real), old));
        }
        for (number, (key, bytes)) in change.arriving.iter().enumerate() {
            let draft = scratch_for(key).place("new", number);
            let draft = draft.and_then(|draft| write_draft(draft, key, bytes, package));
            let draft = draft.map_err(at(&survey.locate(key, &site.named)))?;
            moves.push((draft, survey.locate(key, &site.real)));
        }
        if site.shape != Shape::Folder {
            moves.push((self.draft_whole(package).map_err(at(&site.named))?, site.real.clone()));
        }
        let copies = keep_copies(&change.copied, &survey, site)?;
        scratch::move_all(&moves)?;

        for key in change.leaving.iter().filter(|key| !key.starts_with(BESIDE)) {
            // A folder that is not empty refuses.
            let folders = Path::new(key).ancestors().skip(1).filter(|path| *path != Path::new(""));
            folders.for_each(|folder| _ = fs::remove_dir(site.real.join(folder)));
        }
        let locate = |key: &String| survey.locate(key, &site.named);
        let arrived = change.arriving.iter().map(|(key, _)| key);
        Ok(Written {
            companions: arrived.filter(|key| key.starts_with(BESIDE)).map(locate).collect(),
            preferred: change.preferred.iter().map(locate).collect(),
            kept: change.kept.iter().map(locate).chain(survey.unnamed.iter().cloned()).collect(),
            copies,
        })
    }

    /// Writes the archive or the only file out of sight, with the permissions of the earlier one.
    fn draft_whole(&self, package: &Package) -> io::Result<PathBuf> {
        let (draft, name) = (self.scratch.place("new", usize::MAX)?, self.site.name());
        let is_archive = self.site.shape == Shape::Archive;
        fs::write(&draft, if is_archive { package.zip(&name) } else { package.to_bytes(&name) })?;
        if let Ok(earlier) = self.site.real.metadata() {
            fs::set_permissions(&draft, earlier.permissions())?;
        }
        Ok(draft)
    }
}

/// Writes one file of the package at `draft`, as a link if it repeats another.
fn write_draft(draft: PathBuf, key: &str, bytes: &[u8], package: &Package) -> io::Result<PathBuf> {
    #[cfg(unix)]
    if let Some(original) = package.links.get(key) {
        let target = "../".repeat(key.matches('/').count()) + original;
        // Some file systems have no links, and a copy serves there.
        let is_same = package.files.get(original).is_some_and(|own| own == bytes);
        if is_same && std::os::unix::fs::symlink(target, &draft).is_ok() {
            return Ok(draft);
        }
    }
    #[cfg(not(unix))]
    let _ = (key, &package.links);
    fs::write(&draft, bytes).map(|()| draft)
}

/// Copies the files into a new folder beside the package, or inside it if there is no other room.
fn keep_copies(
    keys: &[String],
    survey: &Survey,
    site: &Site,
) -> Result<Option<PathBuf>, SaveError> {
    if keys.is_empty() {
        return Ok(None);
    }
    let create = |stem: &Path| -> io::Result<PathBuf> {
        let name = |number| if number == 1 { "kept".into() } else { format!("kept-{number}") };
        let free =
            (1..).map(|number: u64| beside(stem, &name(number))).find(|path| !is_taken(path));
        let folder = free.unwrap_or_default();
        fs::create_dir(&folder).map(|()| folder)
    };
    let folder = create(&site.stem).or_else(|_| create(&site.named.join("earlier")));
    let folder = folder.map_err(at(&beside(&site.stem, "kept")))?;
    for key in keys {
        let copy = folder.join(key.trim_start_matches(BESIDE));
        let original = survey.locate(key, &site.real);
        let copied = fs::create_dir_all(folder_of(&copy)).and_then(|()| fs::copy(original, &copy));
        copied.map_err(at(&copy)).inspect_err(|_| _ = fs::remove_dir_all(&folder))?;
    }
    Ok(Some(folder))
}

impl Written {
    /// What the setter should know about the files that were there before, a sentence each.
    pub fn warnings(&self) -> Vec<String> {
        let names = |paths: &[PathBuf]| {
            let more = paths.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
            let more = more.map(|more| counted(more as u64, "other file"));
            let names = paths.iter().take(MOST_NAMED).map(|path| shown(path)).chain(more);
            (!paths.is_empty()).then(|| listed(names, "and"))
        };
        let preferred = names(&self.preferred).map(|names| {
            format!(
                "kept your {names} in place of ours; what you keep may not fit the new tests and \
                 limits, and to get ours, move it away and run again"
            )
        });
        let kept = names(&self.kept).map(|names| format!("kept what you added or edited: {names}"));
        let copies = self.copies.as_ref().map(|folder| {
            format!("replaced files that you may have edited, and kept a copy in {}", shown(folder))
        });
        [preferred, kept, copies].into_iter().flatten().collect()
    }
}
