//! A window on a desktop. In a browser, `tab.rs` takes its place.

use std::num::NonZeroU32;
use std::sync::Arc;

use backbuffer_draw::{Filter, Image};
use backbuffer_geom::{DVec2, UVec2, dvec2};
use backbuffer_runtime::{Context, Window as Wish};
use softbuffer::{SoftBufferError, Surface};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::error::OsError;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window};

use super::enlarge::Enlarger;
use super::fullscreen::fullscreen;
use super::letterbox::Letterbox;

/// The longest side that X11 and the other systems are sure to take.
const LONGEST_SIDE: u32 = 16_384;

pub fn open(event_loop: &ActiveEventLoop, ctx: &Context) -> Result<Window, OsError> {
    let (wish, picture, pixel_art) = (&ctx.window, ctx.size().as_uvec2(), ctx.is_pixel_art());
    let attributes = Window::default_attributes()
        .with_title(title(wish))
        .with_window_icon(icon(wish))
        .with_inner_size(wish.size.map_or_else(|| first_size(event_loop, picture, pixel_art), logical))
        .with_resizable(wish.resizable)
        .with_fullscreen(fullscreen(event_loop, None, wish));
    event_loop.create_window(attributes)
}

pub fn set_title(window: &Window, wish: &Wish) {
    window.set_title(&title(wish));
}

pub fn set_icon(window: &Window, wish: &Wish) {
    window.set_window_icon(icon(wish));
}

pub fn size(window: &Window) -> UVec2 {
    <[u32; 2]>::from(window.inner_size()).into()
}

/// Whether it has happened at once, so that no event will follow.
pub fn set_size(window: &Window, size: UVec2) -> bool {
    window.request_inner_size(logical(size)).is_some()
}

pub fn set_fullscreen(event_loop: &ActiveEventLoop, window: &Window, wish: &Wish) {
    window.set_fullscreen(fullscreen(event_loop, Some(window), wish));
}

pub fn is_fullscreen(window: &Window) -> bool {
    window.fullscreen().is_some()
}

/// A hidden window goes on ticking.
pub fn is_asleep() -> bool {
    false
}

/// Pixel art opens at the largest whole scale that leaves room around it, and other games at their own size.
fn first_size(event_loop: &ActiveEventLoop, picture: UVec2, pixel_art: bool) -> Size {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let monitor = monitor.filter(|monitor| monitor.size().height > 1);
    let (desktop, density) = monitor.map_or((PhysicalSize::new(1280, 720), 1.0), |it| (it.size(), it.scale_factor()));
    let room = (dvec2(desktop.width.into(), desktop.height.into()) / picture.as_dvec2()).min_element();
    let scale = if pixel_art { (room * 0.8).floor().max(1.0) } else { density };
    let size = (picture.as_dvec2() * if scale <= room { scale } else { room * 0.9 }).max(DVec2::ONE);
    PhysicalSize::new(size.x, size.y).into()
}

fn logical(size: UVec2) -> Size {
    let size = size.clamp(UVec2::ONE, UVec2::splat(LONGEST_SIDE));
    LogicalSize::new(size.x, size.y).into()
}

/// winit panics on X11 if a title holds a NUL.
fn title(wish: &Wish) -> String {
    wish.title.replace('\0', "")
}

fn icon(wish: &Wish) -> Option<Icon> {
    let image = wish.icon.as_ref()?;
    Icon::from_rgba(image.to_rgba(), image.width(), image.height()).ok()
}

/// Shows frames from main memory.
pub struct Copier {
    window: Arc<Window>,
    /// There is none while a graphics card has the window.
    surface: Option<Surface<Arc<Window>, Arc<Window>>>,
    enlarger: Enlarger,
}

impl Copier {
    pub fn new(window: Arc<Window>, threads: usize) -> Self {
        Self { window, surface: None, enlarger: Enlarger::new(threads) }
    }

    /// Leaves the window to a graphics card.
    pub fn let_go(&mut self) {
        self.surface = None;
    }

    pub fn show(&mut self, frame: &Image, letterbox: Letterbox, filter: Filter) -> Result<(), SoftBufferError> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => none.insert(Surface::new(&softbuffer::Context::new(self.window.clone())?, self.window.clone())?),
        };
        let [width, height] = letterbox.window.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        surface.resize(width, height)?;
        let mut buffer = surface.buffer_mut()?;
        self.enlarger.fill(&mut buffer, &frame.pixels(), letterbox, filter);
        self.window.pre_present_notify();
        buffer.present()
    }
}
