//! Lists the files that a folder, an archive or an XML file already holds.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;
use zip::result::ZipResult;

use super::scratch::is_scratch;
use crate::formats::FPS_FILE;

/// No package of ours is larger, so more than this need not be read.
const MOST_BYTES: u64 = 256 << 20;

/// File managers and CMS's loader leave these files behind.
const IGNORED: [&str; 3] = [".DS_Store", "Thumbs.db", ".itime"];

/// The files at one path.
#[derive(Default)]
pub struct ExistingFiles {
    pub files: BTreeMap<String, ExistingFile>,
    /// The files in a folder whose names are not Unicode. They are never ours.
    pub unnamed: Vec<PathBuf>,
}

/// One file.
pub enum ExistingFile {
    OnDisk(PathBuf),
    /// An entry of an archive, with its bytes if they can be read.
    Packed(Option<Vec<u8>>),
}

impl ExistingFile {
    /// Returns the bytes, unless the file is too large or is not a regular file.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        match self {
            ExistingFile::OnDisk(path) => contents(path),
            ExistingFile::Packed(bytes) => bytes.clone(),
        }
    }
}

/// Reads a regular file of at most [`MOST_BYTES`]. A pipe is never opened, since that would block.
pub fn contents(path: &Path) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MOST_BYTES)?;
    fs::read(path).ok()
}

impl ExistingFiles {
    /// Lists what is at the path. A file that is no archive counts as the only file of `fps`.
    pub fn at(path: &Path) -> io::Result<ExistingFiles> {
        if path.is_dir() {
            return ExistingFiles::of_folder(path);
        }
        if !path.is_file() || path.metadata()?.len() == 0 {
            return Ok(ExistingFiles::default());
        }
        let whole = |_| BTreeMap::from([(FPS_FILE.into(), ExistingFile::OnDisk(path.into()))]);
        Ok(ExistingFiles {
            files: entries(File::open(path)?).unwrap_or_else(whole),
            unnamed: vec![],
        })
    }

    fn of_folder(folder: &Path) -> io::Result<ExistingFiles> {
        // A hidden folder at the top, such as `.git`, is never part of a package.
        let is_ignored = |entry: &DirEntry| {
            let name = entry.file_name();
            let is_hidden = name.as_encoded_bytes().starts_with(b".");
            is_scratch(name)
                || IGNORED.iter().any(|ignored| name == *ignored)
                || is_hidden && entry.depth() == 1 && entry.file_type().is_dir()
        };
        let mut existing = ExistingFiles::default();
        let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !is_ignored(entry)) {
            let entry = entry?;
            let inner = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            match inner.to_str() {
                _ if entry.file_type().is_dir() => {}
                None => existing.unnamed.push(inner.into()),
                Some(key) => {
                    let key = key.replace(std::path::MAIN_SEPARATOR, "/");
                    existing.files.insert(key, ExistingFile::OnDisk(entry.into_path()));
                }
            }
        }
        Ok(existing)
    }
}

/// The files of an archive.
fn entries(archive: File) -> ZipResult<BTreeMap<String, ExistingFile>> {
    let (mut archive, mut entries, mut room) = (ZipArchive::new(archive)?, Vec::new(), MOST_BYTES);
    for index in 0..archive.len() {
        let name = archive.by_index_data(index)?.name()?.replace('\\', "/");
        let mut bytes = Vec::new();
        let read = archive.by_index(index).map(|entry| entry.take(room).read_to_end(&mut bytes));
        room -= bytes.len() as u64;
        if !name.ends_with('/') {
            let is_whole = matches!(read, Ok(Ok(_))) && room > 0;
            entries.push((name, ExistingFile::Packed(is_whole.then_some(bytes))));
        }
    }
    // Some judges want the package inside one folder. Each of those formats has a `problem.yaml`.
    let folders = entries.iter().filter_map(|(name, _)| name.strip_suffix("problem.yaml"));
    let root = folders.min_by_key(|folder| folder.len()).unwrap_or_default().to_owned();
    let key = |name: String| name.strip_prefix(&root).map_or(format!("/{name}"), String::from);
    Ok(entries.into_iter().map(|(name, file)| (key(name), file)).collect())
}
