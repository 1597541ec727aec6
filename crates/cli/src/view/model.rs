//! Circles a model, and plays its animations.

use backbuffer::prelude::*;

use super::{BACKGROUND, MARGIN};
use crate::studio;

/// The first is each material's own.
const SHADINGS: [(Option<Shading>, &str); 5] = [
    (None, "as in the file"),
    (Some(Shading::Flat), "flat"),
    (Some(Shading::PerVertex), "per vertex"),
    (Some(Shading::PerPixel), "per pixel"),
    (Some(Shading::Unlit), "unlit"),
];
/// Seconds.
const STEP: f32 = 1.0 / 30.0;

pub struct ModelViewer {
    model: Model,
    pose: Pose,
    orbit: Orbit,
    /// One past the last is the rest pose.
    animation: usize,
    shading: usize,
    shows_wires: bool,
    shows_backs: bool,
    shows_help: bool,
}

impl ModelViewer {
    pub fn new(model: Model, ctx: &Context) -> Self {
        let (pose, orbit) = (studio::pose(&model), studio::orbit(model.bounds(), ctx.size(), None, None));
        Self { model, pose, orbit, animation: 0, shading: 0, shows_wires: false, shows_backs: false, shows_help: true }
    }

    fn apply_sides(&mut self) {
        for (material, (_, own)) in self.pose.materials_mut().iter_mut().zip(self.model.materials()) {
            material.cull = if self.shows_backs { Cull::None } else { own.cull };
        }
    }

    fn step(&mut self, seconds: f32) {
        self.pose.set_speed(0.0);
        self.pose.seek(self.pose.second() + seconds);
    }

    fn help(&self) -> String {
        let switch = |is_on| if is_on { "on" } else { "off" };
        let (wires, backs, shading) = (switch(self.shows_wires), switch(self.shows_backs), SHADINGS[self.shading].1);
        let animations = self.model.animations();
        let playing = match (animations.len(), animations.into_iter().nth(self.animation)) {
            (0, _) => String::new(),
            (_, None) => "Tab: next animation\n\nat rest".to_owned(),
            (count, Some((name, length))) => format!(
                "Tab: next animation   Space: stop or play   , .: step\n\n{name:.60} ({} of {count})  {:.2} of {length:.2} s",
                self.animation + 1,
                self.pose.second(),
            ),
        };
        format!(
            "Arrows, drag: turn   Right drag: move   Wheel, + -: zoom   Home: fit   H: help   Esc: quit\n\
             F: wireframe ({wires})   L: shading ({shading})   B: all backs ({backs})\n{playing}\n{} triangles",
            self.model.triangles()
        )
    }
}

impl Scene for ModelViewer {
    fn event(&mut self, ctx: &mut Context, event: Event) -> Result {
        let Event::KeyDown(key) = event else { return Ok(()) };
        match key {
            Key::Escape => ctx.quit(),
            Key::Home => self.orbit = studio::orbit(self.pose.bounds(), ctx.size(), None, None),
            Key::H => self.shows_help ^= true,
            Key::F => self.shows_wires ^= true,
            Key::L => self.shading = (self.shading + 1) % SHADINGS.len(),
            Key::B => self.shows_backs ^= true,
            Key::Space => self.pose.set_speed(1.0 - self.pose.speed()),
            Key::Comma => self.step(-STEP),
            Key::Period => self.step(STEP),
            Key::Tab => {
                self.animation = (self.animation + 1) % (self.model.animations().len() + 1);
                if self.animation == self.model.animations().len() {
                    self.pose = studio::pose(&self.model);
                }
                self.pose.set_speed(1.0);
            }
            _ => {}
        }
        self.apply_sides();
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        self.orbit.update(&ctx.input, ctx.time);
        let keys = f32::from(ctx.input.pressed(Key::Minus)) - f32::from(ctx.input.pressed(Key::Equal));
        if keys != 0.0 {
            let [least, most] = self.orbit.reach;
            self.orbit.distance = (self.orbit.distance * math::pow(1.25, keys)).max(least).min(most);
        }
        self.model.animations().nth(self.animation).map_or(Ok(()), |(name, _)| self.pose.play(name, ctx.time))
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.in_3d(&self.orbit, |space| {
            studio::light(space);
            let draw = space.model(&self.pose, Vec3::ZERO).wireframe(self.shows_wires);
            drop(SHADINGS[self.shading].0.into_iter().fold(draw, |draw, shading| draw.shading(shading)));
        });
        if self.shows_help {
            canvas.text(self.help().as_str(), Vec2::splat(MARGIN)).shadow(Color::BLACK);
        }
    }

    fn background(&self) -> Color {
        BACKGROUND.into()
    }
}
