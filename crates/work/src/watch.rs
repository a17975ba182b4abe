//! How a caller stops long work, and hears how far it has come.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A token that asks work to stop. Its clones share one state, so any thread can use it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks all work that holds this token to stop soon.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called on this token or a clone of it.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The error of work that was stopped by its [`Cancel`] token before it had a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was cancelled")]
pub struct Cancelled;

/// How far some work has come. Each kind of work says what it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    /// The units that are finished.
    pub done: u64,
    /// The units in all, if that is known. It may be an estimate that later reports correct.
    pub total: Option<u64>,
    /// A few words on what is being done now. It may be empty.
    pub stage: &'a str,
}

impl<'a> Progress<'a> {
    /// Progress with no words on its stage.
    pub fn new(done: u64, total: Option<u64>) -> Progress<'a> {
        Progress { done, total, stage: "" }
    }

    /// Adds a few words on what is being done now.
    pub fn at(self, stage: &'a str) -> Progress<'a> {
        Progress { stage, ..self }
    }
}

type Callback = dyn Fn(Progress<'_>) + Send + Sync;

/// A cancel token and a progress callback, which every long call takes. The default is never
/// cancelled and reports to no one.
#[derive(Clone, Default)]
pub struct Watch {
    cancel: Cancel,
    on_progress: Option<Arc<Callback>>,
}

impl Watch {
    /// Lets this token stop the work.
    pub fn cancelled_by(self, cancel: Cancel) -> Watch {
        Watch { cancel, ..self }
    }

    /// Sends the work's progress to `callback`, which any thread may call, and often.
    pub fn on_progress(self, callback: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Watch {
        Watch { on_progress: Some(Arc::new(callback)), ..self }
    }

    /// The same token without the callback, for an inner step whose counts would confuse.
    pub fn silent(&self) -> Watch {
        Watch { cancel: self.cancel.clone(), on_progress: None }
    }

    /// Whether the work has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Fails if the work has been asked to stop.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// Tells the callback how far the work has come.
    pub fn report(&self, progress: Progress<'_>) {
        if let Some(callback) = &self.on_progress {
            callback(progress);
        }
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("cancel", &self.cancel).finish_non_exhaustive()
    }
}

#[test]
fn a_silent_watch_shares_the_token_but_not_the_callback() {
    let cancel = Cancel::default();
    let stop = cancel.clone();
    let watch = Watch::default().cancelled_by(cancel).on_progress(move |_| stop.cancel());
    let silent = watch.silent();
    silent.report(Progress::new(1, None));
    assert_eq!(watch.check(), Ok(()));
    watch.report(Progress::new(1, None));
    assert_eq!(silent.check(), Err(Cancelled));
}
