//! Gets frames into the window, from whichever device draws them.

use std::sync::Arc;
use std::time::Duration;

use backbuffer_draw::{Blend, Canvas, Color, Device, DrawList, Filter, Image};
use backbuffer_geom::{Moment, Rect, UVec2, Vec2};
use backbuffer_runtime::{DeviceChoice, Graphics, PresentMode, Runner};
use web_time::Instant;
use winit::window::Window;

use super::letterbox::Letterbox;
use super::system::Copier;
use crate::machine::{self, Presented};

/// What is drawn over the game, in the window's own pixels.
pub(super) struct Cover<'a> {
    pub draw: &'a mut dyn FnMut(&mut Canvas),
    /// Whether it takes the place of the game, which is then not asked to draw.
    pub is_opaque: bool,
}

pub(super) struct Presenter {
    window: Arc<Window>,
    copier: Copier,
    pixel_art: bool,
    /// The frame at the size that it shows, when a device scales it smoothly. Under a cover, all of the window.
    composed: Option<Image>,
    cover_time: Duration,
    list: DrawList,
    /// The choice to go back to, once no side of the window is longer than this.
    outgrown: Option<(DeviceChoice, u32)>,
    has_vsync: bool,
}

impl Presenter {
    pub fn new(window: Arc<Window>, pixel_art: bool, threads: usize) -> Self {
        let (composed, cover_time, list, outgrown, has_vsync) = Default::default();
        let copier = Copier::new(window.clone(), threads);
        Self { window, copier, pixel_art, composed, cover_time, list, outgrown, has_vsync }
    }

    /// Whether the latest frame was shown in a mode that waits for the display.
    pub fn has_vsync(&self) -> bool {
        self.has_vsync
    }

    /// How long the latest cover took to draw.
    pub fn cover_time(&self) -> Duration {
        self.cover_time
    }

    /// Draws a frame and shows it. If the window cannot take it, the frame is skipped and the next one tries again.
    pub fn present(&mut self, runner: &mut Runner, blend: f32, letterbox: Letterbox, cover: Option<Cover>) {
        self.return_to_card(&mut runner.ctx.graphics, letterbox.window);
        let wish = &runner.ctx.window;
        let mode = wish.present_mode.unwrap_or(if wish.vsync { PresentMode::Fifo } else { PresentMode::Immediate });
        let is_hidden = cover.as_ref().is_some_and(|cover| cover.is_opaque);
        let show = |device: &mut dyn Device, frame: &Image| self.show(device, frame, letterbox, mode, cover);
        let outcome = if is_hidden { runner.present_again(show) } else { runner.present(blend, show) };
        // A card that was asked not to wait may have no such mode. Then its driver sets the pace, and our timer must not.
        self.has_vsync = waits(mode) && matches!(outcome, Ok(Some(Presented::Shown(given))) if waits(given));
        match outcome {
            Ok(Some(Presented::Shown(mode))) => runner.set_present_mode(mode),
            Ok(Some(Presented::TooLarge(longest))) => {
                let cause = format!("the window is past the graphics card's limit of {longest} pixels a side");
                runner.ctx.assets.warn(format_args!("{cause}, so the CPU draws until it shrinks"));
                self.outgrown = Some((runner.ctx.graphics.choice(), longest));
                runner.ctx.graphics.switch_to(DeviceChoice::Cpu);
            }
            Ok(Some(Presented::Skipped) | None) => {}
            Err(cause) => runner.ctx.assets.warn(format_args!("a frame could not be shown: {cause}")),
        }
    }

    fn return_to_card(&mut self, graphics: &mut Graphics, window: UVec2) {
        if let Some((choice, _)) = self.outgrown.take_if(|(_, longest)| window.max_element() <= *longest)
            && graphics.choice() == DeviceChoice::Cpu
        {
            graphics.switch_to(choice);
        }
    }

    /// Gives what a graphics card did with the frame, or nothing if it came from main memory.
    fn show(
        &mut self,
        device: &mut dyn Device,
        frame: &Image,
        letterbox: Letterbox,
        mode: PresentMode,
        cover: Option<Cover>,
    ) -> Result<Option<Presented>, String> {
        let shrunk = letterbox.size.cmplt(letterbox.picture).any();
        let is_filtered = shrunk || (!self.pixel_art && letterbox.size != letterbox.picture);
        let filter = if is_filtered { Filter::Bilinear } else { Filter::Nearest };
        let covered = cover.and_then(|cover| self.cover(device, frame, (letterbox, filter), cover));
        let letterbox = if covered.is_some() { Letterbox::filling(letterbox.window) } else { letterbox };
        let needs_device = shrunk || (is_filtered && machine::is_card(device));
        let composed = covered.or_else(|| needs_device.then(|| self.smooth(device, frame, letterbox.size)).flatten());
        self.composed.take_if(|_| composed.is_none());
        let frame = composed.as_ref().unwrap_or(frame);
        let letterbox = Letterbox { picture: frame.size().as_uvec2(), ..letterbox };
        let before_showing = || {
            self.copier.let_go();
            // Under Wayland this holds redraws back to the display's rate, so a hidden window never waits for vsync.
            if mode != PresentMode::Immediate {
                self.window.pre_present_notify();
            }
        };
        match machine::present(device, frame, (letterbox.window, letterbox.place()), mode, before_showing) {
            None => self.copier.show(frame, letterbox, filter).map(|()| None).map_err(|cause| cause.to_string()),
            presented => Ok(presented),
        }
    }

    fn smooth(&mut self, device: &mut dyn Device, frame: &Image, size: UVec2) -> Option<Image> {
        self.compose(device, size, |canvas| {
            canvas.sprite(frame, Rect::new(Vec2::ZERO, size.as_vec2())).filter(Filter::Bilinear).blend(Blend::Opaque);
        })
    }

    fn cover(
        &mut self,
        device: &mut dyn Device,
        frame: &Image,
        (letterbox, filter): (Letterbox, Filter),
        cover: Cover,
    ) -> Option<Image> {
        let began = Instant::now();
        let covered = self.compose(device, letterbox.window, |canvas| {
            canvas.clear(Color::BLACK);
            if !cover.is_opaque {
                canvas.sprite(frame, letterbox.place().as_rect()).filter(filter).blend(Blend::Opaque);
            }
            (cover.draw)(canvas);
        });
        self.cover_time = began.elapsed();
        covered
    }

    /// Gives nothing if no image can be that large.
    fn compose(&mut self, device: &mut dyn Device, size: UVec2, draw: impl FnOnce(&mut Canvas)) -> Option<Image> {
        let kept = self.composed.take().filter(|image| image.size() == size.as_vec2());
        self.composed = kept.or_else(|| Image::new(size.x, size.y).ok());
        let composed = self.composed.clone()?;
        self.list.record(&composed, Moment::default(), draw);
        device.render_frame(&self.list, &composed);
        self.list.clear();
        Some(composed)
    }
}

fn waits(mode: PresentMode) -> bool {
    matches!(mode, PresentMode::Fifo | PresentMode::FifoRelaxed)
}
