//! Outputs that appear whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::interrupt;

const MOST_LINKS: usize = 40;

/// A place to write to, opened before the work starts. It does not buffer.
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Stdout,
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
    /// A temporary file, and the path that it will replace.
    Draft(NamedTempFile, PathBuf),
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

impl Output {
    pub fn stdout() -> Output {
        Output { name: "standard output".into(), sink: Sink::Stdout }
    }

    /// `-` is standard output. A file that is already there stays until [`commit`].
    pub fn create(path: &Path) -> Result<Output> {
        if is_standard_stream(path) {
            return Ok(Output::stdout());
        }
        let name = path.display().to_string();
        let sink = open(path).with_context(|| format!("cannot write {name}"))?;
        Ok(Output { name, sink })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.sink, Sink::Stdout)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_stdout() && io::stdout().is_terminal()
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let bytes = bytes.as_ref();
        match &mut self.sink {
            Sink::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Sink::Stream(file) => file.write_all(bytes),
            Sink::Draft(draft, _) => draft.as_file_mut().write_all(bytes),
        }
        .with_context(|| format!("cannot write {}", self.name))
    }
}

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe or a full disk.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    Output::stdout().write(text)
}

/// Puts finished outputs in their places, with no Ctrl-C in between.
pub fn commit(outputs: impl IntoIterator<Item = Output>) -> Result<()> {
    let _uninterrupted = interrupt::postpone();
    for Output { name, sink } in outputs {
        if let Sink::Draft(draft, target) = sink {
            draft
                .persist(target)
                .map_err(io::Error::from)
                .with_context(|| format!("cannot write {name}"))?;
        }
    }
    Ok(())
}

/// Refuses outputs that would replace an input, or each other.
pub fn check_distinct<'a>(
    outputs: &[&Path],
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    for (i, output) in outputs.iter().enumerate() {
        if outputs[..i].iter().any(|other| collide(output, other)) {
            bail!("two outputs go to {}; give each its own path", output.display());
        }
    }
    for input in inputs.into_iter().filter(|input| !is_standard_stream(input)) {
        if outputs.iter().any(|output| collide(output, input)) {
            bail!(
                "{} is an input, and would be overwritten; choose another output",
                input.display()
            );
        }
    }
    Ok(())
}

fn collide(a: &Path, b: &Path) -> bool {
    if is_standard_stream(a) || is_standard_stream(b) {
        return a == b;
    }
    let identity = |path: &Path| {
        let target = follow_links(path).ok()??;
        Some(folder_of(&target).canonicalize().ok()?.join(target.file_name()?))
    };
    (a.is_file() || !a.exists()) && identity(a).is_some_and(|a| Some(a) == identity(b))
}

fn open(path: &Path) -> io::Result<Sink> {
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        metadata => Some(metadata?),
    };
    if existing.as_ref().is_some_and(fs::Metadata::is_dir) || path.to_string_lossy().ends_with('/')
    {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder; give a file's name"));
    }
    // Opening a file that is there also shows that we may replace it.
    let file = existing.as_ref().map(|_| OpenOptions::new().append(true).open(path)).transpose()?;
    let target =
        follow_links(path)?.filter(|_| existing.as_ref().is_none_or(fs::Metadata::is_file));
    let Some(target) = target else {
        return file.map(Sink::Stream).ok_or(ErrorKind::NotFound.into());
    };

    // `tempfile`'s own files are private, and name themselves in errors; this one is ordinary.
    let create = |path: &Path| File::create_new(path);
    let draft = interrupt::track(|| {
        tempfile::Builder::new().prefix(".maltius-").make_in(folder_of(&target), create)
    })?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Sink::Draft(draft, target))
}

/// Where symbolic links lead, even if nothing is there yet. `None` for an open descriptor, such as
/// `/dev/stdout`, whose file belongs to whoever opened it.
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
