//! Aseprite's blend modes, on straight alpha. They are those of the W3C's Compositing and Blending, and three more.

use backbuffer_draw::pixel::multiply;
use backbuffer_geom::glam::{DVec3, dvec3};

/// Red, green, blue and straight alpha.
pub(super) type Rgba = [u8; 4];

/// How a layer's colour mixes with what is below it. Each function takes the lower one first.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    EachChannel(fn(u8, u8) -> u8),
    WholeColor(fn(DVec3, DVec3) -> DVec3),
}

impl Mode {
    /// The mode with this number in a file.
    pub fn numbered(number: u16) -> Option<Self> {
        use Mode::{EachChannel, WholeColor};
        Some(match number {
            0 => Self::Normal,
            1 => EachChannel(multiply),
            2 => EachChannel(screen),
            3 => EachChannel(|below, above| hard_light(above, below)),
            4 => EachChannel(u8::min),
            5 => EachChannel(u8::max),
            6 => EachChannel(|below, above| divide(below, !above)),
            7 => EachChannel(|below, above| !divide(!below, above)),
            8 => EachChannel(hard_light),
            9 => EachChannel(soft_light),
            10 => EachChannel(u8::abs_diff),
            11 => EachChannel(|below, above| screen(below, above).saturating_sub(multiply(below, above))),
            12 => WholeColor(|below, above| with_luminosity_of(with_saturation_of(above, below), below)),
            13 => WholeColor(|below, above| with_luminosity_of(with_saturation_of(below, above), below)),
            14 => WholeColor(|below, above| with_luminosity_of(above, below)),
            15 => WholeColor(with_luminosity_of),
            16 => EachChannel(u8::saturating_add),
            17 => EachChannel(u8::saturating_sub),
            18 => EachChannel(divide),
            _ => return None,
        })
    }

    #[inline]
    pub fn blend(self, below: Rgba, above: Rgba, opacity: u8) -> Rgba {
        let alpha = multiply(above[3], opacity);
        let [r, g, b] = match self {
            _ if alpha == 0 => return below,
            Self::EachChannel(mix) if below[3] != 0 => [0, 1, 2].map(|channel| mix(below[channel], above[channel])),
            Self::WholeColor(mix) if below[3] != 0 => {
                let shares = |[r, g, b, _]: Rgba| dvec3(r.into(), g.into(), b.into()) / 255.0;
                mix(shares(below), shares(above)).to_array().map(|share| (share * 255.0) as u8)
            }
            _ => return over(below, above, alpha),
        };
        // Where what is below is translucent, the editor fades towards the normal mode, in these two steps.
        let mixed = over(below, [r, g, b, 0], alpha);
        fade(fade(over(below, above, alpha), mixed, below[3]), mixed, multiply(below[3], alpha))
    }
}

/// The colour of `above`, at `alpha`, over `below`.
#[inline]
fn over(below: Rgba, above: Rgba, alpha: u8) -> Rgba {
    if alpha == u8::MAX || below[3] == 0 {
        return [above[0], above[1], above[2], alpha];
    }
    let total = screen(below[3], alpha);
    let channel = |n: usize| {
        let (from, to) = (i32::from(below[n]), i32::from(above[n]));
        (from + (to - from) * i32::from(alpha) / i32::from(total)) as u8
    };
    [channel(0), channel(1), channel(2), total]
}

fn fade(from: Rgba, to: Rgba, share: u8) -> Rgba {
    std::array::from_fn(|n| {
        let step = multiply(from[n].abs_diff(to[n]), share);
        if to[n] > from[n] { from[n] + step } else { from[n] - step }
    })
}

fn screen(below: u8, above: u8) -> u8 {
    !multiply(!below, !above)
}

fn hard_light(below: u8, above: u8) -> u8 {
    if above < 128 { multiply(below, above * 2) } else { screen(below, above - !above) }
}

fn soft_light(below: u8, above: u8) -> u8 {
    let (below, strength) = (f64::from(below) / 255.0, f64::from(above) / 127.5 - 1.0);
    let lightest = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    let reach = if strength <= 0.0 { below * (1.0 - below) } else { lightest - below };
    ((below + strength * reach) * 255.0 + 0.5) as u8
}

fn divide(value: u8, by: u8) -> u8 {
    match value {
        0 => 0,
        _ if value >= by => u8::MAX,
        _ => ((u32::from(value) * 255 + u32::from(by) / 2) / u32::from(by)) as u8,
    }
}

fn with_saturation_of(color: DVec3, other: DVec3) -> DVec3 {
    let spread = |color: DVec3| color.max_element() - color.min_element();
    if spread(color) > 0.0 { (color - color.min_element()) * spread(other) / spread(color) } else { DVec3::ZERO }
}

fn with_luminosity_of(color: DVec3, other: DVec3) -> DVec3 {
    let luminosity = |color: DVec3| color.dot(dvec3(0.3, 0.59, 0.11));
    let grey = luminosity(other);
    let tint = color - luminosity(color);
    // The tint is weakened until every channel is in range.
    let room = |reach: f64, room: f64| if reach > room { room / reach } else { 1.0 };
    grey + tint * room(-tint.min_element(), grey).min(room(tint.max_element(), 1.0 - grey))
}
