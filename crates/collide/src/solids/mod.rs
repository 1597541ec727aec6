//! The floors, walls, platforms and sensors of a level.

mod grid;
mod label;
mod nearby;
mod outline;
mod piece;
mod track;

pub use grid::SolidGrid;
pub use label::{Label, PieceId, Touched};
pub(crate) use nearby::{Near, Nearby};
pub use outline::Outline;
pub(crate) use piece::Kind;
pub use piece::Piece;
pub(crate) use track::Stamp;

use std::ops::ControlFlow;

use backbuffer_geom::{DVec2, IRect, IVec2, Rect, Smooth, Time, Vec2};

use crate::aabb::Aabb;
use crate::gap::{Crossing, ray_crossing, widest};
use crate::{Handle, QuadTree, Ray, RayHit};
use piece::Part;
use track::Track;

/// The floors, walls, platforms and sensors of a level: [`Piece`]s, and [`SolidGrid`]s of them.
///
/// A question costs only as much as there is near its place, however large the level.
///
/// ```
/// # use backbuffer_collide::*; use backbuffer_geom::*;
/// let mut solids = Solids::new();
/// let wall = solids.add(Piece::rect(rect(64.0, 0.0, 16.0, 64.0)));
/// solids.add(Piece::rect(rect(0.0, 32.0, 64.0, 32.0)).sensor().labelled("water"));
/// assert!(solids.overlaps(rect(60.0, 8.0, 8.0, 8.0)));
/// solids.remove(wall);
/// assert!(!solids.overlaps(rect(60.0, 8.0, 8.0, 8.0)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solids {
    entries: Vec<Entry>,
    spare_numbers: Vec<u32>,
    grids: Vec<(PieceId, SolidGrid)>,
    /// Each part of each piece that is in no grid, filed under all that it has lately passed over.
    parts: QuadTree<(PieceId, Part)>,
    moves: u64,
}

#[derive(Clone, Debug)]
struct Entry {
    generation: u32,
    track: Track,
    parts: Vec<Handle>,
}

impl Solids {
    /// A level with nothing solid in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a piece. Its position is the top left corner of the box round it.
    ///
    /// # Panics
    ///
    /// If the pieces then have more than [`QuadTree::MAX_LEN`] convex parts.
    pub fn add(&mut self, piece: Piece) -> PieceId {
        self.add_entry_of(piece.corner(), [piece])
    }

    /// Adds pieces that move and are removed as one, and whose position is called `position`. Panics as [`Solids::add`].
    pub fn add_group(&mut self, position: Vec2, pieces: impl IntoIterator<Item = Piece>) -> PieceId {
        self.add_entry_of(if position.is_finite() { position.as_dvec2() } else { DVec2::ZERO }, pieces)
    }

    fn add_entry_of(&mut self, position: DVec2, pieces: impl IntoIterator<Item = Piece>) -> PieceId {
        let id = self.add_entry(position);
        let insert = |part: Part| self.parts.insert(part.hull.bounds.rounded_out(), (id, part));
        let parts = pieces.into_iter().flat_map(Piece::into_parts).map(insert).collect::<Result<_, _>>();
        self.entries[id.number as usize].parts = parts.unwrap_or_else(|error| panic!("{error}"));
        id
    }

    /// Adds a grid of tiles, and follows its changes from then on. Its position is its origin.
    pub fn add_tiles(&mut self, grid: &SolidGrid) -> PieceId {
        let id = self.add_entry(grid.read().origin());
        self.grids.push((id, grid.clone()));
        id
    }

    /// Adds those of `cells` that `is_solid` picks. Cell (0, 0) has its top left corner at `origin`.
    ///
    /// Cells with no area add nothing.
    pub fn add_grid(&mut self, origin: Vec2, cell_size: Vec2, cells: IRect, mut is_solid: impl FnMut(IVec2) -> bool) {
        let grid = SolidGrid::new(origin, cell_size.max(Vec2::ZERO));
        let block = grid.add_tile([Piece::rect(Rect::new(Vec2::ZERO, cell_size))]).unwrap_or_default();
        grid.fill(cells, |cell| if is_solid(cell) { block } else { 0 });
        self.add_tiles(&grid);
    }

    /// Adds a solid rectangle, which may be as thin as a line. One that is not finite adds nothing.
    pub fn add_rect(&mut self, rect: Rect) {
        self.add(Piece::rect(rect));
    }

    /// Takes a piece or a grid out, and says whether it was in.
    pub fn remove(&mut self, id: PieceId) -> bool {
        let Some(entry) = self.entries.get_mut(id.number as usize).filter(|it| it.generation == id.generation) else {
            return false;
        };
        entry.generation = id.generation.wrapping_add(1);
        for part in entry.parts.drain(..) {
            self.parts.remove(part);
        }
        self.grids.retain(|&(grid, _)| grid != id);
        self.spare_numbers.push(id.number);
        true
    }

    /// Moves a piece or a grid in a straight line over the tick `time`. Each body's next slide is carried or pushed.
    ///
    /// Nothing happens if it has been removed, or if `position` is not finite.
    pub fn move_to(&mut self, id: PieceId, position: Vec2, time: Time) {
        self.moves += 1;
        let stamp = self.stamp(time);
        self.relocate(id, position, |track| track.move_to(position, time, stamp));
    }

    /// Puts a piece or a grid at `position`. It carries nothing there, and no frame shows it on the way.
    pub fn teleport(&mut self, id: PieceId, position: Vec2) {
        self.relocate(id, position, |track| track.teleport(position));
    }

    /// Where a piece or a grid is, unless it has been removed. Draw at this, or `get()` the plain position.
    pub fn position(&self, id: PieceId) -> Option<Smooth<Vec2>> {
        self.entry(id).map(|entry| entry.track.shown)
    }

    /// Whether anything solid is inside `area`. Touching its edge does not count, nor do one-way pieces and sensors.
    pub fn overlaps(&self, area: Rect) -> bool {
        self.holds_solid(area.into())
    }

    /// Each sensor inside `area`, once. The cells of a grid whose labels have the same name are one sensor.
    pub fn sensors_in(&self, area: Rect) -> Vec<Touched> {
        let (reading, area) = (self.read(Stamp::LATEST), area.into());
        let is_inside = |near: &&Near| near.part.kind == Kind::Sensor && widest(near.gaps(area, 0.0)).width < 0.0;
        let mut found: Vec<_> = reading.nearby().around(area).filter(is_inside).map(Near::touched).collect();
        found.sort_by(|a, b| a.zone().cmp(&b.zone()));
        found.dedup_by(|a, b| a.zone() == b.zone());
        found
    }

    /// The first solid that `ray` meets, and where. A one-way piece stops it only from above, and a sensor never.
    pub fn cast_ray(&self, ray: Ray) -> Option<(Touched, RayHit)> {
        const FURTHEST: f32 = 1e12;
        let reading = ray.is_sound().then(|| self.read(Stamp::LATEST))?;
        let (origin, direction) = (Aabb::point(ray.origin().as_dvec2()), ray.direction().as_dvec2());
        let length = f64::from(ray.length().min(FURTHEST));
        let mut first: Option<(Near, Crossing)> = None;
        reading.nearby().along(origin.grown(1e-3), direction * length, |nearby, _, reached| {
            for near in nearby.all().filter(|near| near.part.kind != Kind::Sensor) {
                let Some(crossing) = ray_crossing(near.gaps(origin, 0.0), direction) else { continue };
                let stops = near.part.kind == Kind::Solid || crossing.enter >= 0.0 && crossing.entry.normal.y < 0.0;
                if stops && first.is_none_or(|(_, first)| crossing.enter < first.enter) {
                    first = Some((*near, crossing));
                }
            }
            let is_done = first.is_some_and(|(_, first)| first.enter <= reached * length);
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let (near, crossing) = first?;
        Some((near.touched(), crossing.ray_hit(ray)?))
    }

    pub(crate) fn holds_solid(&self, area: Aabb) -> bool {
        let reading = self.read(Stamp::LATEST);
        let is_inside = |near: &Near| near.part.kind == Kind::Solid && widest(near.gaps(area, 0.0)).width < 0.0;
        reading.nearby().around(area).any(is_inside)
    }

    /// Where a piece or a grid is, if it is one that moves.
    #[inline]
    pub(crate) fn moved_to(&self, id: PieceId) -> Option<Vec2> {
        self.entry(id).filter(|entry| entry.track.has_moved()).map(|entry| entry.track.shown.get())
    }

    /// Marks the present, which is after all moves so far and before all to come.
    pub(crate) fn stamp(&self, time: Time) -> Stamp {
        Stamp { tick: time.tick, moves: self.moves }
    }

    fn entry(&self, id: PieceId) -> Option<&Entry> {
        self.entries.get(id.number as usize).filter(|entry| entry.generation == id.generation)
    }

    fn add_entry(&mut self, position: DVec2) -> PieceId {
        let track = Track::new(position);
        if let Some(number) = self.spare_numbers.pop() {
            let entry = &mut self.entries[number as usize];
            entry.track = track;
            return PieceId { number, generation: entry.generation };
        }
        self.entries.push(Entry { generation: 0, track, parts: Vec::new() });
        PieceId { number: self.entries.len() as u32 - 1, generation: 0 }
    }

    fn relocate(&mut self, id: PieceId, position: Vec2, change: impl FnOnce(&mut Track)) {
        if self.entry(id).is_some() && position.is_finite() {
            let entry = &mut self.entries[id.number as usize];
            change(&mut entry.track);
            for &part in &entry.parts {
                let area = entry.track.swept(self.parts[part].1.hull.bounds).rounded_out();
                self.parts.move_to(part, area).expect("the part is in the tree, and the area is finite");
            }
        }
    }
}

impl FromIterator<Rect> for Solids {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        let mut solids = Self::new();
        rects.into_iter().for_each(|rect| solids.add_rect(rect));
        solids
    }
}
