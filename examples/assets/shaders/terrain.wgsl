// Lifts a flat sheet by a picture of heights, and colours it by the height that each vertex passes on.

var heights: texture_2d<f32>;
override tallest: f32 = 1.6;
// The side of the sheet.
override side: f32 = 8.0;

fn height(uv: vec2f) -> f32 {
    return sample(heights, uv).r;
}

fn vertex(v: Vertex) -> Vertex {
    let texel = 1.0 / vec2f(textureDimensions(heights));
    let across = height(v.uv - vec2f(texel.x, 0.0)) - height(v.uv + vec2f(texel.x, 0.0));
    let along = height(v.uv - vec2f(0.0, texel.y)) - height(v.uv + vec2f(0.0, texel.y));
    let slope = vec2f(across, along) * tallest / (2.0 * texel * side);
    var moved = v;
    moved.passed.x = height(v.uv);
    moved.position.y += moved.passed.x * tallest;
    moved.normal = vec3f(slope.x, 1.0, slope.y);
    return moved;
}

fn pixel(uv: vec2f, tint: vec4f) -> vec4f {
    var ground = mix(vec3f(0.85, 0.78, 0.5), vec3f(0.3, 0.6, 0.25), smoothstep(0.12, 0.2, here.passed.x));
    ground = mix(ground, vec3f(0.5, 0.45, 0.42), smoothstep(0.45, 0.6, here.passed.x));
    ground = mix(ground, vec3f(1.0), smoothstep(0.72, 0.78, here.passed.x));
    return vec4f(ground * diffuse_light(), 1.0) * tint;
}
