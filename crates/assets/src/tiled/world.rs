//! Reads a `.world` file.

use std::path::PathBuf;

use backbuffer_geom::{IVec2, ivec2};
use regex_lite::RegexBuilder;

use super::class_defaults::Filler;
use super::document::{Element, SAVE_AGAIN};
use super::loader::Loader;
use super::properties;
use crate::Result;
use crate::map::{MAX_WORLD_MAPS, WorldData};

const MAX_PATTERNS: usize = 64;
/// Of a compiled pattern, in bytes. Matching takes time in proportion.
const MAX_PATTERN_SIZE: usize = 1 << 14;
/// In pixels. Past this, `f32` no longer holds every whole number.
const MAX_DISTANCE: i64 = 1 << 24;

pub(super) fn read(loader: &mut Loader, world: Element) -> Result<WorldData> {
    for (tag, limit) in [("maps", MAX_WORLD_MAPS), ("patterns", MAX_PATTERNS)] {
        if let Some(extra) = world.all(tag).nth(limit) {
            return Err(extra.error(format_args!("the world has more than {limit} {tag}, the limit"), "split it"));
        }
    }
    let mut maps = Vec::new();
    for map in world.all("maps") {
        let name = map.word("fileName").ok_or_else(|| map.error("`fileName` is missing", SAVE_AGAIN))?;
        maps.push((loader.find(map, name)?, position(map, map.or("x", 0)?, map.or("y", 0)?)?));
    }
    for pattern in world.all("patterns") {
        maps.extend(matches(loader, pattern)?);
        if maps.len() > MAX_WORLD_MAPS {
            let cause = format!("the world has more than {MAX_WORLD_MAPS} maps, the limit");
            return Err(pattern.error(cause, "split it"));
        }
    }
    if maps.is_empty() {
        loader.warn(world, "the world has no maps", "add one in Tiled");
    }
    let mut properties = properties::read(loader, world)?;
    Filler::new(loader, world).owner(&mut properties, "", &[])?;
    Ok(WorldData { path: world.source.path.to_owned(), maps, properties })
}

/// The files beside the world whose names match, placed by the two numbers in each name.
fn matches(loader: &mut Loader, pattern: Element) -> Result<Vec<(PathBuf, IVec2)>> {
    let text = pattern.string("regexp").unwrap_or_default();
    let regex = RegexBuilder::new(text).size_limit(MAX_PATTERN_SIZE).build();
    let regex = regex.map_err(|cause| pattern.bad_value("regexp", text, format_args!("a valid one: {cause}")))?;
    if regex.captures_len() != 3 {
        return Err(pattern.bad_value("regexp", text, "a pattern with two groups in brackets, for x and y"));
    }
    let scale = ivec2(pattern.or("multiplierX", 1)?, pattern.or("multiplierY", 1)?);
    let offset = ivec2(pattern.or("offsetX", 0)?, pattern.or("offsetY", 0)?);
    let mut maps = Vec::new();
    for path in loader.files.beside(pattern.source.path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some(found) = regex.captures(&name) else { continue };
        // A pattern need not match a whole name, so it also finds the backups that editors leave.
        if name.ends_with('~') || name.starts_with('.') || name.ends_with(".bak") {
            continue;
        }
        let [x, y] = [0, 1].map(|axis| {
            let number = found.get(axis + 1).and_then(|digits| digits.as_str().parse::<i32>().ok()).unwrap_or(0);
            i64::from(number) * i64::from(scale[axis]) + i64::from(offset[axis])
        });
        maps.push((path.clone(), position(pattern, x, y)?));
    }
    if maps.is_empty() {
        let cause = format!("no file beside the world matches \"{text:.60}\"");
        loader.warn(pattern, cause, "correct the pattern, or put the maps in the world's folder");
    }
    Ok(maps)
}

fn position(owner: Element, x: i64, y: i64) -> Result<IVec2> {
    if x.unsigned_abs().max(y.unsigned_abs()) > MAX_DISTANCE as u64 {
        let cause = format!("a map lies at ({x}, {y}), and the limit is {MAX_DISTANCE} pixels from the origin");
        return Err(owner.error(cause, "move it nearer"));
    }
    Ok(ivec2(x as i32, y as i32))
}
