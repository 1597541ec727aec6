//! Making, sharing and dropping stamps.

use super::{LARGEST_CUT, Shrunk, Stamp};
use backbuffer_draw::list::Area;
use backbuffer_draw::{DrawList, Image, Orientation, Pixels, WeakImage};
use fearless_simd::Level;
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// Past this many bytes, no more rectangles are copied.
const BUDGET: usize = 64 << 20;
/// How many frames pass between looks for unused stamps.
const PATIENCE: u32 = 64;

/// The stamps of all living images that have been drawn. During a pass, any thread can ask for one.
pub struct StampCache {
    level: Level,
    sheets: Vec<Sheet>,
    sheet_numbers: FxHashMap<usize, u32>,
    /// The sheet of each image in the draw list's table, once a pass has opened it.
    listed: Vec<u32>,
    open: Vec<u32>,
    bytes: AtomicUsize,
    frame: u32,
    /// Changes whenever stamps are dropped or sheets renumbered.
    pub(super) epoch: u64,
}

/// The stamps of one version of one image.
struct Sheet {
    image: WeakImage,
    id: usize,
    version: u64,
    /// Held only during a pass: a longer hold would make each change to the image a copy.
    pixels: Option<Arc<Pixels>>,
    stamps: Mutex<FxHashMap<(Area, Orientation, Shrunk), Entry>>,
}

struct Entry {
    stamp: Arc<Stamp>,
    /// Whether a thread has asked for it since the last look for unused stamps.
    used: bool,
}

impl Sheet {
    /// Drops the stamps that `drop` chooses, and takes them off the count of bytes.
    fn drop_stamps(&mut self, bytes: &AtomicUsize, mut drop: impl FnMut(&mut Entry) -> bool) {
        let stamps = self.stamps.get_mut().unwrap_or_else(PoisonError::into_inner);
        bytes.fetch_sub(stamps.extract_if(|_, entry| drop(entry)).map(|(_, entry)| entry.stamp.bytes()).sum(), Relaxed);
    }
}

impl StampCache {
    pub fn new(level: Level) -> Self {
        let (sheets, sheet_numbers, listed, open, bytes) = Default::default();
        Self { level, sheets, sheet_numbers, listed, open, bytes, frame: 0, epoch: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Whether more rectangles may be copied.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.bytes() < BUDGET
    }

    /// Drops the stamps of freed images, and now and then those that have gone unused.
    pub fn start_frame(&mut self, list: &DrawList) {
        self.listed.resize(list.images().len(), 0);
        let before = self.sheets.len();
        for mut sheet in self.sheets.extract_if(.., |sheet| !sheet.image.is_alive()) {
            sheet.drop_stamps(&self.bytes, |_| true);
        }
        if self.sheets.len() < before {
            self.epoch += 1;
            self.sheet_numbers.clear();
            self.sheet_numbers.extend(self.sheets.iter().map(|sheet| sheet.id).zip(0..));
        }
        self.frame = (self.frame + 1) % PATIENCE;
        if self.frame == 0 {
            self.epoch += 1;
            let crowded = self.bytes() > BUDGET / 2;
            let unused = |entry: &mut Entry| !std::mem::take(&mut entry.used) && crowded;
            self.sheets.iter_mut().for_each(|sheet| sheet.drop_stamps(&self.bytes, unused));
        }
    }

    /// Readies an image of the list's table for this pass.
    pub fn open_listed(&mut self, list: &DrawList, image: u32) {
        self.listed[image as usize] = self.open(&list.images()[image as usize]);
    }

    /// Readies images for this pass.
    pub fn open_all(&mut self, images: &[Image]) {
        for image in images {
            self.open(image);
        }
    }

    fn open(&mut self, image: &Image) -> u32 {
        let number = *self.sheet_numbers.entry(image.id()).or_insert_with(|| {
            let (id, image) = (image.id(), image.downgrade());
            self.sheets.push(Sheet { image, id, version: 0, pixels: None, stamps: Mutex::default() });
            self.sheets.len() as u32 - 1
        });
        let sheet = &mut self.sheets[number as usize];
        if sheet.pixels.is_none() {
            let pixels = image.pixels();
            if sheet.version != pixels.version() {
                self.epoch += 1;
                sheet.drop_stamps(&self.bytes, |_| true);
            }
            (sheet.version, sheet.pixels) = (pixels.version(), Some(pixels));
            self.open.push(number);
        }
        number
    }

    /// Lets go of the pixels of every image that the pass read.
    pub fn end_pass(&mut self) {
        self.open.drain(..).for_each(|number| self.sheets[number as usize].pixels = None);
    }

    /// The sheet of an open image of the list's table.
    #[inline(always)]
    pub fn listed_sheet(&self, image: u32) -> u32 {
        self.listed[image as usize]
    }

    /// The sheet of any open image.
    pub fn sheet_of(&self, image: &Image) -> u32 {
        self.sheet_numbers[&image.id()]
    }

    #[inline(always)]
    pub(super) fn pixels(&self, sheet: u32) -> &Pixels {
        self.sheets[sheet as usize].pixels.as_ref().expect("binning opens each sheet")
    }

    /// A stamp that holds `source` laid in `orientation`, and the corner at which it does.
    pub(super) fn find(
        &self,
        sheet: u32,
        source: Area,
        orientation: Orientation,
        shrunk: Shrunk,
    ) -> (Arc<Stamp>, [u16; 2]) {
        let pixels = self.pixels(sheet);
        let all = Area { left: 0, top: 0, right: pixels.width() as u16, bottom: pixels.height() as u16 };
        let mut stamps = self.sheets[sheet as usize].stamps.lock().unwrap_or_else(PoisonError::into_inner);
        let small = source.width() * source.height() <= LARGEST_CUT;
        let is_cut =
            shrunk.is_some() || small && (self.has_room() || stamps.contains_key(&(source, orientation, None)));
        let (source, corner) = if is_cut {
            (source, [0, 0])
        } else {
            let (left, top) = orientation.size(source.left, source.top);
            let (right, bottom) = orientation.size(all.right - source.right, all.bottom - source.bottom);
            (all, [if orientation.flip_x { right } else { left }, if orientation.flip_y { bottom } else { top }])
        };
        let entry = stamps.entry((source, orientation, shrunk)).or_insert_with(|| {
            let stamp = if let Some(size) = shrunk {
                Stamp::shrinking(self.level, pixels, source, orientation, size.map(usize::from))
            } else if !is_cut && orientation == Orientation::default() {
                Stamp::borrowing(self.level, pixels)
            } else {
                Stamp::copying(self.level, pixels, source, orientation)
            };
            self.bytes.fetch_add(stamp.bytes(), Relaxed);
            Entry { stamp: Arc::new(stamp), used: true }
        });
        entry.used = true;
        (entry.stamp.clone(), corner)
    }
}
