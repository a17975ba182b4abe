//! From the paths on the command line to the files that they stand for.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use maltius_solver::{MapReader, ReadError};
use walkdir::WalkDir;

use crate::message;
use crate::paths::{is_standard_stream, shown, walk_error};
use crate::progress::Progress;
use crate::test_set::is_not_for_solutions;

/// A file, or standard input.
#[derive(Clone)]
pub struct Input {
    path: PathBuf,
    /// The length of a regular file.
    bytes: Option<u64>,
}

/// At least one [`Input`], each known to exist.
pub struct Inputs(Vec<Input>);

impl Inputs {
    /// No paths mean standard input.
    pub fn new(paths: &[PathBuf]) -> Result<Inputs> {
        let mut inputs = Vec::new();
        let standard_input = [PathBuf::from("-")];
        for path in if paths.is_empty() { &standard_input } else { paths } {
            let files = if path.is_dir() && !is_standard_stream(path) {
                files_under(path)?
            } else {
                vec![path.clone()]
            };
            for file in files {
                inputs.push(Input::new(file)?);
            }
        }
        if inputs.iter().filter(|input| input.file().is_none()).count() > 1 {
            bail!("standard input can be read only once");
        }
        Ok(Inputs(inputs))
    }

    /// The length of them all, if it is known.
    pub fn bytes(&self) -> Option<u64> {
        self.iter().map(|input| input.bytes).sum()
    }

    /// A bar in maps, whose total [`Batches`](super::Batches) estimates.
    pub fn progress(&self) -> Progress {
        match self.iter().any(Input::is_terminal) {
            true => Progress::hidden(),
            false => Progress::new(self.bytes(), "maps"),
        }
    }
}

impl std::ops::Deref for Inputs {
    type Target = [Input];

    fn deref(&self) -> &[Input] {
        &self.0
    }
}

impl Input {
    fn new(path: PathBuf) -> Result<Input> {
        let mut input = Input { path, bytes: None };
        if let Some(path) = input.file() {
            let metadata = path.metadata().with_context(|| format!("cannot read {input}"))?;
            input.bytes = metadata.is_file().then_some(metadata.len());
        }
        // A pipe is left alone: opening it would wait for its writer, and closing it would end it.
        if input.bytes.is_some() {
            input.open()?;
        }
        Ok(input)
    }

    /// `-` for standard input.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `None` for standard input.
    pub fn file(&self) -> Option<&Path> {
        Some(&*self.path).filter(|path| !is_standard_stream(path))
    }

    pub fn is_terminal(&self) -> bool {
        self.file().is_none() && io::stdin().is_terminal()
    }

    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        if self.is_terminal() {
            message::note("reading maps from the keyboard; end with Ctrl-D, or name a file");
        }
        Ok(match self.file() {
            Some(path) => {
                Box::new(File::open(path).with_context(|| format!("cannot read {self}"))?)
            }
            None => Box::new(io::stdin()),
        })
    }

    /// Puts the file's name to a reader's error.
    pub fn blame(&self, error: ReadError) -> anyhow::Error {
        match error {
            ReadError::Io(error) => anyhow!(error).context(format!("cannot read {self}")),
            error => anyhow!("{self}:{error}{}", self.hint()),
        }
    }

    /// For our own outputs that are no maps.
    fn hint(&self) -> &'static str {
        match self.path.extension().and_then(|extension| extension.to_str()) {
            Some("zip") => "\nUnzip it first. Only `audit` and `stress --from` read archives.",
            Some("csv") => {
                "\nA CSV holds no maps. `generate --id` and `explain --id` take a row's id."
            }
            _ => "",
        }
    }

    /// Shows what the reader has to warn of.
    pub fn pass_on_warnings(&self, reader: &mut MapReader) {
        for warning in reader.take_warnings() {
            message::warning(format_args!("{self}:{warning}"));
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file() {
            Some(path) => f.pad(&shown(path)),
            None => f.pad("<stdin>"),
        }
    }
}

/// The `*.in` files under a folder, or else its `*.txt` files, in natural order.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    // Hidden files include the `._01.in` that macOS leaves beside each file in an archive.
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(walk_error)?;
        let inner = entry.path().strip_prefix(folder)?;
        if !entry.file_type().is_dir()
            && !is_not_for_solutions(inner, |path| folder.join(path).exists())
        {
            files.push(entry.into_path());
        }
    }
    let has = |path: &Path, extension: &str| {
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    };
    let Some(extension) =
        ["in", "txt"].into_iter().find(|extension| files.iter().any(|path| has(path, extension)))
    else {
        bail!("the folder {} has no *.in or *.txt files", folder.display());
    };
    files.retain(|path| has(path, extension));
    files
        .sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b)));
    Ok(files)
}
