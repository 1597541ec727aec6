//! Several maps, laid out beside each other.

use std::path::{Path, PathBuf};

use backbuffer_geom::IVec2;

use super::Properties;
use crate::{Files, Result, tiled};

/// The most maps in a world.
pub const MAX_WORLD_MAPS: usize = 1 << 16;

/// What a world's file says: which maps it has, and where. The maps themselves are not loaded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldData {
    /// The file that it came from.
    pub path: PathBuf,
    /// Each map's file and the place of its origin: first those that are listed, then those that match a pattern.
    pub maps: Vec<(PathBuf, IVec2)>,
    /// Its custom properties.
    pub properties: Properties,
}

impl WorldData {
    /// Reads a Tiled `.world` file, and finds its maps. Warnings go to `files`.
    pub fn load(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        tiled::load_world(files, path.as_ref())
    }
}
