//! The process that stands between a caller and each run.
//!
//! A supervisor starts the command, watches it and writes back a report. Being small, it passes on
//! no peak of memory to its child. Having no other children, it can count and end all the
//! descendants. And since it ends them as soon as its standard input closes, nothing outlives the
//! caller, however that dies.

mod protocol;
mod runtimes;
mod watch;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use maltius_work::words::shown;
pub(crate) use protocol::{Fault, Order};

use crate::execution::Execution;
use crate::system;

/// How often a caller is asked whether it still wants its run.
const REACTION: Duration = Duration::from_millis(10);

/// Whether a copy of this executable would supervise. Any other would run its own `main` again.
static IS_OWN_AVAILABLE: AtomicBool = AtomicBool::new(false);

/// The executable that watches each run. The default is the current one, whose `main` must then
/// call [`supervise_if_asked`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Supervisor(Option<PathBuf>);

/// The first call in the `main` of any executable that serves as a [`Supervisor`].
///
/// In a process that was started to watch a run, this does that job and exits. In any other it
/// returns at once.
pub fn supervise_if_asked() {
    let Some(order) = Order::from_arguments(env::args_os().skip(1)) else {
        return IS_OWN_AVAILABLE.store(true, Ordering::Relaxed);
    };
    let result = watch::supervise(&order);
    let mut out = io::stdout();
    // If the caller has gone, no one is left to tell.
    let _ = protocol::write_report(&mut out, &result).and_then(|()| out.flush());
    std::process::exit(0)
}

impl Supervisor {
    /// Another executable, such as the `maltius` command of the same version. A host that cannot
    /// call [`supervise_if_asked`], as Python cannot, needs this. A bare name is looked for on the
    /// `PATH`.
    pub fn at(path: impl Into<PathBuf>) -> Supervisor {
        Supervisor(Some(path.into()))
    }

    pub(crate) fn run(
        &self,
        order: &Order,
        input: &[u8],
        is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Execution, Fault> {
        if is_unwanted() {
            return Err(Fault::Cancelled);
        }
        let path = self.path().map_err(Fault::Supervisor)?;
        let failed = |cause: String| {
            Fault::Supervisor(io::Error::other(format!("its supervisor {} {cause}", shown(&path))))
        };
        let mut command = Command::new(&path);
        command.args(order.to_arguments());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        system::shield_from_terminal(&mut command);
        let process =
            command.spawn().map_err(|error| failed(format!("does not start: {error}")))?;
        let report = await_report(process, input, is_unwanted)?;
        protocol::read_report(&report).unwrap_or_else(|| Err(failed("gave no report".into())))
    }

    fn path(&self) -> io::Result<PathBuf> {
        match &self.0 {
            Some(path) => Ok(path.clone()),
            None if IS_OWN_AVAILABLE.load(Ordering::Relaxed) => system::this_executable(),
            None => Err(io::Error::other(
                "`main` must first call `supervise_if_asked`, or a `Supervisor` must be named",
            )),
        }
    }
}

/// Sends a supervisor the input, and waits until it has ended.
fn await_report(
    mut supervisor: Child,
    input: &[u8],
    is_unwanted: &dyn Fn() -> bool,
) -> Result<Vec<u8>, Fault> {
    let mut lifeline = supervisor.stdin.take().expect("its input is piped");
    // A supervisor that stops reading says why in its report.
    let _ = lifeline.write_all(input);
    let (sender, finished) = mpsc::channel();
    let wait = move || _ = sender.send(supervisor.wait_with_output());
    thread::Builder::new().spawn(wait).map_err(Fault::Supervisor)?;
    loop {
        match finished.recv_timeout(REACTION) {
            Ok(output) => return Ok(output.map_err(Fault::Supervisor)?.stdout),
            Err(RecvTimeoutError::Timeout) if !is_unwanted() => {}
            Err(_) => break,
        }
    }
    drop(lifeline);
    let _ = finished.recv();
    Err(Fault::Cancelled)
}
