//! The pixels of a sprite's tilesets, from its own file or from those that it links to.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use backbuffer_draw::Image;

use super::document::{Document, Tileset};
use super::{Fault, is_aseprite, parse};
use crate::{Files, Result};

/// The most files that are read for one sprite's tilesets.
const MAX_LINKS: usize = 64;

struct Loader<'a> {
    files: &'a Files,
    links: usize,
    bytes: u64,
}

/// The pixels of each tileset that a visible layer uses, by its id.
pub(super) fn load(files: &Files, path: &Path, document: &Document) -> Result<HashMap<u32, Vec<u8>>> {
    let layers = document.frames.iter().flat_map(|frame| frame.cels.keys()).map(|&layer| &document.layers[layer]);
    let used: BTreeSet<_> = layers.filter(|layer| layer.visible).filter_map(|layer| layer.tileset).collect();
    let mut loader = Loader { files, links: 0, bytes: 0 };
    let tilesets = used.into_iter().filter_map(|id| Some((id, document.tilesets.get(&id)?)));
    tilesets.map(|(id, tileset)| Ok((id, loader.pixels(&[path], document, tileset)?))).collect()
}

impl Loader<'_> {
    /// `chain` is the files that led here, and last the one that `document` is from.
    fn pixels(&mut self, chain: &[&Path], document: &Document, tileset: &Tileset) -> Result<Vec<u8>> {
        let path = chain[chain.len() - 1];
        if let Some(data) = tileset.data {
            self.bytes += data.length;
            if self.bytes > Image::MAX_PIXELS * 4 {
                return Err(Fault::limit(data.at, "the tilesets have too many pixels").in_file(path));
            }
            return Ok(data.unpack().map_err(|fault| fault.in_file(path))?.into_owned());
        }
        let broken = |cause: &str| {
            let mend = "restore the tileset's file, or save the sprite with its tileset inside it";
            Fault { mend, ..Fault::damage(tileset.at, cause) }.in_file(path)
        };
        let link = tileset.link.and_then(|link| Some((document.external_files.get(&link.file)?, link.tileset)));
        let (name, id) = link.ok_or_else(|| broken("a tileset has no tiles, and names no file that has them"))?;
        let (found, warning) = self.files.find_named(path, name).map_err(|error| broken(error.cause()))?;
        warning.into_iter().for_each(|warning| self.files.warn(warning));
        self.links += 1;
        if chain.contains(&&*found) {
            return Err(broken(&format!("a tileset includes itself, through \"{name}\"")));
        } else if self.links > MAX_LINKS {
            return Err(broken(&format!("the tilesets have more than {MAX_LINKS} links to other files")));
        }
        let bytes = self.files.read(&found)?;
        if !is_aseprite(&bytes) {
            return Err(broken(&format!("a tileset is in \"{name}\", which is not an Aseprite file")));
        }
        let other = parse::parse(&bytes).map_err(|fault| fault.in_file(&found))?;
        let linked = other.tilesets.get(&id).ok_or_else(|| broken(&format!("\"{name}\" has no tileset {id}")))?;
        if (other.pixel_bytes, linked.tile_size) != (document.pixel_bytes, tileset.tile_size) {
            return Err(broken(&format!(
                "the tiles in \"{name}\" have another size or colour mode than this sprite's"
            )));
        }
        self.pixels(&[chain, &[&found]].concat(), &other, linked)
    }
}
