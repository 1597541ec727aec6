//! TrueType and OpenType faces. Parley shapes them, and swash fills their outlines. No system font is ever used.

mod fill;
mod no_words;
mod shape;

use std::path::Path;
use std::sync::Arc;

use backbuffer_assets::{Error, Result};
use parley::fontique::Blob;
use swash::{FontRef, tag_from_bytes};

use super::face::Metrics;
pub(super) use shape::OutlineShaper;

/// Text is shaped once at this size, and scaled to any other.
const EM: f32 = 2048.0;

pub(super) struct OutlineFace {
    pub metrics: Metrics,
    bytes: Blob<u8>,
    /// Whether a glyph may depend on more than its neighbours.
    is_contextual: bool,
}

impl OutlineFace {
    pub fn new(path: &Path, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        let bytes = Blob::new(Arc::new(bytes));
        if bytes.data().starts_with(b"wOF") {
            return Err(Error::new(path, "this is a compressed web font", "use the font's .ttf or .otf file"));
        }
        let damaged = |cause: &str| Error::new(path, cause, "get a whole copy of the .ttf or .otf file");
        let tables = skrifa::FontRef::from_index(bytes.data(), 0).ok();
        let Some((tables, font)) = tables.zip(FontRef::from_index(bytes.data(), 0)) else {
            return Err(damaged("this is no TrueType or OpenType font"));
        };
        let mut records = tables.table_directory().table_records().iter();
        if let Some(cut) = records.find(|record| record.length() > 0 && tables.table_data(record.tag()).is_none()) {
            return Err(damaged(&format!("the font is cut short: its table `{}` runs past the end", cut.tag())));
        }
        let metrics = font.metrics(&[]);
        if metrics.units_per_em == 0
            || metrics.glyph_count == 0
            || tables.table_data(skrifa::Tag::new(b"cmap")).is_none()
        {
            return Err(damaged("the font has no size, no glyphs or no table of characters"));
        }
        let metrics = metrics.scale(EM);
        let (ascent, height) =
            (metrics.ascent + metrics.leading / 2.0, metrics.ascent + metrics.descent + metrics.leading);
        let metrics = if height > 0.0 {
            Metrics { size: EM, ascent, height }
        } else {
            Metrics { size: EM, ascent: EM, height: EM }
        };
        let is_contextual =
            font.features().any(|feature| [b"calt", b"clig", b"rclt"].map(tag_from_bytes).contains(&feature.tag()));
        Ok(Self { metrics, is_contextual, bytes })
    }
}
