//! The canvas's counterpart in three dimensions.

mod billboard;
mod camera;
mod light;
mod material;
mod mesh_draw;
mod record;
mod shaders;

pub use billboard::BillboardDraw;
pub use camera::{Camera3d, Handedness, Projection, Viewpoint3d};
pub use light::{Fog, FogFalloff, Light};
pub use material::{Cull, Material, Mipmaps, Sampling, Shading, Transparency, Winding, Wrap};
pub use mesh_draw::MeshDraw;
pub(crate) use record::Backstage;

use crate::list::Area;
use crate::stage::Stage;
use crate::{Color, DrawList};
use backbuffer_geom::glam::{DMat3, DVec3, DVec4};
use backbuffer_geom::{Bounds, DAffine3, IRect, Moment, Place3d, Vec2, Vec3};
use mesh_draw::Look;

/// What meshes are drawn in: see [`Canvas::in_3d`](crate::Canvas::in_3d).
///
/// Lights and fog hold for the whole space, in any order of calls. With no light and no ambient light, all is unlit.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*;
/// # fn draw(canvas: &mut Canvas, cube: &Mesh) {
/// canvas.in_3d(&Camera3d::new(vec3(0.0, 2.0, 5.0), Vec3::ZERO), |space| {
///     space.light(Light::directional(vec3(-1.0, -2.0, -1.0), Color::WHITE));
///     space.mesh(cube, Transform::at(Vec3::X).turned(Vec3::Y, 0.5)).tint(Color::RED);
/// });
/// # }
/// ```
#[derive(Debug)]
pub struct Space<'a> {
    list: &'a mut DrawList,
    stage: Stage,
    backstage: Backstage,
    moment: Moment,
    camera: Camera3d,
    size: Vec2,
    /// From the space of the current parent.
    to_eye: DAffine3,
    /// The rows that take eye space to the stage's clip space.
    lens: [DVec4; 4],
    /// The edges of what can be drawn on, from the stage's origin. There are none if nothing shows.
    window: Option<[f64; 4]>,
    ambient: Option<Color>,
    has_lights: bool,
    shader: Option<crate::Shader>,
}

impl<'a> Space<'a> {
    pub(crate) fn new(
        list: &'a mut DrawList,
        camera: Camera3d,
        moment: Moment,
        viewport: IRect,
        clip: Option<Area>,
    ) -> Self {
        let (stage, backstage) = list.spare_stage();
        let (origin, size) = (clip.map(Stage::origin_of).unwrap_or_default().as_dvec2(), viewport.size().as_vec2());
        let middle = viewport.min().as_dvec2() + size.as_dvec2() / 2.0 - origin;
        let [x, y, nearness, w] = camera.lens(size);
        let edges = |clip: Area| std::array::from_fn(|side| f64::from(clip.edges()[side]) - origin[side % 2]);
        Self {
            list,
            stage,
            backstage,
            moment,
            camera,
            size,
            to_eye: camera.world_to_eye(),
            lens: [x + w * middle.x, y + w * middle.y, nearness, w],
            window: clip.filter(|_| camera.makes_sense()).map(edges),
            ambient: None,
            has_lights: false,
            shader: None,
        }
    }

    /// The instant that this frame shows.
    pub fn moment(&self) -> Moment {
        self.moment
    }

    /// The camera, as it is at that instant.
    pub fn camera(&self) -> Camera3d {
        self.camera
    }

    /// The size of the viewport in pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Adds a light, which moves with the current parent. There can be any number.
    pub fn light(&mut self, light: Light) {
        self.has_lights = true;
        self.stage.lamps.extend(light.to_lamp(&self.to_eye));
    }

    /// Sets the light that reaches everything alike. Once there is a light, the default is a fifth of white.
    pub fn ambient(&mut self, color: impl Into<Color>) {
        self.ambient = Some(color.into());
    }

    /// Fills the space with fog.
    pub fn fog(&mut self, fog: Fog) {
        self.stage.fog = Some(fog);
    }

    /// Runs `draw` with `place` as the parent of all that it draws, inside any earlier parent.
    pub fn within<R>(&mut self, place: impl Place3d, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.to_eye;
        self.to_eye *= place.to_world(self.moment);
        let result = draw(self);
        self.to_eye = outer;
        result
    }

    /// Whether any of a box at `place` may be in view. Meshes are tested like this unasked.
    pub fn sees(&self, bounds: Bounds, place: impl Place3d) -> bool {
        self.may_show(bounds, &self.to_clip(&(self.to_eye * place.to_world(self.moment)), 0.0), 0.0)
    }

    /// Draws an unlit line, one pixel wide.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: impl Into<Color>) {
        let along = DMat3::from_cols(to.as_dvec3() - from.as_dvec3(), DVec3::ZERO, DVec3::ZERO);
        let to_eye = self.to_eye * DAffine3::from_mat3_translation(along, from.as_dvec3());
        let look = Look { tint: color.into(), shading: Some(Shading::Unlit), ..Look::default() };
        self.record(&self.backstage.props().line.clone(), &to_eye, look);
    }
}
