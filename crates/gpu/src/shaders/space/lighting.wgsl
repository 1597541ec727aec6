// The lighting equation of `backbuffer_draw::stage`.

struct Lighting {
    color: vec3f,
    highlight: vec3f,
}

fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

fn power(base: f32, exponent: f32) -> f32 {
    return pow(clamp(base, 1e-30, 1.0), exponent);
}

// The four of a lamp: its colour and its falloff, which is 0 with no cone; its position and its range, which is
// negative with no position; its backwards and the edge of its cone; its attenuation and the sharpness of its cone.
// A negative falloff follows the last lamp.
fn lamp_part(number: u32) -> vec4f {
    if HAS_MANY_LAMPS {
        return bitcast<vec4f>(table_texel(stage.first_lamp + number));
    }
    return stage.lamps[number];
}

// The unit vector from a point to a lamp, and the share of the light that gets there.
fn reaching(first_part: u32, falloff: f32, at: vec3f) -> vec4f {
    let place = lamp_part(first_part + 1u);
    let aim = lamp_part(first_part + 2u);
    if place.w < 0.0 {
        return vec4f(aim.xyz, 1.0);
    }
    let fade = lamp_part(first_part + 3u);
    let offset = place.xyz - at;
    let away = sqrt(max(dot(offset, offset), 1e-30));
    let to_light = offset / away;
    var strength = select(1.0 / max((away * fade.z + fade.y) * away + fade.x, 1e-6), 0.0, away > place.w);
    if falloff > 0.0 {
        let inside = (dot(to_light, aim.xyz) - aim.w) * fade.w;
        strength *= select(0.0, power(inside, falloff), inside > 0.0);
    }
    return vec4f(to_light, strength);
}

fn lighting(base: vec3f, at: vec3f, normal: vec3f) -> Lighting {
    let to_eye = select(vec3f(0.0, 0.0, -1.0), unit(-at), stage.is_perspective != 0u);
    var scattered = vec3f(0.0);
    var reflected = vec3f(0.0);
    for (var lamp = 0u; ; lamp++) {
        let color = lamp_part(lamp * 4u);
        if color.w < 0.0 {
            break;
        }
        let light = reaching(lamp * 4u, color.w, at);
        let facing = dot(normal, light.xyz);
        if facing > 0.0 && light.w > 0.0 {
            scattered += color.rgb * (light.w * min(facing, 1.0));
            if IS_SHINY {
                reflected += color.rgb * (light.w * power(dot(normal, unit(light.xyz + to_eye)), finish.specular.w));
            }
        }
    }
    let lit = finish.ambient.rgb + scattered * finish.diffuse.rgb;
    return Lighting(saturate(finish.emissive.rgb + base * lit), saturate(reflected * finish.specular.rgb));
}
