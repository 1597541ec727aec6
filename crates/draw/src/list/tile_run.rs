//! One draw of a tile layer, and the tiles that it comes to.

use super::quad::Quad;
use super::{Command, Mappings, Strip};
use crate::view::rotation;
use crate::{Filter, Image, Picture, TileLayer};
use backbuffer_geom::{DAffine2, DVec2};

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
    /// Whether the layer is neither turned nor filtered, so that its tiles come to blits and stretches.
    pub fn is_upright(&self) -> bool {
        let matrix = self.transform.matrix2;
        (matrix.x_axis.y, matrix.y_axis.x) == (0.0, 0.0)
            && (self.filter == Filter::Nearest || matrix == DAffine2::IDENTITY.matrix2)
    }

    /// How far, in the layer's units, a turned tile reaches past its sides.
    pub fn overlap(&self) -> f64 {
        /// Far too little to see, and far more than the rounding error of a warp.
        const OVERLAP_PIXELS: f64 = 1.0 / 512.0;
        OVERLAP_PIXELS / self.transform.matrix2.determinant().abs().sqrt()
    }

    /// Visits, in drawing order, the strips of cells that [`Self::for_each_tile`] looks at.
    pub fn for_each_strip(&self, whole: &Command, mut visit: impl FnMut(Strip)) {
        if let Some((low, high)) = preimage(&self.transform, whole.bounds.edges()) {
            self.layer.for_each_strip(low, high, &mut visit);
        }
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
        let (layer, clip) = (&self.layer, whole.bounds.edges());
        let Some((low, high)) = preimage(&self.transform, clip) else { return };
        let overlap = self.overlap();
        let layout = layer.grid().layout();
        layer.for_each_between(low, high, |_, foot, cell| {
            let Some(art) = layer.tiles().art(cell, self.millis) else { return };
            let (orientation, sixths) = cell.pose(layout);
            let (min, max) = art.corners(foot, orientation);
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
            let command = match sixths {
                0 => quad.project(&self.transform, clip, mappings),
                _ => self.project_turned(quad, sixths, clip, mappings),
            };
            if let Some(command) = command {
                draw(&art.region.image, command, mappings);
            }
        });
    }

    #[cold]
    fn project_turned(&self, quad: Quad, sixths: u32, clip: [i32; 4], mappings: &mut Mappings) -> Option<Command> {
        let center = quad.min.midpoint(quad.max);
        let turn = rotation(sixths as f32 * std::f32::consts::FRAC_PI_3);
        let transform = self.transform * DAffine2::from_translation(center) * turn;
        Quad { min: quad.min - center, max: quad.max - center, ..quad }.project(&transform, clip, mappings)
    }
}

/// The corners of the smallest upright box that `transform` takes to cover the pixels within `edges`.
pub(crate) fn preimage(transform: &DAffine2, edges: [i32; 4]) -> Option<(DVec2, DVec2)> {
    let (inverse, [left, top, right, bottom]) = (transform.inverse(), edges.map(f64::from));
    let [a, b, c, d] = [(left, top), (right, top), (left, bottom), (right, bottom)]
        .map(|point| inverse.transform_point2(point.into()));
    (a + b + c + d).is_finite().then(|| (a.min(b).min(c).min(d), a.max(b).max(c).max(d)))
}
