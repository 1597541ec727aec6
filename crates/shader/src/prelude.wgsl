// What every shader can use. It follows the shader's own text, whose line numbers so stay true.
// The compiler fills in the bodies of `source` and `sample`.

struct BackbufferGlobals {
    time: f32,
    size: vec2f,
}

var<uniform> globals: BackbufferGlobals;

fn source(uv: vec2f) -> vec4f {
    return vec4f();
}

fn sample(texture: texture_2d<f32>, uv: vec2f) -> vec4f {
    return vec4f();
}

struct Vertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
    passed: vec4f,
}

struct BackbufferHere {
    pixel: vec2f,
    position: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    passed: vec4f,
}

var<private> here: BackbufferHere;

struct Light {
    direction: vec3f,
    color: vec3f,
}

// The draw crate's `space/shaders.rs` writes these two.
struct BackbufferLamp {
    color: vec3f,
    position: vec3f,
    backwards: vec3f,
    attenuation: vec3f,
    cone_edge: f32,
    cone_sharpness: f32,
    falloff: f32,
    range: f32,
    has_position: f32,
}

struct BackbufferSpace {
    diffuse: vec3f,
    to_world: mat4x3f,
    ambient: vec3f,
    lamp_count: f32,
    is_perspective: f32,
    lamps: array<BackbufferLamp, 16>,
}

var<uniform> backbuffer_space: BackbufferSpace;

fn ambient_light() -> vec3f {
    return backbuffer_space.ambient;
}

fn light_count() -> i32 {
    return i32(backbuffer_space.lamp_count);
}

fn light(number: i32) -> Light {
    let lamp = backbuffer_space.lamps[number];
    if lamp.has_position == 0.0 {
        return Light(lamp.backwards, lamp.color);
    }
    let offset = lamp.position - here.position;
    let far = sqrt(max(dot(offset, offset), 1e-30));
    let direction = offset * (1.0 / far);
    let faded = 1.0 / max((far * lamp.attenuation.z + lamp.attenuation.y) * far + lamp.attenuation.x, 1e-6);
    var inside = min(max((dot(direction, lamp.backwards) - lamp.cone_edge) * lamp.cone_sharpness, 0.0), 1.0);
    if lamp.falloff != 1.0 {
        inside = select(0.0, pow(inside, lamp.falloff), inside > 0.0);
    }
    return Light(direction, lamp.color * select(faded * inside, 0.0, far > lamp.range));
}

fn diffuse_light() -> vec3f {
    var sum = ambient_light();
    // A fixed count lets the compiler take each lamp's numbers out of the loop.
    for (var number = 0; number < 16 && number < light_count(); number++) {
        let it = light(number);
        sum += it.color * min(max(dot(here.normal, it.direction), 0.0), 1.0);
    }
    return sum;
}

fn backbuffer_unit(vector: vec3f) -> vec3f {
    return vector * (1.0 / sqrt(max(dot(vector, vector), 1e-30)));
}

// These two fill in `here`, and give the tint.
fn backbuffer_picture(color: vec4f, place: vec2f) -> vec4f {
    here.pixel = place;
    return color;
}

fn backbuffer_surface(color: vec4f, position: vec3f, normal: vec3f, passed: vec4f, place: vec2f) -> vec4f {
    let to_world = backbuffer_space.to_world;
    let turn = mat3x3f(to_world[0], to_world[1], to_world[2]);
    let to_eye = select(-to_world[2], backbuffer_unit(turn * -position), backbuffer_space.is_perspective != 0.0);
    here = BackbufferHere(place, turn * position + to_world[3], backbuffer_unit(turn * normal), to_eye, passed);
    return vec4f(color.rgb * backbuffer_space.diffuse * color.a, color.a);
}
