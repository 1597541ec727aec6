// What all stages share: the sources, and the description of a quad that vertex shaders give pixel shaders.

@group(0) @binding(0) var atlas: texture_2d_array<f32>;
@group(0) @binding(1) var table: texture_2d_array<u32>;
@group(0) @binding(2) var backdrop: texture_2d<f32>;
// The corner and the size of the part of the image that is being drawn on.
@group(1) @binding(0) var<uniform> piece: vec4i;

// A look has a fill in its low three bits, these flags, and a blend from bit 8 up.
const SOLID = 0u;
const SPANS = 1u;
const BLIT = 2u;
const STRETCH = 3u;
const WARP = 4u;
const TRANSPOSE = 8u;
const FLIP_Y = 16u;
const FLIP_X = 32u;
const BILINEAR = 64u;
const TURNED = 128u;

struct Quad {
    @builtin(position) position: vec4f,
    // The look, the colour, the place of the image, and for spans their first texel in the table.
    @location(0) @interpolate(flat, either) style: vec4u,
    // The corner and size of the source. For spans, how many edges lead in and how many there are.
    @location(1) @interpolate(flat, either) source: vec4u,
    // The pixel that the mapping counts from. For a stretch, then the pixels that the source fills.
    @location(2) @interpolate(flat, either) frame: vec4i,
    // For a blit or a stretch: the texel at that pixel, and the remainder of its division.
    // For a warp, as floats: that texel, and the step for a pixel to the right.
    @location(3) @interpolate(flat, either) start: vec4u,
    // For a warp, the step for a pixel down.
    @location(4) @interpolate(flat, either) down: vec2f,
}

fn halves(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

fn bytes_of(word: u32) -> vec4u {
    return (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
}

fn mixed(a: vec4u, b: vec4u, weight: u32) -> vec4u {
    return (a * (256u - weight) + b * weight + 128u) >> vec4u(8u);
}

fn table_texel(number: u32) -> vec4u {
    return textureLoad(table, vec2u(number, number >> 10u) & vec2u(1023u), number >> 20u, 0);
}

fn table_word(number: u32) -> u32 {
    let texel = table_texel(number >> 2u);
    let two = select(texel.xy, texel.zw, (number & 2u) != 0u);
    return select(two.x, two.y, (number & 1u) != 0u);
}

// The spot of the chunk that holds a texel of the grid at `place`.
fn chunk_spot(place: u32, texel: vec2u) -> u32 {
    let grid = place & 0x7fffffffu;
    let chunk = texel >> vec2u(8u);
    return table_word(grid + 1u + chunk.y * table_word(grid) + chunk.x);
}

fn atlas_texel(spot: u32, offset: vec2u) -> vec4f {
    return textureLoad(atlas, (vec2u(spot, spot >> 11u) & vec2u(2047u)) + offset, spot >> 22u, 0);
}

fn texel_bytes(spot: u32, offset: vec2u) -> vec4u {
    return vec4u(vec4i(atlas_texel(spot, offset) * 255.0 + 0.5));
}

// The bytes of a texel of whatever lives at `place`: a spot in the atlas, or a grid of spots in the table.
fn stored(place: u32, texel: vec2u) -> vec4u {
    var spot = place;
    var offset = texel;
    if place >= 0x80000000u {
        spot = chunk_spot(place, texel);
        offset = texel & vec2u(255u);
    }
    return texel_bytes(spot, offset);
}

// Where a corner of the box from `near` to `far` goes. Bit 0 of `corner` is right, and bit 1 is down.
fn corner_position(near: vec2i, far: vec2i, corner: u32) -> vec4f {
    let pixel = select(near, far, (vec2u(corner) & vec2u(1u, 2u)) != vec2u(0u));
    let share = vec2f(clamp(pixel - piece.xy, vec2i(0), piece.zw)) / vec2f(piece.zw);
    return vec4f(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0);
}
