//! Drawing a menu as its last update left it.

use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::{Rect, rect, vec2};

use super::item::{FieldView, Item, Kind};
use super::layout::label_area;
use super::{Menu, MenuStyle, Mode};
use crate::{Align, DrawText, TextDraw};

/// Gives a [`Canvas`] its `menu` method.
pub trait DrawMenu {
    /// Draws a menu as its last update left it. It is in the screen's pixels, whatever the camera.
    fn menu(&mut self, menu: &Menu);
}

impl DrawMenu for Canvas {
    fn menu(&mut self, menu: &Menu) {
        let Menu { style, frame, items, scroll, .. } = menu;
        if items.is_empty() {
            return;
        }
        self.scoped(|canvas| {
            canvas.screen();
            canvas.scale(style.scale);
            style.panel.draw(canvas, frame.panel);
            if frame.most_scroll() > 0.0 {
                let (window, share) = (frame.window, frame.window.h / frame.height);
                let length = (window.h * share).max(4.0).round();
                let top = window.y + ((window.h - length) * scroll / frame.most_scroll()).round();
                canvas.rect(rect(window.right() + (style.margin.x / 2.0 - 1.0).floor(), top, 2.0, length), style.dim);
                canvas.clip(rect(frame.panel.x, window.y, frame.panel.w, window.h));
            }
            canvas.translate(menu.origin());
            let shown = Rect::new(frame.window.min() - menu.origin(), frame.window.size());
            for (index, item) in items.iter().enumerate().filter(|(_, item)| item.area.overlaps(shown)) {
                let is_focused = index == menu.focus && item.takes_focus();
                let color = match item.kind {
                    _ if !item.is_enabled => style.dim,
                    Kind::Heading => style.accent,
                    _ if is_focused => style.focused_text,
                    _ => style.text,
                };
                let accent = if item.is_enabled { style.accent } else { style.dim };
                let is_waiting = is_focused && matches!(menu.mode, Mode::Listening { .. });
                Painter { canvas, style, color, accent }.item(item, is_focused, is_waiting);
            }
        });
    }
}

struct Painter<'a> {
    canvas: &'a mut Canvas,
    style: &'a MenuStyle,
    color: Color,
    accent: Color,
}

impl Painter<'_> {
    fn text<'a>(&'a mut self, text: &'a str, area: Rect) -> TextDraw<'a> {
        let text = self.canvas.text(text, area).font(&self.style.font).color(self.color).anchor(vec2(0.0, 0.5));
        match self.style.shadow {
            Some(shadow) => text.shadow(shadow),
            None => text,
        }
    }

    /// Runs `draw` with all that lies left and right of `area` cut off.
    fn within(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        self.canvas.push();
        self.canvas.clip(rect(area.x, area.y - area.h, area.w, 3.0 * area.h));
        draw(self);
        self.canvas.pop();
    }

    fn item(&mut self, item: &Item, is_focused: bool, is_waiting: bool) {
        let (style, value, accent) = (self.style, item.value_area, self.accent);
        if !matches!(item.kind, Kind::Label | Kind::Heading | Kind::Gap(_)) {
            if is_focused { &style.focused_item } else { &style.item }.draw(self.canvas, item.area);
        }
        let (label, font) = (label_area(style, item), style.font_for(matches!(item.kind, Kind::Heading)));
        self.text(&item.label, label).font(font).wrap(label.w).align(if value.w > 0.0 {
            Align::Left
        } else {
            style.align
        });
        match &item.kind {
            Kind::Label | Kind::Heading | Kind::Gap(_) | Kind::Button => {}
            Kind::Toggle(is_on) => {
                style.well.draw(self.canvas, value);
                self.canvas.rect(value, self.color).outline(1.0);
                if *is_on {
                    self.canvas.rect(value.grown(-(value.h / 4.0).floor()), accent);
                }
            }
            Kind::Slider(share) => {
                let (inset, knob) = ((value.h * 0.3).floor(), (value.h / 2.0).floor());
                let track = rect(value.x, value.y + inset, value.w, value.h - 2.0 * inset);
                let along = ((value.w - knob) * share).round();
                style.well.draw(self.canvas, track);
                self.canvas.rect(Rect { w: along, ..track }, accent);
                self.canvas.rect(rect(value.x + along, value.y, knob, value.h), self.color);
            }
            Kind::Choice(option, _) => {
                let (reach, middle) = ((value.h * 0.4).round(), value.center().y.floor() - 0.5);
                for (tip, back) in [(value.x, value.x + reach + 1.0), (value.right(), value.right() - reach - 1.0)] {
                    let corners =
                        [vec2(tip, middle), vec2(back, middle - reach - 0.5), vec2(back, middle + reach + 0.5)];
                    self.canvas.polygon(&corners, if is_focused { accent } else { style.dim });
                }
                self.within(rect(value.x + reach, value.y, value.w - 2.0 * reach, value.h), |this| {
                    drop(this.text(option, value).align(Align::Center))
                });
            }
            Kind::Field(view) => {
                style.well.draw(self.canvas, value.grown(2.0));
                self.within(value, |this| this.field(view, value));
            }
            Kind::Binding(_) if is_waiting => drop(self.text(&style.prompt, value).align(Align::Right).color(accent)),
            Kind::Binding(keys) => {
                let align = if style.font.measure(keys).x > value.w { Align::Left } else { Align::Right };
                self.within(Rect { w: value.w + 1.0, ..value }, |this| drop(this.text(keys, value).align(align)));
            }
        }
    }

    fn field(&mut self, view: &FieldView, area: Rect) {
        let area = area.moved(vec2(-view.scroll, 0.0));
        self.text(&view.text, area);
        let Some(caret) = view.caret else { return };
        let layout = self.style.font.layout(&view.text, None);
        let [from, to, caret] =
            [view.composed.start, view.composed.end, caret].map(|byte| area.x + layout.caret(byte).x);
        self.canvas.rect(rect(from.min(to), area.bottom(), (to - from).abs(), 1.0), self.accent);
        self.canvas.rect(rect(caret, area.y - 1.0, 1.0, area.h + 2.0), self.accent);
    }
}
