//! Offers the window's events to the overlay, before the game gets them.

use backbuffer_geom::{Vec2, dvec2};
use backbuffer_runtime::{Key, Session};
use winit::event::{MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::controls::PIXELS_PER_NOTCH;
use super::keys;
use super::screen::Screen;
use crate::overlay::{Overlay, Press};

#[derive(Default)]
pub(super) struct Tools {
    /// In the window's pixels.
    pointer: Vec2,
    with_shift: bool,
    /// The keys whose presses the game did not get.
    taken: Vec<Key>,
}

impl Tools {
    /// Whether the overlay has used `event` up.
    pub fn take(&mut self, event: &WindowEvent, overlay: &mut Overlay, screen: &Screen, session: &mut Session) -> bool {
        let Some(glass) = screen.glass() else { return false };
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                let PhysicalKey::Code(code) = event.physical_key else { return false };
                let Some(key) = keys::key(code) else { return false };
                let was_taken = self.taken.contains(&key);
                if !event.state.is_pressed() {
                    self.taken.retain(|&taken| taken != key);
                    return was_taken;
                }
                // A key that the game saw go down stays the game's until it comes up.
                let press = Press { key, is_repeat: event.repeat, with_shift: self.with_shift };
                let is_taken = !is_synthetic && (was_taken || !event.repeat) && overlay.press(press, session);
                self.taken.extend((is_taken && !was_taken).then_some(key));
                return is_taken;
            }
            WindowEvent::ModifiersChanged(modifiers) => self.with_shift = modifiers.state().shift_key(),
            WindowEvent::Focused(false) => overlay.let_go(),
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = dvec2(position.x, position.y).as_vec2();
                overlay.point(self.pointer, glass, session);
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } if !screen.is_capturing() => {
                return overlay.click(state.is_pressed(), self.pointer, glass, session);
            }
            WindowEvent::Touch(touch) => {
                let at = dvec2(touch.location.x, touch.location.y).as_vec2();
                match touch.phase {
                    TouchPhase::Moved => overlay.point(at, glass, session),
                    phase => return overlay.click(phase == TouchPhase::Started, at, glass, session),
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                return overlay.scroll(match delta {
                    MouseScrollDelta::LineDelta(_, notches) => -notches,
                    MouseScrollDelta::PixelDelta(by) => (-by.y / screen.scale_factor() / PIXELS_PER_NOTCH) as f32,
                });
            }
            _ => {}
        }
        false
    }
}
