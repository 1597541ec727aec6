//! Takes a game back: to a copy of an earlier tick, or to before its start.

use backbuffer_geom::Time;

use super::Runner;
use super::history::SoFar;
use crate::stack::Stack;
use crate::{Input, Random, Recording, Shared, TickInput, Window};

/// All of a game between two ticks.
pub(crate) struct GameSnapshot {
    pub tick: u64,
    /// The hash of its draw list. A scene that shares what it changes with its copy gives another later.
    hash: u128,
    tape_length: usize,
    so_far: SoFar,
    stack: Stack,
    shared: Shared,
    plain: Plain,
}

/// The parts of the context that are `Clone`.
#[derive(Clone)]
struct Plain {
    input: Input,
    time: Time,
    window: Window,
    randoms: [Random; 2],
    time_scale: f32,
    fps: f32,
    #[cfg(feature = "sound")]
    playback: crate::audio::Playback,
}

impl Runner {
    /// A copy of the game, if all of its scenes allow one.
    pub(crate) fn snapshot(&mut self) -> Option<GameSnapshot> {
        let ctx = Some(&self.ctx).filter(|ctx| ctx.scenes.queued.is_empty() && !self.is_over())?;
        Some(GameSnapshot {
            stack: self.stack.snapshot()?,
            tape_length: self.history.tape.as_ref()?.len(),
            tick: self.ticks,
            so_far: self.history.so_far,
            shared: ctx.shared.snapshot(),
            plain: Plain {
                input: ctx.input.clone(),
                time: ctx.time,
                window: ctx.window.clone(),
                randoms: [ctx.random.clone(), ctx.cosmetic_random.clone()],
                time_scale: ctx.time_scale,
                fps: ctx.fps,
                #[cfg(feature = "sound")]
                playback: ctx.audio.playback().clone(),
            },
            hash: self.digest(0),
        })
    }

    /// Whether `snapshot` can still be used. One that outlived its scenes would keep their assets from loading afresh.
    pub(crate) fn accepts(&self, snapshot: &GameSnapshot) -> bool {
        self.stack.still_holds(&snapshot.stack) && self.ctx.shared.can_restore(&snapshot.shared)
    }

    /// Goes back to `snapshot`, to play on from `timeline`. If that fails, the game is in no state to run.
    pub(crate) fn restore(&mut self, snapshot: &GameSnapshot, timeline: &Recording) -> Option<()> {
        self.stack = snapshot.stack.snapshot()?;
        self.wind_to(timeline, snapshot.tape_length, snapshot.tick + 1)?;
        let (ctx, plain) = (&mut self.ctx, snapshot.plain.clone());
        ctx.window = Window { size: ctx.window.size, fullscreen: ctx.window.fullscreen, ..plain.window };
        (ctx.input, ctx.time, ctx.time_scale, ctx.fps) = (plain.input, plain.time, plain.time_scale, plain.fps);
        ([ctx.random, ctx.cosmetic_random], ctx.quitting, ctx.capture) = (plain.randoms, false, None);
        ctx.scenes.queued.clear();
        ctx.shared.restore(&snapshot.shared);
        #[cfg(feature = "sound")]
        ctx.audio.restore(plain.playback);
        (self.ticks, self.history.so_far) = (snapshot.tick, snapshot.so_far);
        (self.digest(0) == snapshot.hash).then_some(())
    }

    /// Drops the scenes without unloading them, to begin again and play from `timeline`.
    pub(crate) fn reset(&mut self, timeline: &Recording) {
        (self.stack, self.ticks, self.history.so_far) = (Stack::default(), 0, SoFar::at_start(&self.settings));
        self.ctx.restart(self.settings.clone());
        self.wind_to(timeline, timeline.header.to_bytes().len(), 0);
    }

    /// The tick in which the scene that fills the screen joined.
    pub(crate) fn scene_start(&self) -> u64 {
        self.stack.latest_start()
    }

    fn wind_to(&mut self, timeline: &Recording, offset: usize, next_tick: u64) -> Option<()> {
        let (bytes, reader) = timeline.reader_at(offset, next_tick)?;
        self.history.tape.as_mut()?.rewind(bytes, offset);
        (self.history.future, self.waiting, self.is_finished) = (Some(reader), TickInput::default(), false);
        Some(())
    }
}
