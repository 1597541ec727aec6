//! One object on its way from local space to pixels. Left and Right step through the stages, dragging turns the view,
//! and Space stops the object.
//!
//! Each stage is worked out here by hand, and watched from outside. The last shows that the framework agrees.

use backbuffer::prelude::*;

/// The size of the picture that the object ends in. It is tiny, so that pixels show.
const PICTURE: Vec2 = vec2(48.0, 36.0);
const CAMERA: Camera3d = Camera3d::new(vec3(-1.0, 1.5, 3.5), vec3(0.0, 0.5, 0.0)).perspective(0.7).range(1.5, 6.0);
const SUNLIGHT: Vec3 = vec3(0.6, -0.7, -0.4);
const AMBIENT: f32 = 0.25;
const PAINT: Color = Color::hex(0xffa94d);

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Stage {
    Local,
    World,
    View,
    Culling,
    Lighting,
    Clipping,
    Projection,
    Viewport,
    Pixels,
}

const STAGES: [(Stage, &str, &str); 9] = [
    (
        Stage::Local,
        "Local space",
        "A mesh is made round its own origin.\nThe axes are x in red, y in green and z in blue.",
    ),
    (
        Stage::World,
        "World space",
        "Its transform scales it, turns it and moves it.\nThe camera sees what is in the grey frustum.",
    ),
    (
        Stage::View,
        "View space",
        "The view matrix moves everything, until the\ncamera is at the origin and looks down -z.",
    ),
    (
        Stage::Culling,
        "Back-face culling",
        "Triangles that face away from the camera are\ndropped. Drag to look behind the object.",
    ),
    (
        Stage::Lighting,
        "Lighting",
        "Each vertex gets the ambient light, plus the cosine\nbetween its normal and the way to the light.",
    ),
    (
        Stage::Clipping,
        "Clipping",
        "What is outside the frustum's six planes is cut away.\nA cut triangle may become several.",
    ),
    (
        Stage::Projection,
        "Projection",
        "The projection matrix and a division by w turn the\nfrustum into a box. Far things shrink.",
    ),
    (
        Stage::Viewport,
        "Viewport",
        "x and y are stretched to pixels, with y down.\nz is only kept for the depth buffer.",
    ),
    (
        Stage::Pixels,
        "Rasterisation",
        "A triangle colours the pixels whose centres it covers,\nunless something nearer is there.",
    ),
];

struct Pipeline {
    object: Mesh,
    /// How far the object has turned.
    angle: f32,
    is_stopped: bool,
    step: usize,
    /// Follows `step`, so that each stage grows out of the one before.
    progress: f32,
    /// What is left of the object, where it is shown.
    shown: Mesh,
    picture: Image,
    watcher: Orbit,
}

/// The part of a polygon in view space that is inside all six planes.
fn clip(polygon: Vec<Vertex>) -> Vec<Vertex> {
    (0..6).fold(polygon, |polygon, plane| {
        let margin = |vertex: &Vertex| {
            let at = CAMERA.projection_matrix(PICTURE) * vertex.position.extend(1.0);
            [at.w + at.x, at.w - at.x, at.w + at.y, at.w - at.y, at.z, at.w - at.z][plane]
        };
        let mut kept = Vec::new();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            kept.extend((margin(from) >= 0.0).then_some(*from));
            if (margin(from) >= 0.0) != (margin(to) >= 0.0) {
                let share = margin(from) / (margin(from) - margin(to));
                let color = Color::from(from.color) * (1.0 - share) + Color::from(to.color) * share;
                kept.push(Vertex::at(from.position.lerp(to.position, share)).color(color));
            }
        }
        kept
    })
}

impl Pipeline {
    fn stage(&self) -> Stage {
        STAGES[self.step].0
    }

    fn world_matrix(&self) -> Affine3 {
        Transform::at(vec3(1.5, 0.5, 0.0)).turned(Vec3::X, 1.0).turned(Vec3::Y, self.angle).scaled(0.9).matrix()
    }

    /// The coordinates that a point of view space has in a stage.
    fn coordinates(&self, in_view: Vec3, stage: Stage) -> Vec3 {
        let projected = CAMERA.projection_matrix(PICTURE).project_point3(in_view);
        match stage {
            Stage::Local => (CAMERA.view_matrix() * self.world_matrix()).inverse().transform_point3(in_view),
            Stage::World => CAMERA.view_matrix().inverse().transform_point3(in_view),
            Stage::Projection => projected,
            Stage::Viewport | Stage::Pixels => {
                (vec2(1.0 + projected.x, 1.0 - projected.y) / 2.0 * PICTURE).extend(projected.z)
            }
            _ => in_view,
        }
    }

    /// Where the watcher sees a point of view space. Each stage is moved and scaled to fit the window.
    fn displayed(&self, in_view: Vec3) -> Vec3 {
        let at = |step: usize| {
            let (stage, ..) = STAGES[step.min(STAGES.len() - 1)];
            let point = self.coordinates(in_view, stage);
            match stage {
                Stage::Local => point * 1.6,
                Stage::World => point,
                Stage::Projection => point * vec3(1.8, 1.8, -3.6) + Vec3::Z * 1.8,
                Stage::Viewport | Stage::Pixels => {
                    ((point.truncate() - PICTURE / 2.0) * vec2(0.14, -0.14)).extend(0.02 - point.z * 0.01)
                }
                _ => point + Vec3::Z * 3.5,
            }
        };
        at(self.progress as usize).lerp(at(self.progress as usize + 1), self.progress.fract())
    }

    fn run_stages(&self) -> Result<Mesh> {
        let to_view = CAMERA.view_matrix() * self.world_matrix();
        let to_light = CAMERA.view_matrix().transform_vector3(-SUNLIGHT).normalize();
        let mut vertices = Vec::new();
        for triangle in self.object.triangles() {
            let polygon = triangle.map(|vertex| {
                let light = AMBIENT + to_view.transform_vector3(vertex.normal).normalize().dot(to_light).max(0.0);
                let color = if self.stage() >= Stage::Lighting { (PAINT * light).with_alpha(1.0) } else { PAINT };
                Vertex::at(to_view.transform_point3(vertex.position)).color(color)
            });
            let [a, b, c] = polygon.map(|vertex| vertex.position);
            if self.stage() >= Stage::Culling && (b - a).cross(c - a).dot(a) >= 0.0 {
                continue;
            }
            let polygon = if self.stage() >= Stage::Clipping { clip(polygon.into()) } else { polygon.into() };
            vertices.extend(polygon.windows(2).skip(1).flat_map(|pair| [polygon[0], pair[0], pair[1]]));
        }
        vertices.iter_mut().for_each(|vertex| vertex.position = self.displayed(vertex.position));
        Ok(Mesh::new(Topology::TriangleList, vertices)?)
    }

    fn draw_guides(&self, space: &mut Space) {
        let unproject = CAMERA.projection_matrix(PICTURE).inverse();
        let corners = Bounds { min: vec3(-1.0, -1.0, 0.0), max: Vec3::ONE }.corners();
        let corners = corners.map(|corner| self.displayed(unproject.project_point3(corner)));
        for (corner, bit) in (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))) {
            if self.stage() >= Stage::World && corner & bit == 0 {
                space.line(corners[corner], corners[corner | bit], Color::hex(0xa6b5d0));
            }
        }
        if self.stage() <= Stage::Clipping {
            let origin = if self.stage() >= Stage::View { Vec3::Z * 3.5 } else { Vec3::ZERO };
            for (axis, color) in Vec3::AXES.into_iter().zip([0xff5555, 0x55ff55, 0x6688ff]) {
                space.line(origin, origin + axis * if self.step == 0 { 3.0 } else { 1.2 }, Color::hex(color));
            }
        }
    }
}

impl Scene for Pipeline {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let [next, back] = [Key::Right, Key::Left].map(|key| usize::from(ctx.input.pressed(key)));
        self.step = (self.step + next).saturating_sub(back).min(STAGES.len() - 1);
        self.progress += (self.step as f32 - self.progress).clamp(-2.5 * ctx.time.dt, 2.5 * ctx.time.dt);
        self.is_stopped ^= ctx.input.pressed(Key::Space);
        self.angle += if self.is_stopped { 0.0 } else { 0.3 * ctx.time.dt };
        if ctx.input.stick() == Vec2::ZERO {
            self.watcher.update(&ctx.input, ctx.time);
        }
        self.shown = self.run_stages()?;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_into(&self.picture, |picture| {
            picture.clear(Color::hex(0x2c2450));
            picture.in_3d(&CAMERA, |space| {
                space.light(Light::directional(SUNLIGHT, Color::WHITE));
                space.ambient(Color::WHITE * AMBIENT);
                space.mesh(&self.object, self.world_matrix()).tint(PAINT);
            });
        });

        // The last two stages are flat, and are best seen from the front.
        let (flatness, mut watcher) = ((self.progress - 6.0).clamp(0.0, 1.0), self.watcher.clone());
        (watcher.yaw, watcher.pitch) = (watcher.yaw * (1.0 - flatness), watcher.pitch * (1.0 - flatness));
        canvas.clear(Color::hex(0x17122b));
        canvas.in_3d(&watcher.camera(), |space| {
            let solid = Material { cull: Cull::None, ..Material::DEFAULT };
            if self.stage() == Stage::Pixels {
                space.billboard(&self.picture, Vec3::ZERO, PICTURE.y * 0.14);
            } else {
                space.mesh(&self.shown, Vec3::ZERO).material(&solid);
            }
            let wires = Material {
                wireframe: true,
                depth_bias: 0.002 * (1.0 - flatness) + 1e-5,
                diffuse: Color::hex(0x402810),
                ..solid
            };
            space.mesh(&self.shown, Vec3::ZERO).material(&wires);
            self.draw_guides(space);
        });

        let (stage, name, lesson) = STAGES[self.step];
        let followed =
            (CAMERA.view_matrix() * self.world_matrix()).transform_point3(self.object.vertices()[30].position);
        if let Some(at) = watcher.camera().to_screen(self.displayed(followed), canvas.size()) {
            canvas.circle(at, 5.0, Color::CYAN);
        }
        canvas.text(&format!("{}. {name}", self.step + 1), vec2(16.0, 12.0)).scale(3.0);
        canvas.text(lesson, vec2(16.0, 52.0)).scale(2.0).color(Color::hex(0xa6b5d0));
        let facts =
            format!("One vertex: {:.2}\n{} triangles", self.coordinates(followed, stage), self.shown.triangles().len());
        canvas.text(&facts, vec2(16.0, 640.0)).scale(2.0).color(Color::CYAN);
        canvas.text("Left, Right: stage   Drag: look   Space: stop", vec2(16.0, 690.0)).scale(2.0);
        canvas.sprite(&self.picture, vec2(1072.0, 16.0)).scale(4.0);
    }
}

fn main() -> Result {
    Game::new("Pipeline").size(1280, 720).run(|_| {
        let (object, watcher) =
            (Mesh::torus(1.0, 0.45, 12), Orbit::new(Camera3d::new(vec3(6.0, 3.0, 4.0), Vec3::ZERO).perspective(0.9)));
        let picture = Image::new(PICTURE.x as u32, PICTURE.y as u32)?;
        Ok(Pipeline {
            shown: Mesh::default(),
            object,
            angle: 0.0,
            is_stopped: false,
            step: 0,
            progress: 0.0,
            picture,
            watcher,
        })
    })
}
