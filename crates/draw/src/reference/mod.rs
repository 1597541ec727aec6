//! The rendering contract as plain code: one pixel at a time, back to front.

mod shaded;
mod stage;

use crate::list::{Area, Command, Kind, Mappings, Warp};
use crate::{Device, DrawList, Filter, Image, Pixels, pixel};
use backbuffer_geom::{Vec2, vec2};

/// The slow, simple device that the others are tested against.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReferenceDevice;

impl Device for ReferenceDevice {
    fn name(&self) -> &'static str {
        "reference"
    }

    fn render(&mut self, list: &DrawList) {
        for pass in list.passes() {
            // Drawing on a copy lets the target be a source too.
            let mut result = Pixels::clone(&pass.target.pixels());
            for command in pass.commands {
                draw(&mut result, list, command);
            }
            pass.target.modify(|pixels| pixels.data_mut().copy_from_slice(result.data_mut()));
        }
    }
}

fn draw(target: &mut Pixels, list: &DrawList, command: &Command) {
    match command.kind {
        Kind::Blit | Kind::Stretch | Kind::Warp => {
            draw_picture(target, &list.images()[command.image as usize], command, list.mappings());
        }
        Kind::Turned => {
            let mut mappings = Mappings::default();
            if let Some(picture) = list.spell_out(command, &mut mappings) {
                draw_picture(target, &list.images()[picture.image as usize], &picture, &mappings);
            }
        }
        Kind::Tiles => {
            list.tile_run(command).for_each_tile(command, &mut Mappings::default(), |image, tile, mappings| {
                draw_picture(target, image, &tile, mappings);
            })
        }
        Kind::Space => stage::draw(target, command.bounds, list.stage(command), list.images()),
        Kind::Shaded => shaded::draw(target, list, command),
        Kind::Rect => paint(target, command, |_, _| Some(pixel::WHITE)),
        Kind::Circle => paint(target, command, |x, y| {
            let [disc, hole] = list.circle(command).spans(y);
            (disc.contains(&x) && !hole.contains(&x)).then_some(pixel::WHITE)
        }),
        Kind::Polygon => paint(target, command, |x, y| {
            let passed = list.edges(command).iter().filter(|edge| edge.rows.contains(&y) && edge.crossing(y) <= x);
            (passed.map(|edge| edge.winding).sum::<i32>() != 0).then_some(pixel::WHITE)
        }),
    }
}

fn draw_picture(target: &mut Pixels, image: &Image, command: &Command, mappings: &Mappings) {
    let (texels, Command { bounds, source, .. }, orientation) = (image.pixels(), *command, command.orientation());
    let laid = |x: usize, y: usize| {
        let (column, row) = orientation.texel(x, y, source.width(), source.height());
        Some(texel(&texels, source, column, row))
    };
    paint(target, command, |x, y| match command.kind {
        Kind::Blit => {
            let (left, top) = command.first_texel();
            laid(left + x as usize - bounds.columns().start, top + y as usize - bounds.rows().start)
        }
        Kind::Stretch => {
            let dest = mappings.stretches[command.detail as usize];
            let (width, height) = orientation.size(source.width(), source.height());
            laid(under_center(x - dest.x, dest.w, width), under_center(y - dest.y, dest.h, height))
        }
        _ => warp_texel(&texels, source, &mappings.warps[command.detail as usize], x, y),
    });
}

/// Tints and blends each pixel of the command's bounds for which `texel` has a value.
fn paint(target: &mut Pixels, command: &Command, texel: impl Fn(i32, i32) -> Option<u32>) {
    for y in command.bounds.rows() {
        for x in command.bounds.columns() {
            if let Some(texel) = texel(x as i32, y as i32) {
                let value = &mut target.row_mut(y)[x];
                *value = pixel::blend(command.blend, pixel::tint(texel, command.color), *value);
            }
        }
    }
}

/// The texel under the centre of a pixel, where `texels` are stretched over `pixels`.
fn under_center(pixel: i32, pixels: i32, texels: usize) -> usize {
    ((2 * pixel as u64 + 1) * texels as u64 / (2 * pixels as u64)) as usize
}

fn warp_texel(texels: &Pixels, source: Area, warp: &Warp, x: i32, y: i32) -> Option<u32> {
    let (at, size) = (warp.texel_at(x, y), vec2(source.width() as f32, source.height() as f32));
    if !(warp.upright || at.cmpge(Vec2::ZERO).all() && at.cmplt(size).all()) {
        return None;
    }
    let read = |column: u32, row: u32| texel(texels, source, column as usize, row as usize);
    Some(match warp.filter {
        Filter::Nearest => read(at.x as u32, at.y as u32),
        Filter::Bilinear => {
            // In 256ths of a texel from the centre of the first, rounded to the nearest.
            let fixed = (at * 256.0 - 127.5).clamp(Vec2::ZERO, (size - 1.0) * 256.0).as_uvec2();
            let (first, weight) = (fixed / 256, fixed % 256);
            let column = |x: u32| pixel::mix(read(x, first.y), read(x, first.y + 1), weight.y);
            pixel::mix(column(first.x), column(first.x + 1), weight.x)
        }
    })
}

/// A texel of `source`, clamped to its edges.
fn texel(texels: &Pixels, source: Area, column: usize, row: usize) -> u32 {
    let (column, row) = (column.min(source.width() - 1), row.min(source.height() - 1));
    texels.row(usize::from(source.top) + row)[usize::from(source.left) + column]
}
