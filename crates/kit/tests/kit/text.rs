use std::collections::HashSet;

use backbuffer_draw::DrawList;
use backbuffer_geom::{Vec2, rect, vec2};
use backbuffer_kit::prelude::*;
use backbuffer_kit::{TextDraw, escape_markup, strip_markup};
use unicode_normalization::UnicodeNormalization;

use crate::{BLUE, RED, drawn, image, letters};

/// `A` is two pixels, and `B` is one.
fn font() -> Font {
    Font::grid(&image("ww.. w..."), 2, 1, "A\nB").unwrap()
}

#[test]
fn the_built_in_font_draws_each_glyph_bit_for_bit_even_when_translucent() {
    for code in (33..127).chain(161..=255u8).filter(|&code| code != 0xad && char::from(code).nfd().count() == 1) {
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

fn lines(font: &Font, text: &str, width: f32) -> Vec<String> {
    font.layout(text, width).lines().map(str::to_owned).collect()
}

/// What shows of `text`, with room for marks above it.
pub fn picture(font: &Font, text: &str) -> Vec<u8> {
    drawn(160, 32, |canvas| drop(canvas.text(text, vec2(4.0, 6.0)).font(font))).to_rgba()
}

/// Every Vietnamese vowel with every tone, decomposed, in both cases.
pub fn vietnamese() -> Vec<String> {
    let vowels = ["a", "a\u{306}", "a\u{302}", "e", "e\u{302}", "i", "o", "o\u{302}", "o\u{31b}", "u", "u\u{31b}", "y"];
    let tones = ["", "\u{300}", "\u{301}", "\u{303}", "\u{309}", "\u{323}"];
    let lower =
        vowels.iter().flat_map(|vowel| tones.map(|tone| format!("{vowel}{tone}"))).chain(["đ".into(), "d".into()]);
    lower.flat_map(|letter| [letter.to_uppercase(), letter]).collect()
}

#[test]
fn every_vietnamese_and_cyrillic_letter_has_a_picture_of_its_own() {
    let cyrillic = "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюяўђјљњћџ".chars();
    let cyrillic = cyrillic.flat_map(|letter| [letter.to_string(), letter.to_uppercase().to_string()]).collect();
    for alphabet in [vietnamese(), cyrillic] {
        let mut seen: HashSet<_> = ["", "字", "?"].map(|text| picture(&Font::BUILT_IN, text)).into();
        for letter in alphabet {
            let composed: String = letter.nfc().collect();
            let shown = picture(&Font::BUILT_IN, &composed);
            assert!(shown == picture(&Font::BUILT_IN, &letter.nfd().collect::<String>()), "{letter}");
            assert_eq!(Font::BUILT_IN.measure(&letter), vec2(8.0, 8.0), "{letter}");
            assert!(seen.insert(shown), "{letter}");
        }
    }
}

#[test]
fn lines_wrap_at_spaces_hyphens_and_ideographs_or_else_anywhere() {
    let font = &Font::BUILT_IN;
    assert_eq!(lines(font, "one two  three\n\nwell-known", 56.0), ["one two  ", "three", "", "well-", "known"]);
    assert_eq!(lines(font, "abcde\u{301}fg", 40.0), ["abcde\u{301}", "fg"]);
    assert_eq!(lines(font, "字字字。字", 24.0), ["字字", "字。字"]);
    assert_eq!(lines(font, "a b\u{a0}c", 24.0), ["a ", "b\u{a0}c"]);
    assert_eq!(lines(font, "ab", -1.0), ["a", "b"]);
    assert_eq!(font.layout("one two  three", 56.0).size(), vec2(56.0, 18.0));
    let frame = drawn(8, 4, |canvas| drop(canvas.text("AA B", Vec2::ZERO).font(&self::font()).scale(2.0).wrap(8.0)));
    assert_eq!(letters(&frame), "wwwwwwww wwwwwwww ww...... ww......");
}

/// Wrapping loses nothing and fits, carets lead back to their bytes, and no text makes drawing fail.
pub fn check_random_texts(font: &Font) {
    let pieces = [
        "a", "W", "fi", "12", " ", " ", "-", "\n", "\r\n", "\r", "\t", "e\u{302}", "\u{301}", "ж", "字", "שלום", "لا",
        "[", "[red]", "[/]", "\u{200d}", "😀", "\0", "\u{2028}",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let text: String = (0..random.usize(..20)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let width = random.f32() * 150.0 + 70.0;
        let layout = font.layout(&text, width);
        assert_eq!(layout.lines().collect::<String>(), text.lines().collect::<String>());
        assert!(layout.size().x <= width, "{text:?}");
        for byte in (0..=text.len()).filter(|&byte| text.is_char_boundary(byte)) {
            let found = layout.byte_at(layout.caret(byte).center());
            assert!(text.is_char_boundary(found), "{text:?}");
            assert_eq!(layout.caret(found), layout.caret(byte), "{text:?} at {byte}");
        }
        let odd = [0.0, -1.0, 0.001, 1.0, 9.5, 300.0, 1e30, f32::NAN, f32::INFINITY];
        let [size, scale, outline, wrap] = [(); 4].map(|()| odd[random.usize(..odd.len())]);
        drawn(4, 4, |canvas| {
            canvas.set_pixel_art(random.bool());
            let text = &text[..text.floor_char_boundary(4)];
            canvas.text(text, Vec2::ZERO).font(font).markup().size(size).scale(scale).outline(outline, RED).wrap(wrap);
        });
    }
}

#[test]
fn any_text_lays_out_in_fonts_of_pixels() {
    check_random_texts(&Font::BUILT_IN);
    check_random_texts(&font().with_spacing(1.0, 1.0));
}

#[test]
fn carets_stand_between_whole_characters() {
    let layout = Font::BUILT_IN.layout("e\u{301}b\ncd\n", None);
    let carets = [0, 1, 3, 4, 5, 7, 8].map(|byte| layout.caret(byte).min().to_array());
    assert_eq!(carets, [[0., 0.], [0., 0.], [8., 0.], [16., 0.], [0., 10.], [16., 10.], [0., 20.]]);
    assert_eq!([(-5., -5.), (5., 2.), (99., 2.), (9., 12.)].map(|point| layout.byte_at(point.into())), [0, 3, 4, 6]);
    assert_eq!(Font::BUILT_IN.layout("", None).caret(0), rect(0.0, 0.0, 0.0, 8.0));
}

#[test]
fn spans_and_markup_colour_parts_but_only_when_asked() {
    let font = Font::grid(&image("w.w"), 1, 1, "A[]").unwrap();
    let shown = |draw: &dyn Fn(TextDraw) -> TextDraw, text| {
        letters(&drawn(6, 1, |canvas| drop(draw(canvas.text(text, Vec2::ZERO).font(&font)))))
    };
    assert_eq!(shown(&|text| text.span(1..4, RED).span(2..3, BLUE), "AAAAA"), "wrbrw.");
    assert_eq!(shown(&|text| text.markup(), "A[red]A[#0000ff]A[/]A[/]A"), "wrbrw.");
    assert_eq!(shown(&|text| text.markup().reveal(2), "A[red]AAA"), "wr....");
    assert_eq!(shown(&|text| text.markup(), "[[A][A]"), ".ww.ww");
    assert!(!shown(&|text| text, "[red]AAAAA").contains('r'));
    for name in ["[red]x[/]", "[[", "a[", "[#123456]"] {
        assert_eq!(strip_markup(&format!("[blue]{}[/]", escape_markup(name))), name);
    }
}

#[test]
fn an_outline_lies_behind_all_glyphs() {
    let font = font();
    let frame = drawn(6, 3, |canvas| drop(canvas.text("AB", Vec2::ONE).font(&font).outline(1.0, RED)));
    assert_eq!(letters(&frame), "rrrrr. rwwwr. rrrrr.");
}

#[test]
fn fallbacks_are_tried_in_order_and_end_in_the_built_in_font() {
    let other = Font::grid(&image("rg"), 1, 1, "AC").unwrap();
    let chain = font().with_fallback(&other);
    assert_eq!(letters(&drawn(4, 1, |canvas| drop(canvas.text("AC", Vec2::ZERO).font(&chain)))), "wwg.");
    let square = Font::grid(&backbuffer_draw::Image::new(8, 8).unwrap(), 8, 8, "A").unwrap().with_fallback(&other);
    assert!(picture(&square, "Жệ") == picture(&Font::BUILT_IN, "Жệ"));
    assert_eq!(Font::BUILT_IN.with_size(16.0).measure("ab\nc"), vec2(32.0, 36.0));
}

#[test]
fn glyphs_are_sprites_whose_images_last_from_frame_to_frame() {
    let (frame, mut list) = (backbuffer_draw::Image::new(64, 8).unwrap(), DrawList::new());
    let mut images = || {
        list.record(&frame, Default::default(), |canvas| drop(canvas.text("ab a", Vec2::ZERO)));
        assert_eq!(list.sprite_count(), 3);
        list.images().to_vec()
    };
    let first = images();
    assert_eq!((first.len(), images()), (2, first));
}
