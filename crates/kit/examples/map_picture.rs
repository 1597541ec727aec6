//! Draws a whole map into a PNG file, as an editor exports it: with no background colour and no parallax.
//!
//! Usage: `map_picture MAP OUT.png`

use backbuffer_assets::{Files, save_png};
use backbuffer_cpu::CpuDevice;
use backbuffer_draw::{Device, DrawList, Image};
use backbuffer_geom::Moment;
use backbuffer_kit::prelude::*;
use backbuffer_runtime::{Error, Result};

fn main() -> Result {
    let usage = || Error::new("usage: map_picture MAP OUT.png");
    let mut args = std::env::args_os().skip(1);
    let (path, out) = args.next().zip(args.next()).ok_or_else(usage)?;
    let files = Files::in_folders(["."]);
    let mut assets = backbuffer_runtime::Assets::new(files.clone());
    let is_world = path.to_string_lossy().ends_with(".world");
    let world = is_world.then(|| assets.load::<World>(&path)).transpose()?;
    let map = (!is_world).then(|| assets.load::<Map>(&path)).transpose()?;
    files.take_warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let area = world.as_ref().map(World::picture_rect).or(map.as_ref().map(Map::picture_rect)).ok_or_else(usage)?;
    let area = area.as_rect();
    let (picture, mut list) = (Image::new(area.w as u32, area.h as u32)?, DrawList::new());
    list.record(&picture, Moment::default(), |canvas| {
        canvas.translate(-area.min());
        world.iter().for_each(|world| drop(canvas.world(world).as_exported()));
        map.iter().for_each(|map| drop(canvas.map(map).as_exported()));
    });
    CpuDevice::from_env()?.render(&list);
    Ok(save_png(&picture, out)?)
}
