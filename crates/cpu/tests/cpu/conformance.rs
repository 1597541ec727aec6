use crate::random::{Artist, LAYER_MODES, random_image};
use backbuffer_cpu::{CpuDevice, Settings, SimdLevel};
use backbuffer_draw::*;
use backbuffer_geom::*;
use fastrand::Rng;
use std::num::NonZeroUsize;

fn devices(thread_counts: &[usize]) -> Vec<CpuDevice> {
    let settings = |simd| thread_counts.iter().map(move |&n| Settings { simd, threads: NonZeroUsize::new(n).unwrap() });
    SimdLevel::available().into_iter().flat_map(settings).map(CpuDevice::new).collect()
}

/// Draws on a noisy target, so that a pixel changed by mistake shows.
fn picture(device: &mut dyn Device, (width, height): (u32, u32), draw: &dyn Fn(&mut Canvas)) -> Image {
    let target = random_image(&mut Rng::with_seed(1), width, height, 3);
    let mut list = DrawList::new();
    list.record(&target, Moment::default(), draw);
    device.render(&list);
    target
}

fn assert_all_match(devices: &mut [CpuDevice], case: u64, size: (u32, u32), draw: &dyn Fn(&mut Canvas)) {
    let expected = picture(&mut ReferenceDevice, size, draw).pixels();
    for device in devices {
        let actual = picture(device, size, draw).pixels();
        for (y, (actual, expected)) in actual.rows().zip(expected.rows()).enumerate() {
            if let Some(x) = (0..actual.len()).find(|&x| actual[x] != expected[x]) {
                panic!("case {case}, {device:?}: ({x}, {y}) is {:08x}, not {:08x}", actual[x], expected[x]);
            }
        }
    }
}

/// `CONFORMANCE_ROUNDS=100` runs a hundred times as many cases.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("CONFORMANCE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn random_lists(seed_count: u64, threads: &[usize], largest: u32, draws: usize, madness: f32) {
    let mut devices = devices(threads);
    for seed in seeds(seed_count) {
        let mut rng = Rng::with_seed(seed);
        let size = (rng.u32(largest / 100..=largest), rng.u32(largest / 100..=largest));
        let draws = rng.usize(1..=draws);
        let area = uvec2(size.0, size.1).as_vec2();
        assert_all_match(&mut devices, seed, size, &|canvas| Artist::new(seed, area, madness).draw(canvas, draws));
    }
}

#[test]
fn every_simd_level_gives_the_pixels_of_the_reference() {
    random_lists(250, &[1], 150, 60, 0.0);
}

#[test]
fn every_thread_count_gives_the_pixels_of_the_reference() {
    random_lists(6, &[2, 3, 8], 600, 500, 0.0);
}

#[test]
fn nan_infinite_empty_and_enormous_draws_match_the_reference() {
    random_lists(250, &[1], 120, 40, 0.12);
}

#[test]
fn frames_of_plain_sprites_over_rows_of_tiles_match_the_reference() {
    let mut devices = devices(&[1]);
    let images: Vec<Image> = (0..6).map(|kind| random_image(&mut Rng::with_seed(9), 50, 30, kind)).collect();
    // Each twice, as tiles are copied in whole rows only once the device knows them.
    for seed in seeds(150).flat_map(|seed| [seed; 2]) {
        assert_all_match(&mut devices, seed, ([90, 700][seed as usize % 2], 60), &|canvas| {
            let mut rng = Rng::with_seed(seed);
            if rng.bool() {
                canvas.clip(rect(3.0, 2.0, 80.0, 50.0));
            }
            if rng.u32(..5) > 0 {
                canvas.clear(Color::BLUE);
            }
            let mut y = rng.i32(-9..2);
            while y < 60 {
                let (mut x, height) = (rng.i32(-9..2), rng.i32(1..30));
                while x < canvas.size().x as i32 - 4 {
                    let source = irect(rng.i32(0..5), 0, rng.i32(1..45), height);
                    canvas.sprite(&images[usize::from(rng.u32(..80) == 0)], ivec2(x, y).as_vec2()).source(source);
                    x += source.w + i32::from(rng.u32(..20) == 0) * rng.i32(-3..3);
                }
                y += (height + i32::from(rng.u32(..5) == 0) * rng.i32(-4..3)).max(1);
            }
            for image in &images[1..] {
                let blend = [Blend::Alpha, Blend::Add, Blend::Multiply, Blend::Opaque][rng.usize(..4)];
                let (place, tint) = (ivec2(rng.i32(-30..80), rng.i32(-20..50)), [!0, rng.u32(..)][rng.usize(..2)]);
                canvas.sprite(image, place.as_vec2()).blend(blend).tint(Argb(tint)).flip_x(rng.bool());
                canvas.rect(Rect::new(place.as_vec2(), vec2(37.0, 3.0)), Argb(tint)).blend(blend);
            }
        });
    }
}

#[test]
fn every_pair_of_bytes_blends_as_in_the_reference() {
    let ramp = |color: fn(u8, u8) -> Argb| Image::from_fn(256, 256, |x, y| color(x as u8, y as u8)).unwrap();
    let (behind, front) = (ramp(|x, y| Argb::new(255, x, !x, x ^ y)), ramp(|x, y| Argb::new(y, 0, 255, x)));
    for (blend, case) in [Blend::Alpha, Blend::Add, Blend::Multiply].into_iter().chain(LAYER_MODES).zip(0..) {
        assert_all_match(&mut devices(&[1]), case, (256, 256), &|canvas| {
            canvas.sprite(&behind, Vec2::ZERO);
            canvas.sprite(&front, Vec2::ZERO).blend(blend);
        });
    }
}

#[test]
fn the_widest_images_stretch_exactly() {
    let side = Image::MAX_SIDE;
    let image = random_image(&mut Rng::with_seed(5), side, 2, 0);
    for (case, width) in [7.0, 16_384.0, 32_767.0, 98_304.0, 4_000_001.0].into_iter().enumerate() {
        assert_all_match(&mut devices(&[1]), case as u64, (side, 3), &|canvas| {
            canvas.sprite(&image, rect(side as f32 - width, 0.0, width, 3.0));
        });
    }
}
