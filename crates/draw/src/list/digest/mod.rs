//! Hashes of draw lists, which tell whether two runs of a game would draw the same.

mod bytes;
mod contents;
mod space;

use super::{Command, DrawList, Kind, ShadedPicture, TileRun, Warp};
use crate::Layout;
use crate::shader::Call;
use backbuffer_geom::ivec2;
use bytes::Bytes;
use contents::Contents;

/// Hashes draw lists without drawing them. Images and meshes count by what they hold, never by where they are in
/// memory, so a hash is the same in every run, build and processor.
#[derive(Debug, Default)]
pub struct Digester {
    contents: Contents,
    bytes: Bytes,
    /// The hashes of the list's images, by number.
    images: Vec<u64>,
}

impl Digester {
    /// Raised whenever the same drawing gets another hash.
    pub const VERSION: u32 = 1;

    /// The hash of a frame's list, after `before`. What the list draws into counts by size alone from then on,
    /// since its pixels depend on how many frames were shown.
    pub fn frame(&mut self, list: &DrawList, before: u128) -> u128 {
        list.passes().for_each(|pass| self.contents.ignore_pixels(pass.target));
        self.digest(list, before)
    }

    /// Runs `render` on a list that paints lasting images, which from then on count by how they were painted.
    pub fn painting(&mut self, list: &DrawList, render: impl FnOnce()) {
        let mut targets = Bytes::default();
        for pass in list.passes() {
            // An image that is wiped on each tick need not be read, and must not remember all earlier ticks.
            let is_wiped = pass.commands.iter().any(|command| command.hides_all_of(pass.target));
            targets.put(if is_wiped { 0 } else { self.contents.image(pass.target) });
        }
        let painting = self.digest(list, targets.hash()) as u64;
        render();
        for (pass, number) in list.passes().zip(0..) {
            self.contents.set_image(pass.target, painting.wrapping_add(number));
        }
    }

    fn digest(&mut self, list: &DrawList, before: u128) -> u128 {
        self.contents.sweep();
        self.images.clear();
        self.images.extend(list.images().iter().map(|image| self.contents.image(image)));
        self.bytes.clear();
        self.bytes.put([before as u64, (before >> 64) as u64]);
        for pass in list.passes() {
            self.bytes.put([pass.target.width(), pass.target.height(), pass.commands.len() as u32]);
            pass.commands.iter().for_each(|command| self.command(list, command));
        }
        self.bytes.hash()
    }

    fn command(&mut self, list: &DrawList, command: &Command) {
        let Command { bounds, source, color, kind, blend, detail, .. } = *command;
        let bytes = &mut self.bytes;
        let look = kind as u32 | (blend as u32) << 8 | u32::from(command.orientation().bits()) << 16;
        bytes.put(([bounds.left, bounds.top, bounds.right, bounds.bottom], [color, look]));
        if matches!(kind, Kind::Blit | Kind::Stretch | Kind::Warp) {
            bytes.put(([source.left, source.top, source.right, source.bottom], self.images[command.image as usize]));
        }
        match kind {
            Kind::Rect => {}
            Kind::Blit => bytes.put(detail),
            Kind::Stretch => {
                let place = list.mappings.stretches[detail as usize];
                bytes.put([place.x, place.y, place.w, place.h]);
            }
            Kind::Warp => put_warp(bytes, list.mappings.warps[detail as usize]),
            Kind::Shaded => {
                bytes.put(list.shaded_pictures(command).len() as u32);
                for &ShadedPicture { bounds, image, source, warp, call, .. } in list.shaded_pictures(command) {
                    bytes.put(([bounds.edges(), source.edges()], self.images[image as usize]));
                    put_warp(bytes, warp);
                    put_call(bytes, &list.calls()[call as usize], &self.images);
                }
            }
            Kind::Turned => {
                let stance = &list.stances[command.image as usize];
                bytes.put(([command.pivot(), stance.min, stance.max, stance.zoom], stance.source));
                bytes.put(([detail, stance.filter as u32], self.images[stance.image as usize]));
            }
            Kind::Circle => {
                let circle = list.circle(command);
                bytes.put((circle.center, [circle.radius, circle.hole]));
            }
            Kind::Polygon => {
                bytes.put(list.edges(command).len() as u32);
                for edge in list.edges(command) {
                    bytes.put(([edge.rows.start, edge.rows.end, edge.winding], (edge.top, edge.slope)));
                }
            }
            Kind::Tiles => self.tiles(list.tile_run(command), command),
            Kind::Space => space::put(bytes, list.stage(command), &self.images, &mut self.contents),
        }
    }

    /// Only the cells in view count, so a large map costs no more than a small one.
    fn tiles(&mut self, run: &TileRun, command: &Command) {
        let (bytes, layer, grid) = (&mut self.bytes, &run.layer, run.layer.grid());
        bytes.put((run.transform.to_cols_array(), [run.millis, self.contents.tile_set(layer.tiles())]));
        bytes.put([ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|place| grid.foot(place)));
        bytes.put([run.filter as u32, matches!(grid.layout(), Layout::Hexagonal { .. }).into()]);
        run.for_each_strip(command, |strip| {
            bytes.put([strip.first.x, strip.first.y, strip.step.x, strip.step.y, strip.count]);
            if strip.step == ivec2(1, 0) {
                let row = &layer.row(strip.first.y as u32)[strip.first.x as usize..][..strip.count as usize];
                bytes.put_words(row.iter().map(|cell| cell.0));
            } else {
                let places = (0..strip.count).map(|n| strip.first + strip.step * n);
                bytes.put_words(places.map(|place| layer.get(place.x, place.y).0));
            }
        });
    }
}

fn put_warp(bytes: &mut Bytes, Warp { origin, start, step_x, step_y, filter, upright }: Warp) {
    bytes.put((origin.to_array(), ([start, step_x, step_y], [filter as u32, upright.into()])));
}

/// A shader counts by its text and what it was given, so that a better compiler changes no hash.
fn put_call(bytes: &mut Bytes, call: &Call, images: &[u64]) {
    bytes.put(call.hash);
    for texture in &call.textures {
        bytes.put(texture.map(|it| (images[it.image as usize], [it.filter as u32, it.wrap as u32])));
    }
}
