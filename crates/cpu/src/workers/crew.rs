//! Helper threads that run a borrowed task beside the caller.
//!
//! A general pool costs several microseconds and a system call for each hand-over, which is much of a small frame.

#![allow(unsafe_code, reason = "lending a task to threads that outlive it")]

use std::any::Any;
use std::hint::spin_loop;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// About as long as a band takes. Sleeping sooner on a helper would cost more than it saves.
const PATIENCE: Duration = Duration::from_micros(200);

/// It is given the number of its thread, and the caller's is 0.
type Task<'a> = &'a (dyn Fn(usize) + Sync);

/// Threads that are started when first needed, sleep when idle, and end when this is dropped.
#[derive(Default)]
pub struct Crew(Vec<(Arc<Post>, JoinHandle<()>)>);

/// What the caller and one helper share.
#[derive(Default)]
struct Post {
    /// Counts offers, so that a helper can watch for one without the lock.
    offers: AtomicUsize,
    /// The helper holds this for as long as it runs the task.
    desk: Mutex<Desk>,
}

#[derive(Default)]
struct Desk {
    task: Option<Task<'static>>,
    /// How long to stay awake for the next offer.
    linger: Duration,
    panic: Option<Box<dyn Any + Send>>,
    is_closed: bool,
}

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

impl Crew {
    /// Does all `jobs` on a thread for each of `locals`, which that thread may change. The caller is the first.
    /// The others then stay awake for `linger`.
    pub fn share<J: Send, L: Send>(
        &mut self,
        locals: &mut [L],
        linger: Duration,
        jobs: impl Iterator<Item = J>,
        run: impl Fn(J, &mut L) + Sync,
    ) {
        /// One copy of `run` serves both ways below.
        #[inline(never)]
        fn call<J, L>(run: &impl Fn(J, &mut L), job: J, local: &mut L) {
            run(job, local);
        }

        if let [own] = locals {
            return jobs.for_each(|job| call(&run, job, own));
        }
        let jobs: Vec<_> = jobs.map(Prize::new).collect();
        let locals: Vec<_> = locals.iter_mut().take(jobs.len()).map(Prize::new).collect();
        // Each thread starts on the same jobs every time, whose rows are then in its cache, and ends on others' last ones.
        self.run(locals.len().saturating_sub(1), linger, &|thread| {
            let Some(own) = locals.get(thread).and_then(Prize::take) else { return };
            let [start, end] = [thread, thread + 1].map(|thread| thread * jobs.len() / locals.len());
            let others = jobs[..start].iter().rev().chain(jobs[end..].iter().rev());
            jobs[start..end].iter().chain(others).filter_map(Prize::take).for_each(|job| call(&run, job, own));
        });
    }

    /// Sends the first so many helpers to sleep, if they linger.
    pub fn rest(&self, helpers: usize) {
        self.0.iter().take(helpers).for_each(|(post, _)| post.tell(|desk| desk.linger = Duration::ZERO));
    }

    /// Runs `task` on this thread, and on up to `helpers` others that get to it before that run ends.
    /// Those then stay awake for `linger`. Where threads cannot be had, the caller runs it alone.
    fn run(&mut self, helpers: usize, linger: Duration, task: Task) {
        while self.0.len() < helpers && self.hire() {}
        let helpers = &self.0[..helpers.min(self.0.len())];
        // SAFETY: a helper uses the task only while it holds its desk, and each desk is emptied below, even after a panic.
        let lent = unsafe { std::mem::transmute::<Task, Task<'static>>(task) };
        for (post, thread) in helpers {
            post.offer(thread, |desk| (desk.task, desk.linger) = (Some(lent), linger));
        }
        let mut panic = catch_unwind(AssertUnwindSafe(|| task(0))).err();
        for (post, _) in helpers {
            let mut desk = spin_for(PATIENCE, || post.desk.try_lock().ok()).unwrap_or_else(|| post.desk());
            desk.task = None;
            panic = panic.or(desk.panic.take());
        }
        if let Some(panic) = panic {
            resume_unwind(panic);
        }
    }

    fn hire(&mut self) -> bool {
        let post = Arc::<Post>::default();
        let (shared, number) = (post.clone(), self.0.len() + 1);
        let started = thread::Builder::new().name(format!("draw-{number}")).spawn(move || shared.serve(number));
        started.map(|thread| self.0.push((post, thread))).is_ok()
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.0.iter().for_each(|(post, thread)| post.offer(thread, |desk| desk.is_closed = true));
        self.0.drain(..).for_each(|(_, thread)| _ = thread.join());
    }
}

impl Post {
    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the desk, which a helper that is awake notices.
    fn tell(&self, change: impl FnOnce(&mut Desk)) {
        change(&mut self.desk());
        self.offers.fetch_add(1, Ordering::Release);
    }

    fn offer(&self, helper: &JoinHandle<()>, change: impl FnOnce(&mut Desk)) {
        self.tell(change);
        helper.thread().unpark();
    }

    fn serve(&self, number: usize) {
        let (mut seen, mut linger) = (0, Duration::ZERO);
        loop {
            let news = || Some(self.offers.load(Ordering::Acquire)).filter(|&offers| offers != seen);
            let Some(offers) = spin_for(std::mem::take(&mut linger), news) else {
                thread::park();
                continue;
            };
            let mut desk = self.desk();
            if desk.is_closed {
                return;
            }
            if let Some(task) = desk.task.take() {
                desk.panic = catch_unwind(AssertUnwindSafe(|| task(number))).err();
            }
            (seen, linger) = (offers, desk.linger);
        }
    }
}

/// The first thing that `poll` gives within `limit`. It is asked at least once.
fn spin_for<T>(limit: Duration, mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let mut start = None;
    loop {
        match poll() {
            None if start.get_or_insert_with(Instant::now).elapsed() < limit => spin_loop(),
            result => return result,
        }
    }
}
