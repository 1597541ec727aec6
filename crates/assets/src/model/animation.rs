//! The keys that move a model's nodes.

use std::sync::Arc;

/// A named movement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Animation {
    /// One with no name in its file has its number.
    pub name: String,
    /// The time of its last key.
    pub seconds: f32,
    /// What it moves.
    pub channels: Vec<Channel>,
}

/// The keys of one property of one node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Channel {
    /// The node's number.
    pub node: usize,
    /// What changes.
    pub property: Property,
    /// What happens between keys.
    pub interpolation: Interpolation,
    /// The second of each key. There is at least one, and none is before the one before.
    pub times: Arc<[f32]>,
    /// The numbers of each key, one key after another.
    pub values: Arc<[f32]>,
}

/// What a channel changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// Three numbers.
    Position,
    /// The four numbers of a quaternion.
    Rotation,
    /// Three numbers.
    Scale,
    /// A number for each morph target.
    Weights,
}

/// What happens between two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// The first holds.
    Step,
    /// A steady change. Rotations take the short way round.
    Linear,
    /// A Hermite curve. Each key has the slope before it, its value, and the slope after it.
    Cubic,
}
