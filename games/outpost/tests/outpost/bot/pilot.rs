//! Flies the conduit.

use backbuffer::prelude::*;
use outpost::Conduit;

use super::{Hands, way};

/// Heads for the safe place that is nearest to a target's line.
pub fn fly(conduit: &Conduit, player: usize) -> Hands {
    let (sled, threats) = (conduit.sled(player), conduit.threats());
    let target = conduit.targets().iter().cycle().nth(player).map_or(sled, |target| target.truncate());
    let soonest = threats.iter().map(|threat| threat.1).fold(0.9, f32::min);
    let is_safe = |place: &Vec2| {
        threats.iter().all(|(area, seconds)| *seconds > soonest + 0.2 || !area.grown(0.85).contains(*place))
    };
    let places = (-7..=7).flat_map(|x| (-4..=4).map(move |y| vec2(x as f32, y as f32) / 2.0));
    let cost = |place: &Vec2| place.distance(target) + 0.6 * place.distance(sled);
    let goal = places.filter(is_safe).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(sled);
    let stick = vec2(way(goal.x - sled.x, 0.4), way(sled.y - goal.y, 0.4));
    Hands { stick, fire: !conduit.targets().is_empty(), ..Hands::default() }
}
