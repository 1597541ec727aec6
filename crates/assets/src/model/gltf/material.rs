//! From glTF's physical materials to classic ones.

use std::collections::HashMap;

use ::gltf::json::material::AlphaMode;
use ::gltf::json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use ::gltf::json::validation::Checked::{self, Valid};
use ::gltf::json::{self, Index};
use backbuffer_draw::{Color, Cull, Filter, Image, Material, Mipmaps, Sampling, Shading, Transparency, Wrap};
use backbuffer_geom::{Affine2, Vec3};

use super::buffers::Target;
use super::{Gltf, entry};
use crate::images::to_gamma;
use crate::model::sources::Sources;
use crate::{Error, Result};

/// What a material takes from the vertices of its primitives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MaterialUse {
    pub uv_set: u32,
    pub has_alpha: bool,
}

type Named = (String, Material);
/// By where an image's URI or bytes lie, since several may share a view, and whether alpha is kept.
type Decoded = HashMap<(*const [u8], bool), Image>;

impl Gltf<'_> {
    /// The file's materials, and then the default one if a primitive needs it.
    pub(super) fn materials(&self, sources: &mut Sources) -> Result<(Vec<Named>, Vec<MaterialUse>)> {
        let mut primitives = self.root.meshes.iter().flat_map(|mesh| &mesh.primitives);
        let default = primitives.any(|primitive| primitive.material.is_none()).then(json::Material::default);
        let (mut materials, mut uses, mut decoded) = (Vec::new(), Vec::new(), Decoded::new());
        for (number, json) in self.root.materials.iter().chain(&default).enumerate() {
            let place = format!("materials[{number}]");
            let mode = self.valid(json.alpha_mode, format_args!("{place}.alphaMode"))?;
            let (mut material, info) = self.classic(json, mode);
            let mut used = MaterialUse { uv_set: 0, has_alpha: mode != AlphaMode::Opaque };
            if let Some(info) = info {
                let texture = entry(self.path, &self.root.textures, "textures", info.index, &place)?;
                let place = format!("textures[{}]", info.index);
                if let Some(index) = texture.sampler {
                    let place = format_args!("{place}.sampler");
                    material.sampling = sampling(entry(self.path, &self.root.samplers, "samplers", index, place)?);
                }
                (material.sampling.transform, used.uv_set) = mapping(info);
                // The library's mark of a texture with no source.
                if texture.source.value() != u32::MAX as usize {
                    material.texture =
                        Some(self.image(texture.source, used.has_alpha, &place, sources, &mut decoded)?);
                }
            }
            materials.push((json.name.clone().unwrap_or_default(), material));
            uses.push(used);
        }
        Ok((materials, uses))
    }

    /// The nearest classic material, and the one texture that it takes.
    fn classic<'a>(&self, json: &'a json::Material, mode: AlphaMode) -> (Material, Option<&'a Info>) {
        let (pbr, more) = (&json.pbr_metallic_roughness, json.extensions.as_ref());
        let (mut base, mut texture) = (pbr.base_color_factor.0, pbr.base_color_texture.as_ref());
        let (mut metal, mut rough) = (pbr.metallic_factor.0.clamp(0.0, 1.0), pbr.roughness_factor.0.clamp(0.0, 1.0));
        if let Some(old) = more.and_then(|more| more.pbr_specular_glossiness.as_ref()) {
            // With a texture, the factor is only the most that gloss can be.
            let gloss = if old.specular_glossiness_texture.is_some() { 0.0 } else { old.glossiness_factor.0 };
            (base, texture) = (old.diffuse_factor.0, old.diffuse_texture.as_ref());
            (metal, rough) = (0.0, 1.0 - gloss.clamp(0.0, 1.0));
        }
        let gamma = |light: Vec3| light.clamp(Vec3::ZERO, Vec3::ONE).map(to_gamma);
        let color = gamma(Vec3::from_slice(&base));
        let is_unlit = more.is_some_and(|more| more.unlit.is_some());
        let strength = more.and_then(|more| more.emissive_strength.as_ref()).map_or(1.0, |it| it.emissive_strength.0);
        let mut glow = gamma(Vec3::from(json.emissive_factor.0) * if is_unlit { 0.0 } else { strength });
        let source = |info: &Info| self.root.textures.get(info.index.value()).map(|texture| texture.source);
        match &json.emissive_texture {
            Some(own) if texture.is_none() && color.max_element() < 0.1 => texture = Some(own),
            // With no room for a second texture, all of the surface would glow.
            Some(own) if texture.and_then(source) != source(own) => glow = Vec3::ZERO,
            _ => {}
        }
        let clear = more.and_then(|more| more.transmission.as_ref()).filter(|it| it.transmission_texture.is_none());
        let clear = clear.map_or(0.0, |it| it.transmission_factor.0.clamp(0.0, 1.0) * (1.0 - metal));
        let alpha = if mode == AlphaMode::Opaque { 1.0 } else { base[3] } * (1.0 - 0.75 * clear);
        // A metal has nothing to mirror here, so it keeps most of its colour as diffuse.
        let gloss = if is_unlit || rough > 0.8 { 0.0 } else { 1.0 - rough };
        let (diffuse, specular) =
            (color * (1.0 - 0.4 * metal * gloss), Vec3::splat(0.6).lerp(color, metal) * gloss * gloss);
        let rgb = |it: Vec3| Color::rgb(it.x, it.y, it.z);
        let material = Material {
            diffuse: rgb(diffuse).with_alpha(alpha),
            specular: rgb(specular),
            shininess: (2.0 / (rough * rough * rough * rough) - 2.0).clamp(4.0, 256.0),
            emissive: rgb(glow),
            shading: match is_unlit {
                true => Shading::Unlit,
                false if gloss > 0.0 => Shading::PerPixel,
                false => Shading::PerVertex,
            },
            transparency: match mode {
                // No alpha of the file's is left in it, and a game can still fade it.
                AlphaMode::Opaque => Transparency::Auto,
                AlphaMode::Mask => Transparency::Cutout(json.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0)),
                AlphaMode::Blend => Transparency::Blend,
            },
            cull: if json.double_sided { Cull::None } else { Cull::Back },
            ..Material::DEFAULT
        };
        (material, texture)
    }

    fn image(
        &self,
        index: Index<json::Image>,
        keeps_alpha: bool,
        place: &str,
        sources: &mut Sources,
        decoded: &mut Decoded,
    ) -> Result<Image> {
        let json = entry(self.path, &self.root.images, "images", index, format_args!("{place}.source"))?;
        let place = format_args!("images[{index}]");
        let stored = match (&json.uri, json.buffer_view) {
            (Some(uri), _) => uri.as_bytes(),
            (None, Some(view)) => self.view(view, place)?.0,
            (None, None) => return Err(self.fault(place, "it has no \"uri\" and no \"bufferView\"")),
        };
        let key = (std::ptr::from_ref(stored), keeps_alpha);
        if let Some(known) = decoded.get(&key) {
            return Ok(known.clone());
        }
        let here = |error: Error| error.at(place);
        let target = json.uri.as_ref().map(|uri| Target::of(uri, self.path, sources)).transpose().map_err(here)?;
        let image = match target {
            Some(Target::File(file)) => sources.texture(&file, keeps_alpha)?,
            Some(Target::Data(bytes)) => sources.decode(self.path, &bytes, keeps_alpha).map_err(here)?,
            None => sources.decode(self.path, stored, keeps_alpha).map_err(here)?,
        };
        decoded.insert(key, image.clone());
        Ok(image)
    }
}

fn sampling(json: &Sampler) -> Sampling {
    let wrap = |mode: Checked<WrappingMode>| match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    let mipmaps = match json.min_filter {
        Some(Valid(MinFilter::Nearest | MinFilter::Linear)) => Mipmaps::None,
        Some(Valid(MinFilter::NearestMipmapLinear | MinFilter::LinearMipmapLinear)) => Mipmaps::Blended,
        _ => Mipmaps::Nearest,
    };
    let filter = if json.mag_filter == Some(Valid(MagFilter::Nearest)) { Filter::Nearest } else { Filter::Bilinear };
    Sampling { filter, mipmaps, wrap: [wrap(json.wrap_s), wrap(json.wrap_t)], ..Sampling::SMOOTH }
}

/// The transform of texture coordinates, and which set of them is meant.
fn mapping(info: &Info) -> (Affine2, u32) {
    let Some(it) = info.extensions.as_ref().and_then(|more| more.texture_transform.as_ref()) else {
        return (Affine2::IDENTITY, info.tex_coord);
    };
    // Its angle is counter-clockwise, with v down.
    let transform = Affine2::from_scale_angle_translation(it.scale.0.into(), -it.rotation.0, it.offset.0.into());
    (transform, it.tex_coord.unwrap_or(info.tex_coord))
}
