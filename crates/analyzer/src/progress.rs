//! The progress bar. It appears only on a terminal, and only once the work has taken a while.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use maltius_work::Watch;
use maltius_work::words::grouped;

const DELAY: Duration = Duration::from_millis(300);
const SHARES: u64 = 100_000;

static CURRENT: Mutex<Option<ProgressBar>> = Mutex::new(None);
static IS_ALLOWED: AtomicBool = AtomicBool::new(true);

/// Sets whether bars may appear at all.
pub fn allow(is_allowed: bool) {
    IS_ALLOWED.store(is_allowed, Ordering::Relaxed);
}

/// A bar, which goes away when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// A bar that counts `unit`s, up to `total` if that is known.
    pub fn new(total: Option<u64>, unit: &'static str) -> Progress {
        let template = match total {
            Some(_) => "{bar:24.cyan} {percent:>3}%  {rate}  {eta} left  {wide_msg}",
            None => "{spinner:.cyan} {human_pos} {unit}  {rate}  {wide_msg}",
        };
        Progress::with_template(total, unit, template)
    }

    /// A bar for work that has no unit, moved by its [`Progress::watch`].
    pub fn share() -> Progress {
        Progress::with_template(
            Some(SHARES),
            "",
            "{bar:24.cyan} {percent:>3}%  {eta} left  {wide_msg}",
        )
    }

    /// A spinner for work whose length is not known.
    pub fn waiting(doing: &'static str) -> Progress {
        Progress::with_template(None, doing, "{spinner:.cyan} {unit}  {elapsed}")
    }

    fn with_template(total: Option<u64>, unit: &'static str, template: &str) -> Progress {
        let style = ProgressStyle::with_template(template)
            .expect("the template is well formed")
            .with_key("unit", move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
                _ = out.write_str(unit)
            })
            .with_key("rate", move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                _ = write!(out, "{} {unit}/s", grouped(state.per_sec() as u64));
            });
        let bar =
            ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style);
        if IS_ALLOWED.load(Ordering::Relaxed) && std::io::stderr().is_terminal() {
            show_later(bar.clone());
        }
        Progress(bar)
    }

    /// No bar, for when the data itself goes to the terminal.
    pub fn hidden() -> Progress {
        Progress(ProgressBar::hidden())
    }

    /// A watch for a library call, whose reports move this bar.
    pub fn watch(&self) -> Watch {
        let bar = self.0.clone();
        Watch::default().on_progress(move |progress| {
            if let Some(total) = progress.total {
                bar.set_length(total);
            }
            bar.set_position(progress.done);
            if bar.message() != progress.stage {
                bar.set_message(progress.stage.to_owned());
            }
        })
    }

    pub fn advance(&self, units: u64) {
        self.0.inc(units);
    }

    /// Corrects an estimate of the total.
    pub fn set_total(&self, total: u64) {
        self.0.set_length(total);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

fn show_later(bar: ProgressBar) {
    if let Ok(mut current) = CURRENT.lock() {
        *current = Some(bar.clone());
    }
    std::thread::spawn(move || {
        std::thread::sleep(DELAY);
        if !bar.is_finished() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(200));
        }
    });
}

fn current() -> Option<ProgressBar> {
    CURRENT.lock().ok()?.clone().filter(|bar| !bar.is_finished())
}

/// Runs `print` with the bar out of the way.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match current() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Wipes the bar before an abrupt exit.
pub fn clear() {
    current().inspect(|bar| bar.finish_and_clear());
}
