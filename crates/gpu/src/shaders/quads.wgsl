// Sprites and shapes: one instance is one quad.

// A fill that only instances have. It becomes a warp.
const TO_BE_TURNED = 5u;

// The cosine and sine of 2³² parts of a turn. A card's own may be wrong in the fourth digit.
fn direction_of(turn: u32) -> vec2f {
    let quarters = (turn + (1u << 29u)) >> 30u;
    let x = f32(bitcast<i32>(turn - (quarters << 30u))) * 1.4629181e-9;
    let xx = x * x;
    let sine = x * (1.0 - xx / 6.0 * (1.0 - xx / 20.0 * (1.0 - xx / 42.0 * (1.0 - xx / 72.0))));
    let cosine = 1.0 - xx / 2.0 * (1.0 - xx / 12.0 * (1.0 - xx / 30.0 * (1.0 - xx / 56.0)));
    let within_half = select(vec2f(cosine, sine), vec2f(-sine, cosine), (quarters & 1u) != 0u);
    return select(within_half, -within_half, (quarters & 2u) != 0u);
}

fn turned_corner(corner: u32, boxes: vec4u, rest: vec4u) -> Quad {
    let sides = bitcast<vec4f>(table_texel(rest.w));
    let stance = table_texel(rest.w + 1u);
    let zoom = bitcast<vec2f>(stance.xy);
    let right = direction_of(rest.z);
    let pivot = bitcast<vec2f>(boxes.zw);
    let origin = vec4u(bitcast<vec2u>(vec2i(floor(pivot))), bitcast<vec2u>(pivot - floor(pivot) - 0.5));
    let matrix = mat2x2f(zoom * right, zoom * vec2f(-right.y, right.x));
    let style = vec4u(rest.y & ~7u, rest.x, table_texel(rest.w + 2u).x, 0u);
    let source = vec4u(halves(stance.z), halves(stance.w));
    return projected(Placed(origin, vec2f(0.0), matrix, sides.xy, sides.zw, 0.0), style, source, boxes.xy, corner);
}

@vertex
fn quad_corner(@builtin(vertex_index) corner: u32, @location(0) boxes: vec4u, @location(1) rest: vec4u) -> Quad {
    if (rest.y & 7u) == TO_BE_TURNED {
        return turned_corner(corner, boxes, rest);
    }
    let near = vec2i(halves(boxes.x));
    let look = rest.y;
    let detail = rest.z;
    var quad: Quad;
    quad.position = corner_position(near, vec2i(halves(boxes.y)), corner);
    quad.style = vec4u(look, rest.x, rest.w, detail);
    quad.source = vec4u(halves(boxes.z), halves(boxes.w) - halves(boxes.z));
    quad.frame = vec4i(near, 0, 0);
    let fill = look & 7u;
    if fill == SPANS {
        quad.source = vec4u(boxes.zw, 0u, 0u);
    } else if fill == BLIT {
        quad.start = vec4u(halves(detail), 0u, 0u);
    } else if fill != SOLID {
        let more = table_texel(detail + 1u);
        quad.start = table_texel(detail);
        if fill == STRETCH {
            quad.frame = vec4i(near, vec2i(more.xy));
        } else {
            quad.frame = vec4i(bitcast<vec2i>(more.zw), 0, 0);
            quad.down = bitcast<vec2f>(more.xy);
        }
    }
    return quad;
}
