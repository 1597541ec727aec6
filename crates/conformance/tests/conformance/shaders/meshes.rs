//! Vertex and pixel functions on meshes.

use super::*;

const CAMERA: Camera3d = Camera3d::new(vec3(0.0, 3.6, 7.0), vec3(0.0, 1.2, 0.0));

fn terrain() -> Shader {
    let mut terrain = example("terrain");
    terrain.set_texture("heights", &waves(64, 64, false), Filter::Bilinear, Wrap::Clamp).unwrap();
    terrain
}

#[test]
fn the_examples_for_meshes_match_the_reference() {
    let mut devices = challengers(&[1, 3]);
    let cloth = Material { texture: Some(waves(40, 30, false)), cull: Cull::None, ..Material::default() };
    let cases = [
        (terrain(), Mesh::plane(Vec2::splat(8.0), 16), Material::default()),
        (example("flag"), Mesh::plane(vec2(6.0, 4.0), 16), cloth.clone()),
        (example("toon"), Mesh::torus(2.0, 0.8, 16), Material::colored(Color::hex(0xf06848))),
        (example("toon"), Mesh::plane(vec2(6.0, 4.0), 2), cloth),
    ];
    for ((shader, mesh, material), case) in cases.iter().zip(0..) {
        assert_all_match(&mut devices, case, (128, 96), Tolerance::Meshes, &|canvas| {
            canvas.in_3d(&CAMERA, |space| {
                space.ambient(Color::rgb(0.3, 0.32, 0.38));
                space.light(Light::directional(vec3(1.0, -1.2, -0.9), Color::rgb(0.85, 0.8, 0.7)));
                space.mesh(mesh, Vec3::ZERO).material(material).shader(shader);
                let overturned = Transform::at(vec3(1.0, 2.0, -3.0)).turned(Vec3::X, -1.4);
                space.mesh(mesh, overturned).material(material).tint(Color::YELLOW).shader(shader);
            });
        });
    }
}

const BEND: &str = "fn vertex(v: Vertex) -> Vertex {
    var moved = v;
    moved.position += 0.2 * sin(v.position.yzx * 2.0);
    moved.color = v.color.gbra;
    moved.uv = v.uv.yx;
    moved.passed = vec4f(abs(v.normal), source(v.uv * 0.9 + 0.013).g);
    return moved;
}";
const PAINT: &str = "if i32(here.pixel.x) % 9 == 0 { discard; }
    let color = source(uv) * tint;
    let facing = 0.4 + 0.2 * dot(here.normal, here.to_eye) * cos(here.position.x);
    return vec4f(color.rgb * facing + here.passed.xyw * 0.3 * color.a, color.a);";

fn random_spaces(count: u64, mut devices: Vec<Subject>, madness: f32) {
    let shaders = [pixel_shader(BEND, PAINT), compiled(BEND), pixel_shader("", "return source(uv).bgra * tint;")];
    for seed in seeds(count) {
        assert_all_match(&mut devices, seed, (120, 90), Tolerance::Meshes, &|canvas| {
            let mut sculptor = sculptor(seed, madness);
            canvas.in_3d(&sculptor.camera(), |space| {
                space.shaded(&shaders[seed as usize % 3], |space| sculptor.fill(space, 5));
            });
        });
    }
}

#[test]
fn random_shaded_spaces_match_the_reference_on_cards() {
    // Few, as nearly every draw needs a pipeline of its own.
    random_spaces(6, gpus(|_| {}), 0.0);
}

#[test]
fn random_shaded_spaces_match_the_reference_on_the_cpu() {
    random_spaces(30, processors(&[1, 3]), 0.0);
    random_spaces(15, processors(&[2]), 0.03);
}

#[test]
fn points_lines_and_wireframes_are_moved_and_coloured() {
    let (mut devices, shader) = (challengers(&[1]), pixel_shader(BEND, "return vec4f(here.passed.xyz, 1.0);"));
    let corner = |n: u8| vec3(f32::from(n % 4) * 1.9 - 3.0, f32::from(n * 7 % 5) * 0.8, f32::from(n % 3) * 0.7);
    let vertices: Vec<_> = (0..12).map(|n| Vertex::at(corner(n)).normal(corner(n + 1).normalize())).collect();
    let material = Material { wireframe: true, width: 4.0, cull: Cull::None, ..Material::default() };
    for (topology, case) in [Topology::PointList, Topology::LineStrip, Topology::TriangleStrip].into_iter().zip(0..) {
        let mesh = Mesh::new(topology, vertices.clone()).unwrap();
        assert_all_match(&mut devices, case, (96, 72), Tolerance::Meshes, &|canvas| {
            canvas.in_3d(&CAMERA, |space| drop(space.mesh(&mesh, Vec3::ZERO).material(&material).shader(&shader)));
        });
    }
}
