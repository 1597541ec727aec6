//! One draw of a tile layer, and the tiles that it comes to.

use super::quad::Quad;
use super::{Command, Mappings};
use crate::{Filter, Image, Picture, TileLayer};
use backbuffer_geom::{DAffine2, DVec2, dvec2};

/// A tile layer under a transform, at one instant of its animations.
#[derive(Clone, Debug)]
pub struct TileRun {
    /// The cells and their art.
    pub layer: TileLayer,
    /// From the layer's coordinates to target pixels.
    pub transform: DAffine2,
    /// How tiles are read.
    pub filter: Filter,
    /// Game time, which chooses the frames of animated tiles.
    pub millis: u64,
}

impl TileRun {
    /// Whether the layer is neither scaled nor turned.
    pub fn only_moves(&self) -> bool {
        self.transform.matrix2 == DAffine2::IDENTITY.matrix2
    }

    /// Calls `draw` with the image and command of each tile that shows in the bounds of `whole`, in drawing
    /// order. No other cell is looked at. Entries for the commands are added to `mappings`.
    #[inline]
    pub fn for_each_tile(
        &self,
        whole: &Command,
        mappings: &mut Mappings,
        mut draw: impl FnMut(&Image, Command, &Mappings),
    ) {
        /// Far too little to see, and far more than the rounding error of a warp.
        const OVERLAP_PIXELS: f64 = 1.0 / 512.0;

        let (layer, clip) = (&self.layer, whole.bounds.edges());
        let Some((low, high)) = preimage(&self.transform, clip) else { return };
        let cell_size = layer.cell_size().as_dvec2();
        let reach = layer.tiles().reach();
        let grid = dvec2(layer.columns().into(), layer.rows().into());
        // Art is placed from its cell's bottom left corner, which is one row further down.
        let first = ((low - reach.max().as_dvec2()) / cell_size + DVec2::X).floor().max(DVec2::ZERO).as_uvec2();
        let end = ((high - reach.min().as_dvec2()) / cell_size - DVec2::Y).ceil().min(grid).as_uvec2();
        let overlap = OVERLAP_PIXELS / self.transform.matrix2.determinant().abs().sqrt();

        let order = layer.order();
        let nth = |n: u32, first: u32, end: u32, backwards: bool| if backwards { end - 1 - (n - first) } else { n };
        for row in (first.y..end.y).map(|n| nth(n, first.y, end.y, order.upwards)) {
            let cells = layer.row(row);
            for column in (first.x..end.x).map(|n| nth(n, first.x, end.x, order.leftwards)) {
                let cell = cells[column as usize];
                let Some(art) = layer.tiles().art(cell, self.millis) else { continue };
                let orientation = cell.orientation();
                let (width, height) = orientation.size(f64::from(art.size.x), f64::from(art.size.y));
                let corner = dvec2(column.into(), f64::from(row) + 1.0) * cell_size + art.offset.as_dvec2();
                let (min, max) = (corner - dvec2(0.0, height), corner + dvec2(width, 0.0));
                let quad = Quad {
                    art: art.region.art(),
                    min,
                    max,
                    orientation,
                    filter: self.filter,
                    color: whole.color,
                    blend: whole.blend,
                    overlap,
                };
                if let Some(command) = quad.project(&self.transform, clip, mappings) {
                    draw(&art.region.image, command, mappings);
                }
            }
        }
    }
}

/// The corners of the smallest upright box that `transform` takes to cover the pixels within `edges`.
pub(crate) fn preimage(transform: &DAffine2, edges: [i32; 4]) -> Option<(DVec2, DVec2)> {
    let (inverse, [left, top, right, bottom]) = (transform.inverse(), edges.map(f64::from));
    let [a, b, c, d] = [(left, top), (right, top), (left, bottom), (right, bottom)]
        .map(|point| inverse.transform_point2(point.into()));
    (a + b + c + d).is_finite().then(|| (a.min(b).min(c).min(d), a.max(b).max(c).max(d)))
}
