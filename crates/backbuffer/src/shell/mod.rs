//! The window around a running game: the event loop, and the pace of frames.

mod controls;
mod display;
mod keys;
mod letterbox;
mod screen;

use std::time::{Duration, Instant};

use backbuffer_runtime::{Error, Result, Runner};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use controls::Controls;
pub(crate) use display::connect;
use display::no_window;
use screen::Screen;

/// What is done with a game that has ended without an error.
type End<'a> = &'a dyn Fn(&mut Runner) -> Result;

/// Runs the game in a window until it ends or the window is closed.
pub(crate) fn play(display: EventLoop<()>, runner: &mut Runner, pixel_art: bool, end: End) -> Result {
    let now = Instant::now();
    let controls = Controls::default();
    let mut shell =
        Shell { runner, pixel_art, end, screen: None, controls, last: now, due: now, blend: 1.0, outcome: Ok(()) };
    let ended = display.run_app(&mut shell);
    shell.outcome?;
    ended.map_err(|cause| Error::new(format!("the window was lost: {cause}")))
}

struct Shell<'a> {
    runner: &'a mut Runner,
    pixel_art: bool,
    end: End<'a>,
    screen: Option<Screen>,
    controls: Controls,
    /// When the latest frame began.
    last: Instant,
    /// When the next frame should begin.
    due: Instant,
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

    /// Runs the ticks of one frame. They do not wait for a redraw, which a hidden window may never get.
    fn frame(&mut self, now: Instant) -> Result {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let period = screen.period();
        self.blend = self.runner.advance(now - std::mem::replace(&mut self.last, now), period)?;
        // Counting from the last deadline keeps the rate exact. A late frame is not made up for.
        self.due = if now < self.due + period { self.due + period } else { now };
        screen.apply(&self.runner.ctx.window);
        self.controls.follow(screen, self.runner);
        screen.request_redraw();
        Ok(())
    }
}

impl ApplicationHandler for Shell<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(event_loop, &self.runner.ctx, self.pixel_art) {
                Ok(screen) => self.screen = Some(screen),
                Err(cause) => self.fail(event_loop, no_window(cause)),
            }
            (self.last, self.due) = (Instant::now(), Instant::now());
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = self.screen.as_mut().filter(|_| !event_loop.exiting()) else { return };
        screen.observe(&event, &mut self.runner.ctx.window);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => screen.present(self.runner, self.blend),
            event => self.controls.translate(&event, screen, self.runner),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.controls.observe(&event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        // Timers round their waits, and waking a moment early must not turn into spinning.
        if !event_loop.exiting()
            && now + Duration::from_micros(200) >= self.due
            && let Err(error) = self.frame(now)
        {
            self.fail(event_loop, error);
        }
        if self.runner.is_over() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.due));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
        // Quitting from the menu of macOS ends the process here: the event loop never returns.
        if self.outcome.is_ok() {
            self.outcome = (self.end)(self.runner);
        }
    }
}
