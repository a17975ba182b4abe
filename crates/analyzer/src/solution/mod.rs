//! What the commands that run someone's solution share: `stress`, `bench`, `grade` and `suite`.

pub mod conclusion;
pub mod evidence;
pub mod lines;
pub mod options;
pub mod probe;
pub mod remedy;
pub mod save;
pub mod screen;
pub mod source_lines;
pub mod tested;

use anyhow::Result;
use maltius_work::Cancel;

use crate::{Status, interrupt};

/// Does work that runs programs. Ctrl-C cancels the token, so that the work can say what it has so far.
pub fn interruptibly(work: impl FnOnce(&Cancel) -> Result<Status>) -> Result<Status> {
    let cancel = interrupt::wind_down();
    let result = work(&cancel);
    if cancel.is_cancelled() {
        interrupt::exit();
    }
    result
}
