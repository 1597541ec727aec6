//! `bench-scene SCENE OUT.png`: times a scene by the protocol of `bench/README.md`.
//!
//! It draws on the CPU device, unless `BACKBUFFER_DEVICE` names another.

mod meshes;
mod scene;

use backbuffer::Machine;
use backbuffer::cpu::CpuDevice;
use backbuffer::draw::{Device, DrawList};
use backbuffer::prelude::*;
use scene::Scene;
use std::any::Any;
use std::env;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const WARM_UP_FRAMES: u32 = 5;

fn named_device() -> Result<DeviceChoice> {
    let Some(name) = env::var("BACKBUFFER_DEVICE").ok().filter(|name| !name.is_empty()) else {
        return Ok(DeviceChoice::Cpu);
    };
    let mistake = || Error::new(format!("BACKBUFFER_DEVICE is `{name}`\n  help: use auto, gpu, cpu or reference"));
    DeviceChoice::named(&name).ok_or_else(mistake)
}

fn shared_time(device: &dyn Device) -> Duration {
    (device as &dyn Any).downcast_ref().map_or(Duration::ZERO, CpuDevice::shared_time)
}

fn main() -> Result {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [path, out] = &arguments[..] else { return Err(Error::new("usage: bench-scene SCENE OUT.png")) };
    let budget_ms: f64 = env::var("BENCH_MS").map_or(Ok(1000.0), |value| value.parse())?;
    let mut scene = Scene::load(path)?;

    let (mut device, mut list) = (Machine::new()?.device(named_device()?)?, DrawList::new());
    let target = Image::new(scene.size.0, scene.size.1)?;
    let (frames, mut picture) = (scene.frames.max(1), target.clone());
    // The milliseconds that a frame takes, those of them spent recording, and those on one thread alone.
    let mut time_frame = |frame: u32| -> Result<[f64; 3]> {
        let (shared_before, start) = (shared_time(&*device), Instant::now());
        scene.update(frame as f32);
        list.record(&target, Moment::default(), |canvas| scene.draw(canvas, frame as f32));
        let recorded = start.elapsed();
        device.render_frame(&list, &target);
        // This waits for a graphics card, and gives its own pixels. A failed card is an error, never a CPU picture.
        picture = device.read_back(&target).ok_or_else(|| Error::new(device.failure().unwrap_or_default()))?;
        let (whole, shared) = (start.elapsed(), shared_time(&*device) - shared_before);
        Ok([whole, recorded, whole - shared].map(|time| time.as_secs_f64() * 1e3))
    };

    let mut spent = 0.0;
    for frame in 0..WARM_UP_FRAMES {
        if spent < budget_ms / 2.0 {
            spent += time_frame(frame)?[0];
        }
    }
    let (mut times, mut spent) = (Vec::new(), 0.0);
    for frame in 0..frames {
        if spent < budget_ms || frame < 2 || frame + 1 == frames {
            times.push(time_frame(frame)?);
            spent += times[times.len() - 1][0];
        }
    }

    save_png(&picture, out)?;
    times.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let [median, recording, serial] = times[times.len() / 2];
    println!("the {} device drew, with {} draw calls in all", device.name(), device.counters().draw_calls);
    println!("recording took {recording:.4} ms of the median frame, and all that is serial {serial:.4} ms");
    println!("{median:.4} {:.4}", times[0][0]);
    Ok(())
}
