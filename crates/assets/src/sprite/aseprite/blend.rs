//! Aseprite's blend modes, on straight alpha. They are those of the W3C's Compositing and Blending, and three more.

use backbuffer_draw::pixel::multiply;
use backbuffer_geom::glam::{DVec3, dvec3};

use crate::images::whole_part;

/// Red, green, blue and straight alpha.
pub(super) type Rgba = [u8; 4];

/// Sets each of `mixed` to what a layer's mode makes of the colour below and its own.
type Mix = fn(below: &[Rgba], above: &[Rgba], mixed: &mut [Rgba]);

/// How a layer's colour mixes with what is below it. The normal mode does not.
#[derive(Clone, Copy)]
pub(super) struct Mode(pub Option<Mix>);

impl Mode {
    /// The mode with this number in a file. Each is a loop of its own, which the compiler vectorises.
    pub fn numbered(number: u16) -> Option<Self> {
        macro_rules! mode {
            ($each:ident, $mix:expr) => {
                |below, above, mixed| $each(below, above, mixed, $mix)
            };
        }
        Some(Self(Some(match number {
            0 => return Some(Self(None)),
            1 => mode!(each_channel, multiply),
            2 => mode!(each_channel, screen),
            3 => mode!(each_channel, |below, above| hard_light(above, below)),
            4 => mode!(each_channel, u8::min),
            5 => mode!(each_channel, u8::max),
            6 => mode!(each_channel, |below, above| divide(below, !above)),
            7 => mode!(each_channel, |below, above| !divide(!below, above)),
            8 => mode!(each_channel, hard_light),
            9 => mode!(each_channel, soft_light),
            10 => mode!(each_channel, u8::abs_diff),
            11 => mode!(each_channel, |below, above| screen(below, above).saturating_sub(multiply(below, above))),
            12 => mode!(whole_color, |below, above| with_luminosity_of(with_saturation_of(above, below), below)),
            13 => mode!(whole_color, |below, above| with_luminosity_of(with_saturation_of(below, above), below)),
            14 => mode!(whole_color, |below, above| with_luminosity_of(above, below)),
            15 => mode!(whole_color, with_luminosity_of),
            16 => mode!(each_channel, u8::saturating_add),
            17 => mode!(each_channel, u8::saturating_sub),
            18 => mode!(each_channel, divide),
            _ => return None,
        })))
    }
}

#[inline(always)]
fn each_channel(below: &[Rgba], above: &[Rgba], mixed: &mut [Rgba], mix: impl Fn(u8, u8) -> u8) {
    for ((mixed, &below), &above) in
        mixed.as_flattened_mut().iter_mut().zip(below.as_flattened()).zip(above.as_flattened())
    {
        *mixed = mix(below, above);
    }
}

#[inline(always)]
fn whole_color(below: &[Rgba], above: &[Rgba], mixed: &mut [Rgba], mix: impl Fn(DVec3, DVec3) -> DVec3) {
    let shares = |color: Rgba| {
        let channel = |shift: u32| f64::from(i32::from_le_bytes(color) >> shift & 255);
        dvec3(channel(0), channel(8), channel(16)) / 255.0
    };
    for ((mixed, &below), &above) in mixed.iter_mut().zip(below).zip(above) {
        let color = mix(shares(below), shares(above)) * 255.0;
        *mixed = (byte(color.x) | byte(color.y) << 8 | byte(color.z) << 16).to_le_bytes();
    }
}

/// `number as u8`. Unlike a cast, the compiler vectorises it.
#[inline(always)]
fn byte(number: f64) -> u32 {
    // Adding this leaves the nearest whole number in the low bits.
    const SHIFT: f64 = (1u64 << 52) as f64;
    let number = if number > 0.0 { number } else { 0.0 };
    let number = if number < 255.0 { number } else { 255.0 };
    ((number + SHIFT).to_bits() - u64::from(number + SHIFT - SHIFT > number)) as u32
}

fn screen(below: u8, above: u8) -> u8 {
    !multiply(!below, !above)
}

fn hard_light(below: u8, above: u8) -> u8 {
    if above < 128 { multiply(below, above << 1) } else { screen(below, above.wrapping_sub(!above)) }
}

#[inline(always)]
fn soft_light(below: u8, above: u8) -> u8 {
    let (below, strength) = (f64::from(below) / 255.0, f64::from(above) / 127.5 - 1.0);
    let lightest = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    let reach = if strength <= 0.0 { below * (1.0 - below) } else { lightest - below };
    byte((below + strength * reach) * 255.0 + 0.5) as u8
}

#[inline(always)]
fn divide(value: u8, by: u8) -> u8 {
    // Where both are 0, that is no number, and gives 0.
    whole_part((f32::from(value) * 255.0 + f32::from(by / 2)) / f32::from(by), 255.0) as u8
}

#[inline(always)]
fn with_saturation_of(color: DVec3, other: DVec3) -> DVec3 {
    let spread = |color: DVec3| color.max_element() - color.min_element();
    if spread(color) > 0.0 { (color - color.min_element()) * spread(other) / spread(color) } else { DVec3::ZERO }
}

#[inline(always)]
fn with_luminosity_of(color: DVec3, other: DVec3) -> DVec3 {
    let luminosity = |color: DVec3| color.dot(dvec3(0.3, 0.59, 0.11));
    let grey = luminosity(other);
    let tint = color - luminosity(color);
    // The tint is weakened until every channel is in range.
    let room = |reach: f64, room: f64| if reach > room { room / reach } else { 1.0 };
    grey + tint * room(-tint.min_element(), grey).min(room(tint.max_element(), 1.0 - grey))
}
