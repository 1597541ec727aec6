//! Gives a space's meshes their shaders.

use super::Space;
use crate::Shader;
use crate::shader::MOST_LIGHTS;
use crate::stage::{Lamp, MeshShader};
use backbuffer_geom::{Vec2, Vec3};

/// A pixel function waits for the end of its space, by when all lights are there.
#[derive(Debug, PartialEq)]
pub(super) struct Waiting {
    pub shader: Shader,
    pub diffuse: Vec3,
    /// Of the mesh's texture.
    pub size: Vec2,
}

impl Space<'_> {
    /// Runs `draw`, and gives `shader` to each mesh, model and billboard in it that has none of its own.
    pub fn shaded<R>(&mut self, shader: &Shader, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.shader.replace(shader.clone());
        let result = draw(self);
        self.shader = outer;
        result
    }

    /// The number in the stage that `waiting` will have.
    pub(super) fn shader_number(&mut self, waiting: Waiting) -> u32 {
        let all = &mut self.backstage.shaders;
        if all.last() != Some(&waiting) {
            all.push(waiting);
        }
        all.len() as u32 - 1
    }

    pub(super) fn call_shaders(&mut self) {
        let mut space = if self.backstage.shaders.is_empty() { return } else { self.words() };
        for Waiting { shader, diffuse, size } in self.backstage.shaders.drain(..) {
            space[..3].copy_from_slice(&diffuse.to_array());
            self.stage.shaders.push(MeshShader {
                vertex: shader.call(|compiled| &compiled.vertex, self.list, (self.moment, size), &[]),
                pixel: shader.call(|compiled| &compiled.surface, self.list, (self.moment, size), &space),
            });
        }
    }

    /// The compiler's `BackbufferSpace`, with room for the diffuse colour.
    fn words(&self) -> Vec<f32> {
        let (to_world, lamps) = (self.camera.world_to_eye().inverse().as_affine3(), &self.stage.lamps);
        let ambient = if self.has_lights || self.ambient.is_some() { self.stage.ambient } else { Vec3::ONE };
        let mut words = [&[0.0; 3][..], &to_world.to_cols_array(), &ambient.to_array()].concat();
        words.extend([lamps.len().min(MOST_LIGHTS) as f32, self.stage.is_perspective.into()]);
        for lamp in lamps.iter().take(MOST_LIGHTS) {
            let Lamp { color, position, backwards, range, attenuation, cone_edge, cone_sharpness, falloff } = *lamp;
            let place = to_world.transform_point3(position.unwrap_or_default());
            let way = to_world.transform_vector3(backwards.unwrap_or_default());
            let cone = if backwards.is_some() { [cone_edge, cone_sharpness, falloff] } else { [-1.0, 1.0, 1.0] };
            words.extend([color.to_array(), place.to_array(), way.to_array(), attenuation, cone].as_flattened());
            words.extend([range.min(1e30), position.is_some().into()]);
        }
        words
    }
}
