//! Outputs that appear whole or not at all.

use std::fmt;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::draft::Draft;
use crate::paths::{self, follow_links};
use crate::{interrupt, message};

/// Extensions that promise a format or a compression which no output is written in.
const FOREIGN_EXTENSIONS: [&str; 19] = [
    "parquet", "pq", "feather", "arrow", "xlsx", "xls", "ods", "json", "jsonl", "tsv", "png",
    "pdf", "zst", "xz", "bz2", "7z", "zip", "tar", "tgz",
];

/// A place to write to, opened before the work starts. It does not buffer.
pub struct Output {
    name: String,
    sink: Sink,
    /// The compressor of a `.gz` file, and the bytes that it has ready.
    gzip: Option<Box<GzEncoder<Vec<u8>>>>,
    is_one_of_several: bool,
}

/// The reader of the only output has gone, as `head` does. That is no failure.
#[derive(Debug)]
pub struct ClosedPipe;

impl fmt::Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the pipe was closed")
    }
}

enum Sink {
    Stdout,
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
    Draft(Draft),
}

impl Output {
    pub fn stdout() -> Output {
        Output {
            name: "standard output".into(),
            sink: Sink::Stdout,
            gzip: None,
            is_one_of_several: false,
        }
    }

    /// `-` is standard output. A file that is already there stays until [`commit`]. One whose name
    /// ends in `.gz` is compressed.
    pub fn create(path: &Path) -> Result<Output> {
        if paths::is_stdout(path) {
            return Ok(Output::stdout());
        }
        let name = path.display().to_string();
        let sink = open(path).with_context(|| format!("cannot write {name}"))?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if FOREIGN_EXTENSIONS.contains(&extension.as_str()) {
            message::warning(format_args!(
                "{name} will hold plain text, because maltius cannot write .{extension} files. \
                 Use .csv for a table, .svg for a picture or .txt for maps. Add .gz to compress it"
            ));
        }
        let gzip =
            (extension == "gz").then(|| Box::new(GzEncoder::new(Vec::new(), Compression::new(3))));
        Ok(Output { name, sink, gzip, is_one_of_several: false })
    }

    /// With other outputs still to write, a closed pipe is an error: they would be lost in silence.
    pub fn one_of(self, outputs: usize) -> Output {
        Output { is_one_of_several: outputs > 1, ..self }
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.sink, Sink::Stdout)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_stdout() && io::stdout().is_terminal()
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let Some(gzip) = &mut self.gzip else { return self.write_raw(bytes.as_ref()) };
        gzip.write_all(bytes.as_ref())?;
        let compressed = std::mem::take(gzip.get_mut());
        self.write_raw(&compressed)
    }

    fn write_raw(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.sink {
            Sink::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Sink::Stream(file) => file.write_all(bytes),
            Sink::Draft(draft) => draft.file().write_all(bytes),
        };
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => match self.is_one_of_several {
                true => bail!("{} was closed early, so no other output was written", self.name),
                false => bail!(ClosedPipe),
            },
            written => written.with_context(|| format!("cannot write {}", self.name)),
        }
    }
}

/// Writes text for people to standard output. If the pipe has been closed, the command still
/// writes its files and ends with its usual status.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    Output::stdout().write(text).or_else(|error| error.downcast::<ClosedPipe>().map(drop))
}

/// Puts finished outputs in their places, with no Ctrl-C in between.
pub fn commit(outputs: impl IntoIterator<Item = Output>) -> Result<()> {
    let mut outputs: Vec<Output> = outputs.into_iter().collect();
    for output in &mut outputs {
        if let Some(gzip) = output.gzip.take() {
            output.write_raw(&gzip.finish()?)?;
        }
    }
    let _uninterrupted = interrupt::postpone();
    for Output { name, sink, .. } in outputs {
        if let Sink::Draft(draft) = sink {
            draft.commit().with_context(|| format!("cannot write {name}"))?;
        }
    }
    Ok(())
}

fn open(path: &Path) -> io::Result<Sink> {
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        metadata => Some(metadata?),
    };
    if existing.as_ref().is_some_and(fs::Metadata::is_dir) || path.to_string_lossy().ends_with('/')
    {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder; give a file name"));
    }
    // Opening a file that is there also shows that we may replace it.
    let file = existing.as_ref().map(|_| OpenOptions::new().append(true).open(path)).transpose()?;
    let target =
        follow_links(path)?.filter(|_| existing.as_ref().is_none_or(fs::Metadata::is_file));
    let Some(target) = target else {
        return file.map(Sink::Stream).ok_or(ErrorKind::NotFound.into());
    };
    Draft::new(target).map(Sink::Draft)
}
