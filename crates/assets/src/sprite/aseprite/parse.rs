//! The chunks of an Aseprite file, after `docs/ase-file-specs.md` in Aseprite's source.

use std::collections::BTreeMap;
use std::rc::Rc;

use backbuffer_draw::Image;
use backbuffer_geom::{IRect, IVec2, irect, ivec2};

use super::blend::{Mode, Rgba};
use super::document::{Cel, Document, Frame, Layer, Link, Packed, TileBits, Tileset};
use super::{Fault, Outcome};
use crate::sprite::{Slice, SliceTrack, Tag, TagFrames};

const MAX_GROUP_DEPTH: usize = 64;

/// Reads little-endian values from a part of the file.
struct Reader<'a> {
    at: usize,
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Outcome<Self> {
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            let cause = format!("the data ends too soon: {count} bytes are needed and {} are left", self.rest.len());
            return Err(Fault::damage(self.at, cause));
        };
        let taken = Self { at: self.at, rest: taken };
        *self = Self { at: self.at + count, rest };
        Ok(taken)
    }

    fn array<const N: usize>(&mut self) -> Outcome<[u8; N]> {
        Ok(self.take(N)?.rest.try_into().expect("as many were taken"))
    }

    fn byte(&mut self) -> Outcome<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Outcome<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn short(&mut self) -> Outcome<i16> {
        self.array().map(i16::from_le_bytes)
    }

    fn dword(&mut self) -> Outcome<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Outcome<IVec2> {
        Ok(ivec2(self.word()?.into(), self.word()?.into()))
    }

    fn point(&mut self) -> Outcome<IVec2> {
        Ok(ivec2(self.dword()?.cast_signed(), self.dword()?.cast_signed()))
    }

    fn rect(&mut self) -> Outcome<IRect> {
        let (corner, size) = (self.point()?, self.point()?);
        Ok(irect(corner.x, corner.y, size.x, size.y))
    }

    fn string(&mut self) -> Outcome<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?.rest).into_owned())
    }

    /// A frame or a chunk, which starts with its own length.
    fn part(&mut self) -> Outcome<Self> {
        let length = self.dword()?;
        self.take((length as usize).saturating_sub(4))
    }

    /// All that is left, as `count` values of `bytes_each`.
    fn packed(self, count: u64, bytes_each: usize, is_compressed: bool) -> Outcome<Packed<'a>> {
        const DENSEST_DEFLATE: u64 = 1032;
        if count > Image::MAX_PIXELS {
            let cause = format!("{count} pixels are declared, and the limit is {}", Image::MAX_PIXELS);
            return Err(Fault::limit(self.at, cause));
        }
        let length = count * bytes_each as u64;
        if length > self.rest.len() as u64 * DENSEST_DEFLATE {
            return Err(Fault::damage(self.at, format!("the pixels end before their declared {length} bytes")));
        }
        Ok(Packed { at: self.at, bytes: self.rest, is_compressed, length })
    }
}

struct Parser<'a> {
    document: Document<'a>,
    has_layer_opacity: bool,
    merges_groups: bool,
    /// The groups around the next layer: whether each shows, and the groups to merge inside it.
    open_groups: Vec<(bool, Rc<[usize]>)>,
    palette: Rc<[Rgba; 256]>,
    has_new_palette: bool,
    cels: BTreeMap<usize, Cel<'a>>,
}

pub(super) fn parse(bytes: &[u8]) -> Outcome<Document<'_>> {
    let mut file = Reader { at: 0, rest: bytes };
    let mut header = file.take(128)?;
    header.take(6)?;
    let (frame_count, size, bits, flags) = (header.word()?, header.size()?, header.word()?, header.dword()?);
    let old_duration = header.word()?;
    header.take(8)?;
    Image::check_size(size.x as u32, size.y as u32).map_err(|cause| Fault::limit(8, cause))?;
    if frame_count == 0 || !matches!(bits, 8 | 16 | 32) {
        return Err(Fault::damage(6, format!("a sprite cannot have {frame_count} frames at {bits} bits a pixel")));
    }
    let (pixel_bytes, transparent_index) = (usize::from(bits / 8), header.byte()?);
    let mut parser = Parser {
        document: Document { size, pixel_bytes, transparent_index, ..Document::default() },
        has_layer_opacity: flags & 1 != 0,
        merges_groups: flags & 2 != 0,
        open_groups: Vec::new(),
        palette: Rc::new([[0; 4]; 256]),
        has_new_palette: false,
        cels: BTreeMap::new(),
    };
    for _ in 0..frame_count {
        parser.frame(file.part()?, old_duration)?;
    }
    Ok(parser.document)
}

impl<'a> Parser<'a> {
    fn frame(&mut self, mut frame: Reader<'a>, old_duration: u16) -> Outcome<()> {
        if frame.word()? != 0xf1fa {
            return Err(Fault::damage(frame.at - 2, "a frame should start here"));
        }
        let (old_count, duration, _, count) = (frame.word()?, frame.word()?, frame.word()?, frame.dword()?);
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = frame.part()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, |level| level)?,
                0x0011 if !self.has_new_palette => self.old_palette(chunk, |level| level << 2 | (level & 63) >> 4)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => self.cel(chunk)?,
                0x2008 => self.external_files(chunk)?,
                0x2018 => self.tags(chunk)?,
                0x2019 => self.palette(chunk)?,
                0x2022 => self.slice(chunk)?,
                0x2023 => self.tileset(chunk)?,
                _ => {}
            }
        }
        let milliseconds = if duration == 0 { old_duration.max(1) } else { duration }.into();
        let cels = std::mem::take(&mut self.cels);
        self.document.frames.push(Frame { milliseconds, palette: self.palette.clone(), cels });
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Reader, widen: fn(u8) -> u8) -> Outcome<()> {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [r, g, b] = chunk.array()?.map(widen);
                self.set_color(index, [r, g, b, u8::MAX]);
                index += 1;
            }
        }
        Ok(())
    }

    fn palette(&mut self, mut chunk: Reader) -> Outcome<()> {
        self.has_new_palette = true;
        let (_, first, last, _) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.take(8)?);
        for index in first..=last {
            let has_name = chunk.word()? & 1 != 0;
            self.set_color(index as usize, chunk.array()?);
            if has_name {
                chunk.string()?;
            }
        }
        Ok(())
    }

    fn set_color(&mut self, index: usize, color: Rgba) {
        if let Some(entry) = Rc::make_mut(&mut self.palette).get_mut(index) {
            *entry = color;
        }
    }

    fn layer(&mut self, mut chunk: Reader) -> Outcome<()> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (at, index) = (chunk.at, self.document.layers.len());
        let (flags, kind, depth, _, mode) = (chunk.word()?, chunk.word()?, chunk.word()?, chunk.size()?, chunk.word()?);
        let (opacity, _, _) = (chunk.byte()?, chunk.take(3)?, chunk.string()?);
        if usize::from(depth) > MAX_GROUP_DEPTH || index > usize::from(u16::MAX) {
            return Err(Fault::limit(at, format!("the limits are 65536 layers, in groups {MAX_GROUP_DEPTH} deep")));
        }
        let is_group = kind == 1;
        let is_background = flags & BACKGROUND != 0;
        let is_plain = is_background || (is_group && !self.merges_groups);
        let mode = Mode::numbered(if is_plain { 0 } else { mode });
        let mode = mode.ok_or_else(|| Fault::damage(at, "a layer has an unknown blend mode"))?;
        let opacity = if self.has_layer_opacity && !is_plain { opacity } else { u8::MAX };

        self.open_groups.truncate(depth.into());
        let (group_shows, merged_groups) = self.open_groups.last().cloned().unwrap_or((true, Rc::default()));
        let visible = group_shows && flags & (VISIBLE | REFERENCE) == VISIBLE;
        if is_group {
            let inside = merged_groups.iter().copied().chain(self.merges_groups.then_some(index));
            self.open_groups.push((visible, inside.collect()));
        }
        let tileset = if kind == 2 { Some(chunk.dword()?) } else { None };
        self.document.layers.push(Layer { visible, is_background, merged_groups, mode, opacity, tileset });
        Ok(())
    }

    fn cel(&mut self, mut chunk: Reader<'a>) -> Outcome<()> {
        let (at, layer) = (chunk.at, usize::from(chunk.word()?));
        let position = ivec2(chunk.short()?.into(), chunk.short()?.into());
        let (opacity, kind, z_index, _) = (chunk.byte()?, chunk.word()?, chunk.short()?, chunk.take(5)?);
        if layer >= self.document.layers.len() {
            return Err(Fault::damage(at, format!("a cel is on layer {layer}, which does not exist")));
        }
        let cel = match kind {
            1 => {
                let frame = usize::from(chunk.word()?);
                let linked = self.document.frames.get(frame).and_then(|frame| frame.cels.get(&layer));
                let cause = || format!("a cel is linked to frame {frame}, where no earlier cel is");
                Cel { position, opacity, z_index, ..*linked.ok_or_else(|| Fault::damage(at, cause()))? }
            }
            0 | 2 | 3 => {
                let size = chunk.size()?;
                let tiles = if kind == 3 { Some(tile_bits(&mut chunk)?) } else { None };
                let bytes_each = tiles.map_or(self.document.pixel_bytes, |bits| bits.bytes);
                let data = chunk.packed(size.x as u64 * size.y as u64, bytes_each, kind != 0)?;
                Cel { position, opacity, z_index, size, tiles, data }
            }
            _ => return Err(Fault::damage(at, format!("a cel has the unknown type {kind}"))),
        };
        self.cels.insert(layer, cel);
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Reader<'a>) -> Outcome<()> {
        let at = chunk.at;
        let (id, flags, count, tile_size) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.size()?);
        let (is_linked, is_included) = (flags & 1 != 0, flags & 2 != 0);
        if tile_size.min_element() == 0 {
            return Err(Fault::damage(chunk.at - 4, "a tileset's tiles have no size"));
        }
        chunk.take(16)?;
        chunk.string()?;
        let link = if is_linked { Some(Link { file: chunk.dword()?, tileset: chunk.dword()? }) } else { None };
        let mut data = None;
        if is_included {
            let (length, pixels) = (chunk.dword()?, u64::from(count) * tile_size.x as u64 * tile_size.y as u64);
            data = Some(chunk.take(length as usize)?.packed(pixels, self.document.pixel_bytes, true)?);
        }
        self.document.tilesets.insert(id, Tileset { tile_size, data, link, at });
        Ok(())
    }

    fn external_files(&mut self, mut chunk: Reader) -> Outcome<()> {
        let (count, _) = (chunk.dword()?, chunk.take(8)?);
        for _ in 0..count {
            let (id, _, name) = (chunk.dword()?, chunk.take(8)?, chunk.string()?);
            self.document.external_files.insert(id, name);
        }
        Ok(())
    }

    fn tags(&mut self, mut chunk: Reader) -> Outcome<()> {
        let (count, _) = (chunk.word()?, chunk.take(8)?);
        for _ in 0..count {
            let (from, to, direction, passes) = (chunk.word()?, chunk.word()?, chunk.byte()?, chunk.word()?);
            chunk.take(10)?;
            self.document.tags.push(Tag {
                name: chunk.string()?,
                frames: TagFrames::Run(from.into()..usize::from(to) + 1),
                reverse: matches!(direction, 1 | 3),
                ping_pong: matches!(direction, 2 | 3),
                passes: passes.into(),
            });
        }
        Ok(())
    }

    fn slice(&mut self, mut chunk: Reader) -> Outcome<()> {
        let (count, flags, _, name) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.string()?);
        let mut keys = Vec::new();
        for _ in 0..count {
            let (frame, bounds) = (chunk.dword()?, chunk.rect()?);
            let center = if flags & 1 != 0 { Some(chunk.rect()?) } else { None };
            let pivot = if flags & 2 != 0 { Some(chunk.point()?) } else { None };
            keys.push((frame as usize, Slice { bounds, center, pivot }));
        }
        self.document.slices.push(SliceTrack::new(name, keys));
        Ok(())
    }
}

fn tile_bits(chunk: &mut Reader) -> Outcome<TileBits> {
    let bits = chunk.word()?;
    if !matches!(bits, 8 | 16 | 32) {
        return Err(Fault::damage(chunk.at - 2, format!("a tilemap cannot have {bits} bits a tile")));
    }
    let (number, flip_x, flip_y, flip_diagonal) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?);
    chunk.take(10)?;
    Ok(TileBits { bytes: usize::from(bits / 8), number, flip_x, flip_y, flip_diagonal })
}
