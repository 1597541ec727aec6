//! One model of a sprite's frames, whatever file they came from.

mod aseprite;
mod atlas;
mod json;
mod starling;

use std::path::Path;

pub use aseprite::is_aseprite;
use backbuffer_draw::{Image, Region};
use backbuffer_geom::{IRect, IVec2, Vec2};

use crate::{Error, Files, ImageFormat, Result, decode_image};

/// The most pixels that are made for the frames of one file. An atlas's upright, untrimmed frames need none.
pub const MAX_FRAME_PIXELS: u64 = 1 << 29;

/// The most frames in one file, which is Aseprite's own limit.
pub const MAX_FRAMES: usize = 65_535;

/// A sprite's file as plain data.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SheetData {
    /// In the order of the file. There is at least one.
    pub frames: Vec<Frame>,
    /// Its animations.
    pub tags: Vec<Tag>,
    /// Its named rectangles.
    pub slices: Vec<SliceTrack>,
}

/// One picture of a sprite.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame {
    /// Its name in an atlas. The frames of an Aseprite file have none.
    pub name: String,
    /// Upright, and at its size before trimming.
    pub picture: Region,
    /// How long it shows, if the file says.
    pub milliseconds: Option<u32>,
    /// The point that it is placed by, in pixels, if the file says.
    pub pivot: Option<Vec2>,
}

/// A named animation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// Its frames. There is at least one, and all exist.
    pub frames: TagFrames,
    /// Whether it starts from the last frame.
    pub reverse: bool,
    /// Whether it turns round at each end.
    pub ping_pong: bool,
    /// How often it goes from one end to the other before it stops. At 0 it never stops.
    pub passes: u32,
}

/// The numbers of a [`Tag`]'s frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TagFrames {
    /// Neighbours.
    Run(std::ops::Range<usize>),
    /// Any frames, in any order.
    List(Vec<usize>),
}

/// A named rectangle, which may change from frame to frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SliceTrack {
    /// Its name.
    pub name: String,
    /// Each frame on which it changes, in order, and what it is from there on.
    pub keys: Vec<(usize, Slice)>,
}

/// A rectangle marked on a frame, such as a hit box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// From the frame's top left corner.
    pub bounds: IRect,
    /// The middle of a nine-patch, from the slice's top left corner.
    pub center: Option<IRect>,
    /// From the slice's top left corner.
    pub pivot: Option<IVec2>,
}

impl SliceTrack {
    fn new(name: String, mut keys: Vec<(usize, Slice)>) -> Self {
        keys.sort_by_key(|key| key.0);
        Self { name, keys }
    }

    /// The slice on this frame, unless it is hidden there.
    pub fn at(&self, frame: usize) -> Option<Slice> {
        let begun = &self.keys[..self.keys.partition_point(|key| key.0 <= frame)];
        begun.last().map(|key| key.1).filter(|slice| !slice.bounds.is_empty())
    }
}

impl SheetData {
    /// Reads an Aseprite file, or an atlas in JSON or Starling XML with its picture. Warnings go to `files`.
    pub fn load(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(files, path, |path| decode_image(path, &files.read(path)?))
    }

    /// Like [`SheetData::load`], but asks `load_image` for an atlas's picture, so that others can share it.
    pub fn load_with(
        files: &Files,
        path: impl AsRef<Path>,
        mut load_image: impl FnMut(&Path) -> Result<Image>,
    ) -> Result<Self> {
        let path = &files.find(path)?;
        let bytes = files.read(path)?;
        let mut sheet = if is_aseprite(&bytes) {
            aseprite::read(files, path, &bytes)?
        } else {
            read_atlas(path, &bytes)?.cut(files, path, &mut load_image)?
        };
        sheet.keep_tags_inside(files, path);
        Ok(sheet)
    }

    /// Aseprite keeps a tag's numbers when an export leaves frames out.
    fn keep_tags_inside(&mut self, files: &Files, path: &Path) {
        let count = self.frames.len();
        self.tags.retain_mut(|tag| {
            let TagFrames::Run(run) = &mut tag.frames else { return true };
            if run.end > count || run.start >= run.end {
                let cause = format!("it has the frames {run:?} of 0..{count}, so those that exist are played");
                let mend = "correct the tag, or export all frames";
                files.warn(Error::new(path, cause, mend).at(format_args!("tag \"{:.80}\"", tag.name)));
                run.end = run.end.min(count);
            }
            run.start < run.end
        });
    }
}

fn read_atlas(path: &Path, bytes: &[u8]) -> Result<atlas::Atlas> {
    if ImageFormat::of_contents(bytes).is_some() {
        let mend = "load it as `Image` and cut it with `Sheet::grid`, or name the atlas's JSON or XML file";
        return Err(Error::new(path, "this is a picture, which does not say where its frames are", mend));
    }
    let (text, malformed) = crate::text::decode(bytes);
    let read = match text.trim_start().as_bytes().first() {
        Some(b'{' | b'/') => json::read,
        Some(b'<') => starling::read,
        None => return Err(Error::new(path, "the file is empty", atlas::EXPORT_AGAIN)),
        _ => {
            let mend = "name a file that Aseprite saved, or an atlas in JSON or Starling XML";
            return Err(Error::new(path, "this is neither an Aseprite file nor an atlas", mend).at("byte 0"));
        }
    };
    if malformed {
        let place = atlas::line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(Error::new(path, "the atlas is not text in UTF-8", "save it as UTF-8").at(place));
    }
    read(path, &text)
}

/// Refuses frames that would take too much memory.
fn check_frame_pixels(path: &Path, pixels: u64) -> Result<()> {
    if pixels > MAX_FRAME_PIXELS {
        let cause = format!("the frames have {pixels} pixels in all, and the limit is {MAX_FRAME_PIXELS}");
        return Err(Error::new(path, cause, "use fewer or smaller frames, or split the file"));
    }
    Ok(())
}
