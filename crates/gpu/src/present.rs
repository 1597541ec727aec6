//! Shows frames in a window, and keeps its swap chain as the window needs it.

use std::sync::Arc;

use backbuffer_draw::Image;
use backbuffer_geom::{IRect, UVec2};
use wgpu::{CurrentSurfaceTexture as Acquired, PresentMode, TextureFormat};

use crate::card::Card;
use crate::choose::guarded;
use crate::stretch::Stretcher;
use crate::{GpuDevice, Window};

/// The formats that can show a frame's bytes as they are, best first.
const FORMATS: [TextureFormat; 5] = [
    TextureFormat::Bgra8Unorm,
    TextureFormat::Rgba8Unorm,
    TextureFormat::Bgra8UnormSrgb,
    TextureFormat::Rgba8UnormSrgb,
    TextureFormat::Rgb10a2Unorm,
];

/// Where and when a frame is to show.
#[derive(Clone, Copy, Debug)]
pub struct Showing {
    /// The window's size, in physical pixels.
    pub window: UVec2,
    /// The part of the window that the frame is stretched over. The rest is black.
    pub place: IRect,
    /// If the window lacks this mode, the nearest is used.
    pub mode: PresentMode,
}

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presented {
    /// It is on its way to the display, in this mode.
    Shown(PresentMode),
    /// The window cannot take a frame just now, or the device has failed.
    Skipped,
    /// The card cannot fill a window with a side longer than this.
    TooLarge(u32),
}

#[derive(Debug)]
pub(crate) struct SwapChain {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    modes: Vec<PresentMode>,
    is_outdated: bool,
    stretcher: Stretcher,
}

/// The nearest of `offered` to `wanted`. It tears only if `wanted` does, and every window has `Fifo`.
fn nearest_mode(wanted: PresentMode, offered: &[PresentMode]) -> PresentMode {
    let second = (wanted == PresentMode::Immediate).then_some(PresentMode::Mailbox);
    [wanted].into_iter().chain(second).find(|mode| offered.contains(mode)).unwrap_or(PresentMode::Fifo)
}

impl SwapChain {
    /// The texture to draw the next frame on, if the window has one to give.
    fn acquire(&mut self, card: &Card, size: UVec2, mode: PresentMode) -> Option<wgpu::SurfaceTexture> {
        let config = &mut self.config;
        let wanted = (size.x, size.y, nearest_mode(mode, &self.modes));
        if std::mem::take(&mut self.is_outdated) || (config.width, config.height, config.present_mode) != wanted {
            (config.width, config.height, config.present_mode) = wanted;
            self.surface.configure(&card.device, config);
        }
        if card.failure().is_some() {
            return None;
        }
        match self.surface.get_current_texture() {
            Acquired::Success(texture) => return Some(texture),
            Acquired::Suboptimal(texture) => {
                self.is_outdated = true;
                return Some(texture);
            }
            Acquired::Timeout | Acquired::Occluded => {}
            Acquired::Outdated => self.is_outdated = true,
            Acquired::Lost => card.fail("the window's surface was lost"),
            Acquired::Validation => card.fail("the window's surface gave an error"),
        }
        None
    }
}

impl GpuDevice {
    /// Shows `frame`, which this device has just drawn, in the window that it was [opened](Self::open) for.
    ///
    /// `before_showing` runs if the frame is about to be handed over. A surface error becomes the device's failure.
    pub fn present(&mut self, frame: &Image, showing: Showing, before_showing: impl FnOnce()) -> Presented {
        let (Some(chain), storage) = (&mut self.swap_chain, &self.planner.storage) else { return Presented::Skipped };
        let (card, longest) = (&storage.card, storage.card.limits.max_texture_dimension_2d);
        if showing.window.max_element() > longest {
            return Presented::TooLarge(longest);
        }
        let is_ready = showing.window.min_element() > 0 && card.failure().is_none();
        let Some(pieces) = storage.targets.current(frame).filter(|_| is_ready) else { return Presented::Skipped };
        let shown = guarded(|| {
            let Some(texture) = chain.acquire(card, showing.window, showing.mode) else {
                return Ok(Presented::Skipped);
            };
            chain.stretcher.draw(card, pieces, frame.bounds().size(), &texture.texture, showing.place);
            before_showing();
            card.queue.present(texture);
            Ok(Presented::Shown(chain.config.present_mode))
        });
        shown.unwrap_or_else(|cause| {
            card.fail(cause);
            Presented::Skipped
        })
    }

    /// Makes the swap chain now, so that an adapter that cannot is passed over.
    pub(crate) fn attach(
        &mut self,
        instance: &wgpu::Instance,
        adapter: &wgpu::Adapter,
        window: Arc<dyn Window>,
        size: UVec2,
    ) -> Result<(), String> {
        let card = &self.planner.storage.card;
        let surface = instance.create_surface(window).map_err(|cause| cause.to_string())?;
        let size = size.clamp(UVec2::ONE, UVec2::splat(card.limits.max_texture_dimension_2d));
        let mut config = surface.get_default_config(adapter, size.x, size.y).ok_or("it cannot draw in this window")?;
        let offered = surface.get_capabilities(adapter);
        let format = FORMATS.into_iter().find(|format| offered.formats.contains(format));
        config.format = format.ok_or_else(|| format!("the window's formats are all unusual: {:?}", offered.formats))?;
        config.present_mode = PresentMode::Fifo;
        surface.configure(&card.device, &config);
        let stretcher = Stretcher::new(card, &self.encoder.pipelines.piece_layout, config.format);
        if let Some(cause) = card.failure() {
            return Err(cause.to_owned());
        }
        self.swap_chain =
            Some(SwapChain { surface, config, modes: offered.present_modes, is_outdated: false, stretcher });
        Ok(())
    }
}
