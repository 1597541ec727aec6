//! `--capture`, read back frame by frame.

use std::path::Path;

use backbuffer::prelude::*;

type Paint = fn(tick: u32, x: u32, y: u32) -> u32;

const SIDE: u32 = 64;

struct Painted {
    image: Image,
    paint: Paint,
    fails_at: u64,
}

fn picture(paint: Paint, tick: u32) -> Image {
    Image::from_fn(SIDE, SIDE, |x, y| Argb(0xff00_0000 | paint(tick, x, y))).unwrap()
}

impl Scene for Painted {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.image = picture(self.paint, ctx.time.tick as u32);
        if ctx.time.tick == self.fails_at { Err(Error::new("on purpose")) } else { Ok(()) }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.image, Vec2::ZERO);
    }
}

/// Records 60 ticks, and captures them to `out.gif`.
fn capture(folder: &Path, rate: u32, paint: Paint, fails_at: u64, more: &[&str]) -> Result {
    let [replay, gif] = ["in.replay", "out.gif"].map(|name| folder.join(name).to_str().unwrap().to_owned());
    let run = |line: &[&str], fails_at| {
        let game = Game::new("Film").pixels(SIDE, SIDE).tick_rate(rate).command_line(line);
        game.run(|_| Ok(Painted { image: picture(paint, 0), paint, fails_at }))
    };
    run(&["--headless", "--ticks", "60", "--record", &replay], u64::MAX).unwrap();
    run(&[&["--replay", &replay, "--capture", &gif], more].concat(), fails_at)
}

/// Each frame's whole picture, its delay, and how many pixels it stores.
fn frames(folder: &Path) -> Vec<(Vec<u8>, u16, usize)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(std::fs::File::open(folder.join("out.gif")).unwrap()).unwrap();
    let (mut screen, mut frames) = (vec![[0; 4]; (SIDE * SIDE) as usize], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|it| it.1[3] > 0) {
            screen[(top + at / width) * SIDE as usize + left + at % width] = *pixel;
        }
        frames.push((screen.concat(), frame.delay, frame.buffer.len() / 4));
    }
    frames
}

fn film(rate: u32, paint: Paint, more: &[&str]) -> Vec<(Vec<u8>, u16, usize)> {
    let folder = tempfile::tempdir().unwrap();
    capture(folder.path(), rate, paint, u64::MAX, more).unwrap();
    frames(folder.path())
}

fn length(frames: &[(Vec<u8>, u16, usize)]) -> u16 {
    frames.iter().map(|frame| frame.1).sum()
}

const DOT: Paint = |tick, x, y| if (x, y) == (tick, 9) { 0xff_ffff } else { x / 8 * 9 };

#[test]
fn it_lasts_as_long_as_the_run_and_stores_only_changes() {
    for (rate, hundredths, count) in [(30, 200, 60), (50, 120, 60), (60, 100, 41), (240, 25, 13)] {
        let frames = film(rate, DOT, &[]);
        assert!(length(&frames).abs_diff(hundredths) <= 3 && frames.len() >= count, "{rate}: {}", frames.len());
        assert!(frames[1..].iter().all(|frame| frame.1 >= 2 && frame.2 <= 8));
        assert!(frames.last().unwrap().0 == picture(DOT, 60).to_rgba());
    }
    assert_eq!(length(&film(50, DOT, &["--ticks", "10"])), 20);
    assert_eq!(film(50, DOT, &["--ticks", "0"]).len(), 1);
    assert_eq!(film(60, |_, x, _| x, &[]).iter().map(|frame| frame.1).collect::<Vec<_>>(), [100]);
}

#[test]
fn up_to_256_colours_are_exact() {
    let paints: [Paint; 3] = [
        |tick, x, y| (x * 7 + y * 64 + tick) % 256 * 0x01_0305 % 0xff_ffff,
        |tick, x, y| (x + y * 64 + if y % 8 < 4 { tick } else { 0 }) % 256 * 0x101,
        |tick, x, y| (x * y + tick * (x % 3)) % 37 * 0x06_0402,
    ];
    for paint in paints {
        let frames = film(50, paint, &[]);
        assert_eq!(frames.len(), 60);
        assert!(frames.iter().zip(1..).all(|(frame, tick)| frame.0 == picture(paint, tick).to_rgba()));
    }
}

#[test]
fn more_colours_come_close() {
    let paint: Paint = |tick, x, y| (x * 4) << 16 | (y * 4) << 8 | (x + y + tick);
    for (frame, tick) in film(50, paint, &[]).iter().zip(1..) {
        let worst = frame.0.iter().zip(picture(paint, tick).to_rgba()).map(|(a, b)| a.abs_diff(b)).max().unwrap();
        assert!(worst <= 16, "{worst} in tick {tick}");
    }
}

#[test]
fn colours_become_exact_again_once_they_are_few() {
    let paint: Paint = |tick, x, y| if y < 2 || tick < 30 { (x * 4) << 16 | y << 8 } else { 0 };
    assert!(film(50, paint, &[]).last().unwrap().0 == picture(paint, 60).to_rgba());
}

#[test]
fn a_failure_leaves_the_frames_before_it() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(capture(folder.path(), 50, DOT, 21, &[]).unwrap_err().to_string(), "on purpose");
    assert_eq!(length(&frames(folder.path())), 40);
}

#[test]
fn only_a_gif_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    (0..2).for_each(|_| capture(folder.path(), 50, DOT, u64::MAX, &[]).unwrap());
    std::fs::write(folder.path().join("out.gif"), "notes").unwrap();
    assert!(capture(folder.path(), 50, DOT, u64::MAX, &[]).unwrap_err().to_string().contains("is not a GIF"));
    assert_eq!(std::fs::read(folder.path().join("out.gif")).unwrap(), b"notes");
}

#[test]
fn a_game_that_cannot_start_leaves_the_old_gif() {
    let folder = tempfile::tempdir().unwrap();
    capture(folder.path(), 50, |tick, _, _| tick, u64::MAX, &[]).unwrap();
    let [replay, gif] = ["in.replay", "out.gif"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let game =
        Game::new("Film").pixels(SIDE, SIDE).tick_rate(50).command_line(["--replay", &replay, "--capture", &gif]);
    assert_eq!(game.run(|_| Err::<Painted, _>(Error::new("no start"))).unwrap_err().to_string(), "no start");
    assert!(frames(folder.path()).len() > 1);
}

#[test]
fn skipped_ticks_are_played_and_not_shown() {
    let paint: Paint = |tick, _, _| tick;
    let shown: Vec<_> = film(20, paint, &["--skip", "57"]).into_iter().map(|frame| frame.0).collect();
    assert!(shown == [58, 59, 60].map(|tick| picture(paint, tick).to_rgba()));
    let error = capture(tempfile::tempdir().unwrap().path(), 20, paint, 30, &["--skip", "57"]).unwrap_err();
    assert!(error.to_string().contains("on purpose"), "{error}");
}
