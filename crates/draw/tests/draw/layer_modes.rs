use crate::{CLEAR, difference, draw};
use backbuffer_draw::{Argb, Blend};
use backbuffer_geom::rect;

/// Each mode, and the red, green and blue of (0.2, 0.8, 0.6) drawn on (0.4, 0.2, 0.8), worked from the W3C's formulas.
const WORKED: [(Blend, [f32; 3]); 12] = [
    (Blend::LayerAdd, [0.6, 1.0, 1.0]),
    (Blend::LayerMultiply, [0.08, 0.16, 0.48]),
    (Blend::Screen, [0.52, 0.84, 0.92]),
    (Blend::Overlay, [0.16, 0.32, 0.84]),
    (Blend::Darken, [0.2, 0.2, 0.6]),
    (Blend::Lighten, [0.4, 0.8, 0.8]),
    (Blend::ColorDodge, [0.5, 1.0, 1.0]),
    (Blend::ColorBurn, [0.0, 0.0, 0.6667]),
    (Blend::HardLight, [0.16, 0.68, 0.84]),
    (Blend::SoftLight, [0.256, 0.3488, 0.8189]),
    (Blend::Difference, [0.2, 0.6, 0.2]),
    (Blend::Exclusion, [0.44, 0.68, 0.44]),
];
const FRONT: Argb = Argb::new(255, 51, 204, 153);
const BACK: Argb = Argb::new(255, 102, 51, 204);

fn blended(mode: Blend, front: Argb, back: Argb) -> Argb {
    let picture = draw(1, 1, |canvas| {
        canvas.clear(back);
        canvas.rect(rect(0.0, 0.0, 1.0, 1.0), front).blend(mode);
    });
    picture.pixel(0, 0).unwrap()
}

#[test]
fn layer_modes_give_the_colours_of_their_formulas() {
    for (mode, channels) in WORKED {
        let [r, g, b] = channels.map(|channel| (channel * 255.0).round() as u8);
        assert_eq!(blended(mode, FRONT, BACK), Argb::new(255, r, g, b), "{mode:?}");
    }
}

#[test]
fn a_translucent_layer_goes_that_share_of_the_way() {
    for &(mode, _) in &WORKED[1..] {
        let expected = blended(mode, FRONT, BACK) * 0.4 + BACK * 0.6;
        assert!(difference(blended(mode, Argb(FRONT.0 & 0x66ff_ffff), BACK), expected) <= 1, "{mode:?}");
    }
}

#[test]
fn where_either_side_is_transparent_the_other_shows() {
    for (mode, _) in WORKED {
        assert_eq!([blended(mode, FRONT, CLEAR), blended(mode, CLEAR, BACK)], [FRONT, BACK], "{mode:?}");
    }
}

#[test]
fn dodging_black_and_burning_white_change_nothing() {
    let (black, white) = (Argb(0xff00_0000), Argb(0xffff_ffff));
    assert_eq!(blended(Blend::ColorDodge, white, black), black);
    assert_eq!(blended(Blend::ColorBurn, black, white), white);
}
