//! Images on meshes and billboards.

use super::*;

const CRISP: Sampling = Sampling { mipmaps: Mipmaps::None, ..Sampling::PIXELATED };

fn on_wall(subject: &mut Subject, image: &Image, sampling: Sampling) -> Image {
    let material = Material { sampling, ..Material::textured(image) };
    subject.see(FLAT, |space| drop(space.mesh(&wall(), Vec3::ZERO).material(&material)))
}

/// The texture coordinates of a point of the wall.
fn uv(at: Vec2) -> Vec2 {
    vec2(16.0 + at.x, 16.0 - at.y) / 32.0
}

#[test]
fn textures_and_colours_are_interpolated_in_perspective() {
    // A floor 8 below the eye, 32 wide, from 40 ahead at the top of its texture to 8 ahead.
    let place = Transform::at(vec3(0.0, -8.0, -8.0)).turned(Vec3::X, -FRAC_PI_2);
    let floor_uv = |at: Vec2| {
        let ahead = -128.0 / at.y;
        Some(vec2(at.x * ahead / 16.0 + 16.0, 40.0 - ahead) / 32.0)
            .filter(|uv| within(*uv, Vec2::splat(0.5), Vec2::splat(0.499)))
    };
    let material = Material { sampling: CRISP, ..Material::textured(&chart(8, 8)) };
    let mut painted = wall();
    painted.vertices_mut().iter_mut().for_each(|vertex| vertex.color = opaque(vertex.uv.extend(0.0)));
    for subject in &mut subjects() {
        let picture = subject.see(PERSPECTIVE, |space| drop(space.mesh(&wall(), place).material(&material)));
        assert_picture(&picture, 0, |at| {
            let texels = floor_uv(at).map(|uv| uv * 8.0).filter(|it| (it - it.round()).abs().min_element() > 0.01);
            texels.map(|it| texel(it.x as i32, it.y as i32))
        });
        let picture = subject.see(PERSPECTIVE, |space| drop(space.mesh(&painted, place)));
        assert_picture(&picture, 1, |at| floor_uv(at).map(|uv| opaque(uv.extend(0.0))));
    }
}

#[test]
fn textures_repeat_clamp_and_mirror_along_each_axis() {
    let wraps: [(Wrap, [i32; 8]); 3] = [
        (Wrap::Repeat, [0, 1, 2, 0, 1, 2, 0, 1]),
        (Wrap::Clamp, [0, 0, 0, 0, 1, 2, 2, 2]),
        (Wrap::Mirror, [2, 1, 0, 0, 1, 2, 2, 1]),
    ];
    // The wall shows eight texels each way, from three before the first.
    let transform = Affine2::from_scale_angle_translation(Vec2::splat(8.0 / 3.0), 0.0, Vec2::NEG_ONE);
    for subject in &mut subjects() {
        for ((across, columns), (down, rows)) in wraps.into_iter().flat_map(|across| wraps.map(|down| (across, down))) {
            let picture = on_wall(subject, &chart(3, 3), Sampling { wrap: [across, down], transform, ..CRISP });
            assert_picture(&picture, 0, |at| {
                texel(columns[(uv(at).x * 8.0) as usize], rows[(uv(at).y * 8.0) as usize])
            });
        }
    }
}

#[test]
fn the_bilinear_filter_mixes_neighbours_as_the_wrap_finds_them() {
    let corners = Image::from_fn(2, 2, |x, y| opaque(vec3(x as f32, y as f32, (x * y) as f32))).unwrap();
    let ramps: [(Wrap, Curve); 3] = [
        (Wrap::Clamp, |u| (u * 2.0 - 0.5).clamp(0.0, 1.0)),
        (Wrap::Mirror, |u| (u * 2.0 - 0.5).clamp(0.0, 1.0)),
        (Wrap::Repeat, |u| 1.0 - ((u * 2.0 - 0.5).abs() - 1.0).abs()),
    ];
    for subject in &mut subjects() {
        for (wrap, ramp) in ramps {
            let picture = on_wall(subject, &corners, Sampling::SMOOTH.wrap(wrap));
            assert_picture(&picture, 2, |at| opaque(uv(at).map(ramp).extend(uv(at).map(ramp).element_product())));
        }
    }
}

#[test]
fn the_mipmap_that_is_read_has_texels_about_a_pixel_in_size() {
    // Red is gone from the second mipmap on, green from the third, and blue from the fourth. Gone means a half.
    let stripes =
        Image::from_fn(64, 64, |x, _| opaque(Vec3::from_array([1, 2, 4].map(|bit| f32::from(x & bit == 0))))).unwrap();
    let level = |number: usize| Vec3::from_array([0, 1, 2].map(|channel| if channel < number { 0.5 } else { 1.0 }));
    // Texels to a pixel, and what shows of the first column.
    let cases = [
        (Mipmaps::None, 8.0, level(0)),
        (Mipmaps::Nearest, 0.5, level(0)),
        (Mipmaps::Nearest, 1.3, level(0)),
        (Mipmaps::Nearest, 1.6, level(1)),
        (Mipmaps::Nearest, 4.0, level(2)),
        (Mipmaps::Nearest, 7.0, level(3)),
        (Mipmaps::Nearest, 5000.0, level(3)),
        (Mipmaps::Blended, 2.0, level(1)),
        (Mipmaps::Blended, 8f32.sqrt(), level(1).midpoint(level(2))),
        (Mipmaps::None, 8.0, level(0)),
    ];
    for subject in &mut subjects() {
        for (mipmaps, step, expected) in cases {
            let transform = Affine2::from_scale_angle_translation(vec2(0.0, step / 2.0), 0.0, Vec2::X / 128.0);
            let picture = on_wall(subject, &stripes, Sampling { mipmaps, transform, ..CRISP });
            assert_picture(&picture, 1, |_| opaque(expected));
        }
    }
}

#[test]
fn mipmaps_of_any_size_have_the_same_bytes_everywhere() {
    let mut devices = challengers(&[1]);
    for (case, (width, height)) in (0..).zip([(64, 64), (37, 21), (1, 9), (100, 3), (255, 2)]) {
        let image = random_image(&mut Rng::with_seed(case), width, height, 0);
        for level in 0..=width.max(height).ilog2() {
            // One pixel for each texel of the level, along the axis that has fewer texels to a pixel too.
            let size = uvec2(width >> level, height >> level).max(UVec2::ONE);
            let place = Transform::IDENTITY.stretched(vec3(size.x as f32 / size.y as f32, 1.0, 1.0));
            let material = Material { sampling: Sampling::PIXELATED, ..Material::textured(&image) };
            assert_all_match(&mut devices, case, size.into(), Tolerance::None, &|canvas| {
                canvas.in_3d(&FLAT, |space| drop(space.mesh(&wall(), place).material(&material)));
            });
        }
    }
}

#[test]
fn a_texture_and_its_mipmaps_follow_their_image() {
    let far = Sampling { transform: Affine2::from_scale(Vec2::splat(999.0)), ..Sampling::PIXELATED };
    for subject in &mut subjects() {
        let image = solid(4, 4, RED);
        assert_picture(&on_wall(subject, &image, CRISP), 0, |_| RED);
        assert_picture(&on_wall(subject, &image, far), 0, |_| RED);
        image.lock(irect(2, 0, 2, 2)).unwrap().pixels_mut().fill(BLUE);
        assert_picture(&on_wall(subject, &image, CRISP), 0, |at| if at.min_element() > 0.0 { BLUE } else { RED });
        assert_picture(&on_wall(subject, &image, far), 1, |_| opaque(vec3(0.75, 0.0, 0.25)));
        paint(&mut *subject.device, &image, |canvas| drop(canvas.rect(rect(0.0, 2.0, 4.0, 2.0), GREEN)));
        assert_picture(&on_wall(subject, &image, far), 1, |_| opaque(vec3(0.25, 0.5, 0.25)));
    }
}

#[test]
fn a_surface_is_a_texture_as_it_was_before_the_pass() {
    let (half, quarter) = (panel(8.0, 16.0), panel(8.0, 8.0));
    let material = Material { sampling: CRISP, ..Material::DEFAULT };
    for subject in &mut subjects() {
        let screen = Image::new(32, 32).unwrap();
        let picture = subject.draw(32, 32, |canvas| {
            for (x, color) in [(-8.0, RED), (8.0, GREEN)] {
                canvas.draw_into(&screen, |canvas| {
                    canvas.clear(BLUE);
                    canvas.in_3d(&FLAT, |space| drop(space.mesh(&wall(), Vec3::Y * 16.0).tint(color)));
                });
                canvas.in_3d(&FLAT, |space| drop(space.mesh(&half, Vec3::X * x).material(&material).texture(&screen)));
            }
        });
        assert_picture(&picture, 0, |at| if at.y < 0.0 { BLUE } else { [RED, GREEN][usize::from(at.x > 0.0)] });

        paint(&mut *subject.device, &screen, |canvas| {
            canvas.clear(WHITE);
            for x in [-8.0, 8.0] {
                canvas
                    .in_3d(&FLAT, |space| drop(space.mesh(&quarter, Vec3::X * x).material(&material).texture(&screen)));
            }
        });
        for picture in [shown(&mut *subject.device, &screen), screen] {
            assert_picture(
                &picture,
                0,
                |at| if at.y.abs() > 8.0 { WHITE } else { [BLUE, GREEN][usize::from(at.y > 0.0)] },
            );
        }
    }
}

#[test]
fn billboards_face_the_camera_and_stand_among_meshes() {
    let sheet = chart(16, 16);
    let (first, second) = (sheet.region(irect(2, 3, 4, 8)), sheet.region(irect(9, 1, 4, 4)));
    let camera = Camera3d { position: Vec3::X * 16.0, ..PERSPECTIVE };
    for subject in &mut subjects() {
        // From there, -z is to the right.
        let picture = subject.see(camera, |space| {
            space.billboard(&first, Vec3::Z * 8.0, 16.0);
            space.billboard(&second, vec3(-16.0, 0.0, -16.0), 16.0).anchor(vec2(0.5, 1.0)).flip_x(true);
            space.mesh(&panel(40.0, 40.0), Transform::at(vec3(-1.0, 44.25, 0.0)).turned(Vec3::Y, FRAC_PI_2));
        });
        assert_picture(&picture, 0, |at| match at {
            _ if within(at, vec2(-8.0, 0.0), vec2(4.0, 8.0)) => {
                texel(2 + (at.x + 12.0) as i32 / 2, 3 + (8.0 - at.y) as i32 / 2)
            }
            _ if within(at, vec2(8.0, 2.0), vec2(4.0, 2.0)) => {
                texel(9 + (12.0 - at.x) as i32 / 2, 1 + (8.0 - at.y) as i32 / 2)
            }
            _ => white_if(at.y > 4.0),
        });

        // Seen from 60 degrees above, one that stays upright looks half as tall.
        let above = Camera3d { position: vec3(0.0, 3f32.sqrt(), 1.0) * 10.0, ..FLAT };
        let picture =
            subject.see(above, |space| drop(space.billboard(&solid(2, 2, WHITE), Vec3::ZERO, 16.0).upright()));
        assert_picture(&picture, 0, |at| white_if(within(at, Vec2::ZERO, vec2(8.0, 4.0))));
    }
}
