//! A loaded file of any kind.

use std::path::{Path, PathBuf};

use backbuffer::assets::map::{MapData, Object, Tileset};
use backbuffer::assets::{self, ImageFormat};
use backbuffer::prelude::*;
use backbuffer::sound::{Clip, SoundFormat};

use crate::kind::Kind;
use crate::specimen::Specimen;
use crate::{Choice, studio};

pub enum Subject {
    Image(Image, Option<ImageFormat>),
    Sprite(Sheet),
    Map(Box<Map>),
    World(World),
    Model(Model),
    Sound(Clip, SoundFormat),
    Font(Box<Specimen>),
    Shader(Shader),
    Tileset(Box<Tileset>),
    Template(Box<Object>),
}

/// Which levels of an LDtk project to load.
#[derive(Clone, Copy)]
pub enum Levels<'a> {
    First,
    Named(&'a str),
    /// So that a fault in any of them shows. The first is kept.
    All,
}

/// Assets by their paths on the command line. The caller prints their warnings.
pub fn assets_here() -> Assets {
    let mut assets = Assets::new(Files::in_folders(["."]));
    assets.print_warnings(false);
    assets
}

impl Subject {
    /// Loads a file, prints its warnings, and gives its true path too.
    pub fn open(assets: &mut Assets, file: &Path, levels: Levels) -> Result<(Self, PathBuf)> {
        if file.is_dir() {
            return Err(fault(file, "this is a folder", "name a file in it, or use `backbuffer check`"));
        }
        let path = assets.files().find(file)?;
        let loaded = Self::load(assets, &path, levels);
        assets.warnings().iter().for_each(|warning| eprintln!("warning: {}", crate::printable(warning)));
        Ok((loaded?, path))
    }

    /// Opens what the user chose to see.
    pub fn open_to_draw(assets: &mut Assets, choice: &Choice) -> Result<(Self, PathBuf)> {
        match Self::open(assets, &choice.file, choice.level.as_deref().map_or(Levels::First, Levels::Named))? {
            (Self::Tileset(_) | Self::Template(_), path) => {
                Err(fault(&path, "a tileset or a template is drawn only in a map", "name a map that uses it"))
            }
            (Self::Sound(..), path) => Err(fault(&path, "a sound has no picture", "use `backbuffer info`")),
            (Self::Shader(_), path) => {
                Err(fault(&path, "a shader has no picture", "use `backbuffer render PICTURE --shader` with it"))
            }
            opened => Ok(opened),
        }
    }

    pub fn load(assets: &mut Assets, path: &Path, levels: Levels) -> Result<Self> {
        let bytes = assets.files().read(path)?;
        let (kind, format) = (Kind::of(path, &bytes), ImageFormat::of_contents(&bytes));
        let Some(kind) = kind else { return Err(unknown(path, &bytes)) };
        drop(bytes);
        if matches!(levels, Levels::Named(_)) && kind != Kind::Ldtk {
            return Err(fault(path, "only an LDtk project has levels", "leave out --level"));
        }
        Ok(match kind {
            Kind::Image => Self::Image(assets.load(path)?, format),
            Kind::Sprite => Self::Sprite(assets.load(path)?),
            Kind::Model => Self::Model(assets.load(path)?),
            Kind::Sound => {
                let read = Clip::stream_checked(assets.files(), path);
                assets.files().take_warnings().iter().for_each(|warning| assets.warn(warning));
                read.map(|(clip, format)| Self::Sound(clip, format))?
            }
            Kind::Font => Self::Font(Box::new(Specimen::load(assets, path)?)),
            Kind::Shader => Self::Shader(assets.load(path)?),
            Kind::World => Self::World(assets.load(path)?),
            Kind::Tileset => Self::Tileset(Box::new(assets.load(path)?)),
            Kind::Template => Self::Template(Box::new(assets.load(path)?)),
            Kind::Ldtk if let Levels::Named(level) = levels => {
                let mut named = path.as_os_str().to_owned();
                named.push(format!("#{level}"));
                Self::Map(Box::new(assets.load(named)?))
            }
            Kind::Ldtk if let Levels::All = levels => {
                let mut first = None;
                let loaded = MapData::for_each_level(assets.files(), path, |level| _ = first.get_or_insert(level));
                assets.files().take_warnings().iter().for_each(|warning| assets.warn(warning));
                loaded?;
                Self::Map(Box::new(first.map_or_else(|| assets.load(path), |level| Ok(level.into()))?))
            }
            _ => Self::Map(Box::new(assets.load(path)?)),
        })
    }

    /// The part of the world that its picture covers. `frame` is for a sprite.
    pub fn area(&self, frame: usize) -> IRect {
        match self {
            Self::Image(image, _) => image.bounds(),
            Self::Sprite(sheet) => IRect { x: 0, y: 0, ..sheet.frames()[frame].source },
            Self::Map(map) => map.picture_rect(),
            Self::World(world) => world.picture_rect(),
            Self::Font(specimen) => specimen.area(),
            Self::Model(_) => irect(0, 0, studio::SIZE.x as i32, studio::SIZE.y as i32),
            Self::Tileset(_) | Self::Template(_) | Self::Sound(..) | Self::Shader(_) => IRect::default(),
        }
    }

    /// Draws it as its editor exports it. A model needs a camera instead.
    pub fn draw(&self, canvas: &mut Canvas, frame: usize) {
        match self {
            Self::Image(image, _) => drop(canvas.sprite(image, Vec2::ZERO)),
            Self::Sprite(sheet) => drop(canvas.sprite(&sheet.frames()[frame], Vec2::ZERO)),
            Self::Map(map) => drop(canvas.map(map).as_exported()),
            Self::World(world) => drop(canvas.world(world).as_exported()),
            Self::Font(specimen) => specimen.draw(canvas),
            Self::Model(_) | Self::Tileset(_) | Self::Template(_) | Self::Sound(..) | Self::Shader(_) => {}
        }
    }

    /// Its maps, each with the place of its origin.
    pub fn maps(&self) -> Vec<(&Map, Vec2)> {
        match self {
            Self::Map(map) => vec![(map, Vec2::ZERO)],
            Self::World(world) => world.maps().collect(),
            _ => Vec::new(),
        }
    }

    pub fn map_mut(&mut self, index: usize) -> Option<&mut Map> {
        match self {
            Self::Map(map) => Some(map),
            Self::World(world) => world.map_mut(index),
            _ => None,
        }
    }
}

pub fn fault(file: &Path, cause: impl std::fmt::Display, mend: &str) -> Error {
    assets::Error::new(file, cause, mend).into()
}

/// The error for a file of no known kind, with the place of any damage that hid its kind.
fn unknown(path: &Path, bytes: &[u8]) -> Error {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    match serde_json::from_str::<serde::de::IgnoredAny>(&text) {
        _ if text.trim().is_empty() => fault(path, "the file is empty", "save it again"),
        Err(cause)
            if text.trim_start().starts_with('{')
                || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) =>
        {
            assets::Error::json(path, &text, &cause, "restore the file, or save it again").into()
        }
        _ if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("mtl")) => {
            fault(path, "materials are read only for a model", "name the OBJ file that uses them")
        }
        _ => fault(
            path,
            "this is no map, sprite, image, model, sound, font or shader",
            "name a file from Tiled, LDtk, Aseprite or a packer, a picture, a glTF, GLB or OBJ model, \
             a WAV, Ogg, MP3 or FLAC sound, a .ttf, .otf or .fnt font, or a .wgsl shader",
        ),
    }
}
