//! Keeps a new package as private as the earlier one was.
#![cfg(unix)]

use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use super::inventory::{Inventory, WHOLE};
use super::location::Location;
use crate::manifest::{BESIDE, Manifest};

const EVERYONE: u32 = 0o777;
const GROUP: u32 = 0o070;
const OTHERS: u32 = 0o007;

/// The permissions of the earlier package.
pub struct Access<'a> {
    inventory: &'a Inventory,
    location: &'a Location,
    /// The bits that all earlier tests had.
    tests: u32,
    /// The bits that the earlier manifest had.
    manifest: u32,
}

impl<'a> Access<'a> {
    pub fn new(inventory: &'a Inventory, location: &'a Location) -> Access<'a> {
        let mut access = Access { inventory, location, tests: EVERYONE, manifest: EVERYONE };
        let Some(earlier) = &inventory.manifest else { return access };
        for key in inventory.files.keys() {
            let Some(file) = access.earlier(key) else { continue };
            let bits = (file.mode() | !(GROUP | OTHERS)) & access.through_folders(key);
            if key == WHOLE || earlier.holds_tests(key) {
                access.tests &= bits;
            }
            if key == WHOLE || *key == earlier.own_path() {
                access.manifest &= bits;
            }
        }
        access
    }

    /// Gives a draft the permissions of the file that it replaces. A test or a manifest under a new
    /// name is closed to those who could not read the earlier ones.
    pub fn apply(&self, draft: &Path, key: &str, new: &Manifest) -> io::Result<()> {
        let own = draft.symlink_metadata()?;
        let limited = |bits: u32| own.mode() & (bits | !self.through_folders(key));
        let mode = match self.earlier(key) {
            _ if own.is_symlink() => return Ok(()),
            Some(old) if old.gid() == own.gid() => old.mode(),
            Some(old) => match std::os::unix::fs::chown(draft, None, Some(old.gid())) {
                Ok(()) => old.mode(),
                // The group's permissions were meant for other people than our own group.
                Err(_) => old.mode() & (!GROUP | (old.mode() & OTHERS) << 3),
            },
            None if *key == new.own_path() => limited(self.manifest),
            None if new.holds_tests(key) => limited(self.tests),
            None => own.mode(),
        };
        // A file system without permissions may refuse to set them, so they are set only if needed.
        if mode & EVERYONE == own.mode() & EVERYONE {
            return Ok(());
        }
        fs::set_permissions(draft, Permissions::from_mode(mode & EVERYONE))
    }

    fn earlier(&self, key: &str) -> Option<Metadata> {
        self.inventory.locate(key, &self.location.real).metadata().ok().filter(Metadata::is_file)
    }

    /// Returns the permission bits of the users who may enter every folder above this file.
    fn through_folders(&self, key: &str) -> u32 {
        let folders = Path::new(key).ancestors().skip(1).filter(|_| !key.starts_with(BESIDE));
        let modes = folders.filter_map(|folder| self.location.real.join(folder).metadata().ok());
        let common = modes.fold(EVERYONE, |common, folder| common & folder.mode());
        let closed = [GROUP, OTHERS].into_iter().filter(|class| common & class & 0o111 == 0);
        EVERYONE & !closed.sum::<u32>()
    }
}
