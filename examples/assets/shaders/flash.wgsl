// Turns a sprite white when it is hit. A tint could only darken it.

override amount: f32 = 0.75;

fn pixel(uv: vec2f, tint: vec4f) -> vec4f {
    let color = source(uv) * tint;
    return mix(color, color.aaaa, amount);
}
