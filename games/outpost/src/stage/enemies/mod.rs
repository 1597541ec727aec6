//! The common machines. A map places them by class, on its layer "enemies".

mod drone;
mod hopper;
mod mortar;
mod pod;
mod searchlight;
mod strider;

use backbuffer::assets::map::Object;
use backbuffer::geom::Placement;
use backbuffer::prelude::*;

use super::field::Field;
use super::gun::Gun;
use super::hull::{Build, Hull};
use super::pickups::Gift;
use drone::Drone;
use hopper::Hopper;
use mortar::Mortar;
use pod::Pod;
use searchlight::Searchlight;
use strider::Strider;

const GRAVITY: f32 = 700.0;

const BUILDS: [Build; 9] = [
    Build { clip: "strider", size: vec2(14.0, 20.0), health: 2, points: 100 },
    Build { clip: "trooper", size: vec2(12.0, 21.0), health: 6, points: 200 },
    Build { clip: "turret", size: vec2(18.0, 16.0), health: 16, points: 400 },
    Build { clip: "drone", size: vec2(18.0, 14.0), health: 4, points: 200 },
    Build { clip: "hopper", size: vec2(18.0, 16.0), health: 8, points: 300 },
    Build { clip: "mortar", size: vec2(16.0, 20.0), health: 14, points: 400 },
    Build { clip: "mine", size: vec2(13.0, 13.0), health: 4, points: 100 },
    Build { clip: "searchlight", size: vec2(16.0, 16.0), health: 8, points: 300 },
    Build { clip: "pod", size: vec2(22.0, 18.0), health: 2, points: 100 },
];

#[derive(Clone)]
enum Brain {
    Strider(Strider),
    /// Stands and shoots.
    Trooper(Gun),
    /// The same in bursts, on a floor or a ceiling.
    Turret(Gun),
    Drone(Drone),
    Hopper(Hopper),
    Mortar(Mortar),
    /// Bobs in water.
    Mine,
    Searchlight(Searchlight),
    Pod(Pod),
}

#[derive(Clone)]
pub struct Enemy {
    pub hull: Hull,
    brain: Brain,
}

impl Enemy {
    pub fn new(object: &Object, field: &Field, time: Time) -> Result<Self> {
        let Some(&build) = BUILDS.iter().find(|build| build.clip == object.class) else {
            let (id, known) = (object.id, BUILDS.map(|build| build.clip));
            return Err(Error::new(format!("object {id} is no enemy\n  help: give it one of the classes {known:?}")));
        };
        let hangs = object.properties.bool("hangs").unwrap_or(build.clip == "searchlight");
        let center = object.feet() + Vec2::Y * build.size.y * if hangs { 0.5 } else { -0.5 };
        let mut hull = Hull::new(build, center, field, time)?;
        (hull.hangs, hull.faces_left) = (hangs, center.x > field.view.center().x);
        let brain = match build.clip {
            "strider" => Brain::Strider(Strider::new(&hull)),
            "trooper" => Brain::Trooper(Gun::new(field, 1, 110, 45)?),
            "turret" => Brain::Turret(Gun::new(field, 3, 170, 50)?),
            "drone" => Brain::Drone(Drone::new(&hull, time)),
            "hopper" => Brain::Hopper(Hopper::new(&hull, time)),
            "mortar" => Brain::Mortar(Mortar::new(time)),
            "mine" => Brain::Mine,
            "searchlight" => Brain::Searchlight(Searchlight::new(&mut hull, time)),
            _ => Brain::Pod(Pod::new(&mut hull, Gift::named(object.properties.text("gift").unwrap_or("repair"))?)),
        };
        Ok(Self { hull, brain })
    }

    pub fn update(&mut self, field: &mut Field, ctx: &mut Context) -> Result {
        let hull = &mut self.hull;
        match &mut self.brain {
            Brain::Strider(strider) => strider.update(hull, field, ctx.time),
            Brain::Trooper(gun) | Brain::Turret(gun) => {
                gun.update(hull.center.get(), field, ctx);
                hull.faces_left = gun.points_left();
            }
            Brain::Drone(drone) => drone.update(hull, field, ctx),
            Brain::Hopper(hopper) => hopper.update(hull, field, ctx)?,
            Brain::Mortar(mortar) => mortar.update(hull, field, ctx)?,
            Brain::Mine => hull.fly_by(Vec2::Y * 8.0 * math::cos(2.0 * ctx.time.seconds() as f32), ctx.time),
            Brain::Searchlight(searchlight) => searchlight.update(hull, field, ctx),
            Brain::Pod(pod) => pod.update(hull, ctx.time),
        }
        hull.expose(field, ctx);
        if let (Brain::Pod(pod), false) = (&self.brain, hull.is_whole()) {
            field.gifts.push((pod.gift, hull.center.get()));
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let center = self.hull.center.get();
        if let Brain::Turret(gun) = &self.brain {
            gun.draw(canvas, center);
        }
        self.hull.draw(canvas);
        if let Brain::Trooper(gun) = &self.brain {
            gun.draw(canvas, center);
        }
    }

    pub fn draw_beam(&self, canvas: &mut Canvas) {
        if let Brain::Searchlight(searchlight) = &self.brain {
            searchlight.draw_beam(&self.hull, canvas);
        }
    }

    /// Each glows enough to be made out in the dark.
    pub fn shine(&self, lamps: &mut Lamps) {
        lamps.point(self.hull.center, 24.0, Color::hex(0xb07880));
        if let Brain::Searchlight(searchlight) = &self.brain {
            searchlight.shine(&self.hull, lamps);
        }
    }
}

impl Place for Enemy {
    fn placement(&self, moment: Moment) -> Placement {
        self.hull.rect().placement(moment)
    }
}
