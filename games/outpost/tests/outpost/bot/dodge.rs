//! Imagines the next half second of each move, and takes one that is safe.

use backbuffer::prelude::*;
use outpost::Stage;

use super::Hands;

const FORESIGHT: u32 = 26;

pub fn safest(stage: &Stage, scout: &Body, wanted: Hands, time: Time) -> Hands {
    let threats: Vec<_> =
        stage.threats().into_iter().filter(|it| it.0.center().distance(scout.feet()) < 130.0).collect();
    // Turning in the air would miss the ledge.
    let is_committed = !scout.contacts().ground && !stage.is_at_boss();
    if is_committed || threats.is_empty() || !is_hit(stage, scout, wanted, &threats, time) {
        return wanted;
    }
    let (rising, fire) = (scout.velocity.y < 0.0, true);
    let moves =
        [Vec2::ZERO, Vec2::Y, Vec2::NEG_X, Vec2::X].map(|stick| Hands { stick, jump: rising, steady: false, fire });
    let jumps = [0.0, -1.0, 1.0].map(|run| Hands { stick: Vec2::X * run, jump: true, steady: false, fire });
    let is_safe = |hands: &Hands| !is_hit(stage, scout, *hands, &threats, time) && !strays(stage, scout, *hands);
    moves.into_iter().chain(jumps).find(is_safe).unwrap_or(wanted)
}

/// Whether a move heads out of the view, or over a drop.
fn strays(stage: &Stage, scout: &Body, hands: Hands) -> bool {
    let ahead = scout.feet() + vec2(hands.stick.x * if hands.jump { 50.0 } else { 14.0 }, -12.0);
    !stage.view().contains(ahead) || stage.solids().cast_ray(Ray::new(ahead, Vec2::Y, 76.0)).is_none()
}

fn is_hit(stage: &Stage, scout: &Body, hands: Hands, threats: &[(Rect, Vec2)], mut time: Time) -> bool {
    let mut body = scout.clone();
    let crouches = hands.stick == Vec2::Y && !hands.steady && body.contacts().ground;
    body.resize(vec2(8.0, if crouches { 12.0 } else { 19.0 }), stage.solids());
    if hands.jump && body.contacts().ground {
        body.jump(328.0);
    }
    (1..FORESIGHT).any(|tick| {
        time = time.next();
        let run = if hands.steady && body.contacts().ground { 0.0 } else { hands.stick.x * 100.0 };
        body.velocity += vec2((run - body.velocity.x).clamp(-21.0, 21.0), 15.0);
        body.slide(stage.solids(), time);
        threats
            .iter()
            .any(|(area, velocity)| area.moved(*velocity * tick as f32 * time.dt).grown(2.0).overlaps(body.rect()))
    })
}
