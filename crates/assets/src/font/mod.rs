//! Bitmap fonts in AngelCode's BMFont format: text, XML or binary.

mod binary;
mod pages;
mod tags;

use std::collections::BTreeMap;
use std::path::Path;

use backbuffer_draw::{Image, Region};
use backbuffer_geom::{IRect, IVec2};
use encoding_rs::Encoding;

use crate::{Error, Files, Result, decode_image};
use pages::Page;

const EXPORT_AGAIN: &str = "export the font again";
/// The binary form numbers pages with one byte.
const MAX_PAGES: i32 = 256;

/// What a BMFont file and its pictures hold. All lengths are in pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FontData {
    /// The name of the font that it was made from.
    pub name: String,
    /// The size that it was made at.
    pub size: i32,
    /// From the top of one line to the top of the next.
    pub line_height: i32,
    /// From the top of a line to its baseline.
    pub base: i32,
    /// Whether its edges were smoothed.
    pub smooth: bool,
    /// How many pictures it has.
    pub pages: usize,
    /// Its characters.
    pub glyphs: BTreeMap<char, GlyphData>,
    /// What each pair adds to the advance of its first character.
    pub kerning: BTreeMap<(char, char), i32>,
}

/// One character of a [`FontData`].
#[derive(Clone, Debug, PartialEq)]
pub struct GlyphData {
    /// Its picture, unless it is blank.
    pub picture: Option<Region>,
    /// From the pen at the top of the line to the picture's top left corner.
    pub offset: IVec2,
    /// How far it moves the pen.
    pub advance: i32,
}

/// What all three forms say, before any picture is read.
#[derive(Default)]
struct Description {
    name: String,
    size: i32,
    smooth: bool,
    /// The code page of the characters' numbers, if they are not Unicode.
    code_page: Option<&'static Encoding>,
    /// The line's height and base.
    common: Option<(i32, i32)>,
    packed: bool,
    pages: BTreeMap<i32, String>,
    characters: Vec<Character>,
    kerning: Vec<[i32; 3]>,
}

struct Character {
    id: i32,
    source: IRect,
    offset: IVec2,
    advance: i32,
    page: i32,
    channel: i32,
}

impl FontData {
    /// Reads a font and its pictures.
    pub fn load(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(files, path, |path| decode_image(path, &files.read(path)?))
    }

    /// Reads a font, and gets its pictures from `picture`, which may share them.
    pub fn load_with(
        files: &Files,
        path: impl AsRef<Path>,
        mut picture: impl FnMut(&Path) -> Result<Image>,
    ) -> Result<Self> {
        let path = &files.find(path)?;
        let bytes = files.read(path)?;
        let font = match bytes.strip_prefix(b"BMF") {
            Some(rest) => binary::read(path, rest)?,
            None => tags::read(path, &bytes)?,
        };
        let Some((line_height, base)) = font.common else {
            let cause = "this is no font: a BMFont has a `common` line, and a TrueType font starts with its tag";
            return Err(Error::new(path, cause, "name a .ttf, .otf or .fnt file"));
        };
        if line_height <= 0 {
            return Err(Error::new(path, format!("`lineHeight` is {line_height}, and must be above 0"), EXPORT_AGAIN));
        }
        if font.characters.is_empty() {
            return Err(Error::new(path, "the font has no characters", "choose some, and export the font again"));
        }
        let mut pages = BTreeMap::new();
        for (&id, name) in &font.pages {
            let fault = |cause: String, mend: &str| Error::new(path, cause, mend).at(format!("page {id}"));
            if !(0..MAX_PAGES).contains(&id) {
                return Err(fault(format!("a font has at most {MAX_PAGES} pages"), "export it with larger pages"));
            }
            let page = files.find_named(path, name).and_then(|(file, warning)| {
                warning.into_iter().for_each(|warning| files.warn(warning));
                if font.packed { Page::packed(&file, &files.read(&file)?) } else { picture(&file).map(Page::whole) }
            });
            let page = page.map_err(|error| fault(format!("\"{name:.200}\": {}", error.cause()), error.mend()))?;
            pages.insert(id, page);
        }
        let mut glyphs = BTreeMap::new();
        for entry in &font.characters {
            // BMFont numbers its own sign for a missing character -1.
            let Some(character) = font.character(entry.id) else { continue };
            let picture = entry.picture(&mut pages).map_err(|cause| {
                let mend = "export the font and its pictures again, together";
                Error::new(path, cause, mend).at(format!("character {} ({character:?})", entry.id))
            })?;
            glyphs.entry(character).or_insert(GlyphData { picture, offset: entry.offset, advance: entry.advance });
        }
        let pair =
            |&[first, second, amount]: &[i32; 3]| Some((font.character(first).zip(font.character(second))?, amount));
        let kerning = font.kerning.iter().filter_map(pair).collect();
        // A negative size only says how the exporter matched it to the font.
        let size = if font.size == 0 { line_height } else { font.size.abs() };
        Ok(Self { name: font.name, size, line_height, base, smooth: font.smooth, pages: pages.len(), glyphs, kerning })
    }
}

impl Description {
    fn character(&self, id: i32) -> Option<char> {
        match (self.code_page, u8::try_from(id)) {
            (Some(code_page), Ok(byte)) => code_page.decode_without_bom_handling(&[byte]).0.chars().next(),
            _ => char::from_u32(id as u32),
        }
    }
}

impl Character {
    fn picture(&self, pages: &mut BTreeMap<i32, Page>) -> std::result::Result<Option<Region>, String> {
        if self.source.is_empty() {
            return Ok(None);
        }
        let page =
            pages.get_mut(&self.page).ok_or_else(|| format!("it is on page {}, which is not listed", self.page))?;
        let image = page.channel(self.channel);
        // Some exporters let a glyph's padding hang over the right or bottom edge.
        match image.bounds().intersection(self.source) {
            Some(inside) if inside.min() == self.source.min() => Ok(Some(image.region(inside))),
            _ => Err(format!("it lies outside its {}x{} picture", image.width(), image.height())),
        }
    }
}

/// Windows' character sets of one byte: BMFont's name for each, its number, and its code page.
fn character_sets() -> [(&'static str, u8, &'static Encoding); 10] {
    use encoding_rs::*;
    [
        ("ANSI", 0, WINDOWS_1252),
        ("GREEK", 161, WINDOWS_1253),
        ("TURKISH", 162, WINDOWS_1254),
        ("VIETNAMESE", 163, WINDOWS_1258),
        ("HEBREW", 177, WINDOWS_1255),
        ("ARABIC", 178, WINDOWS_1256),
        ("BALTIC", 186, WINDOWS_1257),
        ("RUSSIAN", 204, WINDOWS_1251),
        ("THAI", 222, WINDOWS_874),
        ("EASTEUROPE", 238, WINDOWS_1250),
    ]
}
