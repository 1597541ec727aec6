//! Reads the levels of an LDtk project into the map model.

mod fields;
mod layers;
mod schema;
mod tilesets;

use std::collections::hash_map::{Entry, HashMap};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backbuffer_draw::{Argb, Color, Grid, Image, Layout, TileOrder};
use backbuffer_geom::{IVec2, irect, vec2};
use schema::{Kind, Level, Project};
use serde::de::DeserializeOwned;

use crate::map::{LoadImage, MapData, Tileset, Value, drawable};
use crate::{Error, Files, Result, decode_image};

const SAVE_AGAIN: &str = "restore the file, or save it again from LDtk";

/// The longest side of a level, in pixels.
const MAX_LEVEL_SIDE: u32 = 1 << 20;

/// A project's file, and the name of one of its levels, if `path` is `PROJECT.ldtk#LEVEL` or the like.
fn split_level(path: &Path) -> Option<(&Path, &str)> {
    let (file, level) = path.to_str()?.rsplit_once('#')?;
    let is_project = has_extension(file.as_ref(), "ldtk") || has_extension(file.as_ref(), "json");
    // Level names are identifiers, so this cannot be the rest of a file's name.
    (is_project && !level.contains(['.', '/', '\\'])).then_some((file.as_ref(), level))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether a file is LDtk's, by its contents: projects may also be saved as `.json`.
pub(crate) fn is_ldtk(bytes: &[u8]) -> bool {
    #[derive(serde::Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Marks {
        json_version: Option<serde::de::IgnoredAny>,
        px_wid: Option<serde::de::IgnoredAny>,
    }
    parse::<Marks>("".as_ref(), bytes).is_ok_and(|marks| marks.json_version.or(marks.px_wid).is_some())
}

pub(crate) fn is_named_so(path: &Path) -> bool {
    split_level(path).is_some() || has_extension(path, "ldtk") || has_extension(path, "ldtkl")
}

pub(crate) fn load(files: &Files, path: &Path, load_image: LoadImage) -> Result<MapData> {
    let (file, wanted) = split_level(path).map_or((path, None), |(file, level)| (file, Some(level.to_owned())));
    let (mut path, mut wanted) = (files.find(file)?, wanted);
    if has_extension(&path, "ldtkl") {
        // LDtk keeps such files in a folder that has the project's name.
        wanted = Some(parse::<Level>(&path, &files.read(&path)?)?.identifier);
        let lost = |_| Error::new(&path, "this level's project is not beside its folder", "load PROJECT.ldtk#LEVEL");
        path = files.find(path.parent().unwrap_or(&path).with_added_extension("ldtk")).map_err(lost)?;
    }
    let mut project = Opened::new(files, path)?;
    let is_wanted = |level: &Level| wanted.iter().all(|it| *it == level.identifier || Some(it) == level.iid.as_ref());
    let Some(number) = project.levels.iter().position(is_wanted) else {
        let Opened { path, names, .. } = &project;
        return Err(match wanted {
            Some(name) => Error::new(path, format_args!("there is no level \"{name}\""), known_levels(names)),
            None => Error::new(path, "the project has no levels", "add one in LDtk"),
        });
    };
    let level = project.levels.swap_remove(number);
    project.read(files, level, load_image)
}

impl MapData {
    /// Reads every level of an LDtk project in turn, parsing the project and decoding each picture once.
    pub fn for_each_level(files: &Files, path: impl AsRef<Path>, mut visit: impl FnMut(Self)) -> Result<()> {
        let (mut project, mut images) = (Opened::new(files, files.find(path)?)?, HashMap::<PathBuf, Image>::new());
        let mut load_image = |path: &Path, _| match images.entry(path.to_owned()) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(new) => Ok(new.insert(decode_image(path, &files.read(path)?)?).clone()),
        };
        let mut levels = std::mem::take(&mut project.levels).into_iter();
        levels.try_for_each(|level| project.read(files, level, &mut load_image).map(&mut visit))
    }
}

impl Files {
    /// Like [`Files::find`], but a path may also name a level of an LDtk project, as `game.ldtk#Caves` does.
    pub fn find_asset(&self, path: &Path) -> Result<PathBuf> {
        let Some((file, level)) = split_level(path) else { return self.find(path) };
        let mut found = self.find(file)?.into_os_string();
        found.push(format!("#{level}"));
        Ok(found.into())
    }
}

/// A parsed project.
struct Opened {
    path: PathBuf,
    defs: schema::Definitions,
    default_grid: u16,
    /// Those of all its worlds.
    levels: Vec<Level>,
    names: Arc<[String]>,
}

impl Opened {
    fn new(files: &Files, path: PathBuf) -> Result<Self> {
        let Project { defs, default_grid_size, mut levels, worlds } = parse(&path, &files.read(&path)?)?;
        levels.extend(worlds.into_iter().flat_map(|world| world.levels));
        let names = levels.iter().map(|level| level.identifier.clone()).collect();
        Ok(Self { path, defs, default_grid: default_grid_size.unwrap_or(16), levels, names })
    }

    fn read(&self, files: &Files, level: Level, load_image: LoadImage) -> Result<MapData> {
        let (project, place) = (&*self.path, format!("level \"{:.60}\"", level.identifier));
        let mut reader = Reader {
            files,
            load_image,
            project,
            file: project.to_owned(),
            place,
            defs: &self.defs,
            tilesets: Vec::new(),
        };
        let level = reader.with_layers(level)?;
        reader.read(&level, self.default_grid, self.names.clone())
    }
}

fn known_levels(names: &[String]) -> String {
    let quoted: Vec<String> = names.iter().take(40).map(|name| format!("\"{name:.60}\"")).collect();
    format!("its levels are: {}{}", quoted.join(", "), if names.len() > quoted.len() { ", and more" } else { "" })
}

fn parse<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T> {
    serde_json::from_str(&crate::text::decode(bytes).0).map_err(|error| Error::json(path, &error, SAVE_AGAIN))
}

/// The state of one level's loading.
struct Reader<'a> {
    files: &'a Files,
    load_image: LoadImage<'a>,
    /// The file that paths count from.
    project: &'a Path,
    /// The file that holds the level, and the place in it that is being read.
    file: PathBuf,
    place: String,
    defs: &'a schema::Definitions,
    /// Each with what it was made from, in the order of their numbers.
    tilesets: Vec<(tilesets::Origin, Tileset)>,
}

impl Reader<'_> {
    fn error(&self, cause: impl Display, mend: impl Display) -> Error {
        Error::new(&self.file, cause, mend).at(&self.place)
    }

    fn find(&self, name: &str) -> Result<PathBuf> {
        let (found, warning) = self.files.find_named(self.project, name).map_err(|error| error.at(&self.place))?;
        warning.into_iter().for_each(|warning| self.files.warn(warning));
        Ok(found)
    }

    fn color(&self, text: &str) -> Result<Argb> {
        Argb::from_hex(text).ok_or_else(|| self.error(format_args!("\"{text:.40}\" is no colour"), "write #rrggbb"))
    }

    /// The level from its own file, if the project has only its summary.
    fn with_layers(&mut self, level: Level) -> Result<Level> {
        let Some(name) = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none()) else {
            return Ok(level);
        };
        self.file = self.find(name)?;
        parse(&self.file, &self.files.read(&self.file)?)
    }

    fn read(mut self, level: &Level, default_grid: u16, levels: Arc<[String]>) -> Result<MapData> {
        let instances = level.layer_instances.as_ref().ok_or_else(|| self.error("it has no layers", SAVE_AGAIN))?;
        if level.px_wid.max(level.px_hei) > MAX_LEVEL_SIDE {
            let cause =
                format!("it is {}x{}, and the limit is {MAX_LEVEL_SIDE} pixels a side", level.px_wid, level.px_hei);
            return Err(self.error(cause, "split it into smaller levels"));
        }
        // Layers may differ in their grids. The map takes that of the first with cells that fits the level exactly.
        let grids = instances.iter().filter(|layer| layer.kind != Kind::Entities).map(|layer| layer.grid);
        let fits = |grid: &u32| level.px_wid.is_multiple_of(*grid) && level.px_hei.is_multiple_of(*grid);
        let grid = grids.chain([default_grid]).map(u32::from).filter(|&grid| grid > 0).find(fits).unwrap_or(1);
        let cell_size = IVec2::splat(grid as i32);

        let background = level.color.as_deref().map(|color| self.color(color)).transpose()?.map(Color::from);
        let mut properties = fields::read(&self, &level.field_instances)?;
        let place = [("worldX", level.world_x), ("worldY", level.world_y), ("worldDepth", level.world_depth)];
        let built_in = place.into_iter().map(|(name, number)| (name, Value::Int(number)));
        fields::add_missing(&mut properties, built_in.chain(level.iid.clone().map(|iid| ("iid", Value::Text(iid)))));
        let layers = layers::read(&mut self, level, instances)?;
        let tilesets: Vec<Tileset> = self.tilesets.into_iter().map(|pair| pair.1).collect();
        Ok(MapData {
            path: self.project.to_owned(),
            cell_size,
            grid: Grid::new(Layout::Orthogonal, cell_size.as_vec2()),
            order: TileOrder::default(),
            infinite: false,
            area: irect(0, 0, (level.px_wid / grid) as i32, (level.px_hei / grid) as i32),
            background,
            parallax_origin: vec2(level.px_wid as f32, level.px_hei as f32) / 2.0,
            class: level.identifier.clone(),
            properties,
            tiles: drawable(&tilesets, cell_size.as_vec2()),
            tilesets,
            layers,
            levels,
        })
    }
}
