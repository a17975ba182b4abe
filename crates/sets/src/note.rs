//! Warnings and notes about problems that do not stop the loading.

use std::fmt;

use maltius_work::words::listed_briefly;

/// Something that was left out, assumed or tolerated. The caller should show it to the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    is_warning: bool,
}

impl Note {
    /// The most files that one note names.
    const MOST_NAMED: usize = 10;

    pub(crate) fn warning(text: String) -> Note {
        Note { text, is_warning: true }
    }

    pub(crate) fn information(text: String) -> Note {
        Note { text, is_warning: false }
    }

    /// A warning that says one thing of several files, or none if there are no files.
    pub(crate) fn of_files(what: &str, names: &[String]) -> Option<Note> {
        let list = listed_briefly(names, Note::MOST_NAMED);
        (!names.is_empty()).then(|| Note::warning(format!("{what}: {list}")))
    }

    /// Whether the user may want to act on the note. Other notes describe what is usual in a
    /// format.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
