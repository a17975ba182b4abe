//! The process that stands between a caller and each run.
//!
//! A supervisor is a copy of our own executable. It starts the command, watches it and writes back
//! a report. The extra process has three uses:
//!
//! - A child inherits its parent's peak of memory, and a supervisor's is small.
//! - A supervisor has no other children, so it can count and end all of the run's processes.
//! - It ends them as soon as its standard input closes, so nothing outlives the caller.

mod monitor;
mod protocol;
mod runtimes;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use maltius_work::words::quoted;
use protocol::Fault;
pub(crate) use protocol::Order;
pub(crate) use runtimes::haskell_stack;

use crate::error::RunError;
use crate::execution::Execution;
use crate::{advice, system};

/// The interval at which we check whether the caller has cancelled the run.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Whether this executable calls [`supervise_if_asked`]. Without that call, a copy of the
/// executable would do its usual work a second time.
static IS_OWN_AVAILABLE: AtomicBool = AtomicBool::new(false);

/// The first call in the `main` of any executable that runs programs.
///
/// In a process that was started to watch a run, this does that job and exits. In any other it
/// returns at once.
pub fn supervise_if_asked() {
    let Some(order) = Order::from_arguments(env::args_os().skip(1)) else {
        return IS_OWN_AVAILABLE.store(true, Ordering::Relaxed);
    };
    let result = monitor::supervise(&order);
    let mut out = io::stdout();
    // Writing fails only if the caller has gone, so there is no one to report that error to.
    let _ = protocol::write_report(&mut out, &result).and_then(|()| out.flush());
    std::process::exit(0)
}

impl Order {
    /// Makes the order to run a user's command. This fails if the command clearly cannot start.
    pub(crate) fn checked(command: &[OsString]) -> Result<Order, RunError> {
        let checked = match command.first() {
            Some(program) => advice::check(program.as_ref()),
            None => Err("the command is empty".into()),
        };
        checked.map_err(|cause| unstarted(command, cause))?;
        Ok(Order::new(command.into()))
    }
}

/// Has a supervisor run the order on this input.
pub(crate) fn run(
    order: Order,
    input: &[u8],
    is_unwanted: &dyn Fn() -> bool,
) -> Result<Execution, RunError> {
    let order = Order { input_len: input.len() as u64, ..order };
    let cause = match start_supervisor(&order, input, is_unwanted) {
        Ok(execution) => match advice::complaint(&execution) {
            Some(complaint) => complaint,
            None => return Ok(execution),
        },
        Err(Fault::Start(error)) => advice::explain(&order.command, &error),
        Err(Fault::Cancelled) => return Err(RunError::Cancelled),
        Err(Fault::Supervisor(error)) => return Err(RunError::System(error)),
    };
    Err(unstarted(&order.command, cause))
}

pub(crate) fn unstarted(command: &[OsString], cause: String) -> RunError {
    let program = command.first().map(|word| word.to_string_lossy()).unwrap_or_default();
    RunError::Start { program: quoted(&program), cause }
}

fn start_supervisor(
    order: &Order,
    input: &[u8],
    is_unwanted: &dyn Fn() -> bool,
) -> Result<Execution, Fault> {
    let failed = |cause: &str| {
        Fault::Supervisor(io::Error::other(format!("the process that monitors it {cause}")))
    };
    if is_unwanted() {
        return Err(Fault::Cancelled);
    } else if !IS_OWN_AVAILABLE.load(Ordering::Relaxed) {
        return Err(failed("needs `main` to call `supervise_if_asked` first"));
    }
    let mut command = Command::new(system::this_executable().map_err(Fault::Supervisor)?);
    command.args(order.to_arguments());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    system::shield_from_terminal(&mut command);
    let process = command.spawn().map_err(|error| failed(&format!("does not start: {error}")))?;
    let report = await_report(process, input, is_unwanted)?;
    protocol::read_report(&report).unwrap_or_else(|| Err(failed("gave no report")))
}

/// Sends a supervisor the input, and waits until it has ended.
fn await_report(
    mut supervisor: Child,
    input: &[u8],
    is_unwanted: &dyn Fn() -> bool,
) -> Result<Vec<u8>, Fault> {
    let mut stdin = supervisor.stdin.take().expect("its input is piped");
    // A supervisor that stops reading says why in its report.
    let _ = stdin.write_all(input);
    let (sender, finished) = mpsc::channel();
    let wait = move || _ = sender.send(supervisor.wait_with_output());
    thread::Builder::new().spawn(wait).map_err(Fault::Supervisor)?;
    loop {
        match finished.recv_timeout(POLL_INTERVAL) {
            Ok(output) => return Ok(output.map_err(Fault::Supervisor)?.stdout),
            Err(RecvTimeoutError::Timeout) if !is_unwanted() => {}
            Err(_) => break,
        }
    }
    drop(stdin);
    let _ = finished.recv();
    Err(Fault::Cancelled)
}
