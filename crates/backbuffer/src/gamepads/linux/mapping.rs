//! How a device's keys and axes become the standard layout.

use std::collections::{BTreeMap, BTreeSet};

use backbuffer_runtime::{PadAxis, PadButton};

use super::super::State;

/// What the kernel says of a device.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub name: String,
    pub bus: u16,
    pub vendor: u16,
    pub product: u16,
    pub version: u16,
    pub is_sensor: bool,
    pub keys: BTreeSet<u16>,
    /// The least and the greatest value of each.
    pub axes: BTreeMap<u16, [i32; 2]>,
}

/// The keys that are down, and the axes whose values are known.
#[derive(Clone, Debug, Default)]
pub struct Raw {
    pub keys: BTreeSet<u16>,
    pub axes: BTreeMap<u16, i32>,
}

/// A part of an axis that runs from -1 to 1: where it starts, and where it ends.
pub type Span = [f32; 2];

pub const WHOLE: Span = [-1.0, 1.0];
pub const PLUS: Span = [0.0, 1.0];
pub const MINUS: Span = [0.0, -1.0];

#[derive(Clone, Copy, Debug)]
pub enum Source {
    Key(u16),
    Axis(u16, Span),
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Button(PadButton),
    Axis(PadAxis, Span),
}

impl Target {
    /// The whole travel of a stick or a trigger.
    pub fn axis(axis: PadAxis) -> Self {
        Self::Axis(axis, if matches!(axis, PadAxis::LeftTrigger | PadAxis::RightTrigger) { PLUS } else { WHOLE })
    }
}

#[derive(Clone, Debug)]
pub struct Mapping {
    links: Vec<(Source, Target)>,
    ranges: BTreeMap<u16, [i32; 2]>,
}

impl Mapping {
    pub fn new(device: &Description, links: Vec<(Source, Target)>) -> Self {
        Self { links, ranges: device.axes.clone() }
    }

    pub fn state(&self, raw: &Raw) -> State {
        let mut state = State::default();
        for &(source, target) in &self.links {
            match (self.travel(source, raw), target) {
                (Some(travel), Target::Button(button)) if travel > 0.5 => state.press(button),
                (Some(travel), Target::Axis(axis, [from, to])) => {
                    let value = &mut state.axes[axis as usize];
                    *value = (*value + from + (to - from) * travel).clamp(-1.0, 1.0);
                }
                _ => {}
            }
        }
        state
    }

    /// How far along its span a source is, from 0 to 1.
    fn travel(&self, source: Source, raw: &Raw) -> Option<f32> {
        match source {
            Source::Key(key) => Some(raw.keys.contains(&key).into()),
            Source::Axis(axis, [from, to]) => {
                let [least, most] = self.ranges.get(&axis).filter(|range| range[0] < range[1])?.map(f64::from);
                let value = (2.0 * (f64::from(*raw.axes.get(&axis)?) - least) / (most - least) - 1.0) as f32;
                Some(((value - from) / (to - from)).clamp(0.0, 1.0))
            }
        }
    }
}
