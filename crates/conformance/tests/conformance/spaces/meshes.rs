//! What meshes are made of.

use super::*;
use Topology::*;

#[test]
fn points_lines_and_triangles_cover_the_pixels_whose_centres_they_hold() {
    // Here a unit is a pixel, right and down from the top left corner.
    let camera = Camera3d::new(vec3(3.0, -2.0, 5.0), vec3(3.0, -2.0, 0.0)).orthographic(4.0);
    let cases: [(Topology, Points, f32, &str); 9] = [
        (PointList, &[(1.5, 1.5), (4.2, 2.9)], 1.0, "...... .#.... ....#. ......"),
        (PointList, &[(2.0, 2.0)], 1.0, "...... .#.... ...... ......"),
        (PointList, &[(2.5, 1.5), (6.9, 4.9)], 3.0, ".###.. .###.. .###.. .....#"),
        (LineList, &[(1.0, 1.5), (5.0, 1.5)], 1.0, "...... .####. ...... ......"),
        (LineList, &[(5.0, 3.0), (0.0, 3.0)], 1.0, "...... ...... #####. ......"),
        (LineList, &[(3.0, 1.0), (3.0, 9.0)], 4.0, "...... .####. .####. .####."),
        (LineList, &[(0.0, 0.0), (6.0, 3.0)], 1.0, "##.... ..##.. ....## ......"),
        (LineList, &[(1.0, 0.0), (3.0, 4.0)], 2.0, "##.... .##... .##... ..##.."),
        (TriangleList, &[(0.5, 0.5), (0.5, 3.5), (3.5, 0.5)], 1.0, "###... ##.... #..... ......"),
    ];
    for subject in &mut subjects() {
        for (topology, points, width, expected) in cases {
            let points: Vec<_> = points.iter().map(|&(x, y)| (x, -y)).collect();
            let (mesh, material) =
                (Mesh::new(topology, vertices(&points)).unwrap(), Material { width, ..Material::DEFAULT });
            let picture = subject.draw(6, 4, |canvas| {
                canvas.in_3d(&camera, |space| drop(space.mesh(&mesh, Vec3::ZERO).material(&material)));
            });
            assert_eq!(sketch(&picture), expected, "{points:?}");
        }
    }
}

#[test]
fn each_topology_draws_the_primitives_that_it_names() {
    let zigzag = [(-14., 9.), (-12., -9.), (-7., 12.), (-4., -13.), (1., 8.), (5., -7.), (9., 14.), (14., -11.)];
    let arc = [(0.0, -12.0), (14.0, -8.0), (11.0, 9.0), (-2.0, 14.0), (-13.0, 3.0)];
    let apart = [(-14., 9.), (0., 15.), (-12., -9.), (0., -15.), (-2., 8.), (15., 0.), (6., -9.), (-15., 0.)];
    let cases: [(Topology, Points, &[usize]); 9] = [
        (LineStrip, &zigzag[..4], &[0, 1, 1, 2, 2, 3]),
        (LineLoop, &arc, &[0, 1, 1, 2, 2, 3, 3, 4, 4, 0]),
        (LineListAdjacency, &zigzag, &[1, 2, 5, 6]),
        (LineStripAdjacency, &zigzag[..5], &[1, 2, 2, 3]),
        (TriangleStrip, &zigzag[..5], &[0, 1, 2, 2, 1, 3, 2, 3, 4]),
        (TriangleFan, &arc, &[0, 1, 2, 0, 2, 3, 0, 3, 4]),
        (TriangleListAdjacency, &apart[..6], &[0, 2, 4]),
        (TriangleStripAdjacency, &apart, &[0, 2, 4, 4, 2, 6]),
        (TriangleList, &zigzag[..6], &[0, 1, 2]),
    ];
    for subject in &mut subjects() {
        for (topology, points, named) in cases {
            let mut picture = |topology, points: Points| {
                let mesh = Mesh::new(topology, vertices(points)).unwrap();
                subject.see(FLAT, |space| drop(space.mesh(&mesh, Vec3::ZERO)))
            };
            let list = if topology.primitive() == Primitive::Line { LineList } else { TriangleList };
            let expected = picture(list, &named.iter().map(|&number| points[number]).collect::<Vec<_>>());
            assert!(count(&expected, WHITE) > 30);
            assert_eq!(sketch(&picture(topology, points)), sketch(&expected), "{topology:?}");
        }
    }
}

#[test]
fn indices_of_either_size_name_vertices_and_cut_strips() {
    let corners = vertices(&[(-9., 4.), (-9., -4.), (-3., 4.), (-3., -4.), (3., 4.), (3., -4.), (9., 4.), (9., -4.)]);
    let short = Mesh::indexed(TriangleStrip, &*corners, vec![0, 1, 2, 3, u16::MAX, 4, 5, 6, 7]).unwrap();
    let mut meshes = vec![short];
    // A list does not cut at 65,535, as a card's 16-bit indices would.
    for first in [0, 65_527, 65_528, 70_000] {
        let all = [vec![Vertex::default(); first as usize], corners.clone()].concat();
        let strips = [0, 1, 2, 3, u32::MAX, 4, 5, 6, 7].map(|number| number.saturating_add(first));
        let list = [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7].map(|number| number + first);
        meshes.push(Mesh::indexed(TriangleStrip, &*all, strips).unwrap());
        meshes.push(Mesh::indexed(TriangleList, all, list).unwrap());
    }
    let lines = Mesh::indexed(LineStrip, corners, vec![0, 2, u16::MAX, 4, 6]).unwrap();
    for subject in &mut subjects() {
        for mesh in &meshes {
            let picture = subject.see(FLAT, |space| drop(space.mesh(mesh, Vec3::ZERO)));
            assert_picture(&picture, 0, |at| white_if(within(at.abs(), vec2(6.0, 0.0), vec2(3.0, 4.0))));
        }
        let picture = subject.see(FLAT, |space| drop(space.mesh(&lines, Vec3::Y * 0.5)));
        assert_picture(&picture, 0, |at| white_if((at.x.abs() - 6.0).abs() < 3.0 && at.y == 4.5));
    }
}

#[test]
fn patches_follow_their_curves_as_closely_as_their_level_says() {
    let rows = [[-12.0; 3], [-6.0; 3], [0.0, 24.0, 0.0]].map(|[a, b, c]| [(-12.0, a), (0.0, b), (12.0, c)]);
    let quad = vertices(rows.as_flattened());
    let triangle = vertices(&[(0.0, -12.0), (6.0, -6.0), (-6.0, -6.0), (12.0, 0.0), (0.0, 24.0), (-12.0, 0.0)]);
    // The top of each is the parabola through (-12, 0), (0, 12) and (12, 0).
    let tops: [(u16, Curve); 3] = [(1, |_| 0.0), (2, |x| 12.0 - x.abs()), (32, |x| 12.0 - x * x / 12.0)];
    for subject in &mut subjects() {
        for (level, top) in tops {
            let mut picture = |topology, controls: &[Vertex]| {
                let mesh = Mesh::new(topology, controls).unwrap();
                subject.see(FLAT, |space| drop(space.mesh(&mesh, Vec3::ZERO)))
            };
            let of_quad = picture(QuadPatches { degree: 2, level }, &quad);
            assert_outline(&of_quad, 0.05, |at| (top(at.x) - at.y).min(12.0 + at.y).min(12.0 - at.x.abs()));
            let of_triangle = picture(TrianglePatches { degree: 2, level }, &triangle);
            assert_outline(&of_triangle, 0.05, |at| (top(at.x) - at.y).min(12.0 + at.y - at.x.abs()));
        }
    }
}

#[test]
fn each_draw_shows_a_changing_mesh_as_it_was_then() {
    for subject in &mut subjects() {
        for is_line in [false, true] {
            let line = Mesh::new(LineList, vertices(&[(-2.0, 0.0), (2.0, 0.0)])).unwrap();
            let (mut mesh, wide) =
                (if is_line { line } else { panel(2.0, 2.0) }, Material { width: 4.0, ..Material::DEFAULT });
            for frame in 0..20 {
                let picture = subject.see(FLAT, |space| {
                    for (step, color) in [(Vec3::Y * -8.0, RED), (vec3(0.0, 8.0, 0.0), GREEN)] {
                        for vertex in mesh.vertices_mut() {
                            (vertex.position, vertex.color) = (vertex.position + step + Vec3::X * 0.5, color);
                        }
                        space.mesh(&mesh, Vec3::X * -10.0).material(&wide);
                    }
                });
                let holds = |at: Vec2, x: f32, y: f32| within(at, vec2(frame as f32 + x, y), Vec2::splat(2.0));
                // The first is half a pixel along, so its left side holds a centre.
                assert_picture(&picture, 0, |at| match (holds(at, -9.75, -8.0), holds(at, -9.0, 0.0)) {
                    (true, _) => RED,
                    (_, true) => GREEN,
                    _ => CLEAR,
                });
            }
        }
    }
}

#[test]
fn shapes_have_their_outlines_and_face_outwards() {
    let ridge = Mesh::height_field(vec2(24.0, 8.0), uvec2(3, 2), |x, _| [0.0, 5.0, 0.0][x as usize]).unwrap();
    let from_above: [(Mesh, Curve<Vec2>); 6] = [
        (Mesh::cuboid(vec3(20.0, 3.0, 10.0)), |at| (vec2(10.0, 5.0) - at.abs()).min_element()),
        (Mesh::sphere(12.0, 48), |at| 12.0 - at.length()),
        (Mesh::cylinder(9.0, 5.0, 48), |at| 9.0 - at.length()),
        (Mesh::torus(10.0, 3.0, 48), |at| 3.0 - (at.length() - 10.0).abs()),
        (Mesh::plane(vec2(8.0, 22.0), 3), |at| (vec2(4.0, 11.0) - at.abs()).min_element()),
        (ridge, |at| (vec2(12.0, 4.0) - at.abs()).min_element()),
    ];
    let camera = Camera3d { position: Vec3::Y * 16.0, ..FLAT };
    for subject in &mut subjects() {
        for (mesh, margin) in &from_above {
            // Only a surface that faces up gets any of this light.
            let picture = subject.see(camera, |space| {
                space.ambient(Color::BLACK);
                space.light(Light::directional(Vec3::NEG_Y, Color::rgb(50.0, 50.0, 50.0)));
                space.mesh(mesh, Vec3::ZERO).shading(Shading::PerPixel);
            });
            assert_outline(&picture, 0.15, margin);
        }
    }
}

#[test]
fn generated_normals_are_flat_or_smooth() {
    // A roof whose halves lean 45 degrees to the left and to the right.
    let corners = [(-16.0, 16.0), (-16.0, -16.0), (0.0, 16.0), (0.0, -16.0), (16.0, 16.0), (16.0, -16.0)];
    let roof = Mesh::new(TriangleStrip, corners.map(|(x, y): (f32, f32)| Vertex::at(vec3(x, y, -x.abs())))).unwrap();
    let slope = 0.5f32.sqrt();
    for subject in &mut subjects() {
        let mut picture = |mesh: Mesh| {
            subject.see(FLAT, |space| {
                space.ambient(Color::BLACK);
                space.light(Light::directional(Vec3::NEG_Z, Color::WHITE));
                space.mesh(&mesh, Vec3::ZERO);
            })
        };
        assert_picture(&picture(roof.with_flat_normals()), 1, |_| gray(slope));
        assert_picture(&picture(roof.with_smooth_normals(1.0)), 1, |_| gray(slope));
        assert_picture(&picture(roof.with_smooth_normals(2.0)), 1, |at| gray(1.0 + (slope - 1.0) * at.x.abs() / 16.0));
    }
}
