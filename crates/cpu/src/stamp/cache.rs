//! Finding, making and dropping stamps.

use super::{Hulls, Opacity, Stamp, Texels};
use backbuffer_draw::list::Area;
use backbuffer_draw::{Image, Orientation, Pixels, WeakImage, pixel};
use fearless_simd::Level;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

/// Larger rectangles are drawn from a stamp of their whole image, so scrolling one costs no copy.
const LARGEST_CUT: usize = 128 * 128;
/// Past this many bytes, no more rectangles are copied, and unused stamps are dropped.
const BUDGET: usize = 64 << 20;
/// Tinted copies save a multiplication, but only while they stay in the processor's cache.
const TINTED_BUDGET: usize = 4 << 20;
/// How often a tint is used on a rectangle before it earns a copy.
const SIGHTINGS_TO_TINT: u32 = 8;
/// How many frames a stamp can go unused before it may be dropped.
const PATIENCE: u32 = 64;

/// The stamps of all living images that have been drawn.
pub struct StampCache {
    level: Level,
    sheets: Vec<Sheet>,
    sheet_numbers: FxHashMap<usize, usize>,
    /// The id and number of the sheet asked for last in this pass.
    latest_sheet: (usize, usize),
    /// The sheets that this pass has opened.
    open: Vec<usize>,
    store: Store,
    /// The hash of a recent tinted rectangle that has no copy, and how often it has been seen.
    sightings: Box<[(u32, u32); 1024]>,
    frame: u32,
}

/// The stamps of one version of one image.
struct Sheet {
    image: WeakImage,
    id: usize,
    version: u64,
    /// Held only during a pass.
    pixels: Option<Arc<Pixels>>,
    /// The stamp that borrows those pixels.
    whole: Option<u32>,
    cuts: FxHashMap<Cut, Entry>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Cut {
    source: Area,
    orientation: Orientation,
    tint: u32,
}

impl Hash for Cut {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let (Area { left, top, right, bottom }, Orientation { flip_x, flip_y, transpose }) =
            (self.source, self.orientation);
        state.write_u64(u64::from(left) | u64::from(top) << 16 | u64::from(right) << 32 | u64::from(bottom) << 48);
        state.write_u64(
            u64::from(self.tint) << 3 | u64::from(flip_x) | u64::from(flip_y) << 1 | u64::from(transpose) << 2,
        );
    }
}

#[derive(Clone, Copy)]
struct Entry {
    stamp: u32,
    opacity: Opacity,
    used: u32,
}

/// Where a source rectangle can be read.
#[derive(Clone, Copy)]
pub struct Found {
    pub stamp: u32,
    /// The rectangle's top left corner in the stamp.
    pub corner: [u16; 2],
    pub opacity: Opacity,
    /// Whether the stamp holds the tint.
    pub tinted: bool,
}

#[derive(Default)]
struct Store {
    stamps: Vec<Option<Stamp>>,
    vacant: Vec<u32>,
    bytes: usize,
    tinted_bytes: usize,
}

impl Store {
    fn add(&mut self, stamp: Stamp, tint: u32) -> u32 {
        self.bytes += stamp.bytes();
        self.tinted_bytes += if tint == pixel::WHITE { 0 } else { stamp.bytes() };
        let number = self.vacant.pop().unwrap_or_else(|| {
            self.stamps.push(None);
            self.stamps.len() as u32 - 1
        });
        self.stamps[number as usize] = Some(stamp);
        number
    }

    fn remove(&mut self, number: u32, tint: u32) {
        let bytes = self.stamps[number as usize].take().map_or(0, |stamp| stamp.bytes());
        self.bytes -= bytes;
        self.tinted_bytes -= if tint == pixel::WHITE { 0 } else { bytes };
        self.vacant.push(number);
    }

    fn empty(&mut self, sheet: &mut Sheet) {
        sheet.cuts.drain().for_each(|(cut, entry)| self.remove(entry.stamp, cut.tint));
        sheet.whole.take().into_iter().for_each(|whole| self.remove(whole, pixel::WHITE));
    }

    fn get_mut(&mut self, number: u32) -> &mut Stamp {
        self.stamps[number as usize].as_mut().expect("entries name stored stamps")
    }
}

impl StampCache {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            sheets: Vec::new(),
            sheet_numbers: FxHashMap::default(),
            latest_sheet: (0, 0),
            open: Vec::new(),
            store: Store::default(),
            sightings: Box::new([(0, 0); _]),
            frame: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes
    }

    #[inline(always)]
    pub fn get(&self, stamp: u32) -> &Stamp {
        self.store.stamps[stamp as usize].as_ref().expect("pieces name stored stamps")
    }

    /// Drops the stamps of freed images, and now and then those that have gone unused.
    pub fn start_frame(&mut self) {
        self.frame = self.frame.wrapping_add(1);
        let before = self.sheets.len();
        self.sheets.extract_if(.., |sheet| !sheet.image.is_alive()).for_each(|mut sheet| self.store.empty(&mut sheet));
        if self.sheets.len() < before {
            self.sheet_numbers.clear();
            self.sheet_numbers.extend(self.sheets.iter().map(|sheet| sheet.id).zip(0..));
        }
        if self.frame.is_multiple_of(PATIENCE) {
            let crowded = self.store.bytes > BUDGET / 2;
            let stale = |cut: &Cut, entry: &mut Entry| {
                (crowded || cut.tint != pixel::WHITE) && self.frame.wrapping_sub(entry.used) > PATIENCE
            };
            for sheet in &mut self.sheets {
                sheet.cuts.extract_if(stale).for_each(|(cut, entry)| self.store.remove(entry.stamp, cut.tint));
            }
        }
    }

    /// Lets go of the pixels of every image that the pass read.
    pub fn end_pass(&mut self) {
        self.latest_sheet = (0, 0);
        for number in self.open.drain(..) {
            let sheet = &mut self.sheets[number];
            sheet.pixels = None;
            if let Some(whole) = sheet.whole {
                self.store.get_mut(whole).texels = Texels::Borrowed(None);
            }
        }
    }

    /// The number under which to find stamps of `image` during this pass.
    #[inline(always)]
    pub fn sheet_of(&mut self, image: &Image) -> usize {
        if self.latest_sheet.0 != image.id() {
            self.latest_sheet = (image.id(), self.open_sheet(image));
        }
        self.latest_sheet.1
    }

    fn open_sheet(&mut self, image: &Image) -> usize {
        let number = *self.sheet_numbers.entry(image.id()).or_insert_with(|| {
            let (id, image, cuts) = (image.id(), image.downgrade(), FxHashMap::default());
            self.sheets.push(Sheet { image, id, version: 0, pixels: None, whole: None, cuts });
            self.sheets.len() - 1
        });
        let sheet = &mut self.sheets[number];
        if sheet.pixels.is_none() {
            let pixels = image.pixels();
            if sheet.version != pixels.version() {
                self.store.empty(sheet);
            }
            (sheet.version, sheet.pixels) = (pixels.version(), Some(pixels));
            self.open.push(number);
        }
        number
    }

    /// A stamp that holds `source` laid in `orientation`, and perhaps tinted.
    #[inline(always)]
    pub fn find(&mut self, sheet: usize, source: Area, orientation: Orientation, tint: u32) -> Found {
        let cut = Cut { source, orientation, tint };
        self.known(sheet, cut).unwrap_or_else(|| self.find_slowly(sheet, cut))
    }

    /// An upright stamp that holds `source`, with hulls if it holds nothing else.
    pub fn find_for_warp(&mut self, sheet: usize, source: Area) -> Found {
        let found = self.find(sheet, source, Orientation::default(), pixel::WHITE);
        let stamp = self.store.get_mut(found.stamp);
        if stamp.hulls.is_none() && stamp.holds_only(source) {
            stamp.hulls = Some(Hulls::new(&stamp.masks));
        }
        found
    }

    #[inline(always)]
    fn known(&mut self, sheet: usize, cut: Cut) -> Option<Found> {
        let entry = self.sheets[sheet].cuts.get_mut(&cut)?;
        entry.used = self.frame;
        Some(Found { stamp: entry.stamp, corner: [0, 0], opacity: entry.opacity, tinted: cut.tint != pixel::WHITE })
    }

    #[inline(never)]
    fn find_slowly(&mut self, sheet: usize, cut: Cut) -> Found {
        let Cut { source, orientation, tint } = cut;
        let small = source.width() * source.height() <= LARGEST_CUT;
        if tint != pixel::WHITE {
            let earned =
                small && self.store.tinted_bytes < TINTED_BUDGET && self.sighted(sheet, cut) >= SIGHTINGS_TO_TINT;
            return if earned { self.copy(sheet, cut) } else { self.find(sheet, source, orientation, pixel::WHITE) };
        }
        if small && self.store.bytes < BUDGET {
            return self.copy(sheet, cut);
        }

        let pixels = self.sheets[sheet].pixels.as_ref().expect("the sheet is open");
        let all = Area { left: 0, top: 0, right: pixels.width() as u16, bottom: pixels.height() as u16 };
        let (left, top) = orientation.size(source.left, source.top);
        let (beyond_x, beyond_y) = orientation.size(all.right - source.right, all.bottom - source.bottom);
        let corner =
            [if orientation.flip_x { beyond_x } else { left }, if orientation.flip_y { beyond_y } else { top }];
        if orientation != Orientation::default() {
            let cut = Cut { source: all, ..cut };
            return Found { corner, ..self.known(sheet, cut).unwrap_or_else(|| self.copy(sheet, cut)) };
        }
        let pixels = pixels.clone();
        let whole = &mut self.sheets[sheet].whole;
        let stamp = *whole.get_or_insert_with(|| self.store.add(Stamp::borrowing(self.level, &pixels), pixel::WHITE));
        self.store.get_mut(stamp).texels = Texels::Borrowed(Some(pixels));
        Found { stamp, corner, opacity: self.get(stamp).masks.opacity, tinted: false }
    }

    fn sighted(&mut self, sheet: usize, cut: Cut) -> u32 {
        let hash = FxBuildHasher.hash_one((sheet, self.sheets[sheet].version, cut));
        let (tag, count) = &mut self.sightings[hash as usize % self.sightings.len()];
        *count = if *tag == (hash >> 32) as u32 { *count + 1 } else { 1 };
        *tag = (hash >> 32) as u32;
        *count
    }

    fn copy(&mut self, sheet: usize, cut: Cut) -> Found {
        let Sheet { pixels, cuts, .. } = &mut self.sheets[sheet];
        let pixels = pixels.as_ref().expect("the sheet is open");
        let stamp = Stamp::copying(self.level, pixels, cut.source, cut.orientation, cut.tint);
        let (opacity, stamp) = (stamp.masks.opacity, self.store.add(stamp, cut.tint));
        cuts.insert(cut, Entry { stamp, opacity, used: self.frame });
        Found { stamp, corner: [0, 0], opacity, tinted: cut.tint != pixel::WHITE }
    }
}
