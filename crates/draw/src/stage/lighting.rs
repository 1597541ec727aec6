//! The classic lighting equation, with Blinn's highlights.

use super::lanes::Triple;
use super::{Finish, Lamp, Lanes, Stage};
use backbuffer_geom::Vec3;

impl Stage {
    /// The colour and the highlight of a point in eye space, whose own colour is `base`.
    #[inline(always)]
    pub(super) fn light<F: Lanes>(
        &self,
        finish: &Finish,
        base: Triple<F>,
        at: Triple<F>,
        normal: Triple<F>,
    ) -> (Triple<F>, Triple<F>) {
        let (zero, is_shiny) = (at.0.splat(0.0), finish.is_shiny());
        let black = Triple(zero, zero, zero);
        let to_eye =
            if is_shiny && self.is_perspective { (black - at).unit() } else { Triple::splat(zero, Vec3::NEG_Z) };
        let (mut scattered, mut reflected) = (black, black);
        for lamp in &self.lamps {
            let (to_light, strength) = lamp.reaching(at);
            let facing = normal.dot(to_light);
            let strength = facing.if_above(zero, strength, zero);
            // Lanes that get no light add zero, so leaving them all out changes nothing.
            if !strength.any_above(0.0) {
                continue;
            }
            let color = Triple::splat(zero, lamp.color);
            scattered = scattered + color.scaled(strength * facing.within(0.0, 1.0));
            if is_shiny {
                let halfway = to_light + to_eye;
                reflected = reflected
                    + color.scaled(strength * (normal.dot(halfway) / halfway.length()).power(finish.shininess));
            }
        }
        let lit = Triple::splat(zero, finish.ambient * self.ambient) + scattered * Triple::splat(zero, finish.diffuse);
        let color = Triple::splat(zero, finish.emissive) + base * lit;
        (color.within(0.0, 1.0), (reflected * Triple::splat(zero, finish.specular)).within(0.0, 1.0))
    }
}

impl Lamp {
    /// The unit vector from a point to the light, and the share of the light that gets there, which is a number.
    #[inline(always)]
    fn reaching<F: Lanes>(&self, at: Triple<F>) -> (Triple<F>, F) {
        let (zero, one) = (at.0.splat(0.0), at.0.splat(1.0));
        let Some(position) = self.position else {
            return (Triple::splat(zero, self.backwards.unwrap_or_default()), one);
        };
        let offset = Triple::splat(zero, position) - at;
        let (distance, [constant, linear, quadratic]) = (offset.length(), self.attenuation);
        let to_light = offset.scaled(one / distance);
        let faded = one / ((distance * quadratic + linear) * distance + constant).at_least(one.splat(1e-6));
        let mut strength = distance.if_above(one.splat(self.range), zero, faded);
        if let Some(backwards) = self.backwards {
            let inside = ((to_light.dot(Triple::splat(zero, backwards)) - self.cone_edge) * self.cone_sharpness)
                .within(0.0, 1.0);
            strength = strength
                * if self.falloff == 1.0 { inside } else { inside.if_above(zero, inside.power(self.falloff), zero) };
        }
        (to_light, strength)
    }
}
