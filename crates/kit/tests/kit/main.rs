//! The kit, through its public API.

mod animation;
mod camera;
mod camera_controls;
mod camera_moves;
mod effects;
#[path = "../../../assets/tests/assets/gltf_file.rs"]
mod gltf_file;
mod ldtk;
mod map_collision;
mod map_drawing;
mod map_layouts;
mod map_queries;
mod map_tiles;
mod menus;
mod models;
mod motion;
mod poses;
mod sprite_files;
mod text;
mod text_bmfont;
#[cfg(feature = "truetype")]
mod text_truetype;

use std::fs;

use backbuffer_assets::{Files, save_png};
use backbuffer_draw::{Argb, Canvas, Device, DrawList, Image, ReferenceDevice};
use backbuffer_geom::Moment;
use backbuffer_kit::Map;
use backbuffer_runtime::{Assets, Runner, Scene, Settings};

const RED: Argb = Argb(0xffff_0000);
const GREEN: Argb = Argb(0xff00_ff00);
const BLUE: Argb = Argb(0xff00_00ff);
const WHITE: Argb = Argb(0xffff_ffff);

/// A game that does nothing, for its context.
fn idle(width: u32, height: u32) -> Runner {
    struct Idle;
    impl Scene for Idle {
        fn draw(&self, _: &mut Canvas) {}
    }
    let mut settings = Settings::default();
    settings.size = (width, height).into();
    Runner::new(settings, Box::new(ReferenceDevice), |_| Ok(Idle)).unwrap()
}

fn drawn_at(width: u32, height: u32, moment: Moment, draw: impl FnOnce(&mut Canvas)) -> Image {
    let (frame, mut list) = (Image::new(width, height).unwrap(), DrawList::new());
    list.record(&frame, moment, draw);
    ReferenceDevice.render(&list);
    frame
}

fn drawn(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    drawn_at(width, height, Moment::default(), draw)
}

/// An image as rows of letters, parted by spaces: `r`, `g`, `b`, `w`, `.` for nothing and `?` for any other colour.
fn letters(image: &Image) -> String {
    let names = [(RED, 'r'), (GREEN, 'g'), (BLUE, 'b'), (WHITE, 'w'), (Argb(0), '.')];
    let letter = |x, y| names.iter().find(|name| Some(name.0) == image.pixel(x, y)).map_or('?', |name| name.1);
    let row = |y| (0..image.width() as i32).map(|x| letter(x, y)).collect::<String>();
    (0..image.height() as i32).map(row).collect::<Vec<_>>().join(" ")
}

/// The opposite of [`letters`].
fn image(rows: &str) -> Image {
    let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
    let color = |x: u32, y: u32| match rows[y as usize][x as usize] {
        b'r' => RED,
        b'g' => GREEN,
        b'b' => BLUE,
        b'w' => WHITE,
        _ => Argb(0),
    };
    Image::from_fn(rows[0].len() as u32, rows.len() as u32, color).unwrap()
}

/// Saves `m.tmx`, whose cells are 2x2, with a tileset of a red tile, a green one, and one of four colours.
/// `tall.png` and `dot.png` lie beside it.
fn saved_map(attributes: &str, body: &str) -> (Assets, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, rows) in [("t.png", "rrggrg rrggbw"), ("tall.png", "www bbb bbb"), ("dot.png", "b.")] {
        save_png(&image(rows), folder.path().join(name)).unwrap();
    }
    let tileset = "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='t.png'/></tileset>";
    let tmx = format!("<map tilewidth='2' tileheight='2' {attributes}>{tileset}{body}</map>");
    fs::write(folder.path().join("m.tmx"), tmx).unwrap();
    (Assets::new(Files::in_folders([&folder])), folder)
}

fn map(attributes: &str, body: &str) -> Map {
    saved_map(attributes, body).0.load("m.tmx").unwrap()
}

fn layer(attributes: &str, csv: &str) -> String {
    format!("<layer {attributes}><data encoding='csv'>{csv}</data></layer>")
}
