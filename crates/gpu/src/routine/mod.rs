//! Games' own shaders: what a pipeline is specialised by, and the words that each draw gives it.

mod pictures;
mod wgsl;

pub(crate) use wgsl::{Frame, HELPERS};

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Weak};

use backbuffer_draw::shader::{Call, MOST_TEXTURES, Program, Read, Step};
use backbuffer_draw::{Filter, Image, Wrap};
use backbuffer_geom::IRect;

use crate::residents::{CHUNK, Images, Storage, is_chunked};
use crate::table::{Texel, pair};

/// Where the texels of a texture are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Home {
    Spot,
    Grid,
    /// The copy of the target.
    Backdrop,
}

/// How a texture is read. It is compiled in, as a software adapter runs both sides of every branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reading {
    pub home: Home,
    pub filter: Filter,
    pub wrap: [Wrap; 2],
}

impl Reading {
    pub fn in_atlas(image: &Image, filter: Filter, wrap: [Wrap; 2]) -> Self {
        Self { home: if is_chunked(image) { Home::Grid } else { Home::Spot }, filter, wrap }
    }
}

/// The part `area` of an image at `place`, as `texels.wgsl` reads it.
pub(crate) fn texture_texel(image: &Image, area: IRect, place: u32) -> Texel {
    [place, pair(area.x, area.y), pair(area.w, area.h), image.width().div_ceil(CHUNK as u32)]
}

/// A program, and how it reads each texture. It does not keep the program alive.
#[derive(Clone, Debug)]
pub(crate) struct Routine {
    program: Weak<Program>,
    /// From the source on. The others are white.
    pub readings: [Option<Reading>; 1 + MOST_TEXTURES],
}

impl PartialEq for Routine {
    fn eq(&self, other: &Self) -> bool {
        self.program.ptr_eq(&other.program) && self.readings == other.readings
    }
}

impl Eq for Routine {}

impl Hash for Routine {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.program.as_ptr(), self.readings).hash(state);
    }
}

impl Routine {
    pub fn is_alive(&self) -> bool {
        self.program.strong_count() > 0
    }
}

/// A call whose own textures are in the atlas.
pub(crate) struct Prepared {
    /// With no source yet.
    pub routine: Routine,
    pub reads_source: bool,
    /// A texel for each of its own textures that is read, the shared values that are not constant, and the tables.
    pub words: Vec<u32>,
}

impl Prepared {
    /// `listed` has the images that `call` numbers.
    pub fn new(call: &Call, storage: &mut Storage, images: &mut Images, listed: &[Image]) -> Self {
        let (program, mut is_read) = (&call.program, [false; 1 + MOST_TEXTURES]);
        for step in &program.steps {
            if let Step::Read { read: Read::Sample(number) | Read::Texel(number), .. } = *step {
                is_read[usize::from(number)] = true;
            }
        }
        let mut routine = Routine { program: Arc::downgrade(program), readings: [None; _] };
        let mut words = Vec::with_capacity(call.textures.len() * 4 + call.values.len());
        for (texture, number) in call.textures.iter().zip(1..) {
            if let Some(texture) = texture.filter(|_| is_read[number]) {
                let image = &listed[texture.image as usize];
                words.extend(texture_texel(image, image.bounds(), images.place(storage, image, image.bounds())));
                routine.readings[number] = Some(Reading::in_atlas(image, texture.filter, [texture.wrap; 2]));
            }
        }
        words.extend(variables(program).map(|number| call.values[number]));
        words.extend(&call.values[program.shared..]);
        Self { routine, reads_source: is_read[0], words }
    }
}

/// The numbers of the shared values that can differ between draws.
fn variables(program: &Program) -> impl Iterator<Item = usize> {
    (0..program.shared).filter(|&number| program.constant(number as u16).is_none())
}
