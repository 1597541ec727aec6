//! Reads the levels of an LDtk project into the map model.

mod fields;
mod layers;
mod recognise;
mod schema;
mod tilesets;

use std::collections::hash_map::{Entry, HashMap};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backbuffer_draw::{Argb, Color, Grid, Image, Layout, TileOrder};
use backbuffer_geom::{IVec2, irect, vec2};
pub use recognise::LdtkFile;
pub(crate) use recognise::is_named_so;
use recognise::{has_extension, has_project_extension, split_level};
use schema::{Kind, Level, Project};
use serde::de::DeserializeOwned;

use crate::map::{LoadImage, MapData, Tileset, Value, drawable};
use crate::{Error, Files, Result, decode_image};

const SAVE_AGAIN: &str = "restore the file, or save it again from LDtk";

/// The longest side of a level, in pixels.
const MAX_LEVEL_SIDE: u32 = 1 << 20;

pub(crate) fn load(files: &Files, path: &Path, load_image: LoadImage) -> Result<MapData> {
    let (file, mut wanted) = split_level(files, path).map_or((path, None), |(file, it)| (file, Some(it.to_owned())));
    let path = files.find(file)?;
    let bytes = files.read(&path)?;
    let mut project = if LdtkFile::of_contents(&bytes).map_or(has_extension(&path, "ldtkl"), |it| it == LdtkFile::Level)
    {
        let level: Level = parse(&path, &bytes)?;
        let project = Opened::of_level(files, &path)?;
        wanted = Some(level.identifier);
        project
    } else {
        Opened::new(path, &bytes)?
    };
    drop(bytes);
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
        let (mut project, mut images) = (Opened::open(files, &files.find(path)?)?, HashMap::<PathBuf, Image>::new());
        let mut load_image = |path: &Path, _| match images.entry(path.to_owned()) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(new) => Ok(new.insert(decode_image(path, &files.read(path)?)?).clone()),
        };
        let mut levels = std::mem::take(&mut project.levels).into_iter();
        levels.try_for_each(|level| project.read(files, level, &mut load_image).map(&mut visit))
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
    fn open(files: &Files, path: &Path) -> Result<Self> {
        Self::new(path.to_owned(), &files.read(path)?)
    }

    /// The project that a level's own file belongs to.
    fn of_level(files: &Files, level: &Path) -> Result<Self> {
        // LDtk keeps such files in a folder that has the project's name.
        let folder = level.parent().unwrap_or(level);
        if let Ok(path) = files.locate(&folder.with_added_extension("ldtk")) {
            return Self::open(files, &path);
        }
        // A project may have been renamed, or its levels moved beside it.
        let leads_here = |project: &Self| {
            let mut names = project.levels.iter().filter_map(|level| level.external_rel_path.as_ref());
            names.any(|name| files.find_named(&project.path, name).is_ok_and(|found| found.0 == level))
        };
        let mut near = [files.beside(level), files.beside(folder)].concat();
        near.retain(|path| has_project_extension(path));
        near.sort_by_key(|path| !has_extension(path, "ldtk"));
        // Those that are only tried are not among the files that a game needs.
        let tried = |path: &PathBuf| Self::new(path.clone(), &files.peek(path).ok()?).ok();
        let Some(path) = near.iter().find(|path| tried(path).as_ref().is_some_and(leads_here)) else {
            let cause = "no project in this level's folder or in the one above names it";
            return Err(Error::new(level, cause, "load PROJECT.ldtk#LEVEL, or delete the file if it is left over"));
        };
        Self::open(files, path)
    }

    fn new(path: PathBuf, bytes: &[u8]) -> Result<Self> {
        let Project { defs, default_grid_size, mut levels, worlds } = parse(&path, bytes)?;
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
    let text = crate::text::decode(bytes).0;
    serde_json::from_str(&text).map_err(|error| Error::json(path, &text, &error, SAVE_AGAIN))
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
