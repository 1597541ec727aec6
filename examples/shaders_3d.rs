//! Shaders on meshes: displaced terrain, a waving flag and cartoon light. Drag to look round.

use backbuffer::prelude::*;

struct Hill {
    orbit: Orbit,
    ground: (Mesh, Shader),
    flag: (Mesh, Shader),
    cloth: Material,
    pole: Mesh,
    ring: (Mesh, Shader),
}

impl Scene for Hill {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.orbit.update(&ctx.input, ctx.time);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let turn = canvas.moment().seconds() as f32;
        canvas.clear(Color::hex(0x8fc4e8));
        canvas.in_3d(&self.orbit, |space| {
            space.ambient(Color::rgb(0.3, 0.32, 0.38));
            space.light(Light::directional(vec3(1.0, -1.2, -0.9), Color::rgb(0.85, 0.8, 0.7)));
            space.mesh(&self.ground.0, Vec3::ZERO).shader(&self.ground.1);
            space.mesh(&self.pole, vec3(0.0, 2.2, 0.0));
            let upright = Transform::at(vec3(1.0, 2.7, 0.0)).turned(Vec3::X, std::f32::consts::FRAC_PI_2);
            space.mesh(&self.flag.0, upright).material(&self.cloth).shader(&self.flag.1);
            let spinning = Transform::at(vec3(-2.2, 2.3, 1.0)).turned(vec3(1.0, 0.3, 0.2), 0.9 + turn);
            space.mesh(&self.ring.0, spinning).tint(Color::hex(0xf06848)).shader(&self.ring.1);
        });
    }
}

fn height(x: u32, y: u32) -> Color {
    let at = vec2(x as f32, y as f32) / 32.0 - 1.0;
    let ridges = math::sin(at.x * 9.0) * math::sin(at.y * 7.0 + at.x * 3.0);
    Color::rgb((0.8 + 0.14 * ridges) * math::exp(-3.0 * at.length_squared()), 0.0, 0.0)
}

fn main() -> Result {
    Game::new("Shaders in 3D").size(1280, 720).run(|ctx| {
        let mut terrain: Shader = ctx.load("shaders/terrain.wgsl")?;
        terrain.set_texture("heights", &Image::from_fn(64, 64, height)?, Filter::Bilinear, Wrap::Clamp)?;
        let stripes = Image::from_fn(1, 96, |_, y| Color::hex([0x2a58c8, 0xffffff, 0xf0c030][y as usize / 32]))?;
        Ok(Hill {
            orbit: Orbit::new(Camera3d::new(vec3(0.0, 3.6, 7.0), vec3(0.0, 1.2, 0.0))),
            ground: (Mesh::plane(Vec2::splat(8.0), 96), terrain),
            flag: (Mesh::plane(vec2(2.0, 1.2), 32), ctx.load("shaders/flag.wgsl")?),
            cloth: Material { texture: Some(stripes), cull: Cull::None, ..Material::default() },
            pole: Mesh::cylinder(0.04, 2.4, 12),
            ring: (Mesh::torus(0.7, 0.3, 48), ctx.load("shaders/toon.wgsl")?),
        })
    })
}
