// Sprites and shapes: one instance is one quad.

@vertex
fn quad_corner(@builtin(vertex_index) corner: u32, @location(0) boxes: vec4u, @location(1) rest: vec4u) -> Quad {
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
