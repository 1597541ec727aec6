//! The log that lets images outlive a graphics card.

use super::state::{Content, State};
use super::{Image, Pixels, Shared, WeakImage};
use crate::list::Pass;
use crate::{Device, DrawList};
use backbuffer_geom::IRect;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

/// A history of this many passes, or of this [burden](DrawList::burden), is replaced by its pixels.
const MOST_PASSES: usize = 32;
const MOST_BURDEN: usize = 32 << 20;
/// Passes within one list are usually redrawn by the next, so they may pile up further.
const MOST_PASSES_IN_A_LIST: usize = 256;
/// When the background thread is this far behind, the caller catches up for it.
const MOST_BACKLOG: usize = 256 << 20;
/// The least that a pass counts for.
const PASS_BURDEN: usize = 16 << 10;

type Painter = Arc<Mutex<Box<dyn Device + Send>>>;

/// Keeps the passes that a graphics card draws, so that another device can draw them again.
///
/// That happens when an image is read, by the game or by the device that follows a lost one. So no pixel of a
/// card ever enters an [`Image`], and no frame waits for a card. A pass that hides all of its target ends that
/// target's history. Longer histories are drawn by a background thread, and forgotten.
pub struct Journal {
    painter: Painter,
    /// By id: the image itself, its version, and a copy that keeps to that version.
    frozen: FxHashMap<usize, (WeakImage, u64, WeakImage)>,
    lists: u64,
    checkpoints: OnceCell<Option<mpsc::Sender<Arc<Entry>>>>,
    backlog: Arc<AtomicUsize>,
}

/// One pass, and through its images all that came before.
pub(super) struct Entry {
    work: Mutex<Work>,
    /// Whether it has been drawn, or soon will be.
    settled: AtomicBool,
    list: u64,
    passes: usize,
    burden: usize,
}

enum Work {
    ToDo { list: Box<DrawList>, base: Option<Image>, bounds: IRect, version: u64, painter: Painter },
    Done(Arc<Pixels>),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Journal {
    /// A journal whose passes `painter` draws. It must be a device that works in main memory.
    pub fn new(painter: Box<dyn Device + Send>) -> Self {
        let (frozen, lists, checkpoints, backlog) = Default::default();
        Self { painter: Arc::new(Mutex::new(painter)), frozen, lists, checkpoints, backlog }
    }

    /// Call this before the first pass of each list.
    pub fn start_list(&mut self) {
        self.lists += 1;
        if self.lists.is_multiple_of(64) {
            self.frozen.retain(|_, (_, _, copy)| copy.is_alive());
        }
    }

    /// Notes that `target` has changed in a way that is not kept, and returns its new version.
    pub fn skip(&mut self, target: &Image) -> u64 {
        target.state().note_change(target.bounds())
    }

    /// Makes the target of `pass` owe it, and returns the target's new version.
    pub fn keep(&mut self, list: &DrawList, Pass { target, commands }: Pass) -> u64 {
        let cover = commands.iter().rposition(|command| command.hides_all_of(target));
        let (commands, mut burden) = (&commands[cover.unwrap_or(0)..], PASS_BURDEN);
        let list = Box::new(list.excerpt(commands, |image| self.freeze(image, &mut burden)));
        let base = cover.is_none().then(|| target.duplicate());
        let mut passes = 0;
        burden = burden.saturating_add(list.burden());
        for earlier in owed_by(&list, base.as_ref()).filter(|earlier| !earlier.settled.load(Relaxed)) {
            let is_long = earlier.passes >= MOST_PASSES || earlier.burden >= MOST_BURDEN;
            if is_long && earlier.list != self.lists || earlier.passes >= MOST_PASSES_IN_A_LIST {
                self.checkpoint(earlier);
            } else {
                (passes, burden) = (passes.max(earlier.passes), burden.saturating_add(earlier.burden));
            }
        }
        let changed = list.changed_area();
        let mut state = target.state();
        let version = state.note_change(changed);
        let work = Work::ToDo { list, base, bounds: target.bounds(), version, painter: self.painter.clone() };
        let entry = Entry { work: work.into(), settled: false.into(), list: self.lists, passes: passes + 1, burden };
        state.content = Content::Owed(Arc::new(entry));
        version
    }

    /// A copy that later changes leave alone. It is shared between passes, so the painter prepares it once.
    fn freeze(&mut self, image: &Image, burden: &mut usize) -> Image {
        let known = self.frozen.get(&image.id());
        if let Some(copy) = known.filter(|known| known.1 == image.version()).and_then(|known| known.2.upgrade()) {
            return copy;
        }
        let copy = image.duplicate();
        // Only an image that changes leaves old pixels behind.
        if let (Some(_), Content::Ready(pixels)) = (known, &copy.state().content) {
            *burden = burden.saturating_add(size_of_val(pixels.data()));
        }
        self.frozen.insert(image.id(), (image.downgrade(), copy.version(), copy.downgrade()));
        copy
    }

    fn checkpoint(&self, entry: Arc<Entry>) {
        entry.settled.store(true, Relaxed);
        let start = || {
            let ((sender, entries), backlog) = (mpsc::channel::<Arc<Entry>>(), self.backlog.clone());
            let work = move || {
                for entry in entries {
                    if Arc::strong_count(&entry) > 1 {
                        entry.pixels();
                    }
                    backlog.fetch_sub(entry.burden.min(MOST_BACKLOG), Relaxed);
                }
            };
            std::thread::Builder::new().name("checkpoints".into()).spawn(work).ok().map(|_| sender)
        };
        let has_room = self.backlog.load(Relaxed) < MOST_BACKLOG;
        if let Some(thread) = self.checkpoints.get_or_init(start).as_ref().filter(|_| has_room) {
            self.backlog.fetch_add(entry.burden.min(MOST_BACKLOG), Relaxed);
            if thread.send(entry.clone()).is_ok() {
                return;
            }
        }
        entry.pixels();
    }
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Journal").field("backlog", &self.backlog).finish_non_exhaustive()
    }
}

fn owed_by<'a>(list: &'a DrawList, base: Option<&'a Image>) -> impl Iterator<Item = Arc<Entry>> {
    list.images().iter().chain(base).filter_map(|image| match &image.state().content {
        Content::Owed(entry) => Some(entry.clone()),
        Content::Ready(_) => None,
    })
}

impl Entry {
    /// Draws it, and first all that it reads. It does not recurse, as a history can be long.
    pub fn pixels(self: &Arc<Self>) -> Arc<Pixels> {
        let mut waiting = vec![(self.clone(), false)];
        while let Some((entry, is_ready)) = waiting.pop() {
            if is_ready {
                entry.draw();
            } else if let Work::ToDo { list, base, .. } = &*lock(&entry.work) {
                waiting.push((entry.clone(), true));
                waiting.extend(owed_by(list, base.as_ref()).map(|earlier| (earlier, false)));
            }
        }
        self.draw()
    }

    fn draw(&self) -> Arc<Pixels> {
        let mut work = lock(&self.work);
        let pixels = match &mut *work {
            Work::Done(pixels) => return pixels.clone(),
            Work::ToDo { list, base, bounds, version, painter } => {
                let blank = || State::new(Pixels::new(bounds.w as usize, bounds.h as usize)).into();
                let target = base.take().unwrap_or_else(|| Image(Arc::new(Shared { bounds: *bounds, state: blank() })));
                // No image may ask for the painter while the painter is at work.
                list.images().iter().chain([&target]).for_each(|image| drop(image.pixels()));
                list.aim_at(&target);
                lock(painter).render(list);
                target.modify(|pixels| pixels.version = *version);
                target.pixels()
            }
        };
        *work = Work::Done(pixels.clone());
        self.settled.store(true, Relaxed);
        pixels
    }
}
