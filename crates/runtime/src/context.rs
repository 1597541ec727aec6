//! What a scene can reach.

use std::path::Path;

use backbuffer_draw::{Canvas, DrawList, Image};
use backbuffer_geom::{Time, UVec2, Vec2};
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_time::Instant;

use crate::replay::{Checker, Outside};
use crate::{Args, Asset, Assets, Graphics, Input, Keep, Random, Result, Saves, Scenes, Settings, Shared, Window};

/// Everything of one game that its scenes use. The parts are fields, so that several can be borrowed at once.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_runtime::*;
/// # fn update(ctx: &mut Context) -> Result {
/// let hero: Image = ctx.load("hero.png")?;
/// let start = vec2(ctx.random.float(0.0..320.0), ctx.size().y);
/// if ctx.input.pressed(Key::Escape) || ctx.time.seconds() > 60.0 {
///     ctx.quit();
/// }
/// # Ok(()) }
/// ```
pub struct Context {
    /// The keyboard, mouse and gamepads.
    pub input: Input,
    /// This tick. A scene's time stands still while another covers it.
    pub time: Time,
    /// The game's files, and what has been loaded from them.
    pub assets: Assets,
    /// Sounds and music.
    #[cfg(feature = "sound")]
    pub audio: crate::Audio,
    /// What outlasts the game: scores, options, progress.
    pub saves: Saves,
    /// Push, pop and replace.
    pub scenes: Scenes,
    /// What the game asks of its window.
    pub window: Window,
    /// The device that draws, what frames cost, and the machine's adapters and displays.
    pub graphics: Graphics,
    /// State that outlives scenes, by type.
    pub shared: Shared,
    /// Random numbers for the rules of the game.
    pub random: Random,
    /// Random numbers for sparks and the like. Using more or fewer of them leaves `random` alone.
    pub cosmetic_random: Random,
    /// The game's own command-line arguments.
    pub args: Args,
    /// How fast game time runs: 0.5 is slow motion. Ticks keep their length and come less often.
    ///
    /// It is kept within [`TIME_SCALES`](crate::TIME_SCALES). To stop time, push an overlay.
    pub time_scale: f32,
    pub(crate) capture: Option<Image>,
    pub(crate) fps: f32,
    pub(crate) quitting: bool,
    pub(crate) outside: Outside,
    /// Only if hashes are made or checked.
    pub(crate) checker: Option<Checker>,
    list: DrawList,
    pixel_art: bool,
    real_time: bool,
    seed: u64,
    size: UVec2,
}

impl Context {
    /// Loads a file, or shares the value that is already in use: see [`Assets::load`].
    pub fn load<T: Asset>(&mut self, path: impl AsRef<Path>) -> Result<T> {
        self.assets.load(path)
    }

    /// Draws into `image` now, over what it holds.
    pub fn paint(&mut self, image: &Image, draw: impl FnOnce(&mut Canvas)) {
        self.record(image, draw);
        let mut render = || self.graphics.render(&self.list, None);
        match &mut self.checker {
            Some(checker) => checker.digester.painting(&self.list, render),
            None => render(),
        }
        self.list.clear();
    }

    /// What `ask` finds out about the world beyond the game, such as the date. A replay gets the recorded answer.
    pub fn outside<T: Serialize + DeserializeOwned>(&mut self, ask: impl Fn() -> T) -> T {
        self.outside.ask(None, &ask).unwrap_or_else(ask)
    }

    /// An image that receives the finished frame of this tick. Its pixels are there from the end of the tick on.
    ///
    /// The frame is drawn before the scenes change, and is the same at any frame rate and with no window.
    pub fn capture(&mut self) -> Image {
        let blank = || Image::new(self.size.x, self.size.y).expect("the frame has this size");
        self.capture.get_or_insert_with(blank).clone()
    }

    /// Ends the game after this tick. Every scene is unloaded.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// The size of the game's picture, in its own pixels, whatever the size of the window.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    /// Whether cameras and sprites are drawn at whole pixels.
    pub fn is_pixel_art(&self) -> bool {
        self.pixel_art
    }

    /// Frames a second over the last half second, or 0 before that and with no window. Only for show.
    pub fn fps(&self) -> f32 {
        self.fps
    }

    /// The seed of this run's random numbers.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The name of the device that draws.
    pub fn device_name(&self) -> &str {
        self.graphics.device.name()
    }

    pub(crate) fn new(settings: Settings, graphics: Graphics) -> Self {
        let Settings { size, pixel_art, tick_rate, seed, real_time, files, saves, window, args, replay, keep, .. } =
            settings;
        let outside = Outside::default();
        let time = Time::start(tick_rate);
        Self {
            input: Input::new(time, size.as_vec2(), pixel_art),
            time,
            assets: Assets::new(files),
            #[cfg(feature = "sound")]
            audio: crate::Audio::new(tick_rate),
            saves: saves.asking(outside.clone()),
            scenes: Scenes::default(),
            window,
            graphics,
            shared: Shared::default(),
            random: Random::new(seed),
            cosmetic_random: Random::new(!seed).fork(),
            args,
            time_scale: 1.0,
            capture: None,
            fps: 0.0,
            quitting: false,
            outside,
            checker: (replay.is_some() || keep >= Keep::SomeHashes).then(Checker::default),
            list: DrawList::new(),
            pixel_art,
            real_time,
            seed,
            size,
        }
    }

    /// Like [`Self::paint`], for the frame, whose pixels may stay on a graphics card.
    pub(crate) fn paint_frame(&mut self, frame: &Image, draw: impl FnOnce(&mut Canvas)) {
        let began = Instant::now();
        self.record(frame, draw);
        let recorded = Instant::now();
        self.graphics.render(&self.list, Some(frame));
        // The list holds handles, which would keep a replaced scene's images alive.
        self.list.clear();
        (self.graphics.tally.draw_time, self.graphics.tally.render_time) = (recorded - began, recorded.elapsed());
    }

    fn record(&mut self, image: &Image, draw: impl FnOnce(&mut Canvas)) {
        self.list.record(image, self.time.moment(), |canvas| {
            canvas.set_pixel_art(self.pixel_art);
            draw(canvas);
        });
    }

    /// The hash of what `draw` would put on `frame`, after `before`.
    pub(crate) fn digest(&mut self, frame: &Image, before: u128, draw: impl FnOnce(&mut Canvas)) -> u128 {
        self.record(frame, draw);
        let hash = self.checker.get_or_insert_default().digester.frame(&self.list, before);
        self.list.clear();
        hash
    }

    /// Becomes a new context, but for what belongs to the machine.
    pub(crate) fn restart(&mut self, settings: Settings) {
        let stand_in = Graphics::new(Box::new(backbuffer_draw::ReferenceDevice), settings.tick_rate);
        let graphics = std::mem::replace(&mut self.graphics, stand_in);
        let old = std::mem::replace(self, Self::new(settings, graphics));
        (self.window.size, self.window.fullscreen) = (old.window.size, old.window.fullscreen);
        self.assets = old.assets;
        self.assets.forget();
        #[cfg(feature = "sound")]
        {
            self.audio = old.audio;
            self.audio.restore(Default::default());
        }
    }

    pub(crate) fn is_real_time(&self) -> bool {
        self.real_time
    }

    pub(crate) fn set_time(&mut self, time: Time) {
        self.time = time;
        self.input.set_time(time);
    }
}
