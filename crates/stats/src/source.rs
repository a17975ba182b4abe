//! Where maps come from.

use std::path::PathBuf;

use maltius_generator::Options;
use maltius_solver::Size;
use maltius_work::words::path_as_cell;

/// Where a row's maps come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A file.
    File(PathBuf),
    /// Standard input, or maps that a program handed over.
    Piped,
    /// A generator.
    Generated(Options),
    /// All connected maps of a size.
    Census(Size),
    /// This many files, taken together.
    Files(u64),
}

impl Source {
    /// What the generator was asked for, if the maps come from one.
    pub fn options(&self) -> Option<&Options> {
        if let Source::Generated(options) = self { Some(options) } else { None }
    }

    /// Whether the maps were read, and neither generated nor enumerated.
    pub fn is_read(&self) -> bool {
        matches!(self, Source::File(_) | Source::Files(_) | Source::Piped)
    }

    /// The text of the column `source`.
    pub(crate) fn name_in_csv(&self) -> String {
        match self {
            Source::File(path) => path_as_cell(path),
            _ => String::new(),
        }
    }

    /// The number of walls that `--walls` comes to, if it was given.
    pub(crate) fn wall_count(&self) -> Option<usize> {
        let options = self.options()?;
        Some(options.walls?.of(options.size.area()))
    }

    /// The size that all the maps were asked to have, unless they were read.
    pub fn size(&self) -> Option<Size> {
        match self {
            Source::Census(size) => Some(*size),
            _ => self.options().map(|options| options.size),
        }
    }
}
