use backbuffer_geom::{Vec2, rect, vec2};
use backbuffer_kit::prelude::*;

use crate::{BLUE, RED, drawn, image, letters};

/// `A` is two pixels, and `B` is one.
fn font() -> Font {
    Font::grid(&image("ww.. w..."), 2, 1, "A\nB").unwrap()
}

#[test]
fn the_built_in_font_draws_each_glyph_bit_for_bit_even_when_translucent() {
    for code in (33..127).chain(161..=255u8) {
        let rows = if code < 128 {
            font8x8::legacy::BASIC_LEGACY[code as usize]
        } else {
            font8x8::legacy::LATIN_LEGACY[code as usize - 160]
        };
        let text = char::from(code).to_string();
        let frame = drawn(16, 16, |canvas| {
            drop(canvas.text(&text, Vec2::ZERO).scale(2.0).color(backbuffer_draw::Argb(0x80ff_ffff)))
        });
        for (x, y) in (0..256).map(|n| (n % 16, n / 16)) {
            assert_eq!(frame.pixel(x, y).unwrap().a(), (rows[y as usize / 2] >> (x / 2) & 1) * 0x80, "{text}");
        }
    }
}

#[test]
fn lines_are_aligned_to_a_point_or_in_a_rectangle() {
    let font = font();
    for (align, x, expected) in [
        (Align::Left, 1.0, ".www.. .ww..."),
        (Align::Center, 3.0, ".www.. ..ww.."),
        (Align::Right, 5.0, ".www.. ...ww."),
    ] {
        assert_eq!(
            letters(&drawn(6, 2, |canvas| drop(canvas.text("AB\r\nA", vec2(x, 0.0)).font(&font).align(align)))),
            expected
        );
        let area = rect(1.0, 0.0, 4.0, 2.0);
        assert_eq!(letters(&drawn(6, 2, |canvas| drop(canvas.text("AB\nA", area).font(&font).align(align)))), expected);
    }
}

#[test]
fn text_takes_colour_shadow_spacing_and_the_other_case() {
    let font = font().with_spacing(1.0, 0.0);
    let frame = drawn(9, 2, |canvas| drop(canvas.text("a b", Vec2::ZERO).font(&font).color(RED).shadow(BLUE)));
    assert_eq!(letters(&frame), "rr....r.. .bb....b.");
}

#[test]
fn measuring_counts_characters_tabs_and_lines() {
    let sizes = ["", "é", "abc\nd", "a\tb"].map(|text| Font::BUILT_IN.measure(text));
    assert_eq!(sizes, [Vec2::ZERO, vec2(8.0, 8.0), vec2(24.0, 18.0), vec2(40.0, 8.0)]);
    assert_eq!(font().with_spacing(1.0, 3.0).measure("AB\nA"), vec2(5.0, 5.0));
}

#[test]
fn a_missing_glyph_shows_as_a_box_and_too_many_characters_are_an_error() {
    assert!(letters(&drawn(8, 2, |canvas| drop(canvas.text("字", Vec2::ZERO)))) == ".wwwwww. .w....w.");
    assert!(Font::grid(&image("ww"), 1, 1, "ABC").unwrap_err().to_string().contains("'C'"));
}
