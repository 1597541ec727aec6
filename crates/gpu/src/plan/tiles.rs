//! Tile layers. The card keeps the cells, and is told only which strips of them are in view.

use backbuffer_draw::list::{Command, Strip, TileRun};
use backbuffer_draw::{Filter, Layout};
use backbuffer_geom::{DVec2, IRect, IVec2, irect};

use super::pictures::BILINEAR;
use super::{Planner, blend_bits, corners};
use crate::pipelines::{Geometry, Mixing, Repertoire};
use crate::residents::{is_chunked, is_exact};

/// A bit of a run's look. `tiles.wgsl` has it too.
const HEXAGONAL: u32 = 1;
/// The shader's arithmetic holds for art that shows no larger, and for cells no further from the first.
const LARGEST_TILE: f64 = 8192.0;
const FURTHEST_FOOT: f64 = (1 << 17) as f64;
/// What `math::snap` allows for rounding.
const TIE: f64 = 1.0 / (1 << 21) as f64;

fn bits(vector: DVec2) -> [u32; 2] {
    vector.as_vec2().to_array().map(f32::to_bits)
}

impl Planner {
    pub(super) fn tiles(&mut self, command: &Command, run: &TileRun) {
        if self.strips(command, run).is_none() {
            self.tile_by_tile(command, run);
        }
    }

    /// Has the card lay out the tiles, if it can.
    fn strips(&mut self, command: &Command, run: &TileRun) -> Option<()> {
        let (layer, grid, matrix) = (&run.layer, run.layer.grid(), run.transform.matrix2);
        let (mixing, zoom) = (Mixing::of(command.blend), (matrix.x_axis.abs() + matrix.y_axis.abs()).max_element());
        // Tiles that overlap would each need their own copy of the target.
        if mixing == Mixing::Layer || f64::from(self.tile_sets.reach(layer.tiles())?) * zoom > LARGEST_TILE {
            return None;
        }
        let mut strips: Vec<Strip> = Vec::new();
        run.for_each_strip(command, |strip| strips.push(strip));
        let Some(anchor) = strips.first().map(|strip| grid.foot(strip.first)) else { return Some(()) };
        let last_of = |strip: &Strip| strip.first + strip.step * (strip.count - 1);
        let ends = || strips.iter().flat_map(|strip| [strip.first, last_of(strip)]);
        let is_near = |foot: DVec2| foot.abs().max_element() < FURTHEST_FOOT && is_exact(foot.as_vec2());
        if !(is_exact(layer.cell_size() / 2.0) && ends().all(|cell| is_near(grid.foot(cell) - anchor))) {
            return None;
        }

        let in_view = ends().map(|cell| irect(cell.x, cell.y, 1, 1)).reduce(IRect::union)?;
        let (cells, first_cell) = self.cells.place(&mut self.storage, layer, in_view);
        let set = self.tile_sets.places(&mut self.storage, &mut self.images, layer.tiles(), run.millis)?;
        // Half a pixel back, as edges round up from there.
        let origin = run.transform.transform_point2(anchor) - 0.5 - TIE;
        let (whole, part) = (origin.round().as_ivec2().as_uvec2(), bits(origin - origin.round()));
        let look = blend_bits(command)
            | if run.filter == Filter::Bilinear { BILINEAR } else { 0 }
            | if matches!(grid.layout(), Layout::Hexagonal { .. }) { HEXAGONAL } else { 0 };
        let (across, down, [near, far]) = (bits(matrix.x_axis), bits(matrix.y_axis), corners(command.bounds));
        let entry = self.storage.table.add([
            [across[0], across[1], down[0], down[1]],
            [whole.x, whole.y, part[0], part[1]],
            [near, far, command.color, look],
            [cells, set.catalogue, set.images, set.frames],
            [layer.tiles().tiles().len() as u32, (run.overlap() as f32).to_bits(), 0, 0],
        ]);

        let longest = strips.iter().map(|strip| strip.count as u32).max()?;
        match self.batches.last_mut().filter(|open| (open.geometry, open.mixing) == (Geometry::Tiles, mixing)) {
            Some(open) if open.vertices.abs_diff(6 * longest) <= open.vertices / 4 => {
                open.vertices = open.vertices.max(6 * longest)
            }
            _ => self.start_batch(Geometry::Tiles, mixing, 6 * longest),
        }
        let is_upright = matrix.x_axis.y == 0.0 && matrix.y_axis.x == 0.0 && look & (BILINEAR | HEXAGONAL) == 0;
        self.require(if is_upright { Repertoire::Upright } else { Repertoire::All });
        self.instances.extend(strips.iter().map(|&Strip { first, step, count }| {
            let (cell, foot) = ((first - first_cell).as_uvec2(), grid.foot(first));
            let ([x, y], [right, lower]) = (bits(foot - anchor), bits(grid.foot(first + step) - foot));
            let step = (step + IVec2::ONE).as_uvec2();
            [cell.x, cell.y, (count as u32) << 4 | step.y << 2 | step.x, entry, x, y, right, lower]
        }));
        Some(())
    }

    fn tile_by_tile(&mut self, command: &Command, run: &TileRun) {
        let (mut mappings, mut latest) = (std::mem::take(&mut self.own_mappings), (0, 0));
        mappings.clear();
        run.for_each_tile(command, &mut mappings, |image, tile, mappings| {
            if latest.0 != image.id() || is_chunked(image) {
                latest = (image.id(), self.place(image, &tile, mappings));
            }
            self.picture(&tile, mappings, latest.1);
        });
        self.own_mappings = mappings;
    }
}
