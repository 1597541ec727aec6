//! What happens to each pixel.

use super::lanes::Triple;
use super::{Cover, Finish, Lanes, Stage, Varyings};
use crate::{Blend, FogFalloff};
use backbuffer_geom::Vec3;
use std::f32::consts::LOG2_E;

impl Stage {
    /// Where pixels are lit, puts the colour and the highlight where lit vertices would have.
    #[inline(always)]
    pub fn light_pixel<F: Lanes>(&self, finish: &Finish, [_, base, normal, at, _]: &mut Varyings<F>) {
        let (color, highlight) = self.light(finish, Triple::of(*base), Triple::of(*at), Triple::of(*normal).unit());
        (*base, *normal) = (color.extend(base[3]), highlight.extend(normal[3]));
    }

    /// A pixel's premultiplied red, green, blue and alpha, which become bytes by dropping their fractions.
    /// `texel` is in the same form. The last value is positive where a cut-out leaves the pixel out.
    #[inline(always)]
    pub fn color<F: Lanes>(&self, finish: &Finish, varyings: &Varyings<F>, texel: [F; 4]) -> ([F; 4], F) {
        let (zero, full) = (texel[0].splat(0.0), texel[0].splat(255.0));
        let (mut color, mut alpha, mut lack) = (Triple::of(texel) * Triple::of(varyings[1]), full, zero);
        match finish.cover {
            Cover::Opaque => {}
            Cover::Cutout(least) => {
                // The half keeps rounding from punching holes where alpha is just the least.
                lack = zero.splat(least * 255.0 - 0.5) - texel[3] * varyings[1][3];
                color = color.scaled(full / texel[3].at_least(zero.splat(1.0)));
            }
            Cover::Blended(_) => (color, alpha) = (color.scaled(varyings[1][3]), texel[3] * varyings[1][3]),
        }
        if finish.is_shiny() {
            let sum = color + Triple::of(varyings[2]).scaled(alpha);
            let most = alpha.within(0.0, 255.0);
            color = Triple(sum.0.at_most(most), sum.1.at_most(most), sum.2.at_most(most));
        }
        if let (true, Some(fog)) = (finish.is_fogged, &self.fog) {
            // What brightens or darkens fades until it changes nothing.
            let air = match finish.cover {
                Cover::Blended(Blend::Add) => Vec3::ZERO,
                Cover::Blended(Blend::Multiply) => Vec3::ONE,
                _ => Vec3::new(fog.color.r, fog.color.g, fog.color.b),
            };
            let air = Triple::splat(zero, air).scaled(alpha);
            color = air + (color - air).scaled(clearness(fog.falloff, varyings[0][3]));
        }
        ([rounded(color.0), rounded(color.1), rounded(color.2), rounded(alpha)], lack)
    }
}

#[inline(always)]
fn rounded<F: Lanes>(channel: F) -> F {
    (channel + 0.5).within(0.0, 255.0)
}

#[inline(always)]
fn clearness<F: Lanes>(falloff: FogFalloff, distance: F) -> F {
    let share = match falloff {
        FogFalloff::Linear { start, end } => (distance.splat(end) - distance) * (1.0 / (end - start).max(1e-6)),
        FogFalloff::Exponential { density } => (distance * (density * -LOG2_E)).exp2(),
        FogFalloff::Squared { density } => (distance * distance * (density * density * -LOG2_E)).exp2(),
    };
    share.within(0.0, 1.0)
}
