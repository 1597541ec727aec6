// Waves a sheet that lies in x and z. The edge where u is 0 is tied to the pole.

fn vertex(v: Vertex) -> Vertex {
    let phase = v.uv.x * 9.0 + v.uv.y * 2.0 - globals.time * 4.0;
    let height = 0.18 * v.uv.x;
    var moved = v;
    moved.position.y += height * sin(phase);
    moved.normal = vec3f(-4.5 * height * cos(phase), 1.0, 0.0);
    return moved;
}
