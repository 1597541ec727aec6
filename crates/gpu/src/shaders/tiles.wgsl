// Tile layers: one instance is a strip of cells, and six vertices are a tile.
// It does for each tile what `Quad::project` of the draw crate does, counting from a cell in view.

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

fn cross_2d(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

// The first pixel whose centre is at or past `offset`. Whole pixels are set aside, so that they cost no precision.
fn snapped(origin: vec4u, offset: vec2f) -> vec2i {
    let whole = floor(offset);
    return bitcast<vec2i>(origin.xy) + vec2i(whole) + vec2i(ceil(offset - whole + bitcast<vec2f>(origin.zw)));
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
    var flips = (vec2u(cell) & vec2u(1u << 31u, 1u << 30u)) != vec2u(0u);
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

    let origin = table_texel(strip.w + 1u);
    let is_sideways = matrix[0].x == 0.0 && matrix[1].y == 0.0;
    let is_upright = is_sideways || (matrix[0].y == 0.0 && matrix[1].x == 0.0);
    var look = style.w & ~HEXAGONAL;
    var ends = mat2x2f(base + matrix * low, base + matrix * high);
    if !is_upright {
        low -= bitcast<f32>(more.y);
        high += bitcast<f32>(more.y);
        let center = base + matrix * ((low + high) / 2.0);
        let reach = mat2x2f(abs(matrix[0]), abs(matrix[1])) * ((high - low) / 2.0);
        ends = mat2x2f(center - reach, center + reach);
        look |= TURNED;
    }
    let near = snapped(origin, min(ends[0], ends[1]));
    let far = snapped(origin, max(ends[0], ends[1]));

    if is_upright && (look & BILINEAR) == 0u {
        flips = select(flips, flips.yx, is_sideways) != (ends[1] < ends[0]);
        transposed = transposed != is_sideways;
        let texels = select(source.zw, source.wz, transposed);
        look |= select(0u, FLIP_X, flips.x) | select(0u, FLIP_Y, flips.y) | select(0u, TRANSPOSE, transposed);
        look |= select(STRETCH, BLIT, all(vec2i(texels) == far - near));
        quad.start = vec4u(0u, 0u, texels);
    } else {
        let sides = select(high - low, low - high, flips);
        let right = matrix[0] * sides.x;
        let lower = matrix[1] * sides.y;
        let across = select(right, lower, transposed);
        let down = select(lower, right, transposed);
        let scale = vec2f(source.zw) / cross_2d(across, down);
        let step_x = vec2f(down.y, -across.y) * scale;
        quad.down = vec2f(-down.x, across.x) * scale;
        let first = base + matrix * select(low, high, flips);
        let offset = vec2f(near - bitcast<vec2i>(origin.xy)) - first - bitcast<vec2f>(origin.zw);
        quad.start = bitcast<vec4u>(vec4f(step_x * offset.x + quad.down * offset.y, step_x));
        look |= WARP;
    }
    let clip_near = vec2i(halves(style.x));
    let clip_far = vec2i(halves(style.y));
    let corner = vertex % 6u - 2u * u32(vertex % 6u >= 3u);
    quad.position = corner_position(clamp(near, clip_near, clip_far), clamp(far, clip_near, clip_far), corner);
    quad.style = vec4u(look, style.z, table_word(places.z + catalogue_word(places.y, art)), 0u);
    quad.source = source;
    quad.frame = vec4i(near, far - near);
    return quad;
}
