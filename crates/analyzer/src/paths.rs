//! What a path on the command line stands for, and whether an output may go there.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, bail, ensure};
use same_file::Handle;

const MOST_LINKS: usize = 40;

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

/// Refuses outputs that would replace an input, or each other. The input `-` is standard input.
pub fn check_distinct<'a>(
    outputs: &[&Path],
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    for (i, output) in outputs.iter().enumerate() {
        if outputs[..i].iter().any(|other| collide(output, other)) {
            bail!("two outputs go to {}; give each its own path", output.display());
        }
    }
    let doomed: Vec<_> = outputs.iter().filter_map(|path| Some((path, written(path)?))).collect();
    for input in inputs.into_iter().take_while(|_| !doomed.is_empty()) {
        let file = if is_standard_stream(input) { Handle::stdin().ok() } else { regular(input) };
        if let Some((path, _)) = doomed.iter().find(|(_, own)| Some(own) == file.as_ref()) {
            let name = if is_stdout(path) { input } else { path };
            let name = if is_standard_stream(name) { Path::new("standard output") } else { name };
            bail!(
                "{} is an input, and would be overwritten; choose another output",
                name.display()
            );
        }
    }
    Ok(())
}

/// Only a regular file is opened, since a pipe would wait for its other end.
fn regular(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The regular file that an output would write to, if there is one already.
fn written(output: &Path) -> Option<Handle> {
    let is_regular = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
    if is_stdout(output) { Handle::stdout().ok().filter(is_regular) } else { regular(output) }
}

fn collide(a: &Path, b: &Path) -> bool {
    if written(a).is_some_and(|a| Some(a) == written(b)) {
        return true;
    }
    if is_stdout(a) || is_stdout(b) {
        return is_stdout(a) && is_stdout(b);
    }
    let identity = |path: &Path| {
        let target = follow_links(path).ok()??;
        Some(folder_of(&target).canonicalize().ok()?.join(target.file_name()?))
    };
    (a.is_file() || !a.exists()) && identity(a).is_some_and(|a| Some(a) == identity(b))
}

/// Returns the folder, or its nearest existing ancestor. Fails if no file can be created there.
pub fn writable_home(folder: &Path) -> Result<&Path> {
    ensure!(
        !is_standard_stream(folder),
        "standard output cannot take several files; give a folder"
    );
    let nearest = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
    ensure!(nearest.is_dir(), "{} is not a folder", nearest.display());
    // The whole error would name the temporary file.
    tempfile::tempfile_in(nearest).map_err(|error| io::Error::from(error.kind()))?;
    Ok(nearest)
}

/// Where symbolic links lead, even if nothing is there yet. `None` for an open descriptor, such as
/// `/dev/stderr`, whose file belongs to whoever opened it.
pub fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
