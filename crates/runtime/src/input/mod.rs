//! The keyboard and mouse, as one tick sees them.

mod controls;
mod event;

use backbuffer_draw::Viewpoint;
use backbuffer_geom::{Time, Vec2, vec2};

pub use controls::{Button, Control, Key, MouseButton};
pub use event::{Event, TickInput};

/// The state of the keyboard and mouse in this tick.
#[derive(Clone, Debug)]
pub struct Input {
    /// The keys and mouse buttons that are down, in the order pressed.
    held: Vec<Control>,
    /// What went down (true) or came up (false) in this tick.
    edges: Vec<(Control, bool)>,
    /// The tick of each control's latest press that nobody has taken.
    untaken: Vec<(Control, u64)>,
    mouse: Option<Vec2>,
    motion: Vec2,
    wheel: Vec2,
    focused: bool,
    time: Time,
    screen: Vec2,
    pixel_art: bool,
}

impl Input {
    /// Whether a key, mouse button or [`Button`] is down.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.held.iter().any(|&held| control.covers(held))
    }

    /// Whether it went down in this tick, even if it is already up again.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.has_edge(control.into(), true)
    }

    /// Whether it came up in this tick. A [`Button`] is not released while another of its keys holds it.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        let kept_down = |&key: &Control| control.covers(key) && !self.has_edge(key, false);
        self.has_edge(control, false) && !self.held.iter().any(kept_down)
    }

    /// Whether it was pressed in this tick or the last `grace` seconds. Each press is given out once.
    ///
    /// A jump that is asked for just before landing then still happens.
    pub fn take_press(&mut self, control: impl Into<Control>, grace: f32) -> bool {
        let control = control.into();
        let oldest = self.time.tick.saturating_sub(self.time.ticks_in(grace));
        let waiting = self.untaken.len();
        self.untaken.retain(|&(pressed, tick)| !(control.covers(pressed) && tick >= oldest));
        self.untaken.len() < waiting
    }

    /// The direction of the arrows or WASD: -1, 0 or 1 on each axis, with y down.
    ///
    /// Diagonals keep both axes at full size, so that looking up does not slow a run.
    pub fn stick(&self) -> Vec2 {
        // A tap shorter than a tick still counts for one.
        let push = |button| f32::from(self.held(button) || self.pressed(button));
        vec2(push(Button::Right) - push(Button::Left), push(Button::Down) - push(Button::Up))
    }

    /// Where the pointer is, in the game's own pixels. Over the black bars it lies outside the picture.
    pub fn mouse(&self) -> Vec2 {
        self.mouse.unwrap_or_default()
    }

    /// The point of the world under the pointer, seen through `camera` on the whole screen.
    pub fn mouse_in(&self, camera: &impl Viewpoint) -> Vec2 {
        let to_screen = camera.view(self.screen, self.time.moment()).to_screen(self.screen, self.pixel_art);
        to_screen.inverse().transform_point2(self.mouse().as_dvec2()).as_vec2()
    }

    /// How far the pointer moved in this tick, in the game's own pixels.
    pub fn mouse_motion(&self) -> Vec2 {
        self.motion
    }

    /// How many notches the wheel turned in this tick. Positive is down the page, or to the right.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// Whether the window has the keyboard.
    pub fn focused(&self) -> bool {
        self.focused
    }

    fn has_edge(&self, control: Control, down: bool) -> bool {
        self.edges.iter().any(|edge| control.covers(edge.0) && edge.1 == down)
    }

    pub(crate) fn new(time: Time, screen: Vec2, pixel_art: bool) -> Self {
        let (held, edges, untaken) = Default::default();
        Self {
            held,
            edges,
            untaken,
            mouse: None,
            motion: Vec2::ZERO,
            wheel: Vec2::ZERO,
            focused: true,
            time,
            screen,
            pixel_art,
        }
    }

    pub(crate) fn set_time(&mut self, time: Time) {
        self.time = time;
    }

    /// Takes in an event, and says whether it changed anything: key repeats and stray releases do not.
    pub(crate) fn apply(&mut self, event: Event) -> bool {
        if let Some((control, down)) = event.edge() {
            return self.apply_edge(control, down);
        }
        match event {
            Event::MouseMove(position) => {
                let from = self.mouse.replace(position);
                self.motion += position - from.unwrap_or(position);
                from != Some(position)
            }
            Event::Wheel(notches) => {
                self.wheel += notches;
                true
            }
            Event::Focus(focused) => std::mem::replace(&mut self.focused, focused) != focused,
            _ => false,
        }
    }

    fn apply_edge(&mut self, control: Control, down: bool) -> bool {
        if self.held.contains(&control) == down {
            return false;
        }
        if down {
            self.held.push(control);
            self.untaken.retain(|press| press.0 != control);
            self.untaken.push((control, self.time.tick));
        } else {
            self.held.retain(|&held| held != control);
        }
        self.edges.push((control, down));
        true
    }

    /// The events that let go of everything.
    pub(crate) fn releases(&self) -> Vec<Event> {
        let release = |&control: &Control| match control {
            Control::Key(key) => Some(Event::KeyUp(key)),
            Control::Mouse(button) => Some(Event::MouseUp(button)),
            Control::Button(_) => None,
        };
        self.held.iter().filter_map(release).collect()
    }

    pub(crate) fn end_tick(&mut self) {
        self.edges.clear();
        (self.motion, self.wheel) = (Vec2::ZERO, Vec2::ZERO);
    }

    /// Keeps the presses of one scene from the next.
    pub(crate) fn forget_presses(&mut self) {
        self.untaken.clear();
    }
}
