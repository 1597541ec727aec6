//! Shows any model. Drag to turn it, Tab plays its next animation, Space makes the newt hop, and F shows its wires.

use backbuffer::prelude::*;

struct Viewer {
    pose: Pose,
    animations: Vec<String>,
    chosen: usize,
    is_hopping: bool,
    shows_wires: bool,
    orbit: Orbit,
    /// The joint that wears the hat, if the model has one of that name.
    head: Option<NodeId>,
    hat: Mesh,
    pointed: String,
}

impl Scene for Viewer {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.orbit.update(&ctx.input, ctx.time);
        self.shows_wires ^= ctx.input.pressed(Key::F);
        self.chosen = (self.chosen + usize::from(ctx.input.pressed(Key::Tab))) % self.animations.len().max(1);
        let can_hop = self.animations.iter().any(|name| name == "Hop");
        self.is_hopping = (self.is_hopping && !self.pose.finished()) || (can_hop && ctx.input.pressed(Key::Space));
        if self.is_hopping {
            self.pose.play_once("Hop", ctx.time)?;
        } else if let Some(name) = self.animations.get(self.chosen) {
            self.pose.play(name, ctx.time)?;
        }
        let hit = self.pose.hit(self.orbit.camera().ray(ctx.input.mouse(), ctx.size()), Vec3::ZERO);
        self.pointed = hit.map_or("", |hit| self.pose.model().node_name(hit.node)).to_owned();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x24384a));
        canvas.in_3d(&self.orbit, |space| {
            space.ambient(Color::rgb(0.35, 0.38, 0.45));
            space.light(Light::directional(vec3(-0.3, -1.0, -0.7), Color::rgb(0.8, 0.75, 0.65)));
            space.model(&self.pose, Vec3::ZERO).wireframe(self.shows_wires);
            if let Some(head) = self.head {
                space.within(self.pose.place(head), |space| {
                    space.mesh(&self.hat, vec3(0.0, 0.3, 0.08)).tint(Color::hex(0x7a3fb0));
                });
            }
        });
        let playing = self.pose.animation().unwrap_or("none");
        let hud = format!("Tab: animation ({playing})   Space: hop   F: wires\n{}", self.pointed);
        canvas.text(&hud, vec2(12.0, 10.0)).scale(2.0);
    }
}

fn main() -> Result {
    Game::new("Model viewer").size(1280, 720).arg("[MODEL]", "A glTF, GLB or OBJ file").run(|ctx| {
        let path = if ctx.args.has("MODEL") { ctx.args.path("MODEL")? } else { "newt.glb".into() };
        let model: Model = ctx.load(path)?;
        Ok(Viewer {
            pose: Pose::new(&model),
            animations: model.animations().map(|(name, _)| name.to_owned()).collect(),
            chosen: 0,
            is_hopping: false,
            shows_wires: false,
            orbit: Orbit::around(model.bounds()),
            head: model.node("NewtHead").ok(),
            hat: Mesh::cylinder(0.11, 0.26, 16),
            pointed: String::new(),
        })
    })
}
