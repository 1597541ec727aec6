//! Turns a picture in a transformed box into a command, for sprites and tiles alike.

use super::{Area, Command, Kind, Warp};
use crate::{Art, Blend, Filter, Orientation};
use backbuffer_geom::math::snap;
use backbuffer_geom::{DAffine2, DVec2, IRect, dvec2, ivec2};

/// The entries of stretches and warps.
#[derive(Debug, Default)]
pub struct Mappings {
    /// What [`Kind::Stretch`] indexes.
    pub stretches: Vec<IRect>,
    /// What [`Kind::Warp`] indexes.
    pub warps: Vec<Warp>,
}

impl Mappings {
    /// Forgets all entries.
    pub fn clear(&mut self) {
        self.stretches.clear();
        self.warps.clear();
    }
}

/// A picture laid in the box from `min` to `max`.
#[derive(Clone, Copy)]
pub(crate) struct Quad<'a> {
    pub art: Art<'a>,
    pub min: DVec2,
    pub max: DVec2,
    pub orientation: Orientation,
    pub filter: Filter,
    pub color: u32,
    pub blend: Blend,
    /// How far a turned box reaches past its sides, so that rounding opens no crack beside its neighbours.
    pub overlap: f64,
}

impl Quad<'_> {
    /// The command that draws the box under `transform`, if any of it is in `clip`. Its image is yet to be set.
    #[inline(always)]
    pub fn project(mut self, transform: &DAffine2, clip: [i32; 4], mappings: &mut Mappings) -> Option<Command> {
        let wanted = self.art.source;
        let source = Area::within(edges_of(self.art.image.bounds()), edges_of(wanted))?;
        if (source.width(), source.height()) != (wanted.w as usize, wanted.h as usize) {
            (self.min, self.max) = trimmed_box(self.min, self.max, self.orientation, wanted, source.edges());
        }

        let matrix = transform.matrix2;
        let transposed = matrix.x_axis.x == 0.0 && matrix.y_axis.y == 0.0;
        if !(matrix.x_axis.y == 0.0 && matrix.y_axis.x == 0.0 || transposed) {
            return self.turned(source, transform, clip, mappings);
        }
        let (from, to) = (transform.transform_point2(self.min), transform.transform_point2(self.max));
        if !(to - from).is_finite() {
            return None;
        }
        let (low, high) = (from.min(to), from.max(to));
        let edges = [snap(low.x), snap(low.y), snap(high.x), snap(high.y)];
        let bounds = Area::within(clip, edges)?;

        let Orientation { flip_x, flip_y, transpose } = self.orientation;
        let (flip_x, flip_y) = if transposed { (flip_y, flip_x) } else { (flip_x, flip_y) };
        let orientation = Orientation {
            flip_x: flip_x != (to.x < from.x),
            flip_y: flip_y != (to.y < from.y),
            transpose: transpose != transposed,
        };
        let dest = IRect::from_edges(edges[0], edges[1], edges[2], edges[3]);
        let same_size = orientation.size(source.width(), source.height()) == (dest.w as usize, dest.h as usize);
        let nearest = self.filter == Filter::Nearest;
        if same_size && (nearest || [low.x, low.y, high.x, high.y] == edges.map(f64::from)) {
            return Some(Command::blit(bounds, dest.x, dest.y, source, orientation, self.color, self.blend));
        }
        if nearest && edges.iter().all(|edge| edge.abs() <= Command::STRETCH_REACH) {
            let command = Command::new(Kind::Stretch, mappings.stretches.len(), bounds, self.color, self.blend);
            mappings.stretches.push(dest);
            return Some(command.reading(source, orientation));
        }
        Some(self.warp_command(source, bounds, self.warp(source, transform, edges, true)?, mappings))
    }

    #[inline(always)]
    fn warp_command(self, source: Area, bounds: Area, warp: Warp, mappings: &mut Mappings) -> Command {
        let command = Command::new(Kind::Warp, mappings.warps.len(), bounds, self.color, self.blend);
        mappings.warps.push(warp);
        command.reading(source, Orientation::default())
    }

    #[inline]
    fn turned(
        mut self,
        source: Area,
        transform: &DAffine2,
        clip: [i32; 4],
        mappings: &mut Mappings,
    ) -> Option<Command> {
        (self.min, self.max) = (self.min - self.overlap, self.max + self.overlap);
        let (center, half) = (transform.transform_point2((self.min + self.max) / 2.0), (self.max - self.min) / 2.0);
        let reach = (transform.matrix2.x_axis * half.x).abs() + (transform.matrix2.y_axis * half.y).abs();
        let (low, high) = (center - reach, center + reach);
        let edges = [snap(low.x), snap(low.y), snap(high.x), snap(high.y)];
        Some(self.warp_command(
            source,
            Area::within(clip, edges)?,
            self.warp(source, transform, edges, false)?,
            mappings,
        ))
    }

    #[inline(always)]
    fn warp(self, source: Area, transform: &DAffine2, edges: [i32; 4], upright: bool) -> Option<Warp> {
        /// Steps and starts below this cannot overflow `f32` anywhere on a target.
        const LARGEST: f32 = 1e30;
        /// The furthest that the origin lies off the target.
        const MARGIN: i32 = 4096;

        let Orientation { flip_x, flip_y, .. } = self.orientation;
        let first = dvec2(if flip_x { self.max.x } else { self.min.x }, if flip_y { self.max.y } else { self.min.y });
        let size = (self.max - self.min) * dvec2(if flip_x { -1.0 } else { 1.0 }, if flip_y { -1.0 } else { 1.0 });
        let (across, down) =
            self.orientation.size(transform.matrix2.x_axis * size.x, transform.matrix2.y_axis * size.y);
        let scale = dvec2(source.width() as f64, source.height() as f64) / across.perp_dot(down);
        let (step_x, step_y) = (dvec2(down.y, -across.y) * scale, dvec2(-down.x, across.x) * scale);

        let origin = ivec2(edges[0].max(-MARGIN), edges[1].max(-MARGIN));
        let offset = origin.as_dvec2() + 0.5 - transform.transform_point2(first);
        let mut start = (step_x * offset.x + step_y * offset.y).as_vec2();
        let (mut step_x, mut step_y) = (step_x.as_vec2(), step_y.as_vec2());
        if edges[2].abs_diff(edges[0]) | edges[3].abs_diff(edges[1]) >= 1 << 29 {
            // Graphics cards take such numbers for zero.
            [start, step_x, step_y] =
                [start, step_x, step_y].map(|v| v.map(|x| if x.is_subnormal() { 0.0 } else { x }));
        }
        let sound = [start, step_x, step_y].iter().all(|v| v.x.abs() < LARGEST && v.y.abs() < LARGEST);
        sound.then_some(Warp { origin, start, step_x, step_y, filter: self.filter, upright })
    }
}

#[inline]
pub(crate) fn edges_of(rect: IRect) -> [i32; 4] {
    [rect.x, rect.y, rect.right(), rect.bottom()]
}

/// The part of a box that the texels within the edges `kept` fill, when all of it would show `wanted`.
#[cold]
pub(crate) fn trimmed_box(
    min: DVec2,
    max: DVec2,
    orientation: Orientation,
    wanted: IRect,
    kept: [i32; 4],
) -> (DVec2, DVec2) {
    let [a, b] = [(kept[0], kept[1]), (kept[2], kept[3])].map(|(x, y)| {
        let share = (dvec2(x.into(), y.into()) - wanted.min().as_dvec2()) / wanted.size().as_dvec2();
        let (x, y) = orientation.size(share.x, share.y);
        dvec2(if orientation.flip_x { 1.0 - x } else { x }, if orientation.flip_y { 1.0 - y } else { y })
    });
    (min + (max - min) * a.min(b), min + (max - min) * a.max(b))
}
