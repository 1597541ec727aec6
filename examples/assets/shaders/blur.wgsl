// A Gaussian blur along one axis. Draw it twice, the second time with `angle` at a quarter turn.

override angle: f32 = 0.0;
override sigma: f32 = 2.0;

fn pixel(uv: vec2f, tint: vec4f) -> vec4f {
    let along = vec2f(cos(angle), sin(angle)) / globals.size;
    var sum = vec4f();
    var total = 0.0;
    for (var i = -4; i <= 4; i++) {
        // The same for every pixel, so it is worked out once.
        let weight = exp(-f32(i * i) / (2.0 * sigma * sigma));
        sum += source(uv + along * f32(i)) * weight;
        total += weight;
    }
    return sum * (1.0 / total) * tint;
}
