//! Drawing text, filling glyphs and loading fonts.

use std::fmt::Write;

use backbuffer::kit::TextDraw;
use backbuffer::prelude::*;
use fastrand::Rng;

use crate::files::Folder;
use crate::frames::{SCREEN, disc, frames, grown, picture, places};
use crate::table::{Id, Job, Table};

/// Of about 56 characters each.
const LINES: usize = 180;
const LATIN: &str = "abcdefghijklmnopqrstuvwxyz";

/// What each frame changes in every line.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Nothing,
    Numbers,
    Order,
    Words,
}

fn dejavu() -> Result<Font> {
    Ok(Font::from_bytes(dejavu::sans::regular())?.with_size(12.0))
}

/// A folder with `a.fnt`, of glyphs from the space on, with a kerning pair for each.
fn bmfont(glyphs: u32) -> Result<Folder> {
    let mut text =
        "info face=\"a\" size=12\ncommon lineHeight=12 base=10 pages=1\npage id=0 file=\"a.png\"\n".to_owned();
    for (n, id) in (0..glyphs).zip(32..) {
        let (x, y) = (n % 16 * 8, n / 16 % 8 * 12);
        writeln!(text, "char id={id} x={x} y={y} width=7 height=11 xoffset=0 yoffset=0 xadvance=7 page=0 chnl=15")?;
        writeln!(text, "kerning first={id} second={} amount=-1", 32 + n * 7 % glyphs)?;
    }
    Folder::new()?.with_png("a.png", &picture(uvec2(128, 96))?)?.with("a.fnt", text)
}

/// A frame includes the making of its strings, as a game's does.
fn page(scale: usize, font: Font, letters: &str, change: Change, style: fn(TextDraw) -> TextDraw) -> Result<Job> {
    let (letters, mut random): (Vec<char>, _) = (letters.chars().collect(), Rng::with_seed(0));
    let word = move |random: &mut Rng, line: &mut String| {
        (0..random.usize(3..9)).for_each(|_| line.push(letters[random.usize(..letters.len())]));
        line.push(' ');
    };
    let mut known = vec![String::new(); 2000];
    known.iter_mut().for_each(|it| word(&mut random, it));
    let (screen, mut lines) = (grown(SCREEN, scale), vec![String::new(); LINES * scale]);
    frames(screen, move |canvas| {
        let rows = screen.y as usize / 16;
        for (number, line) in lines.iter_mut().enumerate() {
            if change != Change::Nothing || line.is_empty() {
                line.clear();
                for place in 0..8 {
                    match change {
                        Change::Words => word(&mut random, line),
                        Change::Order => line.push_str(&known[random.usize(..known.len())]),
                        Change::Numbers if place % 2 == 1 => {
                            _ = write!(line, "{}.{:02} ", random.u32(..1000), random.u32(..100))
                        }
                        _ => line.push_str(&known[(number * 8 + place) % known.len()]),
                    }
                }
            }
            style(
                canvas
                    .text(line, uvec2((number / rows * 560) as u32, (number % rows * 16) as u32).as_vec2())
                    .font(&font),
            );
        }
    })
}

pub fn add_drawing(table: &mut Table) {
    let sprites = table.add("text: as 10,000 plain sprites of 8x8", |scale| {
        let (places, disc, spread) = (places(10_000 * scale), disc(8)?, (scale as f32).sqrt());
        frames(grown(SCREEN, scale), move |canvas| places.iter().for_each(|at| _ = canvas.sprite(&disc, at * spread)))
    });
    let sprites = sprites.id();
    let mut text = |name: &str,
                    font: fn() -> Result<Font>,
                    letters: &'static str,
                    change,
                    style: fn(TextDraw) -> TextDraw,
                    neighbour: Id| {
        let make = move |scale| page(scale, font()?, letters, change, style);
        table.add(format!("text of 10,000 characters: {name}"), make).beside(neighbour).id()
    };
    let built_in = text("built in", || Ok(Font::BUILT_IN), LATIN, Change::Nothing, |it| it, sprites);
    text("built in, new words", || Ok(Font::BUILT_IN), LATIN, Change::Words, |it| it, built_in);
    text("BMFont, new words", || bmfont(96)?.load("a.fnt"), LATIN, Change::Words, |it| it, built_in);
    let same = text("TrueType", dejavu, LATIN, Change::Nothing, |it| it, sprites);
    text("TrueType, outlined", dejavu, LATIN, Change::Nothing, |it| it.outline(1.0, Color::RED), same);
    text("TrueType, new numbers", dejavu, LATIN, Change::Numbers, |it| it, same);
    let new_lines = text("TrueType, new lines", dejavu, LATIN, Change::Order, |it| it, same);
    text(
        "TrueType, new lines, wrapped, with markup",
        dejavu,
        LATIN,
        Change::Order,
        |it| it.markup().wrap(300.0),
        new_lines,
    );
    for (script, letters) in
        [("", LATIN), (" in Cyrillic", "абвгдежзиклмнопрстуфхцчшыя"), (" in Arabic", "ابتثجحخدذرزسشصضطظعغفقكلمنه")]
    {
        text(&format!("TrueType, new words{script}"), dejavu, letters, Change::Words, |it| it, new_lines);
    }

    let mut glyphs = |name: &str, style: fn(TextDraw) -> TextDraw, is_pixel_art: bool, neighbour: Option<Id>| {
        let case = table.add(format!("text: 94 new glyphs of 32 pixels{name}"), move |scale| {
            let (ascii, size): (String, _) = (('!'..='~').collect(), 32.0 * (scale as f32).sqrt());
            frames(SCREEN, move |canvas| {
                canvas.set_pixel_art(is_pixel_art);
                dejavu()
                    .iter()
                    .for_each(|font| _ = style(canvas.text(&ascii, Vec2::ZERO).font(font).size(size).wrap(1900.0)));
            })
        });
        neighbour.into_iter().for_each(|neighbour| _ = case.beside(neighbour));
        case.id()
    };
    let filled = glyphs("", |it| it, false, None);
    glyphs(", in pixel-art mode", |it| it, true, Some(filled));
    glyphs(", with outlines of 4", |it| it.outline(4.0, Color::RED), false, Some(filled));
}

pub fn add_loading(table: &mut Table, objects: Id) {
    table
        .add("load font: BMFont of 2,000 characters", |scale| bmfont(2000 * scale as u32)?.loading::<Font>("a.fnt"))
        .beside(objects)
        .per_byte();
    table.add("load font: TrueType, and measure a word", |scale| {
        let folder = Folder::new()?.with("a.ttf", dejavu::sans::regular())?;
        Job::new(move || {
            (0..scale).map(|_| Ok(folder.load::<Font>("a.ttf")?.measure("Score"))).collect::<Result<Vec<_>>>()
        })
    });
}
