//! Replaces an earlier package with a new one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use maltius_work::words::{counted, listed, shown};
use walkdir::{DirEntry, WalkDir};

use super::change::Change;
use super::error::{SaveError, at};
use super::inventory::{Inventory, WHOLE};
use super::location::{Location, Shape, beside, folder_of, is_taken, nearest};
use super::scratch::{self, Scratch};
use crate::build::Package;
use crate::files::{MANIFEST, STATEMENT, short_name};
use crate::formats::Format;
use crate::manifest::BESIDE;
use crate::settings;

/// A sentence names at most this many files.
const MOST_NAMED: usize = 10;

/// A place for a package, checked before the long work of choosing its tests.
///
/// A path that ends in `.zip` is an archive, and any other a folder, except that the format `fps`
/// is one file. Only the unchanged files of an earlier package are deleted there.
#[derive(Debug)]
pub struct Destination {
    location: Location,
    format: Format,
    scratch: Scratch,
    /// The canonical paths of the files that the package is made from.
    inputs: BTreeSet<PathBuf>,
    /// The path of the earlier package's manifest, and its seed or the cell that should hold it.
    pub(super) earlier: Option<(PathBuf, Result<u64, String>)>,
}

/// The side effects of writing a package.
#[derive(Clone, Debug, Default)]
pub struct Written {
    /// The files that were written beside the package, because its judge would refuse them.
    pub companions: Vec<PathBuf>,
    /// The files that the setter had added, and that are still in the package.
    pub kept: Vec<PathBuf>,
    /// The new places of the files that had to give way, and that may hold the setter's work.
    pub set_aside: Vec<PathBuf>,
    /// A line for each setting that differs from that of the package which was replaced.
    pub changes: Vec<String>,
}

impl Destination {
    /// Fails unless the path can be written, and what is there is empty or an earlier suite.
    pub fn open(path: impl AsRef<Path>, format: Format) -> Result<Destination, SaveError> {
        let location = Location::new(path.as_ref(), format)?;
        let _lock = scratch::lock(nearest(location.parent()))?;
        let inventory = Inventory::new(&location, format)?;
        if format.manifest_path().is_none() {
            let manifest = beside(&inventory.stem, MANIFEST);
            Scratch::new(nearest(folder_of(&manifest))).map_err(at(&manifest))?;
        }
        scratch::remove_abandoned(location.parent());
        let scratch = Scratch::new(location.home()).map_err(at(&location.named))?;
        let earlier = inventory.manifest.as_ref().map(|manifest| {
            (inventory.locate(&manifest.own_path(), &location.named), manifest.seed.clone())
        });
        Ok(Destination { location, format, scratch, inputs: BTreeSet::new(), earlier })
    }

    /// Names a file or a folder that the package is made from, or `-` for standard input. Writing
    /// fails rather than change or move such a file.
    pub fn protect(&mut self, input: &Path) -> Result<(), SaveError> {
        let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
        // Whoever reads the input reports that it is missing.
        let Ok(input) = input.canonicalize() else { return Ok(()) };
        if input == self.location.real && input.is_file() {
            return Err(SaveError::InputInTheWay(self.location.named.clone()));
        }
        // A package may be written into the folder of the solutions, without being one of them.
        let is_output = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_note = name.ends_with(MANIFEST) || name.ends_with(STATEMENT);
            entry.depth() > 0 && (is_note || entry.path() == self.location.real)
        };
        let entries = WalkDir::new(input).follow_links(true).into_iter();
        let entries = entries.filter_entry(|entry| !is_output(entry)).flatten();
        self.inputs.extend(entries.filter_map(|entry| entry.path().canonicalize().ok()));
        Ok(())
    }

    /// The hidden folder that dropping this removes. A program that ends without dropping it
    /// should remove that itself, or leave it to the next run.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The name that the folder should have, if the judge's tools would refuse the one it has.
    pub fn better_name(&self) -> Option<String> {
        let is_bound = self.format.is_problem_package() && self.location.shape == Shape::Folder;
        Some(short_name(&self.location.name()))
            .filter(|name| is_bound && *name != self.location.name())
    }

    /// Writes the package whole or not at all. Of two runs at once, the later replaces the earlier.
    pub fn write(self, package: &Package) -> Result<Written, SaveError> {
        let location = &self.location;
        for folder in [location.parent(), folder_of(&location.stem)] {
            fs::create_dir_all(folder).map_err(at(&location.named))?;
        }
        let _lock = scratch::lock(location.parent())?;
        let inventory = Inventory::new(location, package.format)?;
        scratch::remove_abandoned(location.home());
        let change = Change::new(package, &inventory, location, &self.inputs)?;
        // A folder may be a mount point, and no file can be renamed from there to beside it.
        let keys = change.leaving.iter().chain(change.arriving.iter().map(|(key, _)| key));
        let has_companions = keys.into_iter().any(|key| key.starts_with(BESIDE));
        let outside = has_companions.then(|| Scratch::new(folder_of(&location.stem)));
        let outside = outside.transpose().map_err(at(&location.stem))?;
        let scratch_for = |key: &str| match &outside {
            Some(outside) if key.starts_with(BESIDE) => outside,
            _ => &self.scratch,
        };

        #[cfg(unix)]
        let access = super::permissions::Access::new(&inventory, location);
        let mut arrivals = Vec::new();
        for (number, (key, bytes)) in change.arriving.iter().enumerate() {
            let draft = || -> io::Result<PathBuf> {
                let draft = scratch_for(key).place("new", number)?;
                write_draft(&draft, key, bytes, package)?;
                #[cfg(unix)]
                access.apply(&draft, key, &change.manifest)?;
                Ok(draft)
            };
            let draft = draft().map_err(at(&inventory.locate(key, &location.named)))?;
            arrivals.push((draft, inventory.locate(key, &location.real)));
        }
        let aside = (!change.set_aside.is_empty()).then(|| create_aside(location)).transpose()?;
        let (mut moves, mut set_aside) = (Vec::new(), Vec::new());
        for (number, key) in change.leaving.iter().enumerate() {
            let from = inventory.locate(key, &location.real);
            let Some(aside) = aside.as_ref().filter(|_| change.set_aside.contains(key)) else {
                moves.push((
                    from,
                    scratch_for(key).place("old", number).map_err(at(&location.named))?,
                ));
                continue;
            };
            let to = match from.file_name() {
                Some(name) if key == WHOLE || key.starts_with(BESIDE) => aside.join(name),
                _ => aside.join(key),
            };
            set_aside.push(to.clone());
            moves.push((from, to));
        }
        moves.extend(arrivals);
        scratch::move_all(&moves).inspect_err(|_| {
            // Only empty folders are removed, in case a file could not be moved back.
            let entries = aside.iter().flat_map(|it| WalkDir::new(it).contents_first(true));
            entries.flatten().for_each(|entry| _ = fs::remove_dir(entry.path()));
        })?;

        for key in change.leaving.iter().filter(|key| !key.starts_with(BESIDE)) {
            // This removes only the folders that have become empty.
            let folders = Path::new(key).ancestors().skip(1).filter(|path| *path != Path::new(""));
            folders.for_each(|folder| _ = fs::remove_dir(location.real.join(folder)));
        }
        let locate = |key: &String| inventory.locate(key, &location.named);
        let arrived = change.arriving.iter().map(|(key, _)| key);
        Ok(Written {
            companions: arrived.filter(|key| key.starts_with(BESIDE)).map(locate).collect(),
            kept: change.kept.iter().map(locate).chain(inventory.unnamed.iter().cloned()).collect(),
            set_aside,
            changes: inventory
                .manifest
                .iter()
                .flat_map(|it| settings::changes(it, &change.manifest))
                .collect(),
        })
    }
}

/// Writes one file of the package at `draft`, as a link if it repeats another.
fn write_draft(draft: &Path, key: &str, bytes: &[u8], package: &Package) -> io::Result<()> {
    #[cfg(unix)]
    if let Some(original) = package.links.get(key) {
        let target = "../".repeat(key.matches('/').count()) + original;
        // Some file systems have no links, and a copy serves there.
        let is_same = package.files.get(original).is_some_and(|own| own == bytes);
        if is_same && std::os::unix::fs::symlink(target, draft).is_ok() {
            return Ok(());
        }
    }
    #[cfg(not(unix))]
    let _ = (key, &package.links);
    fs::write(draft, bytes)
}

/// Makes a new folder for the files that are set aside. It lies beside the package, or is hidden
/// inside it if there is no other room. It is private, since the files may leave a private folder.
fn create_aside(location: &Location) -> Result<PathBuf, SaveError> {
    let create = |stem: &Path| -> io::Result<PathBuf> {
        let name = |number| if number == 1 { "kept".into() } else { format!("kept-{number}") };
        let free =
            (1..).map(|number: u64| beside(stem, &name(number))).find(|path| !is_taken(path));
        let (folder, builder) = (free.unwrap_or_default(), &mut fs::DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder.create(&folder).map(|()| folder)
    };
    let folder =
        create(&location.stem).or_else(|error| create(&location.named.join("")).or(Err(error)));
    folder.map_err(at(&beside(&location.stem, "kept")))
}

impl Written {
    /// The [`changes`](Written::changes) as a message of several lines, if there are any.
    pub fn change_note(&self) -> Option<String> {
        let lines = self.changes.join("\n  ");
        (!lines.is_empty())
            .then(|| format!("These settings differ from the earlier package's:\n  {lines}"))
    }

    /// Returns warnings about the setter's files that were kept or set aside.
    pub fn warnings(&self) -> Vec<String> {
        let names = |paths: &[PathBuf]| {
            let more = paths.len().checked_sub(MOST_NAMED).filter(|&more| more > 0);
            let more = more.map(|more| counted(more as u64, "other file"));
            let names = paths.iter().take(MOST_NAMED).map(|path| shown(path)).chain(more);
            (!paths.is_empty()).then(|| listed(names, "and"))
        };
        let set_aside = names(&self.set_aside)
            .map(|names| format!("files that you may have edited or added were moved to {names}"));
        let kept = names(&self.kept)
            .map(|names| format!("the files that you added are still in the package: {names}"));
        [set_aside, kept].into_iter().flatten().collect()
    }
}
