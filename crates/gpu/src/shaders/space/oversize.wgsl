// An image past the texture limit. It is read from the atlas, and its mipmaps from the first that fits in a texture.

// The numbers of `Wrap` and of `Mipmaps`.
const REPEAT = 0u;
const MIRROR = 2u;
const NO_MIPMAPS = 0u;
const NEAREST_MIPMAP = 1u;

// Its number counts from the texel before the first. So large an image is always in chunks.
fn oversize_texel(number: vec2u) -> vec4f {
    let size = finish.oversize.xy;
    let repeats = finish.sampling.xy == vec2u(REPEAT);
    let texel = select(clamp(number, vec2u(1u), size) - 1u, (number + size - 1u) % size, repeats);
    return atlas_texel(chunk_spot(finish.oversize.z, texel), texel & vec2u(255u));
}

fn full_size_sample(uv: vec2f) -> vec4f {
    let mirrored = select(uv, abs(uv - floor(uv * 0.5 + 0.5) * 2.0), finish.sampling.xy == vec2u(MIRROR));
    let at = saturate(select(mirrored, fract(uv), finish.sampling.xy == vec2u(REPEAT))) * vec2f(finish.oversize.xy);
    let is_bilinear = finish.sampling.z != 0u;
    let first = select(min(vec2u(at) + 1u, finish.oversize.xy), vec2u(at + 0.5), is_bilinear);
    let weight = select(vec2f(0.0), fract(at + 0.5), is_bilinear);
    let left = mix(oversize_texel(first), oversize_texel(first + vec2u(0u, 1u)), weight.y);
    let right = mix(oversize_texel(first + vec2u(1u, 0u)), oversize_texel(first + 1u), weight.y);
    return mix(left, right, weight.x);
}

// `smaller` is what the texture gives there.
fn oversize_sample(uv: vec2f, smaller: vec4f) -> vec4f {
    let size = vec2f(finish.oversize.xy);
    let level = log2(max(max(length(dpdx(uv) * size), length(dpdy(uv) * size)), 1.0));
    let blended = min(level / f32(finish.oversize.w), 1.0);
    let share = select(blended, step(0.5, blended), finish.sampling.w == NEAREST_MIPMAP);
    return mix(full_size_sample(uv), smaller, select(share, 0.0, finish.sampling.w == NO_MIPMAPS));
}
