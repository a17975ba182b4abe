//! What a supervisor writes back: a line of words, then the program's output and errors.

use std::io::{self, Write};
use std::time::Duration;

use super::{Ending, Execution, Fault};

pub fn write(out: &mut impl Write, result: &Result<Execution, Fault>) -> io::Result<()> {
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
    let (time, wall_time) = (run.time.as_nanos(), run.wall_time.as_nanos());
    let (memory, output) = (run.memory.unwrap_or(0), run.output.len());
    let line = format!("{ending} {code} {time} {wall_time} {memory} {output}\n");
    out.write_all(&[line.as_bytes(), &run.output, &run.errors].concat())
}

pub fn read(report: &[u8]) -> Result<Execution, Fault> {
    let silence = || Err(Fault::Supervisor(io::Error::other("its supervisor gave no report")));
    parse(report).unwrap_or_else(silence)
}

fn parse(report: &[u8]) -> Option<Result<Execution, Fault>> {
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
        _ => return Some(Err(Fault::Supervisor(error()))),
    };
    let mut number = || words.next()?.parse::<u64>().ok();
    let (time, wall_time) = (Duration::from_nanos(number()?), Duration::from_nanos(number()?));
    let memory = Some(number()?).filter(|&bytes| bytes > 0);
    let (output, errors) = rest.split_at_checked(number()? as usize)?;
    let (output, errors) = (output.to_vec(), errors.to_vec());
    Some(Ok(Execution { ending, time, wall_time, memory, output, errors }))
}
