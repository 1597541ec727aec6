// An image past the texture limit. It is read from the atlas, and its mipmaps from the first that fits in a texture.

// The numbers of `Wrap` and of `Mipmaps`.
const REPEAT = 0u;
const MIRROR = 2u;
const NO_MIPMAPS = 0u;
const NEAREST_MIPMAP = 1u;

// Its number counts from the texel before the first.
fn oversize_texel(number: vec2u) -> vec4f {
    let size = finish.oversize.xy;
    let repeats = finish.sampling.xy == vec2u(REPEAT);
    let texel = select(clamp(number, vec2u(1u), size) - 1u, (number + size - 1u) % size, repeats);
    return vec4f(stored(finish.oversize.z, texel)) / 255.0;
}

fn full_size_sample(uv: vec2f) -> vec4f {
    let mirrored = select(uv, abs(uv - floor(uv * 0.5 + 0.5) * 2.0), finish.sampling.xy == vec2u(MIRROR));
    let at = saturate(select(mirrored, fract(uv), finish.sampling.xy == vec2u(REPEAT))) * vec2f(finish.oversize.xy);
    if finish.sampling.z == 0u {
        return oversize_texel(min(vec2u(at) + 1u, finish.oversize.xy));
    }
    let first = vec2u(at + 0.5);
    let weight = fract(at + 0.5);
    let left = mix(oversize_texel(first), oversize_texel(first + vec2u(0u, 1u)), weight.y);
    let right = mix(oversize_texel(first + vec2u(1u, 0u)), oversize_texel(first + 1u), weight.y);
    return mix(left, right, weight.x);
}

// `smaller` is what the texture gives there.
fn oversize_sample(uv: vec2f, smaller: vec4f) -> vec4f {
    let size = vec2f(finish.oversize.xy);
    let level = log2(max(max(length(dpdx(uv) * size), length(dpdy(uv) * size)), 1.0));
    var share = min(level / f32(finish.oversize.w), 1.0);
    if finish.sampling.w == NO_MIPMAPS {
        share = 0.0;
    } else if finish.sampling.w == NEAREST_MIPMAP {
        share = step(0.5, share);
    }
    return mix(full_size_sample(uv), smaller, share);
}
