//! The game's part of a web page: the picture at the back, then a clear canvas that takes the input, then messages.

use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Document, HtmlCanvasElement, HtmlElement, UrlSearchParams};

/// The style of a part that covers the stage.
pub const FILLING: &str = "position:absolute;left:0;top:0;width:100%;height:100%;";

const STAGE: &str = "backbuffer";
const PICTURE: &str = "backbuffer-picture";

pub fn window() -> web_sys::Window {
    web_sys::window().expect_throw("a game runs in a page, and not in a worker")
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// The value of `name` in the page's address.
pub fn parameter(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// Whether the player has done something, `just_now` or ever. A browser that does not say is given the benefit.
pub fn has_gesture(just_now: bool) -> bool {
    let names = ["navigator", "userActivation", if just_now { "isActive" } else { "hasBeenActive" }];
    let answer =
        names.into_iter().try_fold(window().into(), |object, name| js_sys::Reflect::get(&object, &name.into()));
    answer.ok().and_then(|answer| answer.as_bool()) != Some(false)
}

/// A new element that is not yet in the page.
pub fn element<T: JsCast>(tag: &str, style: &str) -> T {
    let element: HtmlElement = document().create_element(tag).unwrap_throw().unchecked_into();
    element.style().set_css_text(style);
    element.unchecked_into()
}

/// The element that holds the game: the page's own, or else one that covers the page.
pub fn stage() -> HtmlElement {
    document().get_element_by_id(STAGE).map(JsCast::unchecked_into).unwrap_or_else(|| {
        let stage: HtmlElement = element("div", "position:fixed;inset:0;overflow:hidden;background:#000");
        stage.set_id(STAGE);
        document().body().unwrap_throw().append_child(&stage).unwrap_throw();
        stage
    })
}

/// Shows `canvas` in place of that of the device before.
pub fn show_picture(canvas: &HtmlCanvasElement) {
    if let Some(old) = document().get_element_by_id(PICTURE) {
        old.remove();
    }
    canvas.set_id(PICTURE);
    canvas.style().set_css_text(FILLING);
    stage().prepend_with_node_1(canvas).unwrap_throw();
}

/// Puts `text` under a game that has stopped, with a link that starts it again.
pub fn say(text: &str) {
    let style = "position:absolute;left:0;right:0;bottom:0;max-height:80%;overflow:auto;padding:1em;\
        white-space:pre-wrap;font:16px monospace;color:#fff;background:#000c";
    let (message, link): (HtmlElement, HtmlElement) = (element("div", style), element("a", "color:#9cf"));
    message.set_id("backbuffer-message");
    message.set_text_content(Some(&format!("{text}\n")));
    link.set_text_content(Some("Start again"));
    link.set_attribute("href", "").unwrap_throw();
    message.append_child(&link).unwrap_throw();
    stage().append_child(&message).unwrap_throw();
    document().exit_pointer_lock();
}
