// What a quad puts on a pixel, in the integer arithmetic of the rendering contract. Colours are bytes.

// The numbers of `Blend`.
const ADD = 1u;
const MULTIPLY = 2u;

// The numbers of `Repertoire`. What a pipeline's own leaves out is not compiled.
const BLITS = 0u;
const ALL = 2u;
override REPERTOIRE: u32 = ALL;

struct Sample {
    color: vec4u,
    is_covered: bool,
}

fn texel_of(quad: Quad, texel: vec2u) -> vec4u {
    let at = quad.source.xy + min(texel, quad.source.zw - 1u);
    if REPERTOIRE == BLITS {
        return texel_bytes(quad.style.z, at);
    }
    return stored(quad.style.z, at);
}

fn is_inside_spans(quad: Quad, pixel: vec2i) -> bool {
    let row = u32(pixel.y - quad.frame.y);
    var winding = 0;
    for (var edge = 0u; edge < quad.source.y; edge++) {
        let crossing = (table_word((quad.style.w + edge) * 4u + (row >> 1u)) >> ((row & 1u) * 16u)) & 0xffffu;
        winding += select(0, select(-1, 1, edge < quad.source.x), i32(crossing) <= pixel.x);
    }
    return winding != 0;
}

fn upright_texel(quad: Quad, steps: vec2u) -> vec4u {
    let look = quad.style.x;
    let is_transposed = (look & TRANSPOSE) != 0u;
    let size = select(quad.source.zw, quad.source.wz, is_transposed);
    var laid = quad.start.xy + steps;
    if REPERTOIRE != BLITS && (look & 7u) == STRETCH {
        laid = quad.start.xy + quotient(quad.start.zw + steps * 2u * size, 2u * vec2u(quad.frame.zw));
    }
    laid = select(laid, size - 1u - laid, (vec2u(look) & vec2u(FLIP_X, FLIP_Y)) != vec2u(0u));
    return texel_of(quad, select(laid, laid.yx, is_transposed));
}

// A card would fuse each product with its sum, and so break ties between texels the other way. It cannot see that
// `zero` is always 0, so it has to round the products first.
fn warped(start: vec4f, down: vec2f, steps: vec2f, zero: u32) -> vec2f {
    let moved = bitcast<vec4f>(bitcast<vec4u>(vec4f(start.zw * steps.x, down * steps.y)) | vec4u(zero));
    return (start.xy + moved.xy) + moved.zw;
}

fn warped_texel(quad: Quad, steps: vec2f) -> Sample {
    let at = warped(bitcast<vec4f>(quad.start), quad.down, steps, quad.style.x >> 31u);
    let size = vec2f(quad.source.zw);
    if (quad.style.x & TURNED) != 0u && (any(at < vec2f(0.0)) || any(at >= size)) {
        return Sample(vec4u(0u), false);
    }
    if (quad.style.x & BILINEAR) == 0u {
        return Sample(texel_of(quad, vec2u(clamp(at, vec2f(0.0), size))), true);
    }
    let fixed = vec2u(clamp(at * 256.0 - 127.5, vec2f(0.0), (size - 1.0) * 256.0));
    let first = fixed >> vec2u(8u);
    let weight = fixed & vec2u(255u);
    let left = mixed(texel_of(quad, first), texel_of(quad, first + vec2u(0u, 1u)), weight.y);
    let right = mixed(texel_of(quad, first + vec2u(1u, 0u)), texel_of(quad, first + 1u), weight.y);
    return Sample(mixed(left, right, weight.x), true);
}

fn sample_of(quad: Quad) -> Sample {
    let pixel = vec2i(quad.position.xy) + piece.xy;
    let fill = quad.style.x & 7u;
    var found = Sample(vec4u(255u), true);
    if REPERTOIRE == ALL && fill == WARP {
        found = warped_texel(quad, vec2f(pixel - quad.frame.xy));
    } else if fill >= BLIT {
        found.color = upright_texel(quad, vec2u(pixel - quad.frame.xy));
    } else if REPERTOIRE == ALL && fill == SPANS {
        found.is_covered = is_inside_spans(quad, pixel);
    }
    let tint = bytes_of(quad.style.y);
    found.color = (found.color * ((tint * 257u) >> vec4u(1u)) + 16384u) >> vec4u(15u);
    return found;
}

// What the card's own blending is given.
fn plain_color(bytes: vec4u, blend: u32) -> vec4f {
    var color = bytes;
    if blend == ADD {
        color.a = 0u;
    } else if blend == MULTIPLY {
        color = min(color + (255u - color.a), vec4u(255u));
    }
    return vec4f(color) / 255.0;
}

@fragment
fn plain_pixel(quad: Quad) -> @location(0) vec4f {
    let found = sample_of(quad);
    if !found.is_covered {
        discard;
    }
    return plain_color(found.color, quad.style.x >> 8u);
}
