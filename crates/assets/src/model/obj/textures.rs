//! The texture statements of an MTL file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use backbuffer_draw::pixel::ALPHA;
use backbuffer_draw::{Image, Material, Sampling, Transparency, Wrap};
use backbuffer_geom::{Affine2, Vec2};
use image::imageops::{FilterType, resize};
use image::{Rgba, RgbaImage};

use super::statements::{Statement, first_word, number};
use crate::images::decode_with;
use crate::model::sources::Sources;
use crate::{Error, Result};

/// A picture's name and its options.
pub(super) struct Map {
    by: PathBuf,
    line: usize,
    name: String,
    sampling: Sampling,
}

impl Map {
    pub fn of(statement: &Statement) -> Option<Self> {
        let (mut rest, mut scale, mut offset, mut wrap) = (statement.rest, [1.0; 3], [0.0; 3], Wrap::Repeat);
        loop {
            let (option, after) = first_word(rest);
            let numbers = match &*option.to_ascii_lowercase() {
                "-s" => &mut scale[..],
                "-o" => &mut offset[..],
                "-t" | "-mm" | "-bm" | "-boost" => &mut [0.0; 3][..],
                option @ ("-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-texres" | "-type"
                | "-colorspace") => {
                    let value;
                    (value, rest) = first_word(after);
                    if option == "-clamp" && value.eq_ignore_ascii_case("on") {
                        wrap = Wrap::Clamp;
                    }
                    continue;
                }
                _ => break,
            };
            rest = after;
            for slot in numbers {
                let (word, after) = first_word(rest);
                let Some(value) = number(word).filter(|_| !after.is_empty()) else { break };
                (*slot, rest) = (value, after);
            }
        }
        // The options count v from the bottom, and the vertices already count it from the top.
        let offset = Vec2::new(offset[0], 1.0 - scale[1] - offset[1]);
        let transform = Affine2::from_scale_angle_translation(Vec2::from_slice(&scale), 0.0, offset);
        let (name, sampling) = (rest.trim_matches('"'), Sampling { transform, ..Sampling::SMOOTH.wrap(wrap) });
        (!name.is_empty()).then(|| Self {
            by: statement.file.into(),
            line: statement.line,
            name: name.into(),
            sampling,
        })
    }

    /// Models are often passed on without their pictures, so a missing one is only a warning.
    fn find(&self, sources: &Sources) -> Option<PathBuf> {
        let uncommented = self.name.split_once(" #").map(|parts| parts.0.trim_end());
        let found = sources.find(&self.by, &self.name);
        let found = found.or_else(|error| uncommented.and_then(|name| sources.find(&self.by, name).ok()).ok_or(error));
        found.map_err(|error| sources.files.warn(error.at(format_args!("line {}", self.line)))).ok()
    }
}

/// The textures made so far from a picture and a mask, and what the alpha of each does.
#[derive(Default)]
pub(super) struct Textures(HashMap<(Option<PathBuf>, PathBuf), (Image, Transparency)>);

impl Textures {
    /// Gives `material` the one texture that `map_Kd` and `map_d` come to.
    pub fn dress(
        &mut self,
        material: &mut Material,
        colors: Option<&Map>,
        mask: Option<&Map>,
        sources: &mut Sources,
    ) -> Result<()> {
        material.sampling = colors.or(mask).map_or(Sampling::SMOOTH, |map| map.sampling);
        let [colors, mask] = [colors, mask].map(|map| map?.find(sources));
        let Some(mask) = mask else {
            material.texture = colors.map(|path| sources.texture(&path, false)).transpose()?;
            return Ok(());
        };
        let key = (colors, mask);
        if !self.0.contains_key(&key) {
            self.0.insert(key.clone(), masked(key.0.as_deref(), &key.1, sources)?);
        }
        let (image, transparency) = self.0[&key].clone();
        material.transparency = if material.diffuse.a < 1.0 { Transparency::Blend } else { transparency };
        material.texture = Some(image);
        Ok(())
    }
}

fn masked(colors: Option<&Path>, mask_path: &Path, sources: &mut Sources) -> Result<(Image, Transparency)> {
    let decode = |path: &Path| -> Result<RgbaImage> {
        let straight = decode_with(path, &sources.files.read(path)?, &|_, _| ())?;
        let bytes = straight.pixels().rows().map(bytemuck::cast_slice).collect::<Vec<&[u8]>>().concat();
        Ok(RgbaImage::from_raw(straight.width(), straight.height(), bytes).expect("it has the image's size"))
    };
    let mask = decode(mask_path)?;
    let mut rgba = match colors {
        Some(path) if path == mask_path => mask.clone(),
        Some(path) => decode(path)?,
        None => RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])),
    };
    // A mask is its picture's alpha or, where that has none, its brightness. A texture does not mask itself by that.
    let shift = if colors == Some(mask_path) || count(&mask, 0..=254) > 0 { 0 } else { 16 };
    let (width, height) = (rgba.width().max(mask.width()), rgba.height().max(mask.height()));
    Image::check_size(width, height)
        .map_err(|cause| Error::new(mask_path, cause, "give it the size of its texture"))?;
    let fitted = |it: RgbaImage| {
        if it.dimensions() == (width, height) { it } else { resize(&it, width, height, FilterType::Nearest) }
    };
    rgba = fitted(rgba);
    for (pixel, &mask) in rgba.as_chunks_mut().0.iter_mut().zip(fitted(mask).as_chunks().0) {
        *pixel = (u32::from_le_bytes(*pixel) & !ALPHA | u32::from_le_bytes(mask) << shift & ALPHA).to_le_bytes();
    }
    // Leaves have soft edges too, but only a cut-out hides what is behind it in the same mesh.
    let transparency = match (count(&rgba, 0..=15), count(&rgba, 16..=239)) {
        (0, 0) => Transparency::Auto,
        (_, soft) if soft * 3 > count(&rgba, 240..=255) => Transparency::Blend,
        _ => Transparency::Cutout(0.5),
    };
    sources.count(mask_path, width, height)?;
    Ok((Image::from_rgba(width, height, &rgba).expect("the size was checked"), transparency))
}

/// The pixels whose alpha is in `range`.
fn count(picture: &RgbaImage, range: std::ops::RangeInclusive<u32>) -> u32 {
    let (least, most) = range.into_inner();
    let alphas = picture.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) >> 24);
    alphas.map(|alpha| u32::from((least <= alpha) & (alpha <= most))).sum()
}
