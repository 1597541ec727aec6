//! The draw list: what a canvas records and a device reads. Games need only [`DrawList`].

mod command;
mod depth;
mod digest;
mod excerpt;
mod image_table;
pub(crate) mod quad;
mod shaded;
pub(crate) mod tile_run;
mod turned;

pub use crate::grid::Strip;
pub use command::{Area, Circle, Command, Edge, Kind, Warp};
pub use digest::Digester;
pub use quad::Mappings;
pub use shaded::ShadedPicture;
pub use tile_run::TileRun;
pub use turned::{Stance, Turn};

use crate::space::Backstage;
use crate::stage::Stage;
use crate::{Canvas, Image};
use backbuffer_geom::Moment;
use depth::DepthSorter;
use image_table::ImageTable;
use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

/// The draws of one frame. Keep it between frames, and recording allocates nothing.
#[derive(Debug, Default)]
pub struct DrawList {
    commands: Vec<Command>,
    /// How many commands are no pictures. Counting these costs a sprite nothing.
    others: usize,
    /// Each target, and the end of its commands.
    passes: Vec<(Image, usize)>,
    images: ImageTable,
    stances: Vec<Stance>,
    stages: Vec<Stage>,
    /// Empty ones, kept for their memory.
    spare_stages: Vec<Stage>,
    backstage: Backstage,
    depths: DepthSorter,
    shaded: shaded::Shaded,
    /// What [`Canvas::kept`] gives. It outlives the frame.
    pub(crate) kept: Vec<Arc<dyn Any + Send + Sync>>,
    pub(crate) mappings: Mappings,
    pub(crate) circles: Vec<Circle>,
    pub(crate) polygons: Vec<Range<usize>>,
    pub(crate) tile_runs: Vec<TileRun>,
    pub(crate) edges: Vec<Edge>,
}

/// Consecutive draws into one image. Sources are read as they were before the pass.
#[derive(Clone, Copy, Debug)]
pub struct Pass<'a> {
    /// The image drawn into.
    pub target: &'a Image,
    /// The draws, from back to front.
    pub commands: &'a [Command],
}

impl DrawList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the list with what `draw` does to a canvas over `target`, and returns its result.
    pub fn record<R>(&mut self, target: &Image, moment: Moment, draw: impl FnOnce(&mut Canvas) -> R) -> R {
        self.clear();
        let mut canvas = Canvas::new(std::mem::take(self), target, moment);
        let result = draw(&mut canvas);
        *self = canvas.finish();
        result
    }

    /// Forgets all draws, and lets go of their images.
    pub fn clear(&mut self) {
        // Drawing threads have read these lines. Taking them all back at once beats waiting for each in turn.
        self.commands.iter_mut().step_by(2).for_each(|command| command.detail = 0);
        self.commands.clear();
        self.others = 0;
        self.passes.clear();
        self.images.clear();
        self.stances.clear();
        self.stages.iter_mut().for_each(Stage::clear);
        self.spare_stages.extend(self.stages.drain(..).rev());
        self.depths.restart(0);
        self.shaded.clear();
        self.mappings.clear();
        self.circles.clear();
        self.polygons.clear();
        self.tile_runs.clear();
        self.edges.clear();
    }

    /// The passes, in the order to draw them.
    pub fn passes(&self) -> impl Iterator<Item = Pass<'_>> {
        let mut start = 0;
        self.passes.iter().map(move |(target, end)| {
            let commands = &self.commands[std::mem::replace(&mut start, *end)..*end];
            Pass { target, commands }
        })
    }

    /// How many pictures it draws, glyphs included. Shapes and tile layers do not count.
    pub fn sprite_count(&self) -> usize {
        self.commands.len() - self.others
    }

    /// The entries of all [`Kind::Space`] commands.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The entry of a [`Kind::Space`] command.
    #[inline]
    pub fn stage(&self, command: &Command) -> &Stage {
        &self.stages[command.detail as usize]
    }

    /// The images that commands refer to by number.
    #[inline]
    pub fn images(&self) -> &[Image] {
        &self.images.all
    }

    /// The entries of stretches and warps.
    #[inline]
    pub fn mappings(&self) -> &Mappings {
        &self.mappings
    }

    /// The entry of a [`Kind::Tiles`] command.
    #[inline]
    pub fn tile_run(&self, command: &Command) -> &TileRun {
        &self.tile_runs[command.detail as usize]
    }

    /// The entry of a [`Kind::Circle`] command.
    #[inline]
    pub fn circle(&self, command: &Command) -> &Circle {
        &self.circles[command.detail as usize]
    }

    /// The edges of a [`Kind::Polygon`] command.
    #[inline]
    pub fn edges(&self, command: &Command) -> &[Edge] {
        &self.edges[self.polygons[command.detail as usize].clone()]
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, command: Command, depth: f32) {
        self.others += 1;
        self.add(command, depth);
    }

    #[inline(always)]
    fn add(&mut self, command: Command, depth: f32) {
        self.commands.push(command);
        if depth.to_bits() != 0 {
            self.depths.note(self.commands.len() - 1, depth);
        }
    }

    #[inline(always)]
    pub(crate) fn push_picture(&mut self, image: &Image, mut command: Command, depth: f32) {
        command.image = self.images.number(image);
        self.add(command, depth);
    }

    /// Adds a [`Kind::Turned`] command, unless its stance is not [modest](Stance::is_modest).
    #[inline(always)]
    pub(crate) fn push_turned(&mut self, image: &Image, mut stance: Stance, mut command: Command, depth: f32) -> bool {
        stance.image = self.images.number(image);
        if self.stances.last() != Some(&stance) {
            if !stance.is_modest() {
                return false;
            }
            self.stances.push(stance);
        }
        command.image = self.stances.len() as u32 - 1;
        self.add(command, depth);
        true
    }

    pub(crate) fn number_of(&mut self, image: &Image) -> u32 {
        self.images.number(image)
    }

    pub(crate) fn spare_stage(&mut self) -> (Stage, Backstage) {
        (self.spare_stages.pop().unwrap_or_default(), std::mem::take(&mut self.backstage))
    }

    /// Takes back what [`Self::spare_stage`] gave, and numbers the stage unless it is empty.
    pub(crate) fn add_stage(&mut self, mut stage: Stage, backstage: Backstage) -> Option<usize> {
        self.backstage = backstage;
        if stage.instances.is_empty() {
            stage.clear();
            self.spare_stages.push(stage);
            return None;
        }
        self.stages.push(stage);
        Some(self.stages.len() - 1)
    }

    /// Puts the draws so far in their final order, behind all later ones.
    pub(crate) fn end_layer(&mut self) {
        self.shade_pending();
        self.depths.sort(&mut self.commands);
    }

    pub(crate) fn end_pass(&mut self, target: &Image) {
        self.end_layer();
        if self.commands.len() > self.passes.last().map_or(0, |pass| pass.1) {
            self.passes.push((target.clone(), self.commands.len()));
        }
    }
}
