//! Work in parallel, with results in order and memory bounded.
//!
//! Each thread takes a batch from the source, works on it, and hands the result to the sink if it
//! is next in line, or else leaves it for the thread whose result is. No thread is only a reader or
//! a writer, so one thread means one core.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How many finished results may wait for a slow one, for each thread.
const BACKLOG: usize = 4;

/// What the sink wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// The sink wants the next result.
    More,
    /// The sink wants no more, and the work ends without an error.
    Enough,
}

struct Drain<T, S, E> {
    sink: S,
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
    let source = Mutex::new(source.fuse().enumerate());
    let drain = Mutex::new(Drain { sink, next: 0, waiting: BTreeMap::new(), end: None });
    let has_room = Condvar::new();

    rayon::broadcast(|thread| {
        let mut state = None;
        loop {
            let Some((number, batch)) = lock(&source).next() else { return };
            let result = batch.and_then(|batch| work(state.get_or_insert_with(&new_state), batch));
            let has_failed = result.is_err();

            let mut drain = lock(&drain);
            drain.deliver(number, result);
            has_room.notify_all();
            let is_full = |drain: &mut Drain<_, _, _>| {
                drain.end.is_none() && drain.waiting.len() > BACKLOG * thread.num_threads()
            };
            if has_failed
                || !has_room.wait_while(drain, is_full).is_ok_and(|drain| drain.end.is_none())
            {
                return;
            }
        }
    });
    lock(&drain).end.take().unwrap_or(Ok(()))
}

impl<T, E, S: FnMut(T) -> Result<Flow, E>> Drain<T, S, E> {
    fn deliver(&mut self, number: usize, result: Result<T, E>) {
        self.waiting.insert(number, result);
        while self.end.is_none()
            && let Some(result) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            match result.and_then(&mut self.sink) {
                Ok(Flow::More) => {}
                end => self.end = Some(end.map(drop)),
            }
        }
    }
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
}
