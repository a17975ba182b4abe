//! Scratch folders, and the locks that keep runs out of each other's way.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::error::{SaveError, at};

const PREFIX: &str = ".maltius-";
/// The file in a scratch folder that its run keeps locked.
const LOCK_FILE: &str = "lock";
/// A scratch folder holds only these entries.
const CONTENTS: [&str; 3] = [LOCK_FILE, "new", "old"];

/// A run holds a folder's lock only while it moves files, which takes far less time than this.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// A hidden, private folder for files on their way in or out, which is removed when dropped.
#[derive(Debug)]
pub struct Scratch {
    _lock_file: File,
    folder: TempDir,
}

impl Scratch {
    /// Makes a scratch folder in `home`, and removes those that killed runs left there. The caller
    /// must hold the [`lock`] of `home`.
    pub fn new(home: &Path) -> io::Result<Scratch> {
        remove_abandoned(home);
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        // Only the kind of the error is kept, because its message would name the temporary folder.
        let folder = builder.prefix(PREFIX).tempdir_in(home);
        let folder = folder.map_err(|error| io::Error::from(error.kind()))?;
        let lock_file = File::create(folder.path().join(LOCK_FILE))?;
        // If locks do not work here, other runs cannot lock this file either, so they leave the
        // folder.
        let _ = lock_file.try_lock();
        Ok(Scratch { _lock_file: lock_file, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A place for the file with this number, on its way in (`new`) or out (`old`).
    pub fn place(&self, way: &str, number: usize) -> io::Result<PathBuf> {
        let folder = self.path().join(way);
        fs::create_dir_all(&folder)?;
        Ok(folder.join(number.to_string()))
    }
}

/// Whether a file or folder has the name of something temporary of ours.
pub fn is_scratch(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
}

/// Removes the scratch folders in `home` whose runs have ended.
pub fn remove_abandoned(home: &Path) {
    let is_abandoned = |folder: &Path| -> io::Result<bool> {
        for entry in fs::read_dir(folder)? {
            let name = entry?.file_name();
            if !CONTENTS.iter().any(|own| name == *own) {
                return Ok(false);
            }
        }
        match File::options().write(true).open(folder.join(LOCK_FILE)) {
            Ok(lock_file) => Ok(lock_file.try_lock().is_ok()),
            Err(error) => Ok(error.kind() == io::ErrorKind::NotFound),
        }
    };
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        if is_scratch(&entry.file_name()) && is_abandoned(&entry.path()).unwrap_or(false) {
            // What cannot be removed does no harm, and the next run tries again.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Locks a folder against other runs until the result is dropped. The result is `None` on a system
/// that cannot lock a folder.
pub fn lock(folder: &Path) -> Result<Option<File>, SaveError> {
    let Ok(handle) = File::open(folder) else { return Ok(None) };
    let start = Instant::now();
    loop {
        match handle.try_lock() {
            Ok(()) => return Ok(Some(handle)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(_) if start.elapsed() > LONGEST_WAIT => return Err(SaveError::Busy(folder.into())),
            Err(_) => std::thread::sleep(Duration::from_millis(10)),
        }
    }
}

/// Moves each file. If one fails, those before it are undone.
pub fn move_all(moves: &[(PathBuf, PathBuf)]) -> Result<(), SaveError> {
    for (done, (from, to)) in moves.iter().enumerate() {
        let has_folder = to.parent().map_or(Ok(()), fs::create_dir_all);
        has_folder.and_then(|()| move_file(from, to)).map_err(|cause| {
            moves[..done].iter().rev().for_each(|(from, to)| _ = move_file(to, from));
            at(if to.iter().any(is_scratch) { from } else { to })(cause)
        })?;
    }
    Ok(())
}

/// Renames a file, or copies and removes it if it must go to another file system.
fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices && from.is_file() => {
            fs::copy(from, to).and_then(|_| fs::remove_file(from))
        }
        result => result,
    }
}

#[test]
fn a_move_that_fails_undoes_those_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b, c, missing] = ["a", "b", "c", "missing"].map(|name| folder.path().join(name));
    fs::write(&a, "old").unwrap();
    fs::write(&c, "new").unwrap();
    let moves = [(a.clone(), b.clone()), (c.clone(), a.clone()), (missing, c)];
    assert!(move_all(&moves).is_err());
    assert_eq!(fs::read_to_string(a).unwrap(), "old");
    assert!(!b.exists());
}
