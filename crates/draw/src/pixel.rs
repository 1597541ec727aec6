//! The arithmetic of the rendering contract, on premultiplied `0xAARRGGBB` pixels.

use crate::{Argb, Blend};

/// Opaque white, the tint that changes nothing.
pub const WHITE: u32 = u32::MAX;

/// The bits of a pixel that hold its alpha.
pub const ALPHA: u32 = 0xff00_0000;

/// Layer modes divide this by alpha and multiply each channel by that, so a channel that equals its alpha reaches 1.
pub const JUST_OVER_ONE: f32 = 1.0 + 2.0 * f32::EPSILON;

/// `a * b / 255`, rounded to the nearest.
#[inline]
pub(crate) fn modulate(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// `value * factor / 255`, to within 0.51, in the form that vector units do in one instruction.
/// Factors of 0 and 255 are exact.
#[inline]
pub fn multiply(value: u8, factor: u8) -> u8 {
    ((u32::from(value) * (u32::from(factor) * 257 / 2) + (1 << 14)) >> 15) as u8
}

#[inline]
pub(crate) fn combine(a: u32, b: u32, op: impl Fn(u8, u8) -> u8) -> u32 {
    let (a, b) = (a.to_le_bytes(), b.to_le_bytes());
    u32::from_le_bytes([op(a[0], b[0]), op(a[1], b[1]), op(a[2], b[2]), op(a[3], b[3])])
}

/// Multiplies each colour channel by alpha.
#[inline]
pub fn premultiply(color: Argb) -> u32 {
    if color.0 >= ALPHA {
        return color.0;
    }
    // Two channels share each multiplication, as this runs once for every tinted draw.
    let scale = |pair: u32| {
        let product = pair * u32::from(color.a()) + 0x0080_0080;
        (product + (product >> 8 & 0x00ff_00ff)) >> 8 & 0x00ff_00ff
    };
    color.0 & ALPHA | scale(color.0 >> 8 & 0xff) << 8 | scale(color.0 & 0x00ff_00ff)
}

/// Divides each colour channel by alpha. Premultiplying the result gives `pixel` again,
/// unless additive blending has made it brighter than its alpha allows.
#[inline]
pub fn unpremultiply(pixel: u32) -> Argb {
    match pixel >> 24 {
        255 => Argb(pixel),
        0 => Argb(0),
        alpha => {
            let divide = |channel: u8, _| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8;
            Argb(combine(pixel, 0, divide) & !ALPHA | pixel & ALPHA)
        }
    }
}

/// A texel times a premultiplied tint.
#[inline]
pub fn tint(texel: u32, tint: u32) -> u32 {
    combine(texel, tint, multiply)
}

/// `a` at weight 0, and `b` at weight 256.
#[inline]
pub fn mix(a: u32, b: u32, weight: u32) -> u32 {
    combine(a, b, |a, b| ((u32::from(a) * (256 - weight) + u32::from(b) * weight + 128) >> 8) as u8)
}

/// What `target` becomes when `source` is drawn on it.
#[inline]
pub fn blend(mode: Blend, source: u32, target: u32) -> u32 {
    let clearness = 255 - Argb(source).a();
    match mode {
        Blend::Alpha => combine(source, target, |s, t| s.saturating_add(multiply(t, clearness))),
        Blend::Add => combine(source & !ALPHA, target, u8::saturating_add),
        Blend::Multiply => combine(source, target, |s, t| multiply(t, s.saturating_add(clearness))),
        Blend::Opaque => source,
        Blend::LayerAdd => combine(source, target, u8::saturating_add),
        _ => {
            let (front, back) = (f32::from(Argb(source).a()), f32::from(Argb(target).a()));
            let (per_front, per_back) = (JUST_OVER_ONE / front.max(1.0), JUST_OVER_ONE / back.max(1.0));
            let channel = |s: f32, t: f32, mixed: f32| {
                ((s * (255.0 - back) + t * (255.0 - front) + front * back * mixed) * (1.0 / 255.0) + 0.5) as u8
            };
            let colors = combine(source, target, |s, t| {
                let (s, t) = (f32::from(s), f32::from(t));
                channel(s, t, mix_colors(mode, (s * per_front).min(1.0), (t * per_back).min(1.0)))
            });
            colors & !ALPHA | u32::from(channel(front, back, 1.0)) << 24
        }
    }
}

/// A layer mode on one channel of two opaque colours, from 0 to 1, as the W3C's Compositing and Blending defines it.
fn mix_colors(mode: Blend, s: f32, t: f32) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light = |s: f32, t: f32| if s <= 0.5 { t * (s * 2.0) } else { screen(t, s * 2.0 - 1.0) };
    // Below any value but zero, so dividing by it gives the limits that the definitions name.
    let dodge = |s: f32, t: f32| (t / (1.0 - s).max(1e-6)).min(1.0);
    match mode {
        Blend::Screen => screen(s, t),
        Blend::Overlay => hard_light(t, s),
        Blend::Darken => s.min(t),
        Blend::Lighten => s.max(t),
        Blend::ColorDodge => dodge(s, t),
        Blend::ColorBurn => 1.0 - dodge(1.0 - s, 1.0 - t),
        Blend::HardLight => hard_light(s, t),
        Blend::SoftLight => {
            let raised = if t <= 0.25 { ((t * 16.0 - 12.0) * t + 4.0) * t } else { t.sqrt() };
            t + (s * 2.0 - 1.0) * if s <= 0.5 { t * (1.0 - t) } else { raised - t }
        }
        Blend::Difference => (s - t).abs(),
        Blend::Exclusion => s + t - s * t * 2.0,
        _ => s * t,
    }
}

/// The whole number nearest to `number`, which is from 0 to 2²³. Unlike a cast, the compiler vectorises it.
#[inline(always)]
pub fn nearest_whole(number: f32) -> u32 {
    // Adding this leaves the nearest whole number in the low bits.
    const SHIFT: f32 = (1 << 23) as f32;
    (number + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits())
}
