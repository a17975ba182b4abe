//! Work in parallel, with results in order and memory bounded.
//!
//! Each thread takes a batch from the source, works on it, and hands the result to the sink if it
//! is next in line. Otherwise it leaves the result for the thread that feeds the sink, and goes on
//! to the next batch. No thread is only a reader or a writer, so one thread means one core.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How many finished results may wait for a slow one, for each thread.
const BACKLOG: usize = 8;

/// What the sink wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// The sink wants the next result.
    More,
    /// The sink wants no more, and the work ends without an error.
    Enough,
}

/// The results on their way to the sink.
struct Queue<T, E> {
    /// The number of the result that the sink has or needs next.
    next: usize,
    waiting: BTreeMap<usize, Result<T, E>>,
    end: Option<Result<(), E>>,
}

/// Gives `sink` the result of `work` on each batch, in the source's order, until the first error in
/// that order. Each thread of the current `rayon` pool has its own state from `new_state`.
pub fn run<Batch, State, T: Send, E: Send>(
    source: impl Iterator<Item = Result<Batch, E>> + Send,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Batch) -> Result<T, E> + Sync,
    sink: impl FnMut(T) -> Result<Flow, E> + Send,
) -> Result<(), E> {
    run_shared(shared(source), new_state, work, sink)
}

/// Makes a source for [`run_shared`] of an iterator, which one thread at a time advances.
pub fn shared<I: Iterator + Send>(source: I) -> impl Fn() -> Option<(usize, I::Item)> + Sync {
    let source = Mutex::new(source.fuse().enumerate());
    move || {
        let mut source = lock(&source);
        serially(|| source.next())
    }
}

/// Works like [`run`], with a source that many threads may call at once. The source gives each
/// batch with its number in the order, from 0 and without gaps.
pub fn run_shared<Batch, State, T: Send, E: Send, SourceError: Into<E>>(
    source: impl Fn() -> Option<(usize, Result<Batch, SourceError>)> + Sync,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Batch) -> Result<T, E> + Sync,
    sink: impl FnMut(T) -> Result<Flow, E> + Send,
) -> Result<(), E> {
    keep_freed_memory();
    let queue = Mutex::new(Queue { next: 0, waiting: BTreeMap::new(), end: None });
    let (sink, has_room) = (Mutex::new(sink), Condvar::new());

    rayon::broadcast(|thread| {
        // The result of a thread that panics never comes, so the others must not wait for it.
        let _guard = OnPanic(&|| {
            lock(&queue).end = Some(Ok(()));
            has_room.notify_all();
        });
        let mut state = None;
        while let Some((number, batch)) = source() {
            let batch = batch.map_err(Into::into);
            let result = batch.and_then(|batch| work(state.get_or_insert_with(&new_state), batch));
            let has_failed = result.is_err();

            let mut locked = lock(&queue);
            locked.waiting.insert(number, result);
            // `next` stays as it is while the sink works, so no other thread finds a result.
            while let Some(result) = locked.take_next() {
                drop(locked);
                let flow = serially(|| result.and_then(&mut *lock(&sink)));
                locked = lock(&queue);
                locked.next += 1;
                if !matches!(flow, Ok(Flow::More)) {
                    locked.end = Some(flow.map(drop));
                }
                has_room.notify_all();
            }
            let is_full = |queue: &mut Queue<T, E>| {
                queue.end.is_none() && queue.waiting.len() > BACKLOG * thread.num_threads()
            };
            if has_failed
                || !has_room.wait_while(locked, is_full).is_ok_and(|queue| queue.end.is_none())
            {
                return;
            }
        }
    });
    lock(&queue).end.take().unwrap_or(Ok(()))
}

/// Stops glibc from returning the memory of each batch to the kernel, and fetching it again for the
/// next batch. Those page faults take a lock that all threads share.
///
/// glibc keeps twice as much free memory as the largest block that has been freed so far. So it is
/// enough to free one large block, which is never touched and costs no memory.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

impl<T, E> Queue<T, E> {
    fn take_next(&mut self) -> Option<Result<T, E>> {
        if self.end.is_some() { None } else { self.waiting.remove(&self.next) }
    }
}

/// Calls a function if it is dropped by a panic.
struct OnPanic<'a>(&'a dyn Fn());

impl Drop for OnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

/// Runs work that only one thread at a time can do, because its caller holds a lock or a turn.
///
/// This only marks the work for a profiler: `scripts/serial_share.py` counts the samples that have
/// this function on their stack. The `black_box` keeps the compiler from dropping its frame.
#[inline(never)]
pub fn serially<T>(work: impl FnOnce() -> T) -> T {
    let result = work();
    std::hint::black_box(());
    result
}

/// Whether this is the only thread of its pool, so that sharing out work would gain nothing.
pub fn is_only_thread() -> bool {
    rayon::current_thread_index().is_some() && rayon::current_num_threads() == 1
}

/// Locks a mutex even if a thread panicked with it, since that panic is reported by itself.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Splits `0..count` into consecutive ranges of at most `len`.
pub fn ranges(count: u64, len: usize) -> impl Iterator<Item = std::ops::Range<u64>> + Send {
    (0..count).step_by(len).map(move |start| start..count.min(start.saturating_add(len as u64)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_stop_at_the_first_error() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(7).build().unwrap();
        let work =
            |_: &mut (), number: u64| {
                std::thread::sleep(std::time::Duration::from_micros(
                    if number.is_multiple_of(50) { 5000 } else { 10 },
                ));
                if number < 200 { Ok(number) } else { Err(format!("batch {number}")) }
            };
        let mut seen = Vec::new();
        let sink = |number| {
            seen.push(number);
            Ok(Flow::More)
        };
        let result = pool.install(|| run((0..).map(Ok), || (), work, sink));
        assert_eq!(result.unwrap_err().to_string(), "batch 200");
        assert_eq!(seen, (0..200).collect::<Vec<_>>());
    }

    #[test]
    fn work_goes_on_while_the_sink_is_busy() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let (done, finished) = std::sync::mpsc::channel();
        let work = |_: &mut (), number: usize| done.send(number).map_err(drop);
        let sink = move |()| {
            let wait = |_| finished.recv_timeout(std::time::Duration::from_secs(20)).map_err(drop);
            (0..BACKLOG).map(wait).collect::<Result<Vec<_>, ()>>().map(|_| Flow::Enough)
        };
        assert_eq!(pool.install(|| run((0..).map(Ok), || (), work, sink)), Ok(()));
    }

    #[test]
    #[should_panic = "batch 3"]
    fn a_panic_ends_the_work_of_every_thread() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        let work = |_: &mut (), number: u64| match number {
            3 => panic!("batch 3"),
            _ => Ok::<(), ()>(()),
        };
        _ = pool.install(|| run((0..).map(Ok), || (), work, |()| Ok(Flow::More)));
    }
}
