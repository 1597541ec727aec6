//! Finds the rectangles near a place, however many there are and however their sizes differ.

use std::collections::BTreeMap;

use backbuffer_geom::DVec2;

use crate::aabb::Aabb;

/// The side of the smallest bucket, and how much larger each next one is.
const SMALLEST_BUCKET: f64 = 64.0;
const BUCKET_GROWTH: f64 = 8.0;

/// Each rectangle lies in one bucket, that of its top left corner, in a grid whose buckets are at least its size.
#[derive(Clone, Debug, Default)]
pub(crate) struct RectIndex {
    levels: Vec<Level>,
}

#[derive(Clone, Debug)]
struct Level {
    bucket_size: DVec2,
    /// By row, then by column. Ordered maps skip empty stretches, and visit in the same order everywhere.
    rows: BTreeMap<i64, BTreeMap<i64, Vec<Aabb>>>,
}

impl RectIndex {
    /// Adds a finite rectangle.
    pub fn insert(&mut self, rect: Aabb) {
        let bucket_size = (rect.max - rect.min).map(|side| {
            let mut bucket = SMALLEST_BUCKET;
            while bucket < side {
                bucket *= BUCKET_GROWTH;
            }
            bucket
        });
        let level = self.levels.iter().position(|level| level.bucket_size == bucket_size).unwrap_or_else(|| {
            self.levels.push(Level { bucket_size, rows: BTreeMap::new() });
            self.levels.len() - 1
        });
        let bucket = (rect.min / bucket_size).floor();
        self.levels[level].rows.entry(bucket.y as i64).or_default().entry(bucket.x as i64).or_default().push(rect);
    }

    /// Visits at least the rectangles that overlap `area`.
    pub fn visit(&self, area: Aabb, visit: &mut impl FnMut(Aabb)) {
        for level in &self.levels {
            let first = (area.min / level.bucket_size).floor() - 1.0;
            let last = (area.max / level.bucket_size).floor();
            if !first.cmple(last).all() {
                return;
            }
            let rows = level.rows.range(first.y as i64..=last.y as i64);
            let buckets = rows.flat_map(|(_, row)| row.range(first.x as i64..=last.x as i64));
            buckets.flat_map(|(_, rects)| rects).for_each(|&rect| visit(rect));
        }
    }
}
