use backbuffer_assets::sprite::{Frame, SheetData, TagFrames};
use backbuffer_assets::{Files, Result, encode_png};
use backbuffer_draw::{Argb, Image};
use backbuffer_geom::{irect, vec2};

use crate::mutants;

/// Loads `text` as `art/a.txt`, beside a picture whose pixels are numbered 1 2 3 and 4 5 6.
fn load_beside(picture: &str, text: impl Into<Vec<u8>>) -> (Result<SheetData>, Vec<String>) {
    let png = encode_png(&Image::from_fn(3, 2, |x, y| Argb::new(255, 0, 0, (1 + x + 3 * y) as u8)).unwrap());
    let files = Files::embedded(&[("art/a.txt", text.into().leak()), (picture, png.leak())]);
    (SheetData::load(&files, "art/a.txt"), files.take_warnings().iter().map(ToString::to_string).collect())
}

fn load(text: impl Into<Vec<u8>>) -> Result<SheetData> {
    load_beside("art/p.png", text).0
}

/// Its name, and the numbers of its pixels row by row.
fn shown(Frame { name, picture, .. }: &Frame) -> String {
    let (image, at) = (&picture.image, picture.source);
    let row = |y| (at.x..at.right()).map(|x| image.pixel(x, y).unwrap().b().to_string()).collect::<String>();
    format!("{name}: {}", (at.y..at.bottom()).map(row).collect::<Vec<_>>().join(" "))
}

const PLAIN: &str = r#""frame": {"x": 1, "y": 0, "w": 2.0, "h": 1}, "duration": 40"#;
const TURNED: &str = r#""frame": {"x": 0, "y": 0, "w": 2, "h": 3}, "rotated": true, "trimmed": true,
    "spriteSourceSize": {"x": 1, "y": 0, "w": 2, "h": 3}, "sourceSize": {"w": 3, "h": 4}, "pivot": {"x": "1", "y": 0.5}"#;
const META: &str = r#""meta": {"image": "p.png", "size": {"w": 99, "h": 99},
    "frameTags": [{"name": "run", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "3"}],
    "slices": [{"name": "hit", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 1, "w": 2, "h": 3}}]}]}"#;
const XML: &str = r#"<?xml version="1.0"?><!DOCTYPE TextureAtlas>
<TextureAtlas imagePath="p.png">
  <SubTexture name="z" x="1" y="0" width="2.0" height="1"/>
  <SubTexture name="a&amp;" x="0" y="0" width="3" height="2" rotated="true" pivotX="3" pivotY="2"
    frameX="-1" frameY="0" frameWidth="3" frameHeight="4"></SubTexture>
</TextureAtlas>"#;

fn hash() -> String {
    format!(r#"{{"frames": {{"z": {{{PLAIN}}}, "a&": {{{TURNED}}}}}, {META}}}"#)
}

fn forms() -> [String; 4] {
    let array = format!(r#""frames": [{{"filename": "z", {PLAIN}}}, {{"filename": "a&", {TURNED}}}]"#);
    [hash(), format!("{{{array}, {META}}}"), format!(r#"{{"textures": [{{"image": "p.png", {array}}}]}}"#), XML.into()]
}

#[test]
fn every_form_gives_upright_whole_frames_in_the_order_of_the_file() {
    for text in forms() {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), windows.into_bytes(), wide] {
            let frames = load(bytes).unwrap().frames;
            assert_eq!(frames.iter().map(shown).collect::<Vec<_>>(), ["z: 23", "a&: 036 025 014 000"]);
            assert_eq!(frames[1].pivot, Some(vec2(3.0, 2.0)));
        }
    }
}

#[test]
fn aseprites_json_has_tags_durations_and_slices() {
    let sheet = load(hash()).unwrap();
    let tag = &sheet.tags[0];
    assert_eq!((&tag.frames, tag.reverse, tag.ping_pong, tag.passes), (&TagFrames::Run(0..2), true, true, 3));
    assert_eq!(sheet.frames[0].milliseconds, Some(40));
    assert_eq!(sheet.slices[0].at(1).unwrap().bounds, irect(0, 1, 2, 3));
    let (sheet, warnings) = load_beside("art/p.png", hash().replace(r#""to": 1"#, r#""to": 9"#));
    assert_eq!((&sheet.unwrap().tags[0].frames, warnings.len()), (&TagFrames::Run(0..2), 1));
}

#[test]
fn edited_numbers_and_directions_mean_the_same() {
    let clean = load(hash()).unwrap();
    for frame in [r#""frame": 1.0,"#, r#""frame": "1","#] {
        let edited = load(hash().replace(r#""frame": 1,"#, frame).replace("pingpong_", " Ping-Pong ")).unwrap();
        assert_eq!((&edited.tags, &edited.slices), (&clean.tags, &clean.slices));
    }
}

#[test]
fn aseprites_hash_keeps_its_order_when_its_keys_are_sorted() {
    let frames = ["hero 10.ase", "hero 8.ase", "hero 9.ase"].map(|name| format!(r#""{name}": {{{PLAIN}}}"#)).join(",");
    let frames = load(format!(r#"{{"frames": {{{frames}}}, {META}}}"#)).unwrap().frames;
    assert_eq!(frames.iter().map(|frame| &frame.name).collect::<Vec<_>>(), ["hero 8.ase", "hero 9.ase", "hero 10.ase"]);
}

#[test]
fn numbered_names_and_listed_animations_become_tags() {
    let frames = ["walk_10.png", "logo.png", "walk_9.png"].map(|name| format!(r#""{name}": {{{TURNED}}}"#)).join(",");
    for (more, name, order) in
        [("", "walk", [2, 0]), (r#","animations": {"x": ["logo.png", "walk_9.png"]}"#, "x", [1, 2])]
    {
        let tags = load(format!(r#"{{"frames": {{{frames}}}, "meta": {{"image": "p.png"}}{more}}}"#)).unwrap().tags;
        assert_eq!((tags.len(), &*tags[0].name, &tags[0].frames), (1, name, &TagFrames::List(order.into())));
    }
}

#[test]
fn a_picture_is_found_beside_the_atlas_with_a_warning_that_names_both() {
    for (named, real, warning) in [
        (r"C:\Users\Ан\p.png", "art/p.png", r"C:\Users\Ан\p.png"),
        ("/gone/p.png", "art/p.png", "/gone/p.png"),
        ("sprites.png", "art/a.png", "sprites.png"),
        ("", "art/a.webp", "names no picture"),
        (r"..\Мои Файлы\P.PNG", "мои файлы/p.png", "capitals"),
        ("ti\u{1ec7}m.png", "art/tie\u{323}\u{302}m.png", "accents"),
    ] {
        let (sheet, warnings) = load_beside(real, XML.replace("p.png", named));
        assert_eq!(shown(&sheet.unwrap().frames[0]), "z: 23");
        let warnings = warnings.concat();
        let real = real.rsplit('/').next().unwrap();
        assert!(warnings.contains(warning) && warnings.contains(real), "{warnings}");
    }
}

#[test]
fn bad_atlases_give_the_place_and_the_cause() {
    for (text, place, cause) in [
        (hash()[..50].to_owned(), "line 1", "EOF"),
        (XML.replace("</TextureAtlas>", ""), "line 6", "ends before"),
        (XML[..XML.find("2.0").unwrap()].to_owned(), "line 3", "cut short"),
        (XML.replace("2.0", "&two;"), "line 3", "`&two;`"),
        (XML.replace("2.0", "a & b"), "line 3", "`&` has no `;`"),
        (XML.replace("</TextureAtlas>", "</Atlas>"), "line 6", "</Atlas>"),
        (XML.replace("p.png", "gone.png"), "picture", "gone.png"),
        (XML.replace("2.0", "two"), "line 3", "`width`"),
        (XML.replace("2.0", "-2"), "frame \"z\"", "negative"),
        (XML.replace("x=\"1\"", "x=\"3\""), "frame \"z\"", "outside the 3x2 picture"),
        (XML.replace("frameWidth=\"3", "frameWidth=\"40000"), "frame \"a&\"", "40000x4"),
        (hash().replace("2.0", "4000000000"), "line 1", "4000000000"),
        (format!("<TextureAtlas>{}", "<a>".repeat(100_000)), "line 1", "nested"),
        (format!("{{\"x\": {}", "[".repeat(100_000)), "line 1", "EOF"),
    ] {
        let error = load(text).unwrap_err();
        assert!(error.place().unwrap().contains(place) && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_atlas_loads_or_is_an_error() {
    for text in forms() {
        let loaded = mutants::of(text.as_bytes(), 1000).filter(|file| load(&**file).is_ok()).count();
        assert!((10..990).contains(&loaded), "{loaded}");
    }
}
