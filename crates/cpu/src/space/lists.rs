//! The triangles that may touch each band, and then each of its tiles.

use super::PartView;
use crate::bin::push_to_each;
use crate::kernel::{push_if, room};

/// The number of a part, and three of its vertices. It is one word, so that it moves in one step.
#[derive(Clone, Copy, Default)]
pub struct Triangle(u64);

impl Triangle {
    /// One of part 0.
    #[inline(always)]
    pub fn new([a, b, c]: [u16; 3]) -> Self {
        Self(u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32)
    }

    #[inline(always)]
    fn of_part(self, part: usize) -> Self {
        Self(self.0 | (part as u64) << 48)
    }

    #[inline(always)]
    pub fn part(self) -> usize {
        (self.0 >> 48) as usize
    }

    #[inline(always)]
    pub fn corner(self, which: usize) -> usize {
        usize::from((self.0 >> (16 * which)) as u16)
    }
}

/// Triangles of one part that may touch the same tiles of a band.
#[derive(Clone, Copy)]
pub struct Listed {
    /// It counts from the first of its job.
    pub part: u16,
    pub which: Which,
    /// The first and last tile.
    pub tiles: [u16; 2],
}

#[derive(Clone, Copy)]
pub enum Which {
    /// Some of a vector of the cluster's own, from the first, with a bit for each.
    Own { first: u16, lanes: u16 },
    /// Those of a polygon, whose corners are consecutive vertices.
    Fan { first: u16, corners: u16 },
}

/// What one job lists for each band.
#[derive(Default)]
pub struct Bands(Vec<Vec<Listed>>);

impl Bands {
    pub fn restart(&mut self, count: usize) {
        self.0.resize_with(count + 1, Vec::new);
        self.0.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    pub fn add(&mut self, listed: Listed, [first, last]: [u16; 2]) {
        push_to_each(&mut self.0, first.into(), last.into(), listed);
    }

    /// Adds it to one band, if it `is_there`.
    #[inline(always)]
    pub fn add_if(&mut self, listed: Listed, band: u16, is_there: bool) {
        push_if(&mut self.0[usize::from(band)], listed, is_there);
    }

    pub fn of(&self, band: usize) -> &[Listed] {
        &self.0[band]
    }
}

/// The triangles of each tile of one band, in order. Those past a tile's count stay for their memory.
#[derive(Default)]
pub struct Tiles(Vec<(Vec<Triangle>, usize)>);

impl Tiles {
    pub fn restart(&mut self, count: usize) {
        self.0.resize_with(count.max(self.0.len()), Default::default);
        self.0.iter_mut().for_each(|tile| tile.1 = 0);
    }

    /// Adds what a job has listed, in vectors of so many lanes. Its first part has the number `earlier`.
    #[inline(always)]
    pub fn add(&mut self, listed: &[Listed], parts: &[PartView], earlier: usize, lanes: usize) {
        for &Listed { part, which, tiles: [left, right] } in listed {
            let part = earlier + usize::from(part);
            for (triangles, count) in &mut self.0[left.into()..usize::from(right) + 1] {
                match which {
                    Which::Own { first, lanes: 1 } => {
                        room(triangles, *count, 1)[0] = parts[part].triangles[usize::from(first)].of_part(part);
                        *count += 1;
                    }
                    Which::Own { first, lanes: chosen } => {
                        let (room, mut added) = (room(triangles, *count, lanes), 0);
                        for (lane, triangle) in parts[part].triangles[first.into()..][..lanes].iter().enumerate() {
                            room[added % lanes] = triangle.of_part(part);
                            added += usize::from(chosen >> lane & 1);
                        }
                        *count += added;
                    }
                    Which::Fan { first, corners } => {
                        for last in first + 2..first + corners {
                            room(triangles, *count, 1)[0] = Triangle::new([first, last - 1, last]).of_part(part);
                            *count += 1;
                        }
                    }
                }
            }
        }
    }

    pub fn of(&self, tile: usize) -> &[Triangle] {
        let (triangles, count) = &self.0[tile];
        &triangles[..*count]
    }
}
