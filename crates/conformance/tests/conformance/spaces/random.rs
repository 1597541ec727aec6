//! Seeded random spaces, on the cards beside the reference. The CPU device has its own, with noise for textures.

use super::*;

/// A texture that changes slowly and joins up where it repeats, as a card may read the next texel or mipmap.
pub fn waves(width: u32, height: u32, is_translucent: bool) -> Image {
    let wave = |at: u32, side: u32| {
        (std::f32::consts::TAU * (at as f32 + 0.5) / side as f32).cos() * (side as f32 / 400.0).min(0.25)
    };
    let color = |across: f32, down: f32| {
        Color::rgba(0.7 + across, 0.5 + down, 0.3 - across, if is_translucent { 0.6 - down } else { 1.0 })
    };
    Image::from_fn(width, height, |x, y| color(wave(x, width), wave(y, height))).unwrap()
}

pub fn sculptor(seed: u64, madness: f32) -> Sculptor {
    let mut sculptor = Sculptor::new(seed, madness);
    for (image, number) in sculptor.images.iter_mut().zip(0..) {
        *image = waves(image.width(), image.height(), number % 2 == 1);
    }
    sculptor
}

#[test]
fn random_spaces_match_the_reference() {
    for adapter in adapters() {
        // Nearly every draw needs a pipeline of its own, which a software adapter is slow to make.
        let is_software = adapter.get_info().device_type == backbuffer_gpu::wgpu::DeviceType::Cpu;
        let (seeds, mut strays) = (seeds(if is_software { 12 } else { 150 }), 0);
        let subject = &mut Subject::new(gpu(&adapter, |_| {}));
        for seed in seeds.clone() {
            let draws = |canvas: &mut Canvas| sculptor(seed, 0.0).draw(canvas, 6);
            let [expected, target] = [(); 2].map(|_| waves(160, 120, false));
            paint(&mut ReferenceDevice, &expected, draws);
            paint(&mut *subject.device, &target, draws);
            subject.assert_shows(&target, &expected, Tolerance::Meshes, seed);
            let picture = shown(&mut *subject.device, &target);
            strays += pixels(&picture).zip(pixels(&expected)).filter(|(a, b)| difference(a.2, b.2) > 2).count() as u64;
        }
        assert!(strays * 2000 < seeds.end * 160 * 120, "{strays} pixels are wrong in all on {}", subject.name);
    }
}

#[test]
fn nan_infinite_and_enormous_numbers_never_fail_a_card_or_leave_their_clip() {
    for subject in &mut gpus(|_| {}) {
        for seed in seeds(12) {
            let mut sculptor = sculptor(seed, [0.01, 0.05][seed as usize % 2]);
            let picture = subject.draw(64, 64, |canvas| {
                canvas.clip(rect(8.0, 8.0, 48.0, 48.0));
                sculptor.draw(canvas, 4);
            });
            assert_picture(&picture, 0, |at| (at.abs().max_element() > 24.0).then_some(CLEAR));
        }
        assert_picture(&subject.see(FLAT, |space| drop(space.mesh(&wall(), Vec3::ZERO))), 0, |_| WHITE);
    }
}
