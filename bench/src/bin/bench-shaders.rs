//! `bench-shaders [WIDTHxHEIGHT] [FILE.wgsl...]`: times full-screen effects on the CPU device and on the GPU device.
//!
//! A timed frame is a clear and the effect, since other drawing is slow on a software driver and would flatter the CPU
//! device. The two take turns. A card's time runs until it has finished, and leaves out reading the pixels back.

use std::time::Instant;

use backbuffer::Machine;
use backbuffer::draw::{Device, DrawList};
use backbuffer::prelude::*;

const EXAMPLES: [&str; 6] = ["palette", "flash", "outline", "water", "crt", "blur"];
const ROUNDS: usize = 7;
const FRAMES: u64 = 6;

/// The milliseconds of one frame, and what the effect makes of `scene`.
fn time(device: &mut dyn Device, scene: &Image, shader: Option<&Shader>) -> Result<(f64, Image)> {
    let ([frame, dot], mut list) = ([Image::new(scene.width(), scene.height())?, Image::new(1, 1)?], DrawList::new());
    let mut draw = |device: &mut dyn Device, tick, scene: Option<&Image>| {
        list.record(&frame, Time { tick, dt: 0.1 }.moment(), |canvas| {
            canvas.clear(Color::BLUE);
            scene.iter().for_each(|&scene| drop(canvas.sprite(scene, Vec2::ZERO)));
            shader.iter().for_each(|shader| canvas.effect(shader));
        });
        device.render_frame(&list, &frame);
    };
    // A card works in order, so reading one pixel of a later list waits for all before it.
    let wait = |device: &mut dyn Device| {
        let mut last = DrawList::new();
        last.record(&dot, Moment::default(), |canvas| canvas.clear(Color::RED));
        device.render_frame(&last, &dot);
        device.read_back(&dot);
    };
    draw(device, 0, None);
    wait(device);
    let start = Instant::now();
    (0..FRAMES).for_each(|tick| draw(device, tick, None));
    wait(device);
    let milliseconds = start.elapsed().as_secs_f64() * 1e3 / FRAMES as f64;
    draw(device, FRAMES, Some(scene));
    Ok((milliseconds, device.read_back(&frame).ok_or_else(|| Error::new(device.failure().unwrap_or_default()))?))
}

fn main() -> Result {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    let size =
        arguments.first().and_then(|it| it.split_once('x')).and_then(|it| it.0.parse().ok().zip(it.1.parse().ok()));
    let (width, height) = size.inspect(|_| drop(arguments.remove(0))).unwrap_or((1280, 720));
    if arguments.is_empty() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/assets/shaders");
        arguments = EXAMPLES.map(|name| format!("{folder}/{name}.wgsl")).into();
    }
    let wave = |at: u32, period: f32| 0.5 + 0.5 * math::sin(at as f32 / period);
    let scene = Image::from_fn(width, height, |x, y| Color::rgb(wave(x, 9.0), wave(y, 13.0), wave(x + y, 31.0)))?;
    let (machine, mut assets) = (Machine::new()?, Assets::new(Files::in_folders(["."])));
    let mut devices = [machine.device(DeviceChoice::Cpu)?, machine.device(DeviceChoice::Gpu)?];
    println!("{:12} {:>8} {:>8} {:>8} {:>14}", "effect", "cpu ms", "gpu ms", "gpu/cpu", "off by over 2");
    for file in [None].into_iter().chain(arguments.iter().map(std::path::Path::new).map(Some)) {
        let shader = file.map(|file| assets.load::<Shader>(file)).transpose()?;
        let (mut times, mut pictures) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        for number in (0..2 * ROUNDS).map(|turn| turn % 2) {
            let (milliseconds, picture) = time(&mut *devices[number], &scene, shader.as_ref())?;
            times[number].push(milliseconds);
            pictures[number] = picture.to_rgba();
        }
        let [cpu, gpu] = times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
        let pairs = pictures[0].chunks(4).zip(pictures[1].chunks(4));
        let strays = pairs.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2)).count();
        let name = file.and_then(|file| file.file_stem()).map_or("(none)".into(), |name| name.to_string_lossy());
        println!("{name:12} {cpu:8.2} {gpu:8.2} {:8.2} {strays:14}", gpu / cpu);
    }
    Ok(())
}
