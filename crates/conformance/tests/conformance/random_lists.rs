//! Seeded random draws, on every device beside the reference.

use crate::*;

fn random_lists(seed_count: u64, mut devices: Vec<Subject>, largest: u32, draws: usize, madness: f32) {
    for seed in seeds(seed_count) {
        let mut rng = Rng::with_seed(seed);
        let size = (rng.u32(largest / 100..=largest), rng.u32(largest / 100..=largest));
        let draws = rng.usize(1..=draws);
        let area = uvec2(size.0, size.1).as_vec2();
        assert_all_match(&mut devices, seed, size, Tolerance::Warps, &|canvas| {
            Artist::new(seed, area, madness).draw(canvas, draws)
        });
    }
}

#[test]
fn small_lists_match_the_reference() {
    random_lists(250, challengers(&[1]), 150, 60, 0.0);
}

#[test]
fn large_lists_match_the_reference_at_every_thread_count() {
    random_lists(6, challengers(&[2, 3, 8]), 600, 500, 0.0);
}

#[test]
fn nan_infinite_empty_and_enormous_draws_match_the_reference() {
    random_lists(250, challengers(&[1]), 120, 40, 0.12);
}

#[test]
fn frames_of_plain_sprites_over_rows_of_tiles_match_the_reference() {
    let mut devices = challengers(&[1]);
    let images: Vec<Image> = (0..6).map(|kind| random_image(&mut Rng::with_seed(9), 50, 30, kind)).collect();
    // Each twice, as tiles are copied in whole rows only once the device knows them.
    for seed in seeds(150).flat_map(|seed| [seed; 2]) {
        assert_all_match(&mut devices, seed, ([90, 700][seed as usize % 2], 60), Tolerance::Blends(6), &|canvas| {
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
    let mut devices = challengers(&[1]);
    for (blend, case) in [Blend::Alpha, Blend::Add, Blend::Multiply].into_iter().chain(LAYER_MODES).zip(0..) {
        assert_all_match(&mut devices, case, (256, 256), Tolerance::Blends(1), &|canvas| {
            canvas.sprite(&behind, Vec2::ZERO);
            canvas.sprite(&front, Vec2::ZERO).blend(blend);
        });
    }
}

#[test]
fn the_widest_images_stretch_exactly() {
    let side = Image::MAX_SIDE;
    let image = random_image(&mut Rng::with_seed(5), side, 2, 0);
    let mut devices = challengers(&[1]);
    for (case, width) in [7.0, 16_384.0, 32_767.0, 98_304.0, 4_000_001.0].into_iter().enumerate() {
        assert_all_match(&mut devices, case as u64, (side, 3), Tolerance::None, &|canvas| {
            canvas.sprite(&image, rect(side as f32 - width, 0.0, width, 3.0));
        });
    }
}

#[test]
fn opaque_and_cut_out_art_and_opaque_shapes_are_identical_everywhere() {
    let mut devices = challengers(&[1]);
    let images = [0, 1, 2].map(|kind| random_image(&mut Rng::with_seed(3), 37, 23, kind));
    for seed in seeds(60) {
        assert_all_match(&mut devices, seed, (130, 90), Tolerance::None, &|canvas| {
            let rng = &mut Rng::with_seed(seed);
            for _ in 0..12 {
                let (image, color) = (&images[rng.usize(..3)], Argb(rng.u32(..) | 0xff00_0000));
                let [a, b, c, d] = [(); 4].map(|_| point(rng, -30.0, 140.0));
                canvas.sprite(image, a).orientation(any_orientation(rng)).tint(color);
                canvas
                    .sprite(image, Rect::new(b, c - 50.0))
                    .orientation(any_orientation(rng))
                    .source(irect(3, 2, 30, 17));
                canvas.circle(c, between(rng, 0.0, 30.0), color);
                canvas.circle(d, between(rng, 0.0, 90.0), color).outline(between(rng, 0.0, 5.0));
                canvas.polygon(&[a, b, c, d, b / 2.0], color).outline(between(rng, 0.0, 3.0));
                canvas.polygon(&[a, b, c, d].map(|corner| a + corner / 4.0), color);
            }
        });
    }
}
