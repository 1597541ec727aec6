use std::fs;

use backbuffer_assets::{Files, save_png};
use backbuffer_draw::{Argb, Image};
use backbuffer_geom::{Vec2, vec2};
use backbuffer_kit::prelude::*;
use backbuffer_runtime::{Assets, Result};

use crate::{drawn, image, letters};

const TEXT: &str = r#"info face="Two Pages" size=-2 charset="" unicode=1 smooth=0
common lineHeight=2 base=2 pages=2 packed=0
page id=0 file="page one.png"
page id=1 file="two.png"
chars count=2
char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15 letter="""
char id=1046 x=1 y=0 width=1 height=1 xoffset=1 yoffset=1 xadvance=2 page=1 chnl=15
kerning first=65 second=1046 amount=-1
"#;

const XML: &str = r#"<?xml version="1.0"?><font><info face="Two Pages" size="-2"/><common lineHeight="2" base="2"/>
<pages><page id="0" file="page one.png"/><page id="1" file="two.png"/></pages><chars>
<char id="65" x="0" y="0" width="2" height="1" xadvance="3.0"/>
<char id="1046" x="1" y="0" width="1" height="1" xoffset="1" yoffset="1" xadvance="2" page="1"/>
</chars><kernings><kerning first="65" second="1046" amount="-1"/></kernings></font>"#;

fn binary() -> Vec<u8> {
    let shorts = |numbers: &[i16]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let blocks = [
        [shorts(&[-2, 0x40, 100, 0, 0, 0, 0]), b"Two Pages\0".to_vec()].concat(),
        [shorts(&[2, 2, 2, 1, 2]), vec![0; 5]].concat(),
        b"page one.png\0two.png\0".to_vec(),
        shorts(&[65, 0, 0, 0, 2, 1, 0, 0, 3, 0x0f00, 1046, 0, 1, 0, 1, 1, 1, 1, 2, 0x0f01]),
        shorts(&[65, 0, 1046, 0, -1]),
    ];
    let framed =
        blocks.iter().zip(1..).map(|(block, kind)| [&[kind][..], &(block.len() as u32).to_le_bytes(), block].concat());
    b"BMF\x03".iter().copied().chain(framed.flatten()).collect()
}

fn load_with(bytes: impl AsRef<[u8]>, first_page: &Image) -> Result<Font> {
    let folder = tempfile::tempdir().unwrap();
    save_png(first_page, folder.path().join("page one.png")).unwrap();
    save_png(&image(".b"), folder.path().join("two.png")).unwrap();
    fs::write(folder.path().join("f.fnt"), bytes).unwrap();
    Assets::new(Files::in_folders([&folder])).load("f.fnt")
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Font> {
    load_with(bytes, &image("rg"))
}

fn shown(font: &Font) -> String {
    letters(&drawn(7, 2, |canvas| drop(canvas.text("AЖA", Vec2::ZERO).font(font))))
}

#[test]
fn all_three_forms_give_pages_offsets_and_kerning() {
    let utf16 = format!("\u{feff}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let russian = TEXT.replace("1046", "198").replace(r#"charset="" unicode=1"#, r#"charset="RUSSIAN" unicode=0"#);
    let texts = [TEXT, XML, &format!("\u{feff}{}", TEXT.replace('\n', "\r\n")), &TEXT.replace('\n', "\r"), &russian];
    for bytes in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain([binary(), utf16]) {
        let font = load(bytes).unwrap();
        assert_eq!(shown(&font), "rg..rg. ...b...");
        assert_eq!((font.size(), font.line_height(), font.measure("AЖ\nA")), (2.0, 2.0, vec2(4.0, 4.0)));
    }
}

#[test]
fn pages_with_no_alpha_and_packed_channels_become_white_glyphs() {
    let grey = Image::from_argb(2, 1, &[Argb(0xff00_0000), Argb(0xffff_ffff)]).unwrap();
    assert_eq!(shown(&load_with(TEXT, &grey).unwrap()), ".w...w. ...b...");
    let packed = TEXT.replace("packed=0", "packed=1").replacen("chnl=15", "chnl=4", 1);
    assert_eq!(shown(&load(packed).unwrap()), "w...w.. ...b...");
}

#[test]
fn a_smooth_font_has_hard_edges_in_pixel_art_mode() {
    let soft = Image::from_argb(2, 1, &[Argb(0xc0ff_ffff), Argb(0x20ff_ffff)]).unwrap();
    let font = load_with(TEXT.replace("smooth=0", "smooth=1"), &soft).unwrap();
    for (is_crisp, expected) in [(false, "??"), (true, "w.")] {
        let frame = drawn(2, 1, |canvas| {
            canvas.set_pixel_art(is_crisp);
            canvas.text("A", Vec2::ZERO).font(&font);
        });
        assert_eq!(letters(&frame), expected);
    }
}

#[test]
fn faults_name_their_place() {
    for (bytes, expected) in [
        (TEXT.replace("x=1 ", "x=one ").into_bytes(), "line 7: `x` is \"one\""),
        (TEXT.replace("x=1 ", "x=5 ").into_bytes(), "character 1046 ('Ж'): it lies outside its 2x1 picture"),
        (TEXT.replace("page=1", "page=2").into_bytes(), "page 2, which is not listed"),
        (TEXT.replace("two.png", "gone.png").into_bytes(), "page 1: \"gone.png\""),
        (XML.replace("</font>", "").into_bytes(), "line 5: broken XML"),
        (binary()[..40].to_vec(), "byte 33: a block is cut short"),
        (b"hello".to_vec(), "this is no font"),
    ] {
        let message = load(bytes).unwrap_err().to_string();
        assert!(message.contains("f.fnt") && message.contains(expected), "{message}");
    }
}

#[test]
fn damaged_files_draw_or_fail_with_a_mend() {
    let mut random = fastrand::Rng::with_seed(2);
    for whole in [TEXT.into(), XML.into(), binary()] {
        for _ in 0..150 {
            let (mut bytes, at) = (whole.clone(), random.usize(..whole.len()));
            bytes[at] = if random.bool() { random.u8(..) } else { b"-9\"= "[random.usize(..5)] };
            match load(bytes) {
                Ok(font) => {
                    drop(drawn(7, 2, |canvas| drop(canvas.text("AЖ?", Vec2::ZERO).font(&font).outline(1.0, Argb(0)))))
                }
                Err(error) => assert!(error.to_string().contains("help: "), "{error}"),
            }
        }
    }
}
