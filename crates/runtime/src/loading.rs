//! Loads assets on other threads while a scene keeps drawing.

use std::any::{Any, TypeId};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};

use crate::assets::Common;
use crate::{Asset, Assets, Context, Error, Result};

type Value = Box<dyn Any + Send>;

/// A list of files that load in the background. While it lives, [`Context::load`] finds them ready.
#[derive(Clone, Default)]
pub struct Loading {
    jobs: Vec<Arc<Job>>,
    started: usize,
    done: usize,
}

pub(crate) struct Job {
    path: PathBuf,
    kind: TypeId,
    load: fn(&mut Assets, &Path) -> Result<Value>,
    /// Whoever loads holds the lock, so taking it waits for them.
    stage: Mutex<Stage>,
}

enum Stage {
    Waiting,
    /// With the warnings that loading gave.
    Loaded(Result<Value>, Vec<String>),
    Offered(Option<Value>),
}

impl Job {
    /// Loads the file unless another thread has, and then hands over the stage.
    fn finish<R>(&self, common: &Common, then: impl FnOnce(&mut Stage) -> R) -> Option<R> {
        let mut stage = self.stage.lock().ok()?;
        if matches!(*stage, Stage::Waiting) {
            let mut assets = Assets::for_thread(common.clone());
            *stage = Stage::Loaded((self.load)(&mut assets, &self.path), assets.warnings().into());
        }
        Some(then(&mut stage))
    }

    fn is_loaded(&self) -> bool {
        !self.stage.try_lock().map_or(!self.stage.is_poisoned(), |stage| matches!(*stage, Stage::Waiting))
    }

    /// The value, for the first who asks.
    pub fn claim<T: Asset>(&self) -> Option<T> {
        let Stage::Offered(value) = &mut *self.stage.lock().ok()? else { return None };
        Some(*value.take()?.downcast().ok()?)
    }
}

impl Loading {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// This list, with one more file to load as a `T`.
    #[must_use]
    pub fn with<T: Asset + Send>(mut self, path: impl Into<PathBuf>) -> Self {
        let load = |assets: &mut Assets, path: &Path| Ok(Box::new(assets.load::<T>(path)?) as Value);
        self.jobs.push(Arc::new(Job {
            path: path.into(),
            kind: TypeId::of::<T>(),
            load,
            stage: Stage::Waiting.into(),
        }));
        self
    }

    /// Starts the work, takes in what has arrived, and tells whether that is everything. Call it once a tick.
    ///
    /// A file that fails gives its error here. With no window, each tick waits for one file, so tests repeat.
    pub fn update(&mut self, ctx: &mut Context) -> Result<bool> {
        self.start(&ctx.assets);
        let waiting = &self.jobs[self.done..];
        let arrived = match ctx.is_real_time() && cfg!(not(target_family = "wasm")) {
            true => waiting.iter().take_while(|job| job.is_loaded()).count(),
            false => 1,
        };
        let arrived = if waiting.is_empty() { 0 } else { ctx.outside(|| arrived) };
        for job in waiting.iter().take(arrived) {
            self.done += 1;
            Self::offer(job, &mut ctx.assets)?;
        }
        Ok(self.done == self.jobs.len())
    }

    /// The share of the files that have arrived, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.jobs.is_empty() { 1.0 } else { self.done as f32 / self.jobs.len() as f32 }
    }

    fn start(&mut self, assets: &Assets) {
        let new = &self.jobs[std::mem::replace(&mut self.started, self.jobs.len())..];
        if new.is_empty() {
            return;
        }
        // Weak, so that dropping the list stops the work after the files in hand.
        let queue: Arc<(Vec<_>, AtomicUsize)> = Arc::new((new.iter().map(Arc::downgrade).collect(), 0.into()));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        for _ in 0..cores.min(new.len()) {
            let (queue, common) = (queue.clone(), assets.common().clone());
            let work = move || {
                while let Some(job) = queue.0.get(queue.1.fetch_add(1, Ordering::Relaxed)).and_then(Weak::upgrade) {
                    job.finish(&common, |_| ());
                }
            };
            // Readers recurse as deep as the main thread's stack allows.
            if std::thread::Builder::new().name("loading".into()).stack_size(8 << 20).spawn(work).is_err() {
                new.iter().for_each(|job| _ = job.finish(assets.common(), |_| ()));
            }
        }
    }

    fn offer(job: &Arc<Job>, assets: &mut Assets) -> Result {
        let outcome = job.finish(assets.common(), |stage| -> Result<_> {
            let (value, warnings) = match std::mem::replace(stage, Stage::Offered(None)) {
                Stage::Loaded(loaded, warnings) => (Some(loaded?), warnings),
                // A clone of the list has been here.
                Stage::Offered(value) => (value, Vec::new()),
                Stage::Waiting => unreachable!("`finish` loads first"),
            };
            *stage = Stage::Offered(value);
            Ok(warnings)
        });
        let panicked = || Error::new(format!("{}: loading it panicked", job.path.display()));
        outcome.ok_or_else(panicked)??.into_iter().for_each(|warning| assets.warn(warning));
        assets.offer(&job.path, job.kind, Arc::downgrade(job))
    }
}
