//! A voice's samples in the order that it plays them: with a loop's laps end to end, and silence outside the clip.

use std::ops::Range;
use std::sync::Arc;

use crate::clip::{Content, Planes, Recording};
use crate::file::Decoder;

pub struct Window {
    pub recording: Arc<Recording>,
    decoder: Option<Decoder>,
    /// The loop that `planes` was filled for, and the place of its first frame.
    lap: Option<Range<u64>>,
    first: i64,
    planes: Planes,
}

impl Window {
    pub fn new(recording: Arc<Recording>) -> Self {
        let planes = vec![Vec::new(); recording.planes()];
        Self { recording, decoder: None, lap: None, first: 0, planes }
    }

    /// Each plane's `count` samples from `first` on. A mono clip's are given twice.
    pub fn read(&mut self, first: i64, count: usize, lap: Option<Range<u64>>) -> [&[f32]; 2] {
        let run = u64::try_from(first).ok().and_then(|first| run_at(first, &lap, self.recording.frames));
        let whole = run.filter(|run| run.end - run.start >= count as u64);
        let whole = whole.filter(|_| matches!(self.recording.content, Content::Decoded(_)));
        if whole.is_none() {
            self.slide(first, count, lap);
        }
        let (planes, start) = match (&self.recording.content, whole) {
            (Content::Decoded(planes), Some(run)) => (planes, run.start as usize),
            _ => (&self.planes, 0),
        };
        [0, planes.len() - 1].map(|side| &planes[side][start..start + count])
    }

    /// Blocks overlap a little. Keeping what they share means that a stream is only ever read forwards.
    fn slide(&mut self, first: i64, count: usize, lap: Option<Range<u64>>) {
        let held = self.planes[0].len();
        let stale =
            usize::try_from(first - self.first).ok().filter(|_| lap == self.lap).map_or(held, |it| it.min(held));
        self.planes.iter_mut().for_each(|plane| drop(plane.drain(..stale)));
        (self.first, self.lap) = (first, lap);
        while self.planes[0].len() < count {
            let (place, wanted) = (first + self.planes[0].len() as i64, count - self.planes[0].len());
            let run = u64::try_from(place).ok().and_then(|place| run_at(place, &self.lap, self.recording.frames));
            let source = run.and_then(|run| {
                let (planes, start) = match &self.recording.content {
                    Content::Decoded(planes) => (planes, run.start as usize),
                    Content::Streamed(packets) => {
                        if self.decoder.is_none() {
                            self.decoder = Decoder::new(packets).ok();
                        }
                        self.decoder.as_mut()?.packet_at(packets, run.start)
                    }
                };
                let length = (run.end - run.start).min(wanted as u64) as usize;
                Some((planes, start..(start + length).min(planes[0].len())))
            });
            for (side, plane) in self.planes.iter_mut().enumerate() {
                match &source {
                    Some((planes, range)) => plane.extend_from_slice(&planes[side][range.clone()]),
                    None if place < 0 => plane.push(0.0),
                    None => plane.resize(count, 0.0),
                }
            }
        }
    }
}

/// The clip's frames that play without a jump from `place` on, or `None` past its end.
fn run_at(place: u64, lap: &Option<Range<u64>>, frames: u64) -> Option<Range<u64>> {
    match lap {
        Some(lap) if place >= lap.end => Some(lap.start + (place - lap.start) % (lap.end - lap.start)..lap.end),
        Some(lap) => Some(place..lap.end),
        None => (place < frames).then_some(place..frames),
    }
}
