//! The files of a zip or a tar archive, with its links followed.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use maltius_work::words::counted;
use tar::EntryType;
use zip::ZipArchive;

use crate::error::{LoadError, name, past_limit};
use crate::note::Note;
use crate::source::Source;

const MOST_FILES: usize = 200_000;
const MOST_LINKS_IN_A_CHAIN: usize = 16;
const LONGEST_LINK: u64 = 4096;

pub type Files = BTreeMap<PathBuf, Source>;

/// An archive's entries, as they are being listed.
struct Listing<'a> {
    archive: &'a Path,
    files: Files,
    /// Each link's path, and its target's path from the archive's root.
    links: Vec<(PathBuf, PathBuf)>,
    repeated: Vec<String>,
}

pub fn zip(path: &Path, source: &Source, notes: &mut Vec<Note>) -> Result<Files, LoadError> {
    let bytes = source.seekable().map_err(|cause| LoadError::unreadable(path, cause))?;
    let damaged = |cause| LoadError::damaged(path, cause);
    let archive = ZipArchive::new(bytes).map_err(damaged)?;
    let mut listing = Listing::new(path);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(damaged)?;
        // Some Windows tools write backslashes.
        let entry_name = entry.name().map_err(damaged)?.replace('\\', "/");
        let (inner, file) = (Path::new(&entry_name), Source::Zipped(archive.clone(), index));
        if entry.is_symlink() {
            let mut target = String::new();
            file.lend(&mut |reader| reader.take(LONGEST_LINK).read_to_string(&mut target))
                .map_err(|cause| LoadError::unreadable(&path.join(inner), cause))?;
            listing.link(inner, &inner.with_file_name(target))?;
        } else if !entry_name.ends_with('/') {
            listing.add(inner, file)?;
        }
    }
    listing.finish(notes)
}

pub fn tar(path: &Path, source: &Source, notes: &mut Vec<Note>) -> Result<Files, LoadError> {
    let bytes = source.seekable().map_err(|cause| LoadError::unreadable(path, cause))?;
    let damaged = |cause| LoadError::damaged(path, cause);
    let mut archive = tar::Archive::new(bytes.clone());
    let mut listing = Listing::new(path);
    for entry in archive.entries_with_seek().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let inner = entry.path().map_err(damaged)?;
        let target = entry.link_name().map_err(damaged)?.unwrap_or_default();
        match entry.header().entry_type() {
            EntryType::Symlink => listing.link(&inner, &inner.with_file_name(&*target))?,
            EntryType::Link => listing.link(&inner, &target)?,
            EntryType::Regular | EntryType::Continuous => {
                let part =
                    bytes.slice(entry.raw_file_position(), entry.size()).ok_or_else(|| {
                        LoadError::damaged(path, format!("it ends inside {}", name(&inner)))
                    })?;
                listing.add(&inner, Source::Part(part))?;
            }
            EntryType::GNUSparse => listing.add(&inner, Source::Special("a sparse file"))?,
            EntryType::Fifo => listing.add(&inner, Source::Special("a named pipe"))?,
            EntryType::Char | EntryType::Block => {
                listing.add(&inner, Source::Special("a device"))?
            }
            _ => {}
        }
    }
    listing.finish(notes)
}

impl<'a> Listing<'a> {
    fn new(archive: &'a Path) -> Listing<'a> {
        Listing { archive, files: Files::new(), links: Vec::new(), repeated: Vec::new() }
    }

    /// If two files have the same name, the later one is kept, as it would be by unpacking.
    fn add(&mut self, path: &Path, file: Source) -> Result<(), LoadError> {
        if self.files.insert(normal(path), file).is_some() {
            self.repeated.push(name(&self.archive.join(normal(path))));
        }
        self.check_count()
    }

    fn link(&mut self, path: &Path, target: &Path) -> Result<(), LoadError> {
        self.links.push((normal(path), normal(target)));
        self.check_count()
    }

    fn check_count(&self) -> Result<(), LoadError> {
        if self.files.len() + self.links.len() > MOST_FILES {
            let what = format!("it holds more than {}", counted(MOST_FILES as u64, "file"));
            return Err(LoadError::unreadable(self.archive, past_limit(what)));
        }
        Ok(())
    }

    /// Gives each link the file, or the folder of files, that it leads to.
    fn finish(mut self, notes: &mut Vec<Note>) -> Result<Files, LoadError> {
        let mut links = std::mem::take(&mut self.links);
        // A link to one of its own parent folders is skipped, since those files are already listed.
        links.retain(|(path, target)| path == target || !path.starts_with(target));
        for _ in 0..MOST_LINKS_IN_A_CHAIN {
            let count = self.files.len();
            for (path, target) in &links {
                let under_target = self.files.range(target.clone()..).map_while(|(own, file)| {
                    let inner = own.strip_prefix(target).ok()?;
                    Some((path.iter().chain(inner).collect::<PathBuf>(), file.clone()))
                });
                self.files.extend(under_target.collect::<Vec<_>>());
                self.check_count()?;
            }
            if self.files.len() == count {
                break;
            }
        }
        for (path, _) in links {
            let next = self.files.range(path.clone()..).next();
            if !next.is_some_and(|(own, _)| own.starts_with(&path)) {
                self.files.insert(path, Source::Dangling);
            }
        }
        let what =
            "the archive has several files with the same name, and only the last one is read";
        notes.extend(Note::of_files(what, &self.repeated));
        Ok(self.files)
    }
}

/// Normalises a path by removing its root and each `.`, and by resolving each `..` that it can.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            Component::ParentDir | Component::Normal(_) => normal.push(component),
            _ => {}
        }
    }
    normal
}
