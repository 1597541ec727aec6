//! Gets frames into the window, from whichever device draws them.

use std::num::NonZeroU32;
use std::sync::Arc;

use backbuffer_draw::{Blend, Device, DrawList, Filter, Image};
use backbuffer_geom::{Moment, Rect, UVec2, Vec2};
use backbuffer_runtime::{DeviceChoice, Graphics, PresentMode, Runner};
use softbuffer::{SoftBufferError, Surface};
use winit::window::Window;

use super::letterbox::Letterbox;
use crate::machine::{self, Presented};

pub(super) struct Presenter {
    window: Arc<Window>,
    /// Shows frames from main memory. There is none while a graphics card has the window.
    surface: Option<Surface<Arc<Window>, Arc<Window>>>,
    pixel_art: bool,
    /// The frame at the size that it shows, when it is scaled smoothly.
    smoothed: Option<Image>,
    list: DrawList,
    /// The choice to go back to, once no side of the window is longer than this.
    outgrown: Option<(DeviceChoice, u32)>,
    has_vsync: bool,
}

impl Presenter {
    pub fn new(window: Arc<Window>, pixel_art: bool) -> Self {
        let (surface, smoothed, list, outgrown, has_vsync) = Default::default();
        Self { window, surface, pixel_art, smoothed, list, outgrown, has_vsync }
    }

    /// Whether the latest frame was shown in a mode that waits for the display.
    pub fn has_vsync(&self) -> bool {
        self.has_vsync
    }

    /// Draws a frame and shows it. If the window cannot take it, the frame is skipped and the next one tries again.
    pub fn present(&mut self, runner: &mut Runner, blend: f32, letterbox: Letterbox) {
        self.return_to_card(&mut runner.ctx.graphics, letterbox.window);
        let wish = &runner.ctx.window;
        let mode = wish.present_mode.unwrap_or(if wish.vsync { PresentMode::Fifo } else { PresentMode::Immediate });
        let outcome = runner.present(blend, |device, frame| self.show(device, frame, letterbox, mode));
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
    ) -> Result<Option<Presented>, SoftBufferError> {
        let shrunk = letterbox.size.cmplt(letterbox.picture).any();
        let is_filtered = shrunk || (!self.pixel_art && letterbox.size != letterbox.picture);
        let smoothed = if is_filtered { self.smooth(device, frame, letterbox.size) } else { None };
        let frame = smoothed.as_ref().unwrap_or(frame);
        let before_showing = || {
            self.surface = None;
            // Under Wayland this holds redraws back to the display's rate, so a hidden window never waits for vsync.
            if mode != PresentMode::Immediate {
                self.window.pre_present_notify();
            }
        };
        match machine::present(device, frame, (letterbox.window, letterbox.place()), mode, before_showing) {
            None => self.copy_to_window(frame, letterbox).map(|()| None),
            presented => Ok(presented),
        }
    }

    fn smooth(&mut self, device: &mut dyn Device, frame: &Image, size: UVec2) -> Option<Image> {
        let kept = self.smoothed.take().filter(|image| image.size() == size.as_vec2());
        self.smoothed = kept.or_else(|| Image::new(size.x, size.y).ok());
        let smoothed = self.smoothed.clone()?;
        self.list.record(&smoothed, Moment::default(), |canvas| {
            canvas.sprite(frame, Rect::new(Vec2::ZERO, size.as_vec2())).filter(Filter::Bilinear).blend(Blend::Opaque);
        });
        device.render_frame(&self.list, &smoothed);
        Some(smoothed)
    }

    fn copy_to_window(&mut self, frame: &Image, letterbox: Letterbox) -> Result<(), SoftBufferError> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => none.insert(Surface::new(&softbuffer::Context::new(self.window.clone())?, self.window.clone())?),
        };
        let [width, height] = letterbox.window.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        surface.resize(width, height)?;
        let mut buffer = surface.buffer_mut()?;
        letterbox.fill(&mut buffer, &frame.pixels());
        self.window.pre_present_notify();
        buffer.present()
    }
}

fn waits(mode: PresentMode) -> bool {
    matches!(mode, PresentMode::Fifo | PresentMode::FifoRelaxed)
}
