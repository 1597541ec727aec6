//! Runs a game with no window: input in, ticks, frames out.

mod demo;
mod feed;
mod frames;
mod history;
mod snapshot;

use std::time::Duration;

use backbuffer_draw::{Device, Image, ReferenceDevice};
use web_time::Instant;

pub use demo::{Demo, DrawDemo};
use history::History;
pub(crate) use snapshot::GameSnapshot;

use crate::clock::usable_time_scale;
use crate::input::Rebound;
use crate::scene::Change;
use crate::stack::Stack;
use crate::{Clock, Context, DeviceChoice, Graphics, Hardware, MakeSceneOnce, Result, Scene, Settings, TickInput};

/// The file among the saves that holds what players have rebound.
const BINDINGS: &str = "bindings.json";

/// A running game. A window drives one, and so can a test.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_runtime::*;
/// # fn test(mut game: Runner) -> Result {
/// game.hold(Button::Right);
/// game.step(30)?;
/// game.press(Button::A)?;
/// game.assert_frame("tests/pictures/jump.png");
/// # Ok(()) }
/// ```
pub struct Runner {
    /// The context that the scenes see.
    pub ctx: Context,
    settings: Settings,
    history: History,
    stack: Stack,
    waiting: TickInput,
    clock: Clock,
    frame: Image,
    /// What the device last read back of `frame`.
    picture: Option<Image>,
    ticks: u64,
    tick_limit: u64,
    /// Whether the scenes have been unloaded, or must not be.
    is_finished: bool,
}

impl Runner {
    /// Makes and loads the first scene, to be drawn by `device`. No tick has run yet.
    pub fn new<S: Scene>(
        settings: Settings,
        device: Box<dyn Device>,
        first: impl FnOnce(&mut Context) -> Result<S>,
    ) -> Result<Self> {
        settings.check()?;
        let graphics = Graphics::new(device, settings.tick_rate);
        let mut runner = Self::empty(settings, graphics)?;
        runner.begin(Box::new(|ctx| Ok(Box::new(first(ctx)?)))).map(|()| runner)
    }

    /// The same, with a device from `hardware`, which also replaces it after a failure or at the game's wish.
    pub fn with_hardware<S: Scene>(
        settings: Settings,
        hardware: impl Hardware + 'static,
        choice: DeviceChoice,
        first: impl FnOnce(&mut Context) -> Result<S>,
    ) -> Result<Self> {
        Self::from_boxes(settings, Box::new(hardware), choice, Box::new(|ctx| Ok(Box::new(first(ctx)?))))
    }

    /// The same, for a caller that does not know the scene's type. It is not generic, so no game compiles it again.
    pub fn from_boxes(
        settings: Settings,
        hardware: Box<dyn Hardware>,
        choice: DeviceChoice,
        first: MakeSceneOnce,
    ) -> Result<Self> {
        let mut runner = Self::empty_on(settings, hardware, choice)?;
        runner.begin(first).map(|()| runner)
    }

    pub(crate) fn empty_on(settings: Settings, hardware: Box<dyn Hardware>, choice: DeviceChoice) -> Result<Self> {
        settings.check()?;
        let mut graphics = Graphics::new(Box::new(ReferenceDevice), settings.tick_rate);
        graphics.set_hardware(hardware, choice)?;
        Self::empty(settings, graphics)
    }

    fn empty(mut settings: Settings, graphics: Graphics) -> Result<Self> {
        Ok(Self {
            history: History::new(&mut settings)?,
            stack: Stack::default(),
            waiting: TickInput::default(),
            clock: Clock::new(settings.tick_rate),
            frame: Image::new(settings.size.x, settings.size.y)?,
            picture: None,
            ticks: 0,
            tick_limit: u64::MAX,
            is_finished: false,
            ctx: Context::new(settings.clone(), graphics),
            settings,
        })
    }

    /// Tick 0.
    pub(crate) fn begin(&mut self, first: MakeSceneOnce) -> Result {
        self.recorded(&TickInput::default(), |runner, _| {
            runner.load_bindings();
            let scene = first(&mut runner.ctx)?;
            // Whatever `first` asked for comes after the scene that it made.
            runner.ctx.scenes.queued.push_front(Change::Push(scene));
            runner.end_tick()
        })
    }

    /// Runs this many ticks, or fewer if the game ends. The first gets the queued events.
    pub fn step(&mut self, ticks: u64) -> Result {
        for _ in 0..ticks {
            if self.is_over() {
                break;
            }
            let input = std::mem::take(&mut self.waiting);
            self.tick(&input)?;
        }
        Ok(())
    }

    /// Runs one tick with exactly this input, unless the game has ended. A replay uses its own input.
    pub fn tick(&mut self, input: &TickInput) -> Result {
        if self.is_over() {
            return Ok(());
        }
        self.ticks += 1;
        self.recorded(input, Self::simulate)
    }

    fn simulate(&mut self, input: &TickInput) -> Result {
        let (ctx, began) = (&mut self.ctx, Instant::now());
        let mut scene = self.stack.advance().map(|(scene, time)| {
            ctx.set_time(time);
            scene
        });
        ctx.input.begin_tick(input);
        for &event in input.events() {
            for event in ctx.input.lead_up_to(event).into_iter().chain([event]) {
                if let (true, Some(scene)) = (ctx.input.apply(event), &mut scene) {
                    scene.event(ctx, event)?;
                }
            }
        }
        match scene {
            Some(scene) => scene.update(ctx)?,
            None => ctx.input.forget_presses(),
        }
        ctx.graphics.tally.update_time += began.elapsed();
        self.end_tick()?;
        #[cfg(feature = "sound")]
        self.ctx.audio.end_tick(self.ctx.time_scale, &mut self.ctx.assets);
        Ok(())
    }

    /// Runs the ticks that are due after a frame that took `elapsed`, and returns the blend to draw with.
    ///
    /// `period` is how long frames are meant to take: see [`Clock::frame`]. A new scene gets its first tick early, so
    /// that it is not shown before an update has filled it. A later frame runs one tick fewer.
    pub fn advance(&mut self, elapsed: Duration, period: Duration) -> Result<f32> {
        self.advance_by(elapsed, period, 1.0, |runner| runner.step(1))
    }

    /// The same at `speed` times the game's own pace, with `step` running each tick.
    pub(crate) fn advance_by(
        &mut self,
        elapsed: Duration,
        period: Duration,
        speed: f32,
        mut step: impl FnMut(&mut Self) -> Result,
    ) -> Result<f32> {
        let mut steps = self.clock.frame(elapsed, period, self.ctx.time_scale * speed);
        (0..steps.ticks).try_for_each(|_| step(self))?;
        if self.stack.is_top_new()
            && !self.is_over()
            && let Some(early) = self.clock.borrow_tick()
        {
            steps = early;
            step(self)?;
        }
        self.flush_recording();
        Ok(steps.blend)
    }

    /// The topmost scene of type `S`, if the stack holds one.
    pub fn scene<S: Scene>(&self) -> Option<&S> {
        self.stack.find()
    }

    /// The same, to change.
    pub fn scene_mut<S: Scene>(&mut self) -> Option<&mut S> {
        self.stack.find_mut()
    }

    /// How many ticks have run, in all scenes together.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Ends the game once this many ticks have run in all.
    pub fn stop_after(&mut self, ticks: u64) {
        self.tick_limit = ticks;
    }

    /// Whether the game has quit, popped its last scene or reached its last tick.
    pub fn is_over(&self) -> bool {
        self.ctx.quitting || self.stack.is_over() || self.ticks >= self.tick_limit
    }

    /// Ends the game: unloads every scene, top first, and returns the first failure. Dropping the runner does too.
    pub fn finish(&mut self) -> Result {
        if std::mem::replace(&mut self.is_finished, true) {
            return Ok(());
        }
        let unloaded = self.recorded_end(|runner| {
            let unloaded = runner.stack.truncate(0, &mut runner.ctx);
            runner.save_bindings();
            unloaded
        });
        self.print_warnings();
        unloaded
    }

    fn end_tick(&mut self) -> Result {
        self.ctx.input.end_tick();
        self.fill_capture();
        self.stack.apply_changes(&mut self.ctx, self.ticks)?;
        // A scene's `load` can ask for one too.
        self.fill_capture();
        self.ctx.graphics.end_tick();
        self.save_bindings();
        self.print_warnings();
        let (asked, scale) = (self.ctx.time_scale, usable_time_scale(self.ctx.time_scale));
        if asked != scale {
            let mend = "to stop time, push an overlay scene";
            self.ctx.assets.warn(format_args!("the time scale is out of range, so {scale} is used\n  help: {mend}"));
            self.ctx.time_scale = scale;
        }
        Ok(())
    }

    fn load_bindings(&mut self) {
        let Context { input, saves, assets, .. } = &mut self.ctx;
        match saves.read::<Rebound>(BINDINGS).map(Option::unwrap_or_default) {
            Ok(rebound) => {
                rebound.warnings(BINDINGS).into_iter().for_each(|warning| assets.warn(warning));
                input.restore_bindings(rebound);
            }
            Err(error) => assets.warn(error),
        }
    }

    fn save_bindings(&mut self) {
        let Context { input, saves, assets, .. } = &mut self.ctx;
        if let Some(Err(error)) = input.take_unsaved_bindings().map(|rebound| saves.write(BINDINGS, rebound)) {
            assets.warn(error);
        }
    }

    fn print_warnings(&mut self) {
        let Context { input, saves, assets, .. } = &mut self.ctx;
        assets.print_file_warnings();
        for warning in input.take_warnings().into_iter().chain(saves.take_warnings()) {
            assets.warn(warning);
        }
    }

    fn fill_capture(&mut self) {
        if !self.stack.is_empty()
            && let Some(image) = self.ctx.capture.take()
        {
            self.ctx.paint(&image, |canvas| self.stack.draw(canvas, 1.0));
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        if !std::thread::panicking()
            && let Err(error) = self.finish()
        {
            self.ctx.assets.warn(error);
        }
    }
}
