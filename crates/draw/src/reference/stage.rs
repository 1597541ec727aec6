//! The contract for three dimensions as plain code: one triangle and one pixel at a time, in order.

use crate::list::Area;
use crate::shader::{Call, Machine, Texels, input, output};
use crate::stage::{
    Corner, Cover, FARTHEST, Finish, Lit, PIXEL_INPUTS, Stage, Varyings, area, footprint, halved, mipmap_count,
};
use crate::{Argb, Blend, Image, Pixels, Sampling, pixel};
use std::array::from_fn;
use std::collections::HashMap;
use std::iter::successors;

struct Painter<'a> {
    target: &'a mut Pixels,
    bounds: Area,
    stage: &'a Stage,
    /// For each pixel of the bounds, the nearness of what it shows.
    depths: Vec<f32>,
    machine: Machine,
}

pub(super) fn draw(target: &mut Pixels, bounds: Area, stage: &Stage, images: &[Image]) {
    let (depths, machine) = (vec![FARTHEST; bounds.width() * bounds.height()], Machine::default());
    let mut painter = Painter { target, bounds, stage, depths, machine };
    let pixels: Vec<_> = images.iter().filter(|_| !stage.shaders.is_empty()).map(Image::pixels).collect();
    let mut textures = HashMap::new();
    for instance in &stage.instances {
        let finish = &stage.finishes[instance.finish as usize];
        let mipmaps = finish.texture.map_or(&[][..], |texture| {
            textures.entry(texture.image).or_insert_with(|| mipmaps_of(&images[texture.image as usize]))
        });
        let texels = |call| finish.texels_for(call, |number| &pixels[number as usize]);
        let shader = stage.shader_of(finish).and_then(|shader| shader.pixel.as_ref()).map(|call| (call, texels(call)));
        shader.iter().for_each(|(call, _)| painter.machine.load(&call.program, &call.values));
        stage.for_each_face(instance, &pixels, |corners| {
            painter.fill(corners, finish, mipmaps, shader.as_ref().map(|it| (it.0, &it.1[..])));
        });
    }
}

fn mipmaps_of(image: &Image) -> Vec<Pixels> {
    let count = mipmap_count(image.width() as usize, image.height() as usize);
    successors(Some(Pixels::clone(&image.pixels())), |larger| Some(halved(larger))).take(count).collect()
}

/// Whether a point is inside a triangle, or on its left or top side.
fn covers(spots: [[f32; 3]; 3], x: f32, y: f32) -> bool {
    let sign = area(spots).signum();
    (0..3).all(|side| {
        let (from, to) = (spots[side], spots[(side + 1) % 3]);
        let (rightwards, downwards) = (sign * f64::from(from[1] - to[1]), sign * f64::from(to[0] - from[0]));
        let inside = sign * area([from, to, [x, y, 0.0]]);
        inside > 0.0 || inside == 0.0 && (rightwards > 0.0 || rightwards == 0.0 && downwards > 0.0)
    })
}

impl Painter<'_> {
    fn fill(&mut self, corners: [Corner; 3], finish: &Finish, mipmaps: &[Pixels], shader: Option<(&Call, &[Texels])>) {
        let spots @ [a, b, c] = corners.map(|corner| corner.spot);
        if area(spots) == 0.0 {
            return;
        }
        let per_area = 1.0 / area(spots) as f32;
        let across = [(c[1] - a[1]) * per_area, (a[1] - b[1]) * per_area];
        let down = [(a[0] - c[0]) * per_area, (b[0] - a[0]) * per_area];
        // A value at the first corner, and its steps for one pixel across and down.
        let plane = |[first, second, third]: [f32; 3]| {
            let step = |weights: [f32; 2]| (second - first) * weights[0] + (third - first) * weights[1];
            [first, step(across), step(down)]
        };
        let depth = plane(spots.map(|spot| spot[2]));
        let planes: Varyings<_> = from_fn(|group| from_fn(|part| plane(corners.map(|it| it.varyings[group][part]))));

        let (origin, bounds) = (Stage::origin_of(self.bounds), self.bounds);
        let span = |axis: usize, all: std::ops::Range<usize>| {
            let ends = spots.map(|spot| spot[axis] as i32 + origin[axis]);
            let [low, high] = [ends[0].min(ends[1]).min(ends[2]) - 1, ends[0].max(ends[1]).max(ends[2]) + 1];
            all.start.max(low.max(0) as usize)..all.end.min(high.max(0) as usize)
        };
        for (column, row) in span(1, bounds.rows()).flat_map(|row| span(0, bounds.columns()).map(move |x| (x, row))) {
            let (x, y) = ((column as i32 - origin.x) as f32 + 0.5, (row as i32 - origin.y) as f32 + 0.5);
            let value = |[first, across, down]: [f32; 3]| (first + across * (x - a[0])) + down * (y - a[1]);
            let stored =
                &mut self.depths[(row - bounds.rows().start) * bounds.width() + column - bounds.columns().start];
            if !(covers(spots, x, y) && value(depth) >= *stored) {
                continue;
            }
            let w = 1.0 / value(planes[0][0]);
            let mut varyings = planes.map(|group| group.map(|plane| value(plane) * w));
            let channels = |texel: Argb| [texel.r(), texel.g(), texel.b(), texel.a()].map(f32::from);
            let ([r, g, b, alpha], lack) = if let Some((Call { program, .. }, textures)) = shader {
                let given = PIXEL_INPUTS.map(|(group, part)| varyings[group][part]);
                for (number, value) in
                    (0..input::COUNT).zip(given.into_iter().chain([column, row].map(|it| it as f32 + 0.5)))
                {
                    self.machine.input(program, number).into_iter().for_each(|lanes| lanes[0] = value);
                }
                self.machine.run_plainly(program, 1, textures);
                if self.machine.output(program, output::DISCARDS)[0] != 0 {
                    continue;
                }
                self.stage.color(
                    finish,
                    &Stage::plain_white(varyings),
                    channels(Argb(self.machine.output(program, output::COLOR)[0])),
                )
            } else {
                if finish.lit == Lit::AtPixels {
                    self.stage.light_pixel(finish, &mut varyings);
                }
                let slopes = [1, 2].map(|axis| from_fn(|part| planes[0][part][axis]));
                let uv = [varyings[0][1], varyings[0][2]];
                let texel = finish.texture.map_or(pixel::WHITE, |it| sample(mipmaps, &it.sampling, uv, w, slopes));
                self.stage.color(finish, &varyings, channels(Argb(texel)))
            };
            if lack > 0.0 {
                continue;
            }
            let blend = if let Cover::Blended(blend) = finish.cover { blend } else { Blend::Opaque };
            if blend == Blend::Opaque {
                *stored = value(depth);
            }
            let behind = &mut self.target.row_mut(row)[column];
            *behind = pixel::blend(blend, Argb::new(alpha as u8, r as u8, g as u8, b as u8).0, *behind);
        }
    }
}

fn sample(mipmaps: &[Pixels], sampling: &Sampling, uv: [f32; 2], w: f32, slopes: [[f32; 3]; 2]) -> u32 {
    let (size, last) = ([mipmaps[0].width() as f32, mipmaps[0].height() as f32], mipmaps.len() - 1);
    let (level, of_next) = sampling.level(footprint(size, uv, w, slopes), last as f32);
    let filtered = |texels: &Pixels| {
        let size = [texels.width(), texels.height()];
        let [x, y] = [0, 1].map(|axis| sampling.place(axis, uv[axis], size[axis] as f32) as usize);
        let read =
            |x: usize, y: usize| texels.row(sampling.wrap[1].texel(y, size[1]))[sampling.wrap[0].texel(x, size[0])];
        let column = |x: usize| pixel::mix(read(x, y / 256), read(x, y / 256 + 1), y as u32 % 256);
        pixel::mix(column(x / 256), column(x / 256 + 1), x as u32 % 256)
    };
    pixel::mix(filtered(&mipmaps[level as usize]), filtered(&mipmaps[last.min(level as usize + 1)]), of_next as u32)
}
