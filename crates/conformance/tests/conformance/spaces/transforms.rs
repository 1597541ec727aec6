//! From a mesh's own space to the target.

use super::*;

#[test]
fn meshes_are_scaled_turned_and_moved_inside_their_parents() {
    let square = panel(1.0, 1.0);
    let parent = Transform::at(vec3(4.0, -6.0, 0.0)).turned(Vec3::Z, FRAC_PI_2).scaled(2.0);
    let child = Transform::at(vec3(5.0, 1.0, 0.0)).stretched(vec3(3.0, 1.0, 1.0));
    for subject in &mut subjects() {
        let picture = subject.see(FLAT, |space| {
            space.within(parent, |space| {
                space.mesh(&square, child).tint(RED);
                space.within(Vec3::Y * 4.0, |space| drop(space.mesh(&square, Vec3::NEG_X).tint(GREEN)));
            });
            space.mesh(&square, vec3(-12.0, 12.0, 0.0)).tint(BLUE);
        });
        let boxes = [(2.0, 4.0, 2.0, 6.0, RED), (-4.0, -8.0, 2.0, 2.0, GREEN), (-12.0, 12.0, 1.0, 1.0, BLUE)];
        assert_picture(&picture, 0, |at| {
            boxes.iter().find(|it| within(at, vec2(it.0, it.1), vec2(it.2, it.3))).map_or(CLEAR, |it| it.4)
        });
    }
}

#[test]
fn each_of_many_instances_has_its_own_place_and_tint() {
    let dot = panel(0.5, 0.5);
    for subject in &mut subjects() {
        let picture = subject.see(PERSPECTIVE, |space| {
            for (x, y, color) in pixels(&chart(32, 32)) {
                space.mesh(&dot, vec3(x as f32 - 15.5, 15.5 - y as f32, 0.0)).tint(color);
            }
        });
        assert_eq!(picture.pixels(), chart(32, 32).pixels());
    }
}

#[test]
fn normals_stay_square_to_a_surface_under_uneven_and_negative_scale() {
    // In the plane z = -x, whose normal is (1, 0, 1).
    let mut ramp = panel(8.0, 16.0);
    for vertex in ramp.vertices_mut() {
        (vertex.position.z, vertex.normal) = (-vertex.position.x, vec3(1.0, 0.0, 1.0));
    }
    // The scale, and the normal of the plane that it makes.
    let cases = [
        (vec3(1.0, 1.0, 1.0), vec3(1.0, 0.0, 1.0)),
        (vec3(2.0, 1.0, 0.5), vec3(1.0, 0.0, 4.0)),
        (vec3(-2.0, 1.0, 1.0), vec3(-1.0, 0.0, 2.0)),
        (vec3(-1.0, -3.0, 0.5), vec3(-1.0, 0.0, 2.0)),
        (vec3(1.0, -1.0, 1.5), vec3(3.0, 0.0, 2.0)),
        (vec3(1.0, 1.0, 0.0), Vec3::Z),
    ];
    let to_light = vec3(0.6, 0.0, 0.8);
    for subject in &mut subjects() {
        for (scale, normal) in cases {
            for shading in [Shading::Flat, Shading::PerVertex, Shading::PerPixel] {
                let picture = subject.see(FLAT, |space| {
                    space.ambient(Color::BLACK);
                    space.light(Light::directional(-to_light, Color::WHITE));
                    space.mesh(&ramp, Transform::IDENTITY.stretched(scale)).shading(shading);
                });
                assert_picture(&picture, 1, |at| (at.x.abs() < 8.0).then(|| gray(normal.normalize().dot(to_light))));
            }
        }
    }
}

#[test]
fn perspective_shrinks_with_distance_in_either_handedness() {
    let square = panel(4.0, 2.0);
    let left = |camera: Camera3d| Camera3d { position: -camera.position, ..camera.left_handed() };
    // The camera, a z, and how large things look there.
    let cases = [
        (PERSPECTIVE, -16.0, 0.5),
        (PERSPECTIVE, 8.0, 2.0),
        (left(PERSPECTIVE), 16.0, 0.5),
        (left(PERSPECTIVE), -8.0, 2.0),
        (PERSPECTIVE.perspective(2.0 * 0.5f32.atan()), 0.0, 2.0),
        (PERSPECTIVE.range(1.0, f32::INFINITY), -16.0, 0.5),
        (FLAT, -16.0, 1.0),
        (left(FLAT).orthographic(16.0), 16.0, 2.0),
    ];
    for subject in &mut subjects() {
        for (camera, z, zoom) in cases {
            // The square faces +z, and a left-handed camera is on the other side of it.
            let turn = if camera.handedness == Handedness::Left { 2.0 * FRAC_PI_2 } else { 0.0 };
            let picture = subject.draw(48, 32, |canvas| {
                canvas.in_3d(&camera, |space| {
                    space.mesh(&square, Transform::at(vec3(6.0, 4.0, z)).turned(Vec3::Y, turn));
                    space.mesh(&square, Transform::at(vec3(-6.0, 0.0, z)).turned(Vec3::Y, turn + 2.0 * FRAC_PI_2));
                });
            });
            assert_picture(&picture, 0, |at| white_if(within(at / zoom, vec2(6.0, 4.0), vec2(4.0, 2.0))));
        }
    }
}

#[test]
fn a_picking_ray_hits_what_its_pixel_shows() {
    let cube = Mesh::cube(8.0);
    let things = [
        (Transform::at(vec3(-3.0, 1.0, 0.0)).turned(vec3(1.0, 2.0, 0.5), 0.7), RED),
        (Transform::at(vec3(3.0, -2.0, 1.0)).turned(Vec3::Y, 0.4).stretched(vec3(1.5, -0.7, 1.0)), GREEN),
    ];
    let cameras = [PERSPECTIVE, FLAT, PERSPECTIVE.left_handed(), FLAT.left_handed()];
    for subject in &mut subjects() {
        for camera in cameras.map(|camera| Camera3d { position: vec3(5.0, 7.0, 12.0), ..camera }) {
            let picture = subject.see(camera, |space| {
                things.iter().for_each(|&(place, color)| drop(space.mesh(&cube, place).tint(color)));
            });
            let picked = |at: Vec2| {
                let ray = camera.ray(vec2(16.0 + at.x, 16.0 - at.y), picture.size());
                let hit = |&(place, color): &(Transform, Argb)| {
                    Some((cube.hit(ray.transformed(place.matrix().inverse()))?, color))
                };
                things.iter().filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(CLEAR, |it| it.1)
            };
            let is_sure =
                |at: Vec2| [Vec2::X, Vec2::Y].iter().all(|step| picked(at + step * 0.02) == picked(at - step * 0.02));
            assert!(count(&picture, RED) > 20 && count(&picture, GREEN) > 20);
            assert_picture(&picture, 0, |at| is_sure(at).then(|| picked(at)));
        }
    }
}

#[test]
fn viewports_frame_a_space_and_clips_only_cut_it() {
    let (square, backdrop) = (panel(8.0, 8.0), panel(500.0, 500.0));
    let scene = |canvas: &mut Canvas, color: Argb| {
        canvas.in_3d(&PERSPECTIVE, |space| {
            space.mesh(&square, Vec3::ZERO).tint(color);
            space.mesh(&backdrop, Vec3::NEG_Z);
        });
    };
    for subject in &mut subjects() {
        let picture = subject.draw(11, 5, |canvas| {
            canvas.scoped(|canvas| {
                canvas.viewport(rect(-1.0, 1.0, 6.0, 4.0));
                scene(canvas, RED);
            });
            canvas.viewport(rect(6.0, 0.0, 4.0, 4.0));
            canvas.clip(rect(0.0, 0.0, 2.0, 3.0));
            scene(canvas, GREEN);
        });
        assert_eq!(sketch(&picture), "......##... #####.#g... #rr##.#g... #rr##...... #####......");
    }
}

#[test]
fn a_space_takes_its_turn_among_other_draws_with_a_fresh_depth_buffer() {
    let dot = panel(32.0, 16.0);
    // It covers two pixels from `x` on.
    let space_at = |canvas: &mut Canvas, x: f32, z: f32, color: Argb| {
        canvas.in_3d(&FLAT, |space| drop(space.mesh(&dot, vec3((x - 3.0) * 32.0, 0.0, z)).tint(color)));
    };
    for subject in &mut subjects() {
        let picture = subject.draw(8, 1, |canvas| {
            canvas.clear(BLUE);
            space_at(canvas, 1.0, 5.0, RED);
            space_at(canvas, 2.0, -5.0, GREEN);
            canvas.rect(rect(3.0, 0.0, 3.0, 1.0), WHITE);
            space_at(canvas, 5.0, -9.0, RED);
            canvas.rect(rect(6.0, 0.0, 1.0, 1.0), Argb(0xffff_ff00)).blend(Blend::Difference);
            canvas.sprite(&solid(1, 1, WHITE), Vec2::ZERO);
        });
        assert_eq!(sketch(&picture), "#rg##rgb");
    }
}
