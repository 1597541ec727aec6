//! Describes a game, and starts it.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::panic::Location;
use std::path::{Path, PathBuf};

use backbuffer_assets::{Files, save_png};
use backbuffer_geom::uvec2;
use backbuffer_runtime::{
    Context, DisplayMode, Hardware, PresentMode, Result, Runner, Saves, Scaling, Scene, Settings,
};

use crate::home::Home;
use crate::machine::BeforeWindow;
use crate::options::{HEADLESS_TICKS, Options, OwnArg};
use crate::roots::asset_roots;
use crate::{DeviceChoice, Machine, shell};

/// A game's title, picture size and other settings. [`Game::run`] plays it, and [`Game::start`] hands it to a test.
#[derive(Clone, Debug)]
#[must_use = "a game does nothing until `run` or `start`"]
pub struct Game {
    settings: Settings,
    home: Home,
    pads_unfocused: bool,
    scaling: Option<Scaling>,
    icon: Option<PathBuf>,
    seed: Option<u64>,
    device: Option<DeviceChoice>,
    own_args: Vec<OwnArg>,
    command_line: Option<Vec<OsString>>,
}

impl Game {
    /// A 1280x720 game of 60 ticks a second, whose files are in the `assets` folder of the calling package.
    #[track_caller]
    pub fn new(title: impl Into<String>) -> Self {
        let mut settings = Settings::default();
        settings.window.title = title.into();
        settings.files = Files::in_folders(asset_roots(Path::new(Location::caller().file())));
        let home = Home::new(&settings.window.title);
        let (pads_unfocused, scaling, icon, seed, device, own_args, command_line) = Default::default();
        Self { settings, home, pads_unfocused, scaling, icon, seed, device, own_args, command_line }
    }

    /// Pixel art of this resolution: cameras and sprites land on whole pixels, and the window scales by whole numbers.
    pub fn pixels(mut self, width: u32, height: u32) -> Self {
        (self.settings.size, self.settings.pixel_art) = (uvec2(width, height), true);
        self
    }

    /// Smooth art of this resolution, which the window scales to fit.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        (self.settings.size, self.settings.pixel_art) = (uvec2(width, height), false);
        self
    }

    /// How the picture fills the window, in place of what [`Game::pixels`] or [`Game::size`] implies.
    pub fn scaling(mut self, scaling: Scaling) -> Self {
        self.scaling = Some(scaling);
        self
    }

    /// The window's first size, in logical pixels.
    pub fn window_size(mut self, width: u32, height: u32) -> Self {
        self.settings.window.size = Some(uvec2(width, height));
        self
    }

    /// Whether the player can resize the window, as by default.
    pub fn resizable(mut self, resizable: bool) -> Self {
        self.settings.window.resizable = resizable;
        self
    }

    /// Whether the window starts by covering its monitor.
    pub fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.settings.window.fullscreen = fullscreen;
        self
    }

    /// Which display fullscreen covers, by its number in `backbuffer devices`.
    pub fn display(mut self, number: usize) -> Self {
        self.settings.window.display = Some(number);
        self
    }

    /// Makes fullscreen exclusive, in the display's mode that is nearest to this.
    pub fn exclusive(mut self, mode: DisplayMode) -> Self {
        self.settings.window.exclusive = Some(mode);
        self
    }

    /// Whether a graphics card waits for the display's refresh, as by default.
    pub fn vsync(mut self, vsync: bool) -> Self {
        self.settings.window.vsync = vsync;
        self
    }

    /// How a graphics card hands frames to the display, in place of what [`Game::vsync`] implies.
    pub fn present_mode(mut self, mode: PresentMode) -> Self {
        self.settings.window.present_mode = Some(mode);
        self
    }

    /// The image among the assets that is the window's icon.
    pub fn icon(mut self, path: impl Into<PathBuf>) -> Self {
        self.icon = Some(path.into());
        self
    }

    /// Ticks a second.
    pub fn tick_rate(mut self, rate: u32) -> Self {
        self.settings.tick_rate = rate;
        self
    }

    /// The most frames to draw in a second, in place of the monitor's refresh rate.
    pub fn frame_cap(mut self, rate: u32) -> Self {
        self.settings.window.frame_cap = Some(rate);
        self
    }

    /// Where the assets are: in other folders, or embedded in the program.
    pub fn files(mut self, files: Files) -> Self {
        self.settings.files = files;
        self
    }

    /// The name of the game's folder among the user's data, in place of the title. Keep it when the title changes.
    pub fn id(mut self, id: impl Into<String>) -> Self {
        self.home.id = id.into();
        self
    }

    /// Keeps the player's saves in `folder`, in place of the user's data folder. Tests still never touch it.
    pub fn save_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.home.folder = Some(folder.into());
        self
    }

    /// What tests and headless runs have in place of the player's saves. By default they start with none.
    pub fn test_saves(mut self, saves: Saves) -> Self {
        self.settings.saves = saves;
        self
    }

    /// Refuses to open a window while this user has the game running.
    pub fn single_instance(mut self) -> Self {
        self.home.is_exclusive = true;
        self
    }

    /// Whether ticks go on while another window has the keyboard, as by default.
    pub fn runs_unfocused(mut self, runs: bool) -> Self {
        self.settings.window.runs_unfocused = runs;
        self
    }

    /// Whether gamepads are read while another window has the keyboard. By default they are not.
    pub fn pads_unfocused(mut self, read: bool) -> Self {
        self.pads_unfocused = read;
        self
    }

    /// The seed of the random numbers, unless `--seed` gives one.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// What draws, unless `--device` or `BACKBUFFER_DEVICE` says. By default, `Auto` in a window and `Cpu` without.
    pub fn device(mut self, device: DeviceChoice) -> Self {
        self.device = Some(device);
        self
    }

    /// Declares an argument of the game's own, which `ctx.args` then holds and `--help` lists.
    ///
    /// `usage` is how it is written: `FILE` (required), `[FILE]` (optional), `--level N` or `--god`.
    pub fn arg(mut self, usage: impl Into<String>, help: impl Into<String>) -> Self {
        self.own_args.push(OwnArg { usage: usage.into(), help: help.into() });
        self
    }

    /// Reads these arguments in place of the program's. They do not include the program's name.
    pub fn command_line(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.command_line = Some(args.into_iter().map(Into::into).collect());
        self
    }

    /// Leaves the program's arguments alone, for a game that reads them itself.
    pub fn ignore_command_line(self) -> Self {
        self.command_line([""; 0])
    }

    /// Plays the game from the scene that `first` makes, until it ends. Call it on the main thread.
    ///
    /// It reads the command line, and exits the program after `--help` or a mistake there.
    pub fn run<S: Scene>(mut self, first: impl FnOnce(&mut Context) -> Result<S>) -> Result {
        self.command_line.get_or_insert_with(|| std::env::args_os().skip(1).collect());
        let options = self.options().unwrap_or_else(|error| error.exit());
        let checked = options.headless || options.ticks.is_some() || options.screenshot.is_some();
        if !checked {
            self.seed.get_or_insert_with(|| RandomState::new().hash_one(()));
            (self.settings.saves, self.settings.real_time) = (self.home.saves(), true);
        }
        let (machine, named) = (Machine::new()?, options.device.or(self.device));
        let end = |runner: &mut Runner| {
            // Drawn even with no screenshot to take, so that a headless run also tries the game's drawing.
            let frame = runner.frame();
            if let Some(path) = &options.screenshot {
                save_png(frame, path)?;
            }
            runner.finish()
        };
        if !options.headless {
            let _claim = self.home.claim()?;
            let (display, choice) = (shell::connect()?, named.unwrap_or_default());
            let mut runner = self.launch(&options, BeforeWindow(machine.clone()), choice, first)?;
            #[cfg(feature = "sound")]
            let _speakers = crate::speakers::Speakers::start(runner.ctx.audio.connect());
            return shell::play(display, &mut runner, machine, choice, &end);
        }
        let mut runner = self.launch(&options, machine, named.unwrap_or(DeviceChoice::Cpu), first)?;
        runner.step(options.ticks.unwrap_or(HEADLESS_TICKS))?;
        if !runner.is_over() {
            eprintln!("note: stopped after {HEADLESS_TICKS} ticks; give --ticks N to run for another number");
        }
        end(&mut runner)
    }

    /// Starts the game with no window, for a test to drive. It reads no arguments but [`Game::command_line`].
    pub fn start<S: Scene>(self, first: impl FnOnce(&mut Context) -> Result<S>) -> Result<Runner> {
        let options = self.options()?;
        let choice = options.device.or(self.device).unwrap_or(DeviceChoice::Cpu);
        self.launch(&options, Machine::new()?, choice, first)
    }

    fn options(&self) -> Result<Options, clap::Error> {
        let program = std::env::args_os().next().unwrap_or_default();
        let line = std::iter::once(program).chain(self.command_line.iter().flatten().cloned()).collect();
        Options::parse(&self.settings.window.title, &self.own_args, line)
    }

    fn launch<S: Scene>(
        self,
        options: &Options,
        hardware: impl Hardware + 'static,
        choice: DeviceChoice,
        first: impl FnOnce(&mut Context) -> Result<S>,
    ) -> Result<Runner> {
        let mut settings = self.settings;
        settings.seed = options.seed.or(self.seed).unwrap_or(0);
        settings.args = options.args.clone();
        settings.window.scaling =
            self.scaling.unwrap_or(if settings.pixel_art { Scaling::Whole } else { Scaling::Fit });
        let mut runner = Runner::with_hardware(settings, hardware, choice, |ctx| {
            ctx.window.icon = self.icon.map(|path| ctx.load(path)).transpose()?;
            ctx.input.pads_unfocused = self.pads_unfocused;
            first(ctx)
        })?;
        if let Some(ticks) = options.ticks {
            runner.stop_after(ticks);
        }
        Ok(runner)
    }
}
