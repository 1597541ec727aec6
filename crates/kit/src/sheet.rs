//! Frames of animation, and the named clips that play them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use backbuffer_assets::sprite::{SheetData, Slice, SliceTrack, TagFrames};
use backbuffer_draw::{Image, Region};
use backbuffer_geom::{Vec2, irect, ivec2};
use backbuffer_runtime::{Asset, Assets, Error, Result, WeakAsset};

use crate::Clip;
use crate::clip::{Reel, Repeat, Track};

/// Frames and named clips: cut from a grid, or loaded from an Aseprite file or an atlas.
///
/// Clones are cheap, so any number of [`Animator`](crate::Animator)s can share one.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_kit::prelude::*; use backbuffer_runtime::{Context, Result};
/// # fn update(ctx: &mut Context) -> Result {
/// let by_hand = Sheet::grid(&ctx.load("hero.png")?, 16, 16)?.clip("die", Clip::new(6..9, 0.1).once())?;
/// let with_clips: Sheet = ctx.load("hero.aseprite")?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    frames: Arc<Frames>,
    clips: Arc<BTreeMap<Arc<str>, Track>>,
}

/// What never changes in a sheet.
#[derive(Debug)]
struct Frames {
    pictures: Vec<Region>,
    /// All of them, in order.
    reel: Arc<Reel>,
    numbers: BTreeMap<String, usize>,
    pivots: Vec<Option<Vec2>>,
    slices: BTreeMap<String, SliceTrack>,
}

impl Asset for Sheet {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        let files = assets.files().clone();
        let data = SheetData::load_with(&files, path, |path| crate::picture_in(path, assets.load(path)))?;
        Self::from_data(data)
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        let (frames, clips) = (Arc::downgrade(&self.frames), self.clips.clone());
        Some(Box::new(move || Some(Self { frames: frames.upgrade()?, clips: clips.clone() })))
    }

    /// Only pixels are swapped. Other frames, times or slices would have made the game go another way.
    fn swap_in(&self, new: &Self) -> bool {
        let (own, other) = (&*self.frames, &*new.frames);
        let mut partners = BTreeMap::new();
        // Frames that shared an image must still do so.
        let mut fits = |(own, other): (&Region, &Region)| {
            let partner = &partners.entry(own.image.id()).or_insert([own, other].map(|it| it.image.clone()))[1];
            own.source == other.source && own.image.bounds() == other.image.bounds() && *partner == other.image
        };
        (&self.clips, &own.reel, &own.numbers, &own.pivots, &own.slices)
            == (&new.clips, &other.reel, &other.numbers, &other.pivots, &other.slices)
            && own.pictures.iter().zip(&other.pictures).all(&mut fits)
            && partners.values().all(|[own, other]| own.swap_in(other))
    }
}

impl Sheet {
    /// Cuts `image` into frames of this size, numbered from 0 along its rows.
    pub fn grid(image: &Image, width: u32, height: u32) -> Result<Self> {
        Self::from_frames(cut_grid(image, width, height)?)
    }

    /// A sheet of separate images, or of regions of images.
    pub fn from_frames(frames: impl IntoIterator<Item = impl Into<Region>>) -> Result<Self> {
        let pictures: Vec<Region> = frames.into_iter().map(Into::into).collect();
        if pictures.is_empty() {
            return Err(Error::new("a sheet has no frames\n  help: give it at least one image"));
        }
        let reel = Reel::new((0..pictures.len()).map(|number| (number, None)));
        let (numbers, pivots, slices, clips) = Default::default();
        Ok(Self { frames: Arc::new(Frames { pictures, reel, numbers, pivots, slices }), clips })
    }

    fn from_data(SheetData { frames, tags, slices, .. }: SheetData) -> Result<Self> {
        let timed = |number: usize| (number, frames[number].milliseconds);
        let names = frames.iter().map(|frame| frame.name.clone()).enumerate().filter(|(_, name)| !name.is_empty());
        // Backwards, so that the first of several with one name stays.
        let shared = Frames {
            pictures: frames.iter().map(|frame| frame.picture.clone()).collect(),
            reel: Reel::new((0..frames.len()).map(timed)),
            numbers: names.rev().map(|(number, name)| (name, number)).collect(),
            pivots: frames.iter().map(|frame| frame.pivot).collect(),
            slices: slices.into_iter().rev().map(|slice| (slice.name.clone(), slice)).collect(),
        };
        let mut sheet = Self { frames: Arc::new(shared), clips: Arc::default() };
        if tags.is_empty() {
            return sheet.clip("all", Clip::timed(..));
        }
        for tag in tags.into_iter().rev() {
            let (clip, reel) = match tag.frames {
                TagFrames::Run(run) => (Clip::timed(run), sheet.frames.reel.clone()),
                TagFrames::List(list) => (Clip::timed(..), Reel::new(list.into_iter().map(timed))),
            };
            let repeat = if tag.passes == 0 { Repeat::Forever } else { Repeat::Passes(tag.passes) };
            let clip = Clip { repeat, reverse: tag.reverse, ping_pong: tag.ping_pong, ..clip };
            sheet = sheet.with_track(&tag.name, Track { clip, reel })?;
        }
        Ok(sheet)
    }

    /// This sheet with one more clip, which replaces any of the same name.
    pub fn clip(self, name: &str, clip: Clip) -> Result<Self> {
        let reel = self.frames.reel.clone();
        self.with_track(name, Track { clip, reel })
    }

    /// This sheet with one of its clips played another way: `sheet.adjust("die", Clip::once)`.
    pub fn adjust(self, name: &str, change: impl FnOnce(Clip) -> Clip) -> Result<Self> {
        let (_, Track { clip, reel }) = self.find(name)?;
        self.with_track(name, Track { clip: change(clip), reel })
    }

    fn with_track(mut self, name: &str, track: Track) -> Result<Self> {
        let (first, count) = (track.clip.first, track.reel.len());
        let end = track.clip.end.unwrap_or(count);
        if first >= end || end > count {
            let mend = format!("choose a range inside 0..{count} that is not empty; `reverse()` plays one backwards");
            return Err(Error::new(format!("clip \"{name}\" cannot have the frames {first}..{end}\n  help: {mend}")));
        }
        if let Some(seconds) = track.clip.seconds_per_frame.filter(|seconds| seconds.is_nan() || *seconds <= 0.0) {
            let cause = format!("clip \"{name}\" has {seconds} seconds a frame");
            return Err(Error::new(format!("{cause}\n  help: give a time above zero, such as 0.1")));
        }
        Arc::make_mut(&mut self.clips).insert(name.into(), track);
        Ok(self)
    }

    /// All frames. Each is a picture that can be drawn by itself.
    pub fn frames(&self) -> &[Region] {
        &self.frames.pictures
    }

    /// The frame that an atlas gives this name. An unknown name is an error that lists the known ones.
    pub fn frame(&self, name: &str) -> Result<&Region> {
        Ok(&self.frames()[self.frame_number(name)?])
    }

    /// The number of the frame that an atlas gives this name.
    pub fn frame_number(&self, name: &str) -> Result<usize> {
        self.frames.numbers.get(name).copied().ok_or_else(|| unknown("frame", name, self.frame_names()))
    }

    /// The point that an atlas places this frame by, in pixels, for a sprite's `pivot`.
    pub fn pivot(&self, frame: usize) -> Option<Vec2> {
        *self.frames.pivots.get(frame)?
    }

    /// Where a slice is on a frame, unless it is hidden there. An unknown name is an error that lists the known ones.
    pub fn slice(&self, name: &str, frame: usize) -> Result<Option<Slice>> {
        Ok(self.frames.slices.get(name).ok_or_else(|| unknown("slice", name, self.slice_names()))?.at(frame))
    }

    /// The names of its frames, sorted.
    pub fn frame_names(&self) -> impl Iterator<Item = &str> {
        self.frames.numbers.keys().map(|name| &**name)
    }

    /// The names of its clips, sorted.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.clips.keys().map(|name| &**name)
    }

    /// The names of its slices, sorted.
    pub fn slice_names(&self) -> impl Iterator<Item = &str> {
        self.frames.slices.keys().map(|name| &**name)
    }

    pub(crate) fn find(&self, name: &str) -> Result<(Arc<str>, Track)> {
        let found = self.clips.get_key_value(name).map(|(name, track)| (name.clone(), track.clone()));
        found.ok_or_else(|| unknown("clip", name, self.clip_names()))
    }
}

fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    Error::new(format!("there is no {kind} \"{name}\"\n  help: the sheet's {kind} names are: {}", crate::quoted(known)))
}

/// The whole cells of a grid over `image`, row by row.
pub(crate) fn cut_grid(image: &Image, width: u32, height: u32) -> Result<impl ExactSizeIterator<Item = Region>> {
    if !(1..=image.width()).contains(&width) || !(1..=image.height()).contains(&height) {
        let cause = format!("a {}x{} image has no cell of {width}x{height}", image.width(), image.height());
        return Err(Error::new(format!("{cause}\n  help: give the size of one cell, in pixels")));
    }
    let size = ivec2(width as i32, height as i32);
    let grid = image.bounds().size() / size;
    Ok((0..grid.x * grid.y).map(move |n| image.region(irect(n % grid.x * size.x, n / grid.x * size.y, size.x, size.y))))
}
