//! Cuts the frames that an atlas lists out of its pictures.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use backbuffer_draw::Image;
use backbuffer_geom::{IRect, IVec2, Vec2, ivec2};

use super::{Frame, MAX_FRAMES, SheetData, SliceTrack, Tag, TagFrames, check_frame_pixels};
use crate::files::tidy;
use crate::{Error, Files, Result};

/// The mend for damage that only the packer can put right.
pub(super) const EXPORT_AGAIN: &str = "restore the file, or export the atlas again";

/// What an atlas's text says, whichever its syntax.
#[derive(Default)]
pub(super) struct Atlas {
    /// The name of each picture, which may be empty.
    pub pictures: Vec<String>,
    pub entries: Vec<Entry>,
    pub tags: Vec<Tag>,
    pub slices: Vec<SliceTrack>,
    pub warnings: Vec<Error>,
}

pub(super) struct Entry {
    pub name: String,
    pub cut: Cut,
    pub milliseconds: Option<u32>,
    pub pivot: Option<Vec2>,
}

/// Where a frame is packed, and how.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    pub picture: usize,
    /// The rectangle of the picture.
    pub packed: [i32; 4],
    /// Whether it was turned a quarter clockwise to be packed.
    pub rotated: bool,
    /// Where it was in the whole frame, and that frame's size.
    pub trim: Option<(IVec2, IVec2)>,
}

pub(super) fn line_at(text: &str, offset: usize) -> String {
    format!("line {}", 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
}

/// A length or position in pixels. Its range keeps all sums of them from overflowing.
pub(super) fn pixels(number: f64) -> Option<i32> {
    (number.abs() <= f64::from(1 << 24)).then(|| number.round() as i32)
}

impl Cut {
    fn source(self) -> IRect {
        let [x, y, w, h] = self.packed;
        IRect { x, y, w, h }
    }

    fn upright_size(self) -> IVec2 {
        let [_, _, w, h] = self.packed;
        if self.rotated { ivec2(h, w) } else { ivec2(w, h) }
    }

    /// The offset and the size of the frame. Packers give a frame with nothing in it no size at all.
    pub fn whole(self) -> (IVec2, IVec2) {
        let (offset, size) = self.trim.unwrap_or((IVec2::ZERO, self.upright_size()));
        (offset, if size.min_element() == 0 { size.max(IVec2::ONE) } else { size })
    }

    fn is_plain(self) -> bool {
        !self.rotated && self.whole() == (IVec2::ZERO, self.source().size())
    }

    /// Copies the frame into `frame`, upright and in its place.
    fn restore(self, picture: &Image, frame: &Image) {
        let (source, texels, offset) = (self.source(), picture.pixels(), self.whole().0);
        let Some(held) = source.intersection(picture.bounds()) else { return };
        let (corner, size) = match self.rotated {
            true => (offset + ivec2(held.y - source.y, source.right() - held.right()), ivec2(held.h, held.w)),
            false => (offset + held.min() - source.min(), held.size()),
        };
        let placed = IRect { x: corner.x, y: corner.y, w: size.x, h: size.y };
        let Some(kept) = placed.intersection(frame.bounds()) else { return };
        frame.modify(|pixels| {
            for y in kept.y..kept.bottom() {
                let (row, at) =
                    (&mut pixels.row_mut(y as usize)[kept.x as usize..][..kept.w as usize], ivec2(kept.x, y) - offset);
                let at = source.min() + if self.rotated { ivec2(source.w - 1 - at.y, at.x) } else { at };
                let from = &texels.data()[at.y as usize * texels.pitch() + at.x as usize..];
                match self.rotated {
                    true => row.iter_mut().zip(from.iter().step_by(texels.pitch())).for_each(|(to, from)| *to = *from),
                    false => row.copy_from_slice(&from[..row.len()]),
                }
            }
        });
    }
}

impl Entry {
    fn error(&self, path: &Path, cause: impl Display, mend: &str) -> Error {
        Error::new(path, cause, mend).at(format_args!("frame \"{:.80}\"", self.name))
    }
}

impl Atlas {
    pub fn cut(
        self,
        files: &Files,
        path: &Path,
        load_image: &mut dyn FnMut(&Path) -> Result<Image>,
    ) -> Result<SheetData> {
        self.check_sizes(path)?;
        let (mut loaded, mut pictures) = (HashMap::<PathBuf, Image>::new(), Vec::new());
        for name in &self.pictures {
            let found = find_picture(files, path, name)?;
            let picture = loaded.get(&found).cloned().map_or_else(|| load_image(&found), Ok)?;
            loaded.insert(found, picture.clone());
            pictures.push(picture);
        }
        self.check_places(files, path, &pictures)?;

        self.warnings.into_iter().for_each(|warning| files.warn(warning));
        // Aseprite numbers the names of frames whether they are one animation or not, and gives durations.
        let is_packed = self.tags.is_empty() && self.entries[0].milliseconds.is_none();
        let tags = if is_packed { numbered_runs(&self.entries) } else { self.tags };
        let (mut restored, mut frames) = (HashMap::<Cut, Image>::new(), Vec::new());
        for Entry { name, cut, milliseconds, pivot } in self.entries {
            let (picture, size) = (&pictures[cut.picture], cut.whole().1.as_uvec2());
            let restore = || {
                let frame = Image::new(size.x, size.y).expect("the size was checked");
                cut.restore(picture, &frame);
                frame
            };
            let picture = if cut.is_plain() {
                picture.region(cut.source())
            } else {
                restored.entry(cut).or_insert_with(restore).clone().into()
            };
            frames.push(Frame { name, picture, milliseconds, pivot });
        }
        Ok(SheetData { frames, tags, slices: self.slices })
    }

    fn check_sizes(&self, path: &Path) -> Result<()> {
        if !(1..=MAX_FRAMES).contains(&self.entries.len()) {
            let cause = format!("the atlas has {} frames", self.entries.len());
            return Err(Error::new(path, cause, format_args!("export 1 to {MAX_FRAMES} frames")));
        }
        let mut to_restore = HashMap::new();
        for entry in &self.entries {
            let size = entry.cut.whole().1;
            if size.min(entry.cut.source().size()).min_element() < 0 {
                return Err(entry.error(path, "its size is negative", EXPORT_AGAIN));
            }
            Image::check_size(size.x as u32, size.y as u32).map_err(|cause| entry.error(path, cause, EXPORT_AGAIN))?;
            if !entry.cut.is_plain() {
                to_restore.insert(entry.cut, size.x as u64 * size.y as u64);
            }
        }
        check_frame_pixels(path, to_restore.values().sum())
    }

    fn check_places(&self, files: &Files, path: &Path, pictures: &[Image]) -> Result<()> {
        const MEND: &str = "export the atlas and its picture together";
        let mut overhanging = None;
        for entry in self.entries.iter().filter(|entry| !entry.cut.source().is_empty()) {
            let (source, bounds) = (entry.cut.source(), pictures[entry.cut.picture].bounds());
            let outside = |how: &str| {
                let IRect { x, y, w, h } = source;
                let cause = format!("its {w}x{h} pixels at {x},{y} {how} the {}x{} picture", bounds.w, bounds.h);
                entry.error(path, cause, MEND)
            };
            if source.intersection(bounds).ok_or_else(|| outside("lie outside"))? != source {
                overhanging.get_or_insert_with(|| outside("reach past the edge of"));
            }
        }
        overhanging.into_iter().for_each(|warning| files.warn(warning));
        Ok(())
    }
}

/// The picture that an atlas names, or else the one that has the atlas's own name.
fn find_picture(files: &Files, atlas: &Path, name: &str) -> Result<PathBuf> {
    const EXTENSIONS: [&str; 12] =
        ["png", "webp", "jpg", "jpeg", "gif", "bmp", "tga", "dds", "dib", "ppm", "hdr", "pfm"];
    let (cause, mend) = match (name, files.find_named(atlas, name)) {
        ("", _) => ("the atlas names no picture".to_owned(), "name the picture in the atlas".to_owned()),
        (_, Ok((found, warning))) => {
            warning.into_iter().for_each(|warning| files.warn(warning));
            return Ok(found);
        }
        (_, Err(error)) => (error.cause().to_owned(), error.mend().to_owned()),
    };
    // Both `hero.json` and `hero.png.json` go with `hero.png`.
    let stem = Some(atlas.with_extension("")).filter(|stem| crate::ImageFormat::of_name(stem).is_some());
    let own = stem.into_iter().chain(EXTENSIONS.map(|extension| atlas.with_extension(extension)));
    let Some(found) = own.filter(|own| *own != tidy(atlas)).find_map(|own| files.locate(&own).ok()) else {
        return Err(Error::new(atlas, cause, mend).at("its picture"));
    };
    let cause = if name.is_empty() { cause } else { format!("\"{name}\" is not there") };
    files.warn(Error::new(atlas, format_args!("{cause}, so {} is used", found.display()), "name that picture"));
    Ok(found)
}

/// `walk_01.png` as `walk` and 1.
pub(super) fn split_number(name: &str) -> Option<(&str, u64)> {
    let is_extension = |end: &str| !end.is_empty() && end.bytes().all(|byte| byte.is_ascii_alphabetic());
    let stem = name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem);
    let stem = stem.trim_end_matches(')');
    let prefix = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((prefix.trim_end_matches(['_', '-', ' ', '/', '.', ':', '(']), stem[prefix.len()..].parse().ok()?))
}

/// Names such as `walk_01.png` and `walk_02.png` make the animation `walk`.
fn numbered_runs(entries: &[Entry]) -> Vec<Tag> {
    let mut runs = BTreeMap::<&str, Vec<(u64, usize)>>::new();
    for (index, Entry { name, .. }) in entries.iter().enumerate() {
        if let Some((name, number)) = split_number(name).filter(|parts| !parts.0.is_empty()) {
            runs.entry(name).or_default().push((number, index));
        }
    }
    let tag = |(name, mut run): (&str, Vec<(u64, usize)>)| {
        run.sort_unstable();
        Tag::looping(name.to_owned(), run.into_iter().map(|frame| frame.1).collect())
    };
    runs.into_iter().map(tag).collect()
}

impl Tag {
    pub(super) fn looping(name: String, frames: Vec<usize>) -> Self {
        Self { name, frames: TagFrames::List(frames), reverse: false, ping_pong: false, passes: 0 }
    }
}
