//! Comparing the CPU device with the reference, bit for bit.

use backbuffer_conformance::random_image;
use backbuffer_cpu::{CpuDevice, Settings, SimdLevel};
use backbuffer_draw::*;
use backbuffer_geom::Moment;
use fastrand::Rng;
use std::num::NonZeroUsize;

pub fn devices(thread_counts: &[usize]) -> Vec<CpuDevice> {
    let settings = |simd| thread_counts.iter().map(move |&n| Settings { simd, threads: NonZeroUsize::new(n).unwrap() });
    SimdLevel::available().into_iter().flat_map(settings).map(CpuDevice::new).collect()
}

pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("CONFORMANCE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

#[track_caller]
pub fn assert_identical(devices: &mut [CpuDevice], case: u64, size: (u32, u32), draws: impl Fn(&mut Canvas, &Image)) {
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
