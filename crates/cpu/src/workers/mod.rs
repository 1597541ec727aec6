//! Choosing how many threads a pass pays for, and keeping them awake only while more passes come.

mod crew;

pub use crew::Crew;

use crate::band::Scratch;
use crate::stamp::StampCache;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

/// Helpers wait this long for a frame's next pass. They wait for the next frame too while frames come closer
/// together than this, as with no frame cap.
const LINGER: Duration = Duration::from_micros(500);

/// The least work, in the time to copy one pixel, that pays for a helper that is asleep, and for one that is not.
const WORK_TO_WAKE: usize = 500_000;
const WORK_TO_SHARE: usize = 50_000;

/// The calling thread and its helpers, each with its own scratch memory.
pub struct Workers {
    scratch: Vec<Scratch>,
    crew: Crew,
    /// How many threads are awake, or will be kept so once woken.
    awake: usize,
    is_unpaced: bool,
    last_frame_ended: Option<Instant>,
    /// How long several threads have been at work.
    pub shared_time: Duration,
}

impl Workers {
    pub fn new(threads: NonZeroUsize) -> Self {
        let (scratch, crew) = ((0..threads.get()).map(|_| Scratch::default()).collect(), Crew::default());
        Self { scratch, crew, awake: 1, is_unpaced: false, last_frame_ended: None, shared_time: Duration::ZERO }
    }

    pub fn start_frame(&mut self) {
        self.is_unpaced = self.last_frame_ended.is_some_and(|ended| ended.elapsed() < LINGER);
        self.awake = if self.is_unpaced { self.scratch.len() } else { 1 };
    }

    pub fn end_frame(&mut self) {
        if !self.is_unpaced {
            self.crew.rest(self.awake - 1);
        }
        // With one thread there may be no clock either.
        self.last_frame_ended = (self.scratch.len() > 1).then(Instant::now);
    }

    /// Lets go of the stamps that the cache has dropped.
    pub fn tidy(&mut self, stamps: &StampCache) {
        self.scratch.iter_mut().for_each(|scratch| scratch.shelf.tidy(stamps));
    }

    /// The threads that `work` pays for now. The caller is one of them.
    pub fn threads_for(&self, work: usize) -> usize {
        (work / WORK_TO_WAKE).max((work / WORK_TO_SHARE).min(self.awake)).clamp(1, self.scratch.len())
    }

    /// Does all `jobs`, on as many threads as `work` pays for.
    pub fn run<J: Send>(&mut self, work: usize, jobs: impl Iterator<Item = J>, run: impl Fn(J, &mut Scratch) + Sync) {
        let threads = self.threads_for(work);
        let start = (threads > 1).then(Instant::now);
        self.crew.share(&mut self.scratch[..threads], LINGER, jobs, run);
        self.shared_time += start.map_or(Duration::ZERO, |start| start.elapsed());
        self.awake = self.awake.max(threads);
    }
}
