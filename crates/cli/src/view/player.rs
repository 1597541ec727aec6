//! Plays a sprite's clips, or steps through its frames.

use backbuffer::prelude::*;

use super::MARK;

pub struct Player {
    sheet: Sheet,
    animator: Animator,
    clips: Vec<String>,
    clip: usize,
    /// The frame that it has stopped on.
    held: Option<usize>,
}

impl Player {
    pub fn new(sheet: &Sheet) -> Self {
        let clips: Vec<_> = sheet.clip_names().map(String::from).collect();
        Self { sheet: sheet.clone(), animator: Animator::new(sheet), clips, clip: 0, held: None }
    }

    pub fn frame(&self) -> usize {
        self.held.unwrap_or(self.animator.frame())
    }

    pub fn press(&mut self, key: Key, time: Time) {
        let (frame, count) = (self.frame(), self.sheet.frames().len());
        match key {
            Key::Tab => (self.clip, self.held) = ((self.clip + 1) % self.clips.len().max(1), None),
            Key::Comma => self.held = Some((frame + count - 1) % count),
            Key::Period => self.held = Some((frame + 1) % count),
            Key::Space if self.held.is_none() && !self.animator.finished() => self.held = Some(frame),
            Key::Space => {
                self.held = None;
                self.animator.restart(time);
            }
            _ => {}
        }
    }

    pub fn update(&mut self, time: Time) -> Result {
        self.clips.get(self.clip).map_or(Ok(()), |name| self.animator.play(name, time))
    }

    pub fn draw_slices(&self, canvas: &mut Canvas, width: f32) {
        for slice in self.sheet.slice_names().filter_map(|name| self.sheet.slice(name, self.frame()).ok()?) {
            canvas.rect(slice.bounds.as_rect(), MARK).outline(width);
        }
    }

    pub fn help(&self) -> String {
        let (frame, count) = (self.frame(), self.sheet.frames().len());
        let is_this = |name: &&str| self.sheet.frame_number(name).is_ok_and(|number| number == frame);
        let name = self.held.and_then(|_| self.sheet.frame_names().find(is_this)).unwrap_or_default();
        let clip = self.clips.get(self.clip).map_or("", |name| name);
        format!(
            "Tab: next clip   Space: stop or play   , .: step   C: slices\n\nclip {clip:.60}\nframe {frame} of 0..{count} {name:.60}"
        )
    }
}
