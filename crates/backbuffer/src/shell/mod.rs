//! The window around a running game: the event loop, and the pace of frames.

mod controls;
mod display;
#[cfg(not(target_family = "wasm"))]
mod enlarge;
#[cfg(not(target_family = "wasm"))]
mod fullscreen;
mod keys;
mod layout;
mod letterbox;
mod monitors;
mod pace;
mod presenter;
mod screen;
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "tab.rs")]
mod system;
mod tools;
mod typing;

use std::time::Duration;

use backbuffer_draw::Canvas;
use backbuffer_runtime::{DeviceChoice, Error, Result, Session};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use controls::Controls;
pub use display::NoWindow;
pub(crate) use display::connect;
pub(crate) use monitors::displays_without_window;
use pace::Pace;
use presenter::Cover;
use screen::Screen;
use tools::Tools;

use crate::Machine;
use crate::host::IS_BROWSER;
use crate::overlay::Overlay;

/// How a game is played in its window.
pub(crate) struct Play<'a> {
    pub machine: Machine,
    /// The device that the game was started with.
    pub choice: DeviceChoice,
    /// Whether a script is waiting for the game to end, so that nothing may wait for a player.
    pub is_scripted: bool,
    /// Whether the overlay, rewinding and hot reload are on.
    pub is_dev: bool,
    /// Whether a touch in a browser brings up a gamepad in the page.
    #[cfg_attr(not(all(target_family = "wasm", feature = "gamepads")), expect(dead_code))]
    pub has_touch_pad: bool,
    /// How many ticks of a replay pass before the first frame.
    pub skip: u64,
    /// Takes in the files that have been saved since the frame before.
    pub reload: &'a dyn Fn(&mut Session),
    /// The words for the error screen, if the game has failed.
    pub report: &'a dyn Fn(&Session) -> Option<String>,
    /// What is done with a game that has ended.
    pub end: &'a dyn Fn(&mut Session) -> Result,
}

/// Runs the game in a window, until it ends or the window is closed.
pub(crate) fn play(display: EventLoop<()>, session: &mut Session, play: Play) -> Result {
    let mut shell = Shell {
        session,
        overlay: Overlay::new(play.is_dev),
        tools: Tools::default(),
        play,
        screen: None,
        controls: Controls::default(),
        pace: Pace::new(Instant::now()),
        #[cfg(feature = "gamepads")]
        gamepads: crate::gamepads::Gamepads::start(),
        has_device: false,
        blend: 1.0,
        outcome: Ok(()),
    };
    let ended = display.run_app(&mut shell);
    shell.outcome?;
    ended.map_err(|cause| Error::new(format!("the window was lost: {cause}")))
}

struct Shell<'a, 'game> {
    session: &'a mut Session<'game>,
    play: Play<'a>,
    screen: Option<Screen>,
    controls: Controls,
    overlay: Overlay,
    tools: Tools,
    pace: Pace,
    #[cfg(feature = "gamepads")]
    gamepads: crate::gamepads::Gamepads,
    /// Whether the device that the game chose has been started. In a browser, that waits for WebGPU.
    has_device: bool,
    blend: f32,
    outcome: Result,
}

impl Shell<'_, '_> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        if self.outcome.is_ok() {
            self.outcome = Err(error);
        }
        event_loop.exit();
    }

    fn is_over(&self) -> bool {
        let Self { session, play, .. } = self;
        match (play.report)(session) {
            Some(_) => play.is_scripted || self.overlay.is_dismissed(),
            // A developer may want to go back through a recording that has ended.
            None if session.is_playback() => !play.is_dev && (!session.is_running() || session.runner.is_over()),
            None => session.runner.is_over() && !session.is_paused(),
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let screen = self.screen.insert(Screen::open(event_loop, &self.session.runner.ctx).map_err(NoWindow::new)?);
        self.session.runner.set_displays(monitors::displays(event_loop));
        layout::tell(&mut self.session.runner);
        if IS_BROWSER {
            screen.request_redraw();
            return Ok(());
        }
        self.start_device()
    }

    fn start_device(&mut self) -> Result {
        let Some(screen) = &self.screen else { return Ok(()) };
        // The first scene may have switched device. Unlike the first choice, a switch may fail without ending the game.
        let wanted = self.session.runner.ctx.graphics.choice();
        let at_once = if wanted == self.play.choice { wanted } else { DeviceChoice::Cpu };
        self.session.runner.set_hardware(self.play.machine.with_window(screen.window()), at_once)?;
        self.session.runner.ctx.graphics.switch_to(wanted);
        self.session.skip_to(self.play.skip);
        (self.pace, self.has_device) = (Pace::new(Instant::now()), true);
        Ok(())
    }

    /// A browser has no exact timer, so its frames follow its own redraws.
    fn animate(&mut self, event_loop: &ActiveEventLoop) {
        /// Redraws come a little early or late.
        const SLACK: Duration = Duration::from_millis(4);
        if !self.has_device
            && self.play.machine.is_ready(self.session.runner.ctx.graphics.choice())
            && let Err(error) = self.start_device()
        {
            return self.fail(event_loop, error);
        }
        let (Some(screen), now) = (&mut self.screen, Instant::now()) else { return };
        if !self.has_device || (screen.limits().frame_cap.is_some() && now + SLACK < self.pace.due()) {
            return screen.request_redraw();
        }
        self.frame(event_loop, now);
        self.redraw();
    }

    /// Runs the ticks of one frame. They do not wait for a redraw, which a hidden window may never get.
    fn frame(&mut self, event_loop: &ActiveEventLoop, now: Instant) {
        let Some(screen) = &mut self.screen else { return };
        (self.play.reload)(self.session);
        self.overlay.drive(self.session);
        let limits = screen.limits();
        let (elapsed, ctx) = (self.pace.begin(now, limits), &self.session.runner.ctx);
        // The game hears of the loss before it stops, so that it can put up a pause menu.
        let is_wanted = ctx.window.runs_unfocused || ctx.input.focused() || screen.is_focused();
        let runs = self.session.is_running() && (is_wanted || self.session.is_playback()) && !system::is_asleep();
        #[cfg(feature = "gamepads")]
        self.gamepads.read(runs.then_some(&mut self.session.runner));
        #[cfg(feature = "sound")]
        self.session.runner.ctx.audio.hold_speakers(!runs);
        if runs {
            self.blend = self.session.advance(elapsed, limits.period());
        } else if !self.session.is_running() {
            self.blend = 1.0;
        }
        #[cfg(feature = "gamepads")]
        self.gamepads.rumble(&mut self.session.runner);
        let in_play = self.session.is_running() && !self.session.is_playback();
        screen.show_caret(self.session.runner.ctx.input.caret().filter(|_| in_play));
        screen.apply(event_loop, &self.session.runner.ctx.window, in_play);
        self.controls.follow(screen, &mut self.session.runner);
        screen.request_redraw();
    }

    fn redraw(&mut self) {
        let Self { session, overlay, screen: Some(screen), .. } = self else { return };
        let report = (self.play.report)(session);
        let is_opaque = report.is_some();
        let glass = overlay.prepare(session, report).then(|| screen.glass()).flatten();
        // Inspecting has failed, and the next frame says so.
        if session.failure().is_some() && !is_opaque {
            return;
        }
        let blend = if overlay.has_shapes() { 1.0 } else { self.blend };
        session.guard(|runner| {
            let mut draw = glass.map(|glass| {
                let overlay = &mut *overlay;
                move |canvas: &mut Canvas| overlay.draw(canvas, glass)
            });
            screen.present(runner, blend, draw.as_mut().map(|draw| Cover { draw, is_opaque }));
            Ok(())
        });
        overlay.measure(session.runner.ctx.graphics.stats(), screen.cover_time());
    }
}

impl ApplicationHandler for Shell<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none()
            && let Err(error) = self.open(event_loop)
        {
            self.fail(event_loop, error);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = self.screen.as_mut().filter(|_| !event_loop.exiting()) else { return };
        screen.observe(&event, &mut self.session.runner.ctx.window);
        // No event tells of a new monitor, but the player has usually been elsewhere to set it up.
        if matches!(event, WindowEvent::Focused(true) | WindowEvent::ScaleFactorChanged { .. }) {
            self.session.runner.set_displays(monitors::displays(event_loop));
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if IS_BROWSER => self.animate(event_loop),
            WindowEvent::RedrawRequested => self.redraw(),
            // This frame holds the speakers.
            WindowEvent::Occluded(true) if IS_BROWSER && self.has_device => self.frame(event_loop, Instant::now()),
            #[cfg(all(target_family = "wasm", feature = "gamepads"))]
            _ if self.play.has_touch_pad && self.gamepads.browser.take(&event, screen.scale_factor()) => {}
            _ if self.tools.take(&event, &mut self.overlay, screen, self.session) => {}
            event => self.controls.translate(&event, screen, &mut self.session.runner),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(screen) = &self.screen {
            self.controls.observe(&event, screen, &mut self.session.runner);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        // Timers round their waits, and waking a moment early must not turn into spinning.
        if !IS_BROWSER && !event_loop.exiting() && now + Duration::from_micros(200) >= self.pace.due() {
            self.frame(event_loop, now);
        }
        if self.is_over() {
            event_loop.exit();
        }
        event_loop.set_control_flow(if IS_BROWSER {
            ControlFlow::Wait
        } else {
            ControlFlow::WaitUntil(self.pace.due())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if IS_BROWSER {
            // The page outlives the game, and keeps its last picture. The event loop never returns there.
            self.blend = 1.0;
            self.redraw();
            #[cfg(feature = "sound")]
            self.session.runner.ctx.audio.hold_speakers(true);
            let outcome = std::mem::replace(&mut self.outcome, Ok(())).and_then(|()| (self.play.end)(self.session));
            return crate::host::end(&self.session.runner.ctx.window.title, &outcome);
        }
        self.screen = None;
        // Quitting from the menu of macOS ends the process here: the event loop never returns.
        if self.outcome.is_ok() {
            self.outcome = (self.play.end)(self.session);
        }
        // A graphics card holds the window, and must let go of it while the display is still connected.
        let _ = self.session.runner.set_hardware(self.play.machine.clone(), DeviceChoice::Cpu);
    }
}
