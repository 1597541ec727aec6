//! Tiled's tint, which lays each pixel over white before it multiplies, and keeps the pixel's alpha.

use backbuffer_assets::map::{Content, Layer, MapData};
use backbuffer_draw::{Argb, Color, Image, TileSet};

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
    if (0..image.height() as usize).flat_map(|y| pixels.row(y)).all(|pixel| matches!(pixel >> 24, 0 | 255)) {
        return image.clone();
    }
    let over_white = |x: u32, y: u32| {
        let [a, r, g, b] = pixels.row(y as usize)[x as usize].to_be_bytes();
        let [r, g, b] = [r, g, b].map(|premultiplied| premultiplied.saturating_add(255 - a));
        Argb::new(a, r, g, b)
    };
    Image::from_fn(image.width(), image.height(), over_white).unwrap_or_else(|_| image.clone())
}
