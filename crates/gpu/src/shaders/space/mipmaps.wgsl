// Fills one level of a texture.

@group(0) @binding(0) var larger: texture_2d<f32>;

struct Level {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) entry: u32,
}

// One triangle covers the level. Its number is an entry of the table.
@vertex
fn level_corner(@builtin(vertex_index) index: u32) -> Level {
    let corner = index % 3u;
    return Level(vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0), index / 3u);
}

// The same bytes as `backbuffer_draw::stage::halved`.
@fragment
fn halved(level: Level) -> @location(0) vec4f {
    let size = textureDimensions(larger);
    var sum = vec4f(8.0);
    for (var tap = 0u; tap < 9u; tap++) {
        let place = vec2u(tap % 3u, tap / 3u);
        let texel = min(vec2u(level.position.xy) * 2u + select(place, size % 2u * 2u, place == vec2u(2u)), size - 1u);
        let weights = vec2f(1u + place % 2u);
        sum += floor(textureLoad(larger, texel, 0) * 255.0 + 0.5) * (weights.x * weights.y);
    }
    return floor(sum / 16.0) / 255.0;
}

// The mean of a square of an image in the atlas. The entry has its size, its place, and how often it is halved.
@fragment
fn shrunk(level: Level) -> @location(0) vec4f {
    let entry = table_texel(level.entry);
    let side = 1u << entry.w;
    var sum = vec4u(0u);
    for (var tap = 0u; tap < side * side; tap++) {
        let texel = vec2u(level.position.xy) * side + vec2u(tap % side, tap >> entry.w);
        sum += stored(entry.z, min(texel, entry.xy - 1u));
    }
    return vec4f(sum) / f32(side * side * 255u);
}
