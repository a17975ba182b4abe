//! Long calls: the work runs on threads of its own, while the calling thread lets go of the GIL,
//! listens for Ctrl-C, reports progress, and runs any Python code that the work needs.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use maltius_work::pipeline::lock;
use maltius_work::{Cancel, Watch};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

/// How often Ctrl-C and progress are looked at.
const TICK: Duration = Duration::from_millis(50);

/// How the caller wants a long call to run.
#[derive(FromPyObject)]
pub struct Call {
    /// The number of threads. Zero stands for all cores.
    threads: usize,
    /// Takes the units that are done, and their total or `None`.
    report: Option<Py<PyAny>>,
    /// Takes the text of each warning.
    warn: Py<PyAny>,
}

type Callback = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// What the work can use while it runs.
pub struct Context {
    pub watch: Watch,
    callbacks: Sender<Callback>,
    warnings: Arc<Mutex<Vec<String>>>,
}

impl Context {
    /// Runs `callback` on the calling thread, where Ctrl-C can reach it. An error of the callback ends
    /// the whole call, and then there is no result.
    pub fn ask<T: Send + 'static>(
        &self,
        callback: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, result) = mpsc::channel();
        let callback = move |py: Python<'_>| callback(py).map(|value| _ = reply.send(value));
        self.callbacks.send(Box::new(callback)).ok()?;
        result.recv().ok()
    }

    /// Keeps warnings, which become Python's once the work is done.
    pub fn warn(&self, warnings: impl IntoIterator<Item = impl ToString>) {
        lock(&self.warnings).extend(warnings.into_iter().map(|warning| warning.to_string()));
    }
}

impl Call {
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Context) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        // A lasting pool would have no threads in a process that `multiprocessing` has forked.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool =
            pool.map_err(|error| PyOSError::new_err(format!("cannot start the threads: {error}")))?;
        let (cancel, warnings) = (Cancel::default(), Arc::<Mutex<Vec<String>>>::default());
        let latest = Arc::new(Mutex::new(None));
        let progress = latest.clone();
        let watch = (Watch::default().cancelled_by(cancel.clone()))
            .on_progress(move |now| *lock(&progress) = Some((now.done, now.total)));
        let (callbacks, inbox) = mpsc::channel();
        let context = Context { watch, callbacks, warnings: warnings.clone() };

        let result = std::thread::scope(|scope| {
            let worker = std::thread::Builder::new()
                .spawn_scoped(scope, move || pool.install(|| work(&context)))?;
            let served = self.serve(py, inbox, &cancel, &latest);
            let result = py.detach(|| worker.join());
            served.and(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })?;
        for warning in std::mem::take(&mut *lock(&warnings)) {
            self.warn.call1(py, (warning,))?;
        }
        Ok(result)
    }

    /// Serves the work until it ends, or until an exception cancels it.
    fn serve(
        &self,
        py: Python<'_>,
        mut inbox: Receiver<Callback>,
        cancel: &Cancel,
        latest: &Mutex<Option<(u64, Option<u64>)>>,
    ) -> PyResult<()> {
        let mut last_report = Instant::now();
        let mut step = || {
            let inbox = &mut inbox;
            let has_ended = match py.detach(move || inbox.recv_timeout(TICK)) {
                Ok(callback) => callback(py).map(|()| false)?,
                Err(cause) => cause == RecvTimeoutError::Disconnected,
            };
            py.check_signals()?;
            if has_ended || last_report.elapsed() >= TICK {
                last_report = Instant::now();
                let progress = lock(latest).take();
                if let Some((report, progress)) = self.report.as_ref().zip(progress) {
                    report.call1(py, progress)?;
                }
            }
            Ok::<bool, PyErr>(has_ended)
        };
        while !step().inspect_err(|_| cancel.cancel())? {}
        Ok(())
    }
}
