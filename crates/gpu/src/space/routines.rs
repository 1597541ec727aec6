//! A game's vertex and pixel functions on meshes. Their words follow the finish in its uniform block.

use backbuffer_draw::Image;
use backbuffer_draw::stage::{Finish, MeshShader};

use super::pipelines::{SHADERS, UNMOVED};
use super::uniforms::{FINISH_TEXELS, LongBlock};
use crate::residents::{Images, Storage};
use crate::routine::{Frame, HELPERS, Prepared, Reading, Routine, texture_texel};

/// The vertex function and the pixel function.
pub(super) type Routines = [Option<Routine>; 2];

/// The texel of the block that says where in the table the words of each function are.
const IN_TABLE: usize = FINISH_TEXELS;
/// The texel for the source.
const SOURCE: usize = IN_TABLE + 1;
/// The texels for the first words of each function.
const ROOM: [std::ops::Range<usize>; 2] = [SOURCE + 1..32, 32..128];

/// Puts what `shader` reads where the card finds it, but for the block that it returns.
pub(super) fn prepare(
    (shader, finish): (&MeshShader, &Finish),
    storage: &mut Storage,
    images: &mut Images,
    listed: &[Image],
) -> (Routines, LongBlock) {
    let mut block = LongBlock::default();
    let texels = block.as_flattened_mut();
    let routines = [0, 1].map(|which| {
        let call = [&shader.vertex, &shader.pixel][which].as_ref()?;
        let Prepared { mut routine, reads_source, words } = Prepared::new(call, storage, images, listed);
        if let Some(texture) = finish.texture.filter(|_| reads_source) {
            let image = &listed[texture.image as usize];
            texels[SOURCE] = texture_texel(image, image.bounds(), images.place(storage, image, image.bounds()));
            routine.readings[0] = Some(Reading::in_atlas(image, texture.sampling.filter, texture.sampling.wrap));
        }
        let room = texels[ROOM[which].clone()].as_flattened_mut();
        room.iter_mut().zip(&words).for_each(|(slot, word)| *slot = *word);
        if words.len() > room.len() || call.values.len() > call.program.shared {
            texels[IN_TABLE][which] = storage.table.add_words(&words) / 4;
        }
        Some(routine)
    });
    (routines, block)
}

/// The shaders of a space, with these functions.
pub(super) fn source([vertex, pixel]: &Routines) -> String {
    let function = |routine: &Routine, which: usize, head, inputs: &str| {
        routine.function(&Frame {
            head,
            inputs: &inputs.split_whitespace().collect::<Vec<_>>(),
            source: &format!("block[{SOURCE}]"),
            first_texel: &format!("block[{IN_TABLE}][{which}]"),
            near: &|number| ROOM[which].clone().nth(number).map(|texel| format!("block[{texel}]")),
        })
    };
    let vertices = vertex.as_ref().map_or(UNMOVED.into(), |routine| {
        let inputs = "it.uv.x it.uv.y color.r color.g color.b color.a it.position.x it.position.y it.position.z \
            it.normal.x it.normal.y it.normal.z";
        function(routine, 0, "vertex_function(it: Moved, color: vec4f, zero: u32)", inputs)
            + include_str!("../shaders/routine/mesh_vertices.wgsl")
    });
    let pixels = pixel.as_ref().map_or(String::new(), |routine| {
        let inputs = "it.spot.x it.spot.y it.color.r it.color.g it.color.b it.color.a it.third.x it.third.y it.third.z \
            normal.x normal.y normal.z it.fourth.x it.fourth.y it.fourth.z it.fourth.w center.x center.y";
        function(routine, 1, "pixel_function(it: Pixel, normal: vec3f, center: vec2f, zero: u32)", inputs)
            + include_str!("../shaders/routine/mesh_pixels.wgsl")
    });
    let block = format!("@group(0) @binding(4) var<uniform> block: array<vec4u, {}>;\n", ROOM[1].end);
    [SHADERS, HELPERS, &block, &vertices, &pixels].concat()
}
