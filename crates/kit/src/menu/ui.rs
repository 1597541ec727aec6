//! The items that a menu is made of.

use std::mem::{discriminant, replace};
use std::ops::RangeInclusive;

use backbuffer_geom::{Rect, Vec2};
use backbuffer_runtime::{Action, Context, Key, PadButton, Source, Typed};

use super::editor::Editor;
use super::item::{FieldView, Item, Kind, Node};
use super::steering::Act;
use super::{Menu, MenuEvent, Mode};

/// How long a binding row waits. A gamepad has no other way to back out, since any button may be bound.
const PATIENCE: f32 = 5.0;

/// Adds items to a menu, from top to bottom. Those with a value return whether the player changed it.
pub struct Ui<'a> {
    /// The game, for acting on a button at once.
    pub ctx: &'a mut Context,
    menu: &'a mut Menu,
    act: Act,
    items: Vec<Item>,
    /// Those of the innermost open row or column.
    nodes: Vec<Node>,
    is_enabled: bool,
    was_busy: bool,
    /// Whether the item that had the focus is still there.
    has_met_focus: bool,
    is_submitted: bool,
    asked_focus: Option<usize>,
}

impl<'a> Ui<'a> {
    pub(super) fn new(ctx: &'a mut Context, menu: &'a mut Menu, act: Act) -> Self {
        let (items, nodes, has_met_focus, is_submitted, asked_focus) = Default::default();
        let was_busy = menu.is_busy();
        if act.cancel {
            menu.event = Some(MenuEvent::Cancelled);
        }
        Self { ctx, menu, act, items, nodes, is_enabled: true, was_busy, has_met_focus, is_submitted, asked_focus }
    }

    pub(super) fn finish(self) -> (Vec<Item>, Node, Option<usize>) {
        if !self.has_met_focus {
            self.menu.mode = Mode::Browsing;
        }
        (self.items, Node::Column(self.nodes), self.asked_focus)
    }

    /// The input for the next item and where its value was, if it is the one that the player saw in focus.
    fn claim(&mut self, label: &str, kind: &Kind) -> Option<(Act, Rect)> {
        let (old, focus) = (&self.menu.items, self.menu.focus);
        let focused = old.get(focus).filter(|item| discriminant(&item.kind) == discriminant(kind))?;
        // Other items may have come or gone, or this one's words may have changed.
        let is_it = match self.items.len() == focus {
            true => focused.label == label || old.iter().all(|item| item.label != label),
            false => focused.label == label && old.iter().filter(|item| item.label == label).count() == 1,
        };
        let is_claimed = is_it && self.is_enabled && focused.is_enabled && !replace(&mut self.has_met_focus, true);
        is_claimed.then_some((self.act, focused.value_area))
    }

    fn add(&mut self, label: &str, kind: Kind) {
        let (area, value_area, is_hemmed_in) = Default::default();
        self.nodes.push(Node::Item(self.items.len()));
        self.items.push(Item {
            label: label.to_owned(),
            kind,
            is_enabled: self.is_enabled,
            area,
            value_area,
            is_hemmed_in,
        });
    }

    fn report(&mut self, has_happened: bool, event: MenuEvent) -> bool {
        self.menu.event = has_happened.then_some(event).or(self.menu.event);
        has_happened
    }

    /// Text, wrapped if it is long.
    pub fn label(&mut self, text: &str) {
        self.add(text, Kind::Label);
    }

    /// A label in the style's heading font and accent colour.
    pub fn heading(&mut self, text: &str) {
        self.add(text, Kind::Heading);
    }

    /// So many empty pixels.
    pub fn gap(&mut self, pixels: f32) {
        self.add("", Kind::Gap(pixels.max(0.0)));
    }

    /// A button. Returns whether it was pressed.
    pub fn button(&mut self, label: &str) -> bool {
        let is_pressed = self.claim(label, &Kind::Button).is_some_and(|(act, _)| act.confirm);
        self.add(label, Kind::Button);
        self.report(is_pressed, MenuEvent::Chosen)
    }

    /// A box that is on or off.
    pub fn toggle(&mut self, label: &str, is_on: &mut bool) -> bool {
        let flips = self.claim(label, &Kind::Toggle(false)).is_some_and(|(act, _)| act.confirm || act.sideways != 0);
        *is_on ^= flips;
        self.add(label, Kind::Toggle(*is_on));
        self.report(flips, MenuEvent::Changed)
    }

    /// A slider of 20 steps.
    pub fn slider(&mut self, label: &str, value: &mut f32, range: RangeInclusive<f32>) -> bool {
        let step = (f64::from(*range.end()) - f64::from(*range.start())) / 20.0;
        self.slide(label, value, range, step)
    }

    /// A slider that moves by `step`.
    pub fn slider_by(&mut self, label: &str, value: &mut f32, range: RangeInclusive<f32>, step: f32) -> bool {
        self.slide(label, value, range, step.into())
    }

    fn slide(&mut self, label: &str, value: &mut f32, range: RangeInclusive<f32>, step: f64) -> bool {
        let (start, end, before) = (f64::from(*range.start()), f64::from(*range.end()), *value);
        let (length, step) = (end - start, step.copysign(end - start));
        if let Some((act, area)) = self.claim(label, &Kind::Slider(0.0)) {
            let steps = match act.point {
                Some(point) if point.x >= area.w => Some((length / step).ceil()),
                Some(point) => Some((f64::from(point.x / area.w) * length / step).round()),
                // From between two steps, a key goes to the next of them.
                None => (act.sideways != 0)
                    .then(|| ((f64::from(before) - start) / step + 0.51 * f64::from(act.sideways)).round()),
            };
            let moved = steps.map(|steps| start + steps * step).filter(|moved| moved.is_finite());
            *value = moved.map_or(before, |moved| moved.max(start.min(end)).min(start.max(end)) as f32);
        }
        let share = (f64::from(*value) - start) / length;
        self.add(label, Kind::Slider(if share > 0.0 { share.min(1.0) as f32 } else { 0.0 }));
        self.report(value.to_bits() != before.to_bits(), MenuEvent::Changed)
    }

    /// One of several options, by its number. Going past the last comes back to the first.
    pub fn choice(&mut self, label: &str, chosen: &mut usize, options: &[impl AsRef<str>]) -> bool {
        let before = *chosen;
        if let Some((act, area)) = self.claim(label, &Kind::Choice(String::new(), 0.0)) {
            let is_on_left_arrow = act.point.is_some_and(|point| (-area.h..area.w / 3.0).contains(&point.x));
            let step = if is_on_left_arrow { -1 } else { act.sideways + i32::from(act.confirm) };
            if step != 0 && !options.is_empty() {
                *chosen =
                    (before.min(options.len()) as i64 + i64::from(step)).rem_euclid(options.len() as i64) as usize;
            }
        }
        let widest = options.iter().map(|option| self.menu.style.font.measure(option.as_ref()).x).fold(0.0, f32::max);
        self.add(label, Kind::Choice(options.get(*chosen).map_or("", AsRef::as_ref).to_owned(), widest));
        self.report(*chosen != before, MenuEvent::Changed)
    }

    /// A line of text that takes at most `limit` characters. The player opens it to type.
    pub fn text_field(&mut self, label: &str, text: &mut String, limit: usize) -> bool {
        let (before, claim) = (text.clone(), self.claim(label, &Kind::Field(FieldView::default())));
        let view = claim.and_then(|(act, area)| self.edit(text, limit, act, area));
        self.add(label, Kind::Field(view.unwrap_or_else(|| FieldView { text: text.clone(), ..FieldView::default() })));
        self.report(*text != before && !self.act.cancel, MenuEvent::Changed);
        *text != before
    }

    /// What the field shows, if it is open after this tick.
    fn edit(&mut self, text: &mut String, limit: usize, act: Act, area: Rect) -> Option<FieldView> {
        let mut editor = match replace(&mut self.menu.mode, Mode::Browsing) {
            Mode::Editing(editor) => editor,
            _ if self.report(act.confirm, MenuEvent::Chosen) => Editor::new(text),
            _ => return None,
        };
        let Kind::Field(FieldView { scroll, .. }) = self.menu.items[self.menu.focus].kind else { return None };
        let (input, font) = (&mut self.ctx.input, &self.menu.style.font);
        editor.settle(text);
        if let Some(point) = act.point.filter(|point| point.x >= 0.0) {
            editor.caret = font.layout(text, None).byte_at(Vec2::X * (point.x + scroll));
        }
        // The key that opens the field is not typed into it, even when it is held and repeats.
        let is_enter_stale = [Key::Enter, Key::NumpadEnter].iter().any(|&key| input.held(key) && !input.pressed(key));
        let (was_open, mut is_done) = (self.was_busy, self.was_busy && input.pressed(PadButton::South));
        for typed in input.typed().iter().filter(|_| was_open) {
            is_done |= *typed == Typed::Enter && !is_enter_stale;
            if !is_done {
                editor.apply(typed, text, limit);
            }
        }
        act.pad_step.into_iter().for_each(|step| editor.steer(step.direction, text, limit));
        if input.pressed(PadButton::West) {
            editor.apply(&Typed::Backspace, text, limit);
        }
        if act.cancel {
            *text = editor.original;
            return None;
        }
        if is_done {
            self.is_submitted = self.report(true, MenuEvent::Chosen);
            return None;
        }
        let view = editor.view(text);
        let layout = font.layout(&view.text, None);
        let (caret, room) = (layout.caret(view.caret?), area.w - 1.0);
        let scroll = scroll.min(layout.size().x - room).max(caret.x - room).min(caret.x).max(0.0);
        input.set_caret(self.menu.on_screen(caret.moved(area.min() - Vec2::X * scroll)));
        self.menu.mode = Mode::Editing(editor);
        Some(FieldView { scroll, ..view })
    }

    /// Shows what is bound to one of a player's actions, and binds the next press to it when it is chosen.
    pub fn binding(&mut self, label: &str, player: usize, action: impl Into<Action>) -> bool {
        let action = action.into();
        let pressed = self.claim(label, &Kind::Binding(String::new())).and_then(|(act, _)| self.listen(act));
        let input = &mut self.ctx.input;
        pressed.into_iter().for_each(|source| input.player(player).rebind(action, source));
        let (sources, has_pad) = (input.player(player).sources(action).to_vec(), input.player(player).pad().is_some());
        let first = |is_on_pad: bool| sources.iter().find(|source| source.is_on_pad() == is_on_pad);
        let shown = first(false).into_iter().chain(first(true).filter(|_| has_pad || first(false).is_none()));
        let names: Vec<_> = shown.map(|&source| input.label(source)).collect();
        self.add(label, Kind::Binding(if names.is_empty() { "-".to_owned() } else { names.join(" / ") }));
        self.report(pressed.is_some(), MenuEvent::Changed)
    }

    fn listen(&mut self, act: Act) -> Option<Source> {
        let Mode::Listening { seconds_left } = &mut self.menu.mode else {
            if self.report(act.confirm, MenuEvent::Chosen) {
                self.menu.mode = Mode::Listening { seconds_left: PATIENCE };
            }
            return None;
        };
        *seconds_left -= self.ctx.time.dt;
        let (is_late, pressed) = (*seconds_left <= 0.0, self.ctx.input.first_press());
        let gives_up = self.report(act.cancel || is_late || pressed == Some(Key::Escape.into()), MenuEvent::Cancelled);
        if gives_up || pressed.is_some() {
            self.menu.mode = Mode::Browsing;
        }
        pressed.filter(|_| !gives_up)
    }

    /// Puts the items that `items` adds side by side.
    pub fn row<R>(&mut self, items: impl FnOnce(&mut Self) -> R) -> R {
        self.group(Node::Row, items)
    }

    /// Puts the items that `items` adds one under another, as part of a row.
    pub fn column<R>(&mut self, items: impl FnOnce(&mut Self) -> R) -> R {
        self.group(Node::Column, items)
    }

    fn group<R>(&mut self, node: fn(Vec<Node>) -> Node, items: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::take(&mut self.nodes);
        let result = items(self);
        let inner = replace(&mut self.nodes, outer);
        self.nodes.push(node(inner));
        result
    }

    /// Unless `is_enabled`, the items that `items` adds are dim, and the focus passes over them.
    pub fn enabled<R>(&mut self, is_enabled: bool, items: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.is_enabled;
        self.is_enabled &= is_enabled;
        let result = items(self);
        self.is_enabled = outer;
        result
    }

    /// Whether the player asked to go back. Leaving a text field or a binding row does not count.
    pub fn cancelled(&self) -> bool {
        self.act.cancel && !self.was_busy
    }

    /// Whether the player closed a text field above this call with Enter, or with the gamepad's confirm button.
    pub fn submitted(&self) -> bool {
        self.is_submitted
    }

    /// Gives the focus to the item that was added last.
    pub fn focus_last(&mut self) {
        if self.items.last().is_some_and(Item::takes_focus) {
            self.asked_focus = Some(self.items.len() - 1);
        }
    }
}
