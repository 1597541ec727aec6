//! The bytes that a document refers to.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use ::gltf::json::buffer::View;
use ::gltf::json::{Index, Root};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::{EXPORT_AGAIN, Gltf, entry};
use crate::model::sources::Sources;
use crate::{Error, Result};

/// What a URI stands for.
pub(super) enum Target {
    Data(Vec<u8>),
    File(PathBuf),
}

impl Target {
    pub fn of(uri: &str, by: &Path, sources: &Sources) -> Result<Self> {
        // One letter is a drive of Windows.
        let is_scheme = |start: &str| start.len() > 1 && start.chars().all(|it| it.is_ascii_alphabetic());
        match uri.split_once(':').filter(|(start, _)| is_scheme(start)) {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("data") => {
                let broken = |cause: &dyn Display| Error::new(by, format!("broken data URI: {cause}"), EXPORT_AGAIN);
                let (kind, data) = rest.split_once(',').ok_or_else(|| broken(&"it has no comma"))?;
                let data = Cow::from(percent_decode_str(data));
                if !kind.to_ascii_lowercase().ends_with(";base64") {
                    return Ok(Self::Data(data.into_owned()));
                }
                let unpadded = data.strip_suffix(b"==").or(data.strip_suffix(b"=")).unwrap_or(&data);
                STANDARD_NO_PAD.decode(unpadded).map(Self::Data).map_err(|cause| broken(&cause))
            }
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("file") => Self::file(rest, by, sources),
            Some(_) => {
                let cause = format!("\"{uri:.200}\" is not a file, and nothing is fetched from a network");
                Err(Error::new(by, cause, "put the file beside the model, and write its name here"))
            }
            None => Self::file(uri, by, sources),
        }
    }

    /// Many exporters do not escape names, so `50%25.png` may mean just that.
    fn file(name: &str, by: &Path, sources: &Sources) -> Result<Self> {
        let found = sources.find(by, &percent_decode_str(name).decode_utf8_lossy());
        found.or_else(|error| sources.find(by, name).or(Err(error))).map(Self::File)
    }
}

pub(super) struct Buffers<'a> {
    stores: Vec<Cow<'a, [u8]>>,
    /// The store and the length of each. Several may name one file.
    buffers: Vec<(usize, usize)>,
}

impl<'a> Buffers<'a> {
    pub fn load(path: &Path, root: &Root, mut chunk: Option<Cow<'a, [u8]>>, sources: &Sources) -> Result<Self> {
        let (mut stores, mut buffers, mut by_path) = (Vec::new(), Vec::new(), HashMap::new());
        for (number, buffer) in root.buffers.iter().enumerate() {
            let fault = |cause: &str| Error::new(path, cause, EXPORT_AGAIN).at(format_args!("buffers[{number}]"));
            let target = buffer.uri.as_ref().map(|uri| Target::of(uri, path, sources)).transpose();
            let mut store = stores.len();
            match target.map_err(|error| error.at(format_args!("buffers[{number}].uri")))? {
                Some(Target::Data(bytes)) => stores.push(bytes.into()),
                Some(Target::File(file)) => {
                    store = *by_path.entry(file.clone()).or_insert(store);
                    if store == stores.len() {
                        stores.push(sources.files.read(file)?);
                    }
                }
                None => stores.push(chunk.take().ok_or_else(|| fault("the buffer is missing: it has no \"uri\""))?),
            }
            let (declared, actual) = (buffer.byte_length.0, stores[store].len());
            if declared > actual as u64 {
                let name = buffer.uri.as_deref().filter(|uri| !uri.starts_with("data:")).unwrap_or("its data");
                return Err(fault(&format!("the buffer declares {declared} bytes, but {name:.200} has {actual}")));
            }
            buffers.push((store, declared as usize));
        }
        Ok(Self { stores, buffers })
    }

    /// The bytes of them all.
    pub fn len(&self) -> usize {
        self.stores.iter().map(|store| store.len()).sum()
    }

    pub fn slices(&self) -> Vec<&[u8]> {
        self.buffers.iter().map(|&(store, length)| &self.stores[store][..length]).collect()
    }
}

impl<'a> Gltf<'a> {
    /// The bytes of a buffer view, and its stride.
    pub(super) fn view(&self, index: Index<View>, place: impl Display) -> Result<(&'a [u8], Option<usize>)> {
        let view = entry(self.path, &self.root.buffer_views, "bufferViews", index, format_args!("{place}.bufferView"))?;
        entry(self.path, &self.root.buffers, "buffers", view.buffer, format_args!("bufferViews[{index}].buffer"))?;
        let (buffer, start, length) =
            (self.buffers[view.buffer.value()], view.byte_offset.unwrap_or_default().0, view.byte_length.0);
        let bytes = within(buffer, start, length).ok_or_else(|| {
            let cause = format!("{length} bytes from byte {start} run past its buffer, which has {}", buffer.len());
            self.fault(format_args!("bufferViews[{index}]"), cause)
        })?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride != 0)))
    }
}

pub(super) fn within(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
}
