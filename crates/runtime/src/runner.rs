//! Runs a game with no window: input in, ticks, frames out.

use std::time::Duration;

use backbuffer_draw::{Device, Image, ReferenceDevice};
use web_time::Instant;

use crate::clock::usable_time_scale;
use crate::stack::Stack;
use crate::{
    Clock, Context, DeviceChoice, Display, Event, Graphics, Hardware, Key, PresentMode, Result, Rumble, Scene,
    Settings, TickInput, Typed,
};

/// The file among the saves that holds what players have rebound.
const BINDINGS: &str = "bindings.json";

/// A running game. A window drives one, and so can a test.
pub struct Runner {
    /// The context that the scenes see.
    pub ctx: Context,
    stack: Stack,
    waiting: TickInput,
    clock: Clock,
    frame: Image,
    /// What the device last read back of `frame`.
    picture: Option<Image>,
    ticks: u64,
    tick_limit: u64,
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
        Self::start(settings, graphics, first)
    }

    /// The same, with a device from `hardware`, which also replaces it after a failure or at the game's wish.
    pub fn with_hardware<S: Scene>(
        settings: Settings,
        hardware: impl Hardware + 'static,
        choice: DeviceChoice,
        first: impl FnOnce(&mut Context) -> Result<S>,
    ) -> Result<Self> {
        settings.check()?;
        let mut graphics = Graphics::new(Box::new(ReferenceDevice), settings.tick_rate);
        graphics.set_hardware(Box::new(hardware), choice)?;
        Self::start(settings, graphics, first)
    }

    fn start<S: Scene>(
        settings: Settings,
        graphics: Graphics,
        first: impl FnOnce(&mut Context) -> Result<S>,
    ) -> Result<Self> {
        let mut runner = Self {
            stack: Stack::default(),
            waiting: TickInput::default(),
            clock: Clock::new(settings.tick_rate),
            frame: Image::new(settings.size.x, settings.size.y)?,
            picture: None,
            ticks: 0,
            tick_limit: u64::MAX,
            ctx: Context::new(settings, graphics),
        };
        match runner.ctx.saves.read(BINDINGS) {
            Ok(rebound) => runner.ctx.input.restore_bindings(rebound.unwrap_or_default()),
            Err(error) => runner.ctx.assets.warn(error),
        }
        let scene = first(&mut runner.ctx)?;
        // Whatever `first` asked for comes after the scene that it made.
        runner.ctx.scenes.push(scene);
        runner.ctx.scenes.queued.rotate_right(1);
        runner.end_tick()?;
        Ok(runner)
    }

    /// Queues an event for the next tick.
    pub fn send(&mut self, event: Event) {
        self.waiting.push(event);
    }

    /// Queues a press and a release of `key` for the next tick.
    pub fn tap(&mut self, key: Key) {
        self.send(Event::KeyDown(key));
        self.send(Event::KeyUp(key));
    }

    /// Queues a step of typing for the next tick.
    pub fn send_typed(&mut self, typed: Typed) {
        self.waiting.push_typed(typed);
    }

    /// Queues typed text for the next tick. It presses no keys.
    pub fn type_text(&mut self, text: &str) {
        self.send_typed(Typed::Text(text.into()));
    }

    /// For a window: tells the next tick what the keyboard's layout prints on `key`.
    pub fn set_key_label(&mut self, key: Key, label: char) {
        let mut capitals = label.to_uppercase();
        let label = capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(label);
        self.waiting.key_labels.retain(|waiting| waiting.0 != key);
        if key.follows_layout() && !label.is_control() && self.ctx.input.label(key) != label.to_string() {
            self.waiting.key_labels.push((key, label));
        }
    }

    /// The latest rumble that the game has asked of each gamepad since the last call.
    pub fn take_rumbles(&mut self) -> Vec<Rumble> {
        self.ctx.input.take_rumbles()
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

    /// Runs one tick with exactly this input, unless the game has ended.
    pub fn tick(&mut self, input: &TickInput) -> Result {
        if self.is_over() {
            return Ok(());
        }
        let (ctx, began) = (&mut self.ctx, Instant::now());
        self.ticks += 1;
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
        let steps = self.clock.frame(elapsed, period, self.ctx.time_scale);
        self.ctx.fps = self.clock.fps();
        self.step(steps.ticks.into())?;
        if self.stack.is_top_new()
            && !self.is_over()
            && let Some(early) = self.clock.borrow_tick()
        {
            self.step(early.ticks.into())?;
            return Ok(early.blend);
        }
        Ok(steps.blend)
    }

    /// Draws the frame at the end of the latest tick. The next drawing reuses the image.
    pub fn frame(&mut self) -> &Image {
        self.frame_at(1.0)
    }

    /// Draws the frame part of the way through the latest tick, from 0 to 1.
    ///
    /// The pixels are the device's own, so this waits for a graphics card. If the card fails, the next device draws.
    pub fn frame_at(&mut self, blend: f32) -> &Image {
        loop {
            if let Some(picture) = self.present(blend, |device, frame| device.read_back(frame)) {
                return self.picture.insert(picture);
            }
            let graphics = &mut self.ctx.graphics;
            graphics.recover(&graphics.device.failure().unwrap_or_else(|| "it gave no picture".into()));
        }
    }

    /// For a window: draws the frame, and hands it to `show` with the device, which alone may hold its pixels.
    pub fn present<R>(&mut self, blend: f32, show: impl FnOnce(&mut dyn Device, &Image) -> R) -> R {
        self.ctx.graphics.settle();
        self.ctx.paint_frame(&self.frame, |canvas| self.stack.draw(canvas, blend));
        let (graphics, began) = (&mut self.ctx.graphics, Instant::now());
        let shown = show(&mut *graphics.device, &self.frame);
        graphics.tally.present_time = began.elapsed();
        graphics.end_frame();
        shown
    }

    /// For a window: changes where devices come from, and starts one. After an error, the reference device draws.
    pub fn set_hardware(&mut self, hardware: impl Hardware + 'static, choice: DeviceChoice) -> Result {
        self.ctx.graphics.set_hardware(Box::new(hardware), choice)
    }

    /// For a window: tells the game of the monitors.
    pub fn set_displays(&mut self, displays: Vec<Display>) {
        self.ctx.graphics.displays = displays;
    }

    /// For a window: tells the game how the present device shows frames.
    pub fn set_present_mode(&mut self, mode: PresentMode) {
        self.ctx.graphics.present_mode = Some(mode);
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
        let unloaded = self.stack.truncate(0, &mut self.ctx);
        self.save_bindings();
        self.print_warnings();
        unloaded
    }

    fn end_tick(&mut self) -> Result {
        self.ctx.input.end_tick();
        self.fill_capture();
        self.stack.apply_changes(&mut self.ctx)?;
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
        // After a panic a scene's state is in doubt, and must not be saved.
        if !std::thread::panicking()
            && let Err(error) = self.finish()
        {
            self.ctx.assets.warn(error);
        }
    }
}
