//! The rectangles of the world that a map covers.

use backbuffer_geom::{IRect, Rect, Vec2};

use super::{Content, MapData};

impl MapData {
    /// The rectangle that holds its cells.
    pub fn bounds(&self) -> Rect {
        self.grid.bounds(self.area)
    }

    /// The pixels that a picture of the whole map covers, as Tiled exports it.
    ///
    /// That is [`MapData::bounds`], grown to hold the image layers, and then by the offsets of the tile layers.
    /// Hidden layers count. Objects and oversize tiles do not.
    pub fn picture_rect(&self) -> IRect {
        let bounds = self.whole_bounds().as_rect();
        let (mut low, mut high) = (bounds.min(), bounds.max());
        let (mut before, mut after) = (Vec2::ZERO, Vec2::ZERO);
        for layer in &self.layers {
            match &layer.content {
                Content::Picture { image: Some(image), repeat } => {
                    low = Vec2::select(*repeat, low, low.min(layer.offset.floor()));
                    high = Vec2::select(*repeat, high, high.max((layer.offset + image.size()).ceil()));
                }
                Content::Tiles(_) => (before, after) = (before.max(-layer.offset), after.max(layer.offset)),
                _ => {}
            }
        }
        pixels(low - before.ceil(), high + after.ceil())
    }

    /// [`MapData::bounds`] in whole pixels. Only isometric cells of odd sizes leave halves, which Tiled drops.
    pub fn whole_bounds(&self) -> IRect {
        let bounds = self.bounds();
        let corner = bounds.min().trunc();
        pixels(corner, corner + bounds.size().trunc())
    }
}

fn pixels(low: Vec2, high: Vec2) -> IRect {
    // Within this, no side or edge overflows.
    const FAR: f32 = (1 << 29) as f32;
    let [low, high] = [low, high].map(|corner| corner.clamp(Vec2::splat(-FAR), Vec2::splat(FAR)).as_ivec2());
    IRect::from_edges(low.x, low.y, high.x, high.y)
}
