// What happens to each pixel of a space. Textures and targets have blue first.

// A `Corner`, interpolated.
struct Pixel {
    @builtin(front_facing) is_clockwise: bool,
    @location(0) spot: vec4f,
    @location(1) color: vec4f,
    @location(2) second: vec3f,
    @location(3) third: vec3f,
    @location(4) fourth: vec4f,
}

// Whether its triangle is one of those that the instance names.
fn is_named(pixel: Pixel) -> bool {
    return pixel.is_clockwise == (pixel.spot.w > 0.0);
}

fn texel_under(pixel: Pixel) -> vec4f {
    if !IS_TEXTURED {
        return vec4f(1.0);
    }
    let texel = textureSample(image, image_sampler, pixel.spot.xy);
    if IS_OVERSIZE {
        return oversize_sample(pixel.spot.xy, texel).bgra;
    }
    return texel.bgra;
}

fn lighting_of(pixel: Pixel) -> Lighting {
    let is_back = LIT_APART && !is_named(pixel);
    if LIT_AT_PIXELS {
        return lighting(pixel.color.rgb, pixel.third, unit(select(pixel.second, -pixel.second, is_back)));
    }
    return Lighting(select(pixel.color.rgb, pixel.third, is_back), select(pixel.second, pixel.fourth.xyz, is_back));
}

fn clearness(ahead: f32) -> f32 {
    let fog = finish.fog;
    return saturate(select(exp2(ahead * (fog.z + fog.w * ahead)), (fog.x - ahead) * fog.y, finish.air.w != 0.0));
}

fn finished(texel: vec4f, light: Lighting, opacity: f32, ahead: f32) -> vec4f {
    var color = texel.rgb * light.color;
    var alpha = 1.0;
    if IS_CUT_OUT {
        color /= max(texel.a, 1.0 / 255.0);
    } else if IS_BLENDED {
        color *= opacity;
        alpha = texel.a * opacity;
    }
    if IS_SHINY {
        color = min(color + light.highlight * alpha, vec3f(saturate(alpha)));
    }
    if IS_FOGGED {
        color = mix(finish.air.rgb * alpha, color, clearness(ahead));
    }
    if MULTIPLIES {
        return vec4f(saturate(color.bgr) + (1.0 - alpha), 1.0);
    }
    return vec4f(color.bgr, select(alpha, 0.0, ADDS));
}

fn color_of(pixel: Pixel, texel: vec4f) -> vec4f {
    return finished(texel, lighting_of(pixel), pixel.color.a, pixel.spot.z);
}

fn is_left_out(pixel: Pixel, alpha: f32) -> bool {
    return (IS_CUT_OUT && alpha < finish.emissive.w) || (SIDES_OF_INSTANCE && !is_named(pixel));
}

@fragment
fn mesh_pixel(pixel: Pixel) -> @location(0) vec4f {
    return color_of(pixel, texel_under(pixel));
}

@fragment
fn tested_pixel(pixel: Pixel) -> @location(0) vec4f {
    let texel = texel_under(pixel);
    if is_left_out(pixel, texel.a * pixel.color.a) {
        discard;
    }
    return color_of(pixel, texel);
}
