//! A head on a rail, with two arms. Its eye opens to fire, and stays open once the arms are gone.

use std::f32::consts::FRAC_PI_2;

use backbuffer::prelude::*;

use super::arm::Arm;
use super::{Build, Field, Hull};

const EYE: Build = Build { clip: "core", size: vec2(26.0, 26.0), health: 260, points: 10_000 };
// Pixels. Heights are above the floor.
const EYE_HEIGHT: f32 = 104.0;
const RAIL: f32 = 48.0;
const SHOULDER: Vec2 = vec2(36.0, 0.0);
const MOUTH: Vec2 = vec2(0.0, 26.0);
const RESTING_CLAW: Vec2 = vec2(108.0, 12.0);
const RAISED_HEIGHT: f32 = 78.0;
const LOWERED_HEIGHT: f32 = 13.0;
const CLAP_SPEED: f32 = 120.0;
/// The seconds from the start of a slam to the floor.
const SLAM_LANDS: f32 = 0.17;

#[derive(Clone, Copy, PartialEq)]
enum Act {
    /// The eye is open, and fires fans of bolts.
    Glare,
    /// The nearer claw hangs over a scout,
    Stalk,
    /// stops and trembles,
    Tremble,
    /// and comes down, which sends a wave each way.
    Slam,
    /// Both claws go out to the sides,
    Spread,
    /// and meet in the middle of the floor.
    Clap,
}

/// Each act and its seconds, in a loop.
const ROUTINE: [(Act, f32); 10] = {
    use Act::*;
    let (stalk, tremble, slam) = ((Stalk, 1.1), (Tremble, 0.45), (Slam, 1.1));
    [(Glare, 3.2), stalk, tremble, slam, stalk, tremble, slam, (Glare, 3.2), (Spread, 1.3), (Clap, 1.5)]
};

#[derive(Clone)]
pub struct Warden {
    pub eye: Hull,
    head: Region,
    rail: Region,
    arms: Vec<Arm>,
    /// The middle of the floor.
    floor: Vec2,
    /// A place in [`ROUTINE`].
    step: StateMachine<usize>,
    /// The side of the arm that slams.
    striker: f32,
    volleys: Timer,
    /// With no arms, every other volley is of bombs.
    lobs: bool,
}

impl Warden {
    pub fn new(arena: Rect, field: &Field, time: Time) -> Result<Self> {
        let floor = vec2(arena.center().x, arena.bottom());
        let center = floor - Vec2::Y * 260.0;
        let arm = |side| Arm::new(center + SHOULDER * vec2(side, 1.0), side, field, time);
        let (mut eye, arms) = (Hull::new(EYE, center, field, time)?, vec![arm(-1.0)?, arm(1.0)?]);
        eye.look.play("shutter", time)?;
        let (head, step) = (field.sprites.frame("warden")?.clone(), StateMachine::new(0, time));
        let rail = field.sprites.frame("rail")?.clone();
        Ok(Self { eye, head, rail, arms, floor, step, striker: 1.0, volleys: Timer::default(), lobs: false })
    }

    pub fn enter(&mut self, time: Time) {
        self.eye.ease_to(self.floor - Vec2::Y * EYE_HEIGHT, 0.55, time);
        self.step.restart(0, time);
        self.volleys = Timer::every(1.1, time);
        self.move_arms(Act::Glare, self.floor, time);
    }

    pub fn fight(&mut self, field: &mut Field, ctx: &mut Context) -> Result {
        let (time, eye) = (ctx.time, self.eye.center.get());
        let scout = field.to_scout(eye).map_or(self.floor, |offset| eye + offset);
        let act = self.next_act(scout, time);
        let along = match act {
            Act::Glare => RAIL * math::sin(0.9 * time.seconds() as f32),
            Act::Stalk => (scout.x - self.floor.x - self.striker * 70.0).clamp(-RAIL, RAIL),
            Act::Tremble | Act::Slam => eye.x - self.floor.x,
            Act::Spread | Act::Clap => 0.0,
        };
        self.eye.ease_to(self.floor + vec2(along, -EYE_HEIGHT), 0.4, time);
        if let Some(foot) = self.move_arms(act, scout, time) {
            [-1.0, 1.0].into_iter().for_each(|way| field.shots.wave(foot, way));
            field.effects.dust.burst(foot, 30, ctx);
            field.shake(5.0, 0.4, ctx);
            ctx.audio.play(&field.sounds.blast).pitch(0.6);
        }
        self.arms.iter_mut().for_each(|arm| arm.claw.expose(field, ctx));
        self.arms.extract_if(.., |arm| !arm.claw.is_whole()).for_each(|arm| arm.shatter(field, ctx));
        let claws = if matches!(act, Act::Slam | Act::Tremble) { "claw-shut" } else { "claw" };
        self.arms.iter_mut().try_for_each(|arm| arm.claw.look.play(claws, time))?;

        if act != Act::Glare {
            self.eye.guard(field, ctx);
            return self.eye.look.play("shutter", time);
        }
        if self.volleys.fired(time) {
            self.fire(scout, field, ctx);
        }
        self.eye.expose(field, ctx);
        self.eye.look.play("core", time)
    }

    fn next_act(&mut self, scout: Vec2, time: Time) -> Act {
        if self.step.lasted(ROUTINE[self.step.get()].1, time) {
            self.step.set((self.step.get() + 1) % ROUTINE.len(), time);
            let distance = |arm: &&Arm| (arm.claw.center.get().x - scout.x).abs() as u32;
            if let (Act::Stalk, Some(nearer)) = (ROUTINE[self.step.get()].0, self.arms.iter().min_by_key(distance)) {
                self.striker = nearer.side;
            }
        }
        if self.arms.is_empty() { Act::Glare } else { ROUTINE[self.step.get()].0 }
    }

    /// Gives the place where a claw has just struck the floor.
    fn move_arms(&mut self, act: Act, scout: Vec2, time: Time) -> Option<Vec2> {
        let (eye, floor, seconds) = (self.eye.center.get(), self.floor, time.seconds() as f32);
        let (lowered, mut struck) = (floor.y - LOWERED_HEIGHT, None);
        for arm in &mut self.arms {
            let (claw, side, is_striker) = (&mut arm.claw, arm.side, arm.side == self.striker);
            let at = claw.center.get();
            match act {
                Act::Stalk if is_striker => claw.ease_to(vec2(scout.x, floor.y - RAISED_HEIGHT), 0.22, time),
                Act::Tremble if is_striker => claw.fly_by(vec2(90.0 * math::sin(60.0 * seconds), -18.0), time),
                Act::Slam if is_striker => {
                    claw.center.set(vec2(at.x, lowered.min(at.y + 430.0 * time.dt)), time);
                    if time.ticks_in(self.step.seconds(time)) == time.ticks_in(SLAM_LANDS) {
                        struck = Some(vec2(at.x, floor.y));
                    }
                }
                Act::Spread => {
                    let height = if self.step.lasted(0.8, time) { LOWERED_HEIGHT } else { RAISED_HEIGHT };
                    claw.ease_to(floor + vec2(side * 118.0, -height), 0.18, time);
                }
                Act::Clap => {
                    let apart = ((at.x - floor.x) * side - CLAP_SPEED * time.dt).max(12.0);
                    claw.center.set(vec2(floor.x + side * apart, lowered), time);
                }
                _ => {
                    let sway = 12.0 * Vec2::from_angle(side * 2.2 * seconds);
                    claw.ease_to(eye + RESTING_CLAW * vec2(side, 1.0) + sway, 0.3, time);
                }
            }
            arm.attach(eye + SHOULDER * vec2(side, 1.0), time);
        }
        struck
    }

    /// The fan grows as the arms are lost.
    fn fire(&mut self, scout: Vec2, field: &mut Field, ctx: &mut Context) {
        self.lobs = !self.lobs && self.arms.is_empty();
        if self.lobs {
            let mouth = self.eye.center.get() + MOUTH;
            [-52.0, 0.0, 52.0].into_iter().for_each(|x| field.shots.lob(mouth, scout - mouth + Vec2::X * x, 1.15));
            return field.play_at(&field.sounds.thump, mouth, ctx);
        }
        let (eye, half) = (self.eye.center.get(), if self.arms.is_empty() { 2 } else { 1 });
        let aim = (scout - eye).try_normalize().map_or(FRAC_PI_2, Vec2::to_angle);
        (-half..=half).for_each(|index| field.shots.bolt(eye, aim + 0.48 * index as f32));
        field.play_at(&field.sounds.bolt, eye, ctx);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.rail, vec2(self.floor.x, self.eye.center.at(canvas.moment()).y - 31.0)).centered();
        canvas.sprite(&self.head, self.eye.center).anchor(vec2(0.5, 33.0 / 64.0));
        self.eye.draw(canvas);
        self.arms.iter().for_each(|arm| arm.draw(canvas));
    }
}
