//! Atlases in the JSON of TexturePacker and Aseprite: as a hash, as an array, or with several pictures.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;

use backbuffer_geom::{IRect, irect, ivec2, vec2};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use super::atlas::{Atlas, Cut, EXPORT_AGAIN, Entry, pixels, split_number};
use super::{MAX_FRAMES, Slice, SliceTrack, Tag, TagFrames};
use crate::{Error, Result};

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    textures: Option<Vec<Texture>>,
    animations: Option<BTreeMap<String, Vec<String>>>,
    meta: Option<Meta>,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Option<Vec<FrameTag>>,
    slices: Option<Vec<NamedSlice>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: Option<String>,
    /// With the width and height of the upright frame.
    frame: Rectangle,
    rotated: Option<bool>,
    trimmed: Option<bool>,
    sprite_source_size: Option<Point<Whole>>,
    source_size: Option<Size>,
    duration: Option<Whole>,
    /// A share of the untrimmed size. PixiJS calls it `anchor`.
    pivot: Option<Point<Number>>,
    anchor: Option<Point<Number>>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: Whole,
    to: Whole,
    direction: Option<Direction>,
    repeat: Option<Whole>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
enum Direction {
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl TryFrom<String> for Direction {
    type Error = String;

    fn try_from(word: String) -> std::result::Result<Self, String> {
        Ok(match &*word.to_ascii_lowercase().replace([' ', '-', '_'], "") {
            "forward" => Self::Forward,
            "reverse" => Self::Reverse,
            "pingpong" => Self::Pingpong,
            "pingpongreverse" => Self::PingpongReverse,
            _ => {
                return Err(format!(
                    "the direction \"{word:.40}\" is not forward, reverse, pingpong or pingpong_reverse"
                ));
            }
        })
    }
}

#[derive(Deserialize)]
struct NamedSlice {
    name: String,
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: Whole,
    bounds: Rectangle,
    center: Option<Rectangle>,
    pivot: Option<Point<Whole>>,
}

#[derive(Deserialize)]
struct Rectangle {
    x: Whole,
    y: Whole,
    w: Whole,
    h: Whole,
}

#[derive(Deserialize)]
struct Point<T> {
    x: T,
    y: T,
}

#[derive(Deserialize)]
struct Size {
    w: Whole,
    h: Whole,
}

pub(super) fn read(path: &Path, text: &str) -> Result<Atlas> {
    let file: File = serde_json::from_str(text).map_err(|error| Error::json(path, text, &error, EXPORT_AGAIN))?;
    let meta = file.meta.unwrap_or_default();
    let Some(textures) = file.frames.map(|frames| vec![Texture { image: meta.image, frames }]).or(file.textures) else {
        return Err(Error::new(path, "this JSON has no `frames`", "name an atlas from Aseprite or TexturePacker"));
    };
    let mut atlas = Atlas::default();
    for Texture { image, frames } in textures.into_iter().filter(|texture| !texture.frames.0.is_empty()) {
        atlas.entries.extend(frames.0.into_iter().map(|frame| frame.into_entry(atlas.pictures.len())));
        atlas.pictures.push(image.unwrap_or_default());
    }
    atlas.tags.extend(meta.frame_tags.into_iter().flatten().map(FrameTag::into_tag));
    atlas.slices.extend(meta.slices.into_iter().flatten().map(NamedSlice::into_track));

    let numbers: HashMap<_, _> = atlas.entries.iter().zip(0..).map(|(entry, number)| (&entry.name, number)).collect();
    for (name, frames) in file.animations.into_iter().flatten().filter(|animation| !animation.1.is_empty()) {
        // A set of atlases lists in one of them the animations of all.
        match frames.iter().map(|frame| numbers.get(frame).copied().ok_or(frame)).collect() {
            Ok(frames) => atlas.tags.push(Tag::looping(name, frames)),
            Err(missing) => {
                let cause = format!("the atlas has no frame \"{missing:.80}\", so the animation is left out");
                let place = format!("animation \"{name:.80}\"");
                atlas.warnings.push(Error::new(path, cause, "pack its frames into one atlas").at(place));
            }
        }
    }
    Ok(atlas)
}

impl Frame {
    fn into_entry(self, picture: usize) -> Entry {
        let (IRect { x, y, w, h }, rotated) = (self.frame.into_rect(), self.rotated == Some(true));
        let trim = self.sprite_source_size.zip(self.source_size).filter(|_| self.trimmed != Some(false));
        let trim = trim.map(|(offset, size)| (ivec2(offset.x.0, offset.y.0), ivec2(size.w.0, size.h.0)));
        let cut = Cut { picture, packed: if rotated { [x, y, h, w] } else { [x, y, w, h] }, rotated, trim };
        Entry {
            name: self.filename.unwrap_or_default(),
            milliseconds: self.duration.map(|duration| duration.0.max(1) as u32),
            pivot: self
                .pivot
                .or(self.anchor)
                .map(|share| vec2(share.x.0 as f32, share.y.0 as f32) * cut.whole().1.as_vec2()),
            cut,
        }
    }
}

impl FrameTag {
    fn into_tag(self) -> Tag {
        Tag {
            name: self.name,
            frames: TagFrames::Run(self.from.0.max(0) as usize..(self.to.0 + 1).max(0) as usize),
            reverse: matches!(self.direction, Some(Direction::Reverse | Direction::PingpongReverse)),
            ping_pong: matches!(self.direction, Some(Direction::Pingpong | Direction::PingpongReverse)),
            passes: self.repeat.map_or(0, |repeat| repeat.0.max(0) as u32),
        }
    }
}

impl NamedSlice {
    fn into_track(self) -> SliceTrack {
        let key = |key: SliceKey| {
            let (center, pivot) = (key.center.map(Rectangle::into_rect), key.pivot.map(|at| ivec2(at.x.0, at.y.0)));
            (key.frame.0.max(0) as usize, Slice { bounds: key.bounds.into_rect(), center, pivot })
        };
        SliceTrack::new(self.name, self.keys.into_iter().map(key).collect())
    }
}

impl Rectangle {
    fn into_rect(self) -> IRect {
        irect(self.x.0, self.y.0, self.w.0, self.h.0)
    }
}

/// The frames of a hash or an array, in the order of the file, which is the order of an animation.
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl Frames {
    /// A tool that sorts keys puts `hero 10` before `hero 2`, while tags still count in Aseprite's order.
    fn restore_aseprites_order(&mut self) {
        fn numbered(frame: &Frame) -> Option<(&str, u64)> {
            split_number(frame.filename.as_ref().filter(|_| frame.duration.is_some())?)
        }
        let Some(mut names) = self.0.iter().map(numbered).collect::<Option<Vec<_>>>() else { return };
        names.sort_unstable();
        if names.windows(2).all(|pair| pair[0].0 == pair[1].0 && pair[0].1 < pair[1].1) {
            self.0.sort_by_cached_key(|frame| numbered(frame).map(|name| name.1));
        }
    }

    fn push<E: de::Error>(&mut self, frame: Frame) -> std::result::Result<(), E> {
        self.0.push(frame);
        if self.0.len() > MAX_FRAMES { Err(E::custom(format!("it has more than {MAX_FRAMES} frames"))) } else { Ok(()) }
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a hash or an array of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> std::result::Result<Self, A::Error> {
        while let Some(frame) = array.next_element()? {
            self.push(frame)?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut hash: A) -> std::result::Result<Self, A::Error> {
        while let Some((name, frame)) = hash.next_entry()? {
            self.push(Frame { filename: Some(name), ..frame })?;
        }
        self.restore_aseprites_order();
        Ok(self)
    }
}

/// A number, which exporters also write as `"3"`.
struct Number(f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let text = <&serde_json::value::RawValue>::deserialize(deserializer)?.get();
        let number = text.trim_matches('"').trim().parse().ok().filter(|&number| pixels(number).is_some());
        number.map(Self).ok_or_else(|| de::Error::custom(format!("{text:.40} is not a number of a usable size")))
    }
}

/// A whole number, which exporters also write as `3.0`.
#[derive(Deserialize)]
#[serde(from = "Number")]
struct Whole(i32);

impl From<Number> for Whole {
    fn from(number: Number) -> Self {
        Self(number.0.round() as i32)
    }
}
