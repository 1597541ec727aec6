//! Times the loading of maps beside the `tiled` crate, and a frame of a small and of a large map.
//!
//! Usage: `bench-maps [MAP...]`. With no maps named, it writes its own.

mod maps;

use std::path::{Path, PathBuf};
use std::time::Instant;

use backbuffer_assets::Files;
use backbuffer_assets::map::{Content, MapData};
use backbuffer_cpu::CpuDevice;
use backbuffer_draw::{Color, Device, DrawList, Image};
use backbuffer_geom::Moment;
use backbuffer_kit::prelude::*;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Milliseconds until `run` returns. Dropping its result is not timed.
fn time<T>(run: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = std::hint::black_box(run());
    start.elapsed().as_secs_f64() * 1000.0
}

/// The best of each. They take turns, so that a busy machine slows both alike.
fn best(runs: u32, mut run: impl FnMut(usize) -> f64) -> [f64; 2] {
    (0..runs).fold([f64::INFINITY; 2], |best, _| [0, 1].map(|which| best[which].min(run(which))))
}

fn load(path: &Path) -> Result<MapData> {
    Ok(MapData::load(&Files::in_folders(["."]), path)?)
}

/// The sum of all tile numbers, and the count of objects.
fn our_totals(map: &MapData) -> (u64, usize) {
    map.layers.iter().fold((0, 0), |(sum, count), layer| match &layer.content {
        Content::Tiles(blocks) => {
            let tiles = blocks.iter().flat_map(|block| block.tiles());
            (sum + tiles.map(|(_, cell)| u64::from(cell.tile())).sum::<u64>(), count)
        }
        Content::Objects { objects, .. } => (sum, count + objects.len()),
        _ => (sum, count),
    })
}

fn their_totals(map: &tiled::Map) -> (u64, usize) {
    let places = || (0..map.height as i32).flat_map(|y| (0..map.width as i32).map(move |x| (x, y)));
    let sum = |layer: tiled::TileLayer| {
        places().filter_map(|(x, y)| layer.get_tile(x, y)).map(|tile| u64::from(tile.id()) + 1).sum::<u64>()
    };
    let objects = map.layers().filter_map(|layer| layer.as_object_layer()).map(|layer| layer.objects().len());
    (map.layers().filter_map(|layer| layer.as_tile_layer()).map(sum).sum(), objects.sum())
}

fn compare_loading(paths: &[PathBuf]) -> Result {
    println!("| Map | Backbuffer | tiled | Ratio | Sum of tiles, and objects |\n| --- | --- | --- | --- | --- |");
    for path in paths {
        let their_load = || tiled::Loader::new().load_tmx_map(path);
        let totals = our_totals(&load(path)?);
        let name = path.file_name().unwrap_or_default().display();
        if totals != their_totals(&their_load()?) {
            return Err(format!("{name}: the two disagree; a map must be finite, with one tileset and no group").into());
        }
        let [ours, theirs] = best(30, |which| if which == 0 { time(|| load(path)) } else { time(their_load) });
        println!("| {name} | {ours:.1} ms | {theirs:.1} ms | {:.1} | {totals:?} |", theirs / ours);
    }
    Ok(())
}

fn compare_frames(folder: &Path) -> Result {
    const SIDES: [usize; 2] = [100, 5000];
    SIDES.iter().try_for_each(|&side| maps::write_for_drawing(folder, side))?;
    // Small enough that the small map fills it in every orientation.
    let (frame, mut list, mut device) = (Image::new(640, 360)?, DrawList::new(), CpuDevice::from_env()?);
    println!("\n| Frame | 100x100 | 5000x5000 |\n| --- | --- | --- |");
    for (name, _) in maps::ORIENTATIONS {
        let [small, large] = SIDES.map(|side| load(&folder.join(format!("{name}-{side}.tmx"))).map(Map::from));
        let both = [small?, large?];
        let [small, large] = best(1000, |which| {
            let mut camera = Camera::new();
            camera.teleport(both[which].bounds().center());
            time(|| {
                list.record(&frame, Moment::default(), |canvas| {
                    canvas.clear(Color::BLACK);
                    canvas.camera(&camera);
                    canvas.map(&both[which]);
                });
                device.render(&list);
            })
        });
        println!("| {name} | {small:.3} ms | {large:.3} ms |");
    }
    Ok(())
}

fn main() -> Result {
    let named: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if !named.is_empty() {
        return compare_loading(&named);
    }
    let folder = tempfile::tempdir()?;
    let names = maps::write_for_loading(folder.path())?;
    compare_loading(&names.iter().map(|name| folder.path().join(name)).collect::<Vec<_>>())?;
    compare_frames(folder.path())
}
