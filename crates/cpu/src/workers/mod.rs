//! Sharing a pass's bands among threads.

mod crew;

use crate::band::Scratch;
use crate::stamp::StampCache;
use crew::Crew;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// While passes come closer together than this, as with several surfaces or no frame cap, helpers
/// wait this long for the next one. Otherwise they go to sleep at once.
const LINGER: Duration = Duration::from_micros(500);

/// The least work, in the time to copy one pixel, that pays for a helper that is asleep, and for one that is not.
const WORK_TO_WAKE: usize = 500_000;
const WORK_TO_SHARE: usize = 50_000;

/// A value that one thread takes, in a cache line of its own.
#[repr(align(64))]
struct Prize<T>(Mutex<Option<T>>);

impl<T> Prize<T> {
    fn new(value: T) -> Self {
        Self(Mutex::new(Some(value)))
    }

    fn take(&self) -> Option<T> {
        self.0.try_lock().ok()?.take()
    }
}

/// The calling thread and its helpers, each with its own scratch memory.
pub struct Workers {
    scratch: Vec<Scratch>,
    crew: Crew,
    last_pass_ended: Option<Instant>,
    /// How long several threads have been at work.
    pub shared_time: Duration,
}

impl Workers {
    pub fn new(threads: NonZeroUsize) -> Self {
        let scratch = (0..threads.get()).map(|_| Scratch::default()).collect();
        Self { scratch, crew: Crew::default(), last_pass_ended: None, shared_time: Duration::ZERO }
    }

    /// Lets go of the stamps that the cache has dropped.
    pub fn tidy(&mut self, stamps: &StampCache) {
        self.scratch.iter_mut().for_each(|scratch| scratch.shelf.tidy(stamps));
    }

    /// The threads that `work` pays for now. The caller is one of them.
    pub fn team_for(&self, work: usize) -> Team {
        let is_busy = self.last_pass_ended.is_some_and(|ended| ended.elapsed() < LINGER);
        let (price, linger) = if is_busy { (WORK_TO_SHARE, LINGER) } else { (WORK_TO_WAKE, Duration::ZERO) };
        Team { threads: (work / price).clamp(1, self.scratch.len()), linger }
    }

    /// Does all `jobs`, on as many threads as `work` pays for.
    pub fn run<J: Send>(&mut self, work: usize, jobs: impl Iterator<Item = J>, run: impl Fn(J, &mut Scratch) + Sync) {
        self.run_on(self.team_for(work), jobs, run);
    }

    /// Does all `jobs` on the threads of `team`.
    pub fn run_on<J: Send>(&mut self, team: Team, jobs: impl Iterator<Item = J>, run: impl Fn(J, &mut Scratch) + Sync) {
        /// One copy of `run` serves both ways below.
        #[inline(never)]
        fn call<J>(run: &impl Fn(J, &mut Scratch), job: J, scratch: &mut Scratch) {
            run(job, scratch);
        }

        if team.threads == 1 {
            jobs.for_each(|job| call(&run, job, &mut self.scratch[0]));
        } else {
            let (jobs, start): (Vec<_>, _) = (jobs.map(Prize::new).collect(), Instant::now());
            let scratch: Vec<_> = self.scratch.iter_mut().take(team.threads.min(jobs.len())).map(Prize::new).collect();
            // Each thread starts on the same rows every time, which are then in its cache, and ends on others' last ones.
            self.crew.run(scratch.len().saturating_sub(1), team.linger, &|thread| {
                let Some(own) = scratch.get(thread).and_then(Prize::take) else { return };
                let [start, end] = [thread, thread + 1].map(|thread| thread * jobs.len() / scratch.len());
                let others = jobs[..start].iter().rev().chain(jobs[end..].iter().rev());
                jobs[start..end].iter().chain(others).filter_map(Prize::take).for_each(|job| call(&run, job, own));
            });
            self.shared_time += start.elapsed();
        }
        // With one thread there may be no clock either.
        self.last_pass_ended = (self.scratch.len() > 1).then(Instant::now);
    }
}

/// Some threads, and how long the helpers among them stay awake afterwards.
#[derive(Clone, Copy)]
pub struct Team {
    pub threads: usize,
    linger: Duration,
}
