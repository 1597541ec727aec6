//! Describes a game.

#[cfg(feature = "gif")]
mod capture;
mod crash;
#[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
mod hot_reload;
mod launch;
mod monkey;
#[cfg(feature = "gif")]
mod palette;
#[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
mod watcher;

use std::ffi::OsString;
use std::panic::Location;
use std::path::{Path, PathBuf};

use backbuffer_assets::{Files, Pack};
use backbuffer_geom::uvec2;
use backbuffer_runtime::{DisplayMode, Keep, OnReload, PresentMode, Recording, Saves, Scaling, Settings};

use crate::DeviceChoice;
use crate::home::Home;
use crate::options::OwnArg;
use crate::roots::asset_roots;

/// A game's title, picture size and other settings. [`Game::run`] plays it, and [`Game::start`] hands it to a test.
#[derive(Clone, Debug)]
#[must_use = "a game does nothing until `run` or `start`"]
pub struct Game {
    settings: Settings,
    home: Home,
    /// What `backbuffer pack` has put into the program.
    pack: backbuffer_assets::Result<Option<Pack>>,
    has_touch_pad: bool,
    pads_unfocused: bool,
    dev: bool,
    on_reload: OnReload,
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
        Self::titled(title.into())
    }

    #[track_caller]
    fn titled(title: String) -> Self {
        let mut settings = Settings::default();
        settings.window.title = title;
        let pack = crate::host::pack();
        settings.files = match &pack {
            Ok(Some(pack)) => pack.files.clone(),
            _ => Files::in_folders(asset_roots(Path::new(Location::caller().file()))),
        };
        let home = Home::new(&settings.window.title);
        let (pads_unfocused, scaling, icon, seed, device, own_args, command_line) = Default::default();
        Self {
            settings,
            home,
            pack,
            has_touch_pad: true,
            dev: cfg!(debug_assertions),
            on_reload: OnReload::default(),
            pads_unfocused,
            scaling,
            icon,
            seed,
            device,
            own_args,
            command_line,
        }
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

    /// Whether a touch in a browser brings up a gamepad on the screen, as by default. A game of taps needs none.
    pub fn touch_pad(mut self, shows: bool) -> Self {
        self.has_touch_pad = shows;
        self
    }

    /// Whether a window has the overlay, rewinding and hot reload. By default, only in debug builds or with `--dev`.
    pub fn dev(mut self, on: bool) -> Self {
        self.dev = on;
        self
    }

    /// What hot reload does after a change that it cannot swap in place. By default it plays the input so far again.
    pub fn on_reload(mut self, on_reload: OnReload) -> Self {
        self.on_reload = on_reload;
        self
    }

    /// Plays `recording` again, as `--replay` does.
    pub fn replay(mut self, recording: Recording) -> Self {
        self.settings.replay = Some(recording);
        self
    }

    /// Hashes every tick as `--record` does, so that a replay of [`Runner::recording`] is checked.
    ///
    /// [`Runner::recording`]: backbuffer_runtime::Runner::recording
    pub fn record(mut self) -> Self {
        self.settings.keep = Keep::AllHashes;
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
}
