//! The parts of an Aseprite file. Pixels stay packed, in the file's bytes, until they are drawn.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::rc::Rc;

use backbuffer_geom::IVec2;
use flate2::bufread::ZlibDecoder;

use super::blend::{Mode, Rgba};
use super::{Fault, Outcome};
use crate::sprite::{SliceTrack, Tag};

#[derive(Default)]
pub(super) struct Document<'a> {
    pub size: IVec2,
    /// 4 for colour, 2 for grey and 1 for indices.
    pub pixel_bytes: usize,
    pub transparent_index: u8,
    /// From back to front. A group comes just before the layers in it.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    /// The names of other files, by their ids.
    pub external_files: HashMap<u32, String>,
    pub tags: Vec<Tag>,
    pub slices: Vec<SliceTrack>,
}

pub(super) struct Layer {
    /// False too if a group around it is hidden, and for a reference layer, which is never exported.
    pub visible: bool,
    pub is_background: bool,
    /// The groups around it that are merged by themselves first, outermost first.
    pub merged_groups: Rc<[usize]>,
    pub mode: Mode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub(super) struct Frame<'a> {
    pub milliseconds: u32,
    pub palette: Rc<[Rgba; 256]>,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub position: IVec2,
    pub opacity: u8,
    /// How many layers it is moved forwards.
    pub z_index: i16,
    /// In pixels, or in tiles.
    pub size: IVec2,
    pub tiles: Option<TileBits>,
    pub data: Packed<'a>,
}

/// How a tilemap stores a cell.
#[derive(Clone, Copy)]
pub(super) struct TileBits {
    pub bytes: usize,
    pub number: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub(super) struct Tileset<'a> {
    pub tile_size: IVec2,
    /// The tiles, one below the other. None if they are in another file.
    pub data: Option<Packed<'a>>,
    pub link: Option<Link>,
    pub at: usize,
}

/// A tileset in another file, by the ids of both.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub file: u32,
    pub tileset: u32,
}

/// Bytes of the file that unpack to a known length.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    pub at: usize,
    pub bytes: &'a [u8],
    pub is_compressed: bool,
    pub length: u64,
}

impl<'a> Packed<'a> {
    pub fn unpack(self) -> Outcome<Cow<'a, [u8]>> {
        let data = if self.is_compressed {
            let mut data = Vec::with_capacity(self.length as usize + 1);
            let read = ZlibDecoder::new(self.bytes).take(self.length + 1).read_to_end(&mut data);
            read.map_err(|cause| Fault::damage(self.at, format!("the pixels do not inflate: {cause}")))?;
            Cow::Owned(data)
        } else {
            Cow::Borrowed(self.bytes.get(..self.length as usize).unwrap_or(self.bytes))
        };
        if data.len() as u64 != self.length {
            let how = if data.len() as u64 > self.length { "inflate past" } else { "end before" };
            return Err(Fault::damage(self.at, format!("the pixels {how} their declared {} bytes", self.length)));
        }
        Ok(data)
    }
}
