//! The three kinds of light. 1, 2 and 3 switch each, Space changes the shading, and dragging turns the view.

use backbuffer::prelude::*;

const SHADINGS: [Shading; 3] = [Shading::PerPixel, Shading::PerVertex, Shading::Flat];
const NAMES: [&str; 3] = ["directional", "point", "spot"];

struct Lights {
    orbit: Orbit,
    things: Vec<(Mesh, Transform, Material)>,
    bulb: Mesh,
    are_on: [bool; 3],
    shading: usize,
}

impl Lights {
    fn new() -> Self {
        let shiny =
            |color, shininess| Material { specular: Color::GRAY, shininess, ..Material::colored(Color::hex(color)) };
        let at = |x, y, z| Transform::at(vec3(x, y, z));
        let things = vec![
            (Mesh::plane(vec2(12.0, 12.0), 16), at(0.0, 0.0, 0.0), Material::colored(Color::hex(0xc8c8d0))),
            (Mesh::sphere(1.0, 32), at(0.0, 1.0, 0.0), shiny(0xf0f0f0, 80.0)),
            (Mesh::cube(1.4), at(-3.0, 0.7, 0.5).turned(Vec3::Y, 0.6), shiny(0xe07f86, 8.0)),
            (Mesh::cylinder(0.7, 2.0, 24), at(1.5, 1.0, -3.0), shiny(0x58b86e, 30.0)),
            (Mesh::torus(0.8, 0.3, 32), at(3.0, 0.8, 1.0).turned(Vec3::X, 0.7), shiny(0xffc445, 50.0)),
        ];
        let orbit = Orbit::new(Camera3d::new(vec3(0.0, 5.0, 8.5), vec3(0.0, 0.3, 0.0)));
        Self { orbit, things, bulb: Mesh::sphere(0.1, 12), are_on: [true; 3], shading: 0 }
    }
}

impl Scene for Lights {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.orbit.update(&ctx.input, ctx.time);
        for (is_on, key) in self.are_on.iter_mut().zip([Key::Digit1, Key::Digit2, Key::Digit3]) {
            *is_on ^= ctx.input.pressed(key);
        }
        self.shading = (self.shading + usize::from(ctx.input.pressed(Key::Space))) % SHADINGS.len();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (sin, cos) = math::sin_cos(canvas.moment().seconds() as f32);
        let lights = [
            Light::directional(vec3(1.0, -1.5, -0.8), Color::rgb(0.2, 0.25, 0.4)),
            Light::point(vec3(sin * 2.0, 0.9, cos * 2.0), Color::rgb(1.4, 0.7, 0.3))
                .attenuation(1.0, 0.0, 0.5)
                .range(9.0),
            Light::spot(vec3(0.0, 4.0, 1.0), vec3(cos * 0.8, -1.0, -0.1), Color::rgb(0.7, 0.9, 0.8)).cone(0.25, 0.38),
        ];
        canvas.clear(Color::hex(0x0b0918));
        canvas.in_3d(&self.orbit, |space| {
            space.ambient(Color::rgb(0.08, 0.08, 0.1));
            for (light, _) in lights.into_iter().zip(self.are_on).filter(|pair| pair.1) {
                space.light(light);
                if let Some(position) = light.position {
                    space.mesh(&self.bulb, position).tint(light.color).shading(Shading::Unlit);
                }
            }
            for (mesh, place, material) in &self.things {
                space.mesh(mesh, place).material(material).shading(SHADINGS[self.shading]);
            }
        });
        for (number, (name, is_on)) in NAMES.into_iter().zip(self.are_on).enumerate() {
            let (at, color) = (vec2(12.0, 10.0 + 26.0 * number as f32), if is_on { Color::WHITE } else { Color::GRAY });
            canvas.text(&format!("{}: {name}", number + 1), at).scale(2.0).color(color);
        }
        canvas.text(&format!("Space: {:?}", SHADINGS[self.shading]), vec2(12.0, 88.0)).scale(2.0);
    }
}

fn main() -> Result {
    Game::new("Lights").size(1280, 720).run(|_| Ok(Lights::new()))
}
