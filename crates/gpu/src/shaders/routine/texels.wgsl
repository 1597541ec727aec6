// How a game's shader reads a texture, as `backbuffer_draw::shader::Texels` does.
// A texture is four words: its place, the corner and the size of the part that is read, and its columns of chunks.

struct Neighbours {
    // Left, top, right and bottom.
    sides: vec4u,
    weight: vec2u,
}

fn bytes_in(texel: vec4f) -> vec4u {
    return vec4u(vec4i(texel * 255.0 + 0.5));
}

fn spot_bytes(it: vec4u, at: vec2u) -> vec4u {
    return bytes_in(atlas_texel(it.x, halves(it.y) + at));
}

fn grid_bytes(it: vec4u, at: vec2u) -> vec4u {
    let texel = halves(it.y) + at;
    let spot = table_word((it.x & 0x7fffffffu) + 1u + (texel.y >> 8u) * it.w + (texel.x >> 8u));
    return bytes_in(atlas_texel(spot, texel & vec2u(255u)));
}

fn backdrop_bytes(it: vec4u, at: vec2u) -> vec4u {
    return bytes_in(textureLoad(backdrop, halves(it.y) + at, 0));
}

fn repeated(u: f32) -> f32 {
    return u - floor(u);
}

fn mirrored(u: f32) -> f32 {
    return abs(u - 2.0 * round(u * 0.5));
}

fn kept_inside(it: vec4u, at: vec2i) -> vec2u {
    return vec2u(clamp(at, vec2i(0), vec2i(halves(it.z)) - 1));
}

fn nearest(it: vec4u, u: f32, v: f32) -> vec2u {
    let size = vec2f(vec2i(halves(it.z)));
    return vec2u(vec2i(vec2f(kept(u * size.x, 0.0, size.x - 1.0), kept(v * size.y, 0.0, size.y - 1.0))));
}

fn neighbours(it: vec4u, u: f32, v: f32, repeats: vec2<bool>) -> Neighbours {
    let size = vec2i(halves(it.z));
    let last = size - 1;
    let steps = vec2i(vec2f(kept(u, 0.0, 1.0), kept(v, 0.0, 1.0)) * vec2f(size * 256) + 128.5);
    let next = steps >> vec2u(8u);
    let first = select(next - 1, select(vec2i(0), last, repeats), next == vec2i(0));
    let second = select(next, select(last, vec2i(0), repeats), next > last);
    return Neighbours(vec4u(vec4i(first, second)), vec2u(steps) & vec2u(255u));
}

fn filtered(top_left: vec4u, bottom_left: vec4u, top_right: vec4u, bottom_right: vec4u, weight: vec2u) -> vec4u {
    return mixed(mixed(top_left, bottom_left, weight.y), mixed(top_right, bottom_right, weight.y), weight.x);
}
