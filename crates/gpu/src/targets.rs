//! The textures that images are drawn into.

use backbuffer_draw::{Image, WeakImage};
use backbuffer_geom::{IRect, IVec2, irect};
use rustc_hash::FxHashMap;

use crate::card::{Card, Corner, PIXEL_FORMAT, bytes_of};

/// The part of a target that fits in one texture. Most targets are one piece.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub rect: IRect,
    pub view: wgpu::TextureView,
    /// Tells the shaders `rect`.
    pub binding: wgpu::BindGroup,
}

impl Piece {
    /// Where the image's pixel `at` is.
    pub fn corner(&self, at: IVec2) -> Corner<'_> {
        Corner { texture: self.view.texture(), layer: 0, at: at - self.rect.min() }
    }
}

#[derive(Debug)]
struct Target {
    image: WeakImage,
    /// The image's version that the pieces show.
    version: Option<u64>,
    pieces: Vec<Piece>,
}

#[derive(Debug, Default)]
pub(crate) struct Targets(FxHashMap<usize, Target>);

/// The squares of `side` that make up `bounds` and that `area` touches, row by row, with their columns and rows.
#[inline]
pub(crate) fn squares(bounds: IRect, side: i32, area: IRect) -> impl Iterator<Item = (IVec2, IRect)> {
    let (first, last) = (area.min() / side, (area.min() + area.size() - 1) / side);
    let places = (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
    places.filter_map(move |at| Some((at, irect(at.x * side, at.y * side, side, side).intersection(bounds)?)))
}

/// The parts of `area` that lie in each of `pieces`.
pub(crate) fn parts(pieces: &[Piece], area: IRect) -> impl Iterator<Item = (&Piece, IRect)> {
    pieces.iter().filter_map(move |piece| Some((piece, piece.rect.intersection(area)?)))
}

impl Targets {
    /// The pieces of `image`, ready to be drawn on. They hold its pixels, unless those are not `needed`.
    pub fn open(&mut self, card: &Card, layout: &wgpu::BindGroupLayout, image: &Image, needed: bool) -> &[Piece] {
        let target = self.0.entry(image.id()).or_insert_with(|| {
            let side = card.limits.max_texture_dimension_2d.min(Image::MAX_SIDE) as i32;
            let pieces = squares(image.bounds(), side, image.bounds()).map(|(_, rect)| new_piece(card, layout, rect));
            Target { image: image.downgrade(), version: None, pieces: pieces.collect() }
        });
        let stale = target.version.map_or(Some(image.bounds()), |version| image.changed_since(version));
        if let Some(stale) = stale.filter(|_| needed) {
            let pixels = image.pixels();
            parts(&target.pieces, stale)
                .for_each(|(piece, part)| card.upload_pixels(piece.corner(part.min()), &pixels, part));
        }
        &target.pieces
    }

    /// Notes that drawing has brought the pieces of `image` to `version`.
    pub fn drawn(&mut self, image: &Image, version: u64) {
        self.0.entry(image.id()).and_modify(|target| target.version = Some(version));
    }

    /// The pieces of `image`, if they show it as it is.
    pub fn current(&self, image: &Image) -> Option<&[Piece]> {
        self.0.get(&image.id()).filter(|target| target.version == Some(image.version())).map(|target| &*target.pieces)
    }

    pub fn forget_dropped(&mut self) {
        self.0.retain(|_, target| target.image.is_alive());
    }

    pub fn bytes(&self) -> u64 {
        self.0.values().flat_map(|target| &target.pieces).map(|piece| bytes_of(piece.view.texture())).sum()
    }
}

fn new_piece(card: &Card, layout: &wgpu::BindGroupLayout, rect: IRect) -> Piece {
    let view = card.texture("target", PIXEL_FORMAT, rect.size(), None, wgpu::TextureUsages::RENDER_ATTACHMENT);
    let uniform = card.buffer("piece", size_of::<[i32; 4]>() as u64, wgpu::BufferUsages::UNIFORM);
    card.queue.write_buffer(&uniform, 0, bytemuck::cast_slice(&[rect.x, rect.y, rect.w, rect.h]));
    let binding = card.bind(layout, [uniform.as_entire_binding()]);
    Piece { rect, view, binding }
}
