//! Tells what a file holds. Its contents decide, since extensions are shared and sometimes wrong.

use std::fmt;
use std::path::Path;

use backbuffer::assets::ImageFormat;
use backbuffer::assets::map::LdtkFile;
use backbuffer::assets::model::ModelFormat;
use backbuffer::assets::sprite::is_aseprite;
use backbuffer::kit::Font;
use backbuffer::sound::SoundFormat;
use quick_xml::events::Event;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Image,
    Sprite,
    Map,
    Tileset,
    Template,
    World,
    Ldtk,
    /// One level of an LDtk project, in a file of its own.
    LdtkLevel,
    Model,
    Sound,
    Font,
    Shader,
}

impl Kind {
    pub fn of(path: &Path, bytes: &[u8]) -> Option<Self> {
        // OBJ has no signature, glTF shares keys with atlases, and a binary BMFont starts as a BMP may.
        let named = Self::of_name(path);
        if matches!(named, Some(Self::Model | Self::Font | Self::Shader)) {
            named
        } else {
            Self::of_contents(bytes).or(named)
        }
    }

    pub fn of_name(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "ase" | "aseprite" => Self::Sprite,
            "tmx" | "tmj" => Self::Map,
            "tsx" | "tsj" => Self::Tileset,
            "tx" | "tj" => Self::Template,
            "world" => Self::World,
            "ldtk" => Self::Ldtk,
            "ldtkl" => Self::LdtkLevel,
            "wgsl" => Self::Shader,
            "ttf" | "otf" | "ttc" | "fnt" => Self::Font,
            _ if ModelFormat::of_name(path).is_some() => Self::Model,
            _ if SoundFormat::of_name(path).is_some() => Self::Sound,
            _ => return ImageFormat::of_name(path).map(|_| Self::Image),
        })
    }

    fn of_contents(bytes: &[u8]) -> Option<Self> {
        if is_aseprite(bytes) {
            return Some(Self::Sprite);
        }
        if bytes.starts_with(b"glTF") {
            return Some(Self::Model);
        }
        if SoundFormat::of_contents(bytes).is_some() {
            return Some(Self::Sound);
        }
        if ImageFormat::of_contents(bytes).is_some() {
            return Some(Self::Image);
        }
        let text = encoding_rs::UTF_8.decode(bytes).0;
        // One of TrueType's tags is `true`, which is JSON too.
        if (Font::has_outlines(bytes) && bytes.contains(&0)) || text.starts_with("info face=") {
            return Some(Self::Font);
        }
        if text.trim_start().starts_with('<') {
            return Self::of_xml(&text);
        }
        let mut kind = None;
        // It stops at the first telling key. Damage is for the file's own reader to report.
        let _ = serde_json::Deserializer::from_str(&text).deserialize_map(TellingKey(&mut kind));
        kind.or_else(|| match LdtkFile::of_contents(bytes)? {
            LdtkFile::Project => Some(Self::Ldtk),
            LdtkFile::Level => Some(Self::LdtkLevel),
        })
    }

    fn of_xml(text: &str) -> Option<Self> {
        let mut reader = quick_xml::Reader::from_str(text);
        loop {
            match reader.read_event().ok()? {
                Event::Start(root) | Event::Empty(root) => {
                    return match root.local_name().as_ref() {
                        "TextureAtlas" => Some(Self::Sprite),
                        "map" => Some(Self::Map),
                        "tileset" => Some(Self::Tileset),
                        "template" => Some(Self::Template),
                        "font" if text.contains("lineHeight") => Some(Self::Font),
                        _ => None,
                    };
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    }
}

/// Looks among the keys of a JSON object for those that only one kind has.
struct TellingKey<'a>(&'a mut Option<Kind>);

impl<'de> Visitor<'de> for TellingKey<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key::<String>()? {
            let (kind, is_certain) = match &*key {
                "compressionlevel" | "infinite" | "orientation" | "renderorder" | "tilesets" => (Kind::Map, true),
                "tilecount" | "tileoffset" | "imagewidth" => (Kind::Tileset, true),
                "maps" | "patterns" | "onlyShowAdjacentMaps" => (Kind::World, true),
                "object" => (Kind::Template, true),
                "frames" | "textures" => (Kind::Sprite, true),
                "accessors" | "asset" | "bufferViews" | "meshes" => (Kind::Model, true),
                "tilewidth" => (Kind::Tileset, false),
                "layers" => (Kind::Map, false),
                _ => {
                    object.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            if is_certain {
                *self.0 = Some(kind);
                break;
            }
            self.0.get_or_insert(kind);
            object.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

/// Whether this is some other program's file under an extension that assets have too, such as a game's own JSON.
pub fn is_foreign(path: &Path, bytes: &[u8]) -> bool {
    let text = || encoding_rs::UTF_8.decode(bytes).0;
    let text = match Kind::of_name(path) {
        // TypeScript has `.tsx` too.
        Some(Kind::Tileset) => {
            return text().trim_start().starts_with(|c: char| c.is_ascii_lowercase() || "/'\"".contains(c));
        }
        // Compilers have `.obj` too.
        Some(Kind::Model) => {
            let start = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(64)]).0;
            return ModelFormat::of_name(path) == Some(ModelFormat::Obj) && start.contains('\0');
        }
        // A world is always JSON.
        Some(Kind::World) => return !text().trim_start().is_empty() && !text().trim_start().starts_with('{'),
        Some(_) => return false,
        None => text(),
    };
    if text.trim_start().starts_with('<') {
        // Any program may have a `<map>`.
        return match Kind::of_xml(&text) {
            Some(Kind::Map | Kind::Tileset) => !text.contains("tilewidth"),
            Some(Kind::Template) => !text.contains("<object"),
            kind => kind.is_none(),
        };
    }
    let Some(kind) = Kind::of_contents(bytes) else { return true };
    // Any program may have `frames` or `maps`, but hardly together with these.
    let signs: &[&str] = match kind {
        Kind::Sprite if text.contains("\"frame\"") => &["\"w\""],
        Kind::Sprite => &[],
        Kind::Map | Kind::Tileset => &["\"tilewidth\""],
        Kind::World => &["\"fileName\"", "\"regexp\""],
        Kind::Template => &["\"template\""],
        Kind::Model => &["\"bufferViews\""],
        Kind::Image | Kind::Ldtk | Kind::LdtkLevel | Kind::Sound | Kind::Font | Kind::Shader => return false,
    };
    serde_json::from_str::<IgnoredAny>(&text).is_ok() && !signs.iter().any(|sign| text.contains(sign))
}
