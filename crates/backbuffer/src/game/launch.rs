//! Starts a game: in a window, headless, or for a test.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use backbuffer_assets::save_png;
use backbuffer_runtime::{
    Context, Error, Hardware, Keep, MakeScene, MakeSceneOnce, Result, Runner, Scaling, Scene, Session, Settings,
};

use super::Game;
use super::crash::Crashes;
use crate::host::{self, IS_BROWSER};
use crate::machine::BeforeWindow;
use crate::options::{HEADLESS_TICKS, Options};
use crate::shell::{self, Play};
use crate::{DeviceChoice, Machine};

impl Game {
    /// Plays the game from the scene that `first` makes, until it ends. Call it on the main thread.
    ///
    /// It reads the command line, and exits the program after `--help` or a mistake there. Rewinding and hot reload
    /// call `first` again.
    pub fn run<S: Scene>(self, mut first: impl FnMut(&mut Context) -> Result<S>) -> Result {
        self.run_boxed(Box::new(move |ctx| Ok(Box::new(first(ctx)?))))
    }

    /// Starts the game with no window, for a test to drive. It reads no arguments but [`Game::command_line`].
    pub fn start<S: Scene>(self, first: impl FnOnce(&mut Context) -> Result<S>) -> Result<Runner> {
        self.start_boxed(Box::new(|ctx| Ok(Box::new(first(ctx)?))))
    }

    // Generic code is compiled again after each edit of a game, so none of this knows the scene's type.
    fn run_boxed(mut self, first: MakeScene) -> Result {
        host::begin();
        self.command_line.get_or_insert_with(|| host::arguments(&self.own_args));
        let outcome = match self.options() {
            Ok(options) if options.licences => self.print_licences(),
            Ok(options) => self.play(options, first),
            Err(error) if IS_BROWSER => {
                let advice = error.to_string();
                let cause = advice.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
                Err(Error::new(format!("in the page's address: {cause}")))
            }
            Err(error) => error.exit(),
        };
        host::end(&self.settings.window.title, &outcome);
        outcome
    }

    fn print_licences(&self) -> Result {
        let unpacked = || Error::new("this game is not packed\n  help: `backbuffer pack` gathers the licence notices");
        let licences = self.pack.clone()?.ok_or_else(unpacked)?.licences;
        // A reader that has seen enough, such as `head`, is no failure.
        let _ = std::io::stdout().write_all(licences.as_bytes());
        Ok(())
    }

    fn play(&self, options: Options, first: MakeScene) -> Result {
        let mut settings = self.settings(&options)?;
        let is_scripted = options.headless || options.ticks.is_some() || options.screenshot.is_some();
        let is_dev = !is_scripted && (self.dev || options.dev);
        if !is_scripted {
            settings.seed = options.seed.or(self.seed).unwrap_or_else(new_seed);
            (settings.saves, settings.real_time) = (self.home.saves(), true);
        }
        if is_dev {
            settings.keep = settings.keep.max(Keep::SomeHashes);
        } else if settings.replay.is_some() {
            settings.keep = Keep::Nothing;
        }
        let crashes = Crashes::new(&settings, Some(self.home.folder()).filter(|_| !is_scripted));
        let (machine, named) = (Machine::new()?, options.device.or(self.device));
        let end = |session: &mut Session| end(session, &options, &crashes);
        if options.headless {
            let mut session = self.session(settings, &options, machine, named.unwrap_or(DeviceChoice::Cpu), first)?;
            session.skip_to(options.skip);
            #[cfg(feature = "gif")]
            if let (Some(path), None) = (&options.capture, session.failure()) {
                super::capture::capture(&mut session, path)?;
            }
            run_headless(&mut session, &options);
            return end(&mut session);
        }
        let _claim = self.home.claim()?;
        let (display, choice) = (shell::connect()?, named.unwrap_or_default());
        #[cfg(all(feature = "hot-reload", not(target_family = "wasm")))]
        let reload = is_dev.then(|| super::hot_reload::start(&settings.files, self.on_reload)).flatten();
        #[cfg(any(not(feature = "hot-reload"), target_family = "wasm"))]
        let reload = None::<fn(&mut Session)>;
        let reload = |session: &mut Session| reload.iter().for_each(|reload| reload(session));
        let mut session = self.session(settings, &options, BeforeWindow(machine.clone()), choice, first)?;
        #[cfg(feature = "sound")]
        let _speakers = crate::speakers::Speakers::start(session.runner.ctx.audio.connect());
        let report = |session: &Session| crashes.report(session);
        shell::play(
            display,
            &mut session,
            Play {
                machine,
                choice,
                is_scripted,
                is_dev,
                has_touch_pad: self.has_touch_pad,
                skip: options.skip,
                reload: &reload,
                report: &report,
                end: &end,
            },
        )
    }

    fn start_boxed(self, first: MakeSceneOnce) -> Result<Runner> {
        let options = self.options()?;
        let choice = options.device.or(self.device).unwrap_or(DeviceChoice::Cpu);
        let first = |ctx: &mut Context| self.prepare(ctx).and_then(|()| first(ctx));
        let mut runner =
            Runner::from_boxes(self.settings(&options)?, Box::new(Machine::new()?), choice, Box::new(first))?;
        runner.stop_after(options.ticks.unwrap_or(u64::MAX));
        Ok(runner)
    }

    fn options(&self) -> Result<Options, clap::Error> {
        let program = std::env::args_os().next().unwrap_or_default();
        let line = std::iter::once(program).chain(self.command_line.iter().flatten().cloned()).collect();
        Options::parse(&self.settings.window.title, &self.own_args, line)
    }

    fn settings(&self, options: &Options) -> Result<Settings> {
        self.pack.as_ref().map_err(Clone::clone)?;
        let mut settings = self.settings.clone();
        settings.seed = options.seed.or(self.seed).unwrap_or(0);
        settings.args = options.args.clone();
        settings.window.scaling =
            self.scaling.unwrap_or(if settings.pixel_art { Scaling::Whole } else { Scaling::Fit });
        settings.replay = options.replay.as_deref().map(host::recording).transpose()?.or(settings.replay);
        if options.record.is_some() {
            (settings.record_to, settings.keep) = (options.record.clone(), Keep::AllHashes);
        }
        Ok(settings)
    }

    fn prepare(&self, ctx: &mut Context) -> Result {
        ctx.window.icon = self.icon.as_ref().map(|path| ctx.load(path)).transpose()?;
        ctx.input.pads_unfocused = self.pads_unfocused;
        Ok(())
    }

    fn session<'a>(
        &'a self,
        settings: Settings,
        options: &Options,
        hardware: impl Hardware + 'static,
        choice: DeviceChoice,
        mut first: MakeScene<'a>,
    ) -> Result<Session<'a>> {
        let first = move |ctx: &mut Context| self.prepare(ctx).and_then(|()| first(ctx));
        let mut session = Session::from_boxes(settings, Box::new(hardware), choice, Box::new(first))?;
        session.runner.stop_after(options.ticks.unwrap_or(u64::MAX));
        Ok(session)
    }
}

/// In a browser, `RandomState` is the same in every run.
fn new_seed() -> u64 {
    RandomState::new().hash_one(web_time::SystemTime::now())
}

fn run_headless(session: &mut Session, options: &Options) {
    if session.failure().is_some() {
        return;
    }
    if session.is_playback() {
        session.guard(Runner::play_to_end);
    } else if session.guard(|runner| runner.step(options.ticks.unwrap_or(HEADLESS_TICKS))).is_some()
        && !session.runner.is_over()
    {
        eprintln!("note: stopped after {HEADLESS_TICKS} ticks; give --ticks N to run for another number");
    }
}

fn end(session: &mut Session, options: &Options, crashes: &Crashes) -> Result {
    // Drawn even with no screenshot to take, so that a headless run also tries the game's drawing.
    // A browser's card gives no picture back, and its window has drawn the frame already.
    let draws = session.failure().is_none() && (options.headless || !IS_BROWSER);
    let frame = draws.then(|| session.guard(|runner| Ok(runner.frame().clone()))).flatten();
    if let Some((frame, path)) = frame.zip(options.screenshot.as_ref()) {
        save_png(&frame, path)?;
    }
    if session.failure().is_none() {
        session.guard(Runner::finish);
    }
    crashes.outcome(session)
}
