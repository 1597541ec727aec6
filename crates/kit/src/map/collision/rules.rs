//! Weighs what the game and the editor say about whether a thing is solid.

use backbuffer_assets::map::{Properties, Tile, Value};
use backbuffer_geom::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Sensor,
    OneWay,
    Solid,
    Absent,
}

/// The property for each role, in the order of [`Role`]. Of several that are true, the first counts.
const MARKS: [(&str, Role); 3] = [("sensor", Role::Sensor), ("one_way", Role::OneWay), ("solid", Role::Solid)];

#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub calls: Vec<(String, Role)>,
    pub shapes: Vec<(String, Vec<Vec2>)>,
    pub takes_marked: bool,
}

/// What is said about one shape, tile, object, layer or group.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    /// The latest of the calls that name it.
    call: Option<usize>,
    marks: [Option<bool>; 3],
    pub takes: bool,
}

impl Rules {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.calls.iter().map(|call| &*call.0).chain(self.shapes.iter().map(|shape| &*shape.0))
    }

    pub fn word(&self, names: &[&str], properties: &Properties) -> Word {
        let call = self.calls.iter().rposition(|(name, _)| names.contains(&&**name));
        let marks = MARKS.map(|(name, _)| mark(properties, name));
        let is_called = call.is_some_and(|call| self.calls[call].1 != Role::Absent);
        Word { call, marks, takes: is_called || self.takes_marked && marks.contains(&Some(true)) }
    }

    pub fn takes_tile(&self, tile: &Tile) -> bool {
        self.word(&[&tile.class], &tile.properties).takes
            || tile.shapes.iter().any(|shape| self.word(&[], &shape.properties).takes)
    }

    pub fn shape(&self, names: &[&str]) -> Option<&[Vec2]> {
        self.shapes.iter().rfind(|(name, _)| names.contains(&&**name)).map(|(_, corners)| &**corners)
    }

    /// The role that `words` give, nearest first, and the name in the call that overruled the editor, if one did.
    pub fn role(&self, words: impl Iterator<Item = Word> + Clone) -> (Role, Option<&str>) {
        if !words.clone().any(|word| word.takes) {
            return (Role::Absent, None);
        }
        let mut is_denied = [false; 4];
        for word in words {
            let call = word.call.map(|call| &self.calls[call]).filter(|&&(_, role)| !is_denied[role as usize]);
            if let Some((name, role)) = call.filter(|(_, role)| *role != Role::Solid) {
                return (*role, Some(name));
            }
            for ((_, role), mark) in MARKS.into_iter().zip(word.marks) {
                if mark == Some(true) && !is_denied[role as usize] {
                    return (role, None);
                }
                is_denied[role as usize] |= mark == Some(false);
            }
            if call.is_some() {
                break;
            }
            // What is not solid holds nothing from above either, but it may well be water.
            is_denied[Role::OneWay as usize] |= is_denied[Role::Solid as usize];
        }
        (if is_denied[Role::Solid as usize] { Role::Absent } else { Role::Solid }, None)
    }
}

/// LDtk capitalises names, and Tiled had only text before 0.16.
fn mark(properties: &Properties, name: &str) -> Option<bool> {
    match properties.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?.1 {
        Value::Bool(truth) => Some(*truth),
        Value::Text(text) => text.parse().ok(),
        _ => None,
    }
}
