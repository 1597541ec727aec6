//! What takes the place of `desktop.rs` in a browser, where the page decides the window's size.

use std::sync::Arc;

use backbuffer_draw::{Filter, Image};
use backbuffer_geom::{UVec2, dvec2};
use backbuffer_runtime::{Context, Window as Wish};
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};
use winit::error::OsError;
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

use super::letterbox::Letterbox;
use crate::host::page;

pub fn open(event_loop: &ActiveEventLoop, ctx: &Context) -> Result<Window, OsError> {
    let canvas: HtmlCanvasElement = page::element("canvas", &format!("{}outline:0;touch-action:none", page::FILLING));
    let _ = page::stage().append_child(&canvas);
    let attributes = Window::default_attributes().with_canvas(Some(canvas)).with_active(false);
    let window = event_loop.create_window(attributes)?;
    // Only now does winit listen.
    window.focus_window();
    set_title(&window, &ctx.window);
    set_icon(&window, &ctx.window);
    set_fullscreen(event_loop, &window, &ctx.window);
    Ok(window)
}

pub fn set_title(_: &Window, wish: &Wish) {
    page::document().set_title(&wish.title);
}

pub fn set_icon(_: &Window, wish: &Wish) {
    let as_address = |icon: &Image| {
        let sheet = Sheet::new()?;
        sheet.put(&icon.to_rgba(), icon.size().as_uvec2())?;
        sheet.canvas.to_data_url()
    };
    let link = page::document().query_selector("link[rel=icon]");
    if let (Ok(Some(link)), Some(Ok(address))) = (link, wish.icon.as_ref().map(as_address)) {
        let _ = link.set_attribute("href", &address);
    }
}

/// While Chrome imitates a phone, it gives winit a size in the page's pixels and not the screen's.
pub fn size(window: &Window) -> UVec2 {
    let (stage, density) = (page::stage(), window.scale_factor());
    let rough = dvec2(stage.client_width().into(), stage.client_height().into()) * density;
    let exact = UVec2::from(<[u32; 2]>::from(window.inner_size()));
    if exact.as_dvec2().abs_diff_eq(rough, density + 1.0) { exact } else { rough.round().as_uvec2() }
}

pub fn set_size(_: &Window, _: UVec2) -> bool {
    false
}

/// Marks a stage that is to fill the screen at the player's next key, click or touch. Browsers allow it no sooner.
const WAITS_FOR_FULLSCREEN: &str = "data-waits-for-fullscreen";

pub fn set_fullscreen(_: &ActiveEventLoop, _: &Window, wish: &Wish) {
    let _ = page::stage().toggle_attribute_with_force(WAITS_FOR_FULLSCREEN, wish.fullscreen);
    if !wish.fullscreen && page::document().fullscreen_element().is_some() {
        page::document().exit_fullscreen();
    }
}

pub fn is_fullscreen(_: &Window) -> bool {
    page::document().fullscreen_element().is_some() || page::stage().has_attribute(WAITS_FOR_FULLSCREEN)
}

/// Does what has had to wait for the player. winit's own fullscreen would enlarge only its canvas, which is clear.
pub fn catch_up() {
    let stage = page::stage();
    if stage.has_attribute(WAITS_FOR_FULLSCREEN) && page::has_gesture(true) {
        let _ = (stage.remove_attribute(WAITS_FOR_FULLSCREEN), stage.request_fullscreen());
    }
}

/// A hidden page gets few frames or none. The page is asked, as winit misses the return of one hidden at its start.
pub fn is_asleep() -> bool {
    page::document().hidden()
}

/// A canvas for pixels from main memory.
struct Sheet {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
}

impl Sheet {
    fn new() -> Result<Self, JsValue> {
        let canvas: HtmlCanvasElement = page::element("canvas", "");
        let context = canvas.get_context("2d")?.ok_or("the browser gives no canvas")?.unchecked_into();
        Ok(Self { canvas, context })
    }

    fn put(&self, rgba: &[u8], size: UVec2) -> Result<(), JsValue> {
        if [self.canvas.width(), self.canvas.height()] != size.to_array() {
            self.canvas.set_width(size.x);
            self.canvas.set_height(size.y);
        }
        self.context.put_image_data(&ImageData::new_with_u8_clamped_array(Clamped(rgba), size.x)?, 0.0, 0.0)
    }
}

/// Shows frames from main memory at their own size, and has the browser enlarge them.
pub struct Copier {
    window: Arc<Window>,
    sheet: Option<Sheet>,
    style: String,
    rgba: Vec<u32>,
}

impl Copier {
    pub fn new(window: Arc<Window>, _: usize) -> Self {
        Self { window, sheet: None, style: String::new(), rgba: Vec::new() }
    }

    /// Leaves the window to a graphics card.
    pub fn let_go(&mut self) {
        self.sheet = None;
    }

    pub fn show(&mut self, frame: &Image, letterbox: Letterbox, filter: Filter) -> Result<(), String> {
        let in_words = |thrown: JsValue| format!("{thrown:?}");
        // A card may have taken the page and failed before it showed a frame.
        let sheet = match self.sheet.take() {
            Some(sheet) if sheet.canvas.is_connected() => sheet,
            _ => {
                let sheet = Sheet::new().map_err(in_words)?;
                page::show_picture(&sheet.canvas);
                self.style.clear();
                sheet
            }
        };
        let sheet = self.sheet.insert(sheet);
        let [origin, size] = [letterbox.origin, letterbox.size].map(|it| it.as_dvec2() / self.window.scale_factor());
        let rendering = if filter == Filter::Nearest { "pixelated" } else { "auto" };
        let place = format!("left:{}px;top:{}px;width:{}px;height:{}px", origin.x, origin.y, size.x, size.y);
        let style = format!("position:absolute;{place};image-rendering:{rendering}");
        if style != self.style {
            sheet.canvas.style().set_css_text(&style);
            self.style = style;
        }
        let pixels = frame.pixels();
        self.rgba.clear();
        for y in 0..letterbox.picture.y as usize {
            self.rgba.extend(pixels.row(y).iter().map(|argb| argb.swap_bytes() >> 8 | 0xFF00_0000));
        }
        sheet.put(bytemuck::cast_slice(&self.rgba), letterbox.picture).map_err(in_words)
    }
}
