// For meshes with no vertex function.

fn moved(instance: Instance, vertex: Vertex) -> Moved {
    return unmoved(vertex);
}
