//! Every way to join vertices. Each panel has its own viewport and camera. W switches to wireframe, and Up and Down
//! change how finely the patches are cut.

use backbuffer::prelude::*;

const PANEL: Vec2 = vec2(256.0, 224.0);
const COLORS: [u32; 6] = [0xff6b6b, 0xffc445, 0x58d86e, 0x47d0e0, 0x7b8cff, 0xe07fe6];

struct Topologies {
    meshes: Vec<Mesh>,
    level: u16,
    wireframe: bool,
}

fn colored(points: impl IntoIterator<Item = Vec2>) -> Vec<Vertex> {
    let colors = COLORS.into_iter().cycle();
    points.into_iter().zip(colors).map(|(at, color)| Vertex::at(at.extend(0.0)).color(Color::hex(color))).collect()
}

fn ring(count: u16) -> Vec<Vertex> {
    colored((0..count).map(|number| Vec2::from_angle(f32::from(number) / f32::from(count) * std::f32::consts::TAU)))
}

/// Each `run` vertices go to the other side.
fn zigzag(count: u16, run: u16) -> Vec<Vertex> {
    let height = |number: u16| [0.6, -0.6][usize::from(number / run % 2)] * [1.0, 1.5][usize::from(number % run)];
    colored((0..count).map(|number| vec2(f32::from(number) / f32::from(count - 1) * 2.4 - 1.2, height(number))))
}

fn meshes(level: u16) -> Result<Vec<Mesh>> {
    use Topology::*;
    let rows = |length: fn(u16) -> u16| (0..4).flat_map(move |row| (0..length(row)).map(move |column| (column, row)));
    let mut triangle =
        colored(rows(|row| row + 1).map(|(x, y)| vec2(f32::from(x) - f32::from(y) / 2.0, 1.5 - f32::from(y)) * 0.6));
    let mut quad = colored(rows(|_| 4).map(|(x, y)| (vec2(x.into(), y.into()) - 1.5) * 0.55));
    triangle[1].position += vec3(-0.5, 0.3, 0.4);
    triangle[8].position += vec3(0.0, 0.6, 0.8);
    quad[1].position += vec3(0.0, -0.7, 0.8);
    quad[11].position += vec3(0.8, 0.0, -0.6);
    let all = [
        (PointList, ring(6)),
        (LineList, ring(6)),
        (LineStrip, ring(6)),
        (LineLoop, ring(6)),
        (TriangleList, ring(6)),
        (TriangleStrip, zigzag(6, 1)),
        (TriangleFan, ring(6)),
        (LineListAdjacency, ring(8)),
        (LineStripAdjacency, ring(6)),
        (TriangleListAdjacency, ring(6)),
        (TriangleStripAdjacency, zigzag(10, 2)),
        (TrianglePatches { degree: 3, level }, triangle),
        (QuadPatches { degree: 3, level }, quad),
    ];
    all.into_iter().map(|(topology, vertices)| Ok(Mesh::new(topology, vertices)?)).collect()
}

impl Scene for Topologies {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.wireframe ^= ctx.input.pressed(Key::W);
        let level =
            (self.level + u16::from(ctx.input.pressed(Key::Up)) - u16::from(ctx.input.pressed(Key::Down))).clamp(1, 32);
        if level != self.level {
            (self.level, self.meshes) = (level, meshes(level)?);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x17122b));
        let (camera, time) = (Camera3d::new(vec3(0.0, 0.0, 3.0), Vec3::ZERO), canvas.moment().seconds() as f32);
        let place = Transform::IDENTITY.turned(Vec3::Y, math::sin(time) * 0.5);
        for (mesh, number) in self.meshes.iter().zip(0..) {
            let width = if mesh.topology() == Topology::PointList { 10.0 } else { 2.0 };
            let material = Material { cull: Cull::None, wireframe: self.wireframe, width, ..Material::DEFAULT };
            canvas.scoped(|canvas| {
                canvas.viewport(Rect::new(ivec2(number % 5, number / 5).as_vec2() * PANEL + vec2(0.0, 40.0), PANEL));
                canvas.in_3d(&camera, |space| drop(space.mesh(mesh, place).material(&material)));
                for (number, vertex) in mesh.vertices().iter().enumerate() {
                    if let Some(at) = camera.to_screen(place.matrix().transform_point3(vertex.position), PANEL) {
                        canvas.circle(at, 2.0, Color::WHITE);
                        canvas.text(&number.to_string(), at + vec2(6.0, -12.0)).shadow(Color::BLACK);
                    }
                }
                let name = format!("{:?}", mesh.topology());
                canvas.text(name.split(' ').next().unwrap_or_default(), vec2(PANEL.x / 2.0, 14.0)).centered();
            });
        }
        canvas.text(&format!("W: wireframe   Up, Down: patches at level {}", self.level), vec2(12.0, 10.0)).scale(2.0);
    }
}

fn main() -> Result {
    Game::new("Topologies").size(1280, 720).run(|_| Ok(Topologies { meshes: meshes(6)?, level: 6, wireframe: false }))
}
