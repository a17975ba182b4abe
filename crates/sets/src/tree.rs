//! One view of the files in a folder, an archive or a file of FPS XML.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use maltius_work::pipeline::lock;
use maltius_work::words::counted;
use walkdir::WalkDir;

use crate::archive::{self, Files};
use crate::content::Content;
use crate::error::{LoadError, name, past_limit};
use crate::fps;
use crate::names::is_hidden;
use crate::note::Note;
use crate::source::{Allowance, Source};

const MOST_FILES: usize = 1_000_000;
/// Hidden folders can be huge caches, so only this many of their entries are looked at.
const MOST_HIDDEN_ENTRIES: usize = 1000;

/// The files of a folder or an archive, by their paths from its root.
#[derive(Clone)]
pub struct Tree {
    pub(crate) root: PathBuf,
    pub(crate) files: Files,
    /// The files on disk that [`Tree::read`] has read.
    pub(crate) read: Arc<Mutex<Vec<PathBuf>>>,
}

impl Tree {
    pub(crate) fn of_folder(folder: &Path) -> Result<Tree, LoadError> {
        let mut entries = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
        let (mut files, mut hidden_entries) = (Files::new(), 0);
        let inner = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_path_buf();
        // Folders count too, because a few links can lead to one of them in countless ways.
        let mut seen = 0;
        while let Some(entry) = entries.next() {
            seen += 1;
            if seen > MOST_FILES {
                let what = format!("it holds more than {}", counted(MOST_FILES as u64, "file"));
                return Err(LoadError::unreadable(folder, past_limit(what)));
            }
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(folder).to_path_buf();
                    match error.into_io_error() {
                        // A link to one of its own parent folders is skipped, since those files are
                        // already listed.
                        None => {}
                        Some(_) if is_hidden(&inner(&path)) => {}
                        Some(_) if path.is_symlink() && !path.exists() => {
                            files.insert(inner(&path), Source::Dangling);
                        }
                        Some(cause) => return Err(LoadError::unreadable(&path, cause)),
                    }
                    continue;
                }
            };
            let path = inner(entry.path());
            if entry.file_type().is_dir() {
                let has_seen_enough = hidden_entries > MOST_HIDDEN_ENTRIES && is_hidden(&path);
                if has_seen_enough || entry.file_name() == ".git" {
                    entries.skip_current_dir();
                }
            }
            hidden_entries += usize::from(is_hidden(&path));
            if entry.file_type().is_file() {
                files.insert(path, Source::Disk(entry.into_path()));
            } else if !entry.file_type().is_dir() {
                files.insert(path, Source::special(entry.path()));
            }
        }
        Ok(Tree { root: folder.into(), files, read: Arc::default() })
    }

    pub(crate) fn of_container(
        path: &Path,
        source: &Source,
        content: Content,
        notes: &mut Vec<Note>,
    ) -> Result<Tree, LoadError> {
        let files = match content {
            Content::Zip => archive::zip(path, source, notes)?,
            Content::Tar => archive::tar(path, source, notes)?,
            _ => fps::files(path, source)?,
        };
        Ok(Tree { root: path.into(), files, read: Arc::default() })
    }

    /// The path of the folder or the archive, for messages.
    pub fn name(&self) -> String {
        name(&self.root)
    }

    /// The paths of the files that are not hidden.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path).filter(|path| !is_hidden(path))
    }

    /// Whether there is such a file, hidden or not. The text of FPS XML is `.fps.xml`.
    pub fn has(&self, path: impl AsRef<Path>) -> bool {
        self.files.contains_key(path.as_ref())
    }

    /// A file's whole path, through any archives.
    pub fn path_of(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    /// A file's whole path, for messages.
    pub fn name_of(&self, path: impl AsRef<Path>) -> String {
        name(&self.path_of(path))
    }

    /// A file's bytes.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, LoadError> {
        let source = self.files.get(path.as_ref()).ok_or(io::Error::from(ErrorKind::NotFound));
        if let Ok(Source::Disk(file)) = source {
            lock(&self.read).push(file.clone());
        }
        let bytes = source.and_then(|source| Allowance::new().read(source));
        bytes.map_err(|cause| LoadError::unreadable(&self.root.join(path), cause))
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("root", &self.root).field("files", &self.files.keys()).finish()
    }
}
