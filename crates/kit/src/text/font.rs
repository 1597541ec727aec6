//! The font handle, which owns its faces and all that is cached for them.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use backbuffer_assets::font::{FontData, GlyphData};
use backbuffer_draw::Image;
use backbuffer_geom::{IVec2, Vec2, vec2};
use backbuffer_runtime::{Asset, Assets, Error, Result, WeakAsset};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::built_in;
use super::chain::Chain;
use super::face::{Face, Metrics, PictureFace};
use super::layout::{Setting, TextLayout};
use crate::sheet::cut_grid;

/// A TrueType, OpenType, BMFont or grid font at some size, with its fallbacks. Clones are cheap, and share their caches.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*; use backbuffer_kit::prelude::*; use backbuffer_runtime::{Context, Result};
/// # fn scene(ctx: &mut Context, canvas: &mut Canvas, hero: Body) -> Result {
/// let font = ctx.load::<Font>("story.ttf")?.with_size(14.0);
///
/// canvas.text("Take the [yellow]key[/].", vec2(8.0, 8.0)).font(&font).wrap(120.0).markup();
/// canvas.text("In the built-in font", vec2(8.0, 160.0));
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Font {
    /// The built-in font is a constant, so the draw list keeps its chain.
    pub(super) chain: Option<Arc<Chain>>,
    size: f32,
    spacing: Vec2,
}

impl Default for Font {
    fn default() -> Self {
        Self::BUILT_IN
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font(size {}, {} faces)", self.size, self.faces().len())
    }
}

impl Asset for Font {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        let files = assets.files().clone();
        let bytes = files.read(path)?;
        if Self::has_outlines(&bytes) {
            return Self::outlines(path, bytes.into_owned());
        }
        Ok(FontData::load_with(&files, path, |path| crate::picture_in(path, assets.load(path)))?.into())
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        let (chain, size, spacing) = (Arc::downgrade(self.chain.as_ref()?), self.size, self.spacing);
        Some(Box::new(move || Some(Self { chain: Some(chain.upgrade()?), size, spacing })))
    }

    fn swap_in(&self, new: &Self) -> bool {
        // Each clone has its own size, which started as the file's.
        let chains = self.chain.as_ref().zip(new.chain.as_ref()).filter(|_| self.size == new.size);
        chains.map(|(old, new)| old.give_way_to(new.clone())).is_some()
    }
}

impl From<FontData> for Font {
    fn from(data: FontData) -> Self {
        Self::of(data.size as f32, Face::Pictures(Arc::new(data.into())))
    }
}

impl Font {
    /// The font that needs no loading: 8x8 pixels, with 2 between lines. It has Latin, with Vietnamese, and Cyrillic.
    pub const BUILT_IN: Self = Self { chain: None, size: built_in::CELL, spacing: vec2(0.0, 2.0) };

    fn of(size: f32, face: Face) -> Self {
        Self { chain: Some(Arc::new(Chain::new([face]))), size, spacing: Vec2::ZERO }
    }

    /// Whether a file's contents start as those of a TrueType or OpenType font do.
    pub fn has_outlines(bytes: &[u8]) -> bool {
        matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2"))
    }

    /// A TrueType or OpenType font from the contents of its file, at size 16.
    #[cfg(feature = "truetype")]
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::outlines(Path::new("the font"), bytes)
    }

    #[cfg(feature = "truetype")]
    fn outlines(path: &Path, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Ok(Self::of(16.0, Face::Outlines(Arc::new(super::truetype::OutlineFace::new(path, bytes)?))))
    }

    #[cfg(not(feature = "truetype"))]
    fn outlines(path: &Path, _: Vec<u8>) -> Result<Self> {
        let (cause, mend) = ("this program reads no TrueType or OpenType", "turn on the cargo feature `truetype`");
        Err(backbuffer_assets::Error::new(path, cause, mend).into())
    }

    /// Cuts `image` into cells of this size, which hold `characters` in order along its rows.
    ///
    /// A line break in `characters` goes on to the next row. Draw the glyphs white, so that they take any colour.
    pub fn grid(image: &Image, width: u32, height: u32, characters: &str) -> Result<Self> {
        let cells: Vec<_> = cut_grid(image, width, height)?.collect();
        let (columns, mut next, mut glyphs) = ((image.width() / width) as usize, 0usize, FxHashMap::default());
        for line in characters.lines() {
            next = next.next_multiple_of(columns);
            for character in line.nfc() {
                let cell = cells.get(next).ok_or_else(|| {
                    let cause =
                        format!("the font's image has {} cells, and none is left for {character:?}", cells.len());
                    Error::new(format!("{cause}\n  help: check the size of a cell and the list of characters"))
                })?;
                let glyph = GlyphData { picture: Some(cell.clone()), offset: IVec2::ZERO, advance: width as i32 };
                glyphs.entry(character).or_insert(glyph);
                next += 1;
            }
        }
        let cell = vec2(width as f32, height as f32);
        // With the built-in font's baseline, that font's glyphs fill the cells.
        let metrics =
            Metrics { size: cell.y, ascent: cell.y * built_in::ASCENT as f32 / built_in::CELL, height: cell.y };
        let face = PictureFace {
            metrics,
            glyphs,
            kerning: FxHashMap::default(),
            is_smooth: false,
            cell: Some(cell),
            grid: Some(image.clone()),
        };
        Ok(Self::of(cell.y, Face::Pictures(Arc::new(face))))
    }

    /// This font at another size, in pixels to the em. Its spacing grows with it.
    #[must_use]
    pub fn with_size(self, size: f32) -> Self {
        Self { size, spacing: self.setting(Some(size), None).spacing, ..self }
    }

    /// This font with so many pixels between characters and between lines. Negative ones pull them together.
    #[must_use]
    pub fn with_spacing(self, between_characters: f32, between_lines: f32) -> Self {
        Self { spacing: vec2(between_characters, between_lines), ..self }
    }

    /// This font, with `other` for the characters that it lacks. Make it once and keep it: it has caches of its own.
    #[must_use]
    pub fn with_fallback(self, other: &Self) -> Self {
        let parts = [&self, other].map(|font| font.chain.clone().unwrap_or_default());
        Self { chain: Some(Arc::new(Chain::joining(parts))), ..self }
    }

    /// Its size in pixels: the em of a TrueType font or a BMFont, and the height of a grid's cell.
    pub fn size(&self) -> f32 {
        self.size
    }

    /// From the top of one line to the top of the next.
    pub fn line_height(&self) -> f32 {
        self.setting(None, None).line(self.faces()).1 + self.spacing.y
    }

    /// The width and height of `text` at scale 1.
    pub fn measure(&self, text: &str) -> Vec2 {
        self.layout(text, None).size()
    }

    /// Where the characters of `text` go, when its lines are wrapped at this width.
    pub fn layout(&self, text: &str, wrap: impl Into<Option<f32>>) -> TextLayout {
        let setting = self.setting(None, wrap.into());
        match self.chain.as_deref().map(Chain::latest) {
            Some(chain) => chain.caches().layouts.get(&chain.faces, text, setting),
            None => TextLayout::new(self.faces(), &mut Default::default(), text, setting),
        }
    }

    fn faces(&self) -> &[Face] {
        self.chain.as_ref().map_or(&[Face::BuiltIn], |chain| &chain.latest().faces)
    }

    pub(super) fn setting(&self, size: Option<f32>, wrap: Option<f32>) -> Setting {
        let size = size.unwrap_or(self.size);
        let spacing = if self.size > 0.0 { self.spacing * (size / self.size) } else { Vec2::ZERO };
        Setting { size: size.max(0.0), spacing, wrap: wrap.filter(|width| !width.is_nan()).unwrap_or(f32::INFINITY) }
    }
}
