//! The rendering contract as plain code: one pixel at a time, back to front.

use crate::list::{Area, Blit, Command, Mapping, Shape, Warp};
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
    let mut picture = |image: &Image, bounds: Area, mapping: Mapping| {
        let texels = image.pixels();
        paint(target, bounds, command, |x, y| match &mapping {
            Mapping::Blit(blit) => Some(blit_texel(&texels, blit, x, y)),
            Mapping::Warp(warp) => warp_texel(&texels, warp, x, y),
        });
    };
    let image = |number: u32| &list.images()[number as usize];
    match command.shape {
        Shape::Blit { image: number, blit } => picture(image(number), command.bounds, Mapping::Blit(blit)),
        Shape::Warp { image: number, warp } => {
            picture(image(number), command.bounds, Mapping::Warp(list.warps()[warp as usize]));
        }
        Shape::Tiles(run) => list.tile_runs()[run as usize].for_each_tile(command.bounds, picture),
        Shape::Rect => paint(target, command.bounds, command, |_, _| Some(pixel::WHITE)),
        Shape::Circle(circle) => paint(target, command.bounds, command, |x, y| {
            let [disc, hole] = circle.spans(y);
            (disc.contains(&x) && !hole.contains(&x)).then_some(pixel::WHITE)
        }),
        Shape::Polygon { first, end } => paint(target, command.bounds, command, |x, y| {
            let edges = list.edges()[first as usize..end as usize].iter();
            let passed = edges.filter(|edge| edge.rows.contains(&y) && edge.crossing(y) <= x);
            (passed.map(|edge| edge.winding).sum::<i32>() != 0).then_some(pixel::WHITE)
        }),
    }
}

/// Tints and blends each pixel of `bounds` for which `texel` has a value.
fn paint(target: &mut Pixels, bounds: Area, command: &Command, texel: impl Fn(i32, i32) -> Option<u32>) {
    for y in bounds.rows() {
        for x in bounds.columns() {
            if let Some(texel) = texel(x as i32, y as i32) {
                let value = &mut target.row_mut(y)[x];
                *value = pixel::blend(command.blend, pixel::tint(texel, command.color), *value);
            }
        }
    }
}

fn blit_texel(texels: &Pixels, &Blit { source, dest, orientation }: &Blit, x: i32, y: i32) -> u32 {
    let under_center = |pixel: i32, pixels: i32, texels: usize| {
        ((2 * pixel as u64 + 1) * texels as u64 / (2 * pixels as u64)) as usize
    };
    let (width, height) = orientation.size(source.width(), source.height());
    let (x, y) = (under_center(x - dest.x, dest.w, width), under_center(y - dest.y, dest.h, height));
    let (column, row) = orientation.texel(x, y, source.width(), source.height());
    texel(texels, source, column, row)
}

fn warp_texel(texels: &Pixels, warp: &Warp, x: i32, y: i32) -> Option<u32> {
    let (at, size) = (warp.texel_at(x, y), vec2(warp.source.width() as f32, warp.source.height() as f32));
    if !(warp.upright || at.cmpge(Vec2::ZERO).all() && at.cmplt(size).all()) {
        return None;
    }
    let read = |column: u32, row: u32| texel(texels, warp.source, column as usize, row as usize);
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
