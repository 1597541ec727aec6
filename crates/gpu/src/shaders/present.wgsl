// Stretches one piece of a frame over its place in a window, by repeating pixels.

struct Placing {
    // The corner and the size of the picture in the window.
    place: vec4u,
    // The size of the frame.
    frame: vec4u,
}

@group(0) @binding(0) var texels: texture_2d<f32>;
@group(0) @binding(1) var<uniform> placing: Placing;
// The corner and the size of the piece in the frame.
@group(1) @binding(0) var<uniform> piece: vec4i;

// One triangle covers the window. The scissor keeps it off the bars.
@vertex
fn corner(@builtin(vertex_index) number: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(number & 1u, number >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn color_at(position: vec2f) -> vec3f {
    let shown = vec2u(vec2i(position)) - placing.place.xy;
    let texel = vec2i(quotient((2u * shown + 1u) * placing.frame.xy, 2u * placing.place.zw)) - piece.xy;
    if any(texel < vec2i(0)) || any(texel >= piece.zw) {
        discard;
    }
    return textureLoad(texels, texel, 0).bgr;
}

@fragment
fn pixel(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(color_at(position.xy), 1.0);
}

// For a window that encodes what it is given. Decoding first makes that give the same bytes back.
@fragment
fn srgb_pixel(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = color_at(position.xy);
    return vec4f(select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045)), 1.0);
}
