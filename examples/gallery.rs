//! Takes the pictures of `docs/gallery` again: it plays each example with no window, and shrinks its last frame.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use backbuffer::assets::decode_image;
use backbuffer::prelude::*;

const WIDTH: u32 = 320;

/// The keys that are down, and for how many ticks.
type Step = (&'static [Key], u64);

const WAIT: &[Step] = &[(&[], 60)];
const RIGHT: &[Key] = &[Key::Right];
const LEAP: &[Key] = &[Key::Right, Key::Space];
const START: Step = (&[Key::Enter], 20);

const SHOTS: &[(&str, &[Step])] = &[
    ("actions", WAIT),
    ("balls", WAIT),
    ("camera", &[(&[Key::Right, Key::Up], 25), (RIGHT, 90)]),
    ("devices", WAIT),
    ("hello", WAIT),
    ("island", WAIT),
    ("lights", WAIT),
    ("loading", &[(&[], 2)]),
    ("map", WAIT),
    ("menus", WAIT),
    ("model_viewer", WAIT),
    ("motion", WAIT),
    ("night", WAIT),
    ("particles", &[(&[], 300)]),
    ("pipeline", WAIT),
    ("platformer", &[(RIGHT, 40), (LEAP, 15)]),
    ("saves", WAIT),
    ("shaders", WAIT),
    ("shaders_3d", WAIT),
    ("sound", WAIT),
    ("text", WAIT),
    ("topologies", WAIT),
    ("transitions", &[(&[Key::Space], 1), (&[], 70), (&[Key::Space], 1), (&[], 70), (&[Key::Space], 15)]),
    ("tutorial_01_window", &[(&[], 45)]),
    ("tutorial_02_images", WAIT),
    ("tutorial_03_animation", WAIT),
    ("tutorial_04_input", &[(RIGHT, 50), (LEAP, 15)]),
    ("tutorial_05_scenes", &[START, (RIGHT, 40), (&[Key::Escape], 5)]),
    ("tutorial_06_maps", &[START, (RIGHT, 90)]),
    ("tutorial_07_collision", &[START, (RIGHT, 125)]),
    ("tutorial_08_sound", &[START, (RIGHT, 250), (LEAP, 18)]),
    ("tutorial_09_testing", &[START, (RIGHT, 30), (LEAP, 32)]),
    ("tutorial_10_publishing", WAIT),
    ("tutorial_11_3d", &[(RIGHT, 25), (LEAP, 18)]),
];

struct Blank;

impl Scene for Blank {
    fn draw(&self, _: &mut Canvas) {}
}

fn run(command: &mut Command) -> Result {
    command.status()?.success().then_some(()).ok_or_else(|| Error::new(format!("this failed: {command:?}")))
}

/// The frame of `example` after `steps`. The examples lie beside this program.
fn shoot(example: &str, steps: &[Step]) -> Result<Image> {
    let scratch = tempfile::tempdir()?;
    let (shot, replay) = (scratch.path().join("shot.png"), scratch.path().join("keys.replay"));
    let mut command = Command::new(env::current_exe()?.with_file_name(example));
    let ticks: u64 = steps.iter().map(|step| step.1).sum();
    command.args(["--headless", "--ticks", &ticks.to_string(), "--screenshot"]).arg(&shot);
    run(&mut command)?;
    let idle = decode_image(&shot, &fs::read(&shot)?)?;
    if steps.iter().all(|step| step.0.is_empty()) {
        return Ok(idle);
    }
    // A recording with no hashes plays in any pixel-art game of the same size.
    let mut game = Game::new("Keys").pixels(idle.width(), idle.height()).start(|_| Ok(Blank))?;
    for &(keys, ticks) in steps {
        keys.iter().for_each(|&key| game.hold(key));
        game.step(ticks)?;
        keys.iter().for_each(|&key| game.release(key));
    }
    game.recording()?.save(&replay)?;
    run(command.arg("--replay").arg(&replay))?;
    Ok(decode_image(&shot, &fs::read(&shot)?)?)
}

/// Each halving is the mean of four pixels.
fn shrink(mut frame: Image, ctx: &mut Context) -> Result<Image> {
    while frame.width() > WIDTH {
        let half = Image::new(frame.width() / 2, frame.height() / 2)?;
        ctx.paint(&half, |canvas| {
            drop(canvas.copy_rect(&frame, frame.bounds(), half.bounds()).filter(Filter::Bilinear))
        });
        frame = half;
    }
    Ok(frame)
}

/// With a palette, the file is a third of the size.
fn save_with_palette(picture: &Image, path: &Path) -> Result {
    let rgba = picture.to_rgba();
    let colors: Vec<_> = rgba.chunks(4).collect::<BTreeSet<_>>().into_iter().collect();
    let (palette, indices): (Vec<u8>, Vec<u8>) = if colors.len() <= 256 {
        let index = |pixel| colors.partition_point(|&color| color < pixel) as u8;
        (colors.iter().flat_map(|color| &color[..3]).copied().collect(), rgba.chunks(4).map(index).collect())
    } else {
        let nearest = color_quant::NeuQuant::new(1, 256, &rgba);
        (nearest.color_map_rgb(), rgba.chunks(4).map(|pixel| nearest.index_of(pixel) as u8).collect())
    };
    let mut encoder = png::Encoder::new(fs::File::create(path)?, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    Ok(encoder.write_header()?.write_image_data(&indices)?)
}

fn main() -> Result {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    run(Command::new(env!("CARGO")).args(["build", "--examples", "--profile", profile]).current_dir(&root))?;
    let mut painter = Game::new("Gallery").start(|_| Ok(Blank))?;
    for (example, steps) in SHOTS {
        let picture = shrink(shoot(example, steps)?, &mut painter.ctx)?;
        save_with_palette(&picture, &root.join(format!("docs/gallery/{example}.png")))?;
    }
    Ok(())
}
