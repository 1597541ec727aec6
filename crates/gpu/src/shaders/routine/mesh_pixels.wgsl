// A mesh's pixel function, which `space/routines.rs` writes. Its colour is a texel of a plain white mesh.

@fragment
fn shaded_pixel(pixel: Pixel, @builtin(position) position: vec4f) -> @location(0) vec4f {
    let normal = select(pixel.second, -pixel.second, LIT_APART && !is_named(pixel));
    let center = vec2f(vec2i(position.xy) + piece.xy) + 0.5;
    let outputs = pixel_function(pixel, normal, center, bitcast<u32>(position.x) >> 31u);
    let texel = vec4f(vec4i(bytes_of(outputs[0]).zyxw)) / 255.0;
    if outputs[1] != 0u || is_left_out(pixel, texel.a) {
        discard;
    }
    return finished(texel, Lighting(vec3f(1.0), vec3f(0.0)), 1.0, pixel.spot.z);
}
