// An old television: a curved glass, scan lines, coloured fringes and dark corners.

override curve: f32 = 0.06;

fn pixel(uv: vec2f, tint: vec4f) -> vec4f {
    let middle = uv * 2.0 - 1.0;
    let bent = middle * (1.0 + curve * middle.yx * middle.yx);
    let at = bent * 0.5 + 0.5;
    let fringe = vec2f(1.0 / globals.size.x, 0.0);
    let color = vec3f(source(at + fringe).r, source(at).g, source(at - fringe).b);
    let line = 0.85 + 0.15 * cos(here.pixel.y * 2.0944);
    let inside = saturate(1.0 - bent * bent);
    return vec4f(color * line * pow(inside.x * inside.y, 0.15), 1.0);
}
