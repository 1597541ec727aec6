//! Linear light as sRGB.

use backbuffer_geom::math;

const STEPS: usize = 8192;

pub(crate) fn to_gamma(light: f32) -> f32 {
    match light {
        ..=0.003_130_8 => light * 12.92,
        1.0.. => 1.0,
        _ => 1.055 * math::pow(light, 1.0 / 2.4) - 0.055,
    }
}

/// [`to_gamma`] in bytes, for many values.
pub(crate) struct GammaTable(Box<[u8; 2 * STEPS]>);

impl GammaTable {
    pub fn new() -> Self {
        // At twice the length, a mask keeps an index within it.
        let mut table = Box::new([0; _]);
        for (step, byte) in table[..=STEPS].iter_mut().enumerate() {
            *byte = (to_gamma(step as f32 / STEPS as f32) * 255.0 + 0.5) as u8;
        }
        Self(table)
    }

    /// The steps are worked out in vectors, and looked up one at a time.
    #[inline]
    pub fn encode_all(&self, lights: &[f32], bytes: &mut [u8]) {
        let mut steps = [0; 64];
        for (lights, bytes) in lights.chunks(steps.len()).zip(bytes.chunks_mut(steps.len())) {
            for (step, light) in steps.iter_mut().zip(lights) {
                *step = super::whole_part(light * STEPS as f32 + 0.5, STEPS as f32);
            }
            bytes.iter_mut().zip(steps).for_each(|(byte, step)| *byte = self.0[step as usize % (2 * STEPS)]);
        }
    }
}
