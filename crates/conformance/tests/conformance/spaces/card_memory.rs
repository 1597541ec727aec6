//! What spaces cost a graphics card, and what happens at its limits and when it is lost.

use super::random::{sculptor, waves};
use super::*;
use crate::card_memory::{cost, smallest};
use backbuffer_cpu::CpuDevice;

/// The bytes of one instance, and of the stage and one finish.
const INSTANCE: u64 = 192;
const STAGE: u64 = 2048 + 256;

fn cost_of(subject: &mut Subject, target: &Image, draws: impl FnOnce(&mut Space)) -> (u64, u64) {
    cost(subject, target, |canvas| canvas.in_3d(&PERSPECTIVE, draws))
}

#[test]
fn runs_of_instances_lines_and_billboards_take_one_call() {
    let (cube, sheet, target) = (Mesh::cube(1.0), chart(16, 16), Image::new(32, 32).unwrap());
    let two_sided = Material { cull: Cull::None, ..Material::DEFAULT };
    type Draw<'a> = &'a dyn Fn(&mut Space, Vec3);
    let runs: [Draw; 7] = [
        &|space, at| drop(space.mesh(&cube, at).tint(opaque(at))),
        &|space, at| drop(space.mesh(&cube, at).material(&Material::colored(opaque(at)))),
        &|space, at| drop(space.mesh(&cube, at).material(&two_sided)),
        &|space, at| drop(space.mesh(&cube, at).material(&two_sided).tint(Color::RED.with_alpha(0.5))),
        &|space, at| drop(space.mesh(&cube, at).material(&two_sided).wireframe(true)),
        &|space, at| space.line(at, -at, opaque(at)),
        &|space, at| drop(space.billboard(&sheet.region(irect(at.x.abs() as i32, 0, 4, 4)), at, 1.0)),
    ];
    for subject in &mut gpus(|_| {}) {
        for run in runs {
            let (calls, _) = cost_of(subject, &target, |space| {
                let rng = &mut Rng::with_seed(1);
                space.light(Light::directional(Vec3::NEG_Z, Color::WHITE));
                (0..500).for_each(|_| run(space, point(rng, -9.0, 9.0).extend(rng.f32())));
            });
            assert_eq!(calls, 1);
        }
    }
}

#[test]
fn only_what_changes_is_uploaded_again() {
    let target = Image::new(32, 32).unwrap();
    for subject in &mut gpus(|_| {}) {
        let (mut mesh, image, surface) = (Mesh::plane(Vec2::ONE, 10), solid(64, 64, RED), Image::new(64, 64).unwrap());
        let (of_vertices, of_indices) = (121 * size_of::<Vertex>() as u64, 600 * size_of::<u16>() as u64);
        let bytes = |subject: &mut Subject, mesh: &Mesh, image: &Image| {
            cost_of(subject, &target, |space| drop(space.mesh(mesh, Vec3::ZERO).texture(image))).1 - INSTANCE - STAGE
        };
        assert_eq!(bytes(subject, &mesh, &image), of_vertices + of_indices + 64 * 64 * 4);
        assert_eq!(bytes(subject, &mesh, &image), 0);
        mesh.vertices_mut()[0].color = BLUE;
        assert_eq!(bytes(subject, &mesh, &image), of_vertices);
        image.lock(irect(9, 9, 3, 2)).unwrap().pixels_mut().fill(BLUE);
        assert_eq!(bytes(subject, &mesh, &image), 24);
        // A surface never leaves the card.
        paint(&mut *subject.device, &surface, |canvas| canvas.clear(GREEN));
        assert_eq!(bytes(subject, &mesh, &surface), 0);
    }
}

#[test]
fn memory_is_reused_and_given_back() {
    let target = Image::new(32, 32).unwrap();
    for subject in &mut gpus(|_| {}) {
        let mut bytes = |draws: &dyn Fn(&mut Space)| {
            cost_of(subject, &target, draws);
            subject.device.counters().texture_bytes
        };
        let (at_first, with_depths) = (bytes(&|_| {}), bytes(&|space| drop(space.mesh(&wall(), Vec3::ZERO))));
        assert_eq!(with_depths, at_first + 32 * 32 * 4);
        let image = solid(4, 4, RED);
        let textured = bytes(&|space| drop(space.mesh(&wall(), Vec3::ZERO).texture(&image)));
        assert_eq!(textured, with_depths + (16 + 4 + 1) * 4);

        // Points are in textures, so their memory is counted.
        let mut points = Mesh::new(Topology::PointList, vec![Vertex::default(); 1000]).unwrap();
        let mut frame = |_| {
            points.vertices_mut()[0].position.x += 0.1;
            bytes(&|space| drop(space.mesh(&points, Vec3::ZERO))) - textured
        };
        let (one, most) = (frame(0), (0..50).map(frame).max().unwrap());
        // The journal keeps the frame before.
        assert!(one >= 64_000 && most < 2 * one, "{one} and then {most} bytes");
        drop((image, points));
        assert_eq!((0..34).map(|_| bytes(&|_| {})).last(), Some(at_first));
    }
}

#[test]
fn meshes_instances_and_materials_past_the_buffer_limit_draw_in_order() {
    let (mut devices, dot) = (gpus(smallest), panel(0.5, 0.5));
    let (sphere, image) = (Mesh::sphere(12.0, 200), waves(64, 64, false));
    assert!(size_of_val(sphere.vertices()) > 512 << 10);
    assert_all_match(&mut devices, 0, (100, 100), Tolerance::Meshes, &|canvas| {
        canvas.in_3d(&FLAT, |space| {
            space.light(Light::point(vec3(9.0, 9.0, 20.0), Color::WHITE));
            space.mesh(&sphere, Vec3::X * 8.0).texture(&image);
            space.mesh(&sphere, Vec3::X * -8.0).texture(&image).shading(Shading::Flat);
        });
    });
    assert_all_match(&mut devices, 1, (32, 32), Tolerance::None, &|canvas| {
        let rng = &mut Rng::with_seed(3);
        for draws in [2035, 1, 3000, 6000] {
            canvas.in_3d(&FLAT, |space| {
                space.light(Light::directional(Vec3::NEG_Z, Color::WHITE));
                for _ in 0..draws {
                    let (at, color) = (point(rng, -16.0, 16.0).floor() + 0.5, Argb(rng.u32(..) | 0xff00_0000));
                    // Each glow needs a call of its own, and no tint does.
                    let (emissive, tint) = if draws < 6000 { (color, gray(0.0)) } else { (gray(0.0), color) };
                    space
                        .mesh(&dot, at.extend(0.0))
                        .material(&Material {
                            emissive: emissive.into(),
                            ambient: Some(Color::BLACK),
                            ..Material::DEFAULT
                        })
                        .tint(tint);
                }
            });
        }
    });
}

#[test]
fn images_past_the_texture_limit_keep_their_texels_and_have_mipmaps() {
    let mut devices = gpus(smallest);
    let (noise, smooth) = (random_image(&mut Rng::with_seed(4), 4096, 32, 0), waves(20_000, 200, false));
    let mut check = |case: u64, image: &Image, step: f32, sampling: Sampling, tolerance: Tolerance| {
        // The wall shows the image's last corner in its middle.
        let size = 32.0 * step / image.size();
        let transform = Affine2::from_scale_angle_translation(size, 0.0, 1.0 - size / 2.0);
        let material = Material { sampling: Sampling { transform, ..sampling }, ..Material::textured(image) };
        assert_all_match(&mut devices, case, (32, 32), tolerance, &|canvas| {
            canvas.in_3d(&FLAT, |space| drop(space.mesh(&wall(), Vec3::ZERO).material(&material)));
        });
    };
    for (case, wrap) in (0..).zip([Wrap::Repeat, Wrap::Clamp, Wrap::Mirror]) {
        for step in [0.5, 1.0, 2.0, 8.0] {
            check(case, &noise, step, Sampling::PIXELATED.wrap(wrap), Tolerance::Blends(1));
        }
        check(case, &noise, 0.25, Sampling::SMOOTH.wrap(wrap), Tolerance::Meshes);
        check(
            case,
            &noise,
            3.0,
            Sampling { mipmaps: Mipmaps::None, ..Sampling::PIXELATED.wrap(wrap) },
            Tolerance::None,
        );
    }
    for step in [1.0, 3.0, 200.0] {
        check(3, &smooth, step, Sampling { mipmaps: Mipmaps::Blended, ..Sampling::SMOOTH }, Tolerance::Blends(6));
    }
}

#[test]
fn targets_past_the_texture_limit_are_drawn_on_and_from() {
    let mut devices = gpus(smallest);
    let (cube, image) = (Mesh::cube(14.0), waves(64, 64, false));
    for (size, case) in [(2100, 60), (60, 2100)].into_iter().zip(0..) {
        let seam = Rect::new(uvec2(size.0, size.1).as_vec2() - 80.0, Vec2::splat(80.0));
        assert_all_match(&mut devices, case, size, Tolerance::Blends(2), &|canvas| {
            let surface = Image::new(size.0, size.1).unwrap();
            canvas.draw_into(&surface, |canvas| {
                canvas.clear(BLUE);
                canvas.viewport(seam);
                canvas.in_3d(&FLAT, |space| {
                    space.mesh(&cube, Vec3::ZERO).texture(&image);
                    space.mesh(&wall(), vec3(16.0, 16.0, 0.0)).tint(RED);
                    space.line(vec3(-14.0, -11.0, 9.0), vec3(14.0, -11.0, 9.0), GREEN);
                });
            });
            canvas.in_3d(&FLAT, |space| drop(space.billboard(&surface, Vec3::ZERO, 32.0).flip_x(true)));
        });
    }
}

#[test]
fn spaces_on_surfaces_outlive_a_lost_card() {
    let step = |device: &mut dyn Device, [surface, copy]: &[Image; 2], seed: u64| {
        paint(device, surface, |canvas| {
            let mut sculptor = sculptor(seed, 0.0);
            canvas.in_3d(&Camera3d::default(), |space| {
                (0..4).for_each(|_| drop(space.mesh(&sculptor.mesh(), sculptor.transform()).texture(copy)));
            });
            canvas.draw_into(copy, |canvas| canvas.in_3d(&FLAT, |space| drop(space.billboard(surface, Vec3::X, 30.0))));
        });
    };
    for adapter in adapters() {
        let [expected, actual] = [(); 2].map(|_| [waves(64, 64, false), waves(64, 64, false)]);
        let steps = |device: &mut dyn Device, seeds: std::ops::Range<u64>| {
            for seed in seeds {
                step(&mut ReferenceDevice, &expected, seed);
                step(device, &actual, seed);
            }
        };
        let mut doomed = gpu(&adapter, |_| {});
        steps(&mut doomed, 0..3);
        assert_eq!(doomed.failure(), None);
        doomed.lose();
        steps(&mut doomed, 3..5);
        assert!(doomed.failure().unwrap().contains("lost"));
        steps(&mut CpuDevice::default(), 5..6);
        let mut heir = Subject::new(gpu(&adapter, |_| {}));
        steps(&mut *heir.device, 6..7);
        heir.assert_shows(&actual[0], &expected[0], Tolerance::Meshes, 0);
        assert_eq!(actual[1].pixels(), expected[1].pixels());
    }
}
