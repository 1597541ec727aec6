//! What the drawing cases share: frames on the CPU device, and things to put in them.

use backbuffer::cpu::CpuDevice;
use backbuffer::draw::{Device, DrawList, ReferenceDevice};
use backbuffer::prelude::*;
use backbuffer::runtime::Settings;

use crate::table::Job;

pub const SCREEN: UVec2 = uvec2(1920, 1080);

/// The size of the same shape with `scale` times the area.
pub fn grown(size: UVec2, scale: usize) -> UVec2 {
    (size.as_vec2() * (scale as f32).sqrt()).round().as_uvec2()
}

/// Each run is the next tick's frame: a clear, and then `draw`.
pub fn frames(size: UVec2, draw: impl FnMut(&mut Canvas) + 'static) -> Result<Job> {
    let mut time = Time::start(60);
    let next = move || {
        time = time.next();
        time.moment()
    };
    frames_at(size, next, draw)
}

pub fn frames_at(
    size: UVec2,
    mut moment: impl FnMut() -> Moment + 'static,
    mut draw: impl FnMut(&mut Canvas) + 'static,
) -> Result<Job> {
    let (mut device, mut list, frame) = (CpuDevice::from_env()?, DrawList::new(), Image::new(size.x, size.y)?);
    Job::new(move || {
        list.record(&frame, moment(), |canvas| {
            canvas.clear(Color::BLACK);
            draw(canvas);
        });
        device.render(&list);
        Ok(())
    })
}

/// A game with an empty scene, for its context.
pub fn game(size: UVec2) -> Result<Runner> {
    struct Empty;
    impl Scene for Empty {
        fn draw(&self, _: &mut Canvas) {}
    }
    let mut settings = Settings::default();
    settings.size = size;
    Runner::new(settings, Box::new(ReferenceDevice), |_| Ok(Empty))
}

/// Points all over the screen, and a little above it and to its left.
pub fn places(count: usize) -> Vec<Vec2> {
    let mut random = fastrand::Rng::with_seed(0);
    (0..count).map(|_| vec2(random.f32(), random.f32()) * SCREEN.as_vec2() - 16.0).collect()
}

pub fn pattern(x: u32, y: u32, opaque: bool) -> Argb {
    Argb::new(u8::from(opaque) * 255, (x * 8) as u8, (y * 8) as u8, (x ^ y) as u8)
}

pub fn picture(size: UVec2) -> Result<Image> {
    Ok(Image::from_fn(size.x, size.y, |x, y| pattern(x, y, true))?)
}

pub fn disc(side: u32) -> Result<Image> {
    let middle = (side - 1) as f32 / 2.0;
    let is_inside = |x, y| (uvec2(x, y).as_vec2() - middle).length() < middle - 0.5;
    Ok(Image::from_fn(side, side, |x, y| pattern(x, y, is_inside(x, y)))?)
}

pub fn whole(canvas: &Canvas) -> Rect {
    Rect::new(Vec2::ZERO, canvas.size())
}
