//! How much of each pixel a glyph covers, and what is made from that: hard edges and outlines.

use backbuffer_draw::{Image, Region};
use backbuffer_geom::{IRect, IVec2, irect, ivec2};

pub(super) struct Mask {
    /// Where it lies, from the pen on the baseline.
    pub area: IRect,
    pub cover: Vec<u8>,
}

fn points(area: IRect) -> impl Iterator<Item = IVec2> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| ivec2(x, y)))
}

pub(super) fn grown(area: IRect, margin: i32) -> IRect {
    irect(area.x - margin, area.y - margin, area.w + 2 * margin, area.h + 2 * margin)
}

impl Mask {
    pub fn from_fn(area: IRect, cover: impl FnMut(IVec2) -> u8) -> Self {
        Self { area, cover: points(area).map(cover).collect() }
    }

    /// The alpha of a picture whose top left corner is at `corner`.
    pub fn of(picture: &Region, corner: IVec2) -> Self {
        let (pixels, source) = (picture.image.pixels(), picture.source);
        let mut cover = Vec::with_capacity(source.w as usize * source.h as usize);
        for y in source.y..source.bottom() {
            cover.extend(
                pixels.row(y as usize)[source.x as usize..][..source.w as usize].iter().map(|it| (it >> 24) as u8),
            );
        }
        Self { area: irect(corner.x, corner.y, source.w, source.h), cover }
    }

    fn index(&self, point: IVec2) -> usize {
        ((point.y - self.area.y) * self.area.w + point.x - self.area.x) as usize
    }

    /// The rows of the part of it that is in `area`, each with its first point.
    fn rows_in(&self, area: IRect) -> impl Iterator<Item = (IVec2, &[u8])> {
        let part = self.area.intersection(area).unwrap_or_default();
        let starts = (part.y..part.bottom()).map(move |y| ivec2(part.x, y));
        starts.map(move |start| (start, &self.cover[self.index(start)..][..part.w as usize]))
    }

    /// With empty pixels all round.
    fn framed(&self, margin: i32) -> Self {
        let area = grown(self.area, margin);
        let mut framed = Self { area, cover: vec![0; area.w as usize * area.h as usize] };
        for (start, row) in self.rows_in(self.area) {
            let start = framed.index(start);
            framed.cover[start..][..row.len()].copy_from_slice(row);
        }
        framed
    }

    /// What `cover` makes of each pixel and of those to its left and right, and above and below it. The result has
    /// a margin of one pixel, so that all rows are one loop, which the compiler vectorises. Empty pixels must stay so.
    fn filtered(&self, cover: impl Fn(u8, [u8; 2], [u8; 2]) -> u8) -> Self {
        let old = self.framed(1);
        let (width, mut new) = (old.area.w as usize, vec![0; old.cover.len()]);
        let count = new.len() - 2 * width;
        let [own, left, right, above, below] =
            [width, width - 1, width + 1, 0, 2 * width].map(|at| &old.cover[at..][..count]);
        for (at, new) in new[width..][..count].iter_mut().enumerate() {
            *new = cover(own[at], [left[at], right[at]], [above[at], below[at]]);
        }
        Self { cover: new, ..old }
    }

    /// Each pixel is full or empty. A stroke that is too thin to fill half a pixel keeps its fullest one.
    pub fn hardened(&self) -> Self {
        const HALF: u8 = 128;
        const THIN: u8 = 120;
        let hard = self.filtered(|own, across, down| {
            let is_ridge = |[before, after]: [u8; 2]| {
                (own > before) & (own >= after) & (own.saturating_add(before.max(after)) >= THIN)
            };
            u8::from((own >= HALF) | is_ridge(across) | is_ridge(down)) * 255
        });
        Self { area: self.area, cover: hard.rows_in(self.area).map(|row| row.1).collect::<Vec<_>>().concat() }
    }

    /// All within `radius` of the glyph, with a soft edge or a hard one.
    pub fn widened(&self, radius: f32, is_soft: bool) -> Self {
        const LANES: usize = 16;
        let reach = radius.ceil() as i32;
        // A disc, as what each of its pixels adds to the cover at its middle, and takes away.
        let runs = (2 * reach as usize + 1).div_ceil(LANES);
        let change = |step: IVec2| match (step.length_squared() as f32).sqrt() {
            _ if step.x > reach => -255.0,
            // A pixel's cover says how far into it the glyph reaches.
            distance if is_soft => ((radius - distance) * 255.0).floor(),
            distance => f32::from(distance > radius + 0.5) * -255.0,
        };
        let changes: Vec<_> = points(irect(-reach, -reach, (runs * LANES) as i32, 2 * reach + 1)).map(change).collect();
        let disc: Vec<_> = changes
            .as_chunks::<LANES>()
            .0
            .iter()
            .map(|run| (run.map(|it| it as u8), run.map(|it| -it as u8)))
            .collect();

        let edges = self.filtered(|own, [a, b], [c, d]| if a & b & c & d == 255 { 0 } else { own });
        let mut wide = self.framed(reach);
        let (length, width) = (wide.cover.len(), wide.area.w as usize);
        // The last run of a row may reach into the next, where it changes nothing.
        wide.cover.resize(length + LANES, 0);
        for (start, row) in edges.rows_in(self.area) {
            for (&own, corner) in row.iter().zip(wide.index(start - reach)..).filter(|(own, _)| **own > 0) {
                let most = own.saturating_mul(4);
                for (disc, first) in disc.chunks_exact(runs).zip((corner..).step_by(width)) {
                    for (covers, (more, less)) in wide.cover[first..].as_chunks_mut::<LANES>().0.iter_mut().zip(disc) {
                        let cover = |lane: usize| own.saturating_add(more[lane]).saturating_sub(less[lane]).min(most);
                        *covers = std::array::from_fn(|lane| covers[lane].max(cover(lane)));
                    }
                }
            }
        }
        wide.cover.truncate(length);
        wide
    }

    /// The least rectangle that holds all of its ink.
    pub fn inked(&self) -> Option<IRect> {
        let (mut columns, mut rows) = (vec![0; self.area.w as usize], Vec::new());
        for (_, row) in self.rows_in(self.area) {
            columns.iter_mut().zip(row).for_each(|(any, cover)| *any |= cover);
            rows.push(row.iter().fold(0, |any, cover| any | cover));
        }
        let span = |inks: &[u8]| {
            Some((inks.iter().position(|&it| it > 0)? as i32, inks.iter().rposition(|&it| it > 0)? as i32 + 1))
        };
        let ((left, right), (top, bottom)) = (span(&columns)?, span(&rows)?);
        Some(irect(self.area.x + left, self.area.y + top, right - left, bottom - top))
    }

    /// A white picture of `area`.
    pub fn image(&self, area: IRect) -> Option<Image> {
        let image = Image::new(area.w as u32, area.h as u32).ok()?;
        image.modify(|pixels| {
            for (start, row) in self.rows_in(area) {
                let values = &mut pixels.row_mut((start.y - area.y) as usize)[(start.x - area.x) as usize..];
                values.iter_mut().zip(row).for_each(|(value, &cover)| *value = u32::from_ne_bytes([cover; 4]));
            }
        });
        Some(image)
    }
}
