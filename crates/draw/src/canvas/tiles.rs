//! Drawing a tile layer.

use super::{Canvas, blend_and_depth_options, tint_and_filter_options};
use crate::list::{Area, Command, Kind, TileRun};
use crate::view::snap_point;
use crate::{Argb, Blend, Filter, Shader, TileLayer, pixel};
use backbuffer_geom::Vec2;

/// A tile layer about to be drawn. Chain options on it; it is drawn at the end of the statement.
#[derive(Debug)]
pub struct TilesDraw<'a> {
    canvas: &'a mut Canvas,
    layer: &'a TileLayer,
    position: Vec2,
    tint: Argb,
    filter: Filter,
    blend: Blend,
    depth: f32,
}

impl Canvas {
    /// Draws a tile layer as one command. Only the cells in view cost anything.
    pub fn tiles<'a>(&'a mut self, layer: &'a TileLayer) -> TilesDraw<'a> {
        let (tint, depth) = (Argb(pixel::WHITE), self.state.depth);
        TilesDraw {
            canvas: self,
            layer,
            position: Vec2::ZERO,
            tint,
            filter: Filter::Nearest,
            blend: Blend::Alpha,
            depth,
        }
    }
}

impl TilesDraw<'_> {
    /// Puts the layer's top left corner at `position` instead of at the origin.
    pub fn at(mut self, position: Vec2) -> Self {
        self.position = position;
        self
    }

    /// Colours each tile with the pixel function of `shader`, as if it were a sprite.
    pub fn shader(self, shader: &Shader) -> Self {
        self.canvas.list.shade_next(shader, self.canvas.moment);
        self
    }

    tint_and_filter_options!();
    blend_and_depth_options!();
}

impl Drop for TilesDraw<'_> {
    fn drop(&mut self) {
        let Canvas { state, list, moment, .. } = self.canvas;
        let Some(bounds) = Area::within(state.clip, state.clip) else { return list.end_shading_next(*moment) };
        let mut transform = state.transform;
        let corner = transform.transform_point2(self.position.as_dvec2());
        transform.translation = if state.pixel_art { snap_point(corner) } else { corner };
        // Rounded, because a tick's length is not exact in binary and must not make a frame end late.
        let millis = (moment.seconds() * 1000.0).round() as u64;
        let command =
            Command::new(Kind::Tiles, list.tile_runs.len(), bounds, pixel::premultiply(self.tint), self.blend);
        list.tile_runs.push(TileRun { layer: self.layer.clone(), transform, filter: self.filter, millis });
        list.push(command, self.depth);
        list.end_shading_next(*moment);
    }
}
