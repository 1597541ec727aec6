//! `bench-features [WORD]`: times each way of drawing at 1920x1080 on the CPU device, or those named with WORD.

mod spaces;

use backbuffer::cpu::CpuDevice;
use backbuffer::draw::{Cell, Device, DrawList, Tile, TileLayer, TileSet};
use backbuffer::prelude::*;
use std::time::{Duration, Instant};

const SPRITES: usize = 10_000;
const SCREEN: Rect = rect(0.0, 0.0, 1920.0, 1080.0);

/// Times the frame that a function draws, under a name.
type Timer<'a> = &'a mut dyn FnMut(&str, &dyn Fn(&mut Canvas));

fn main() -> Result {
    let word = std::env::args().nth(1).unwrap_or_default();
    let (mut device, mut list, frame) = (CpuDevice::from_env()?, DrawList::new(), Image::new(1920, 1080)?);
    let mut time = |name: &str, draw: &dyn Fn(&mut Canvas)| {
        if !name.contains(&word) {
            return;
        }
        let (mut times, began) = (Vec::new(), Instant::now());
        while times.len() < 5 || began.elapsed() < Duration::from_millis(250) {
            let start = Instant::now();
            list.record(&frame, Moment::default(), |canvas| {
                canvas.clear(Color::BLACK);
                draw(canvas);
            });
            device.render(&list);
            times.push(start.elapsed());
        }
        times.sort();
        println!("| {name} | {:.2} |", times[times.len() / 2].as_secs_f64() * 1e3);
    };

    let mut random = fastrand::Rng::with_seed(0);
    let places: Vec<Vec2> =
        (0..10 * SPRITES).map(|_| vec2(random.f32(), random.f32()) * SCREEN.size() - 16.0).collect();
    let (many, places) = (&places[..], &places[..SPRITES]);
    let disc =
        |_| Image::from_fn(32, 32, |x, y| pattern(x, y, uvec2(x, y).as_vec2().distance(Vec2::splat(15.5)) < 15.0));
    let discs = (0..1000).map(disc).collect::<Result<Vec<Image>, _>>()?;
    let (disc, picture) = (&discs[0], Image::from_fn(1280, 720, |x, y| pattern(x, y, true))?);
    let (surface, glass) = (Image::new(1280, 720)?, Color::WHITE.with_alpha(0.5));
    let tiles = TileSet::new((0..64).map(|n| Tile::still(picture.region(irect(n * 16, 0, 16, 16)))));
    let mut layer = TileLayer::new(&tiles, Vec2::splat(16.0), 1000, 1000);
    (0..1000).for_each(|row| layer.row_mut(row).fill_with(|| Cell(random.u32(1..=64))));

    println!("| Frame | ms |\n| --- | --- |");
    time("clear", &|_| ());
    time("100,000 sprites", &|canvas| many.iter().for_each(|at| _ = canvas.sprite(disc, at)));
    let mut each = |name: &str, draw: &dyn Fn(&mut Canvas, Vec2, usize)| {
        time(&format!("10,000 {name}"), &|canvas| places.iter().zip(0..).for_each(|(&at, n)| draw(canvas, at, n)));
    };
    each("sprites", &|canvas, at, _| _ = canvas.sprite(disc, at));
    each("sprites of 1,000 images", &|canvas, at, n| _ = canvas.sprite(&discs[n % 1000], at));
    each("sprites, flipped", &|canvas, at, n| _ = canvas.sprite(disc, at).flip_x(n % 2 == 0));
    each("sprites, by depth", &|canvas, at, _| _ = canvas.sprite(disc, at).depth(-at.y));
    each("sprites, faded", &|canvas, at, _| _ = canvas.sprite(disc, at).tint(glass));
    each("sprites, added", &|canvas, at, _| _ = canvas.sprite(disc, at).blend(Blend::Add));
    each("sprites, multiplied", &|canvas, at, _| _ = canvas.sprite(disc, at).blend(Blend::Multiply));
    each("sprites, overlaid", &|canvas, at, _| _ = canvas.sprite(disc, at).blend(Blend::Overlay));
    each("sprites at 1.5 times", &|canvas, at, _| _ = canvas.sprite(disc, at).scale(1.5));
    each("sprites at 0.7 times", &|canvas, at, _| _ = canvas.sprite(disc, at).scale(0.7));
    each("sprites, bilinear", &|canvas, at, _| _ = canvas.sprite(disc, at).filter(Filter::Bilinear));
    each("sprites, turned", &|canvas, at, _| _ = canvas.sprite(disc, at).rotation(at.x));
    each("sprites, turned, bilinear", &|canvas, at, _| {
        _ = canvas.sprite(disc, at).rotation(at.x).filter(Filter::Bilinear)
    });
    each("rectangles", &|canvas, at, _| _ = canvas.rect(Rect::new(at, Vec2::splat(32.0)), Color::RED));
    each("circles", &|canvas, at, _| _ = canvas.circle(at, 16.0, Color::RED));
    each("triangles", &|canvas, at, _| {
        _ = canvas.polygon(&[at, at + vec2(32.0, 9.0), at + vec2(9.0, 32.0)], Color::RED)
    });
    each("lines", &|canvas, at, _| _ = canvas.line(at, at + vec2(32.0, 25.0), Color::RED));
    time("100 lines across the screen", &|canvas| {
        places[..200].chunks(2).for_each(|ends| _ = canvas.line(ends[0], ends[1], Color::RED))
    });
    time("720p picture enlarged", &|canvas| _ = canvas.sprite(&picture, SCREEN));
    time("720p picture enlarged, bilinear", &|canvas| _ = canvas.sprite(&picture, SCREEN).filter(Filter::Bilinear));
    time("720p surface redrawn and drawn", &|canvas| {
        canvas.draw_into(&surface, |canvas| _ = canvas.sprite(&picture, Vec2::ZERO));
        canvas.sprite(&surface, Vec2::ZERO);
    });
    time("720p image rewritten and drawn", &|canvas| {
        picture.lock(picture.bounds()).iter_mut().for_each(|lock| lock.pixels_mut().fill(Color::RED.into()));
        canvas.sprite(&picture, Vec2::ZERO);
    });
    for (name, zoom, angle) in
        [("", 1.0, 0.0), (" at 3 times", 3.0, 0.0), (" at 0.25 times", 0.25, 0.0), (", turned", 1.0, 0.3)]
    {
        time(&format!("layer of 16-pixel tiles{name}"), &|canvas| {
            canvas.rotate(angle);
            canvas.scale(Vec2::splat(zoom));
            canvas.tiles(&layer).at(Vec2::splat(-4003.0));
        });
    }
    spaces::time_all(&mut time)
}

fn pattern(x: u32, y: u32, opaque: bool) -> Argb {
    Argb::new(u8::from(opaque) * 255, (x * 8) as u8, (y * 8) as u8, (x ^ y) as u8)
}
