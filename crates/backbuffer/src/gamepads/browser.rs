//! A browser's pads: the real ones, and one in the page that shows from the first touch until a key is pressed.

use std::sync::mpsc::Sender;

use backbuffer_geom::{Vec2, dvec2};
use web_sys::HtmlElement;
use winit::event::{TouchPhase, WindowEvent};

use super::standard::Pads;
use super::touch::{Fingers, parts};
use super::{DeviceId, Report, State};
use crate::host::page;

/// No real pad has this number.
const DEVICE: DeviceId = DeviceId::MAX;

pub(crate) struct BrowserPads {
    reports: Sender<Report>,
    real: Option<Pads>,
    fingers: Fingers,
    /// One for each part, while the pad shows.
    elements: Vec<HtmlElement>,
}

impl BrowserPads {
    pub(super) fn new(reports: Sender<Report>) -> Self {
        Self { real: Pads::open(&reports), reports, fingers: Fingers::default(), elements: Vec::new() }
    }

    pub(super) fn poll(&mut self) {
        self.real.iter_mut().for_each(|real| real.poll(&self.reports));
    }

    /// Whether the pad in the page has used `event` up.
    pub fn take(&mut self, event: &WindowEvent, density: f64) -> bool {
        let is_shown = !self.elements.is_empty();
        let size = || dvec2(page::stage().client_width().into(), page::stage().client_height().into()).as_vec2();
        let is_taken = match *event {
            WindowEvent::Touch(touch) if is_shown => {
                let at = (dvec2(touch.location.x, touch.location.y) / density).as_vec2();
                match touch.phase {
                    TouchPhase::Started => self.fingers.land(touch.id, at, size()),
                    TouchPhase::Moved => self.fingers.slide(touch.id, at, size()),
                    TouchPhase::Ended | TouchPhase::Cancelled => self.fingers.lift(touch.id),
                }
            }
            WindowEvent::Touch(_) => {
                self.elements = parts(size()).map(|part| element(part.label)).into();
                false
            }
            WindowEvent::Resized(_) if is_shown => false,
            WindowEvent::KeyboardInput { .. } if is_shown => {
                self.elements.drain(..).for_each(|element| element.remove());
                self.fingers = Fingers::default();
                let _ = self.reports.send(Report::Gone(DEVICE));
                return false;
            }
            _ => return false,
        };
        let _ = self.reports.send(Report::State(DEVICE, self.fingers.state()));
        self.arrange(self.fingers.state(), size());
        is_taken
    }

    fn arrange(&self, state: State, size: Vec2) {
        for (part, element) in parts(size).iter().zip(&self.elements) {
            let (Vec2 { x, y }, side) = (part.center - part.radius, part.radius * 2.0);
            let shade = if part.button.is_some_and(|button| state.holds(button)) { "#fff8" } else { "#8884" };
            element.style().set_css_text(&format!(
                "position:absolute;left:{x}px;top:{y}px;width:{side}px;height:{side}px;border-radius:50%;\
                background:{shade};box-shadow:inset 0 0 0 2px #fff6;color:#fffa;text-align:center;\
                font:{}px/{side}px sans-serif;pointer-events:none;user-select:none",
                part.radius
            ));
        }
    }
}

fn element(label: &str) -> HtmlElement {
    let element: HtmlElement = page::element("div", "");
    element.set_class_name("backbuffer-touch");
    element.set_text_content(Some(label));
    let _ = page::stage().append_child(&element);
    element
}
