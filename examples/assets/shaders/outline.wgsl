// A line of one texel round the art, in the colour of the tint. The art needs an empty texel round it.

fn pixel(uv: vec2f, tint: vec4f) -> vec4f {
    let texel = 1.0 / globals.size;
    let across = max(source(uv - vec2f(texel.x, 0.0)).a, source(uv + vec2f(texel.x, 0.0)).a);
    let down = max(source(uv - vec2f(0.0, texel.y)).a, source(uv + vec2f(0.0, texel.y)).a);
    let color = source(uv);
    return color + tint * max(across, down) * (1.0 - color.a);
}
