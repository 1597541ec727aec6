//! Quads for sprites.

use backbuffer_draw::list::{Command, Kind, Mappings, Stance, Warp};
use backbuffer_draw::{DrawList, Filter, Image};
use backbuffer_geom::{IRect, IVec2, Vec2, ivec2};

use super::{Fill, Planner, Quad, corners};
use crate::pipelines::{Mixing, Repertoire};
use crate::residents::is_chunked;
use crate::table::{Texel, pair};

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

#[inline(always)]
fn laid(command: &Command) -> u32 {
    u32::from(command.orientation().bits()) << ORIENTATION_SHIFT
}

#[inline(always)]
fn blit(command: &Command, place: u32) -> Quad {
    let ((left, top), source) = (command.first_texel(), corners(command.source));
    let detail = pair(left as i32, top as i32);
    Quad { fill: Fill::Blit, flags: laid(command), bounds: command.bounds, source, detail, place }
}

#[inline(always)]
fn turned(command: &Command, place: u32, flags: u32) -> Quad {
    let (flags, source) = (flags | laid(command), [command.pivot().x.to_bits(), command.pivot().y.to_bits()]);
    Quad { fill: Fill::Turned, flags, bounds: command.bounds, source, detail: command.detail, place }
}

#[inline(always)]
pub(super) fn warp_texels(warp: &Warp) -> [Texel; 2] {
    let [start, across, down] = [warp.start, warp.step_x, warp.step_y].map(|v| v.to_array().map(f32::to_bits));
    let origin = warp.origin.as_uvec2();
    [[start[0], start[1], across[0], across[1]], [down[0], down[1], origin.x, origin.y]]
}

#[inline(always)]
pub(super) fn warp_flags(warp: &Warp) -> u32 {
    (if warp.filter == Filter::Bilinear { BILINEAR } else { 0 }) | if warp.upright { 0 } else { TURNED }
}

impl Planner {
    /// Brings what `command` reads of `image` into the atlas.
    pub(super) fn place(&mut self, image: &Image, command: &Command, mappings: &Mappings) -> u32 {
        let area = if is_chunked(image) { texels_read(command, mappings) } else { image.bounds() };
        self.images.place(&mut self.storage, image, area)
    }

    #[inline(always)]
    pub(super) fn picture(&mut self, command: &Command, mappings: &Mappings, place: u32) {
        let (fill, flags, detail) = match command.kind {
            Kind::Stretch => {
                let dest = mappings.stretches[command.detail as usize];
                let [x, y] = stretched(command, dest, command.bounds.rect().min());
                let texels = [[x.0, y.0, x.1, y.1], [dest.w as u32, dest.h as u32, 0, 0]];
                (Fill::Stretch, laid(command), self.storage.table.add(texels))
            }
            Kind::Warp => {
                let warp = &mappings.warps[command.detail as usize];
                (Fill::Warp, warp_flags(warp), self.storage.table.add(warp_texels(warp)))
            }
            _ => return self.quad(command, blit(command, place)),
        };
        self.quad(
            command,
            Quad { fill, flags, bounds: command.bounds, source: corners(command.source), detail, place },
        );
    }

    /// The vertex shader turns it.
    #[inline(always)]
    pub(super) fn turned(&mut self, command: &Command, list: &DrawList) {
        let known = self.stance.filter(|stance| stance.0 == command.image && self.open_blend == Some(command.blend));
        if let Some((_, place, flags)) = known.or_else(|| self.change_stance(command, list)) {
            self.quad(command, turned(command, place, flags));
        }
    }

    /// Plans the leading `commands` that are sprites with nothing new about them, and counts them.
    /// Most are, and this loop is small enough to stay in registers.
    #[inline(never)]
    pub(super) fn further_sprites(&mut self, commands: &[Command]) -> usize {
        /// Few enough that a run is still in the nearest cache once it is counted.
        const RUN: usize = 256;

        let (Some(blend), kind) = (self.open_blend, commands[0].kind) else { return 0 };
        if kind == Kind::Turned {
            self.require(Repertoire::All);
        }
        let (places, pass, before) = (&self.places[..], self.passes, self.instances.len());
        for run in commands.chunks(RUN) {
            let alike = run.iter().take_while(|command| command.kind == kind && command.blend == blend);
            let length = self.instances.len();
            match (kind, self.stance) {
                (Kind::Blit, _) => {
                    let placed = &run[..alike.take_while(|it| places[it.image as usize].0 == pass).count()];
                    self.instances.extend(placed.iter().map(|it| blit(it, places[it.image as usize].1).instance(it)));
                }
                (Kind::Turned, Some((stance, place, flags))) => {
                    let known = &run[..alike.take_while(|it| it.image == stance).count()];
                    self.instances.extend(known.iter().map(|it| turned(it, place, flags).instance(it)));
                }
                _ => {}
            }
            if self.instances.len() < length + run.len() {
                break;
            }
        }
        self.instances.len() - before
    }

    /// Puts the stance of `command` in the table, or else draws the command as a warp.
    #[inline(never)]
    fn change_stance(&mut self, command: &Command, list: &DrawList) -> Option<(u32, u32, u32)> {
        let Stance { min, max, zoom, source: [left, top, right, bottom], image: number, filter } =
            *list.stance(command);
        let image = &list.images()[number as usize];
        // These need to know which pixels and texels it touches.
        if is_chunked(image) || Mixing::of(command.blend) == Mixing::Layer {
            let mut mappings = std::mem::take(&mut self.own_mappings);
            mappings.clear();
            if let Some(picture) = list.spell_out(command, &mut mappings) {
                let place = self.place(image, &picture, &mappings);
                self.picture(&picture, &mappings, place);
            }
            self.own_mappings = mappings;
            return None;
        }
        let place = self.listed_place(list, number, command);
        let entry = self.storage.table.add([
            [min.x.to_bits(), min.y.to_bits(), max.x.to_bits(), max.y.to_bits()],
            [zoom.x.to_bits(), zoom.y.to_bits(), pair(left, top), pair(right - left, bottom - top)],
            [place, 0, 0, 0],
        ]);
        self.stance = Some((command.image, entry, if filter == Filter::Bilinear { BILINEAR } else { 0 }));
        self.stance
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
