//! The way through each stage, and how to get from one stop to the next.

use backbuffer::prelude::*;
use outpost::{Chapter, Stage};

use super::{Hands, way};

#[derive(Clone, Copy)]
enum Stop {
    /// A column and the row under the feet.
    At(f32, f32),
    Lift(usize),
}
use Stop::{At, Lift};

#[rustfmt::skip]
fn route(chapter: Chapter) -> &'static [Stop] {
    match chapter {
        Chapter::Ridge => &[At(119.0, 9.0), Lift(0), At(130.5, 10.0), At(137.5, 12.0), Lift(1), At(141.7, 6.0), At(193.0, 12.0)],
        Chapter::Falls => &[
            At(13.7, 88.0), At(14.0, 85.0), At(11.0, 82.0), At(5.0, 79.0), At(8.0, 76.0), At(13.7, 73.0), At(11.0, 70.0),
            At(6.0, 67.0), Lift(0), At(15.7, 61.0), At(13.0, 58.0), At(7.0, 55.0), At(6.0, 52.0), Lift(1), At(13.7, 40.0),
            At(12.0, 37.0), At(14.8, 34.0), Lift(2), At(4.0, 28.0), At(7.0, 25.0), At(12.7, 22.0), At(16.0, 22.0),
            At(10.0, 19.0), At(5.0, 16.0), At(5.0, 13.0),
        ],
        _ => &[At(76.0, 12.0), Lift(0), At(86.7, 12.0), At(154.0, 12.0)],
    }
}

#[derive(Clone, Default)]
pub struct Walker {
    next: usize,
}

impl Walker {
    pub fn walk(&mut self, stage: &Stage, scout: &Body) -> Hands {
        let (route, feet) = (route(stage.mission().chapter), scout.feet());
        let place = |index: usize| match route[index] {
            At(column, row) => vec2(column, row) * 16.0,
            Lift(number) => stage.lifts()[number],
        };
        let is_lift = |index: usize| matches!(route[index], Lift(_));
        let is_on =
            |index: usize| (place(index) - feet).abs().cmplt(vec2(if is_lift(index) { 20.0 } else { 8.0 }, 4.0)).all();
        if scout.contacts().ground {
            let climbs = stage.mission().chapter == Chapter::Falls;
            // A fall, or being beamed to a partner, changes which stop comes next.
            let is_passed =
                |index: usize| if climbs { feet.y < place(index).y - 8.0 } else { feet.x > place(index).x + 8.0 };
            let is_lost =
                |index: usize| if is_lift(index) { !is_on(index) } else { climbs && feet.y > place(index).y + 20.0 };
            let latest = (0..route.len() - 1).rfind(|&it| is_on(it) || !is_lift(it) && is_passed(it));
            self.next = self.next.max(latest.map_or(0, |it| it + 1));
            if self.next > 0
                && is_lost(self.next - 1)
                && latest < Some(self.next - 1)
                && (place(self.next).y - feet.y).abs() > 2.0
            {
                self.next -= 1;
            }
        }
        let waits = is_lift(self.next) || self.next > 0 && is_lift(self.next - 1) && is_on(self.next - 1);
        head_for(place(self.next), waits, stage, scout)
    }
}

/// One who `waits` stays at an edge until the goal is within a jump.
pub fn head_for(goal: Vec2, waits: bool, stage: &Stage, scout: &Body) -> Hands {
    let (offset, contacts) = (goal - scout.feet(), scout.contacts());
    let run = way(offset.x, 3.0);
    let is_at_edge = stage.solids().cast_ray(Ray::new(scout.feet() + vec2(run * 7.0, -12.0), Vec2::Y, 30.0)).is_none();
    let is_in_reach = offset.y > -53.0 && offset.x.abs() < if offset.y < -24.0 { 50.0 } else { 56.0 };
    let is_above = offset.y < -8.0 && offset.x.abs() < 30.0;
    let (run, jump) = match contacts.ground {
        _ if scout.is_in("water") => {
            (run, scout.velocity.y < 0.0 || contacts.ground && (contacts.right || is_in_reach))
        }
        false => (run, scout.velocity.y < 0.0),
        true if is_in_reach && (is_at_edge || is_above) => (run, true),
        true if is_at_edge && waits => (0.0, false),
        true => (run, if run < 0.0 { contacts.left } else { contacts.right } && !waits),
    };
    Hands { stick: Vec2::X * run, jump, fire: !stage.targets().is_empty(), steady: false }
}
