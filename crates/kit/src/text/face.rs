//! Faces: the sources of glyphs that a font tries in order.

use std::sync::Arc;

use backbuffer_assets::font::{FontData, GlyphData};
use backbuffer_draw::Image;
use backbuffer_geom::{Vec2, vec2};
use rustc_hash::FxHashMap;

use super::built_in;
#[cfg(feature = "truetype")]
use super::truetype::OutlineFace;

#[derive(Clone)]
pub(super) enum Face {
    BuiltIn,
    Pictures(Arc<PictureFace>),
    #[cfg(feature = "truetype")]
    Outlines(Arc<OutlineFace>),
}

/// A BMFont or a grid font.
pub(super) struct PictureFace {
    pub metrics: Metrics,
    pub glyphs: FxHashMap<char, GlyphData>,
    pub kerning: FxHashMap<(char, char), i32>,
    pub is_smooth: bool,
    /// The size of a grid font's cells.
    pub cell: Option<Vec2>,
    /// The image that a grid font is cut from.
    pub grid: Option<Image>,
}

/// In a face's own units.
#[derive(Clone, Copy)]
pub(super) struct Metrics {
    /// What the size of a font stands for.
    pub size: f32,
    /// From the top of a line to its baseline.
    pub ascent: f32,
    /// The height of a line.
    pub height: f32,
}

/// A face's place in the chain, above a number that the face gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GlyphId(pub u32);

impl GlyphId {
    pub const MOST_FACES: usize = 256;
    /// The number of a glyph that shows nothing.
    pub const BLANK: u32 = 0xff_ffff;

    pub fn new(face: usize, number: u32) -> Self {
        Self((face as u32) << 24 | number)
    }

    pub fn face(self) -> usize {
        self.0 as usize >> 24
    }

    pub fn number(self) -> u32 {
        self.0 & Self::BLANK
    }

    /// What it shows, in any face but one of outlines.
    pub fn character(self) -> char {
        char::from_u32(self.number()).unwrap_or(' ')
    }
}

impl From<FontData> for PictureFace {
    fn from(font: FontData) -> Self {
        Self {
            metrics: Metrics { size: font.size as f32, ascent: font.base as f32, height: font.line_height as f32 },
            glyphs: font.glyphs.into_iter().collect(),
            kerning: font.kerning.into_iter().collect(),
            is_smooth: font.smooth,
            cell: None,
            grid: None,
        }
    }
}

impl Face {
    pub fn metrics(&self) -> Metrics {
        match self {
            Self::BuiltIn => Metrics { size: built_in::CELL, ascent: built_in::ASCENT as f32, height: built_in::CELL },
            Self::Pictures(face) => face.metrics,
            #[cfg(feature = "truetype")]
            Self::Outlines(face) => face.metrics,
        }
    }

    /// Whether its edges are grey, so that it can take any size.
    pub fn is_smooth(&self) -> bool {
        match self {
            Self::BuiltIn => false,
            Self::Pictures(face) => face.is_smooth,
            #[cfg(feature = "truetype")]
            Self::Outlines(_) => true,
        }
    }

    /// The character that shows for `character`, and its advance. Outlines are found by shaping instead.
    #[inline]
    pub fn find(&self, character: char) -> Option<(char, f32)> {
        match self {
            Self::BuiltIn => {
                let has = matches!(character, ' '..='~') || built_in::rows(character).is_some();
                has.then_some((character, built_in::CELL))
            }
            Self::Pictures(face) => {
                let find = |case| face.glyphs.get(&case).map(|glyph| (case, glyph.advance as f32));
                find(character).or_else(|| character.to_uppercase().chain(character.to_lowercase()).find_map(find))
            }
            #[cfg(feature = "truetype")]
            Self::Outlines(_) => None,
        }
    }
}

/// Pixels for each unit of face `index`, in a font of this size.
pub(super) fn scale_of(faces: &[Face], index: usize, size: f32) -> Vec2 {
    let scale = size / faces[index].metrics().size;
    match (&faces[0], &faces[index]) {
        (Face::Pictures(first), Face::BuiltIn) if let Some(cell) = first.cell => vec2(cell.x / cell.y * scale, scale),
        // A fallback made of pixels keeps them even.
        (_, face) if index > 0 && !face.is_smooth() && scale > 1.0 => Vec2::splat(scale.floor()),
        _ => Vec2::splat(scale),
    }
}
