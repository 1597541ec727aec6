//! Draws a whole map into a PNG file, as an editor exports it: with no background colour and no parallax.
//!
//! Usage: `map_picture MAP OUT.png [LEFT,TOP,WIDTH,HEIGHT]`

use backbuffer_assets::map::MapData;
use backbuffer_assets::{Files, save_png};
use backbuffer_cpu::CpuDevice;
use backbuffer_draw::{Device, DrawList, Image};
use backbuffer_geom::{Moment, rect};
use backbuffer_kit::prelude::*;
use backbuffer_runtime::{Error, Result};

fn main() -> Result {
    let usage = || Error::new("usage: map_picture MAP OUT.png [LEFT,TOP,WIDTH,HEIGHT]");
    let mut args = std::env::args_os().skip(1);
    let (path, out) = args.next().zip(args.next()).ok_or_else(usage)?;
    let files = Files::in_folders(["."]);
    let map = Map::from(MapData::load(&files, path)?);
    files.take_warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let area = match args.next() {
        None => map.bounds(),
        Some(text) => match text.to_string_lossy().split(',').map(str::parse).collect::<Result<Vec<_>, _>>()?[..] {
            [left, top, width, height] => rect(left, top, width, height),
            _ => return Err(usage()),
        },
    };
    let (picture, mut list) = (Image::new(area.w as u32, area.h as u32)?, DrawList::new());
    list.record(&picture, Moment::default(), |canvas| {
        canvas.translate(-area.min());
        canvas.map(&map).without_background().without_parallax();
    });
    CpuDevice::from_env()?.render(&list);
    Ok(save_png(&picture, out)?)
}
