//! Messages for people, on standard error.

use std::borrow::Borrow;
use std::fmt::Display;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::styling::{AnsiColor, Style};
use maltius_sets::Note;
pub use maltius_work::words::{counted, grouped};

use crate::progress;

static IS_QUIET: AtomicBool = AtomicBool::new(false);

pub fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Ordering::Relaxed);
    progress::allow(!is_quiet);
}

pub fn is_quiet() -> bool {
    IS_QUIET.load(Ordering::Relaxed)
}

pub fn error(text: impl Display) {
    print("error: ", AnsiColor::Red.on_default().bold(), text);
}

pub fn warning(text: impl Display) {
    if !is_quiet() {
        print("warning: ", AnsiColor::Yellow.on_default().bold(), text);
    }
}

/// Shows what the loader has to say.
pub fn warnings(notes: impl IntoIterator<Item = impl Borrow<Note>>) {
    for said in notes {
        let said: &Note = said.borrow();
        if said.is_warning() { warning(said) } else { note(said) }
    }
}

pub fn note(text: impl Display) {
    if !is_quiet() {
        result(text);
    }
}

/// Part of a command's answer that is no data, and so is shown even when quiet.
pub fn result(text: impl Display) {
    print("", Style::new(), text);
}

fn print(label: &str, style: Style, text: impl Display) {
    let line = format!("{style}{label}{style:#}{text}\n");
    // If standard error is gone, there is nowhere to say so.
    let _ = progress::suspend(|| anstream::stderr().write_all(line.as_bytes()));
}
