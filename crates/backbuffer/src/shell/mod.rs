//! The window around a running game: the event loop, and the pace of frames.

mod controls;
mod display;
mod keys;
mod layout;
mod letterbox;
mod monitors;
mod pace;
mod presenter;
mod screen;
mod typing;

use std::time::{Duration, Instant};

use backbuffer_runtime::{DeviceChoice, Error, Result, Runner};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use controls::Controls;
pub use display::NoWindow;
pub(crate) use display::connect;
pub(crate) use monitors::displays_without_window;
use pace::Pace;
use screen::Screen;

use crate::Machine;

/// What is done with a game that has ended without an error.
type End<'a> = &'a dyn Fn(&mut Runner) -> Result;

/// Runs the game in a window, on the device of `choice`, until it ends or the window is closed.
pub(crate) fn play(
    display: EventLoop<()>,
    runner: &mut Runner,
    machine: Machine,
    choice: DeviceChoice,
    end: End,
) -> Result {
    let (controls, pace) = (Controls::default(), Pace::new(Instant::now()));
    let mut shell = Shell {
        runner,
        machine,
        choice,
        end,
        screen: None,
        controls,
        pace,
        #[cfg(feature = "gamepads")]
        gamepads: crate::gamepads::Gamepads::start(),
        blend: 1.0,
        outcome: Ok(()),
    };
    let ended = display.run_app(&mut shell);
    shell.outcome?;
    ended.map_err(|cause| Error::new(format!("the window was lost: {cause}")))
}

struct Shell<'a> {
    runner: &'a mut Runner,
    machine: Machine,
    /// The device that the game was started with.
    choice: DeviceChoice,
    end: End<'a>,
    screen: Option<Screen>,
    controls: Controls,
    pace: Pace,
    #[cfg(feature = "gamepads")]
    gamepads: crate::gamepads::Gamepads,
    blend: f32,
    outcome: Result,
}

impl Shell<'_> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        if self.outcome.is_ok() {
            self.outcome = Err(error);
        }
        event_loop.exit();
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let screen = self.screen.insert(Screen::open(event_loop, &self.runner.ctx).map_err(NoWindow::new)?);
        self.runner.set_displays(monitors::displays(event_loop));
        layout::tell(self.runner);
        // The first scene may have switched device. Unlike the first choice, a switch may fail without ending the game.
        let wanted = self.runner.ctx.graphics.choice();
        let at_once = if wanted == self.choice { wanted } else { DeviceChoice::Cpu };
        self.runner.set_hardware(self.machine.with_window(screen.window()), at_once)?;
        self.runner.ctx.graphics.switch_to(wanted);
        self.pace = Pace::new(Instant::now());
        Ok(())
    }

    /// Runs the ticks of one frame. They do not wait for a redraw, which a hidden window may never get.
    fn frame(&mut self, event_loop: &ActiveEventLoop, now: Instant) -> Result {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let limits = screen.limits();
        let (elapsed, ctx) = (self.pace.begin(now, limits), &self.runner.ctx);
        // The game hears of the loss before it stops, so that it can put up a pause menu.
        let runs = ctx.window.runs_unfocused || ctx.input.focused() || screen.is_focused();
        #[cfg(feature = "gamepads")]
        self.gamepads.read(runs.then_some(&mut *self.runner));
        #[cfg(feature = "sound")]
        self.runner.ctx.audio.hold_speakers(!runs);
        if runs {
            self.blend = self.runner.advance(elapsed, limits.period())?;
        }
        #[cfg(feature = "gamepads")]
        self.gamepads.rumble(self.runner);
        screen.show_caret(self.runner.ctx.input.caret());
        screen.apply(event_loop, &self.runner.ctx.window);
        self.controls.follow(screen, self.runner);
        screen.request_redraw();
        Ok(())
    }
}

impl ApplicationHandler for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none()
            && let Err(error) = self.open(event_loop)
        {
            self.fail(event_loop, error);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = self.screen.as_mut().filter(|_| !event_loop.exiting()) else { return };
        screen.observe(&event, &mut self.runner.ctx.window);
        // No event tells of a new monitor, but the player has usually been elsewhere to set it up.
        if matches!(event, WindowEvent::Focused(true) | WindowEvent::ScaleFactorChanged { .. }) {
            self.runner.set_displays(monitors::displays(event_loop));
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => screen.present(self.runner, self.blend),
            event => self.controls.translate(&event, screen, self.runner),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(screen) = &self.screen {
            self.controls.observe(&event, screen, self.runner);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        // Timers round their waits, and waking a moment early must not turn into spinning.
        if !event_loop.exiting()
            && now + Duration::from_micros(200) >= self.pace.due()
            && let Err(error) = self.frame(event_loop, now)
        {
            self.fail(event_loop, error);
        }
        if self.runner.is_over() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.pace.due()));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
        // Quitting from the menu of macOS ends the process here: the event loop never returns.
        if self.outcome.is_ok() {
            self.outcome = (self.end)(self.runner);
        }
        // A graphics card holds the window, and must let go of it while the display is still connected.
        let _ = self.runner.set_hardware(self.machine.clone(), DeviceChoice::Cpu);
    }
}
