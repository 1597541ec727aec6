//! From commands to quads, and from quads to the fewest draw calls that keep their order.

mod pictures;
mod shaded;
mod shapes;
mod tiles;

use std::ops::Range;

use backbuffer_draw::list::{Area, Command, Kind, Mappings, Pass};
use backbuffer_draw::{Blend, DrawList};
use backbuffer_geom::IRect;

use crate::pipelines::{Geometry, Mixing, Repertoire};
use crate::residents::{CellChunks, IS_GRID, Images, Storage, SurfaceCopy, TileSets, is_chunked};
use crate::routine::Routine;
use crate::space::{PlannedSpace, Spaces};
use crate::table::pair;
use crate::targets::Piece;

/// Layer modes share a copy of the target until they overlap. This many are checked for that.
const MOST_SHARING: usize = 256;

/// What a vertex shader reads: a [`Quad`], or a strip of tiles.
pub(crate) type Instance = [u32; 8];

/// What fills a quad. `common.wgsl` has the same numbers.
#[derive(Clone, Copy)]
enum Fill {
    Solid,
    Spans,
    Blit,
    Stretch,
    Warp,
    Turned,
}

/// An upright box of pixels.
#[derive(Clone, Copy)]
struct Quad {
    fill: Fill,
    /// Flags that depend on the fill.
    flags: u32,
    bounds: Area,
    source: [u32; 2],
    detail: u32,
    place: u32,
}

impl Quad {
    #[inline(always)]
    fn repertoire(self) -> Repertoire {
        match self.fill {
            Fill::Solid | Fill::Blit if self.place & IS_GRID == 0 => Repertoire::Blits,
            Fill::Solid | Fill::Blit | Fill::Stretch => Repertoire::Upright,
            Fill::Spans | Fill::Warp | Fill::Turned => Repertoire::All,
        }
    }

    /// With the colour and blend of `command`.
    #[inline(always)]
    fn instance(self, command: &Command) -> Instance {
        let ([near, far], look) = (corners(self.bounds), self.fill as u32 | self.flags | blend_bits(command));
        [near, far, self.source[0], self.source[1], command.color, look, self.detail, self.place]
    }
}

#[inline(always)]
fn corners(area: Area) -> [u32; 2] {
    [pair(area.left, area.top), pair(area.right, area.bottom)]
}

/// The bits of a look that say how `command` blends.
#[inline(always)]
fn blend_bits(command: &Command) -> u32 {
    (command.blend as u32) << 8
}

/// One draw call.
#[derive(Debug)]
pub(crate) struct Batch {
    pub geometry: Geometry,
    pub mixing: Mixing,
    /// The least that draws all of its instances.
    pub repertoire: Repertoire,
    pub instances: Range<usize>,
    pub vertices: u32,
    /// The part of the target that a layer mode or an effect reads, and that is copied first.
    pub backdrop: Option<IRect>,
    /// The number in its pass of a space that is drawn first. Then it may have no instances.
    pub space: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct PlannedPass {
    pub pieces: Vec<Piece>,
    pub copies: Vec<SurfaceCopy>,
    pub clear: Option<u32>,
    pub batches: Vec<Batch>,
    pub spaces: Vec<PlannedSpace>,
}

/// Plans the passes of one list after another.
pub(crate) struct Planner {
    pub storage: Storage,
    /// There are none until a list has a space.
    pub spaces: Option<Box<Spaces>>,
    images: Images,
    cells: CellChunks,
    tile_sets: TileSets,
    pub instances: Vec<Instance>,
    /// The last one is open: its end is not kept up to date.
    batches: Vec<Batch>,
    /// What the quads of the open batch blend by, if further such quads may simply follow.
    open_blend: Option<Blend>,
    sharing: Vec<IRect>,
    /// For each image of the list, the pass in which it was last placed whole, and the place.
    places: Vec<(u64, u32)>,
    passes: u64,
    /// The number of the latest stance in this pass, its entry in the table, and its bits of a look.
    stance: Option<(u32, u32, u32)>,
    /// The entries of tiles and turned sprites that are spelled out here.
    own_mappings: Mappings,
    /// What the shaded batches of this list refer to by number.
    pub routines: Vec<Routine>,
    open_call: Option<shaded::OpenCall>,
}

impl Planner {
    pub fn new(storage: Storage) -> Self {
        let (images, cells, tile_sets, instances, batches) = Default::default();
        let (open_blend, sharing, places, passes, stance, own_mappings) = Default::default();
        Self {
            storage,
            spaces: None,
            images,
            cells,
            tile_sets,
            instances,
            batches,
            open_blend,
            sharing,
            places,
            passes,
            stance,
            own_mappings,
            routines: Vec::new(),
            open_call: None,
        }
    }

    pub fn start_list(&mut self, list: &DrawList) {
        /// Often enough that a changed level soon frees its memory.
        const LISTS_BETWEEN_SWEEPS: u64 = 16;

        let Storage { card, atlas, table, targets } = &mut self.storage;
        atlas.now += 1;
        if atlas.now.is_multiple_of(LISTS_BETWEEN_SWEEPS) {
            targets.forget_dropped();
            self.tile_sets.forget_dropped();
            self.images.forget_dropped(atlas);
            self.cells.forget_dropped(atlas);
            atlas.shrink(card);
            self.spaces.iter_mut().for_each(|spaces| spaces.sweep(atlas.now));
        }
        self.spaces.iter_mut().for_each(|spaces| spaces.start_list());
        table.texels.clear();
        self.instances.clear();
        self.routines.clear();
        self.places.resize(list.images().len(), (0, 0));
    }

    pub fn plan(&mut self, list: &DrawList, pass: Pass, piece_layout: &wgpu::BindGroupLayout) -> PlannedPass {
        self.passes += 1;
        (self.stance, self.open_call) = (None, None);
        self.tile_sets.start_pass();
        let cover = pass.commands.first().filter(|first| first.hides_all_of(pass.target));
        let clear = cover.filter(|first| first.kind == Kind::Rect).map(|first| first.color);
        let mut rest = &pass.commands[usize::from(clear.is_some())..];
        let mut spaces = Vec::new();
        while let Some(command) = rest.split_off_first() {
            match command.kind {
                Kind::Blit | Kind::Stretch | Kind::Warp => {
                    let place = self.listed_place(list, command.image, command);
                    self.picture(command, list.mappings(), place);
                }
                Kind::Turned => self.turned(command, list),
                Kind::Shaded => self.shaded(command, list, pass),
                Kind::Space => self.space(command, list, piece_layout, &mut spaces),
                Kind::Tiles => self.tiles(command, list.tile_run(command)),
                Kind::Rect | Kind::Circle | Kind::Polygon => self.shape(command, list),
            }
            if rest.first().is_some_and(|next| next.kind == command.kind) {
                rest = &rest[self.further_sprites(rest)..];
            }
        }
        self.close_batch();
        let Storage { card, targets, .. } = &mut self.storage;
        let pieces = targets.open(card, piece_layout, pass.target, cover.is_none()).to_vec();
        let (copies, batches) = (std::mem::take(&mut self.images.copies), std::mem::take(&mut self.batches));
        PlannedPass { pieces, copies, clear, batches, spaces }
    }

    #[inline(never)]
    fn space(
        &mut self,
        command: &Command,
        list: &DrawList,
        piece_layout: &wgpu::BindGroupLayout,
        planned: &mut Vec<PlannedSpace>,
    ) {
        self.start_batch(Geometry::Quads, Mixing::Over, 4);
        if let Some(open) = self.batches.last_mut() {
            open.space = Some(planned.len());
        }
        let Self { storage, images, spaces, .. } = self;
        let spaces = spaces.get_or_insert_with(|| Box::new(Spaces::new(&storage.card, piece_layout)));
        planned.push(spaces.plan(storage, images, list.stage(command), command.bounds, list.images()));
    }

    /// The place of an image of the list, which `command` draws.
    #[inline(always)]
    fn listed_place(&mut self, list: &DrawList, number: u32, command: &Command) -> u32 {
        match self.places[number as usize] {
            (placed, place) if placed == self.passes => place,
            _ => self.place_anew(list, number as usize, command),
        }
    }

    #[inline(never)]
    fn place_anew(&mut self, list: &DrawList, number: usize, command: &Command) -> u32 {
        let image = &list.images()[number];
        let place = self.place(image, command, list.mappings());
        if !is_chunked(image) {
            self.places[number] = (self.passes, place);
        }
        place
    }

    /// Adds a quad that has the colour and blend of `command`.
    #[inline(always)]
    fn quad(&mut self, command: &Command, quad: Quad) {
        if self.open_blend != Some(command.blend) {
            self.batch_for(Geometry::Quads, command.blend, quad.bounds);
        }
        self.require(quad.repertoire());
        self.instances.push(quad.instance(command));
    }

    /// Has the open batch drawn by a pixel shader with at least this repertoire.
    #[inline(always)]
    fn require(&mut self, repertoire: Repertoire) {
        if let Some(open) = self.batches.last_mut() {
            open.repertoire = open.repertoire.max(repertoire);
        }
    }

    /// Makes the open batch one that a quad with `blend` over `bounds` can join.
    #[inline(never)]
    fn batch_for(&mut self, geometry: Geometry, blend: Blend, bounds: Area) {
        let (mixing, rect) = (Mixing::of(blend), bounds.rect());
        let is_clear = |backdrop: IRect, sharing: &[IRect]| {
            let misses = |other: &IRect| other.intersection(rect).is_none();
            sharing.len() < MOST_SHARING && (misses(&backdrop) || sharing.iter().all(misses))
        };
        let joins = self.batches.last().is_some_and(|open| {
            (open.geometry, open.mixing) == (geometry, mixing)
                && open.backdrop.is_none_or(|backdrop| is_clear(backdrop, &self.sharing))
        });
        if !joins {
            self.start_batch(geometry, mixing, 4);
        }
        self.open_blend = Some(blend).filter(|_| mixing != Mixing::Layer && geometry == Geometry::Quads);
        if let Some(open) = self.batches.last_mut().filter(|_| mixing == Mixing::Layer) {
            open.backdrop = Some(open.backdrop.map_or(rect, |backdrop| backdrop.union(rect)));
            self.sharing.push(rect);
        }
    }

    fn start_batch(&mut self, geometry: Geometry, mixing: Mixing, vertices: u32) {
        self.close_batch();
        let instances = self.instances.len()..self.instances.len();
        let repertoire = Repertoire::Blits;
        self.batches.push(Batch { geometry, mixing, repertoire, instances, vertices, backdrop: None, space: None });
    }

    fn close_batch(&mut self) {
        self.open_blend = None;
        self.sharing.clear();
        if let Some(open) = self.batches.last_mut() {
            open.instances.end = self.instances.len();
        }
    }
}
