//! How much of each pixel a glyph covers, and what is made from that: hard edges and outlines.

use backbuffer_draw::{Argb, Image, Region};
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
        let alpha = |at: IVec2| (pixels.row(at.y as usize)[at.x as usize] >> 24) as u8;
        Self { area: irect(corner.x, corner.y, source.w, source.h), cover: points(source).map(alpha).collect() }
    }

    fn index(&self, point: IVec2) -> usize {
        ((point.y - self.area.y) * self.area.w + point.x - self.area.x) as usize
    }

    pub fn at(&self, point: IVec2) -> u8 {
        if self.area.contains(point) { self.cover[self.index(point)] } else { 0 }
    }

    /// Each pixel is full or empty. A stroke that is too thin to fill half a pixel keeps its fullest one.
    pub fn hardened(&self) -> Self {
        const HALF: u8 = 128;
        const THIN: u32 = 120;
        Self::from_fn(self.area, |point| {
            let own = self.at(point);
            let is_ridge = |step: IVec2| {
                let (before, after) = (self.at(point - step), self.at(point + step));
                own > before && own >= after && u32::from(own) + u32::from(before.max(after)) >= THIN
            };
            if own >= HALF || is_ridge(IVec2::X) || is_ridge(IVec2::Y) { 255 } else { 0 }
        })
    }

    /// All within `radius` of the glyph, with a soft edge or a hard one.
    pub fn widened(&self, radius: f32, is_soft: bool) -> Self {
        let reach = radius.ceil() as i32;
        let disc: Vec<_> =
            points(grown(irect(0, 0, 1, 1), reach)).map(|step| (step, step.as_vec2().length())).collect();
        let mut wide = Self::from_fn(grown(self.area, reach), |point| self.at(point));
        for point in points(self.area) {
            let own = self.at(point);
            let is_inside = [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y].iter().all(|&step| self.at(point + step) == 255);
            if own == 0 || is_inside {
                continue;
            }
            for &(step, distance) in &disc {
                let cover = match is_soft {
                    // A pixel's cover says how far into it the glyph reaches.
                    true => ((radius - distance) * 255.0 + f32::from(own)).min(f32::from(own) * 4.0) as u8,
                    false => u8::from(distance <= radius + 0.5) * own,
                };
                let index = wide.index(point + step);
                wide.cover[index] = wide.cover[index].max(cover);
            }
        }
        wide
    }

    /// The least rectangle that holds all of its ink.
    pub fn inked(&self) -> Option<IRect> {
        points(self.area).filter(|&point| self.at(point) > 0).map(|at| irect(at.x, at.y, 1, 1)).reduce(IRect::union)
    }

    /// A white picture of `area`.
    pub fn image(&self, area: IRect) -> Option<Image> {
        let white = |x, y| Argb::new(self.at(area.min() + ivec2(x as i32, y as i32)), 255, 255, 255);
        Image::from_fn(area.w as u32, area.h as u32, white).ok()
    }
}
