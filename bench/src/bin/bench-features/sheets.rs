//! Loading sprite files.

#[path = "../../../../crates/assets/tests/assets/aseprite_file.rs"]
#[allow(dead_code, reason = "the reader's tests use the rest")]
mod aseprite;

use backbuffer::prelude::*;
use serde_json::json;

use crate::files::Folder;
use crate::frames::grown;
use crate::images::{Loads, SIZE, art, with_painting};
use crate::table::{Id, Table};

const FRAME: UVec2 = uvec2(128, 128);
const LAYERS: u32 = 4;

pub fn add(table: &mut Table, Loads { png, inflate, .. }: Loads) {
    let mut sprite = |name: &str, bits: i32, mode: i32, neighbour: Id| {
        let make =
            move |scale| Folder::new()?.with("a.ase", layered(16 * scale, bits, mode))?.loading::<Sheet>("a.ase");
        table.add(format!("load Aseprite, 16 frames of 4 layers at 128x128{name}"), make).beside(neighbour).id()
    };
    let normal = sprite("", 32, 0, inflate);
    for (name, bits, mode) in [(", indexed", 8, 0), (", multiply", 32, 1), (", soft light", 32, 9), (", hue", 32, 12)] {
        sprite(name, bits, mode, normal);
    }
    for (name, is_xml, is_packed) in
        [("JSON", false, false), ("JSON, rotated and trimmed", false, true), ("XML", true, false)]
    {
        let make = move |scale| {
            with_painting(scale)?.with("a.txt", atlas(scale, is_xml, is_packed))?.loading::<Sheet>("a.txt")
        };
        table.add(format!("load atlas of 1,024 frames: {name}"), make).beside(png);
    }
}

/// All layers but the lowest are translucent, and blend in `mode`.
fn layered(frames: usize, bits: i32, mode: i32) -> Vec<u8> {
    let cel = |layer: u32| {
        let pixels = art(FRAME, layer);
        let pixels = if bits == 8 { pixels.into_iter().step_by(4).collect() } else { pixels };
        let content = [&aseprite::words(&FRAME.as_ivec2().to_array())[..], &aseprite::deflated(&pixels)];
        aseprite::any_cel(layer as i32, 0, 0, 2, &content)
    };
    let cels: Vec<_> = (0..LAYERS).map(cel).collect();
    let mut first = vec![
        aseprite::palette(0, &std::array::from_fn::<_, 256, _>(|n| [n as u8, 9, !n as u8, 255])),
        aseprite::plain_layer(),
    ];
    first.extend((1..LAYERS).map(|_| aseprite::layer(aseprite::VISIBLE, 0, 0, mode, 200)).chain(cels.clone()));
    let all: Vec<_> = [&first[..]].into_iter().chain(std::iter::repeat_n(&cels[..], frames - 1)).collect();
    aseprite::file(FRAME.as_ivec2().to_array(), bits, 1, &all)
}

fn atlas(scale: usize, is_xml: bool, is_packed: bool) -> String {
    let across = grown(SIZE, scale).x / 32;
    let frames = (0..across * across).map(|n| (format!("walk{}_{}", n / 8, n % 8), n % across * 32, n / across * 32));
    if is_xml {
        let frames: String = frames
            .map(|(name, x, y)| format!("<SubTexture name='{name}' x='{x}' y='{y}' width='32' height='32'/>\n"))
            .collect();
        return format!("<TextureAtlas imagePath='a.png'>\n{frames}</TextureAtlas>");
    }
    let margin = u32::from(is_packed) * 2;
    let frame = |(name, x, y)| {
        json!({
            "filename": name, "frame": {"x": x, "y": y, "w": 32, "h": 32}, "rotated": is_packed && x % 64 == 0, "trimmed": is_packed,
            "spriteSourceSize": {"x": margin, "y": margin, "w": 32, "h": 32}, "sourceSize": {"w": 32 + 2 * margin, "h": 32 + 2 * margin},
        })
    };
    format!("{:#}", json!({"frames": frames.map(frame).collect::<Vec<_>>(), "meta": {"image": "a.png"}}))
}
