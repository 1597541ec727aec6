//! Images that change over many lists, and outlive the device that drew them.

use crate::*;
use backbuffer_cpu::CpuDevice;

/// Surfaces that are drawn into each other, into themselves and by hand.
struct Studio {
    rng: Rng,
    images: Vec<Image>,
}

impl Studio {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let sizes = [(40, 30), (33, 47), (1100, 20), (9, 9)];
        Self { images: sizes.map(|(width, height)| random_image(&mut rng, width, height, 2)).into(), rng }
    }

    fn step(&mut self, device: &mut dyn Device) {
        let Self { rng, images } = self;
        let [target, inner, source] = [(); 3].map(|_| images[rng.usize(..images.len())].clone());
        let (color, at) = (Argb(rng.u32(..) | 0xff00_0000), point(rng, -8.0, 25.0));
        match rng.u8(..24) {
            0 => target
                .lock(irect(rng.i32(0..5), rng.i32(0..5), 4, 3))
                .unwrap()
                .rows_mut()
                .for_each(|row| row.fill(color)),
            1 => images[rng.usize(..4)] = source.duplicate(),
            2 => paint(device, &target, |canvas| canvas.clear(color)),
            _ => paint(device, &target, |canvas| {
                canvas.sprite(&source, at).flip_x(rng.bool());
                canvas.draw_into(&inner, |canvas| {
                    canvas.circle(at, 5.0, color);
                    canvas.sprite(&target, -at).source(irect(0, 0, 20, 9));
                });
                let tiles = TileSet::new([Tile::still(inner.region(irect(0, 0, 4, 4)))]);
                let mut layer = TileLayer::new(&tiles, Vec2::splat(4.0), 2, 1);
                layer.row_mut(0).fill(Cell(1));
                canvas.tiles(&layer).at(at.yx());
            }),
        }
    }
}

#[test]
fn surfaces_keep_what_many_lists_and_locks_did_to_them() {
    for subject in &mut subjects()[1..] {
        for seed in seeds(4) {
            let (mut expected, mut actual) = (Studio::new(seed), Studio::new(seed));
            for _ in 0..150 {
                expected.step(&mut ReferenceDevice);
                actual.step(&mut *subject.device);
            }
            for (actual, expected) in actual.images.iter().zip(&expected.images) {
                subject.assert_shows(actual, expected, Tolerance::None, seed);
            }
        }
    }
}

#[test]
fn surfaces_outlive_a_lost_card_and_a_change_of_device() {
    for adapter in adapters() {
        let (mut expected, mut actual) = (Studio::new(9), Studio::new(9));
        let mut steps = |device: &mut dyn Device, count: usize| {
            for _ in 0..count {
                expected.step(&mut ReferenceDevice);
                actual.step(device);
            }
        };
        for _ in 0..2 {
            let mut doomed = gpu(&adapter, |_| {});
            steps(&mut doomed, 70);
            assert_eq!(doomed.failure(), None);
            doomed.lose();
            // A game learns of a loss only after some more drawing.
            steps(&mut doomed, 5);
            assert!(doomed.failure().unwrap().contains("lost"));
            assert!(doomed.read_back(&solid(1, 1, RED)).is_none());
        }
        steps(&mut CpuDevice::default(), 5);
        let mut heir = Subject::new(gpu(&adapter, |_| {}));
        steps(&mut *heir.device, 20);
        for (actual, expected) in actual.images.iter().zip(&expected.images) {
            heir.assert_shows(actual, expected, Tolerance::None, 0);
        }
    }
}

#[test]
fn a_game_reads_the_same_pixels_whatever_a_card_made_of_them() {
    let (art, expected) = (random_image(&mut Rng::with_seed(2), 50, 50, 3), Image::new(64, 64).unwrap());
    let draws = |canvas: &mut Canvas, turn: f32| {
        canvas.sprite(&art, vec2(32.0, 32.0)).centered().rotation(turn).filter(Filter::Bilinear);
    };
    (0..100).for_each(|turn| paint(&mut ReferenceDevice, &expected, |canvas| draws(canvas, turn as f32)));
    for subject in &mut gpus(|_| {}) {
        let surface = Image::new(64, 64).unwrap();
        (0..100).for_each(|turn| paint(&mut *subject.device, &surface, |canvas| draws(canvas, turn as f32)));
        shown(&mut *subject.device, &surface);
        assert_eq!(surface.pixels(), expected.pixels());
    }
}

#[test]
fn the_journal_lets_go_of_old_passes() {
    for subject in &mut gpus(|_| {}) {
        let (surface, stamp) = (Image::new(8, 8).unwrap(), solid(2, 2, RED));
        let watched = std::sync::Arc::downgrade(&stamp.pixels());
        paint(&mut *subject.device, &surface, |canvas| drop(canvas.sprite(&stamp, Vec2::ZERO)));
        drop(stamp);
        assert_eq!(watched.strong_count(), 1, "the pass keeps what it reads");
        // The backlog is bounded, so enough passes must see the first one drawn, however slow the background thread.
        for _ in (0..40_000).take_while(|_| watched.strong_count() > 0) {
            paint(&mut *subject.device, &surface, |canvas| drop(canvas.rect(rect(4.0, 4.0, 1.0, 1.0), BLUE)));
        }
        assert_eq!(watched.strong_count(), 0);
        assert_eq!([surface.pixel(1, 1), surface.pixel(4, 4)], [Some(RED), Some(BLUE)]);
    }
}
