//! Turns the window's events into the game's.

use backbuffer_geom::{DVec2, Vec2, dvec2, vec2};
use backbuffer_runtime::{Event, Key, MouseButton, Runner};
use winit::event::{DeviceEvent, ElementState, Ime, KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

use super::screen::Screen;
use super::{keys, layout, typing};

/// How many logical pixels of a touchpad's scrolling count as a notch of a wheel.
pub(super) const PIXELS_PER_NOTCH: f64 = 40.0;

#[derive(Default)]
pub(super) struct Controls {
    /// The pointer's place on the desktop, which stays true when the window moves or grows under it.
    pointer: Option<DVec2>,
    /// Its place in the picture, as last sent.
    sent: Option<Vec2>,
    modifiers: ModifiersState,
    /// The keys that the game was told are down.
    down: Vec<Key>,
    /// The finger that stands for the mouse: the first to touch.
    finger: Option<u64>,
    ever_focused: bool,
    /// The next wheel event is only the end of the notch before it.
    wheel_released: bool,
}

impl Controls {
    pub fn observe(&mut self, event: &DeviceEvent, screen: &Screen, runner: &mut Runner) {
        if let (DeviceEvent::MouseMotion { delta }, true) = (event, screen.is_capturing()) {
            runner.send(Event::MouseMotion(DVec2::from(*delta).as_vec2()));
        }
        // Under VNC and the like, an X11 wheel is buttons 4 to 7, and winit reports a notch for the release too.
        // Only the raw event that comes just before tells the two apart.
        self.wheel_released = cfg!(target_os = "linux")
            && matches!(event, DeviceEvent::Button { button: 4..=7, state: ElementState::Released });
    }

    pub fn translate(&mut self, event: &WindowEvent, screen: &Screen, runner: &mut Runner) {
        match *event {
            // winit makes up presses for the keys that are down when focus comes, such as the Tab of Alt+Tab.
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. }
                if !(is_synthetic && event.state.is_pressed()) =>
            {
                self.key(event, runner);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Ime(ref ime) => {
                // An input method that is composing keeps all keys to itself, their releases too.
                if matches!(ime, Ime::Preedit(text, _) if !text.is_empty()) {
                    self.down.drain(..).for_each(|key| runner.send(Event::KeyUp(key)));
                }
                typing::from_ime(ime).into_iter().for_each(|typed| runner.send_typed(typed));
            }
            WindowEvent::Touch(touch) => self.touch(touch, screen, runner),
            // X11 reports a new window as unfocused, and a game that pauses then must not start paused.
            WindowEvent::Focused(focused) if focused || self.ever_focused => {
                self.ever_focused = true;
                runner.send(Event::Focus(focused));
                self.finger = None;
                if focused {
                    layout::tell(runner);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Some(screen.origin() + dvec2(position.x, position.y));
                self.follow(screen, runner);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.follow(screen, runner);
                let button = keys::mouse_button(button);
                runner.send(if state.is_pressed() { Event::MouseDown(button) } else { Event::MouseUp(button) });
            }
            WindowEvent::MouseWheel { .. } if std::mem::take(&mut self.wheel_released) => {}
            // winit's signs say where the content goes, and ours where the view goes.
            WindowEvent::MouseWheel { delta, .. } => runner.send(Event::Wheel(
                Vec2::ZERO
                    - match delta {
                        MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                        MouseScrollDelta::PixelDelta(by) => {
                            (dvec2(by.x, by.y) / screen.scale_factor() / PIXELS_PER_NOTCH).as_vec2()
                        }
                    },
            )),
            _ => {}
        }
    }

    /// Tells the game if the pointer is over another part of the picture, whichever of the two has moved.
    pub fn follow(&mut self, screen: &Screen, runner: &mut Runner) {
        if let (Some(pointer), Some(letterbox)) = (self.pointer, screen.letterbox()) {
            let position = letterbox.to_picture(pointer - screen.origin());
            if !screen.is_capturing() && self.sent.replace(position) != Some(position) {
                runner.send(Event::MouseMove(position));
            }
        }
    }

    fn touch(&mut self, touch: Touch, screen: &Screen, runner: &mut Runner) {
        if touch.phase == TouchPhase::Started {
            self.finger.get_or_insert(touch.id);
        }
        if self.finger != Some(touch.id) {
            return;
        }
        self.pointer = Some(screen.origin() + dvec2(touch.location.x, touch.location.y));
        self.follow(screen, runner);
        match touch.phase {
            TouchPhase::Started => runner.send(Event::MouseDown(MouseButton::Left)),
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.finger = None;
                runner.send(Event::MouseUp(MouseButton::Left));
            }
        }
    }

    fn key(&mut self, event: &KeyEvent, runner: &mut Runner) {
        if let Some(typed) = typing::from_key(event, self.modifiers) {
            runner.send_typed(typed);
        }
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let Some(key) = keys::key(code).filter(|_| !event.repeat) else { return };
        let window = &mut runner.ctx.window;
        self.down.retain(|&down| down != key);
        if !event.state.is_pressed() {
            runner.send(Event::KeyUp(key));
        } else if window.fullscreen_keys && (key == Key::F11 || (key == Key::Enter && self.modifiers.alt_key())) {
            window.fullscreen = !window.fullscreen;
        } else {
            layout::learn(key, event, runner);
            self.down.push(key);
            runner.send(Event::KeyDown(key));
        }
    }
}
