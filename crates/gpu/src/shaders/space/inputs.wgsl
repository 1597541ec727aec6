// What the shaders of a space are given. `uniforms.rs` has the same layouts, and `pipelines.rs` sets the overrides.

override LIT_AT_VERTICES: bool;
override LIT_AT_PIXELS: bool;
override LIT_APART: bool;
override SIDES_OF_INSTANCE: bool;
override IS_POINT: bool;
override IS_SHINY: bool;
override IS_FOGGED: bool;
override IS_TEXTURED: bool;
override IS_OVERSIZE: bool;
override IS_CUT_OUT: bool;
override IS_BLENDED: bool;
override ADDS: bool;
override MULTIPLIES: bool;
override HAS_MANY_LAMPS: bool;

// No field of these two may steer a branch or a loop: lavapipe 22 would compile the shader again for each call, and
// keep every copy.
struct Stage {
    origin: vec2i,
    is_perspective: u32,
    // In the table, where there are many.
    first_lamp: u32,
    lamps: array<vec4f, 127>,
}

struct Finish {
    // And half the width.
    diffuse: vec4f,
    // Times the ambient light.
    ambient: vec4f,
    // And the shininess.
    specular: vec4f,
    // And the least alpha of a cut-out.
    emissive: vec4f,
    // What fog fades it to, and whether that is linear.
    air: vec4f,
    // Where linear fog ends, and its slope. For the others, the factors of the distance and of its square.
    fog: vec4f,
    // Of an image past the texture limit: its size, its place, and the number of the first mipmap that fits.
    oversize: vec4u,
    // Its wraps across and down, whether it is bilinear, and its mipmaps.
    sampling: vec4u,
}

@group(0) @binding(2) var<uniform> stage: Stage;
@group(0) @binding(3) var<uniform> finish: Finish;
@group(2) @binding(0) var image: texture_2d<f32>;
@group(2) @binding(1) var image_sampler: sampler;
// Three texels for each vertex, and one for each primitive.
@group(3) @binding(0) var mesh_vertices: texture_2d_array<u32>;
@group(3) @binding(1) var mesh_corners: texture_2d_array<u32>;

// Matrices are in rows.
struct Instance {
    @location(0) clip_x: vec4f,
    @location(1) clip_y: vec4f,
    @location(2) clip_z: vec4f,
    @location(3) clip_w: vec4f,
    @location(4) eye_x: vec4f,
    @location(5) eye_y: vec4f,
    @location(6) eye_z: vec4f,
    // These two end with the offset of the texture.
    @location(7) normal_x: vec4f,
    @location(8) normal_y: vec4f,
    // It ends with 1 for clockwise triangles, -1 for the others, and 0 for both.
    @location(9) normal_z: vec4f,
    @location(10) tint: vec4f,
    // In columns.
    @location(11) uv_matrix: vec4f,
}

struct Vertex {
    // The position as floats, and the colour.
    @location(12) place: vec4u,
    @location(13) normal: vec3f,
    @location(14) uv: vec2f,
    @location(15) lit_at: vec3f,
}
