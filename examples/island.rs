//! A landscape to fly over with WASD, Q, E and the arrows: fog, moving water, instances, a parent and child, a surface
//! as a texture, and picking. Click to put a sprite on the ground.

use backbuffer::prelude::*;

const SKY: Color = Color::hex(0xa9cbe8);

struct Island {
    fly: Fly,
    land: Mesh,
    water: Mesh,
    block: Mesh,
    grit: Image,
    hero: Image,
    sign: Image,
    rocks: Vec<Transform>,
    visitors: Vec<Vec3>,
}

fn height(x: f32, z: f32) -> f32 {
    5.0 * math::exp(-(x * x + z * z) / 220.0) + math::sin(x * 0.4) * math::cos(z * 0.33) * 0.8 - 1.6
}

impl Island {
    fn new(ctx: &mut Context) -> Result<Self> {
        let mut land =
            Mesh::height_field(vec2(96.0, 96.0), uvec2(97, 97), |x, z| height(x as f32 - 48.0, z as f32 - 48.0))?;
        for vertex in land.vertices_mut() {
            vertex.color = Color::hex(if vertex.position.y < 0.6 { 0xe8d8a0 } else { 0x6cb858 }).into();
            vertex.uv *= 24.0;
        }
        let random = &mut ctx.random;
        let grit = Image::from_fn(32, 32, |_, _| (Color::WHITE * random.float(0.8..1.0)).with_alpha(1.0))?;
        let rock = |_| {
            let (x, z) = (random.float(-22.0..22.0), random.float(-22.0..22.0));
            Transform::at(vec3(x, height(x, z), z)).turned(vec3(x, 9.0, z), x).scaled(random.float(0.2..0.7))
        };
        Ok(Self {
            fly: Fly::new(Camera3d::new(vec3(6.0, 7.0, 19.0), vec3(0.0, 3.0, 0.0))),
            land,
            water: Mesh::plane(vec2(200.0, 200.0), 64),
            block: Mesh::cube(1.0),
            grit,
            rocks: (0..200).map(rock).collect(),
            hero: ctx.load("hero.png")?,
            sign: Image::new(64, 32)?,
            visitors: vec![vec3(4.0, height(4.0, 9.0), 9.0)],
        })
    }
}

impl Scene for Island {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.fly.update(&ctx.input, ctx.time);
        if ctx.input.pressed(MouseButton::Left) {
            let ray = self.fly.camera().ray(ctx.input.mouse(), ctx.size());
            self.visitors.extend(self.land.hit(ray).map(|distance| ray.at(distance)));
        }
        for Vertex { position, normal, .. } in self.water.vertices_mut() {
            let (sin, cos) = math::sin_cos(position.x * 0.5 + position.z * 0.4 + ctx.time.seconds() as f32);
            (position.y, *normal) = (sin * 0.12, vec3(cos * -0.06, 1.0, cos * -0.05));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let time = canvas.moment().seconds() as f32;
        canvas.draw_into(&self.sign, |sign| {
            sign.clear(Color::hex(0x573876));
            sign.text(&format!("{} here", self.visitors.len()), vec2(32.0, 16.0)).centered();
        });
        canvas.clear(SKY);
        canvas.in_3d(&self.fly, |space| {
            space.light(Light::directional(vec3(-0.5, -1.0, -0.4), Color::rgb(0.8, 0.76, 0.66)));
            space.ambient(Color::rgb(0.35, 0.38, 0.45));
            space.fog(Fog::linear(SKY, 20.0, 65.0));
            space.mesh(&self.land, Vec3::ZERO).texture(&self.grit);
            space.mesh(&self.water, Vec3::ZERO).tint(Color::hex(0x2f7fc0).with_alpha(0.75));
            for rock in &self.rocks {
                space.mesh(&self.block, rock).texture(&self.grit).tint(Color::hex(0x9a948c));
            }
            for &feet in &self.visitors {
                space.billboard(&self.hero, feet, 2.0).anchor(vec2(0.5, 1.0)).upright();
            }
            space.within(Transform::at(vec3(0.0, 5.5, 0.0)).turned(Vec3::Y, time * 0.3), |space| {
                let painted = Material { sampling: Sampling::PIXELATED, ..Material::textured(&self.sign) };
                space.mesh(&self.block, Transform::IDENTITY.stretched(vec3(0.3, 5.0, 0.3))).tint(Color::hex(0x8a5a34));
                space.mesh(&self.block, Transform::at(Vec3::Y * 2.0).stretched(vec3(4.0, 2.0, 0.4))).material(&painted);
            });
        });
        canvas.text("WASD, Q, E: fly   Arrows: look   Click: visit", vec2(12.0, 10.0)).scale(2.0).shadow(Color::BLACK);
    }
}

fn main() -> Result {
    Game::new("Island").size(1280, 720).run(Island::new)
}
