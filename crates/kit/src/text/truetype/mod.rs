//! TrueType and OpenType faces. Parley shapes them, and swash fills their outlines. No system font is ever used.

mod fill;
mod no_words;
mod pairs;
mod rules;
mod shape;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use backbuffer_assets::{Error, Result};
use parley::fontique::Blob;
use swash::FontRef;

use super::face::{GlyphId, Metrics};
use rules::Rules;
pub(super) use shape::OutlineShaper;

/// Text is shaped once at this size, and scaled to any other.
const EM: f32 = 2048.0;

pub(super) struct OutlineFace {
    pub metrics: Metrics,
    bytes: Blob<u8>,
    rules: OnceLock<Option<Rules>>,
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
        Ok(Self { metrics, rules: OnceLock::new(), bytes })
    }

    /// See [`Rules::is_plain`]. Only the first font of a collection is looked into.
    fn is_plain(&self, character: char, glyph: GlyphId) -> bool {
        self.rules().is_some_and(|(rules, font)| rules.is_plain(&font, character, glyph.number().into()))
    }

    /// See [`Rules::may_join`].
    fn may_join(&self, first: GlyphId, second: GlyphId) -> bool {
        self.rules().is_none_or(|(rules, font)| rules.may_join(&font, first.number().into(), second.number().into()))
    }

    fn rules(&self) -> Option<(&Rules, skrifa::FontRef<'_>)> {
        let font = skrifa::FontRef::from_index(self.bytes.data(), 0).ok()?;
        Some((self.rules.get_or_init(|| Rules::of(&font)).as_ref()?, font))
    }
}
