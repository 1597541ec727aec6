//! Making meshes, and asking about them.

use crate::*;
use backbuffer_draw::stage::{Lanes, halved};
use backbuffer_draw::{Mesh, MeshError, Topology, Vertex};
use backbuffer_geom::{Bounds, Ray3d, Transform, UVec2, Vec3, uvec2, vec3};
use std::f32::consts::PI;

fn solids() -> [(Mesh, f32); 4] {
    [
        (Mesh::cuboid(vec3(1.0, 2.0, 3.0)), 6.0),
        (Mesh::sphere(2.0, 101), 4.0 / 3.0 * PI * 8.0),
        (Mesh::cylinder(0.5, 3.0, 100), PI * 0.75),
        (Mesh::torus(2.0, 0.5, 120), PI * PI),
    ]
}

#[test]
fn solids_are_closed_face_outwards_and_hold_their_volumes() {
    for (mesh, volume) in solids() {
        let (mut sides, mut held) = (std::collections::HashMap::new(), 0.0);
        for corners in mesh.triangles() {
            let [a, b, c] = corners.map(|corner| corner.position);
            held += a.dot(b.cross(c)) / 6.0;
            let face = (b - a).cross(c - a).normalize();
            assert!(corners.iter().all(|it| it.normal.is_normalized() && it.normal.dot(face) > 0.95), "{mesh:?}");
            assert!(corners.iter().all(|it| it.uv.clamp(Vec2::ZERO, Vec2::ONE).abs_diff_eq(it.uv, 1e-6)));
            // Seen from the front, the texture is not mirrored.
            assert!((corners[1].uv - corners[0].uv).perp_dot(corners[2].uv - corners[0].uv) < 0.0, "{mesh:?}");
            for (from, to) in
                [(a, b), (b, c), (c, a)].map(|(from, to)| ((from + 0.0).to_string(), (to + 0.0).to_string()))
            {
                *sides.entry((from.clone(), to.clone())).or_insert(0) += 1;
                *sides.entry((to, from)).or_insert(0) -= 1;
            }
        }
        assert!(sides.values().all(|&count| count == 0), "{mesh:?} has a hole");
        assert!((held / volume - 1.0).abs() < 0.01, "{mesh:?} holds {held}");
    }
}

#[test]
fn a_plane_and_a_height_field_face_up() {
    let plane = Mesh::plane(vec2(4.0, 2.0), 3);
    assert_eq!((plane.triangles().len(), plane.bounds().size()), (18, vec3(4.0, 0.0, 2.0)));
    let ramp = Mesh::height_field(vec2(4.0, 2.0), uvec2(5, 3), |column, _| column as f32).unwrap();
    assert_eq!(ramp.bounds(), Bounds { min: vec3(-2.0, 0.0, -1.0), max: vec3(2.0, 4.0, 1.0) });
    for (mesh, normal) in [(plane, Vec3::Y), (ramp, vec3(-1.0, 1.0, 0.0).normalize())] {
        for mesh in [mesh.with_flat_normals(), mesh] {
            assert!(mesh.vertices().iter().all(|vertex| vertex.normal.abs_diff_eq(normal, 1e-6)));
        }
    }
    let too_large = Mesh::height_field(Vec2::ONE, UVec2::MAX, |_, _| unreachable!());
    assert!(matches!(too_large, Err(MeshError::Size { .. })));
}

#[test]
fn smooth_normals_cross_seams_and_stop_at_creases() {
    for (mesh, _) in solids() {
        let made = mesh.with_flat_normals().with_smooth_normals(0.5);
        assert!(made.vertices().len() <= mesh.triangles().len() * 3);
        for (made, exact) in made.triangles().flatten().zip(mesh.triangles().flatten()) {
            assert!(made.normal.dot(exact.normal) > 0.9995 && (made.position, made.uv) == (exact.position, exact.uv));
        }
    }
    let rounded = Mesh::cube(2.0).with_smooth_normals(PI);
    assert!(rounded.vertices().iter().all(|it| it.normal.abs_diff_eq(it.position.normalize(), 1e-6)));
    assert_eq!((rounded.vertices().len(), Mesh::cube(2.0).with_flat_normals().vertices().len()), (24, 24));
}

#[test]
fn flat_shading_lights_the_side_that_is_seen_however_it_is_wound() {
    use backbuffer_draw::{Camera3d, Color, Cull, Light, Material, Shading, Winding};
    let corners = [vec3(-9.0, -9.0, 0.0), vec3(9.0, -9.0, 0.0), vec3(0.0, 9.0, 0.0)].map(Vertex::at);
    for (order, winding) in [[0, 1, 2], [0, 2, 1]].into_iter().flat_map(|order| {
        [Winding::OfCamera, Winding::Clockwise, Winding::CounterClockwise].map(|winding| (order, winding))
    }) {
        let mesh = Mesh::indexed(Topology::TriangleList, corners, order).unwrap();
        let material = Material { winding, cull: Cull::None, shading: Shading::Flat, ..Material::colored(RED) };
        for camera in [Camera3d::default(), Camera3d::default().left_handed()] {
            let picture = draw(1, 1, |canvas| {
                canvas.in_3d(&camera, |space| {
                    space.light(Light::directional(Vec3::NEG_Z, Color::WHITE));
                    space.mesh(&mesh, Vec3::ZERO).material(&material);
                });
            });
            assert_eq!(sketch(&picture), "r");
        }
    }
}

#[test]
fn patches_follow_their_control_points() {
    // Raising the middle of nine points by 4 raises the middle of the patch by 1.
    let points = (0..9).map(|n| Vertex::at(vec3((n % 3) as f32, (n / 3) as f32, if n == 4 { 4.0 } else { 0.0 })));
    let quad = Mesh::new(Topology::QuadPatches { degree: 2, level: 4 }, points.collect::<Vec<_>>()).unwrap();
    let middle = quad.tessellated().vertices()[12];
    assert_eq!((quad.triangles().len(), middle.position, middle.uv), (32, Vec3::ONE, Vec2::splat(0.5)));
    assert!(middle.normal.abs_diff_eq(Vec3::Z, 1e-6));

    // The middle of a cubic triangle counts six twenty-sevenths of its middle point.
    let point = |(row, column): (i32, i32)| {
        vec3((row - column) as f32, column as f32, f32::from((row, column) == (2, 1)) * 27.0)
    };
    let points: Vec<_> = (0..4).flat_map(|row| (0..=row).map(move |column| Vertex::at(point((row, column))))).collect();
    let triangle = Mesh::new(Topology::TrianglePatches { degree: 3, level: 3 }, points).unwrap();
    let middle = triangle.tessellated().vertices()[4];
    assert!(middle.position.abs_diff_eq(vec3(1.0, 1.0, 6.0), 1e-5) && middle.normal.abs_diff_eq(Vec3::Z, 1e-5));
    let finer = triangle.with_topology(Topology::TrianglePatches { degree: 3, level: 7 }).unwrap();
    assert_eq!((triangle.triangles().len(), finer.triangles().len()), (9, 49));
    for corners in quad.triangles().chain(finer.triangles()) {
        let [a, b, c] = corners.map(|corner| corner.position);
        assert!((b - a).cross(c - a).z > 0.0 && corners.iter().all(|corner| corner.normal.z > 0.0));
    }
}

#[test]
fn a_mesh_that_cannot_be_says_why() {
    let vertices = [Vertex::default(); 4];
    let said = |made: Result<Mesh, MeshError>| made.unwrap_err().to_string();
    assert_eq!(
        said(Mesh::indexed(Topology::TriangleList, vertices, [0, 1, 4])),
        "index 2 is 4, but the mesh has 4 vertices, which count from 0"
    );
    assert_eq!(
        said(Mesh::new(Topology::TriangleList, vertices)),
        "TriangleList takes its vertices in groups of 3, but got 4"
    );
    assert!(said(Mesh::indexed(Topology::LineList, vertices, vec![0, u16::MAX])).contains("65535"));
    assert!(said(Mesh::new(Topology::QuadPatches { degree: 1, level: 0 }, vertices)).contains("level of at least 1"));
    assert!(said(Mesh::new(Topology::QuadPatches { degree: 1, level: 9000 }, vertices)).contains("162000000"));
}

#[test]
fn changing_a_mesh_leaves_its_clones() {
    let cube = Mesh::cube(2.0);
    let mut moved = cube.clone();
    assert_eq!(moved.bounds().max, Vec3::ONE);
    moved.vertices_mut().iter_mut().for_each(|vertex| vertex.position.x += 5.0);
    assert_eq!((moved.bounds().max.x, cube.bounds().max.x), (6.0, 1.0));
}

#[test]
fn rays_hit_what_the_camera_shows() {
    let (mut rng, size, ball) = (Rng::with_seed(2), vec2(640.0, 360.0), Mesh::sphere(1.0, 64));
    for _ in 0..200 {
        let camera = backbuffer_conformance::Sculptor::new(rng.u64(..), 0.0).camera();
        let at = point(&mut rng, 0.0, 1.0) * size;
        let ray = camera.ray(at, size);
        let seen = ray.at(1.5);
        assert!(camera.to_screen(seen, size).unwrap().abs_diff_eq(at, 0.05));
        assert_eq!(camera.to_screen(ray.at(-0.01), size), None);
        let clip = camera.projection_matrix(size).project_point3(camera.view_matrix().transform_point3(seen));
        assert!((vec2(1.0 + clip.x, 1.0 - clip.y) / 2.0 * size).abs_diff_eq(at, 0.05) && (0.0..1.0).contains(&clip.z));

        let place = Transform::at(ray.at(5.0)).turned(Vec3::ONE, rng.f32()).scaled(2.0).matrix();
        assert!((ball.hit(ray.transformed(place.inverse())).unwrap() - 3.0).abs() < 0.02);
        assert_eq!(ball.hit(Ray3d { direction: -ray.direction, ..ray }.transformed(place.inverse())), None);
    }
    let down = Ray3d { origin: vec3(0.0, 3.0, 0.0), direction: Vec3::NEG_Y };
    assert_eq!(Mesh::plane(Vec2::ONE, 2).hit(down), Some(3.0));
    assert_eq!((down.hit_plane(Vec3::Y, Vec3::Y), down.hit_plane(Vec3::ZERO, Vec3::X)), (Some(2.0), None));
    assert_eq!((down.hit_bounds(ball.bounds()), down.hit_bounds(Bounds::EMPTY)), (Some(2.0), None));
}

#[test]
fn portable_powers_are_close_to_the_true_ones() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let (power, base, exponent) =
            (between(&mut rng, -50.0, 50.0), rng.f32().powf(0.1), between(&mut rng, 0.0, 500.0));
        assert!((Lanes::exp2(power) / power.exp2() - 1.0).abs() < 4e-6);
        assert!((base.power(exponent) - base.powf(exponent)).abs() < 1e-4);
    }
}

#[test]
fn mipmaps_count_every_texel() {
    let gray = |levels: &[u8], width: u32| {
        let image = Image::from_fn(width, levels.len() as u32 / width, |x, y| {
            Argb::new(255, levels[(y * width + x) as usize], 0, 9)
        });
        halved(&image.unwrap().pixels()).rows().flatten().map(|&texel| Argb(texel).r()).collect::<Vec<_>>()
    };
    assert_eq!(gray(&[0, 100, 8, 8, 20, 40, 8, 12], 4), [40, 9]);
    assert_eq!(gray(&[0, 0, 100, 0, 200], 5), [25, 75]);
    assert_eq!(gray(&[0, 0, 100, 0, 200], 1), [25, 75]);
}

#[test]
fn picking_finds_what_trying_each_triangle_does_also_after_a_change() {
    let (mut random, mut hits) = (Rng::with_seed(6), 0);
    let mut point = || vec3(random.f32(), random.f32(), random.f32()) * 6.0 - 3.0;
    for mut mesh in [Mesh::torus(2.0, 0.5, 40), Mesh::plane(vec2(5.0, 5.0), 20)] {
        for round in 0..200 {
            if round == 100 {
                mesh.vertices_mut().iter_mut().for_each(|vertex| vertex.position += point() * 0.1);
            }
            // A vertex is on the edge of its boxes.
            let (origin, target) = (point(), if round % 2 == 0 { point() } else { mesh.vertices()[round].position });
            let ray = Ray3d { origin, direction: target - origin };
            let all = mesh.triangles().filter_map(|corners| ray.hit_triangle(corners.map(|it| it.position)));
            assert_eq!(mesh.hit(ray), all.min_by(f32::total_cmp));
            hits += usize::from(mesh.hit(ray).is_some());
        }
    }
    assert!(hits > 200);
}

#[test]
fn two_sides_count_once_and_take_two_passes_only_for_light_or_blending() {
    use backbuffer_draw::{Camera3d, Color, Cull, Material, Shading};
    for (shading, alpha, passes) in [(Shading::PerVertex, 1.0, 2), (Shading::Unlit, 0.5, 2), (Shading::Unlit, 1.0, 1)] {
        let material = Material { shading, cull: Cull::None, ..Material::colored(Color::RED.with_alpha(alpha)) };
        let mut list = DrawList::new();
        list.record(&Image::new(4, 4).unwrap(), Moment::default(), |canvas| {
            canvas.in_3d(&Camera3d::default(), |space| {
                space.mesh(&Mesh::cube(1.0), Vec3::ZERO).material(&material);
                space.mesh(&Mesh::cube(1.0), Vec3::Z * 9.0);
            });
        });
        assert_eq!((list.stages()[0].triangle_count(), list.stages()[0].instances.len()), (12, passes));
    }
}

#[test]
fn smooth_normals_weigh_each_triangle_by_its_angle() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut point = || vec3(random.f32() - 0.5, random.f32() - 0.5, random.f32() - 0.5);
    for count in 1..70 {
        let sides: Vec<_> = (0..count).map(|_| (point(), point())).collect();
        let fan = sides.iter().flat_map(|&(a, b)| [Vec3::ZERO, a, b].map(Vertex::at)).collect::<Vec<_>>();
        let made = Mesh::new(Topology::TriangleList, fan).unwrap().with_smooth_normals(PI).vertices()[0].normal;
        let sum: Vec3 = sides.iter().map(|&(a, b)| a.cross(b).normalize() * a.cross(b).length().atan2(a.dot(b))).sum();
        assert!(made.abs_diff_eq(sum.normalize(), 2e-5), "{made} for {count}");
    }
}
