// The blends that hardware lacks. They read a copy of the target, and replace its pixel.

// The numbers of `Blend`.
const SCREEN = 6u;
const OVERLAY = 7u;
const DARKEN = 8u;
const LIGHTEN = 9u;
const COLOR_DODGE = 10u;
const COLOR_BURN = 11u;
const HARD_LIGHT = 12u;
const SOFT_LIGHT = 13u;
const DIFFERENCE = 14u;
const EXCLUSION = 15u;

fn screened(a: vec3f, b: vec3f) -> vec3f {
    return a + b - a * b;
}

fn hard_light(s: vec3f, t: vec3f) -> vec3f {
    return select(screened(t, s * 2.0 - 1.0), t * (s * 2.0), s <= vec3f(0.5));
}

fn dodged(s: vec3f, t: vec3f) -> vec3f {
    return min(t / max(1.0 - s, vec3f(1e-6)), vec3f(1.0));
}

fn soft_light(s: vec3f, t: vec3f) -> vec3f {
    let raised = select(sqrt(t), ((t * 16.0 - 12.0) * t + 4.0) * t, t <= vec3f(0.25));
    return t + (s * 2.0 - 1.0) * select(raised - t, t * (1.0 - t), s <= vec3f(0.5));
}

fn mixed_colors(blend: u32, s: vec3f, t: vec3f) -> vec3f {
    switch blend {
        case SCREEN: { return screened(s, t); }
        case OVERLAY: { return hard_light(t, s); }
        case DARKEN: { return min(s, t); }
        case LIGHTEN: { return max(s, t); }
        case COLOR_DODGE: { return dodged(s, t); }
        case COLOR_BURN: { return 1.0 - dodged(1.0 - s, 1.0 - t); }
        case HARD_LIGHT: { return hard_light(s, t); }
        case SOFT_LIGHT: { return soft_light(s, t); }
        case DIFFERENCE: { return abs(s - t); }
        case EXCLUSION: { return s + t - s * t * 2.0; }
        default: { return s * t; }
    }
}

// A card's division is not exact, and dodging and burning turn on whether this is exactly 1.
fn straight(color: vec4f) -> vec3f {
    let alpha = max(color.a, 1.0);
    return select(color.rgb / alpha, vec3f(1.0), color.rgb >= vec3f(alpha));
}

fn layer_color(bytes: vec4u, blend: u32, position: vec2f) -> vec4f {
    let front = vec4f(bytes);
    let back = floor(textureLoad(backdrop, vec2i(position), 0) * 255.0 + 0.5);
    let both = vec4f(mixed_colors(blend, straight(front), straight(back)), 1.0);
    let sum = front * (255.0 - back.a) + back * (255.0 - front.a) + front.a * back.a * both;
    return min(floor(sum / 255.0 + 0.5), vec4f(255.0)) / 255.0;
}

@fragment
fn layer_pixel(quad: Quad) -> @location(0) vec4f {
    let found = sample_of(quad);
    if !found.is_covered {
        discard;
    }
    return layer_color(found.color, quad.style.x >> 8u, quad.position.xy);
}
