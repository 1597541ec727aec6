//! Draws a running game.

use backbuffer_draw::{Device, DrawList, Image};
use web_time::Instant;

use super::Runner;
use crate::{DeviceChoice, Display, Hardware, Inspector, PresentMode, Result};

impl Runner {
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

    /// For a window whose game has failed: hands `show` the device and the latest frame, and calls no scene.
    pub fn present_again<R>(&mut self, show: impl FnOnce(&mut dyn Device, &Image) -> R) -> R {
        self.ctx.graphics.settle();
        show(&mut *self.ctx.graphics.device, &self.frame)
    }

    /// What the scenes in view have for the debug overlay.
    pub fn inspect(&self) -> Inspector {
        let mut inspector = Inspector::new(self.ctx.size(), self.ctx.is_pixel_art());
        self.stack.inspect(&mut inspector);
        inspector
    }

    /// Puts the frame's commands in `list`, and paints nothing.
    pub fn record_frame(&self, list: &mut DrawList, blend: f32) {
        list.record(&self.frame, self.ctx.time.moment(), |canvas| {
            canvas.set_pixel_art(self.ctx.is_pixel_art());
            self.stack.draw(canvas, blend);
        });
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
}
