//! How a run of frames is played.

use std::ops::{Bound, RangeBounds};
use std::sync::Arc;

/// A run of a [`Sheet`](crate::Sheet)'s frames, and how to play it. It loops unless told otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Clip {
    pub(crate) first: usize,
    /// Past the last frame. None until a sheet says where it ends.
    pub(crate) end: Option<usize>,
    /// None if each frame has its own time.
    pub(crate) seconds_per_frame: Option<f32>,
    pub(crate) repeat: Repeat,
    pub(crate) reverse: bool,
    pub(crate) ping_pong: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Repeat {
    Forever,
    /// There and back counts as one.
    Times(u32),
    /// There and back counts as two, as in Aseprite.
    Passes(u32),
}

impl Clip {
    /// A range of frames, counted from 0, that each show for `seconds_per_frame`.
    pub fn new(frames: impl RangeBounds<usize>, seconds_per_frame: f32) -> Self {
        Self::timed(frames).seconds_per_frame(seconds_per_frame)
    }

    /// A range of frames that each show for as long as their file says, or else for a tenth of a second.
    pub fn timed(frames: impl RangeBounds<usize>) -> Self {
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
        Self { first, end, seconds_per_frame: None, repeat: Repeat::Forever, reverse: false, ping_pong: false }
    }

    /// Shows every frame for this long.
    pub fn seconds_per_frame(self, seconds: f32) -> Self {
        Self { seconds_per_frame: Some(seconds), ..self }
    }

    /// Plays once, and stays on the frame where it ends.
    pub fn once(self) -> Self {
        self.times(1)
    }

    /// Plays this many times, at least once, and stays on the frame where it ends.
    pub fn times(self, times: u32) -> Self {
        Self { repeat: Repeat::Times(times.max(1)), ..self }
    }

    /// Never ends.
    pub fn looping(self) -> Self {
        Self { repeat: Repeat::Forever, ..self }
    }

    /// Starts from the last frame.
    pub fn reverse(self) -> Self {
        Self { reverse: true, ..self }
    }

    /// Goes there and back, showing the frame at each turn only once.
    pub fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }
}

/// Frames in an order, with their times. A clip's range counts along one.
#[derive(Debug, PartialEq)]
pub(crate) struct Reel {
    frames: Vec<usize>,
    /// The millisecond at which each starts, and at which the last ends.
    starts: Vec<u64>,
}

impl Reel {
    /// From each frame's number and milliseconds.
    pub fn new(frames: impl Iterator<Item = (usize, Option<u32>)>) -> Arc<Self> {
        const USUAL_MILLISECONDS: u32 = 100;
        let (mut reel, mut now) = (Self { frames: Vec::new(), starts: vec![0] }, 0);
        for (frame, milliseconds) in frames {
            now += u64::from(milliseconds.unwrap_or(USUAL_MILLISECONDS).max(1));
            reel.frames.push(frame);
            reel.starts.push(now);
        }
        Arc::new(reel)
    }

    pub fn len(&self) -> usize {
        self.frames.len()
    }
}

/// A clip that fits its reel. Playing it is a series of steps, counted from 0, that each show a frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    pub clip: Clip,
    pub reel: Arc<Reel>,
}

impl Track {
    fn len(&self) -> u64 {
        (self.clip.end.unwrap_or(self.reel.len()) - self.clip.first) as u64
    }

    /// The steps after which it shows the same frames again.
    pub fn period(&self) -> u64 {
        if self.clip.ping_pong { (2 * (self.len() - 1)).max(1) } else { self.len() }
    }

    pub fn last_step(&self) -> u64 {
        let passes = match self.clip.repeat {
            Repeat::Forever => return u64::MAX,
            Repeat::Times(times) => u64::from(times) << u8::from(self.clip.ping_pong),
            Repeat::Passes(passes) => passes.into(),
        };
        if self.clip.ping_pong { passes * (self.len() - 1) } else { passes * self.len() - 1 }
    }

    /// The sheet's frame at a step.
    pub fn frame(&self, step: u64) -> usize {
        let (along, last) = (step % self.period(), self.len() - 1);
        let forwards = if along > last { 2 * last - along } else { along };
        self.reel.frames[self.clip.first + if self.clip.reverse { last - forwards } else { forwards } as usize]
    }

    /// The step `seconds` after the start, if it never stopped.
    pub fn step_at(&self, seconds: f64) -> u64 {
        // Neither a tick's length nor a frame's is exact in binary, and no frame may end a tick late for that.
        const ROUNDING: f64 = 1.0 + 2e-7;
        if let Some(each) = self.clip.seconds_per_frame {
            return (seconds / f64::from(each) * ROUNDING) as u64;
        }
        let (now, period) = ((seconds * 1000.0 * ROUNDING) as u64, self.period());
        let lap = self.start_of(period);
        let (mut begun, mut to_come) = (0, period);
        while to_come - begun > 1 {
            let middle = u64::midpoint(begun, to_come);
            *if self.start_of(middle) <= now % lap { &mut begun } else { &mut to_come } = middle;
        }
        now / lap * period + begun
    }

    /// The millisecond at which a step starts, up to the end of the first period.
    fn start_of(&self, step: u64) -> u64 {
        let len = self.len();
        let starts = &self.reel.starts[self.clip.first..][..=len as usize];
        let after = |count: u64| match self.clip.reverse {
            true => starts[len as usize] - starts[(len - count) as usize],
            false => starts[count as usize] - starts[0],
        };
        if step <= len { after(step) } else { after(len) + after(len - 1) - after(2 * len - 1 - step) }
    }
}
