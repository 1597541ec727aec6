//! Drawing in three dimensions.
//!
//! 1. `geometry`: threads take runs of `clusters`, shade their `vertices`, and list the triangles that may show by band.
//! 2. `tile`: threads take bands. In each tile, `setup` and `raster` leave only a depth and an id in each pixel,
//! 3. and `shade` then colours each pixel once, with lanes filled across triangles.
//!
//! Where a tile has few triangles, `cells` spares most pixels the second step. Cut-out and blended triangles follow,
//! and are shaded in order.

mod buffers;
mod cells;
mod clusters;
mod colors;
mod geometry;
mod lanes;
mod lists;
mod moved;
mod planes;
mod raster;
mod sample;
mod setup;
mod shade;
mod staged;
mod texture;
mod tile;
mod vertices;

pub use tile::Tiler;

use crate::kernel::{dispatch, room};
use crate::shaded::Sources;
use crate::workers::Workers;
use backbuffer_draw::list::Area;
use backbuffer_draw::stage::{Cover, FARTHEST, Faces, Stage};
use backbuffer_draw::{Image, Pixels};
use buffers::TILE_PIXELS;
use clusters::Clusters;
use fearless_simd::Level;
use geometry::{Output, Piece};
use lanes::Quad;
use lists::Triangle;
use texture::{Texture, Textures};
use tile::Band;

const TILE_WIDTH: usize = 64;
const TILE_HEIGHT: usize = 32;
const BLOCK_WIDTH: usize = 4;

/// About how many primitives one thread takes at a time, and how many such jobs are drawn before the next are
/// started. That bounds the memory of any stage.
const JOB: usize = 1536;
const JOBS_IN_A_BATCH: usize = 256;
const _: () = assert!(JOBS_IN_A_BATCH * JOB / lanes::MOST_LANES < 1 << 16, "a triangle has 16 bits for its part");

/// In the time to copy one pixel: transforming and culling a primitive, walking it, and shading a pixel.
const PRIMITIVE_COST: usize = 200;
const WALK_COST: usize = 500;
const PIXEL_COST: usize = 40;

/// A box of pixels, counted from a stage's origin.
#[derive(Clone, Copy)]
struct Frame {
    first: [f32; 2],
    size: [f32; 2],
}

impl Frame {
    fn tiles(&self) -> usize {
        (self.size[0] as usize).div_ceil(TILE_WIDTH)
    }

    fn bands(&self) -> usize {
        (self.size[1] as usize).div_ceil(TILE_HEIGHT)
    }

    fn tile(&self, number: usize, band: usize) -> Self {
        let (x, y) = ((number * TILE_WIDTH) as f32, (band * TILE_HEIGHT) as f32);
        let size = [(self.size[0] - x).min(TILE_WIDTH as f32), (self.size[1] - y).min(TILE_HEIGHT as f32)];
        Self { first: [self.first[0] + x, self.first[1] + y], size }
    }
}

/// The shaded vertices of one cluster of one instance.
struct PartView<'a> {
    spots: &'a [Quad],
    varyings: &'a [Quad],
    triangles: &'a [Triangle],
    groups: usize,
    finish: u32,
    faces: Faces,
    is_opaque: bool,
}

/// What all bands read.
pub struct Batch<'a> {
    stage: &'a Stage,
    /// That of each finish.
    textures: &'a [Option<&'a Texture>],
    sources: &'a Sources,
    /// Where the frame counts from, in the target.
    origin: [f32; 2],
    outputs: &'a [Output],
    parts: &'a [PartView<'a>],
    frame: Frame,
    /// What to fill the stage with first.
    background: Option<u32>,
}

/// What lasts from one stage to the next.
#[derive(Default)]
pub struct Spaces {
    clusters: Clusters,
    textures: Textures,
    moved: moved::Moved,
    outputs: Vec<Output>,
    depths: Vec<[f32; TILE_PIXELS]>,
}

/// A stage, and where it goes.
pub struct Showing<'a> {
    pub stage: &'a Stage,
    pub images: &'a [Image],
    pub sources: &'a Sources,
    pub bounds: Area,
    /// What to fill the bounds with first. Doing that here saves a trip through memory.
    pub background: Option<u32>,
}

impl Spaces {
    pub fn forget_dropped(&mut self) {
        self.clusters.forget_dropped();
        self.textures.forget_dropped();
    }

    pub fn bytes(&self) -> usize {
        self.textures.bytes()
    }

    /// Reads a stage's meshes and images. That must come before the target is locked, as it may be one of them.
    pub fn prepare(&mut self, stage: &Stage, images: &[Image]) {
        stage.geometries.iter().for_each(|geometry| self.clusters.prepare(geometry));
        for texture in stage.finishes.iter().filter_map(|finish| finish.texture.as_ref()) {
            self.textures.prepare(&images[texture.image as usize], &texture.sampling);
        }
    }

    pub fn draw(&mut self, level: Level, workers: &mut Workers, showing: Showing, target: &mut Pixels) {
        let Showing { stage, images, sources, bounds, mut background } = showing;
        self.moved.fill(level, workers, stage, sources);
        let origin = Stage::origin_of(bounds).as_vec2().to_array();
        let first = (bounds.rect().min() - Stage::origin_of(bounds)).as_vec2().to_array();
        let frame = Frame { first, size: bounds.rect().size().as_vec2().to_array() };
        let textures = stage.finishes.iter().map(|finish| finish.texture.as_ref());
        let textures: Vec<_> =
            textures.map(|it| it.map(|it| self.textures.of(&images[it.image as usize], &it.sampling))).collect();
        let clusters: Vec<_> = stage.geometries.iter().map(|geometry| self.clusters.of(geometry)).collect();
        let pieces = stage.instances.iter().flat_map(|instance| {
            let moved = self.moved.of(instance);
            clusters[instance.geometry as usize].iter().map(move |cluster| Piece { instance, cluster, moved })
        });
        let (mut pieces, mut jobs) = (pieces.peekable(), Vec::<Vec<Piece>>::new());
        self.depths.clear();

        loop {
            jobs.clear();
            let mut primitives = 0;
            while jobs.len() < JOBS_IN_A_BATCH && pieces.peek().is_some() {
                let (mut job, end) = (Vec::new(), primitives + JOB);
                while let Some(piece) = pieces.next_if(|_| primitives < end) {
                    primitives += piece.cluster.triangles.len();
                    job.push(piece);
                }
                jobs.push(job);
            }
            if pieces.peek().is_some() {
                self.depths.resize(frame.tiles() * frame.bands(), [FARTHEST; _]);
            }
            self.outputs.resize_with(jobs.len().max(self.outputs.len()), Output::default);
            // Threads share both jobs and bands from the top down, so most vertices are read where they were written.
            let mut from_the_top: Vec<_> = jobs.iter().zip(&mut self.outputs).collect();
            from_the_top.sort_by(|a, b| a.0[0].row().total_cmp(&b.0[0].row()));
            workers.run(primitives * PRIMITIVE_COST, from_the_top.into_iter(), |(job, output), _| {
                dispatch!(level, simd => output.fill(simd, stage, &frame, job));
            });

            let outputs = &self.outputs[..jobs.len()];
            let parts: Vec<_> = outputs.iter().zip(&jobs).flat_map(|(output, job)| views(stage, output, job)).collect();
            let batch = Batch {
                stage,
                textures: &textures,
                sources,
                origin,
                outputs,
                parts: &parts,
                frame,
                background: background.take(),
            };
            draw_batch(level, workers, &batch, bounds, target, &mut self.depths);
            if pieces.peek().is_none() {
                return;
            }
        }
    }
}

fn views<'a>(stage: &'a Stage, output: &'a Output, job: &'a [Piece]) -> impl Iterator<Item = PartView<'a>> {
    output.parts.iter().zip(job).map(|(part, piece)| {
        let finish = &stage.finishes[part.finish as usize];
        PartView {
            spots: &output.spots[part.spots.clone()],
            varyings: &output.varyings[part.varyings.clone()],
            triangles: &piece.cluster.triangles,
            groups: finish.groups(),
            finish: part.finish,
            faces: part.faces,
            is_opaque: finish.cover == Cover::Opaque,
        }
    })
}

fn draw_batch(
    level: Level,
    workers: &mut Workers,
    batch: &Batch,
    bounds: Area,
    target: &mut Pixels,
    depths: &mut [[f32; TILE_PIXELS]],
) {
    let listed: usize = batch.outputs.iter().map(|output| output.listed).sum();
    let covered = batch.outputs.iter().map(|output| output.covered).sum::<f32>() as usize;
    let work =
        (listed * WALK_COST + bounds.width() * bounds.height()).saturating_add(covered.saturating_mul(PIXEL_COST));
    let (pitch, mut depths) = (target.pitch(), depths.chunks_mut(batch.frame.tiles()));
    let rows = &mut target.data_mut()[bounds.rows().start * pitch + bounds.columns().start..bounds.rows().end * pitch];
    let band = |(number, pixels)| Band { number, pixels, pitch, depths: depths.next().unwrap_or_default() };
    let bands = rows.chunks_mut(pitch * TILE_HEIGHT).enumerate().map(band);
    workers.run(work, bands, |band, scratch| scratch.tiler.get_or_insert_default().draw(level, batch, band));
}
