//! Frames of animation, and the named clips that play them.

use std::collections::BTreeMap;
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

use backbuffer_draw::{Image, Region};
use backbuffer_geom::{irect, ivec2};
use backbuffer_runtime::{Error, Result};

/// A run of a [`Sheet`]'s frames, and how to play it. It loops unless told otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Clip {
    first: usize,
    /// Past the last frame. None until a sheet says where it ends.
    end: Option<usize>,
    seconds_per_frame: f32,
    once: bool,
    reverse: bool,
    ping_pong: bool,
}

impl Clip {
    /// A range of frames, counted from 0, that each show for `seconds_per_frame`.
    pub fn new(frames: impl RangeBounds<usize>, seconds_per_frame: f32) -> Self {
        let first = match frames.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match frames.end_bound() {
            Bound::Included(&last) => Some(last.saturating_add(1)),
            Bound::Excluded(&end) => Some(end),
            Bound::Unbounded => None,
        };
        Self { first, end, seconds_per_frame, once: false, reverse: false, ping_pong: false }
    }

    /// Plays once, and stays on the frame where it ends.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }

    /// Starts from the last frame.
    pub fn reverse(self) -> Self {
        Self { reverse: true, ..self }
    }

    /// Goes there and back, showing the frame at each turn only once.
    pub fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }

    /// The frame that shows `seconds` after the start, and whether the clip is over.
    pub(crate) fn frame_at(&self, seconds: f64) -> (usize, bool) {
        // Neither a tick's length nor a frame's is exact in binary, and no frame may end a tick late for that.
        const ROUNDING: f64 = 1.0 + 2e-7;
        let step = (seconds / f64::from(self.seconds_per_frame) * ROUNDING) as u64;
        let last = self.end.map_or(0, |end| end - self.first - 1) as u64;
        let (last_step, period) = if self.ping_pong { (2 * last, (2 * last).max(1)) } else { (last, last + 1) };
        let along = if self.once { step.min(last_step) } else { step % period };
        let forwards = if along > last { 2 * last - along } else { along };
        let index = if self.reverse { last - forwards } else { forwards };
        (self.first + index as usize, self.once && step > last_step)
    }
}

/// Frames and named clips. Clones are cheap, so any number of [`Animator`](crate::Animator)s can share one.
#[derive(Clone, Debug)]
pub struct Sheet {
    frames: Arc<[Region]>,
    clips: Arc<BTreeMap<Arc<str>, Clip>>,
}

impl Sheet {
    /// Cuts `image` into frames of this size, numbered from 0 along its rows.
    pub fn grid(image: &Image, width: u32, height: u32) -> Result<Self> {
        Self::from_frames(cut_grid(image, width, height)?)
    }

    /// A sheet of separate images, or of regions of images.
    pub fn from_frames(frames: impl IntoIterator<Item = impl Into<Region>>) -> Result<Self> {
        let frames: Arc<[Region]> = frames.into_iter().map(Into::into).collect();
        if frames.is_empty() {
            return Err(Error::new("a sheet has no frames\n  help: give it at least one image"));
        }
        Ok(Self { frames, clips: Arc::default() })
    }

    /// This sheet with one more clip, which replaces any of the same name.
    pub fn clip(mut self, name: &str, clip: Clip) -> Result<Self> {
        let (first, count) = (clip.first, self.frames.len());
        let end = clip.end.unwrap_or(count);
        if first >= end || end > count {
            let mend = format!("choose a range inside 0..{count} that is not empty; `reverse()` plays one backwards");
            return Err(Error::new(format!("clip \"{name}\" cannot have the frames {first}..{end}\n  help: {mend}")));
        }
        if clip.seconds_per_frame.is_nan() || clip.seconds_per_frame <= 0.0 {
            let cause = format!("clip \"{name}\" has {} seconds a frame", clip.seconds_per_frame);
            return Err(Error::new(format!("{cause}\n  help: give a time above zero, such as 0.1")));
        }
        Arc::make_mut(&mut self.clips).insert(name.into(), Clip { end: Some(end), ..clip });
        Ok(self)
    }

    /// All frames. Each is a picture that can be drawn by itself.
    pub fn frames(&self) -> &[Region] {
        &self.frames
    }

    pub(crate) fn find(&self, name: &str) -> Result<(Arc<str>, Clip)> {
        self.clips.get_key_value(name).map(|(name, clip)| (name.clone(), *clip)).ok_or_else(|| {
            let known = crate::quoted(self.clips.keys().map(|name| &**name));
            Error::new(format!("there is no clip \"{name}\"\n  help: the sheet's clips are: {known}"))
        })
    }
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
