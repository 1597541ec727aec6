// A mesh's vertex function, which `space/routines.rs` writes. This file takes the place of `space/unmoved.wgsl`.

fn moved(instance: Instance, vertex: Vertex) -> Moved {
    let plain = unmoved(vertex);
    let zero = u32(instance.normal_z.w > 1.0);
    let words = vertex_function(plain, plain.color * (1.0 / 255.0), zero);
    let uv = bitcast<vec2f>(vec2u(words[0], words[1]));
    let color = bitcast<vec4f>(vec4u(words[2], words[3], words[4], words[5]));
    let position = bitcast<vec3f>(vec3u(words[6], words[7], words[8]));
    let normal = bitcast<vec3f>(vec3u(words[9], words[10], words[11]));
    let passed = bitcast<vec4f>(vec4u(words[12], words[13], words[14], words[15]));
    return Moved(position, position, normal, uv, vec4f(color.rgb, kept(color.a, 0.0, 1.0)) * 255.0, passed);
}
