//! Random spaces beside the reference, bit for bit. The conformance suite has what graphics cards must pass too.

use backbuffer_conformance::{Sculptor, random_image};
use backbuffer_cpu::{CpuDevice, Settings, SimdLevel};
use backbuffer_draw::*;
use backbuffer_geom::*;
use fastrand::Rng;
use std::num::NonZeroUsize;

fn devices(thread_counts: &[usize]) -> Vec<CpuDevice> {
    let settings = |simd| thread_counts.iter().map(move |&n| Settings { simd, threads: NonZeroUsize::new(n).unwrap() });
    SimdLevel::available().into_iter().flat_map(settings).map(CpuDevice::new).collect()
}

fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("CONFORMANCE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

#[track_caller]
fn assert_identical(devices: &mut [CpuDevice], case: u64, size: (u32, u32), draws: impl Fn(&mut Canvas, &Image)) {
    let noise = random_image(&mut Rng::with_seed(1), size.0, size.1, 3);
    let picture = |device: &mut dyn Device| {
        let (target, mut list) = (noise.duplicate(), DrawList::new());
        list.record(&target, Moment::default(), |canvas| draws(canvas, &target));
        device.render(&list);
        target.pixels()
    };
    let expected = picture(&mut ReferenceDevice);
    for device in devices {
        let actual = picture(device);
        let mut wrong = actual.rows().flatten().zip(expected.rows().flatten()).zip(0..).filter(|((a, b), _)| a != b);
        if let Some(((a, b), at)) = wrong.next() {
            let (x, y, count) = (at % size.0, at / size.0, 1 + wrong.count());
            panic!("case {case}, {device:?}: {count} pixels are wrong; ({x}, {y}) is {a:08x}, not {b:08x}");
        }
    }
}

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
