//! The switches for a map's layers, and its collision shapes.

use std::collections::HashMap;

use backbuffer::assets::map::Shape;
use backbuffer::prelude::*;

use super::MARK;
use crate::subject::Subject;

#[rustfmt::skip]
const DIGITS: [Key; 10] = [
    Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5,
    Key::Digit6, Key::Digit7, Key::Digit8, Key::Digit9, Key::Digit0,
];

/// One key's worth: a layer, or in a world the layers of one name.
struct Switch {
    name: String,
    is_on: bool,
    /// Each with the index of its map.
    layers: Vec<(usize, LayerId)>,
}

pub struct Layers {
    switches: Vec<Switch>,
    page: usize,
}

impl Layers {
    pub fn of(subject: &Subject) -> Self {
        let (mut switches, mut by_name) = (Vec::<Switch>::new(), HashMap::new());
        for (index, (map, _)) in subject.maps().into_iter().enumerate() {
            for (id, layer) in map.layers() {
                let is_world = matches!(subject, Subject::World(_));
                let place =
                    if is_world { *by_name.entry(&layer.name).or_insert(switches.len()) } else { switches.len() };
                if place == switches.len() {
                    let indent = if layer.group.is_some() { "  " } else { "" };
                    switches.push(Switch { name: format!("{indent}{}", layer.name), is_on: false, layers: Vec::new() });
                }
                switches[place].is_on |= layer.visible;
                switches[place].layers.push((index, id));
            }
        }
        Self { switches, page: 0 }
    }

    fn pages(&self) -> usize {
        self.switches.len().div_ceil(DIGITS.len())
    }

    pub fn press(&mut self, key: Key, subject: &mut Subject) {
        if key == Key::Tab {
            self.page = (self.page + 1) % self.pages().max(1);
        }
        let Some(digit) = DIGITS.iter().position(|&digit| digit == key) else { return };
        let Some(switch) = self.switches.get_mut(self.page * DIGITS.len() + digit) else { return };
        switch.is_on ^= true;
        for &(index, id) in &switch.layers {
            subject.map_mut(index).into_iter().for_each(|map| map.set_visible(id, switch.is_on));
        }
    }

    pub fn help(&self) -> String {
        let heading = match self.pages() {
            0 => String::new(),
            1 => "C: collision shapes   Digits: layers\n".to_owned(),
            pages => {
                format!("C: collision shapes   Digits: layers   Tab: more layers ({} of {pages})\n", self.page + 1)
            }
        };
        let shown = self.switches.iter().skip(self.page * DIGITS.len()).zip("1234567890".chars());
        let line =
            |(it, key): (&Switch, char)| format!("\n{key} [{}] {:.60}", if it.is_on { 'x' } else { ' ' }, it.name);
        heading + &shown.map(line).collect::<String>()
    }
}

/// Outlines the shapes in view with lines of this width.
pub fn draw_shapes(canvas: &mut Canvas, subject: &Subject, width: f32) {
    for (map, position) in subject.maps() {
        canvas.scoped(|canvas| {
            canvas.translate(position);
            for shape in map.collision_shapes(canvas.visible_rect()) {
                match (&shape.shape, &shape.outline()[..]) {
                    (_, &[point]) => drop(canvas.circle(point, width * 3.0, MARK)),
                    (Shape::Polyline(_), points) => {
                        points.windows(2).for_each(|ends| drop(canvas.line(ends[0], ends[1], MARK).width(width)));
                    }
                    (_, corners) => drop(canvas.polygon(corners, MARK).outline(width)),
                }
            }
        });
    }
}
