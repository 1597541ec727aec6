//! Shows frames in a window, and keeps its swap chain as the window needs it.

use backbuffer_draw::Image;
use backbuffer_geom::{IRect, UVec2};
use wgpu::{CurrentSurfaceTexture as Acquired, PresentMode, TextureFormat};

use crate::GpuDevice;
use crate::card::Card;
use crate::choose::guarded;
use crate::stretch::Stretcher;

/// The formats that can show a frame's bytes as they are, best first. Among equals, the window's own order counts.
const FORMATS: [&[TextureFormat]; 3] = [
    &[TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm],
    &[TextureFormat::Bgra8UnormSrgb, TextureFormat::Rgba8UnormSrgb],
    &[TextureFormat::Rgb10a2Unorm],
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
    health: Health,
    stretcher: Stretcher,
}

/// The nearest of `offered` to `wanted`. It tears only if `wanted` does, and every window has `Fifo`.
fn nearest_mode(wanted: PresentMode, offered: &[PresentMode]) -> PresentMode {
    let second = (wanted == PresentMode::Immediate).then_some(PresentMode::Mailbox);
    [wanted].into_iter().chain(second).find(|mode| offered.contains(mode)).unwrap_or(PresentMode::Fifo)
}

/// What the window's answers say of its swap chain.
#[derive(Debug, Default)]
struct Health {
    /// It must be made again before the next frame.
    is_outdated: bool,
    was_suboptimal: bool,
}

impl Health {
    /// The texture in `answer`, none if the frame is to be skipped, or why the device must be rebuilt.
    fn check(&mut self, answer: Acquired) -> Result<Option<wgpu::SurfaceTexture>, &'static str> {
        let was_suboptimal = std::mem::replace(&mut self.was_suboptimal, matches!(answer, Acquired::Suboptimal(_)));
        // Some drivers call every swap chain suboptimal, and making one takes longer than a frame.
        self.is_outdated = matches!(answer, Acquired::Outdated) || (self.was_suboptimal && !was_suboptimal);
        match answer {
            Acquired::Success(texture) | Acquired::Suboptimal(texture) => Ok(Some(texture)),
            Acquired::Timeout | Acquired::Occluded | Acquired::Outdated => Ok(None),
            Acquired::Lost => Err("the window's surface was lost"),
            Acquired::Validation => Err("the window's surface gave an error"),
        }
    }
}

impl SwapChain {
    /// The texture to draw the next frame on, if the window has one to give.
    fn acquire(&mut self, card: &Card, size: UVec2, mode: PresentMode) -> Option<wgpu::SurfaceTexture> {
        let config = &mut self.config;
        let wanted = (size.x, size.y, nearest_mode(mode, &self.modes));
        if std::mem::take(&mut self.health.is_outdated) || (config.width, config.height, config.present_mode) != wanted
        {
            (config.width, config.height, config.present_mode) = wanted;
            self.surface.configure(&card.device, config);
        }
        if card.failure().is_some() {
            return None;
        }
        self.health.check(self.surface.get_current_texture()).map_err(|cause| card.fail(cause)).ok()?
    }
}

impl GpuDevice {
    /// Shows `frame`, which this device has just drawn, in the window that it was opened for.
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
        adapter: &wgpu::Adapter,
        surface: wgpu::Surface<'static>,
        size: UVec2,
    ) -> Result<(), String> {
        let card = &self.planner.storage.card;
        let size = size.clamp(UVec2::ONE, UVec2::splat(card.limits.max_texture_dimension_2d));
        let mut config = surface.get_default_config(adapter, size.x, size.y).ok_or("it cannot draw in this window")?;
        let offered = surface.get_capabilities(adapter);
        let format = FORMATS.iter().find_map(|equals| offered.formats.iter().copied().find(|it| equals.contains(it)));
        config.format = format.ok_or_else(|| format!("the window's formats are all unusual: {:?}", offered.formats))?;
        config.present_mode = PresentMode::Fifo;
        surface.configure(&card.device, &config);
        let stretcher = Stretcher::new(card, &self.encoder.pipelines.piece_layout, config.format);
        if let Some(cause) = card.failure() {
            return Err(cause.to_owned());
        }
        self.swap_chain =
            Some(SwapChain { surface, config, modes: offered.present_modes, health: Health::default(), stretcher });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use backbuffer_draw::{Argb, Device, DrawList, ReferenceDevice};
    use backbuffer_geom::{IVec2, Moment, Vec2, irect, ivec2};
    use pollster::block_on;

    use super::*;
    use crate::read_back::read_back;
    use crate::targets::Piece;

    #[test]
    fn a_window_that_cannot_take_a_frame_skips_it_and_only_a_broken_one_fails() {
        for (answer, expected) in [
            (Acquired::Timeout, Ok(false)),
            (Acquired::Occluded, Ok(false)),
            (Acquired::Outdated, Ok(true)),
            (Acquired::Lost, Err(())),
            (Acquired::Validation, Err(())),
        ] {
            let mut health = Health::default();
            assert_eq!(health.check(answer).map(|_| health.is_outdated).map_err(drop), expected);
        }
    }

    #[test]
    fn a_missing_present_mode_gives_way_to_one_that_tears_no_more() {
        use PresentMode::{Fifo, FifoRelaxed, Immediate, Mailbox};
        assert_eq!(nearest_mode(Immediate, &[Fifo, Mailbox, Immediate]), Immediate);
        assert_eq!(nearest_mode(Immediate, &[Fifo, Mailbox]), Mailbox);
        assert_eq!(nearest_mode(Immediate, &[Fifo]), Fifo);
        assert_eq!([Mailbox, FifoRelaxed].map(|mode| nearest_mode(mode, &[Fifo, Immediate])), [Fifo; 2]);
    }

    /// A device whose textures are as small as WebGL 2 allows.
    fn small_device() -> Option<GpuDevice> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = block_on(instance.request_adapter(&Default::default())).ok();
        let Some(adapter) = adapter.filter(|adapter| GpuDevice::check(adapter).is_ok()) else {
            assert!(std::env::var("BACKBUFFER_REQUIRE_GPU").as_deref() != Ok("1"), "there is no graphics adapter");
            // The test harness would hide `eprintln!`.
            std::io::Write::write_all(&mut std::io::stderr(), b"no graphics adapter: presenting is NOT tested\n")
                .unwrap();
            return None;
        };
        let limits = wgpu::Limits::downlevel_webgl2_defaults();
        Some(block_on(GpuDevice::new(&adapter, limits, Box::new(ReferenceDevice))).unwrap())
    }

    #[test]
    fn a_frame_in_several_pieces_keeps_its_bytes_in_a_window_of_any_format() {
        let Some(mut device) = small_device() else { return };
        let color = |x: u32, y: u32| Argb(0xff00_0000 | (x % 256) << 16 | (x / 256) << 8 | (y * 50));
        let (art, frame) = (Image::from_fn(2100, 5, color).unwrap(), Image::new(2100, 5).unwrap());
        let mut list = DrawList::new();
        list.record(&frame, Moment::default(), |canvas| drop(canvas.sprite(&art, Vec2::ZERO)));
        device.render_frame(&list, &frame);
        let (card, pieces) = (device.card(), device.planner.storage.targets.current(&frame).unwrap());
        assert_eq!(pieces.len(), 2);
        let (window, place) = (irect(0, 0, 2040, 20), irect(7, 3, 2001, 13));
        for format in FORMATS[..2].concat() {
            let view = card.texture("window", format, window.size(), None, wgpu::TextureUsages::RENDER_ATTACHMENT);
            let mut stretcher = Stretcher::new(card, &device.encoder.pipelines.piece_layout, format);
            stretcher.draw(card, pieces, frame.bounds().size(), view.texture(), place);
            let shown = read_back(card, window, &[Piece { rect: window, view, ..pieces[0].clone() }]).unwrap();
            for at in (0..window.h).flat_map(|y| (0..window.w).map(move |x| ivec2(x, y))) {
                let inside = at - place.min();
                let source = ((inside.as_dvec2() + 0.5) * frame.size().as_dvec2() / place.size().as_dvec2()).as_uvec2();
                let is_bar = inside.cmplt(IVec2::ZERO).any() || inside.cmpge(place.size()).any();
                let [b, g, r, a] = if is_bar { 0xff00_0000 } else { color(source.x, source.y).0 }.to_le_bytes();
                let is_bgra = format.remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
                let expected = if is_bgra { [b, g, r, a] } else { [r, g, b, a] };
                assert_eq!(shown.pixel(at.x, at.y).unwrap().0.to_le_bytes(), expected, "{format:?} at {at}");
            }
        }
    }
}
