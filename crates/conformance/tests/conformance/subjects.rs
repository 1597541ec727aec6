//! The devices under test, and how close their pictures must be.

use crate::*;
use backbuffer_cpu::{CpuDevice, Settings, SimdLevel};
use backbuffer_gpu::{GpuDevice, wgpu};
use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::Once;

pub struct Subject {
    pub name: String,
    pub device: Box<dyn Device>,
}

/// How far a graphics card may be from the reference. The CPU device may not be off at all.
#[derive(Clone, Copy)]
pub enum Tolerance {
    None,
    /// One level of a channel for each of this many translucent draws on a pixel.
    Blends(u8),
    /// Four levels, and one pixel in a hundred may be of the next texel or on the other side of an edge.
    Warps,
    /// Two levels, and one pixel in fifty may be of the next texel or mipmap, across an edge, or of a surface as near.
    Meshes,
}

/// The first usable adapter of each back end that `WGPU_BACKEND` allows.
pub fn adapters() -> Vec<wgpu::Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| GpuDevice::check(adapter).is_ok());
    adapters.dedup_by_key(|adapter| adapter.get_info().backend);
    if adapters.is_empty() {
        assert!(std::env::var("BACKBUFFER_REQUIRE_GPU").as_deref() != Ok("1"), "no GPU adapter was found");
        static SAID: Once = Once::new();
        // Past the test runner, which hides what a passing test prints.
        SAID.call_once(|| {
            writeln!(std::io::stderr().lock(), "\nNo GPU adapter was found: the GPU device is NOT tested.\n").unwrap()
        });
    }
    adapters
}

pub fn gpu(adapter: &wgpu::Adapter, limit: impl Fn(&mut wgpu::Limits)) -> GpuDevice {
    let mut limits = GpuDevice::limits_for(adapter);
    limit(&mut limits);
    pollster::block_on(GpuDevice::new(adapter, limits, Box::new(CpuDevice::default()))).unwrap()
}

pub fn gpus(limit: impl Fn(&mut wgpu::Limits)) -> Vec<Subject> {
    adapters().iter().map(|adapter| Subject::new(gpu(adapter, &limit))).collect()
}

/// One of each kind of device.
pub fn subjects() -> Vec<Subject> {
    [Subject::new(ReferenceDevice), Subject::new(CpuDevice::default())].into_iter().chain(gpus(|_| {})).collect()
}

/// The cards, and the CPU device at each SIMD level with each of these numbers of threads.
pub fn challengers(thread_counts: &[usize]) -> Vec<Subject> {
    let settings = |simd| thread_counts.iter().map(move |&n| Settings { simd, threads: NonZeroUsize::new(n).unwrap() });
    let cpus = SimdLevel::available().into_iter().flat_map(settings).map(CpuDevice::new);
    cpus.map(Subject::new).chain(gpus(|_| {})).collect()
}

/// `CONFORMANCE_ROUNDS=100` runs a hundred times as many cases.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("CONFORMANCE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

pub fn paint(device: &mut dyn Device, target: &Image, draws: impl FnOnce(&mut Canvas)) {
    let mut list = DrawList::new();
    list.record(target, Moment::default(), draws);
    device.render(&list);
}

pub fn shown(device: &mut dyn Device, image: &Image) -> Image {
    device.read_back(image).unwrap_or_else(|| panic!("{:?}", device.failure()))
}

impl Subject {
    pub fn new(device: impl Device + std::fmt::Debug) -> Self {
        Self { name: format!("{device:?}"), device: Box::new(device) }
    }

    /// What the device itself makes of `draws` on a transparent image.
    pub fn draw(&mut self, width: u32, height: u32, draws: impl FnOnce(&mut Canvas)) -> Image {
        println!("on {}", self.name);
        let target = Image::new(width, height).unwrap();
        paint(&mut *self.device, &target, draws);
        shown(&mut *self.device, &target)
    }

    /// Checks the device's own picture of `image`, and what a game would read of it.
    #[track_caller]
    pub fn assert_shows(&mut self, image: &Image, expected: &Image, tolerance: Tolerance, case: u64) {
        let tolerance = if self.device.name() == "gpu" { tolerance } else { Tolerance::None };
        for (actual, tolerance) in [(shown(&mut *self.device, image), tolerance), (image.clone(), Tolerance::None)] {
            let (levels, strays) = match tolerance {
                Tolerance::None => (0, 0),
                Tolerance::Blends(count) => (count, 0),
                Tolerance::Warps => (4, 2 + image.width() as usize * image.height() as usize / 100),
                Tolerance::Meshes => (2, image.width() as usize * image.height() as usize / 50),
            };
            let (actual, expected) = (actual.pixels(), expected.pixels());
            let pairs = actual.rows().flatten().zip(expected.rows().flatten()).enumerate();
            let mut wrong = pairs.filter(|(_, (a, b))| a != b && difference(Argb(**a), Argb(**b)) > levels);
            if let Some((at, (a, b))) = wrong.nth(strays) {
                let (x, y, count) = (at % actual.width(), at / actual.width(), strays + 1 + wrong.count());
                panic!("case {case}, {}: {count} pixels are wrong; ({x}, {y}) is {a:08x}, not {b:08x}", self.name);
            }
        }
    }
}

/// Draws on a noisy target, so that a pixel changed by mistake shows.
#[track_caller]
pub fn assert_all_match(
    subjects: &mut [Subject],
    case: u64,
    size: (u32, u32),
    tolerance: Tolerance,
    draws: &dyn Fn(&mut Canvas),
) {
    let noise = random_image(&mut Rng::with_seed(1), size.0, size.1, 3);
    let expected = noise.duplicate();
    paint(&mut ReferenceDevice, &expected, draws);
    for subject in subjects {
        let target = noise.duplicate();
        paint(&mut *subject.device, &target, draws);
        subject.assert_shows(&target, &expected, tolerance, case);
    }
}
