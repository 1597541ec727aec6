//! The bytes that stand for a space.

use super::{Bytes, Contents, put_call};
use crate::FogFalloff;
use crate::stage::{Cover, Finish, Instance, Lamp, Stage};

pub(super) fn put(bytes: &mut Bytes, stage: &Stage, images: &[u64], contents: &mut Contents) {
    bytes.put([stage.lamps.len(), stage.finishes.len(), stage.instances.len()].map(|count| count as u32));
    bytes.put((stage.ambient, u32::from(stage.is_perspective)));
    bytes.put(stage.fog.map(|fog| {
        let falloff = match fog.falloff {
            FogFalloff::Linear { start, end } => [0.0, start, end],
            FogFalloff::Exponential { density } => [1.0, density, 0.0],
            FogFalloff::Squared { density } => [2.0, density, 0.0],
        };
        ([fog.color.r, fog.color.g, fog.color.b, fog.color.a], falloff)
    }));
    for &Lamp { color, position, backwards, range, attenuation, cone_edge, cone_sharpness, falloff } in &stage.lamps {
        bytes.put(((color, [position, backwards]), (attenuation, [range, cone_edge, cone_sharpness, falloff])));
    }
    for finish in &stage.finishes {
        let Finish {
            lit,
            diffuse,
            ambient,
            specular,
            emissive,
            shininess,
            texture,
            cover,
            width,
            is_fogged,
            shader,
            shades_pixels: _,
        } = *finish;
        let (cover, threshold) = match cover {
            Cover::Opaque => (0, 0.0),
            Cover::Cutout(threshold) => (1, threshold),
            Cover::Blended(blend) => (2 + blend as u32, 0.0),
        };
        bytes.put(([diffuse, ambient, specular, emissive], [shininess, width, threshold]));
        bytes.put([lit as u32, cover, is_fogged.into()]);
        bytes.put(texture.map(|texture| {
            let it = texture.sampling;
            let ways = [it.filter as u32, it.mipmaps as u32, it.wrap[0] as u32, it.wrap[1] as u32];
            (images[texture.image as usize], (ways, it.transform.to_cols_array()))
        }));
        let shader = shader.map(|number| &stage.shaders[number as usize]);
        shader.iter().flat_map(|it| it.vertex.iter().chain(&it.pixel)).for_each(|call| put_call(bytes, call, images));
    }
    for &Instance { geometry, finish, faces, to_clip, to_eye, normals, tint } in &stage.instances {
        bytes.put((contents.geometry(&stage.geometries[geometry as usize]), [finish, faces as u32]));
        bytes.put(((to_clip, to_eye), (normals, tint)));
    }
}
