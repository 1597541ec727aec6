//! Shares the parts of a large map among the cores.

use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::Result;

/// What `job` makes of each item, in order, on up to `most_threads`. After an error, later items may be left out.
pub(super) fn side_by_side<I: Send, T: Send>(
    items: impl ExactSizeIterator<Item = I> + Send,
    most_threads: usize,
    job: impl Fn(I) -> Result<T> + Sync,
) -> impl Iterator<Item = Result<T>> {
    let wanted = most_threads.min(items.len());
    let threads =
        if wanted > 1 { thread::available_parallelism().map_or(1, |cores| wanted.min(cores.get())) } else { 1 };
    let left = Mutex::new(Some(items.enumerate()));
    let left = || left.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        let do_one = |(index, item)| {
            // All earlier items have been started, so the error that is reported is always the first.
            (index, job(item).inspect_err(|_| *left() = None))
        };
        std::iter::from_fn(|| left().as_mut()?.next()).map(do_one).collect::<Vec<_>>()
    };
    let mut done = thread::scope(|scope| {
        // The share of a thread that cannot start falls to the others.
        let others: Vec<_> = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
        let mut done = work();
        for other in others {
            done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, outcome)| outcome)
}
