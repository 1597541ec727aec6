//! Gamepads, in one standard layout.

use backbuffer_geom::Vec2;
use serde::{Deserialize, Serialize};

use super::Source;

/// A gamepad, by its slot. A new one takes the lowest that is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pad(pub u8);

/// A gamepad's button by its place, whatever is printed on it. Triggers are [axes](PadAxis).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PadButton {
    /// The lowest face button: A on an Xbox pad.
    South,
    /// The right face button: B on an Xbox pad.
    East,
    /// The left face button: X on an Xbox pad.
    West,
    /// The top face button: Y on an Xbox pad.
    North,
    /// The left shoulder.
    LeftShoulder,
    /// The right shoulder.
    RightShoulder,
    /// Select, Back or Share.
    Select,
    /// Start, Menu or Options.
    Start,
    /// The maker's button in the middle.
    Guide,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// Up on the direction pad.
    Up,
    /// Down on the direction pad.
    Down,
    /// Left on the direction pad.
    Left,
    /// Right on the direction pad.
    Right,
}

impl PadButton {
    /// Every button.
    pub const ALL: [Self; 15] = {
        use PadButton::*;
        [
            South,
            East,
            West,
            North,
            LeftShoulder,
            RightShoulder,
            Select,
            Start,
            Guide,
            LeftStick,
            RightStick,
            Up,
            Down,
            Left,
            Right,
        ]
    };

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::South => "Pad A",
            Self::East => "Pad B",
            Self::West => "Pad X",
            Self::North => "Pad Y",
            Self::LeftShoulder => "LB",
            Self::RightShoulder => "RB",
            Self::Select => "Select",
            Self::Start => "Start",
            Self::Guide => "Guide",
            Self::LeftStick => "L3",
            Self::RightStick => "R3",
            Self::Up => "Pad Up",
            Self::Down => "Pad Down",
            Self::Left => "Pad Left",
            Self::Right => "Pad Right",
        }
    }
}

/// An axis of a gamepad. Sticks run from -1 to 1 with y down, and triggers from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PadAxis {
    /// The left stick, to the right.
    LeftX,
    /// The left stick, downwards.
    LeftY,
    /// The right stick, to the right.
    RightX,
    /// The right stick, downwards.
    RightY,
    /// The left trigger.
    LeftTrigger,
    /// The right trigger.
    RightTrigger,
}

impl PadAxis {
    /// Every axis.
    pub const ALL: [Self; 6] =
        [Self::LeftX, Self::LeftY, Self::RightX, Self::RightY, Self::LeftTrigger, Self::RightTrigger];
}

/// A request to shake a gamepad. It replaces the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// Which pad.
    pub pad: Pad,
    /// The heavy, slow motor, from 0 to 1.
    pub strong: f32,
    /// The light, fast motor, from 0 to 1.
    pub weak: f32,
    /// How long, from 0 to 60.
    pub seconds: f32,
}

/// A connected pad.
#[derive(Clone, Debug)]
pub(super) struct Plugged {
    pub pad: Pad,
    pub player: Option<usize>,
    pub axes: [f32; PadAxis::ALL.len()],
}

impl Plugged {
    /// How far an axis leans the way of `source`, from 0 to 1. Each axis has a dead zone of its own, so that a
    /// run to the right is no crouch.
    pub fn lean(&self, source: Source, dead_zone: f32) -> Option<f32> {
        match source {
            Source::Plus(axis) => Some(beyond(self.axes[axis as usize], dead_zone)),
            Source::Minus(axis) => Some(beyond(-self.axes[axis as usize], dead_zone)),
            _ => None,
        }
    }

    /// The right stick, with a round dead zone, which keeps every angle.
    pub fn aim(&self, dead_zone: f32) -> Vec2 {
        let stick = Vec2::new(self.axes[PadAxis::RightX as usize], self.axes[PadAxis::RightY as usize]);
        stick.normalize_or_zero() * beyond(stick.length(), dead_zone)
    }
}

/// Stretches what lies beyond the dead zone over 0 to 1.
fn beyond(amount: f32, dead_zone: f32) -> f32 {
    // Worn sticks do not reach their rim.
    const FULL: f32 = 0.95;
    if amount > dead_zone { ((amount - dead_zone) / (FULL - dead_zone)).min(1.0) } else { 0.0 }
}
