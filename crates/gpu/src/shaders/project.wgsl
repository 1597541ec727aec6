// What `Quad::project` of the draw crate does, for the pictures that a card lays out by itself.

// A box from `low` to `high`, taken through `matrix` and moved by `base`, all from `origin`.
struct Placed {
    // Half a pixel back, as edges round up from there: whole pixels, and then the rest as floats.
    origin: vec4u,
    base: vec2f,
    matrix: mat2x2f,
    low: vec2f,
    high: vec2f,
    // How far it reaches past its sides when it is turned.
    overlap: f32,
}

fn orientation_bits(flips: vec2<bool>, transposed: bool) -> u32 {
    return select(0u, FLIP_X, flips.x) | select(0u, FLIP_Y, flips.y) | select(0u, TRANSPOSE, transposed);
}

fn cross_2d(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

// The first pixel whose centre is at or past `offset`. Whole pixels are set aside, so that they cost no precision.
fn snapped(origin: vec4u, offset: vec2f) -> vec2i {
    let whole = floor(offset);
    return bitcast<vec2i>(origin.xy) + vec2i(whole) + vec2i(ceil(offset - whole + bitcast<vec2f>(origin.zw)));
}

// A corner of the quad. The look in `style` has no fill yet, and `clip` is two corners.
fn projected(placed: Placed, style: vec4u, source: vec4u, clip: vec2u, corner: u32) -> Quad {
    let origin = placed.origin;
    let base = placed.base;
    let matrix = placed.matrix;
    var low = placed.low;
    var high = placed.high;
    var flips = (vec2u(style.x) & vec2u(FLIP_X, FLIP_Y)) != vec2u(0u);
    var transposed = (style.x & TRANSPOSE) != 0u;
    var look = style.x & ~(FLIP_X | FLIP_Y | TRANSPOSE);
    var quad: Quad;
    let is_sideways = matrix[0].x == 0.0 && matrix[1].y == 0.0;
    let is_upright = is_sideways || (matrix[0].y == 0.0 && matrix[1].x == 0.0);
    var ends = mat2x2f(base + matrix * low, base + matrix * high);
    if !is_upright {
        low -= placed.overlap;
        high += placed.overlap;
        let center = base + matrix * ((low + high) / 2.0);
        let reach = mat2x2f(abs(matrix[0]), abs(matrix[1])) * (abs(high - low) / 2.0);
        ends = mat2x2f(center - reach, center + reach);
        look |= TURNED;
    }
    let near = snapped(origin, min(ends[0], ends[1]));
    let far = snapped(origin, max(ends[0], ends[1]));

    if is_upright && (look & BILINEAR) == 0u {
        flips = select(flips, flips.yx, is_sideways) != (ends[1] < ends[0]);
        transposed = transposed != is_sideways;
        let texels = select(source.zw, source.wz, transposed);
        look |= orientation_bits(flips, transposed);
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
    let clip_near = vec2i(halves(clip.x));
    let clip_far = vec2i(halves(clip.y));
    quad.position = corner_position(clamp(near, clip_near, clip_far), clamp(far, clip_near, clip_far), corner);
    quad.style = vec4u(look, style.yzw);
    quad.source = source;
    quad.frame = vec4i(near, far - near);
    return quad;
}
