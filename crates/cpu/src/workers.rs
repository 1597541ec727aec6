//! Sharing a pass's bands among threads.

use crate::band::Scratch;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::cell::OnceCell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

/// The calling thread and its helpers, each with its own scratch memory.
pub struct Workers {
    scratch: Vec<Scratch>,
    /// Started by the first frame that needs it. Where threads cannot be had, the caller draws alone.
    helpers: OnceCell<Option<ThreadPool>>,
}

impl Workers {
    pub fn new(threads: NonZeroUsize) -> Self {
        Self { scratch: (0..threads.get()).map(|_| Scratch::default()).collect(), helpers: OnceCell::new() }
    }

    /// Does all `jobs` on up to `threads` threads. The caller works too, as waking a helper takes a while.
    pub fn run<J>(
        &mut self,
        threads: usize,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J, &mut Scratch) + Sync,
    ) {
        /// About as long as a band takes. Sleeping sooner would cost more than it saves.
        const SPINS: u32 = 4000;

        let (own, others) = self.scratch.split_first_mut().expect("there is at least one thread");
        let wanted = others.len().min(threads.saturating_sub(1));
        let start =
            || ThreadPoolBuilder::new().num_threads(others.len()).thread_name(|n| format!("draw-{n}")).build().ok();
        let Some(helpers) = (wanted > 0).then(|| self.helpers.get_or_init(start)).and_then(Option::as_ref) else {
            return jobs.for_each(|job| work(job, own));
        };

        let (jobs, busy) = (Mutex::new(jobs), AtomicUsize::new(wanted));
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = |scratch: &mut Scratch| std::iter::from_fn(next).for_each(|job| work(job, scratch));
        helpers.in_place_scope(|scope| {
            for scratch in &mut others[..wanted] {
                scope.spawn(|_| {
                    drain(scratch);
                    busy.fetch_sub(1, Ordering::Relaxed);
                });
            }
            drain(own);
            (0..SPINS).take_while(|_| busy.load(Ordering::Relaxed) > 0).for_each(|_| std::hint::spin_loop());
        });
    }
}
