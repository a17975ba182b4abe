//! What passes between a caller and its supervisor.
//!
//! The order goes in the supervisor's arguments, and the program's input on its standard input.
//! The report comes back on its standard output: a line of words, then the program's output and
//! errors.

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use crate::execution::{Ending, Execution};
use crate::limits::Limits;

/// The first argument of a supervisor. Its number changes with the protocol, so that a supervisor
/// of another version refuses the order and does not misread it.
const MARKER: &str = "--supervise-run-7";

/// What a supervisor is to run.
#[derive(Clone, Debug)]
pub struct Order {
    /// The program and its arguments. It is never empty.
    pub command: Vec<OsString>,
    pub limits: Limits,
    /// Whether the program is known to carry AddressSanitizer.
    pub is_sanitized: bool,
    /// Whether the program runs in a temporary folder, and not in the current one.
    pub has_empty_folder: bool,
    /// Whether the variables that name the user's libraries are removed from the environment.
    pub is_isolated: bool,
    /// Whether the peak of memory must be exact, and not merely be kept within the limit.
    pub is_measured: bool,
    pub input_len: u64,
}

/// Why an order has no [`Execution`].
#[derive(Debug)]
pub enum Fault {
    /// The system refused to start the command.
    Start(io::Error),
    Cancelled,
    /// The supervisor failed, by no fault of the command's.
    Supervisor(io::Error),
}

impl Order {
    /// An order to run the command in the current folder. The caller must still set its limits.
    pub fn new(command: Vec<OsString>) -> Order {
        let limits = Limits::new(Duration::ZERO, 0);
        Order {
            command,
            limits,
            is_sanitized: false,
            has_empty_folder: false,
            is_isolated: false,
            is_measured: true,
            input_len: 0,
        }
    }

    pub fn to_arguments(&self) -> Vec<OsString> {
        let Limits { time, grace, memory_mib, stack_mib, heap_mib, output_bytes } = self.limits;
        let [time, grace] =
            [time, grace].map(|time| time.as_nanos().try_into().unwrap_or(u64::MAX));
        let [is_sanitized, has_empty_folder, is_isolated, is_measured] =
            [self.is_sanitized, self.has_empty_folder, self.is_isolated, self.is_measured]
                .map(u64::from);
        let numbers = [
            time,
            grace,
            memory_mib,
            stack_mib.unwrap_or(memory_mib),
            heap_mib.unwrap_or(memory_mib),
            output_bytes,
            is_sanitized,
            has_empty_folder,
            is_isolated,
            is_measured,
            self.input_len,
        ];
        let numbers = numbers.map(|number| number.to_string().into());
        [&[MARKER.into()], &numbers[..], &self.command].concat()
    }

    /// The order in a process's arguments, if they are one.
    pub fn from_arguments(mut arguments: impl Iterator<Item = OsString>) -> Option<Order> {
        arguments.next().filter(|first| first == MARKER)?;
        let mut number = || arguments.next()?.to_str()?.parse::<u64>().ok();
        let time = Duration::from_nanos(number()?);
        let grace = Duration::from_nanos(number()?);
        let limits = Limits {
            time,
            grace,
            memory_mib: number()?,
            stack_mib: Some(number()?),
            heap_mib: Some(number()?),
            output_bytes: number()?,
        };
        let is_sanitized = number()? == 1;
        let has_empty_folder = number()? == 1;
        let is_isolated = number()? == 1;
        let is_measured = number()? == 1;
        let input_len = number()?;
        let command: Vec<_> = arguments.collect();
        (!command.is_empty()).then_some(Order {
            command,
            limits,
            is_sanitized,
            has_empty_folder,
            is_isolated,
            is_measured,
            input_len,
        })
    }
}

pub fn write_report(out: &mut impl Write, result: &Result<Execution, Fault>) -> io::Result<()> {
    let run = match result {
        Ok(run) => run,
        Err(Fault::Cancelled) => return Ok(()),
        Err(Fault::Start(error)) => {
            return write!(out, "unstarted {}\n{error}", error.raw_os_error().unwrap_or(0));
        }
        Err(Fault::Supervisor(error)) => return write!(out, "failed 0\n{error}"),
    };
    let (ending, code) = match run.ending {
        Ending::Exited(status) => ("exited", status),
        Ending::Signalled(signal) => ("signalled", signal),
        Ending::OutOfTime => ("time", 0),
        Ending::Blocked => ("blocked", 0),
        Ending::OutOfMemory => ("memory", 0),
        Ending::TooMuchOutput => ("output", 0),
    };
    let line = format!(
        "{ending} {code} {} {} {} {} {} {}\n",
        run.time.as_nanos(),
        run.wall_time.as_nanos(),
        run.memory.unwrap_or(0),
        run.input_read.unwrap_or(u64::MAX),
        u8::from(run.is_sanitized),
        run.output.len(),
    );
    out.write_all(&[line.as_bytes(), &run.output, &run.errors].concat())
}

/// What a report says, or `None` if the bytes are no report.
pub fn read_report(report: &[u8]) -> Option<Result<Execution, Fault>> {
    let (line, rest) = report.split_at(report.iter().position(|&byte| byte == b'\n')? + 1);
    let mut words = str::from_utf8(line).ok()?.split_whitespace();
    let error = || io::Error::other(String::from_utf8_lossy(rest));
    let ending = match (words.next()?, words.next()?.parse().ok()?) {
        ("exited", status) => Ending::Exited(status),
        ("signalled", signal) => Ending::Signalled(signal),
        ("time", _) => Ending::OutOfTime,
        ("blocked", _) => Ending::Blocked,
        ("memory", _) => Ending::OutOfMemory,
        ("output", _) => Ending::TooMuchOutput,
        ("unstarted", 0) => return Some(Err(Fault::Start(error()))),
        ("unstarted", code) => return Some(Err(Fault::Start(io::Error::from_raw_os_error(code)))),
        ("failed", _) => return Some(Err(Fault::Supervisor(error()))),
        _ => return None,
    };
    let mut number = || words.next()?.parse::<u64>().ok();
    let time = Duration::from_nanos(number()?);
    let wall_time = Duration::from_nanos(number()?);
    let memory = Some(number()?).filter(|&bytes| bytes > 0);
    let input_read = Some(number()?).filter(|&bytes| bytes != u64::MAX);
    let is_sanitized = number()? == 1;
    let (output, errors) = rest.split_at_checked(number()? as usize)?;
    let run = Execution::new(ending, time, output.to_vec(), errors.to_vec());
    Some(Ok(Execution { wall_time, memory, input_read, is_sanitized, ..run }))
}
