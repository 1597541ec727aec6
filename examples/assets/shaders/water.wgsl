// Mirrors the picture in rippling water below `level`.

override level: f32 = 0.72;

fn pixel(uv: vec2f, tint: vec4f) -> vec4f {
    let depth = uv.y - level;
    if depth < 0.0 {
        return source(uv);
    }
    let wave = sin(depth * 140.0 - globals.time * 3.0 + sin(uv.x * 11.0 + globals.time));
    let mirrored = source(vec2f(uv.x + wave * (0.002 + depth * 0.03), level - depth * 1.5));
    let glint = smoothstep(0.8, 1.0, wave) * 0.08;
    return vec4f(mix(mirrored.rgb, vec3f(0.05, 0.25, 0.45), 0.4 + depth) + glint, 1.0);
}
