//! Sharing a pass's bands among threads.

use crate::band::Scratch;
use crate::stamp::{Shelf, StampCache};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::cell::OnceCell;
use std::hint::spin_loop;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// While passes come closer together than this, as with several surfaces or no frame cap, helpers
/// wait this long for the next one. Otherwise they go to sleep at once.
const LINGER: Duration = Duration::from_micros(500);

/// The least work, in the time to copy one pixel, that pays for a helper that is asleep, and for one that is not.
const WORK_TO_WAKE: usize = 500_000;
const WORK_TO_SHARE: usize = 200_000;

/// The calling thread and its helpers, each with its own scratch memory.
pub struct Workers {
    scratch: Vec<Scratch>,
    /// Started by the first pass that needs it. Where threads cannot be had, the caller draws alone.
    helpers: OnceCell<Option<ThreadPool>>,
    /// Counts passes, which tells lingering helpers that another has come.
    passes: Arc<AtomicUsize>,
    last_pass_ended: Option<Instant>,
}

impl Workers {
    pub fn new(threads: NonZeroUsize) -> Self {
        let scratch = (0..threads.get()).map(|_| Scratch::default()).collect();
        Self { scratch, helpers: OnceCell::new(), passes: Arc::default(), last_pass_ended: None }
    }

    /// Lets go of the stamps that the cache has dropped.
    pub fn tidy(&mut self, stamps: &StampCache) {
        self.scratch.iter_mut().for_each(|scratch| scratch.shelf.tidy(stamps));
    }

    pub fn own_shelf(&mut self) -> &mut Shelf {
        &mut self.scratch[0].shelf
    }

    /// Does all `jobs`, on as many threads as `work` pays for. The caller is one of them.
    pub fn run<J: Send>(&mut self, work: usize, jobs: impl Iterator<Item = J>, run: impl Fn(J, &mut Scratch) + Sync) {
        let (own, others) = self.scratch.split_first_mut().expect("there is at least one thread");
        if others.is_empty() {
            return jobs.for_each(|job| run(job, own));
        }
        let back_to_back = self.last_pass_ended.is_some_and(|ended| ended.elapsed() < LINGER);
        let wanted =
            (work / if back_to_back { WORK_TO_SHARE } else { WORK_TO_WAKE }).saturating_sub(1).min(others.len());
        let start =
            || ThreadPoolBuilder::new().num_threads(others.len()).thread_name(|n| format!("draw-{n}")).build().ok();
        match (wanted > 0).then(|| self.helpers.get_or_init(start)).and_then(Option::as_ref) {
            None => jobs.for_each(|job| run(job, own)),
            Some(helpers) => {
                let pass = self.passes.fetch_add(1, Relaxed).wrapping_add(1);
                let linger = || {
                    let (passes, since) = (self.passes.clone(), Instant::now());
                    rayon::spawn(move || wait_while(since, LINGER, || passes.load(Relaxed) == pass));
                };
                share(helpers, own, &mut others[..wanted], jobs, run, back_to_back.then_some(linger));
            }
        }
        self.last_pass_ended = Some(Instant::now());
    }
}

fn share<J: Send>(
    helpers: &ThreadPool,
    own: &mut Scratch,
    others: &mut [Scratch],
    jobs: impl Iterator<Item = J>,
    run: impl Fn(J, &mut Scratch) + Sync,
    afterwards: Option<impl Fn() + Sync>,
) {
    /// About as long as a band takes. Sleeping sooner would cost more than it saves.
    const PATIENCE: Duration = Duration::from_micros(200);

    let jobs: Vec<Mutex<Option<J>>> = jobs.map(|job| Mutex::new(Some(job))).collect();
    let (threads, busy) = (others.len() + 1, AtomicUsize::new(others.len()));
    // Each thread starts on the same rows every time, which are then in its cache, and ends on others' last ones.
    let drain = |thread: usize, scratch: &mut Scratch| {
        let (start, end) = (thread * jobs.len() / threads, (thread + 1) * jobs.len() / threads);
        for job in jobs[start..end].iter().chain(jobs[..start].iter().rev()).chain(jobs[end..].iter().rev()) {
            if let Some(job) = job.try_lock().ok().and_then(|mut job| job.take()) {
                run(job, scratch);
            }
        }
    };
    helpers.in_place_scope(|scope| {
        for (scratch, thread) in others.iter_mut().zip(1..) {
            let (drain, busy, afterwards) = (&drain, &busy, &afterwards);
            scope.spawn(move |_| {
                drain(thread, scratch);
                afterwards.iter().for_each(|then| then());
                busy.fetch_sub(1, Relaxed);
            });
        }
        drain(0, own);
        wait_while(Instant::now(), PATIENCE, || busy.load(Relaxed) > 0);
    });
}

fn wait_while(since: Instant, limit: Duration, waiting: impl Fn() -> bool) {
    while waiting() && since.elapsed() < limit {
        spin_loop();
    }
}
