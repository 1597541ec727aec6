//! A jointed arm. The claw is moved, and the bones follow by inverse kinematics.

use backbuffer::prelude::*;

use super::{Build, Field, Hull};

const CLAW: Build = Build { clip: "claw", size: vec2(22.0, 24.0), health: 170, points: 1500 };
const BONES: usize = 3;
const BONE_LENGTH: f32 = 40.0;
const REACH: f32 = BONES as f32 * BONE_LENGTH - 2.0;
/// From the middle of the claw to where the last bone holds it.
const WRIST: Vec2 = vec2(0.0, -12.0);

#[derive(Clone)]
pub struct Arm {
    pub claw: Hull,
    /// -1 for the left arm, and 1 for the right.
    pub side: f32,
    /// From the shoulder to the wrist.
    joints: [Smooth<Vec2>; BONES + 1],
    bone: Region,
    joint: Region,
}

impl Arm {
    pub fn new(shoulder: Vec2, side: f32, field: &Field, time: Time) -> Result<Self> {
        Ok(Self {
            claw: Hull::new(CLAW, shoulder + vec2(side * 60.0, 30.0), field, time)?,
            side,
            joints: std::array::from_fn(|index| Smooth::new(shoulder + Vec2::X * side * 20.0 * index as f32)),
            bone: field.sprites.frame("bone")?.clone(),
            joint: field.sprites.frame("joint")?.clone(),
        })
    }

    /// Keeps the claw within reach of `shoulder`, and bends the bones to join the two.
    pub fn attach(&mut self, shoulder: Vec2, time: Time) {
        let wrist = shoulder + (self.claw.center.get() + WRIST - shoulder).clamp_length_max(REACH);
        self.claw.center.set(wrist - WRIST, time);
        // A nudge up and outwards makes the elbows arch as a spider's do.
        let mut joints = self.joints.map(|joint| joint.get() + vec2(self.side * 3.0, -1.0));
        // Each pass pins one end, and drags the other joints after it.
        for end in [wrist, shoulder].repeat(6) {
            joints.reverse();
            joints[0] = end;
            for index in 1..=BONES {
                let along = (joints[index] - joints[index - 1]).normalize_or(Vec2::Y);
                joints[index] = joints[index - 1] + along * BONE_LENGTH;
            }
        }
        self.joints.iter_mut().zip(joints).for_each(|(joint, place)| joint.set(place, time));
    }

    /// Blows up the bones, once the claw has gone.
    pub fn shatter(&self, field: &mut Field, ctx: &mut Context) {
        self.joints.iter().for_each(|joint| field.effects.blast(joint.get(), ctx));
        field.shake(5.0, 0.6, ctx);
        ctx.audio.play(&field.sounds.quake);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let joints = self.joints.map(|joint| joint.at(canvas.moment()));
        for pair in joints.windows(2) {
            canvas.sprite(&self.bone, pair[0]).anchor(vec2(0.0, 0.5)).rotation((pair[1] - pair[0]).to_angle());
        }
        for joint in joints {
            canvas.sprite(&self.joint, joint).centered();
        }
        self.claw.draw(canvas);
    }
}
