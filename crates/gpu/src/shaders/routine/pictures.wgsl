// Shaded pictures: one instance is one quad. `pictures.rs` writes `Picture`, `with_values` and `pixel_function`.

@vertex
fn picture_corner(@builtin(vertex_index) corner: u32, @location(0) boxes: vec4u, @location(1) rest: vec4u) -> Picture {
    var picture: Picture;
    picture.position = corner_position(vec2i(halves(boxes.x)), vec2i(halves(boxes.y)), corner);
    picture.style = vec4u(rest.y, rest.x, rest.w, 0u);
    picture.start = table_texel(rest.z);
    picture.down = table_texel(rest.z + 1u);
    picture.source = table_texel(rest.z + 2u);
    picture.per_texel = bitcast<vec2f>(boxes.zw);
    return with_values(picture);
}

fn picture_sample(picture: Picture) -> Sample {
    let pixel = vec2i(picture.position.xy) + piece.xy;
    let zero = picture.style.x >> 31u;
    let steps = vec2f(pixel - bitcast<vec2i>(picture.down.zw));
    let at = warped(bitcast<vec4f>(picture.start), bitcast<vec2f>(picture.down.xy), steps, zero);
    let is_inside = all(at >= vec2f(0.0)) & all(at < vec2f(halves(picture.source.z)));
    let tint = vec4f(vec4i(bytes_of(picture.style.y).zyxw)) * (1.0 / 255.0);
    // Rounded here, or a card would merge the product with the shader's own arithmetic.
    let uv = bitcast<vec2f>(bitcast<vec2u>(at * picture.per_texel) | vec2u(zero));
    let outputs = pixel_function(picture, uv, tint, vec2f(pixel) + 0.5, zero);
    return Sample(bytes_of(outputs[0]), (is_inside | ((picture.style.x & TURNED) == 0u)) & (outputs[1] == 0u));
}

@fragment
fn plain_picture(picture: Picture) -> @location(0) vec4f {
    let found = picture_sample(picture);
    if !found.is_covered {
        discard;
    }
    return plain_color(found.color, picture.style.x >> 8u);
}

@fragment
fn layer_picture(picture: Picture) -> @location(0) vec4f {
    let found = picture_sample(picture);
    if !found.is_covered {
        discard;
    }
    return layer_color(found.color, picture.style.x >> 8u, picture.position.xy);
}
