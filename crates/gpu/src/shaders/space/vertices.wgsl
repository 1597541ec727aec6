// What happens to each vertex.

struct Corner {
    // Invariant, so that a mesh drawn twice with different finishes has the same depths.
    @builtin(position) @invariant position: vec4f,
    // u, v, the distance ahead, and which triangles the instance names.
    @location(0) spot: vec4f,
    @location(1) color: vec4f,
    // The highlight, or the normal if pixels are lit.
    @location(2) second: vec3f,
    // The colour of the back, or the position in eye space if pixels are lit.
    @location(3) third: vec3f,
    // The highlight of the back, or what a vertex function passes on if pixels are lit.
    @location(4) fourth: vec4f,
}

// A vertex after any vertex function.
struct Moved {
    position: vec3f,
    lit_at: vec3f,
    normal: vec3f,
    uv: vec2f,
    // From 0 to 255.
    color: vec4f,
    passed: vec4f,
}

fn unmoved(vertex: Vertex) -> Moved {
    let color = vec4f(bytes_of(vertex.place.w).zyxw);
    return Moved(bitcast<vec3f>(vertex.place.xyz), vertex.lit_at, vertex.normal, vertex.uv, color, vec4f(0.0));
}

fn clip_position(instance: Instance, position: vec3f) -> vec4f {
    let point = vec4f(position, 1.0);
    return point * mat4x4f(instance.clip_x, instance.clip_y, instance.clip_z, instance.clip_w);
}

// From the stage's clip space to the card's.
fn on_piece(clip: vec4f) -> vec4f {
    let size = vec2f(piece.zw);
    let from_middle = clip.xy + (vec2f(stage.origin - piece.xy) - size * 0.5) * clip.w;
    return vec4f(from_middle * vec2f(2.0, -2.0) / size, clip.zw);
}

fn shaded(instance: Instance, given: Vertex) -> Corner {
    let vertex = moved(instance, given);
    var corner: Corner;
    corner.position = on_piece(clip_position(instance, vertex.position));
    let offset = vec2f(instance.normal_x.w, instance.normal_y.w);
    let uv = instance.uv_matrix.xy * vertex.uv.x + instance.uv_matrix.zw * vertex.uv.y + offset;
    corner.spot = vec4f(uv, dot(instance.eye_z, vec4f(vertex.position, 1.0)), instance.normal_z.w);
    let base = vertex.color * (instance.tint / 255.0);
    let normal = unit(vertex.normal * mat3x3f(instance.normal_x.xyz, instance.normal_y.xyz, instance.normal_z.xyz));
    let at = vec4f(vertex.lit_at, 1.0) * mat3x4f(instance.eye_x, instance.eye_y, instance.eye_z);
    if LIT_AT_PIXELS {
        corner.color = base;
        corner.second = normal;
        corner.third = at;
        corner.fourth = vertex.passed;
    } else if LIT_AT_VERTICES {
        let front = lighting(base.rgb, at, normal);
        corner.color = vec4f(front.color, base.a);
        corner.second = front.highlight;
        if LIT_APART {
            let back = lighting(base.rgb, at, -normal);
            corner.third = back.color;
            corner.fourth = vec4f(back.highlight, 0.0);
        }
    } else {
        corner.color = vec4f(saturate(finish.emissive.rgb + base.rgb * finish.diffuse.rgb), base.a);
    }
    return corner;
}

@vertex
fn buffered_corner(instance: Instance, vertex: Vertex) -> Corner {
    return shaded(instance, vertex);
}

fn vertex_texel(number: u32) -> vec4u {
    return textureLoad(mesh_vertices, vec2u(number, number >> 10u) & vec2u(1023u), number >> 20u, 0);
}

fn corners_of(primitive: u32) -> vec3u {
    return textureLoad(mesh_corners, vec2u(primitive, primitive >> 10u) & vec2u(1023u), primitive >> 20u, 0).xyz;
}

fn fetched(number: u32) -> Vertex {
    let second = bitcast<vec4f>(vertex_texel(number * 3u + 1u));
    let third = bitcast<vec4f>(vertex_texel(number * 3u + 2u));
    return Vertex(vertex_texel(number * 3u), second.xyz, vec2f(second.w, third.w), third.xyz);
}

@vertex
fn fetched_corner(instance: Instance, @builtin(vertex_index) index: u32) -> Corner {
    return shaded(instance, fetched(corners_of(index / 3u)[index % 3u]));
}
