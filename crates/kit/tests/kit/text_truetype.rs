use backbuffer_assets::Files;
use backbuffer_draw::{Canvas, DrawList, Image};
use backbuffer_geom::{Vec2, vec2};
use backbuffer_kit::prelude::*;
use backbuffer_runtime::Assets;
use unicode_normalization::UnicodeNormalization;

use crate::text::{check_random_texts, picture, vietnamese};
use crate::{RED, drawn, image, letters};

fn sans() -> Font {
    Font::from_bytes(dejavu::sans::regular()).unwrap()
}

/// The contents of each sprite's image, with its place.
fn recorded(draw: impl FnOnce(&mut Canvas)) -> Vec<(Vec<u8>, [i32; 4])> {
    let mut list = DrawList::new();
    list.record(&Image::new(400, 100).unwrap(), Default::default(), draw);
    let commands = list.passes().flat_map(|pass| pass.commands);
    commands.map(|command| (list.images()[command.image as usize].to_rgba(), command.bounds.edges())).collect()
}

fn glyphs(font: &Font, text: &str) -> Vec<(Vec<u8>, [i32; 4])> {
    recorded(|canvas| drop(canvas.text(text, Vec2::splat(8.0)).font(font)))
}

#[test]
fn it_loads_as_an_asset_that_threads_can_share() {
    let font: Font = Assets::new(Files::embedded(&[("a.ttf", dejavu::sans::regular())])).load("a.ttf").unwrap();
    assert_eq!((font.size(), font.line_height()), (16.0, 19.0));
    let measured = std::thread::scope(|scope| scope.spawn(|| font.measure("Hello\nall")).join().unwrap());
    assert_eq!(measured, vec2(40.0, 38.0));
}

#[test]
fn shaping_kerns_joins_and_reorders() {
    let font = sans().with_size(32.0);
    assert!(font.measure("AV").x < font.measure("A").x + font.measure("V").x);
    assert_eq!(glyphs(&font, "fi").len(), 1);
    assert!(font.layout("fi", None).caret(1).x > 0.0);
    assert!(glyphs(&font, "بب").iter().all(|joined| joined.0 != glyphs(&font, "ب")[0].0));
    let layout = font.layout("a אב 12 ג", None);
    let places = [0, 10, 7, 8, 4, 2].map(|byte| layout.caret(byte).x);
    assert!(places.is_sorted_by(|a, b| a < b), "{places:?}");
}

#[test]
fn words_made_of_pairs_are_set_as_whole_words_are() {
    let fonts = [dejavu::sans::regular(), dejavu::serif::italic()].map(|bytes| Font::from_bytes(bytes).unwrap());
    let (chain, mut random) = (Font::BUILT_IN.with_fallback(&fonts[0]), fastrand::Rng::with_seed(3));
    for font in fonts.into_iter().chain([chain]).map(|font| font.with_size(64.0)) {
        for letters in ["0171.,-AVTfiy", "fffiltjAVWoé’.,-“”", "17.,-:/«»", "ГТАУгдоёйф.,-", "ΓΤΑΥλοάς.,", "AТΓ.ệß"]
        {
            let letters: Vec<char> = letters.chars().collect();
            for _ in 0..100 {
                let word: String = (0..random.usize(1..8)).map(|_| random.choice(&letters).unwrap()).collect();
                // This character sends the word to the shaper whole.
                assert!(glyphs(&font, &word) == glyphs(&font, &format!("{word}\u{200b}")), "{word}");
            }
        }
    }
}

#[test]
fn composed_and_decomposed_text_look_alike() {
    let font = sans();
    for letter in vietnamese() {
        assert!(glyphs(&font, &letter) == glyphs(&font, &letter.nfc().collect::<String>()), "{letter}");
    }
}

#[test]
fn missing_characters_fall_back_through_any_kinds_of_font() {
    let serif = Font::from_bytes(dejavu::serif::regular()).unwrap();
    let first = |font: &Font, text| glyphs(font, text).swap_remove(0).0;
    assert!(first(&serif.clone().with_fallback(&sans()), "א") == first(&sans(), "א"));
    assert!(first(&serif.clone().with_fallback(&sans()), "a") == first(&serif, "a"));
    assert!(first(&serif, "あ") == first(&Font::BUILT_IN, "あ"));
    assert!(first(&serif, "字") == first(&Font::BUILT_IN, "字"));
    let grid = Font::grid(&image("r"), 1, 1, "A").unwrap().with_size(16.0);
    assert!(picture(&grid.clone().with_fallback(&serif), "A") == picture(&grid, "A"));
    assert!(first(&grid.with_fallback(&serif), "b") == first(&serif, "b"));
}

#[test]
fn pixel_art_mode_leaves_no_grey_pixel() {
    let font = sans();
    for (is_crisp, scale) in [(true, 1.0), (true, 1.5), (false, 1.0)] {
        let frame = drawn(120, 40, |canvas| {
            canvas.set_pixel_art(is_crisp);
            canvas.text("Việt 9", vec2(3.3, 2.6)).font(&font).size(13.0).scale(scale).outline(1.0, RED);
        });
        let shown = letters(&frame);
        assert!(shown.contains('w') && shown.contains('r') && shown.contains('?') != is_crisp);
    }
}

#[test]
fn zoomed_text_is_filled_at_the_size_that_shows() {
    let font = sans();
    let zoomed = recorded(|canvas| drop(canvas.text("g", Vec2::ZERO).font(&font).scale(3.0)));
    assert!(zoomed[0].0 == glyphs(&font.with_size(48.0), "g")[0].0);
}

#[test]
fn a_frame_is_the_same_whatever_came_before_and_old_glyphs_are_freed() {
    let (font, mut list) = (sans(), DrawList::new());
    let fresh = glyphs(&font, "Score 120 ệ");
    let frame = Image::new(64, 64).unwrap();
    list.record(&frame, Default::default(), |canvas| drop(canvas.text("S", Vec2::ZERO).font(&font)));
    let early = list.images()[0].downgrade();
    for size in 150..256 {
        list.record(&frame, Default::default(), |canvas| {
            drop(canvas.text("WM@%0", Vec2::ZERO).font(&font).size(size as f32))
        });
    }
    assert!(!early.is_alive());
    assert!(glyphs(&font, "Score 120 ệ") == fresh);
}

#[test]
fn any_text_lays_out() {
    check_random_texts(&sans());
    check_random_texts(&Font::BUILT_IN.with_fallback(&sans()));
    let long = "x".repeat(70_000);
    assert_eq!(sans().measure(&long).x, sans().measure("x").x * 70_000.0);
}

#[test]
fn damaged_fonts_are_refused_or_draw() {
    let whole = dejavu::sans::extra_light();
    let refusal = |bytes: &[u8]| Font::from_bytes(bytes.to_vec()).unwrap_err().to_string();
    assert!(refusal(&whole[..whole.len() / 2]).contains("cut short"));
    assert!(refusal(b"wOF2....").contains("web font") && refusal(b"").contains("no TrueType"));
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let mut bytes = whole.to_vec();
        for reach in [400, 10_000, bytes.len()].repeat(10).into_iter().skip(random.usize(..28)) {
            bytes[random.usize(..reach)] = random.u8(..);
        }
        let Ok(font) = Font::from_bytes(bytes) else { continue };
        recorded(|canvas| {
            canvas.set_pixel_art(random.bool());
            canvas.text("Affine 12 ệЖ", Vec2::ZERO).font(&font);
        });
    }
}

#[test]
fn scripts_without_spaces_are_shaped_with_nothing_printed() {
    const NAME: &str = "text_truetype::scripts_without_spaces_are_shaped_with_nothing_printed";
    for text in ["日本語のテキスト", "𠮷野家", "ภาษาไทย", "ພາສາລາວ", "ភាសាខ្មែរ", "မြန်မာစာ"]
    {
        assert!(sans().measure(text).x > 0.0);
    }
    // Only another process can see what this one prints.
    if !std::env::args().any(|argument| argument == "--include-ignored") {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again.args([NAME, "--exact", "--nocapture", "--include-ignored"]).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"));
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    }
}
