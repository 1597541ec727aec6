//! The canvas and the reference device, against pixels worked out by other means.

mod canvas;
mod colors;
mod digests;
mod grids;
mod images;
mod layer_modes;
mod meshes;
mod shapes;
mod sprites;
mod tiles;

use backbuffer_conformance::*;
use backbuffer_draw::{Argb, Canvas, Device, DrawList, Image, Orientation, ReferenceDevice};
use backbuffer_geom::{Moment, Vec2, vec2};
use fastrand::Rng;

fn draw_at(moment: Moment, width: u32, height: u32, draws: impl FnOnce(&mut Canvas)) -> Image {
    let (frame, mut list) = (Image::new(width, height).unwrap(), DrawList::new());
    list.record(&frame, moment, draws);
    ReferenceDevice.render(&list);
    frame
}

fn draw(width: u32, height: u32, draws: impl FnOnce(&mut Canvas)) -> Image {
    draw_at(Moment::default(), width, height, draws)
}
