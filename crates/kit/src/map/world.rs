//! A world of several maps in a game.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use backbuffer_assets::map::WorldData;
use backbuffer_geom::{IRect, Rect, Vec2};
use backbuffer_runtime::{Asset, Assets, Result};

use super::Map;

/// A Tiled `.world` with all of its maps loaded. Draw it with `canvas.world`.
///
/// To load maps only as the player nears them, read [`WorldData`] instead.
#[derive(Clone, Debug)]
pub struct World {
    data: WorldData,
    /// One for each of the data's. A file that has several places is loaded once.
    maps: Vec<Arc<Map>>,
}

impl Asset for World {
    const ONLY_HOLDS_PARTS: bool = true;

    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        let data = WorldData::load(assets.files(), path)?;
        let (mut loaded, mut maps) = (HashMap::<&Path, Arc<Map>>::new(), Vec::new());
        for (path, _) in &data.maps {
            if !loaded.contains_key(&**path) {
                loaded.insert(path, Arc::new(assets.load(path)?));
            }
            maps.push(loaded[&**path].clone());
        }
        Ok(Self { data, maps })
    }
}

impl World {
    /// All that the file says.
    pub fn data(&self) -> &WorldData {
        &self.data
    }

    /// Each map and the place of its origin, from back to front. A map's own coordinates count from that place.
    pub fn maps(&self) -> impl ExactSizeIterator<Item = (&Map, Vec2)> {
        self.maps.iter().zip(&self.data.maps).map(|(map, (_, position))| (&**map, position.as_vec2()))
    }

    /// The map with this index among [`World::maps`], to change.
    pub fn map_mut(&mut self, index: usize) -> Option<&mut Map> {
        self.maps.get_mut(index).map(Arc::make_mut)
    }

    /// The index of the frontmost map whose bounds hold a point of the world.
    pub fn map_at(&self, point: Vec2) -> Option<usize> {
        let holds = |(map, position): (&Map, Vec2)| map.bounds().contains(point - position);
        self.maps().map(holds).enumerate().filter(|&(_, holds)| holds).last().map(|(index, _)| index)
    }

    /// The rectangle that holds the cells of all maps, which suits a camera's bounds.
    pub fn bounds(&self) -> Rect {
        self.maps().map(|(map, position)| map.bounds().moved(position)).reduce(Rect::union).unwrap_or_default()
    }

    /// The pixels that a picture of the whole world covers, as Tiled exports it.
    pub fn picture_rect(&self) -> IRect {
        let rects = self.maps.iter().zip(&self.data.maps).map(|(map, &(_, position))| {
            let rect = map.data().whole_bounds();
            (rect.min() + position, rect.min() + position + rect.size())
        });
        let (low, high) = rects.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        IRect::from_edges(low.x, low.y, high.x, high.y)
    }
}
