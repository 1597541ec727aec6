//! Random spaces beside the reference, bit for bit. The conformance suite has what graphics cards must pass too.

use crate::oracle::*;
use backbuffer_conformance::{Sculptor, between, random_image};
use backbuffer_draw::*;
use backbuffer_geom::*;
use fastrand::Rng;

fn random_spaces(seed_count: u64, thread_counts: &[usize], largest: u32, draws: usize, madness: f32) {
    let mut devices = devices(thread_counts);
    for seed in seeds(seed_count) {
        let mut rng = Rng::with_seed(seed);
        let (size, draws) = ((rng.u32(1..=largest), rng.u32(1..=largest)), rng.usize(1..=draws));
        assert_identical(&mut devices, seed, size, |canvas, _| {
            let mut sculptor = Sculptor::new(seed, madness);
            (0..1 + seed % 2).for_each(|_| sculptor.draw(canvas, draws));
        });
    }
}

#[test]
fn small_spaces_match_the_reference() {
    random_spaces(200, &[1], 150, 10, 0.0);
}

#[test]
fn large_spaces_match_the_reference_at_every_thread_count() {
    random_spaces(4, &[2, 3, 8], 500, 120, 0.0);
}

#[test]
fn nan_infinite_and_enormous_numbers_match_the_reference() {
    random_spaces(200, &[1], 100, 10, 0.003);
    random_spaces(200, &[1], 100, 10, 0.04);
}

#[test]
fn the_widest_and_tallest_targets_match_the_reference() {
    for (seed, size) in seeds(6).zip([(Image::MAX_SIDE, 3), (2, Image::MAX_SIDE)].into_iter().cycle()) {
        assert_identical(&mut devices(&[1]), seed, size, |canvas, _| {
            let mut sculptor = Sculptor::new(seed, 0.0);
            let camera = Camera3d::default().perspective(if size.0 > size.1 { 1e-4 } else { 0.8 });
            canvas.in_3d(&camera, |space| sculptor.fill(space, 8));
        });
    }
}

#[test]
fn depth_lasts_through_more_triangles_and_materials_than_are_held_at_once() {
    let mut sculptor = Sculptor::new(3, 0.0);
    let mesh = std::iter::repeat_with(|| sculptor.mesh()).find(|mesh| mesh.triangles().len() > 3000).unwrap();
    assert_identical(&mut devices(&[2]), 0, (100, 40), |canvas, _| {
        let mut sculptor = Sculptor::new(4, 0.0);
        canvas.clear(Color::BLUE);
        canvas.in_3d(&Camera3d::default(), |space| {
            for number in 0..150 {
                let material = Material { cull: Cull::None, ..Material::colored(Color::hex(number * 0x01_1d33)) };
                space.mesh(&mesh, sculptor.transform()).material(&material).shading(Shading::Unlit);
            }
        });
    });
}

#[test]
fn a_target_is_read_as_it_was_before_the_pass() {
    assert_identical(&mut devices(&[1]), 0, (90, 70), |canvas, target| {
        for shift in [-1.0, 1.0] {
            canvas.in_3d(&Camera3d::default(), |space| drop(space.billboard(target, vec3(shift, 0.0, 0.0), 3.0)));
            canvas.sprite(target, vec2(45.0 + 20.0 * shift, 20.0)).scale(0.3).rotation(shift);
        }
    });
}

#[test]
fn large_textured_faces_that_hide_and_cut_each_other_match_the_reference() {
    let mut devices = devices(&[1]);
    let (cube, floor) = (Mesh::cube(2.0), Mesh::plane(Vec2::splat(60.0), 2));
    for seed in seeds(30) {
        let texture = random_image(&mut Rng::with_seed(seed), [64, 37][seed as usize % 2], 64, 0);
        assert_identical(&mut devices, seed, (260, 170), |canvas, _| {
            let mut rng = Rng::with_seed(seed);
            if rng.bool() {
                canvas.clear(Color::BLUE);
            }
            let camera = Camera3d::new(vec3(0.0, between(&mut rng, 0.1, 4.0), 6.0), Vec3::ZERO);
            canvas.in_3d(&camera, |space| {
                for number in 0..5 {
                    let transform = Affine2::from_scale_angle_translation(
                        Vec2::splat(between(&mut rng, -1.0, 4.0).exp2()),
                        rng.f32(),
                        Vec2::splat([0.0, 3000.0][usize::from(rng.u32(..5) == 0)]),
                    );
                    let mipmaps = [Mipmaps::Nearest, Mipmaps::Nearest, Mipmaps::Blended, Mipmaps::None][rng.usize(..4)];
                    let sampling = Sampling { transform, mipmaps, ..Sampling::SMOOTH };
                    let material = Material { sampling, ..Material::textured(&texture) };
                    let place = Transform::at(vec3(between(&mut rng, -3.0, 3.0), 0.0, between(&mut rng, -3.0, 3.0)));
                    let (mesh, place) =
                        if number == 0 { (&floor, place) } else { (&cube, place.turned(Vec3::ONE, rng.f32())) };
                    space.mesh(mesh, place).material(&material);
                    // The same again, so that depths tie and the later must win.
                    if rng.u32(..4) == 0 {
                        space.mesh(mesh, place).material(&material).tint(Color::RED);
                    }
                }
            });
        });
    }
}
