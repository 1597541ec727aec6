//! Where a body is drawn, which is a little off its box on slopes and on moving platforms. Nothing else depends on it.

use backbuffer_geom::math::snap;
use backbuffer_geom::{DVec2, Moment, Smooth, Time, Vec2, vec2};

use super::deflect::Gait;
use super::probe::{OVERHANG, Surface};
use crate::Solids;
use crate::aabb::Aabb;
use crate::gap::ray_crossing;
use crate::solids::{Kind, Near, Nearby};

/// The seconds in which the feet reach a slope once the box has landed on it.
const SETTLING: f64 = 0.05;
/// Half a pixel aside would show on anything narrower.
const LEAST_RIDER_WIDTH: f32 = 4.0;

#[derive(Clone, Debug)]
pub(super) struct Shown {
    /// Blended as 32-bit floats, as a following camera blends, so that both round to the same pixel.
    feet: Smooth<Vec2>,
    /// How far that is below the box.
    sink: f64,
}

/// How a slide ended.
pub(super) struct Pose<'a> {
    pub feet: DVec2,
    pub moved: DVec2,
    pub width: f32,
    pub gait: Gait,
    /// What it stands on.
    pub floor: Option<Surface<'a>>,
}

impl Shown {
    pub fn new(feet: Vec2) -> Self {
        Self { feet: Smooth::new(feet), sink: 0.0 }
    }

    pub fn at(&self, moment: Moment) -> Vec2 {
        self.feet.at(moment)
    }

    #[inline]
    pub fn follow(&mut self, pose: Pose, solids: &Solids, nearby: &mut Nearby, time: Time) {
        let (wanted, most) = match pose.floor {
            Some(floor) => {
                let walked = 2.0 * (pose.moved.x - floor.near.motion.x).abs();
                let settled = f64::from(pose.width / 2.0 * time.dt) / SETTLING;
                (pose.hover(floor, nearby), (walked + settled) * pose.gait.steepest)
            }
            // By less than the box moves, so the picture never goes the other way.
            None => (0.0, pose.moved.abs().max_element() / 2.0),
        };
        self.sink += (wanted - self.sink).max(-most).min(most);
        let feet = pose.feet + DVec2::Y * self.sink;
        let is_riding = |floor: &Surface| (pose.moved.x - floor.near.motion.x).abs() < 1e-6;
        let platform = pose.floor.filter(is_riding).and_then(|floor| solids.moved_to(floor.near.id));
        let shown = match platform.filter(|_| pose.width >= LEAST_RIDER_WIDTH) {
            Some(platform) => vec2(in_step(feet.x, platform.x), in_step(feet.y, platform.y)),
            None => feet.as_vec2(),
        };
        self.feet.set(shown, time);
    }
}

impl Pose<'_> {
    /// How far a slope keeps the middle of the box above the ground. A plain ledge keeps it none.
    #[inline]
    fn hover(&self, floor: Surface, nearby: &mut Nearby) -> f64 {
        let (feet, half_width) = (Aabb::point(self.feet), f64::from(self.width) / 2.0);
        let is_on_slope = floor.normal.x != 0.0;
        if !floor.near.part.hull.has_slants() && floor.overhang(self.feet.x, 1.0) <= 0.0 {
            return 0.0;
        }
        let (from, reach) = (feet.moved(DVec2::NEG_Y * OVERHANG), half_width * self.gait.steepest + 2.0 * OVERHANG);
        let top = |near: &Near| ray_crossing(near.gaps(from, 1.0), DVec2::Y).filter(|it| it.enter >= 0.0);
        let below = nearby.around(from.swept(DVec2::Y * reach).grown(OVERHANG));
        let tops = below.filter(|near| near.part.kind != Kind::Sensor).filter_map(top).filter(|it| it.enter <= reach);
        match tops.min_by(|a, b| a.enter.total_cmp(&b.enter)) {
            Some(top) if is_on_slope || top.entry.normal.x != 0.0 => (top.enter - OVERHANG).max(0.0),
            // Past a slope's lower end, the feet keep to its line.
            _ => half_width * (floor.normal.x / floor.normal.y).abs(),
        }
    }
}

/// The place nearest to `rider` that is whole pixels from `platform`, so that both step to the next pixel together.
fn in_step(rider: f64, platform: f32) -> f32 {
    let apart = snap(rider - f64::from(platform));
    let place = (f64::from(platform) + f64::from(apart)) as f32;
    // The sum may have been rounded across a half.
    match snap(place.into()).saturating_sub(apart).cmp(&snap(platform.into())) {
        std::cmp::Ordering::Less => place.next_up(),
        std::cmp::Ordering::Equal => place,
        std::cmp::Ordering::Greater => place.next_down(),
    }
}
