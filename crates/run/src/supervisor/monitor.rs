//! Watching one run, from inside its supervisor. What is not portable is in `system`.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::protocol::{Fault, Order};
use super::runtimes;
use crate::execution::{Ending, Execution};
use crate::limits::{Limits, MIB};
use crate::private::private_folder;
use crate::system::{self, Usage};

/// The interval between two samples of the program's time and memory. A program that allocates
/// without end gains a few tens of MiB in that time.
const TICK: Duration = Duration::from_millis(10);
/// How long a program may wait, beyond its time limit.
const PATIENCE: Duration = Duration::from_secs(1);
/// How long to wait for a pipe that is held by a process we could not end.
const LAST_CALL: Duration = Duration::from_millis(500);
/// Judges throw standard error away, so this limit on it is only meant to stop endless printing.
const MOST_ERRORS: usize = 64 * MIB as usize;
/// How much of an endless standard error is reported.
const ENDLESS_ERRORS_KEPT: usize = MIB as usize;

enum Event {
    Output(Vec<u8>),
    Errors(Vec<u8>),
    PipeClosed,
    /// Our own standard input has closed, so the caller no longer wants the run.
    Abandoned,
}

/// Runs the order's command on what comes on standard input.
pub fn supervise(order: &Order) -> Result<Execution, Fault> {
    let mut input = store_input(order.input_len).map_err(|error| {
        let text = format!("cannot store its input in {}: {error}", env::temp_dir().display());
        Fault::Supervisor(io::Error::other(text))
    })?;
    let (mut command, _stand_in) = runtimes::prepare(&order.command, order.limits);
    let folder = order.has_empty_folder.then(private_folder).transpose();
    let folder = folder.map_err(Fault::Supervisor)?;
    if let Some(folder) = &folder {
        command.current_dir(folder);
    }
    if order.is_isolated {
        for name in runtimes::SEARCH_PATHS {
            command.env_remove(name);
        }
    }
    command.stdin(input.try_clone().map_err(Fault::Supervisor)?);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    system::confine(&mut command, order.limits);
    let started = Instant::now();
    let mut child = system::start(&mut command).map_err(Fault::Start)?;

    let watched =
        Monitor::new(&mut child, order).map_err(Fault::Supervisor).and_then(|mut monitor| {
            let ending = monitor.wait_for_end(&mut child)?;
            Ok((monitor, ending))
        });
    let wall_time = started.elapsed();
    system::end_all(&mut child);
    let (mut monitor, ending) = watched?;
    while monitor.open_pipes > 0 && monitor.receive(LAST_CALL)? {}

    let total = system::total_usage();
    let time = total.map_or(wall_time, |(time, _)| time);
    let memory = total.map(|(_, largest)| largest.max(monitor.peak_memory));
    // A quick program can exceed a limit and end between two samples.
    let mut ending = monitor.breach(time, memory.unwrap_or(0)).unwrap_or(ending);
    // A judge would have stopped the program at the limit, so how it ended later does not count.
    if time > order.limits.time && !order.limits.grace.is_zero() {
        ending = Ending::OutOfTime;
    }
    let Monitor { output, mut errors, is_sanitized, .. } = monitor;
    if errors.len() > MOST_ERRORS {
        errors.truncate(ENDLESS_ERRORS_KEPT);
    }
    runtimes::drop_notices(&mut errors);
    // The program's copy of the file shares its position with ours.
    let input_read = input.stream_position().ok();
    Ok(Execution { ending, time, wall_time, memory, output, errors, input_read, is_sanitized })
}

/// As at a judge, the input is a file. A pipe would block us if the program did not read it.
fn store_input(len: u64) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut io::stdin().take(len), &mut file)?;
    file.rewind()?;
    Ok(file)
}

/// What has been seen of a run so far.
struct Monitor {
    limits: Limits,
    events: Receiver<Event>,
    open_pipes: usize,
    output: Vec<u8>,
    errors: Vec<u8>,
    is_sanitized: bool,
    is_measured: bool,
    peak_memory: u64,
    /// The memory of all the processes together, in the last sample.
    last_total_memory: u64,
}

impl Monitor {
    fn new(child: &mut Child, order: &Order) -> io::Result<Monitor> {
        let (sender, events) = mpsc::sync_channel(16);
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (output, errors) = pipes.expect("both are piped");
        forward(output, Event::Output, Event::PipeClosed, sender.clone())?;
        forward(errors, Event::Errors, Event::PipeClosed, sender.clone())?;
        forward(io::stdin(), |_| Event::Abandoned, Event::Abandoned, sender)?;
        Ok(Monitor {
            limits: order.limits,
            events,
            open_pipes: 2,
            output: Vec::new(),
            errors: Vec::new(),
            is_sanitized: order.is_sanitized,
            is_measured: order.is_measured,
            peak_memory: 0,
            last_total_memory: 0,
        })
    }

    fn wait_for_end(&mut self, child: &mut Child) -> Result<Ending, Fault> {
        let mut last_look = Instant::now();
        let mut time = Duration::ZERO;
        let mut idle_time = Duration::ZERO;
        let mut pause = Duration::from_micros(20);
        loop {
            // A program's pipes close a moment before it can be waited for.
            pause = if self.open_pipes == 0 { TICK.min(pause * 2) } else { pause };
            self.receive(if self.open_pipes == 0 { pause } else { TICK })?;
            if let Some(status) = system::status_of(child).map_err(Fault::Supervisor)? {
                return Ok(ending_of(status));
            }
            let elapsed = last_look.elapsed();
            if elapsed >= TICK {
                last_look += elapsed;
                let enough =
                    if self.is_measured { self.peak_memory } else { self.limits.memory_bytes() };
                let usage = system::current_usage(child, enough);
                // Time that the program spends waiting for a free core does not count as idle.
                if !usage.as_ref().is_some_and(|usage| usage.is_busy) {
                    idle_time += elapsed;
                }
                if let Some(usage) = usage {
                    time = usage.time;
                    self.note_memory(&usage);
                }
            }
            if let Some(ending) = self.breach(time, self.peak_memory) {
                return Ok(ending);
            } else if idle_time > self.limits.time.saturating_add(PATIENCE) {
                return Ok(Ending::Blocked);
            }
        }
    }

    /// Processes are read one after another, so a sample during a fork or an exit counts some pages
    /// twice. We therefore take the smaller total of two samples in a row.
    fn note_memory(&mut self, usage: &Usage) {
        let lasting_total = usage.total_memory.min(self.last_total_memory);
        self.peak_memory = self.peak_memory.max(usage.largest_memory).max(lasting_total);
        self.last_total_memory = usage.total_memory;
        self.is_sanitized |= usage.is_sanitized;
    }

    /// Handles the next event, and returns whether one came in time.
    fn receive(&mut self, timeout: Duration) -> Result<bool, Fault> {
        let Ok(event) = self.events.recv_timeout(timeout) else { return Ok(false) };
        match event {
            Event::Output(_) | Event::Errors(_) if self.has_printed_too_much() => {}
            Event::Output(bytes) => self.output.extend(bytes),
            Event::Errors(bytes) => self.errors.extend(bytes),
            Event::PipeClosed => self.open_pipes -= 1,
            Event::Abandoned => return Err(Fault::Cancelled),
        }
        Ok(true)
    }

    fn has_printed_too_much(&self) -> bool {
        self.output.len() as u64 > self.limits.output_bytes || self.errors.len() > MOST_ERRORS
    }

    /// The ending for the limit that the run has passed, if it has passed any.
    fn breach(&self, time: Duration, memory: u64) -> Option<Ending> {
        let most_memory = match self.is_sanitized {
            true => self.limits.sanitized_memory(),
            false => self.limits.memory_bytes(),
        };
        if self.has_printed_too_much() {
            Some(Ending::TooMuchOutput)
        } else if memory > most_memory {
            Some(Ending::OutOfMemory)
        } else {
            (time > self.limits.longest_time()).then_some(Ending::OutOfTime)
        }
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    let exited = Ending::Exited(status.code().unwrap_or(-1));
    system::signal_of(status).map_or(exited, Ending::Signalled)
}

/// Sends what comes through a pipe as events, and `last` when it closes.
fn forward(
    mut pipe: impl Read + Send + 'static,
    event: fn(Vec<u8>) -> Event,
    last: Event,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let work = move || {
        let mut buffer = [0; 8192];
        loop {
            match pipe.read(&mut buffer) {
                Ok(len @ 1..) => _ = sender.send(event(buffer[..len].to_vec())),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
        let _ = sender.send(last);
    };
    thread::Builder::new().spawn(work).map(drop)
}
