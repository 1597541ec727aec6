//! The crystals to pick up.

use backbuffer::prelude::*;

use crate::sounds::chirp;

#[derive(Clone)]
pub struct Crystals {
    chime: Sound,
    sheet: Sheet,
    /// All the crystals turn together.
    turning: Animator,
    left: Vec<Vec2>,
    flashes: Vec<(Vec2, Animator)>,
    pub total: usize,
}

impl Crystals {
    pub fn new(ctx: &mut Context, places: Vec<Vec2>) -> Result<Self> {
        let sheet = Sheet::grid(&ctx.load("crystal.png")?, 16, 16)?
            .clip("turn", Clip::new(0..6, 0.12))?
            .clip("flash", Clip::new(6..10, 0.06).once())?;
        let chime = chirp(1320.0, 1760.0, 0.15);
        Ok(Self {
            chime,
            turning: Animator::new(&sheet),
            sheet,
            total: places.len(),
            left: places,
            flashes: Vec::new(),
        })
    }

    /// Picks up those that touch `reach`.
    pub fn update(&mut self, reach: Rect, ctx: &mut Context) -> Result {
        let (time, before) = (ctx.time, self.left.len());
        let taken = self.left.extract_if(.., |place| reach.grown(5.0).contains(*place));
        self.flashes.extend(taken.map(|place| (place, Animator::new(&self.sheet))));
        if self.left.len() < before {
            ctx.audio.play(&self.chime);
        }
        for (_, flash) in &mut self.flashes {
            flash.play("flash", time)?;
        }
        self.flashes.retain(|(_, flash)| !flash.finished());
        self.turning.play("turn", time)
    }

    pub fn collected(&self) -> usize {
        self.total - self.left.len()
    }

    pub fn icon(&self) -> &Region {
        &self.sheet.frames()[0]
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let phase = canvas.moment().seconds() as f32 * 3.0;
        for &place in &self.left {
            canvas.sprite(&self.turning, place + Vec2::Y * 1.4 * math::sin(phase + place.x / 20.0)).centered();
        }
        for (place, flash) in &self.flashes {
            canvas.sprite(flash, *place).centered();
        }
    }
}
