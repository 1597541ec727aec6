//! Tiled's tint, which lays each pixel over white before it multiplies, and keeps the pixel's alpha.

use backbuffer_assets::map::{Content, Layer, MapData};
use backbuffer_draw::pixel::ALPHA;
use backbuffer_draw::{Channels, Color, Image, TileSet};

pub(super) fn is_tinted(layer: &Layer) -> bool {
    layer.tint.with_alpha(1.0) != Color::WHITE
}

/// The map's tiles for its tinted layers, if it has any.
pub(super) fn tiles(data: &MapData) -> Option<TileSet> {
    let needs = |layer| is_tinted(layer) && matches!(layer.content, Content::Tiles(_) | Content::Objects { .. });
    data.layers.iter().any(needs).then(|| data.tiles.with_images(whitened))
}

/// The picture for which a plain multiply is Tiled's tint. Only one with translucent pixels needs a copy.
pub(super) fn whitened(image: &Image) -> Image {
    let pixels = image.pixels();
    // With no early exit in a row, this is vectorised.
    if pixels.rows().all(|row| row.iter().fold(true, |all, pixel| all & (((pixel >> 24) + 1) & 254 == 0))) {
        return image.clone();
    }
    let whitened = image.duplicate();
    whitened.modify(|pixels| {
        for y in 0..pixels.height() {
            for pixel in pixels.row_mut(y) {
                let over_white = |shift: u32| ((*pixel >> shift & 255) + 255 - (*pixel >> 24)).min(255) << shift;
                *pixel = *pixel & ALPHA | over_white(16) | over_white(8) | over_white(0);
            }
            pixels.premultiply_row(y, Channels::Packed);
        }
    });
    whitened
}
