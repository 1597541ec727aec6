//! What a graphics card is sent, what it keeps, and what happens at its limits.

use crate::*;
use backbuffer_gpu::wgpu;

/// The least that a card may offer, and a buffer of 16,384 quads.
pub fn smallest(limits: &mut wgpu::Limits) {
    (limits.max_texture_dimension_2d, limits.max_buffer_size) = (2048, 512 << 10);
}

/// The draw calls and bytes of one list.
pub fn cost(subject: &mut Subject, target: &Image, draws: impl FnOnce(&mut Canvas)) -> (u64, u64) {
    let before = subject.device.counters();
    paint(&mut *subject.device, target, |canvas| {
        canvas.clear(BLUE);
        draws(canvas);
    });
    let after = subject.device.counters();
    (after.draw_calls - before.draw_calls, after.bytes_uploaded - before.bytes_uploaded)
}

#[test]
fn loose_images_surfaces_and_shapes_batch_together() {
    let rng = &mut Rng::with_seed(1);
    let mut images: Vec<Image> = (0..300).map(|n| random_image(rng, 5 + n % 40, 9, n)).collect();
    images.push(random_image(rng, 1500, 9, 0));
    for subject in &mut gpus(|_| {}) {
        let (target, surface) = (Image::new(64, 64).unwrap(), Image::new(9, 9).unwrap());
        paint(&mut *subject.device, &surface, |canvas| drop(canvas.circle(vec2(4.0, 4.0), 4.0, RED)));
        let (calls, _) = cost(subject, &target, |canvas| {
            for image in &images {
                canvas.sprite(image, Vec2::ZERO).rotation(rng.u8(..2).into());
                canvas.sprite(&surface, Vec2::ZERO).scale(2.0).blend(Blend::Add);
                canvas.rect(rect(1.0, 1.0, 5.0, 5.0), RED);
                canvas.line(Vec2::ZERO, vec2(20.0, 30.0), GREEN);
                canvas.circle(vec2(9.0, 9.0), 5.0, WHITE);
            }
        });
        assert_eq!(calls, 1);
    }
}

#[test]
fn only_what_changes_is_uploaded_again() {
    for subject in &mut gpus(|_| {}) {
        let (target, sheet) = (Image::new(640, 480).unwrap(), solid(512, 512, GREEN));
        let tiles = TileSet::new((0..999).map(|n| Tile::still(sheet.region(irect(n % 100, n / 100, 4, 4)))));
        let mut layer = TileLayer::new(&tiles, Vec2::splat(4.0), 5000, 5000);
        (0..200).for_each(|row| layer.row_mut(row).fill(Cell(7)));
        let mut bytes = |layer: &TileLayer| cost(subject, &target, |canvas| drop(canvas.tiles(layer))).1;
        let (first, steady) = (bytes(&layer), bytes(&layer));
        assert!(first < 2 << 20 && steady < 5000, "{first} and then {steady} bytes for 19,200 tiles in view");
        layer.set(30, 40, Cell(8));
        assert_eq!(bytes(&layer), steady + 4);
        sheet.lock(irect(100, 100, 3, 2)).unwrap().pixels_mut().fill(RED);
        assert_eq!(bytes(&layer), steady + 24);
    }
}

#[test]
fn the_atlas_grows_and_gives_memory_back() {
    for subject in &mut gpus(|_| {}) {
        let (target, lasting) = (Image::new(30, 1).unwrap(), solid(1, 1, RED));
        let shade = |n: usize| Argb::new(255, n as u8, 1, 2);
        let mut frame = |images: &[Image]| {
            cost(subject, &target, |canvas| {
                for (image, x) in std::iter::once(&lasting).chain(images).zip(0..) {
                    canvas.sprite(image, irect(x, 0, 1, 1));
                }
            });
            let picture = shown(&mut *subject.device, &target);
            assert_eq!(picture.pixel(0, 0), Some(RED));
            assert!((0..images.len()).all(|n| picture.pixel(n as i32 + 1, 0) == images[n].pixel(0, 0)));
            subject.device.counters().texture_bytes
        };
        let at_first = frame(&[]);
        let large = |n: usize| {
            let image = Image::new(1000, 1000).unwrap();
            image.modify(|pixels| pixels.data_mut().fill(shade(n).0));
            image
        };
        assert!(frame(&(0..14).map(large).collect::<Vec<_>>()) > 3 * at_first);
        assert_eq!((0..20).map(|_| frame(&[])).last(), Some(at_first));
        let most = (0..100).map(|n| frame(&[large(n)])).max().unwrap();
        assert!(most < 9 * at_first, "{most} bytes for one live image at a time");
    }
}

#[test]
fn a_full_atlas_makes_way_for_what_is_in_view() {
    let image = Image::from_fn(20_000, 600, |x, y| Argb::new(255, x as u8, (x >> 8) as u8, y as u8)).unwrap();
    let mut devices = gpus(|limits| (limits.max_texture_dimension_2d, limits.max_texture_array_layers) = (2048, 1));
    for case in (0..14).chain([0]) {
        assert_all_match(&mut devices, case, (150, 60), Tolerance::None, &|canvas| {
            canvas.sprite(&image, irect(case as i32 * -143, 0, 2000, 60));
        });
    }
    for subject in &mut devices {
        let target = Image::new(200, 6).unwrap();
        paint(&mut *subject.device, &target, |canvas| drop(canvas.sprite(&image, target.bounds())));
        assert!(subject.device.failure().unwrap().contains("memory"));
        assert_eq!(target.pixel(0, 0), image.pixel(50, 50));
    }
}

#[test]
fn images_past_the_texture_limit_draw_in_every_way() {
    let (mut devices, rng) = (gpus(smallest), &mut Rng::with_seed(6));
    let image = random_image(rng, 20_000, 300, 2);
    for seed in seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let (pivot, scale) =
            (vec2(256.0 * rng.u8(..79) as f32, 256.0) + point(rng, -30.0, 30.0), between(rng, 0.1, 3.0));
        let (orientation, is_warp) = (any_orientation(rng), seed % 2 == 0);
        let pivot = if orientation.transpose { pivot.yx() } else { pivot };
        assert_all_match(
            &mut devices,
            seed,
            (100, 80),
            if is_warp { Tolerance::Warps } else { Tolerance::None },
            &|canvas| {
                let sprite = canvas.sprite(&image, vec2(50.0, 40.0)).pivot(pivot).orientation(orientation);
                match seed % 4 {
                    1 => sprite,
                    3 => sprite.scale(scale),
                    _ => sprite.scale(scale).rotation(seed as f32 % 4.0).filter(Filter::Bilinear),
                };
            },
        );
    }
}

#[test]
fn targets_past_the_texture_limit_are_drawn_on_and_from() {
    let mut devices = gpus(smallest);
    for (size, seed) in [(4200, 60), (60, 2100)].into_iter().zip(0..) {
        assert_all_match(&mut devices, seed, size, Tolerance::Warps, &|canvas| {
            let surface = Image::new(size.0, size.1).unwrap();
            let seam = vec2(size.0.min(2048) as f32, size.1.min(2048) as f32) - 40.0;
            let draws = |canvas: &mut Canvas| {
                canvas.translate(seam);
                Artist::new(seed, vec2(80.0, 80.0), 0.0).draw(canvas, 30);
            };
            canvas.draw_into(&surface, draws);
            canvas.sprite(&surface, vec2(3.0, 3.0));
            canvas.rect(Rect::new(seam, vec2(70.0, 70.0)), Argb(0xc080_40ff)).blend(Blend::Screen);
        });
    }
}

#[test]
fn lists_past_the_buffer_limit_draw_in_order() {
    let dot = chart(2, 2);
    assert_all_match(&mut gpus(smallest), 0, (200, 200), Tolerance::None, &|canvas| {
        // Enough stretches to fill more than one layer of the table, too.
        let rng = &mut Rng::with_seed(8);
        for _ in 0..540_000 {
            canvas.sprite(&dot, irect(rng.i32(0..200), rng.i32(0..200), 1, 3)).tint(Argb(rng.u32(..) | 0xff00_0000));
        }
    });
}
