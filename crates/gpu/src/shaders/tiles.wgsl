// Tile layers: one instance is a strip of cells, and six vertices are a tile.

const HEXAGONAL = 1u;
const ANIMATED = 0x80000000u;
const SINE_OF_A_SIXTH = 0.8660254;

fn stored_word(place: u32, texel: vec2u) -> u32 {
    let bytes = stored(place, texel) << vec4u(0u, 8u, 16u, 24u);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

fn catalogue_word(place: u32, number: u32) -> u32 {
    return stored_word(place, vec2u(number & 255u, number >> 8u));
}

fn catalogue_lengths(place: u32, number: u32) -> vec2f {
    return bitcast<vec2f>(vec2u(catalogue_word(place, number), catalogue_word(place, number + 1u)));
}

@vertex
fn tile_corner(@builtin(vertex_index) vertex: u32, @location(0) strip: vec4u, @location(1) feet: vec4u) -> Quad {
    // All corners of an empty quad are the same point.
    var quad: Quad;
    quad.position = vec4f(0.0, 0.0, 0.0, 1.0);
    let along = vertex / 6u;
    if along >= strip.z >> 4u {
        return quad;
    }
    let places = table_texel(strip.w + 3u);
    let more = table_texel(strip.w + 4u);
    let step = vec2i(vec2u(strip.z, strip.z >> 2u) & vec2u(3u)) - 1;
    let cell = stored_word(places.x, vec2u(vec2i(strip.xy) + step * i32(along)));
    let tile = cell & 0x0fffffffu;
    if tile == 0u || tile > more.x {
        return quad;
    }
    var art = catalogue_word(places.y, tile - 1u);
    if art >= ANIMATED {
        art = table_word(places.w + (art - ANIMATED));
    }
    if art == 0u {
        return quad;
    }

    let style = table_texel(strip.w + 2u);
    let flips = (vec2u(cell) & vec2u(1u << 31u, 1u << 30u)) != vec2u(0u);
    var transposed = (cell & (1u << 29u)) != 0u;
    var sixths = 0u;
    if (style.w & HEXAGONAL) != 0u {
        sixths = u32(transposed) + ((cell >> 27u) & 2u);
        transposed = false;
    }
    let source = vec4u(halves(catalogue_word(places.y, art + 1u)), halves(catalogue_word(places.y, art + 2u)));
    var size = catalogue_lengths(places.y, art + 3u);
    var padding = catalogue_lengths(places.y, art + 7u);
    if transposed {
        size = size.yx;
        padding = padding.yx;
    }
    let foot = bitcast<vec2f>(feet.xy) + bitcast<vec2f>(feet.zw) * f32(along);
    var low = foot + catalogue_lengths(places.y, art + 5u) + vec2f(padding.x, -padding.y - size.y);
    var high = low + size;

    let axes = bitcast<vec4f>(table_texel(strip.w));
    var matrix = mat2x2f(axes.xy, axes.zw);
    var base = vec2f(0.0);
    if sixths != 0u {
        let turn = select(vec2f(1.5 - f32(sixths), SINE_OF_A_SIXTH), vec2f(-1.0, 0.0), sixths == 3u);
        base = matrix * (low + size / 2.0);
        matrix *= mat2x2f(turn, vec2f(-turn.y, turn.x));
        low = size / -2.0;
        high = size / 2.0;
    }

    let placed = Placed(table_texel(strip.w + 1u), base, matrix, low, high, bitcast<f32>(more.y));
    let image = table_word(places.z + catalogue_word(places.y, art));
    let look = (style.w & ~HEXAGONAL) | orientation_bits(flips, transposed);
    let corner = vertex % 6u - 2u * u32(vertex % 6u >= 3u);
    return projected(placed, vec4u(look, style.z, image, 0u), source, style.xy, corner);
}
