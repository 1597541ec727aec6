//! Times loading a map, drawing its middle at 1280x720, making its solids, sliding 10,000 bodies among them, and
//! changing its cells.
//!
//! Usage: `map_timing MAP [NAME_OF_SOLIDS]`

use std::time::Instant;

use backbuffer_assets::Files;
use backbuffer_assets::map::MapData;
use backbuffer_cpu::CpuDevice;
use backbuffer_draw::{Color, Device, DrawList, Image};
use backbuffer_geom::{Moment, Time, ivec2, vec2};
use backbuffer_kit::prelude::*;
use backbuffer_runtime::{Error, Result};

fn report_best(what: &str, runs: u32, mut run: impl FnMut()) {
    let once = |_| {
        let start = Instant::now();
        run();
        start.elapsed()
    };
    println!("{what}: {:.2?}", (0..runs).map(once).min().unwrap_or_default());
}

fn main() -> Result {
    let mut args = std::env::args_os().skip(1);
    let path = args.next().ok_or_else(|| Error::new("usage: map_timing MAP [NAME_OF_SOLIDS]"))?;
    let files = Files::in_folders(["."]);
    let mut map = Map::from(MapData::load(&files, &path)?);
    report_best("load", 9, || drop(MapData::load(&files, &path)));

    let (frame, mut device) = (Image::new(1280, 720)?, CpuDevice::from_env()?);
    let (mut list, mut camera) = (DrawList::new(), Camera::new());
    camera.teleport(map.bounds().center());
    report_best("frame", 200, || {
        list.record(&frame, Moment::default(), |canvas| {
            canvas.clear(Color::BLACK);
            canvas.camera(&camera);
            canvas.map(&map);
        });
        device.render(&list);
    });

    let Some(name) = args.next() else { return Ok(()) };
    let name = name.to_string_lossy();
    report_best("solids", 9, || drop(map.solids(&name)));
    let (solids, bounds, mut time) = (map.solids(&name)?, map.bounds(), Time::start(60));
    let spread = |n: i32| bounds.min() + bounds.size() * (ivec2(n % 100, n / 100).as_vec2() + 0.5) / 100.0;
    let mut bodies: Vec<_> = (0..10_000).map(|n| Body::new(spread(n), vec2(10.0, 14.0))).collect();
    report_best("a tick of 10,000 bodies", 50, || {
        time = time.next();
        for body in &mut bodies {
            body.velocity = vec2(90.0, body.velocity.y + 900.0 * time.dt);
            body.slide(&solids, time);
        }
    });

    let Ok(layer) = map.layer(&name) else { return Ok(()) };
    let places: Vec<_> = (0..10_000).map(|n| map.grid(layer).place_at(spread(n))).collect();
    report_best("10,000 changed cells", 50, || {
        for (&place, &other) in places.iter().zip(places.iter().rev()) {
            map.set_cell(layer, place, map.cell(layer, other));
        }
    });
    Ok(())
}
