//! The state of one map's loading, and the way to the files that it names.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use backbuffer_draw::{Argb, Color, Image, Layout};
use backbuffer_geom::{Affine2, IRect};

use super::cell_data::decode_base64;
use super::document::{Element, SAVE_AGAIN, Source};
use super::objects::Draft;
use super::project::Project;
use crate::files::tidy;
use crate::map::{LoadImage, Tileset};
use crate::{Error, Files, Result, Warning, decode_image};

type Found = Result<(PathBuf, Option<Warning>)>;

pub(super) struct Loader<'a> {
    pub files: &'a Files,
    load_image: LoadImage<'a>,
    images: HashMap<(PathBuf, Option<u32>), Image>,
    warned: HashSet<String>,
    /// By the file that names one and the name as written, since a search reads folders.
    found: HashMap<(OsString, String), Found>,
    opened: HashSet<PathBuf>,
    /// The files that are being read, each named by the one before it.
    chain: Vec<PathBuf>,
    project: Option<Rc<Project>>,
    /// Bytes of memory spent on copies of what a file says only once.
    copied: usize,
    pub layout: Layout,
    /// From the coordinates of objects to the world.
    pub projection: Affine2,
    /// Sorted by first number.
    pub tilesets: Vec<Tileset>,
    /// By true path, and by `is_in_tileset`.
    pub templates: HashMap<(PathBuf, bool), Rc<Draft>>,
    pub is_in_tileset: bool,
    pub cell_count: u64,
    pub has_missing_tiles: bool,
    /// The box around the cells of an infinite map that are not empty.
    pub cells_in_use: Option<IRect>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a Files, load_image: LoadImage<'a>) -> Self {
        let (images, warned, tilesets, templates) = Default::default();
        Self {
            files,
            load_image,
            images,
            warned,
            found: HashMap::new(),
            opened: HashSet::new(),
            chain: Vec::new(),
            project: None,
            copied: 0,
            layout: Layout::Orthogonal,
            projection: Affine2::IDENTITY,
            tilesets,
            templates,
            is_in_tileset: false,
            cell_count: 0,
            has_missing_tiles: false,
            cells_in_use: None,
        }
    }

    /// Parses a file, which must be of the given `kind`, and hands its root to `read`.
    pub fn open<T>(
        &mut self,
        path: &Path,
        kind: &str,
        read: impl FnOnce(&mut Self, Element) -> Result<T>,
    ) -> Result<T> {
        let bytes = self.files.read(path)?;
        if !self.opened.insert(path.to_owned()) {
            // Parsing takes far longer than copying.
            self.copied += 16 * (bytes.len() + 1000);
        }
        let (text, malformed) = crate::text::decode(&bytes);
        let source = Source { path, text: &text };
        // A picture is no text in any encoding, and parsing says so.
        if malformed && text.trim_start().starts_with(['<', '{']) {
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(source.error(
                at,
                format_args!("the {kind} is not text in UTF-8"),
                "save it as UTF-8, as Tiled does",
            ));
        }
        let root = source.parse()?;
        if root.tag != kind {
            let cause = format!("this should be a Tiled {kind}, but it is a {:.40}", root.tag);
            return Err(Error::new(path, cause, format_args!("name a {kind} that Tiled saved")));
        }
        self.chain.push(path.to_owned());
        let result = read(self, Element { source, node: &root });
        self.chain.pop();
        result
    }

    /// Fails if the file that `by` names is one of those that led to `by`, or if they are too many.
    pub fn check_inclusion(&self, by: Element, path: &Path) -> Result<()> {
        const DEEPEST: usize = 16;
        let mend = "detach the collision shape from its template, or give it a template with no tile";
        if let Some(start) = self.chain.iter().position(|open| open == path) {
            let circle = self.chain[start..].iter().map(|open| &**open).chain([path]);
            let names: Vec<_> = circle.map(|file| file.file_name().unwrap_or_default().to_string_lossy()).collect();
            return Err(by.error(format_args!("{} includes itself: {}", names[0], names.join(" -> ")), mend));
        }
        if self.chain.len() == DEEPEST {
            return Err(by.error(format_args!("files include one another more than {DEEPEST} deep, the limit"), mend));
        }
        Ok(())
    }

    /// The project of the file that the game asked for. It is looked for only once a class is met.
    pub fn project(&mut self) -> Result<Rc<Project>> {
        let project = match self.project.take() {
            Some(project) => project,
            None => Rc::new(Project::above(self.files, &self.chain[0])?),
        };
        Ok(self.project.insert(project).clone())
    }

    /// Counts bytes that `by` copied from a template or a tile, so that a small file cannot fill the memory.
    pub fn count_copy(&mut self, by: Element, bytes: usize) -> Result<()> {
        const MOST: usize = 128 << 20;
        self.copied += bytes;
        if self.copied > MOST {
            let cause = format!(
                "copies of templates, classes, tilesets and pictures take more than {} MiB, the limit",
                MOST >> 20
            );
            return Err(by.error(cause, "make them smaller, or split the map"));
        }
        Ok(())
    }

    /// The true path of the file that `by` calls `name`.
    pub fn find(&mut self, by: Element, name: &str) -> Result<PathBuf> {
        let (found, warning) = match self.search(by, name) {
            Ok((found, warning)) => (found.clone(), warning.take()),
            Err(error) => return Err(by.error(error.cause(), error.mend())),
        };
        if let Some(warning) = warning {
            self.warn(by, warning.cause(), warning.mend());
        }
        Ok(found)
    }

    /// Whether [`Loader::find`] would fail, without the cost of saying where.
    pub fn is_lost(&mut self, by: Element, name: &str) -> bool {
        self.search(by, name).is_err()
    }

    fn search(&mut self, by: Element, name: &str) -> &mut Found {
        let path = by.source.path;
        self.found.entry((path.into(), name.to_owned())).or_insert_with(|| self.files.find_named(path, name))
    }

    /// The picture in the `<image>` of `owner`, if it has one.
    pub fn image_of(&mut self, owner: Element) -> Result<Option<Image>> {
        owner.child("image").map_or(Ok(None), |image| self.image(image))
    }

    /// The picture that an `<image>` names or holds.
    pub fn image(&mut self, element: Element) -> Result<Option<Image>> {
        let key: Option<Color> = element.value("trans")?;
        let source = element.string("source").filter(|name| !name.is_empty());
        // JSON has no element for a picture's data, so tools put it in the path.
        let inline = source.and_then(|url| Some(url.strip_prefix("data:")?.split_once(";base64,")?.1));
        if let (Some(name), None) = (source, inline) {
            let identity = (self.find(element, name)?, key.map(|key| Argb::from(key).0));
            if !self.images.contains_key(&identity) {
                let image = (self.load_image)(&identity.0, key)?;
                if key.is_some() && !self.opened.insert(identity.0.clone()) {
                    self.count_copy(element, image.width() as usize * image.height() as usize * 4)?;
                }
                self.images.insert(identity.clone(), image);
            }
            return Ok(self.images.get(&identity).cloned());
        }
        let Some(text) = inline.or_else(|| element.child("data").map(|data| &*data.node.text)) else { return Ok(None) };
        let bytes = decode_base64(text).map_err(|cause| element.error(cause, SAVE_AGAIN))?;
        let image = decode_image(element.source.path, &bytes).map_err(|e| element.error(e.cause(), e.mend()))?;
        Ok(Some(key.map_or_else(|| image.clone(), |key| image.with_color_key(key))))
    }

    /// A layer's or a map's colour. Unlike a colour key, it means nothing to Tiled without its `#`.
    pub fn color(&mut self, owner: Element, name: &str) -> Result<Option<Color>> {
        let color = owner.value(name)?;
        if color.is_some() && owner.word(name).is_some_and(|word| !word.starts_with('#')) {
            self.warn(owner, format_args!("`{name}` has no `#`, so it is ignored, as in Tiled"), "put `#` before it");
            return Ok(None);
        }
        Ok(color)
    }

    /// Warns of each cause once, at its first place.
    pub fn warn(&mut self, at: Element, cause: impl Display, mend: &str) {
        // Finding a line number reads the whole file.
        const MOST: usize = 100;
        if self.warned.len() < MOST && self.warned.insert(cause.to_string()) {
            self.files.warn(at.error(cause, mend));
        }
    }
}

/// The path that `name` means in the file of `by`.
pub(super) fn beside(by: Element, name: &str) -> PathBuf {
    tidy(&by.source.path.with_file_name("").join(tidy(name.as_ref())))
}
