//! Which parts of meshes show.

use super::*;

#[test]
fn winding_and_cull_choose_the_sides_that_show() {
    let (square, turned) = (panel(4.0, 4.0), Transform::at(Vec3::X * 8.0).turned(Vec3::Y, 2.0 * FRAC_PI_2));
    // Whether the side that is counter-clockwise as seen shows, and the other.
    let cases = [
        (Cull::Back, Winding::OfCamera, [true, false]),
        (Cull::Back, Winding::CounterClockwise, [true, false]),
        (Cull::Back, Winding::Clockwise, [false, true]),
        (Cull::Front, Winding::OfCamera, [false, true]),
        (Cull::Front, Winding::Clockwise, [true, false]),
        (Cull::None, Winding::OfCamera, [true, true]),
    ];
    for subject in &mut subjects() {
        for ((cull, winding, expected), wireframe) in cases.into_iter().flat_map(|case| [(case, false), (case, true)]) {
            let material = Material { cull, winding, wireframe, ..Material::DEFAULT };
            let picture = subject.see(PERSPECTIVE, |space| {
                space.mesh(&square, Vec3::X * -8.0).material(&material).tint(RED);
                space.mesh(&square, turned).material(&material).tint(GREEN);
                let mirrored = Transform::at(Vec3::Y * 10.0).stretched(vec3(-1.0, 1.0, 1.0));
                space.mesh(&square, mirrored).material(&material).tint(BLUE);
            });
            let shows = [RED, GREEN, BLUE].map(|color| count(&picture, color) > 0);
            assert_eq!(shows, [expected[0], expected[1], expected[0]], "{material:?}");
        }
    }
}

#[test]
fn whole_meshes_out_of_view_are_culled_and_those_that_peep_in_are_not() {
    let (cube, mut list) = (Mesh::cube(2.0), DrawList::new());
    let beside = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y];
    list.record(&Image::new(32, 32).unwrap(), Moment::default(), |canvas| {
        canvas.in_3d(&PERSPECTIVE, |space| {
            for place in beside.map(|way| way * 19.2).into_iter().chain([Vec3::Z * 16.1, Vec3::Z * -85.1]) {
                assert!(!space.sees(cube.bounds(), place));
                space.mesh(&cube, place);
            }
        });
    });
    assert_eq!(list.passes().count(), 0);
    for subject in &mut subjects() {
        let picture = subject.see(FLAT, |space| beside.iter().for_each(|way| drop(space.mesh(&cube, way * 16.0))));
        let peeps = |at: Vec2| at.abs().max_element() > 15.0 && at.abs().min_element() < 1.0;
        assert_picture(&picture, 0, |at| white_if(peeps(at)));
    }
}

#[test]
fn triangles_lines_and_points_are_cut_at_the_near_and_far_planes() {
    // A floor 4 below the eye that runs from behind it, and shows from 8 ahead to 32.
    let camera = PERSPECTIVE.range(8.0, 32.0);
    let floor = Mesh::plane(Vec2::splat(4000.0), 1);
    let dot = Mesh::new(Topology::PointList, [Vertex::default()]).unwrap();
    let ends = [(vec3(4.0, 0.0, 24.0), Color::BLACK), (vec3(4.0, 0.0, -24.0), Color::WHITE)];
    let line = Mesh::new(Topology::LineList, ends.map(|(at, color)| Vertex::at(at).color(color))).unwrap();
    let wide = Material { width: 2.0, ..Material::DEFAULT };
    for subject in &mut subjects() {
        let picture = subject.see(camera, |space| drop(space.mesh(&floor, Vec3::Y * -4.0)));
        assert_picture(&picture, 0, |at| white_if((-8.0..-2.0).contains(&at.y)));

        let picture = subject.see(camera, |space| drop(space.mesh(&line, Vec3::ZERO).material(&wide)));
        let shade = |at: Vec2| gray((64.0 / at.x + 8.0) / 48.0);
        assert_picture(&picture, 1, |at| if within(at, vec2(5.0, 0.0), vec2(3.0, 1.0)) { shade(at) } else { CLEAR });

        for (z, shows) in [(20.0, false), (8.1, false), (7.9, true), (-15.9, true), (-16.1, false)] {
            for (camera, mesh) in [camera, camera.orthographic(32.0)]
                .into_iter()
                .flat_map(|it| [(it, &dot), (it, &wall())].map(|(it, mesh)| (it, mesh.clone())))
            {
                let picture = subject.see(camera, |space| drop(space.mesh(&mesh, Vec3::Z * z)));
                assert_eq!(count(&picture, WHITE) > 0, shows, "{mesh:?} at {z}");
            }
        }
    }
}

#[test]
fn what_reaches_far_past_the_four_sides_is_cut_without_bending() {
    for subject in &mut subjects() {
        for reach in [40.0, 3000.0, 100_000.0] {
            // Only its side along y = x / 2 is in view.
            let corners = vertices(&[(-reach, -reach / 2.0), (reach, reach / 2.0), (-reach, reach * 2.0)]);
            let triangle = Mesh::new(Topology::TriangleList, corners).unwrap();
            let picture = subject.see(PERSPECTIVE, |space| drop(space.mesh(&triangle, Vec3::ZERO)));
            assert_outline(&picture, 0.0, |at| at.y - at.x / 2.0);

            let picture = subject.see(PERSPECTIVE, |space| {
                space.line(vec3(-reach, -reach / 2.0, 0.0), vec3(reach, reach / 2.0, 0.0), WHITE);
                space.line(vec3(3.5, reach, 0.0), vec3(3.5, -reach, 0.0), WHITE);
            });
            assert_picture(&picture, 0, |at| white_if((at.y - at.x / 2.0).abs() < 0.5 || at.x == 3.5));
        }
    }
}

#[test]
fn the_nearest_surface_shows_and_the_later_of_two_that_tie() {
    let (wall, leaning) = (panel(40.0, 40.0), Transform::IDENTITY.turned(Vec3::Y, 0.3));
    let decal = Material { depth_bias: 0.001, ..Material::DEFAULT };
    for subject in &mut subjects() {
        for camera in [PERSPECTIVE, FLAT] {
            let mut crossed = [(leaning, RED), (Transform::IDENTITY, GREEN)];
            for _ in 0..2 {
                crossed.reverse();
                let picture = subject.see(camera, |space| {
                    crossed.iter().for_each(|&(place, color)| drop(space.mesh(&wall, place).tint(color)));
                });
                assert_picture(&picture, 0, |at| if at.x < 0.0 { RED } else { GREEN });
            }
            for (first, expected) in [(&Material::DEFAULT, GREEN), (&decal, RED)] {
                let picture = subject.see(camera, |space| {
                    space.ambient(Color::WHITE);
                    space.mesh(&wall, leaning).material(first).tint(RED).shading(Shading::Unlit);
                    space.mesh(&wall, leaning).tint(GREEN).shading(Shading::PerPixel);
                });
                assert_picture(&picture, 0, |_| expected);
            }
        }
        // The default range tells apart what is 500 and 501 away.
        let picture = subject.see(PERSPECTIVE.range(0.1, 1000.0), |space| {
            space.mesh(&wall, Transform::at(Vec3::Z * -484.0).scaled(20.0)).tint(RED);
            space.mesh(&wall, Transform::at(Vec3::Z * -485.0).scaled(20.0)).tint(GREEN);
        });
        assert_picture(&picture, 0, |_| RED);
    }
}

#[test]
fn a_wireframe_has_the_sides_of_each_triangle_and_nothing_between() {
    let square = panel(10.5, 10.5);
    for subject in &mut subjects() {
        let picture = subject.see(PERSPECTIVE, |space| drop(space.mesh(&square, Vec3::ZERO).wireframe(true)));
        assert_picture(&picture, 0, |at| {
            let (reach, is_corner) = (at.abs().max_element(), at.abs() == Vec2::splat(10.5));
            (!is_corner).then_some(white_if(reach == 10.5 || reach < 10.5 && at.x == at.y))
        });
    }
}

#[test]
fn shared_sides_leave_no_crack_and_draw_no_pixel_twice() {
    let once = Material { transparency: Transparency::Add, cull: Cull::None, ..Material::colored(Argb(0xff40_4040)) };
    for subject in &mut subjects() {
        for seed in seeds(40) {
            let rng = &mut Rng::with_seed(seed);
            let mut picture = |camera: Camera3d, mesh: &Mesh, place: Transform| {
                subject.draw(64, 64, |canvas| {
                    canvas.clear(Color::BLACK);
                    canvas.in_3d(&camera, |space| drop(space.mesh(mesh, place).material(&once)));
                })
            };
            // A sheet whose corners are often on the very centres of pixels.
            let mut sheet = Mesh::plane(Vec2::splat(40.0), 10);
            for Vertex { position, .. } in sheet.vertices_mut() {
                let shift = point(rng, -0.8, 0.8);
                let shift = if seed % 2 == 0 { (shift * 4.0).round() / 4.0 } else { shift };
                *position = (vec2(position.x, position.z) + shift).extend(0.0);
            }
            assert_picture(&picture(FLAT, &sheet, Transform::IDENTITY), 0, |_| Argb(0xff40_4040));

            // From inside a closed shape, whose triangles cross the near plane and reach far past the sides.
            let room = [Mesh::cube(9.0), Mesh::sphere(6.0, 5), Mesh::sphere(6.0, 24)][seed as usize % 3].clone();
            let place = Transform::at(point(rng, -2.0, 2.0).extend(16.0))
                .turned(point(rng, -1.0, 1.0).extend(0.3), seed as f32);
            let camera = PERSPECTIVE.perspective(between(rng, 0.5, 2.4)).range([0.2, 0.001][seed as usize % 2], 50.0);
            assert_picture(&picture(camera, &room, place), 1, |_| Argb(0xff40_4040));
        }
    }
}

#[test]
fn blended_meshes_are_drawn_last_and_from_far_to_near() {
    let (wall, half) = (wall(), |color: Color| color.with_alpha(0.5));
    let mut layers =
        [(3.0, half(Color::RED)), (2.0, half(Color::GREEN)), (1.0, Color::BLUE), (0.0, half(Color::WHITE))];
    for subject in &mut subjects() {
        for seed in 0..8 {
            Rng::with_seed(seed).shuffle(&mut layers);
            let picture = subject.see(FLAT, |space| {
                layers.iter().for_each(|&(z, color)| drop(space.mesh(&wall, Vec3::Z * z).tint(color)));
            });
            assert_picture(&picture, 1, |_| opaque(vec3(0.5, 0.25, 0.25)));
        }
        // Of one mesh, the back goes first, whatever the order of its triangles.
        let glass = Material { cull: Cull::None, ..Material::colored(half(Color::WHITE)) };
        let mut cube = Mesh::cuboid(vec3(40.0, 40.0, 4.0));
        cube.vertices_mut().iter_mut().for_each(|it| it.color = if it.position.z > 0.0 { RED } else { GREEN });
        for (turn, expected) in [(0.0, vec3(0.5, 0.25, 0.25)), (2.0 * FRAC_PI_2, vec3(0.25, 0.5, 0.25))] {
            let picture = subject.see(FLAT, |space| {
                space.mesh(&cube, Transform::IDENTITY.turned(Vec3::Y, turn)).material(&glass);
                space.mesh(&wall, Vec3::Z * -9.0).tint(BLUE);
            });
            assert_picture(&picture, 1, |_| opaque(expected));
        }
    }
}

#[test]
fn each_transparency_does_its_own_sum() {
    let (behind, color) = (vec3(0.2, 0.4, 0.8), vec3(1.0, 0.5, 0.25));
    let cases = [
        (Transparency::Opaque, color),
        (Transparency::Blend, color * 0.6 + behind * 0.4),
        (Transparency::Add, color * 0.6 + behind),
        (Transparency::Multiply, behind * (color * 0.6 + 0.4)),
    ];
    for subject in &mut subjects() {
        for (transparency, expected) in cases {
            let material = Material { transparency, ..Material::colored(Color::rgba(color.x, color.y, color.z, 0.6)) };
            let picture = subject.draw(32, 32, |canvas| {
                canvas.clear(opaque(behind));
                canvas.in_3d(&FLAT, |space| drop(space.mesh(&wall(), Vec3::ZERO).material(&material)));
            });
            assert_picture(&picture, 1, |_| opaque(expected));
        }
    }
}

#[test]
fn a_cut_out_is_opaque_where_it_has_enough_alpha_and_hides_nothing_elsewhere() {
    let fading = Image::from_fn(32, 1, |x, _| Argb::new(x as u8 * 8, 255, 0, 0)).unwrap();
    for subject in &mut subjects() {
        // The least alpha, the tint's alpha, and the first column that has enough.
        for (least, alpha, first) in [(0.5, 1.0, 16.0), (64.0 / 255.0, 1.0, 8.0), (0.31, 0.5, 20.0)] {
            let transparency = Transparency::Cutout(least);
            let fence = Material { transparency, sampling: Sampling::PIXELATED, ..Material::textured(&fading) };
            let picture = subject.see(FLAT, |space| {
                space.mesh(&wall(), Vec3::Z).material(&fence).tint(Color::WHITE.with_alpha(alpha));
                space.mesh(&wall(), Vec3::ZERO).material(&Material { texture: None, ..fence.clone() }).tint(GREEN);
            });
            assert_picture(&picture, 0, |at| if at.x + 16.0 > first { RED } else { GREEN });
        }
    }
}
