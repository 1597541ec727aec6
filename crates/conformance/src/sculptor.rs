//! Seeded random meshes, materials, lights and cameras, which use every option of a space.

use crate::artist::ABSURD;
use crate::{between, random_image};
use backbuffer_draw::*;
use backbuffer_geom::*;
use fastrand::Rng;

pub const TOPOLOGIES: [Topology; 13] = {
    use Topology::*;
    [
        PointList,
        LineList,
        LineStrip,
        LineLoop,
        TriangleList,
        TriangleStrip,
        TriangleFan,
        LineListAdjacency,
        LineStripAdjacency,
        TriangleListAdjacency,
        TriangleStripAdjacency,
        TrianglePatches { degree: 3, level: 5 },
        QuadPatches { degree: 2, level: 9 },
    ]
};

pub struct Sculptor {
    pub rng: Rng,
    /// How often a number is one that no sensible game would pass.
    madness: f32,
    pub images: Vec<Image>,
}

impl Sculptor {
    /// Its textures are noise, in which any slip of a texel shows.
    pub fn new(seed: u64, madness: f32) -> Self {
        let mut rng = Rng::with_seed(seed);
        let sizes = [(32, 32), (37, 21), (1, 9), (64, 2), (1, 1), (128, 100)];
        let images = sizes.into_iter().zip(0..).map(|((w, h), kind)| random_image(&mut rng, w, h, kind)).collect();
        Self { rng, madness, images }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn number(&mut self, low: f32, high: f32) -> f32 {
        if self.rng.f32() < self.madness { self.pick(&ABSURD) } else { between(&mut self.rng, low, high) }
    }

    fn point(&mut self, reach: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|_| self.number(-reach, reach)))
    }

    fn color(&mut self, brightest: f32) -> Color {
        let [r, g, b] = [(); 3].map(|_| self.number(0.0, brightest));
        Color::rgba(r, g, b, if self.rng.u32(..8) == 0 { self.number(0.0, 1.0) } else { 1.0 })
    }

    pub fn camera(&mut self) -> Camera3d {
        let camera =
            Camera3d::new(self.point(5.0), self.point(1.0)).range(self.number(0.05, 2.0), self.number(4.0, 20.0));
        let camera = if self.rng.bool() { camera.left_handed() } else { camera };
        match self.rng.u32(..4) {
            0 => camera.orthographic(self.number(2.0, 9.0)),
            _ => camera.perspective(self.number(0.3, 2.0)),
        }
    }

    pub fn light(&mut self) -> Light {
        let color = self.color(0.9);
        let light = match self.rng.u32(..3) {
            0 => return Light::directional(self.point(1.0), color),
            1 => Light::point(self.point(4.0), color),
            _ => {
                let (position, inner, falloff) = (self.point(4.0), self.number(0.0, 0.5), self.number(0.5, 3.0));
                let spot = Light::spot(position, self.point(1.0) - position, color);
                spot.cone(inner, inner + self.number(0.1, 0.6)).falloff(self.pick(&[1.0, falloff]))
            }
        };
        light.range(self.number(3.0, 12.0)).attenuation(
            self.number(0.5, 1.0),
            self.number(0.0, 0.2),
            self.number(0.0, 0.05),
        )
    }

    fn vertex(&mut self, position: Vec3, normal: Vec3, uv: Vec2) -> Vertex {
        let color = self.color(1.0);
        Vertex {
            position,
            normal,
            uv,
            color: if self.rng.bool() { color.with_alpha(1.0) } else { Color::WHITE }.into(),
        }
    }

    /// A few large primitives of any kind, or a crumpled sheet of many small triangles.
    pub fn mesh(&mut self) -> Mesh {
        if self.rng.bool() {
            let (topology, reach) = (self.pick(&TOPOLOGIES), self.pick(&[1.0, 1.0, 3.0, 400.0]));
            let count = topology.group() * self.rng.usize(1..=1 + 12 / topology.group());
            let vertex = |_| {
                let (position, normal, uv) = (self.point(reach), self.point(1.0), self.point(2.0).truncate());
                self.vertex(position, normal, uv)
            };
            return Mesh::new(topology, (0..count).map(vertex).collect::<Vec<_>>()).unwrap();
        }
        let (side, waves) = (self.pick(&[3u16, 8, 20, 40]), self.point(3.0));
        let vertex = |number: u16| {
            let at = vec2((number % side).into(), (number / side).into()) / f32::from(side - 1) * 2.0 - 1.0;
            let (sin, cos) = math::sin_cos(at.dot(waves.truncate()));
            self.vertex(at.extend(sin * 0.3), (waves.truncate() * cos * -0.3).extend(1.0), at * waves.z)
        };
        let vertices: Vec<_> = (0..side * side).map(vertex).collect();
        let cells = (0..side * (side - 1)).filter(|number| number % side != side - 1);
        let indices: Vec<_> = cells.flat_map(|a| [a, a + 1, a + side, a + 1, a + side + 1, a + side]).collect();
        Mesh::indexed(Topology::TriangleList, vertices, indices).unwrap()
    }

    pub fn material(&mut self) -> Material {
        use Transparency::*;
        let (wraps, least) = ([Wrap::Repeat, Wrap::Clamp, Wrap::Mirror], self.number(0.1, 0.9));
        let (shiny, glowing, ambient) = (self.color(1.0), self.color(0.3), self.color(1.0));
        let (width, image) = (self.number(0.5, 6.0), self.rng.usize(..self.images.len() * 3 / 2));
        let transform = Affine2::from_angle_translation(self.number(0.0, 7.0), self.point(1.0).truncate());
        Material {
            diffuse: self.color(1.2),
            ambient: self.pick(&[None, Some(ambient)]),
            specular: self.pick(&[Color::BLACK, shiny]),
            shininess: self.number(1.0, 90.0),
            emissive: self.pick(&[Color::BLACK, glowing]),
            texture: self.images.get(image).cloned(),
            sampling: Sampling {
                filter: self.pick(&[Filter::Nearest, Filter::Bilinear]),
                mipmaps: self.pick(&[Mipmaps::None, Mipmaps::Nearest, Mipmaps::Blended]),
                wrap: [self.pick(&wraps), self.pick(&wraps)],
                transform: self.pick(&[Affine2::IDENTITY, transform]),
            },
            shading: self.pick(&[Shading::Unlit, Shading::Flat, Shading::PerVertex, Shading::PerPixel]),
            transparency: self.pick(&[Auto, Auto, Auto, Opaque, Opaque, Cutout(least), Blend, Add, Multiply]),
            cull: self.pick(&[Cull::Back, Cull::Front, Cull::None, Cull::None]),
            winding: self.pick(&[Winding::OfCamera, Winding::Clockwise, Winding::CounterClockwise]),
            wireframe: self.rng.u32(..8) == 0,
            width: self.pick(&[1.0, width]),
            depth_bias: self.pick(&[0.0, 0.0, 0.01]),
            fog: self.rng.u32(..5) > 0,
        }
    }

    pub fn transform(&mut self) -> Transform {
        let (axis, even, uneven) = (self.point(1.0), Vec3::splat(self.number(0.3, 2.0)), self.point(2.0));
        Transform::at(self.point(2.0)).turned(axis, self.number(0.0, 7.0)).stretched(self.pick(&[even, uneven]))
    }

    /// Lights a space, and makes this many draws in it.
    pub fn fill(&mut self, space: &mut Space, draws: usize) {
        for _ in 0..self.pick(&[0, 1, 2, 3, 10]) {
            space.light(self.light());
        }
        if self.rng.bool() {
            space.ambient(self.color(0.6));
        }
        match (self.rng.u32(..6), self.color(1.0)) {
            (0, color) => space.fog(Fog::linear(color, self.number(0.0, 4.0), self.number(5.0, 12.0))),
            (1, color) => space.fog(Fog::exponential(color, self.number(0.0, 0.3))),
            (2, color) => space.fog(Fog::squared(color, self.number(0.0, 0.3))),
            _ => {}
        }
        let (mut mesh, mut material) = (self.mesh(), self.material());
        for _ in 0..draws {
            match self.rng.u32(..12) {
                0 => space.line(self.point(6.0), self.point(6.0), self.color(1.0)),
                1 => {
                    let part = self.images[1].region(irect(self.rng.i32(-3..9), 2, 20, 15));
                    let billboard = space.billboard(&part, self.point(2.0), self.number(0.1, 2.0));
                    billboard.rotation(self.number(-1.0, 1.0)).flip_x(self.rng.bool()).tint(self.color(1.0));
                }
                2 => space
                    .within(self.transform(), |space| drop(space.mesh(&mesh, self.transform()).material(&material))),
                3..6 => drop(space.mesh(&mesh, self.transform()).material(&material).tint(self.color(1.0))),
                _ => {
                    (mesh, material) = (self.mesh(), self.material());
                    space.mesh(&mesh, self.transform()).material(&material);
                }
            }
        }
    }

    /// A space, perhaps in a viewport or a clip rectangle, and perhaps between other draws.
    pub fn draw(&mut self, canvas: &mut Canvas, draws: usize) {
        let size = canvas.size();
        let mut part = || {
            let corner = crate::point(&mut self.rng, -0.1, 0.3) * size;
            Rect::new(corner, crate::point(&mut self.rng, 0.5, 1.0) * size)
        };
        let parts = [part(), part()];
        canvas.scoped(|canvas| {
            match self.rng.u32(..4) {
                0 => canvas.viewport(parts[0]),
                1 => canvas.clip(parts[0]),
                _ => {}
            }
            if self.rng.bool() {
                canvas.clear(self.color(1.0));
            }
            canvas.in_3d(&self.camera(), |space| self.fill(space, draws));
            if self.rng.bool() {
                canvas.rect(Rect::new(parts[1].min(), vec2(9.0, 5.0)), Color::RED);
            }
        });
    }
}
