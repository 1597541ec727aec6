// Cartoon light: three flat tones, a hard highlight, and ink where the surface turns away.

fn pixel(uv: vec2f, tint: vec4f) -> vec4f {
    let color = source(uv) * tint;
    var tone = ambient_light();
    var shine = 0.0;
    for (var i = 0; i < light_count(); i++) {
        let it = light(i);
        let facing = dot(here.normal, it.direction);
        tone += it.color * (0.45 * smoothstep(0.0, 0.04, facing) + 0.4 * smoothstep(0.55, 0.59, facing));
        shine += smoothstep(0.975, 0.982, dot(here.normal, normalize(it.direction + here.to_eye)));
    }
    let paper = smoothstep(0.22, 0.3, dot(here.normal, here.to_eye));
    return vec4f((color.rgb * tone + shine * 0.5 * color.a) * paper, color.a);
}
