//! The hidden file in which an output grows until it is whole.
//!
//! A run keeps its drafts locked. The system releases the lock of a run that is killed, and the
//! next run that writes to the folder removes the draft.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::interrupt;
use crate::paths::folder_of;

const PREFIX: &str = ".maltius-";
const RANDOM_LETTERS: usize = 16;
const SUFFIX: &str = ".draft";

/// A temporary file beside the path that it will replace. It is removed when dropped.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// Makes a draft that no one can read who cannot read the file at `target`.
    pub fn new(target: PathBuf) -> io::Result<Draft> {
        let folder = folder_of(&target);
        remove_abandoned(folder);
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(SUFFIX);
        let is_private = target.exists();
        let file = interrupt::track(|| builder.make_in(folder, |path| create(path, is_private)))?;
        Ok(Draft { file, target })
    }

    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Replaces the target, and keeps the permissions that the target has by now.
    pub fn commit(self) -> io::Result<()> {
        if let Ok(replaced) = fs::metadata(&self.target) {
            copy_permissions(&replaced, self.file.as_file())?;
        }
        self.file.persist(self.target)?;
        Ok(())
    }
}

/// Creates and locks a file. The error `AlreadyExists` makes `tempfile` try another name.
fn create(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_private { 0o600 } else { 0o666 });
    #[cfg(not(unix))]
    let _ = is_private;
    let file = options.write(true).create_new(true).open(path)?;
    // Another run may have taken the file for abandoned before we locked it. Where files cannot be
    // locked at all, no run does that.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

#[cfg(unix)]
fn copy_permissions(from: &Metadata, to: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let mut mode = from.mode() & 0o777;
    if to.metadata()?.gid() != from.gid() && fchown(to, None, Some(from.gid())).is_err() {
        // The file gets another group, so both that and all others get only what both had.
        let shared = mode & (mode >> 3) & 0o7;
        mode = mode & 0o700 | shared << 3 | shared;
    }
    to.set_permissions(fs::Permissions::from_mode(mode))?;
    // Only the administrator can give a file away. For anyone else, it becomes their own.
    let _ = fchown(to, Some(from.uid()), None);
    Ok(())
}

#[cfg(not(unix))]
fn copy_permissions(from: &Metadata, to: &File) -> io::Result<()> {
    to.set_permissions(from.permissions())
}

/// Removes the drafts that no run has locked. What cannot be removed is left for the next run.
fn remove_abandoned(folder: &Path) {
    let is_draft = |name: &str| {
        let random = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
        random.is_some_and(|random| {
            random.len() == RANDOM_LETTERS && random.chars().all(|it| it.is_ascii_alphanumeric())
        })
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
