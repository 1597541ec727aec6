//! One use of a program, as a draw list holds it.

use super::{Compiled, Program, Shader, Texels};
use crate::{DrawList, Filter, Pixels, Wrap};
use backbuffer_geom::{Moment, Vec2};
use std::sync::Arc;

/// How many textures a shader can have, beside its source.
pub const MOST_TEXTURES: usize = 7;
/// How many of a space's lights a shader can read.
pub const MOST_LIGHTS: usize = 16;

/// Where the first words of every draw are. `prelude.wgsl` of the compiler has the same layouts.
pub mod words {
    /// `globals`: the time, and the source's size.
    pub const GLOBALS: usize = 0;
    /// The size of each of the shader's own textures.
    pub const SIZES: usize = 3;
    /// What a mesh's pixel knows of its space.
    pub const SPACE: usize = SIZES + 2 * super::MOST_TEXTURES;
    /// The first of the shader's own.
    pub const OWN: usize = SPACE + 20 + 17 * super::MOST_LIGHTS;
}

/// A program, with all that it reads but its inputs and its source.
#[derive(Clone, Debug)]
pub struct Call {
    /// What runs.
    pub program: Arc<Program>,
    /// What its setup gave.
    pub values: Vec<u32>,
    /// Its textures from number 1 on. One that is not set is [white](Texels::WHITE).
    pub textures: Vec<Option<CallTexture>>,
    /// Of the shader's text and the draw's words.
    pub(crate) hash: u64,
}

/// One of a shader's own textures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct CallTexture {
    /// The number of its image in the list.
    pub image: u32,
    pub filter: Filter,
    pub wrap: Wrap,
}

impl Call {
    /// The textures to run it with, where `pixels` gives those of the list's image of a number.
    pub fn texels<'a>(
        &self,
        source: Texels<'a>,
        pixels: impl Fn(u32) -> &'a Pixels,
    ) -> [Texels<'a>; 1 + MOST_TEXTURES] {
        let mut all = [Texels::WHITE; _];
        all[0] = source;
        for (texels, texture) in all[1..].iter_mut().zip(&self.textures) {
            *texels = texture.map_or(Texels::WHITE, |it| Texels::new(pixels(it.image), None, it.filter, [it.wrap; 2]));
        }
        all
    }

    /// The numbers of the images that it reads.
    pub fn images(&self) -> impl Iterator<Item = u32> {
        self.textures.iter().flatten().map(|texture| texture.image)
    }
}

impl Shader {
    /// A call of the program that `pick` chooses, on a source of `size`. `space` is empty for pictures and vertices.
    pub(crate) fn call(
        &self,
        pick: fn(&Compiled) -> &Option<Arc<Program>>,
        list: &mut DrawList,
        (moment, size): (Moment, Vec2),
        space: &[f32],
    ) -> Option<Call> {
        let compiled = self.compiled();
        let (program, mut all) = (pick(&compiled).clone()?, compiled.defaults.clone());
        for (name, kind, given) in &self.given.uniforms {
            if let Some(uniform) = compiled.uniforms.iter().find(|it| it.name == *name && it.kind == *kind) {
                all[uniform.words.clone()].iter_mut().zip(given).for_each(|(word, given)| *word = *given);
            }
        }
        let mut put =
            |first: usize, floats: &[f32]| all[first..][..floats.len()].copy_from_slice(bytemuck::cast_slice(floats));
        put(words::GLOBALS, &[moment.seconds() as f32, size.x, size.y]);
        put(words::SPACE, space);
        let texture = |(name, first): (&String, usize)| {
            let given = self.given.textures.iter().find(|given| given.0 == *name);
            put(first, &given.map_or(Vec2::ONE, |given| given.1.size()).to_array());
            given.map(|(_, image, filter, wrap)| CallTexture {
                image: list.number_of(image),
                filter: *filter,
                wrap: *wrap,
            })
        };
        let textures = compiled.textures.iter().zip((words::SIZES..).step_by(2)).map(texture).collect();
        let hash = xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::cast_slice(&all), compiled.hash);
        Some(Call { values: program.values_for(&all), program, textures, hash })
    }
}
