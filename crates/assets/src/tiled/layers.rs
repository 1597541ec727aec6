//! Reads the tree of layers into a list.

use backbuffer_draw::{Blend, Color};
use backbuffer_geom::Vec2;
use backbuffer_geom::glam::BVec2;

use super::document::Element;
use super::loader::Loader;
use super::tile_layer::{Common, Plan};
use super::{object_layer, properties, tile_layer};
use crate::Result;
use crate::map::{Content, Layer};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Tiles,
    Objects,
    Picture,
    Group,
}

const KINDS: [(&str, Kind); 4] =
    [("tilelayer", Kind::Tiles), ("objectgroup", Kind::Objects), ("imagelayer", Kind::Picture), ("group", Kind::Group)];

const MODES: [(&str, Blend); 13] = [
    ("normal", Blend::Alpha),
    ("add", Blend::LayerAdd),
    ("multiply", Blend::LayerMultiply),
    ("screen", Blend::Screen),
    ("overlay", Blend::Overlay),
    ("darken", Blend::Darken),
    ("lighten", Blend::Lighten),
    ("color-dodge", Blend::ColorDodge),
    ("color-burn", Blend::ColorBurn),
    ("hard-light", Blend::HardLight),
    ("soft-light", Blend::SoftLight),
    ("difference", Blend::Difference),
    ("exclusion", Blend::Exclusion),
];

/// All layers of `map`, from back to front.
pub(super) fn read(loader: &mut Loader, map: Element, common: &Common) -> Result<Vec<Layer>> {
    let mut reader = Reader { loader, common, layers: Vec::new(), plans: Vec::new(), owners: Vec::new() };
    reader.read_children(map, None)?;
    for (block, owner) in tile_layer::decode(reader.loader, &reader.plans, common)?.into_iter().zip(reader.owners) {
        if let Content::Tiles(blocks) = &mut reader.layers[owner].content {
            blocks.push(block);
        }
    }
    Ok(reader.layers)
}

struct Reader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    common: &'a Common,
    layers: Vec<Layer>,
    plans: Vec<Plan<'a>>,
    /// The index of each plan's layer.
    owners: Vec<usize>,
}

impl<'a> Reader<'a, '_> {
    fn read_children(&mut self, parent: Element<'a>, group: Option<usize>) -> Result<()> {
        for element in parent.children() {
            let kind = match element.tag() {
                // JSON has all kinds of layer in one list.
                "layer" => Some(element.choice("type", &KINDS)?),
                tag => KINDS.iter().find(|kind| kind.0 == tag).map(|kind| kind.1),
            };
            match (kind, element.tag()) {
                (Some(kind), _) => self.read_layer(element, kind, group)?,
                (None, "tileset" | "properties" | "property" | "editorsettings") => {}
                (None, tag) => {
                    self.loader.warn(element, format_args!("`{tag:.40}` is unknown, and left out"), "remove it")
                }
            }
        }
        Ok(())
    }

    fn read_layer(&mut self, element: Element<'a>, kind: Kind, group: Option<usize>) -> Result<()> {
        let (mut layer, index) = (common_parts(self.loader, element, kind, group)?, self.layers.len());
        if let Some(group) = group.map(|index| &self.layers[index]) {
            layer.offset += group.offset;
            layer.parallax *= group.parallax;
            layer.tint = layer.tint * group.tint;
            if layer.blend == Blend::Alpha {
                layer.blend = group.blend;
            }
        }
        if let Some((cause, mend)) = layer.offset_fault() {
            return Err(element.error(cause, mend));
        }
        let offset = layer.offset;
        self.layers.push(layer);
        self.layers[index].content = match kind {
            Kind::Tiles => {
                self.plans.extend(tile_layer::plan(self.loader, element, self.common)?);
                self.owners.resize(self.plans.len(), index);
                Content::Tiles(Vec::new())
            }
            Kind::Objects => self.read_objects(element, offset)?,
            Kind::Picture => Content::Picture {
                image: self.loader.image_of(element)?,
                repeat: BVec2::new(element.or("repeatx", false)?, element.or("repeaty", false)?),
            },
            Kind::Group => {
                self.read_children(element, Some(index))?;
                Content::Group { len: self.layers.len() - index - 1 }
            }
        };
        Ok(())
    }

    fn read_objects(&mut self, layer: Element, offset: Vec2) -> Result<Content> {
        let objects = object_layer::read(self.loader, layer, offset)?;
        Ok(Content::Objects { objects, top_down: layer.choice("draworder", &[("topdown", true), ("index", false)])? })
    }
}

fn blend(loader: &mut Loader, layer: Element) -> Blend {
    let Some(word) = layer.word("mode") else { return Blend::Alpha };
    MODES.iter().find(|mode| mode.0.eq_ignore_ascii_case(word)).map(|mode| mode.1).unwrap_or_else(|| {
        let cause = format_args!("`mode` is \"{word:.40}\", which is unknown, so the layer is drawn normally");
        loader.warn(layer, cause, "choose the layer's blend mode again in Tiled");
        Blend::Alpha
    })
}

fn common_parts(loader: &mut Loader, element: Element, kind: Kind, group: Option<usize>) -> Result<Layer> {
    // Before Tiled 0.15, an image layer's position was its offset.
    let is_positioned = kind == Kind::Picture && element.word("offsetx").is_none();
    let position = if is_positioned { element.pair("x", "y", Vec2::ZERO)? } else { Vec2::ZERO };
    let tint = loader.color(element, "tintcolor")?.unwrap_or(Color::WHITE);
    Ok(Layer {
        name: element.string("name").unwrap_or_default().to_owned(),
        class: element.string("class").unwrap_or_default().to_owned(),
        group,
        visible: element.or("visible", true)?,
        offset: element.pair("offsetx", "offsety", position)?,
        parallax: element.pair("parallaxx", "parallaxy", Vec2::ONE)?,
        parallax_scale: None,
        tint: Color { a: tint.a * element.or("opacity", 1.0f32)?.clamp(0.0, 1.0), ..tint },
        blend: blend(loader, element),
        properties: properties::read(loader, element)?,
        content: Content::Group { len: 0 },
    })
}
