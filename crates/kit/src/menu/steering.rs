//! Moving the focus and scrolling, by the layout that the player is looking at.

use backbuffer_geom::Vec2;
use backbuffer_runtime::{Input, MouseButton};

use super::controls::{Commands, Step};
use super::item::Kind;
use super::{Menu, MenuEvent, Mode, focus};

/// How far a press may move and still be a click, before the style's scale.
const SLOP: f32 = 4.0;
/// Lines scrolled by a notch of the wheel, or by a key where no item is near.
const SCROLLED_LINES: f32 = 3.0;

/// What this tick's input asks of the focused item.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Act {
    pub confirm: bool,
    pub cancel: bool,
    pub sideways: i32,
    /// Where it was clicked or is being dragged, from the corner of its value.
    pub point: Option<Vec2>,
    /// A gamepad's direction, in a text field.
    pub pad_step: Option<Step>,
}

/// What a held pointer is doing.
#[derive(Clone, Copy, Debug)]
pub(super) enum Grab {
    /// It went down here, on the focused item or not, and may yet be a click.
    Press {
        start: Vec2,
        is_on_focus: bool,
    },
    Slider,
    /// The scroll is `base`, and `rate` more for each pixel down.
    Scroll {
        base: f32,
        rate: f32,
    },
}

impl Menu {
    pub(super) fn steer(&mut self, input: &Input, commands: Commands) -> Act {
        let (before, mut act) = (self.focus, Act { cancel: commands.cancel, ..Act::default() });
        let pointer = input.mouse() / self.style.scale;
        let is_on_focus = self.item_at(pointer) == Some(self.focus);
        let clicks_away = input.pressed(MouseButton::Left) && !is_on_focus;
        match &self.mode {
            Mode::Browsing => act.confirm = commands.confirm,
            Mode::Listening { .. } => {
                self.controls.let_go();
                // A click anywhere else binds the mouse's button.
                return Act { cancel: clicks_away && self.item_at(pointer).is_some(), ..Act::default() };
            }
            // The keys belong to the input method.
            Mode::Editing(editor) if editor.is_composing() && !clicks_away => return Act::default(),
            Mode::Editing(_) => {
                act.pad_step = commands.step.filter(|step| step.is_on_pad());
                let leaves = commands.step.is_some_and(|step| !step.is_on_pad() && step.direction.y != 0);
                if leaves || clicks_away || commands.tab != 0 {
                    self.mode = Mode::Browsing;
                }
            }
        }
        if !self.is_busy() {
            if commands.tab != 0 {
                let next = focus::in_order(&self.items, self.focus, commands.tab);
                self.go_to(next.or(focus::at_end(&self.items, commands.tab)));
            }
            act.sideways = commands.step.map_or(0, |step| self.step(step));
        }
        self.scroll_to(self.scroll + input.wheel().y * SCROLLED_LINES * self.style.font.line_height());
        self.point(input, pointer, commands.pointer_moved, &mut act);
        if self.focus != before {
            self.event = Some(MenuEvent::Moved);
        }
        act
    }

    /// Follows a direction, or returns it if it is for the focused item.
    fn step(&mut self, Step { direction, is_repeat, .. }: Step) -> i32 {
        let Some(here) = self.items.get(self.focus) else { return 0 };
        if direction.x != 0 {
            let next = focus::towards(&self.items, self.focus, 0, direction.x).filter(|_| !here.takes_sideways());
            // A held key would make a toggle flicker.
            let is_taken = next.is_none() && (here.takes_sideways() || !is_repeat);
            self.go_to(next);
            return if is_taken { direction.x } else { 0 };
        }
        // Long labels lie between items, or past the last, and must be read on the way.
        let next = focus::towards(&self.items, self.focus, 1, direction.y);
        let (stride, window) = (SCROLLED_LINES * self.style.font.line_height(), self.frame.window.h);
        let is_far = next.map(|next| self.items[next].area).is_none_or(|area| match direction.y {
            1 => area.y > self.scroll + window + stride,
            _ => area.bottom() < self.scroll - stride,
        });
        if !(is_far && self.scroll_to(self.scroll + stride * direction.y as f32)) {
            self.go_to(next.or(focus::at_end(&self.items, direction.y).filter(|_| !is_repeat)));
        }
        0
    }

    fn go_to(&mut self, item: Option<usize>) {
        if let Some(item) = item {
            (self.focus, self.grab) = (item, None);
            self.reveal_focus();
        }
    }

    /// Scrolls the focused item into view, and with the first or last item whatever fits beyond it.
    pub(super) fn reveal_focus(&mut self) {
        let Some(area) = self.items.get(self.focus).map(|item| item.area) else { return };
        let wish = match [-1, 1].map(|step| focus::in_order(&self.items, self.focus, step)) {
            [None, _] => 0.0,
            [_, None] => self.frame.most_scroll(),
            _ => self.scroll,
        };
        self.scroll_to(wish.max(area.bottom() - self.frame.window.h).min(area.y));
    }

    /// Whether it moved.
    fn scroll_to(&mut self, scroll: f32) -> bool {
        let scroll = scroll.min(self.frame.most_scroll()).max(0.0);
        std::mem::replace(&mut self.scroll, scroll) != scroll
    }

    fn item_at(&self, pointer: Vec2) -> Option<usize> {
        let inside = self.frame.window.contains(pointer).then(|| pointer - self.origin())?;
        self.items.iter().position(|item| item.takes_focus() && item.area.contains(inside))
    }

    /// A click counts when it ends on the item where it began, so that a finger can drag the menu instead.
    fn point(&mut self, input: &Input, pointer: Vec2, has_moved: bool, act: &mut Act) {
        let (under, frame) = (self.item_at(pointer), self.frame);
        let is_pressed = input.pressed(MouseButton::Left) && frame.panel.contains(pointer);
        if is_pressed || has_moved && self.grab.is_none() && !self.is_busy() {
            self.focus = under.unwrap_or(self.focus);
        }
        let Some(item) = self.items.get(self.focus) else { return };
        let on_value = pointer - self.origin() - item.value_area.min();
        if is_pressed {
            self.grab = Some(match item.kind {
                Kind::Slider(_) if under.is_some() && on_value.x >= -SLOP => Grab::Slider,
                _ if pointer.x >= frame.window.right() => {
                    let rate = frame.height / frame.window.h;
                    Grab::Scroll { base: -frame.window.y * rate - frame.window.h / 2.0, rate }
                }
                _ => Grab::Press { start: pointer, is_on_focus: under.is_some() },
            });
        }
        // Losing the window's focus releases the button too.
        let is_lifted = input.released(MouseButton::Left) && input.focused();
        match self.grab {
            // In the tick of a release, the pointer may already have gone on.
            Some(Grab::Slider | Grab::Scroll { .. }) if !is_pressed && !input.held(MouseButton::Left) => {}
            Some(Grab::Slider) => act.point = Some(on_value),
            Some(Grab::Scroll { base, rate }) => drop(self.scroll_to(base + rate * pointer.y)),
            Some(Grab::Press { start, .. }) if (pointer.y - start.y).abs() > SLOP && frame.most_scroll() > 0.0 => {
                self.grab = Some(Grab::Scroll { base: self.scroll + start.y, rate: -1.0 });
                self.scroll_to(self.scroll + start.y - pointer.y);
            }
            Some(Grab::Press { is_on_focus: true, .. }) if is_lifted && under == Some(self.focus) => {
                act.confirm = true;
                act.point = Some(on_value).filter(|_| !matches!(item.kind, Kind::Slider(_)));
            }
            _ => {}
        }
        self.grab.take_if(|_| !input.held(MouseButton::Left));
    }
}
