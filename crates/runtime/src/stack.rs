//! The stack of running scenes.

use std::any::Any;

use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::{Moment, Rect, Time, Vec2};

use crate::scene::Change;
use crate::transition::Curtain;
use crate::{Context, Error, Inspector, Result, Scene};

/// More changes than this in one tick can only be scenes that start each other for ever.
const MOST_CHANGES: usize = 1000;

struct Layer {
    scene: Box<dyn Scene>,
    /// The scene's latest tick. It goes on from here when it is uncovered.
    time: Time,
    has_run: bool,
    /// The runner's tick in which it joined.
    born: u64,
}

#[derive(Default)]
pub(crate) struct Stack {
    layers: Vec<Layer>,
    /// Whether the top scene ran in the latest tick. Any other is at rest, and would wobble if it were blended.
    top_moving: bool,
    /// The last scene was popped. It stays for the final frame, or until another is pushed in the same tick.
    spent: bool,
    curtain: Option<Curtain>,
}

impl Stack {
    /// Gives the top scene its next tick, unless a transition is covering it.
    pub fn advance(&mut self) -> Option<(&mut dyn Scene, Time)> {
        let is_covering = self.curtain.is_some_and(Curtain::is_closing);
        (self.curtain, self.top_moving) = (self.curtain.and_then(Curtain::next), false);
        let top = self.layers.last_mut().filter(|_| !is_covering)?;
        (top.time, top.has_run) = (top.time.next(), true);
        self.top_moving = true;
        Some((&mut *top.scene, top.time))
    }

    /// Whether the top scene waits for its first tick.
    pub fn is_top_new(&self) -> bool {
        self.layers.last().is_some_and(|top| !top.has_run)
    }

    /// A copy, if every scene allows one.
    pub fn snapshot(&self) -> Option<Self> {
        let copy = |layer: &Layer| Some(Layer { scene: layer.scene.snapshot().0?, ..*layer });
        Some(Self { layers: self.layers.iter().map(copy).collect::<Option<_>>()?, ..*self })
    }

    /// Whether every scene of `earlier` is still here.
    pub fn still_holds(&self, earlier: &Self) -> bool {
        earlier.layers.len() <= self.layers.len()
            && earlier.layers.iter().zip(&self.layers).all(|(a, b)| a.born == b.born)
    }

    /// The tick in which the topmost scene that is no overlay joined.
    pub fn latest_start(&self) -> u64 {
        self.layers.iter().rfind(|layer| !layer.scene.is_overlay()).map_or(0, |layer| layer.born)
    }

    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    pub fn is_over(&self) -> bool {
        self.spent || self.is_empty()
    }

    pub fn find<S: Scene>(&self) -> Option<&S> {
        self.layers.iter().rev().find_map(|layer| (&*layer.scene as &dyn Any).downcast_ref())
    }

    pub fn find_mut<S: Scene>(&mut self) -> Option<&mut S> {
        self.layers.iter_mut().rev().find_map(|layer| (&mut *layer.scene as &mut dyn Any).downcast_mut())
    }

    pub fn apply_changes(&mut self, ctx: &mut Context, tick: u64) -> Result {
        // New scenes were made at this time and may have noted it, so they start from it even after a pop.
        let now = ctx.time;
        for _ in 0..MOST_CHANGES {
            if self.curtain.is_some_and(Curtain::is_closing) {
                return Ok(());
            }
            let Some(change) = ctx.scenes.queued.pop_front() else { return Ok(()) };
            ctx.input.forget_presses();
            self.top_moving = false;
            let depth = self.layers.len();
            match change {
                Change::Cover(transition) => self.curtain = Some(Curtain::new(transition, self.curtain, now)),
                Change::Pop if depth <= 1 => self.spent = true,
                Change::Pop => self.truncate(depth - 1, ctx)?,
                Change::Push(scene) if !self.spent => self.put(scene, depth, (now, tick), ctx)?,
                Change::Replace(scene) => self.put(scene, depth.saturating_sub(1), (now, tick), ctx)?,
                Change::Push(scene) | Change::ReplaceAll(scene) => self.put(scene, 0, (now, tick), ctx)?,
            }
            if let Some(top) = self.layers.last() {
                ctx.set_time(top.time);
            }
        }
        Err(Error::new(format!(
            "the scenes changed {MOST_CHANGES} times in one tick\n  \
             help: look for a scene whose `load` starts itself again"
        )))
    }

    /// Unloads and drops the scenes above `depth`, top first. One failure does not cost the others their turn.
    pub fn truncate(&mut self, depth: usize, ctx: &mut Context) -> Result {
        let mut outcome = Ok(());
        for mut layer in self.layers.drain(depth..).rev() {
            ctx.set_time(layer.time);
            outcome = outcome.and(layer.scene.unload(ctx));
        }
        outcome
    }

    fn put(&mut self, mut scene: Box<dyn Scene>, depth: usize, (time, born): (Time, u64), ctx: &mut Context) -> Result {
        self.truncate(depth, ctx)?;
        ctx.set_time(time);
        scene.load(ctx)?;
        self.layers.push(Layer { scene, time, has_run: false, born });
        self.spent = false;
        Ok(())
    }

    fn lowest_in_view(&self) -> usize {
        self.layers.iter().rposition(|layer| !layer.scene.is_overlay()).unwrap_or(0)
    }

    /// Inspects the scenes that are in view, as their latest ticks left them.
    pub fn inspect(&self, inspector: &mut Inspector) {
        for Layer { scene, time, .. } in &self.layers[self.lowest_in_view()..] {
            inspector.begin_scene(Moment { time: *time, blend: 1.0 });
            scene.inspect(inspector);
        }
    }

    /// Draws the top scene, after those that show through it.
    pub fn draw(&self, canvas: &mut Canvas, blend: f32) {
        let lowest = self.lowest_in_view();
        for (index, Layer { scene, time, .. }) in self.layers.iter().enumerate().skip(lowest) {
            let moving = self.top_moving && index + 1 == self.layers.len();
            canvas.set_moment(Moment { time: *time, blend: if moving { blend } else { 1.0 } });
            let background @ Color { r, g, b, a } = scene.background();
            if index == lowest {
                // A window has nothing behind it, so the frame is opaque.
                canvas.clear(Color::rgb(r * a, g * a, b * a));
            } else if a > 0.0 {
                canvas.rect(Rect::new(Vec2::ZERO, canvas.size()), background);
            }
            // No depth may put a scene under its background, or over the next scene.
            canvas.next_layer();
            canvas.scoped(|canvas| scene.draw(canvas));
            canvas.next_layer();
        }
        if let Some(curtain) = self.curtain {
            curtain.draw(canvas, blend);
        }
    }
}
