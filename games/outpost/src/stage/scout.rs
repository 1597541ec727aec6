//! How a scout runs, swims, aims and looks.

use backbuffer::prelude::*;

use super::field::Field;
use crate::controls::{FIRE, JUMP, STEADY};
use crate::mission::Vitals;
use crate::style::WHITE;

// Pixels and seconds.
const STANDING: Vec2 = vec2(8.0, 19.0);
const CROUCHING: Vec2 = vec2(8.0, 12.0);
const ACCELERATION: f32 = 1300.0;
const JUMP_GRACE: f32 = 0.1;
/// The share of a jump's speed that is left once the button is let go.
const SHORT_JUMP: f32 = 0.55;
const HARD_LANDING: f32 = 200.0;
/// In water deeper than this, a jump is only a stroke.
const DEEP: f32 = 34.0;
const GUN_LENGTH: f32 = 12.0;

/// What a scout moves through.
struct Medium {
    run: f32,
    gravity: f32,
    fastest_fall: f32,
    jump: f32,
}

const AIR: Medium = Medium { run: 100.0, gravity: 900.0, fastest_fall: 330.0, jump: 328.0 };
const WATER: Medium = Medium { run: 64.0, gravity: 320.0, fastest_fall: 55.0, jump: 130.0 };
const ARMS: [&str; 5] = ["up", "high", "level", "low", "down"];

#[derive(Clone)]
pub struct Scout {
    pub body: Body,
    /// Where the camera should look. It does not rise with a jump, only with a landing.
    pub focus: Smooth<Vec2>,
    /// The latest place that was safe to stand on.
    pub footing: Vec2,
    player: usize,
    /// -1, 0 or 1 on each axis.
    aim: Vec2,
    is_crouching: bool,
    has_fired: Timer,
    look: Animator,
    arms: Vec<Region>,
    muzzle: Region,
    /// Throws her picture off the screen when she loses a life.
    pub tumble: Emitter,
}

impl Scout {
    pub fn new(field: &Field, player: usize, feet: Vec2, time: Time) -> Result<Self> {
        let arm = |name| field.sprites.frame(&format!("arm-{player}-{name}")).cloned();
        let tumble = Emitter::new(field.sprites.frame(&format!("scout-{player}-fall"))?).direction(Vec2::NEG_Y, 0.8);
        Ok(Self {
            tumble: tumble.speed(190.0..210.0).gravity(Vec2::Y * 560.0).spin(-11.0..-9.0).life(1.3..1.4),
            body: Body::new(feet, STANDING).corner_correction(3.0),
            focus: Smooth::new(feet),
            footing: feet,
            player,
            aim: Vec2::X,
            is_crouching: false,
            has_fired: Timer::default(),
            look: Animator::playing(&field.sprites, &format!("scout-{player}-stand"), time)?,
            arms: ARMS.into_iter().map(arm).collect::<Result<_>>()?,
            muzzle: field.sprites.frame("muzzle")?.clone(),
        })
    }

    pub fn update(&mut self, vitals: &mut Vitals, field: &mut Field, ctx: &mut Context) -> Result {
        let player = ctx.input.player(self.player);
        let (stick, is_steady, fires) =
            (player.direction(), player.held(STEADY), player.held(FIRE) || player.pressed(FIRE));
        let is_planted = self.body.contacts().ground && !is_steady;
        let crouches = is_planted && stick == Vec2::Y;
        if self.body.resize(if crouches { CROUCHING } else { STANDING }, &field.solids) {
            self.is_crouching = crouches;
        }
        let facing = if stick.x == 0.0 { self.facing() } else { stick.x };
        self.aim = if stick == Vec2::ZERO || crouches { Vec2::X * facing } else { stick };
        self.jump(field, ctx);
        self.walk(if is_steady && self.body.contacts().ground { 0.0 } else { stick.x }, field, ctx);
        self.body.set_facing_left(facing < 0.0);

        if fires && vitals.fire(&field.sounds, ctx) {
            let direction = self.aim.normalize();
            field.shots.fire(vitals.weapon, self.shoulder(ctx.time.moment()) + direction * 6.0, direction);
            self.has_fired = Timer::after(0.05, ctx.time);
        }
        let act = match (self.body.contacts().ground, self.body.velocity) {
            (true, _) if self.is_crouching => "crouch",
            (true, Vec2 { x: 0.0, .. }) => "stand",
            (true, _) => "run",
            (false, velocity) if velocity.y < 0.0 => "rise",
            (false, _) => "fall",
        };
        self.show(act, ctx.time)
    }

    /// Comes to rest and waves, once a stage is won.
    pub fn cheer(&mut self, field: &mut Field, ctx: &mut Context) -> Result {
        self.walk(0.0, field, ctx);
        self.aim = Vec2::ZERO;
        self.show(if self.body.contacts().ground { "wave" } else { "fall" }, ctx.time)
    }

    pub fn beam_to(&mut self, feet: Vec2, field: &mut Field, ctx: &mut Context) {
        self.body.teleport(feet);
        self.focus.teleport(feet);
        field.effects.glitter.burst(self.body.rect().center(), 30, ctx);
    }

    fn facing(&self) -> f32 {
        if self.body.facing_left() { -1.0 } else { 1.0 }
    }

    fn shoulder(&self, moment: Moment) -> Vec2 {
        self.body.placement(moment).position - Vec2::Y * if self.is_crouching { 5.0 } else { 10.0 }
    }

    fn jump(&mut self, field: &mut Field, ctx: &mut Context) {
        let (body, mut player) = (&mut self.body, ctx.input.player(self.player));
        let (is_wet, is_held) = (body.is_in("water"), player.held(JUMP));
        if (is_wet || body.grounded_within(JUMP_GRACE)) && player.take_press(JUMP, JUMP_GRACE) {
            let below = Rect::from_center(body.feet(), vec2(STANDING.x, 4.0));
            if self.is_crouching && !field.solids.overlaps(below) {
                return body.drop_through();
            }
            let is_under =
                !field.solids.sensors_in(Rect::from_center(body.feet() - Vec2::Y * DEEP, Vec2::ONE)).is_empty();
            body.jump(if is_under { WATER.jump } else { AIR.jump });
            ctx.audio.play(&field.sounds.jump).pitch(if is_under { 0.6 } else { 1.0 });
        }
        if !is_held {
            body.cut_jump(SHORT_JUMP);
        }
    }

    fn walk(&mut self, way: f32, field: &mut Field, ctx: &mut Context) {
        let (body, dt) = (&mut self.body, ctx.time.dt);
        // A leap out of the water keeps the arc of any other jump.
        let medium = if body.is_in("water") && body.velocity.y >= -WATER.jump { WATER } else { AIR };
        let room = field.view.grown(-8.0);
        let is_at_edge = if way < 0.0 { body.feet().x < room.x } else { body.feet().x > room.right() };
        let wanted = if is_at_edge { 0.0 } else { way * medium.run };
        body.velocity.x += (wanted - body.velocity.x).clamp(-ACCELERATION * dt, ACCELERATION * dt);
        body.velocity.y = (body.velocity.y + medium.gravity * dt).min(medium.fastest_fall);
        let fall = body.velocity.y;
        body.slide(&field.solids, ctx.time);

        let (feet, is_grounded) = (body.feet(), body.contacts().ground);
        if body.entered("water") || body.exited("water") {
            field.effects.spray.burst(feet, 14, ctx);
            field.play_at(&field.sounds.splash, feet, ctx);
        } else if is_grounded && fall > HARD_LANDING {
            field.effects.dust.burst(feet, 12, ctx);
            field.play_at(&field.sounds.land, feet, ctx);
        }
        // Lifts and bridges have no cells, and will not be there later.
        let ground_at = |x| field.solids.cast_ray(Ray::new(feet + vec2(x, -4.0), Vec2::Y, 8.0));
        if is_grounded && [-14.0, 14.0].into_iter().all(|x| ground_at(x).is_some_and(|hit| hit.0.cell.is_some())) {
            self.footing = feet;
        }
        let height = if is_grounded || body.is_in("water") { feet.y } else { feet.y.max(self.focus.get().y) };
        self.focus.set(vec2(feet.x, height), ctx.time);
    }

    fn show(&mut self, act: &str, time: Time) -> Result {
        self.look.play(&format!("scout-{}-{act}", self.player), time)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.look, &self.body).flip_x(self.body.facing_left());
        let Some(direction) = self.aim.try_normalize() else { return };
        let (shoulder, tilt) = (self.shoulder(canvas.moment()), self.aim.y * (2.0 - self.aim.x.abs()));
        canvas.sprite(&self.arms[(tilt + 2.0) as usize], shoulder).centered().flip_x(self.body.facing_left());
        if self.has_fired.is_running(canvas.moment().time) {
            canvas.sprite(&self.muzzle, shoulder + direction * (GUN_LENGTH + 2.0)).centered();
        }
    }

    /// Her own glow, and the torch on her gun.
    pub fn shine(&self, lamps: &mut Lamps) {
        let shoulder = self.shoulder(lamps.canvas().moment());
        lamps.point(shoulder, 52.0, Color::hex(0xffe2b8));
        lamps.spot(shoulder, self.aim.normalize_or(Vec2::X), 0.85, 170.0, WHITE);
    }
}
