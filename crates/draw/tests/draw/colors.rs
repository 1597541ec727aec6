use crate::*;
use backbuffer_draw::{Blend, Color};

#[test]
fn conversions_round_and_clamp() {
    for byte in 0..=255 {
        let packed = Argb::new(byte, 255 - byte, byte / 2, 7);
        assert_eq!(packed.to_color().to_argb(), packed);
    }
    assert_eq!(Color::rgba(0.5, 2.0, -1.0, f32::NAN).to_argb(), Argb(0x0080_ff00));
    assert_eq!(Color::hex(0x123456).with_alpha(0.999).to_argb(), Argb(0xff12_3456));
}

#[test]
fn arithmetic_treats_all_channels_alike() {
    let (a, b) = (Argb::new(255, 200, 100, 3), Argb::new(128, 100, 200, 128));
    assert_eq!([a + b, a - b], [Argb::new(255, 255, 255, 131), Argb::new(127, 100, 0, 0)]);
    assert_eq!(
        [a * b, a * 0.5, a * 2.0],
        [Argb::new(128, 78, 78, 2), Argb::new(128, 100, 50, 2), Argb::new(255, 255, 200, 6)]
    );
    let (a, b) = (Color::rgba(1.0, 0.5, 0.25, 1.0), Color::rgba(0.5, 0.5, 0.5, 0.5));
    assert_eq!([a + b, a - b], [Color::rgba(1.5, 1.0, 0.75, 1.5), Color::rgba(0.5, 0.0, -0.25, 0.5)]);
    assert_eq!([a * b, a * 0.5], [Color::rgba(0.5, 0.25, 0.125, 0.5); 2]);
}

#[test]
fn tints_and_blends_follow_their_formulas() {
    let rng = &mut Rng::with_seed(1);
    let premultiplied = |color: Argb| {
        let Color { r, g, b, a } = color.into();
        [a, r * a, g * a, b * a]
    };
    for blend in [Blend::Alpha, Blend::Add, Blend::Multiply, Blend::Opaque].repeat(500) {
        let [art, tint, under] = [(); 3].map(|()| Argb(rng.u32(..)));
        let frame = draw(1, 1, |c| {
            c.clear(under);
            c.sprite(&solid(1, 1, art), Vec2::ZERO).tint(tint).blend(blend);
        });
        let [art, tint, under] = [art, tint, under].map(premultiplied);
        for (channel, byte) in frame.pixels().row(0)[0].to_be_bytes().into_iter().enumerate() {
            let (s, d, clearness) = (art[channel] * tint[channel], under[channel], 1.0 - art[0] * tint[0]);
            let expected = match blend {
                Blend::Alpha => s + d * clearness,
                Blend::Add if channel == 0 => d,
                Blend::Add => (s + d).min(1.0),
                Blend::Multiply => d * (s + clearness),
                _ => s,
            };
            assert!((f32::from(byte) - expected * 255.0).abs() < 2.5, "{blend:?}: {byte} for {expected}");
        }
    }
}
