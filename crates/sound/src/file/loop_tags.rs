//! Loop points from a file's tags.

use std::ops::Range;

use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::meta::{Metadata, MetadataReader, MetadataRevision};
use symphonia::default::meta::Id3v2Reader;

/// The tags whose names start with `LOOP`: their names in capitals and without punctuation, and their values.
pub type Tags = Vec<(String, String)>;

pub fn gather(mut metadata: Metadata) -> Tags {
    let mut tags = Tags::new();
    loop {
        tags.extend(metadata.current().into_iter().flat_map(of_revision));
        if metadata.pop().is_none() {
            return tags;
        }
    }
}

pub fn of_id3(bytes: &[u8]) -> Tags {
    let stream = MediaSourceStream::new(Box::new(ReadOnlySource::new(bytes)), Default::default());
    let read = Id3v2Reader::try_new(stream, Default::default()).and_then(|mut reader| reader.read_all());
    read.map(|buffer| of_revision(&buffer.revision)).unwrap_or_default()
}

fn of_revision(revision: &MetadataRevision) -> Tags {
    let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
    let named = revision.media.tags.iter().chain(of_tracks).map(|tag| {
        // ID3 keeps the name of a user's own tag in a field.
        let field = tag.raw.sub_fields.iter().flatten().next().filter(|_| tag.raw.key.starts_with("TXX"));
        let name = field.map_or_else(|| tag.raw.key.clone(), |field| field.value.to_string());
        (name.replace(['_', '-', ' '], "").to_ascii_uppercase(), &tag.raw.value)
    });
    named.filter(|tag| tag.0.starts_with("LOOP")).map(|(name, value)| (name, value.to_string())).collect()
}

/// The loop that the tags give, or else `sampler`'s. An error is the cause of a warning.
pub fn resolve(tags: &Tags, sampler: Option<Range<u64>>, rate: u32, frames: u64) -> Result<Option<Range<u64>>, String> {
    let value = |name: &str| {
        let text = tags.iter().find(|tag| tag.0 == name).map(|tag| tag.1.trim_matches([' ', '\t', '\r', '\n', '\0']));
        let read = |text| frame_of(text, rate).ok_or_else(|| format!("{name} is \"{text:.40}\", which is no place"));
        text.filter(|text| !text.is_empty()).map(read).transpose()
    };
    // A length or an end of zero is how some games say "to the end".
    let (length, end) = (value("LOOPLENGTH")?.filter(|&it| it > 0), value("LOOPEND")?.filter(|&it| it > 0));
    let range = match (value("LOOPSTART")?, length, end, sampler) {
        (None, None, None, None) => return Ok(None),
        (None, None, None, Some(range)) => range,
        (start, ..) => {
            let start = start.unwrap_or(0);
            start..length.map(|length| start.saturating_add(length)).or(end).unwrap_or(frames)
        }
    };
    if range.start >= range.end.min(frames) {
        return Err(format!("the loop is from sample {} to {}, in a sound of {frames}", range.start, range.end));
    }
    Ok(Some(range.start..range.end.min(frames)))
}

/// A whole number counts frames. `4.5` and `1:04.5` are times.
fn frame_of(text: &str, rate: u32) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let part = |part: &str| part.parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0);
        let seconds = text.split(':').try_fold(0.0, |sum, text| Some(sum * 60.0 + part(text)?))?;
        Some((seconds * f64::from(rate)).round() as u64)
    })
}
