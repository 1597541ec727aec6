// Swaps each colour in `before` for its partner in `after`, as for a second player's clothes.

var<uniform> before: array<vec4f, 4>;
var<uniform> after: array<vec4f, 4>;

fn pixel(uv: vec2f, tint: vec4f) -> vec4f {
    let texel = source(uv);
    var color = texel;
    for (var i = 0; i < 4; i++) {
        let apart = texel - before[i];
        if dot(apart, apart) < 0.0001 {
            color = after[i];
        }
    }
    return color * tint;
}
