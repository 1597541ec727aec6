//! Scenes, and the requests that change which one is running.

use std::any::Any;
use std::collections::VecDeque;

use backbuffer_draw::{Canvas, Color};

use crate::{Context, Event, Inspector, Result, Transition};

/// One screen of a game: a menu, a level, a pause. Only `draw` is required.
///
/// Scenes form a stack. The top one gets the input and the ticks, and those below it stand still.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_runtime::*;
/// struct Ball(Smooth<Vec2>);
///
/// impl Scene for Ball {
///     fn update(&mut self, ctx: &mut Context) -> Result {
///         self.0.set(self.0.get() + ctx.input.stick() * 90.0 * ctx.time.dt, ctx.time);
///         Ok(())
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.circle(self.0, 8.0, Color::RED);
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the names document the defaults' parameters")]
pub trait Scene: Any {
    /// Runs once, when the scene joins the stack.
    fn load(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Runs for each event of a tick, in order, before `update`.
    fn event(&mut self, ctx: &mut Context, event: Event) -> Result {
        Ok(())
    }

    /// Runs once a tick.
    fn update(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Draws the scene, over its background. It may run many times in a tick, or not at all.
    fn draw(&self, canvas: &mut Canvas);

    /// Runs once, when the scene leaves the stack or the game ends, even by an error.
    fn unload(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// The colour behind the scene. An overlay's is blended over the scenes below it.
    fn background(&self) -> Color {
        if self.is_overlay() { Color::TRANSPARENT } else { Color::BLACK }
    }

    /// Whether the scene below stays visible, as it does under a pause menu.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Tells the debug overlay of values, bodies and other shapes. It runs for each frame while the overlay shows.
    fn inspect(&self, inspector: &mut Inspector) {}

    /// Lets rewinding keep copies of the scene, so that a step back is instant. For a type that is `Clone`:
    /// `fn snapshot(&self) -> Snapshot { Snapshot::of(self) }`.
    fn snapshot(&self) -> Snapshot {
        Snapshot::default()
    }
}

/// Makes a game's first scene, of any type, each time that the game starts afresh.
pub type MakeScene<'a> = Box<dyn FnMut(&mut Context) -> Result<Box<dyn Scene>> + 'a>;
/// The same, for a game that starts once.
pub type MakeSceneOnce<'a> = Box<dyn FnOnce(&mut Context) -> Result<Box<dyn Scene>> + 'a>;

/// A copy of a scene. The default is none.
#[derive(Default)]
pub struct Snapshot(pub(crate) Option<Box<dyn Scene>>);

impl Snapshot {
    /// A clone of `scene`, which must share nothing with it that ticks change.
    pub fn of(scene: &(impl Scene + Clone)) -> Self {
        Self(Some(Box::new(scene.clone())))
    }
}

pub(crate) enum Change {
    Push(Box<dyn Scene>),
    Pop,
    Replace(Box<dyn Scene>),
    ReplaceAll(Box<dyn Scene>),
    /// Holds back the changes after it, until the screen is covered.
    Cover(Transition),
}

/// Changes to the stack of scenes. They happen at the end of the tick, in the order asked for.
#[derive(Default)]
pub struct Scenes {
    pub(crate) queued: VecDeque<Change>,
}

impl Scenes {
    /// Covers the screen before the changes that follow, and uncovers it after them:
    /// `ctx.scenes.transition(Transition::fade(0.5)).replace(next)`.
    ///
    /// The old scene stands still and gets no input while it is being covered. The new one runs at once.
    pub fn transition(&mut self, transition: Transition) -> &mut Self {
        self.queued.push_back(Change::Cover(transition));
        self
    }

    /// Puts `scene` on top. The one that it covers waits, and its time stands still.
    pub fn push(&mut self, scene: impl Scene) {
        self.queued.push_back(Change::Push(Box::new(scene)));
    }

    /// Drops the top scene, and resumes the one below. Popping the last scene ends the game.
    pub fn pop(&mut self) {
        self.queued.push_back(Change::Pop);
    }

    /// Drops the top scene, and puts `scene` in its place.
    pub fn replace(&mut self, scene: impl Scene) {
        self.queued.push_back(Change::Replace(Box::new(scene)));
    }

    /// Drops every scene, and starts again with `scene`.
    pub fn replace_all(&mut self, scene: impl Scene) {
        self.queued.push_back(Change::ReplaceAll(Box::new(scene)));
    }
}
