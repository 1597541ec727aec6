//! JSON into nodes, in one pass, spelled as TMX spells them.

use std::borrow::Cow;
use std::fmt;

use serde_core::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::document::{Node, SAVE_AGAIN, Source};
use super::json_properties;
use crate::{Error, Result};

/// The objects of an array, or the one that the text is.
pub(super) fn parse_all(source: Source<'_>) -> Result<Vec<Node<'_>>> {
    let mut parser = serde_json::Deserializer::from_str(source.text);
    let parsed = Reader { source, offset: 0 }.deserialize(&mut parser).and_then(|json| parser.end().map(|()| json));
    let json = parsed.map_err(|error| Error::json(source.path, source.text, &error, SAVE_AGAIN))?;
    Ok(json.into_nodes())
}

pub(super) fn parse(source: Source<'_>) -> Result<Node<'_>> {
    let mut root = parse_all(source)?.pop().unwrap_or_default();
    // Before Tiled 1.0, files did not say what they were.
    let kind = match () {
        () if root.attribute("orientation").is_some() => "map",
        () if root.attribute("tilewidth").is_some() => "tileset",
        () if root.children.iter().any(|child| matches!(&*child.tag, "maps" | "patterns")) => "world",
        () => "document",
    };
    let stated = root.attribute("type").map(|stated| stated.trim().to_lowercase()).filter(|stated| !stated.is_empty());
    root.tag = stated.map_or(kind.into(), Cow::Owned);
    Ok(root)
}

enum Json<'a> {
    Null,
    Scalar(Cow<'a, str>),
    Object(Node<'a>),
    Array(Vec<Node<'a>>),
}

impl<'a> Json<'a> {
    fn into_nodes(self) -> Vec<Node<'a>> {
        match self {
            Self::Object(node) => vec![node],
            Self::Array(nodes) => nodes,
            Self::Null | Self::Scalar(_) => Vec::new(),
        }
    }
}

/// Reads any value. `offset` is the nearest known place before it.
#[derive(Clone, Copy)]
struct Reader<'a> {
    source: Source<'a>,
    offset: usize,
}

impl<'a> DeserializeSeed<'a> for Reader<'a> {
    type Value = Json<'a>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> std::result::Result<Json<'a>, D::Error> {
        parser.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident: $type:ty),*) => {$(
        fn $visit<E>(self, value: $type) -> std::result::Result<Json<'a>, E> {
            Ok(Json::Scalar(value.to_string().into()))
        }
    )*};
}

impl<'a> Visitor<'a> for Reader<'a> {
    type Value = Json<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_borrowed_str<E>(self, text: &'a str) -> std::result::Result<Json<'a>, E> {
        Ok(Json::Scalar(text.into()))
    }

    fn visit_unit<E>(self) -> std::result::Result<Json<'a>, E> {
        Ok(Json::Null)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> std::result::Result<Json<'a>, A::Error> {
        let mut nodes = Vec::new();
        while let Some(item) = items.next_element_seed(self)? {
            nodes.extend(item.into_nodes());
        }
        Ok(Json::Array(nodes))
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> std::result::Result<Json<'a>, A::Error> {
        let (mut node, mut start) = (Node::default(), None);
        let mut properties = serde_json::Map::new();
        while let Some(Json::Scalar(key)) = members.next_key_seed(self)? {
            self.offset = self.source.offset_of(&key).unwrap_or(self.offset);
            node.offset = *start.get_or_insert(self.offset);
            if key == "data" {
                let text = cell_text(members.next_value::<&RawValue>()?.get()).map_err(de::Error::custom)?;
                node.children.extend(text.map(|text| Node { text, ..Node::new("data", self.offset) }));
            } else if json_properties::KEYS.contains(&&*key) {
                properties.insert(key.into_owned(), members.next_value::<Value>()?);
            } else {
                add_member(&mut node, key, members.next_value_seed(self)?, self.offset);
            }
        }
        json_properties::add(&mut node, &properties);
        hand_down(&mut node, "transparentcolor", "image", "trans");
        hand_down(&mut node, "encoding", "data", "encoding");
        hand_down(&mut node, "compression", "data", "compression");
        Ok(Json::Object(node))
    }
}

/// Tile data as TMX holds it. The inside of an array of numbers is already CSV.
fn cell_text(raw: &str) -> serde_json::Result<Option<Cow<'_, str>>> {
    Ok(match raw.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        // Tiled also takes numbers in quotes.
        Some(csv) if csv.contains('"') => Some(csv.replace('"', "").into()),
        Some(csv) => Some(csv.into()),
        None => serde_json::from_str::<Option<String>>(raw)?.map(Cow::Owned),
    })
}

fn add_member<'a>(node: &mut Node<'a>, key: Cow<'a, str>, value: Json<'a>, offset: usize) {
    let tagged =
        |tag: &'static str, nodes: Vec<Node<'a>>| nodes.into_iter().map(move |n| Node { tag: tag.into(), ..n });
    let wrapped = |tag: &'static str, children| Node { children, ..Node::new(tag, offset) };
    match (&*key, value) {
        (_, Json::Null) => {}
        ("image", Json::Scalar(path)) => {
            node.children.push(Node { attributes: vec![("source".into(), path)], ..Node::new(key, offset) });
        }
        ("ellipse" | "point" | "capsule", Json::Scalar(is)) if is == "true" => {
            node.children.push(Node::new(key, offset))
        }
        ("text", Json::Scalar(text)) => node.text = text,
        (_, Json::Scalar(text)) => node.attributes.push((key, text)),
        ("layers", layers) => node.children.extend(tagged("layer", layers.into_nodes())),
        // Before Tiled 1.2, tiles were keyed by their ids.
        ("tiles", Json::Object(tiles)) => node.children.extend(tiles.children.into_iter().map(|mut tile| {
            tile.attributes.push(("id".into(), std::mem::replace(&mut tile.tag, "tile".into())));
            tile
        })),
        ("tiles", Json::Array(tiles)) => node.children.extend(tagged("tile", tiles)),
        ("tilesets", tilesets) => node.children.extend(tagged("tileset", tilesets.into_nodes())),
        ("objects", objects) => node.children.extend(tagged("object", objects.into_nodes())),
        ("chunks", Json::Array(chunks)) => {
            let flattened = tagged("chunk", chunks).map(|mut chunk| {
                chunk.text = chunk.children.pop().map(|data| data.text).unwrap_or_default();
                chunk
            });
            node.children.push(wrapped("data", flattened.collect()));
        }
        ("animation", Json::Array(frames)) => {
            node.children.push(wrapped("animation", tagged("frame", frames).collect()))
        }
        ("polygon" | "polyline", Json::Array(points)) => {
            let number = |point: &Node, name| point.attribute(name).map_or("0", |text| text).to_owned();
            let pairs: Vec<_> = points.iter().map(|point| number(point, "x") + "," + &number(point, "y")).collect();
            node.children
                .push(Node { attributes: vec![("points".into(), pairs.join(" ").into())], ..Node::new(key, offset) });
        }
        (_, other) => {
            node.children.extend(other.into_nodes().into_iter().map(|child| Node { tag: key.clone(), ..child }))
        }
    }
}

/// Copies an attribute to the child on which TMX has it.
fn hand_down(node: &mut Node, name: &str, child_tag: &str, child_name: &'static str) {
    if let Some(value) = node.attribute(name).cloned()
        && let Some(child) = node.children.iter_mut().find(|child| child.tag == child_tag)
    {
        child.attributes.push((child_name.into(), value));
    }
}
