//! One view of the files in a folder or a zip archive.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::Allowance;
use crate::{message, paths};

const MOST_FILES: usize = 200_000;

/// Hidden files are left out, as is the `._01.in` that macOS adds for each file of an archive.
pub struct Tree {
    name: String,
    /// The paths from the root, each with its number in the archive, if there is one.
    files: BTreeMap<PathBuf, usize>,
    store: Store,
}

enum Store {
    Folder(PathBuf),
    Zip(ZipArchive<Cursor<Vec<u8>>>),
}

pub fn is_zip(bytes: &[u8]) -> bool {
    // The second is how an empty archive starts.
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

impl Tree {
    pub fn of_folder(folder: &Path) -> Result<Tree> {
        let name = folder.display().to_string();
        let entries = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        let mut files = BTreeMap::new();
        for entry in entries.filter_entry(|entry| !is_hidden(entry.file_name().as_ref())) {
            let entry = entry.map_err(paths::walk_error)?;
            if entry.file_type().is_file() {
                files.insert(entry.path().strip_prefix(folder)?.into(), 0);
                check_count(&name, files.len())?;
            }
        }
        Ok(Tree { name, files, store: Store::Folder(folder.into()) })
    }

    pub fn of_zip(name: String, bytes: Vec<u8>) -> Result<Tree> {
        let archive = ZipArchive::new(Cursor::new(bytes))
            .with_context(|| format!("cannot read {name}, which may be damaged or cut off"))?;
        check_count(&name, archive.len())?;
        let mut files = BTreeMap::new();
        for (number, path) in archive.file_names().enumerate() {
            // Some Windows tools write backslashes.
            let path = path.with_context(|| format!("cannot read {name}"))?.replace('\\', "/");
            let is_folder = path.ends_with('/');
            let path: PathBuf = path.split('/').filter(|part| *part != ".").collect();
            if !is_folder && !is_hidden(&path) {
                files.insert(path, number);
            }
        }
        Ok(Tree { name, files, store: Store::Zip(archive) })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    pub fn has(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    /// A file's whole path, for messages.
    pub fn name_of(&self, path: &Path) -> String {
        paths::shown(&Path::new(&self.name).join(path))
    }

    /// `path` is one of [`Tree::paths`].
    pub fn read(&mut self, path: &Path, allowance: &mut Allowance) -> Result<Vec<u8>> {
        let mut read = || match &mut self.store {
            Store::Folder(folder) => {
                let file = File::open(folder.join(path))?;
                allowance.read(&file, file.metadata()?.len())
            }
            Store::Zip(archive) => {
                let file = archive.by_index(self.files[path])?;
                let declared_len = file.size();
                allowance.read(file, declared_len)
            }
        };
        read().with_context(|| format!("cannot read {}", self.name_of(path)))
    }
}

fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part != ".." && part.as_encoded_bytes().starts_with(b"."))
}

fn check_count(name: &str, files: usize) -> Result<()> {
    if files > MOST_FILES {
        let most = message::counted(MOST_FILES as u64, "file");
        bail!("{name} holds more than {most}, which is the limit");
    }
    Ok(())
}
