#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use backbuffer_conformance::random_image;
use backbuffer_cpu::{CpuDevice, Settings};
use backbuffer_draw::*;
use backbuffer_geom::*;
use fastrand::Rng;
use std::alloc::{GlobalAlloc, Layout, System};
use std::num::NonZeroUsize;

struct Counting;

thread_local!(static ALLOCATIONS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

// SAFETY: it only counts, and passes each call on.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises carry over.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises carry over.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Screen {
    device: CpuDevice,
    list: DrawList,
    frame: Image,
}

impl Screen {
    fn new() -> Self {
        let device = CpuDevice::new(Settings { threads: NonZeroUsize::MIN, ..Settings::default() });
        Self { device, list: DrawList::new(), frame: Image::new(200, 200).unwrap() }
    }

    fn draw(&mut self, draw: impl FnOnce(&mut Canvas)) {
        self.list.record(&self.frame, Moment::default(), draw);
        self.device.render(&self.list);
    }
}

#[test]
fn a_changed_image_shows_in_the_next_frame() {
    for (side, flip) in [(8, false), (8, true), (180, false), (180, true)] {
        let (mut screen, image) = (Screen::new(), Image::new(side, side).unwrap());
        for color in [Color::RED, Color::TRANSPARENT, Color::BLUE] {
            image.lock(irect(0, 2, side as i32, 1)).unwrap().pixels_mut().fill(color.into());
            screen.draw(|canvas| {
                canvas.clear(Color::TRANSPARENT);
                canvas.sprite(&image, Vec2::ZERO).flip_x(flip);
            });
            assert_eq!(screen.frame.pixel(3, 2), Some(color.into()));
        }
    }
}

#[test]
fn a_dropped_image_is_freed_with_its_stamps() {
    let mut screen = Screen::new();
    let image = random_image(&mut Rng::with_seed(0), 180, 180, 1);
    screen.draw(|canvas| {
        canvas.sprite(&image, Vec2::ZERO);
        canvas.sprite(&image, Vec2::ZERO).source(irect(1, 1, 20, 20));
    });
    assert!(screen.device.cached_bytes() > 0);
    let (weak, pixels) = (image.downgrade(), std::sync::Arc::downgrade(&image.pixels()));
    drop(image);
    screen.draw(|_| ());
    assert!(!weak.is_alive() && pixels.upgrade().is_none());
    assert_eq!(screen.device.cached_bytes(), 0);
}

#[test]
fn endless_new_source_rectangles_take_bounded_memory_and_still_draw() {
    let mut screen = Screen::new();
    let image = random_image(&mut Rng::with_seed(0), 300, 300, 0);
    for y in 0..30 {
        screen.draw(|canvas| {
            for x in 0..100 {
                canvas.sprite(&image, Vec2::ZERO).source(irect(x, y, 120, 120));
            }
        });
        assert_eq!(screen.frame.pixel(5, 5), image.pixel(104, y + 5));
    }
    assert!(screen.device.cached_bytes() < 65 << 20);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut screen = Screen::new();
    let image = random_image(&mut Rng::with_seed(0), 20, 20, 1);
    let mut allocations_in_frame = || {
        let before = ALLOCATIONS.get();
        screen.draw(|canvas| {
            for n in 0..3000 {
                let place = vec2((n * 7 % 190) as f32, (n * 13 % 190) as f32);
                let (scale, angle) = ((1 + n % 2) as f32, (n % 3) as f32);
                canvas.sprite(&image, place).scale(scale).rotation(angle).tint(Argb(!(n % 5))).depth((n % 7) as f32);
            }
        });
        ALLOCATIONS.get() - before
    };
    assert!(allocations_in_frame() > 0);
    allocations_in_frame();
    assert_eq!(allocations_in_frame(), 0);
}
