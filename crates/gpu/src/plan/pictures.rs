//! Quads for sprites.

use backbuffer_draw::list::{Command, Kind, Mappings};
use backbuffer_draw::{Filter, Image};
use backbuffer_geom::{IRect, IVec2, Vec2, ivec2};

use super::{Fill, Planner, Quad, corners};
use crate::residents::is_chunked;
use crate::table::pair;

/// The bits of a look, beside its fill and blend. `common.wgsl` has them too.
const ORIENTATION_SHIFT: u32 = 3;
pub(super) const BILINEAR: u32 = 1 << 6;
const TURNED: u32 = 1 << 7;

/// The texel under a pixel's centre, as a quotient and a remainder of twice `pixels`.
#[inline(always)]
fn under_center(pixel: i32, pixels: i32, texels: usize) -> (u32, u32) {
    let (sum, twice) = ((2 * pixel as u64 + 1) * texels as u64, 2 * pixels as u64);
    ((sum / twice) as u32, (sum % twice) as u32)
}

/// [`under_center`] for the pixel `at` of a stretch, across and down.
#[inline(always)]
fn stretched(command: &Command, dest: IRect, at: IVec2) -> [(u32, u32); 2] {
    let (width, height) = command.orientation().size(command.source.width(), command.source.height());
    [under_center(at.x - dest.x, dest.w, width), under_center(at.y - dest.y, dest.h, height)]
}

impl Planner {
    /// Brings what `command` reads of `image` into the atlas.
    pub(super) fn place(&mut self, image: &Image, command: &Command, mappings: &Mappings) -> u32 {
        let area = if is_chunked(image) { texels_read(command, mappings) } else { image.bounds() };
        self.images.place(&mut self.storage, image, area)
    }

    #[inline(always)]
    pub(super) fn picture(&mut self, command: &Command, mappings: &Mappings, place: u32) {
        let (first, laid) = (command.bounds.rect().min(), u32::from(command.orientation().bits()) << ORIENTATION_SHIFT);
        let (fill, flags, detail) = match command.kind {
            Kind::Stretch => {
                let dest = mappings.stretches[command.detail as usize];
                let [x, y] = stretched(command, dest, first);
                let texels = [[x.0, y.0, x.1, y.1], [dest.w as u32, dest.h as u32, 0, 0]];
                (Fill::Stretch, laid, self.storage.table.add(texels))
            }
            Kind::Warp => {
                let warp = &mappings.warps[command.detail as usize];
                let [start, across, down] =
                    [warp.start, warp.step_x, warp.step_y].map(|v| v.to_array().map(f32::to_bits));
                let origin = warp.origin.as_uvec2();
                let texels = [[start[0], start[1], across[0], across[1]], [down[0], down[1], origin.x, origin.y]];
                let flags =
                    if warp.filter == Filter::Bilinear { BILINEAR } else { 0 } | if warp.upright { 0 } else { TURNED };
                (Fill::Warp, flags, self.storage.table.add(texels))
            }
            _ => {
                let (left, top) = command.first_texel();
                (Fill::Blit, laid, pair(left as i32, top as i32))
            }
        };
        self.quad(
            command,
            Quad { fill, flags, bounds: command.bounds, source: corners(command.source), detail, place },
        );
    }
}

/// A rectangle of its image outside which `command` reads nothing.
fn texels_read(command: &Command, mappings: &Mappings) -> IRect {
    let (bounds, source) = (command.bounds.rect(), command.source.rect());
    let (first, last) = (bounds.min(), bounds.min() + bounds.size() - 1);
    let texel_at = |at: IVec2| {
        let laid = match command.kind {
            Kind::Warp => return mappings.warps[command.detail as usize].texel_at(at.x, at.y),
            Kind::Stretch => {
                stretched(command, mappings.stretches[command.detail as usize], at).map(|it| it.0 as usize)
            }
            _ => [
                command.first_texel().0 + (at.x - first.x) as usize,
                command.first_texel().1 + (at.y - first.y) as usize,
            ],
        };
        let (x, y) = command.orientation().texel(laid[0], laid[1], source.w as usize, source.h as usize);
        Vec2::new(x as f32, y as f32)
    };
    let texels = [first, last, ivec2(first.x, last.y), ivec2(last.x, first.y)].map(texel_at);
    let (low, high) = texels.into_iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    // Filtering reads neighbours, and a card rounds in its own way.
    let margin = if command.kind == Kind::Warp { 2.0 + low.abs().max(high.abs()) / 65_536.0 } else { Vec2::ZERO };
    let [low, high] =
        [low - margin, high + margin].map(|at| source.min() + at.as_ivec2().clamp(IVec2::ZERO, source.size() - 1));
    IRect::from_edges(low.x, low.y, high.x + 1, high.y + 1)
}
