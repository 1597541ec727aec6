//! What lies along the duct, in order.

use backbuffer::prelude::*;

use super::flight::Flight;
use super::foe::Foe;
use super::models::Models;
use super::{HORIZON, SPEED};
use crate::style::AQUA;

const GEM_REACH: f32 = 1.2;
const GEM_POINTS: u32 = 50;

#[derive(Clone, Copy)]
enum Feature {
    Barrier(Rect),
    Gem(f32, f32),
    Drone(f32, f32),
    Lock,
}

const LEFT: Feature = Feature::Barrier(rect(-5.5, -3.5, 5.5, 7.0));
const RIGHT: Feature = Feature::Barrier(rect(0.0, -3.5, 5.5, 7.0));
const LOW: Feature = Feature::Barrier(rect(-5.5, -3.5, 11.0, 3.5));
const HIGH: Feature = Feature::Barrier(rect(-5.5, 0.0, 11.0, 3.5));
const PILLAR: Feature = Feature::Barrier(rect(-1.0, -3.5, 2.0, 7.0));
const BEAM: Feature = Feature::Barrier(rect(-5.5, -0.8, 11.0, 1.6));

/// Each with its distance from the start. Gems mark the way round a barrier.
#[rustfmt::skip]
const FEATURES: &[(f32, Feature)] = {
    use Feature::{Drone, Gem, Lock};
    &[
        (50.0, Gem(0.0, -0.8)), (56.0, Gem(0.8, -0.4)), (62.0, Gem(1.6, 0.0)), (84.0, Gem(2.2, 0.0)), (90.0, LEFT),
        (120.0, Gem(-2.2, 0.0)), (126.0, RIGHT),
        (160.0, Drone(-2.0, 0.5)), (170.0, Drone(2.0, -0.5)),
        (232.0, Gem(0.0, 1.5)), (238.0, LOW), (266.0, Gem(0.0, -1.5)), (272.0, HIGH),
        (298.0, Gem(-2.6, 0.0)), (298.0, Gem(2.6, 0.0)), (304.0, PILLAR),
        (335.0, Drone(-2.5, -1.0)), (345.0, Drone(0.0, 1.0)), (355.0, Drone(2.5, -1.0)),
        (424.0, Gem(0.0, 1.8)), (430.0, BEAM), (454.0, Gem(2.2, 1.5)), (460.0, LEFT), (460.0, LOW),
        (486.0, Gem(-2.2, -1.5)), (492.0, RIGHT), (492.0, HIGH),
        (520.0, Drone(-2.4, 1.0)), (528.0, Drone(2.4, 1.0)), (536.0, Drone(-1.2, -1.2)), (544.0, Drone(1.2, -1.2)),
        (604.0, Gem(2.6, 1.7)), (610.0, PILLAR), (610.0, BEAM), (636.0, RIGHT), (660.0, LEFT), (684.0, HIGH),
        (700.0, Gem(0.0, -1.2)), (706.0, Gem(0.0, -0.6)), (712.0, Gem(0.0, 0.0)),
        (770.0, Lock),
    ]
};

#[derive(Clone, Default)]
pub struct Course {
    travelled: Smooth<f32>,
    /// How many features have come over the horizon.
    met: usize,
    barriers: Vec<(f32, Rect)>,
    gems: Vec<(f32, Vec2)>,
}

impl Course {
    pub fn travelled(&self, moment: Moment) -> f32 {
        self.travelled.at(moment)
    }

    /// Tells whether the lock has just been reached.
    pub fn update(&mut self, foes: &mut Vec<Foe>, flight: &mut Flight, ctx: &mut Context) -> bool {
        let (travelled, mut is_at_lock) = (self.travelled.get() + SPEED * ctx.time.dt, false);
        self.travelled.set(travelled, ctx.time);
        for &(distance, feature) in FEATURES[self.met..].iter().take_while(|it| it.0 < travelled + HORIZON) {
            self.met += 1;
            match feature {
                Feature::Barrier(area) => self.barriers.push((distance, area)),
                Feature::Gem(x, y) => self.gems.push((distance, vec2(x, y))),
                Feature::Drone(x, y) => foes.push(Foe::drone(vec2(x, y), ctx.time)),
                Feature::Lock => is_at_lock = true,
            }
        }
        // They go as they pass the sleds, before they can hide them from the camera.
        flight.hazards.extend(self.barriers.extract_if(.., |it| it.0 < travelled).map(|it| it.1));
        for (_, gem) in self.gems.extract_if(.., |it| it.0 < travelled) {
            if flight.sleds.iter().any(|sled| sled.distance(gem) < GEM_REACH) {
                flight.points += GEM_POINTS;
                ctx.audio.play(&flight.sounds.crystal);
            }
        }
        is_at_lock
    }

    /// Each barrier, and the seconds until it is reached.
    pub fn threats(&self) -> impl Iterator<Item = (Rect, f32)> {
        self.barriers.iter().map(|&(distance, area)| (area, (distance - self.travelled.get()) / SPEED))
    }

    pub fn draw(&self, space: &mut Space, models: &Models) {
        let travelled = self.travelled(space.moment());
        for (index, (distance, area)) in self.barriers.iter().enumerate() {
            // Two that cross are a little apart, so that their faces do not fight.
            let place = Transform::at(area.center().extend(travelled - distance - 0.4 - 0.1 * index as f32));
            space.mesh(&models.cube, place.stretched(area.size().extend(0.8))).material(&models.barrier(area.size()));
        }
        let gem = Material { emissive: AQUA * 0.3, ..models.paint.clone() };
        for (distance, place) in &self.gems {
            let place = Transform::at(place.extend(travelled - distance)).turned(Vec3::Y, travelled / 5.0);
            space.mesh(&models.gem, place).material(&gem).tint(AQUA);
        }
    }
}
