//! Writes Aseprite files, chunk by chunk.

use std::io::Write;

use flate2::write::ZlibEncoder;

pub type Chunk = Vec<u8>;

pub const VISIBLE: i32 = 1;

pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

pub fn dwords(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as i32]), text.as_bytes()].concat()
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn chunk(kind: i32, parts: &[&[u8]]) -> Chunk {
    let body = parts.concat();
    [dwords(&[body.len() as i32 + 6]), words(&[kind]), body].concat()
}

/// Frame `n` lasts `100 + n` milliseconds, and index 1 is transparent.
pub fn file([width, height]: [i32; 2], bits: i32, flags: i32, frames: &[&[Chunk]]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xa5e0, frames.len() as i32, width, height, bits, flags, 0, 100, 0, 0, 0, 0, 1]);
    file.resize(128, 0);
    for (chunks, duration) in frames.iter().zip(100..) {
        let count = chunks.len() as i32;
        file.extend(chunk(0xf1fa, &[&words(&[count, duration, 0, count, 0]), &chunks.concat()]));
    }
    file
}

/// `kind` is 0 for pixels, 1 for a group and 2 for a tilemap of tileset 0.
pub fn layer(flags: i32, kind: i32, depth: i32, mode: i32, opacity: u8) -> Chunk {
    chunk(0x2004, &[&words(&[flags, kind, depth, 0, 0, mode]), &[opacity, 0, 0, 0], &string("слой"), &[0; 4]])
}

pub fn plain_layer() -> Chunk {
    layer(VISIBLE, 0, 0, 0, 255)
}

pub fn any_cel(layer: i32, x: i32, z_index: i32, kind: i32, content: &[&[u8]]) -> Chunk {
    chunk(0x2005, &[&words(&[layer, x, 0]), &[255], &words(&[kind, z_index]), &[0; 5], &content.concat()])
}

/// One row of pixels.
pub fn cel(layer: i32, x: i32, pixels: &[[u8; 4]]) -> Chunk {
    any_cel(layer, x, 0, 2, &[&words(&[pixels.len() as i32, 1]), &deflated(pixels.as_flattened())])
}

pub fn palette(first: i32, colors: &[[u8; 4]]) -> Chunk {
    let entries: Vec<_> = colors.iter().map(|color| [&words(&[1]), &color[..], &string("name")].concat()).collect();
    chunk(0x2019, &[&dwords(&[256, first, first + colors.len() as i32 - 1, 0, 0]), &entries.concat()])
}

/// The empty tile, and one of 2x2 pixels.
pub fn tileset(pixels: [[u8; 4]; 4]) -> Chunk {
    let data = deflated([[[0; 4]; 4], pixels].as_flattened().as_flattened());
    chunk(0x2023, &[&dwords(&[0, 6, 2]), &words(&[2, 2]), &[0; 16], &string(""), &dwords(&[data.len() as i32]), &data])
}

pub const FLIP_X: i32 = 1 << 31;
pub const FLIP_Y: i32 = 1 << 30;
pub const FLIP_DIAGONAL: i32 = 1 << 29;

/// One row of tiles.
pub fn tilemap(layer: i32, cells: &[i32]) -> Chunk {
    let masks = dwords(&[FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL]);
    any_cel(layer, 0, 0, 3, &[&words(&[cells.len() as i32, 1, 32]), &masks, &[0; 10], &deflated(&dwords(cells))])
}

pub fn tag(name: &str, from: i32, to: i32, direction: u8, repeats: i32) -> Chunk {
    chunk(0x2018, &[&words(&[1, 0, 0, 0, 0, from, to]), &[direction], &words(&[repeats]), &[0; 10], &string(name)])
}
