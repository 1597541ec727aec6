//! `backbuffer info`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use backbuffer::assets::map::{Content, Layer};
use backbuffer::draw::Layout;
use backbuffer::prelude::*;
use backbuffer::sound::{Clip, SoundFormat};
use serde_json::{Value, json};

use crate::specimen::Specimen;
use crate::subject::{Levels, Subject, assets_here};

/// Named values, in the order to print them.
type Facts = Vec<(&'static str, Value)>;

pub fn info(file: &Path, as_json: bool) -> Result {
    let mut assets = assets_here();
    let (subject, path) = Subject::open(&mut assets, file, Levels::All)?;
    let (kind, own_facts) = match &subject {
        Subject::Image(_, format) => ("image", vec![("format", format.map_or("TGA", |format| format.name()).into())]),
        Subject::Sprite(sheet) => ("sprite", sprite_facts(sheet)),
        Subject::Model(model) => ("model", model_facts(model)),
        Subject::Sound(clip, format) => ("sound", sound_facts(clip, *format)),
        Subject::Shader(shader) => ("shader", shader_facts(shader)),
        Subject::Font(specimen) => ("font", font_facts(specimen)),
        Subject::Map(map) if map.levels().is_empty() => ("map", map_facts(map)),
        Subject::Map(map) => {
            let (names, shown) = (map.levels(), &*map.data().class);
            let levels = vec![("levels", names.len().into()), ("level_names", names.into()), ("level", shown.into())];
            ("ldtk", [levels, map_facts(map)].concat())
        }
        Subject::Tileset(tileset) => {
            let tiles = if tileset.is_sheet() { tileset.end_number() as usize - 1 } else { tileset.tiles.len() };
            ("tileset", vec![("name", tileset.name.clone().into()), ("tiles", tiles.into())])
        }
        Subject::Template(object) => {
            ("template", vec![("name", object.name.clone().into()), ("class", object.class.clone().into())])
        }
        Subject::World(world) => {
            let facts = |(path, at): &(PathBuf, IVec2)| json!({ "name": path.to_string_lossy(), "x": at.x, "y": at.y });
            ("world", vec![("maps", world.data().maps.iter().map(facts).collect())])
        }
    };
    let area = subject.area(0);
    let mut facts: Facts = vec![("file", path.to_string_lossy().into()), ("kind", kind.into())];
    if !area.is_empty() {
        facts.extend([("width", area.w.into()), ("height", area.h.into())]);
    }
    facts.extend(own_facts);
    let others = assets.files().paths_read().into_iter().filter(|other| *other != path);
    facts.push(("needs", others.map(|other| other.to_string_lossy().into_owned()).collect()));

    let text = if as_json {
        facts.push(("warnings", assets.warnings().into()));
        format!("{:#}\n", facts.into_iter().collect::<Value>())
    } else {
        crate::printable(&facts.iter().map(|(name, value)| described(name, value)).collect::<String>())
    };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

fn sprite_facts(sheet: &Sheet) -> Facts {
    vec![
        ("frames", sheet.frames().len().into()),
        ("frame_names", sheet.frame_names().collect()),
        ("clips", sheet.clip_names().collect()),
        ("slices", sheet.slice_names().collect()),
    ]
}

fn sound_facts(clip: &Clip, format: SoundFormat) -> Facts {
    let mut facts: Facts = vec![
        ("format", format.name().into()),
        ("rate", clip.rate().into()),
        ("channels", clip.channels().into()),
        ("samples", clip.frames().into()),
        ("seconds", ((clip.seconds() * 1e6).round() / 1e6).into()),
    ];
    facts.extend(clip.loop_frames().map(|frames| ("loop", json!([frames.start, frames.end]))));
    facts
}

fn font_facts(Specimen { font, data, .. }: &Specimen) -> Facts {
    let mut facts: Facts = vec![
        ("format", if data.is_some() { "BMFont" } else { "OpenType" }.into()),
        ("size", (font.size() as i32).into()),
        ("line_height", (font.line_height().round() as i32).into()),
    ];
    if let Some(data) = data {
        facts.push(("name", data.name.clone().into()));
        facts.extend([("characters", data.glyphs.len().into()), ("pages", data.pages.into())]);
    }
    facts
}

fn model_facts(model: &Model) -> Facts {
    let (data, bounds) = (model.data(), model.bounds());
    let vertices = data.shapes.iter().flat_map(|shape| &shape.parts).map(|part| part.mesh.vertices().len());
    // Through text, so that 0.1 does not become 0.10000000149.
    let short = |number: f32| Value::from(number.to_string().parse::<f64>().ok());
    let morphs: BTreeSet<_> = data.shapes.iter().flat_map(|shape| &shape.morphs).map(String::as_str).collect();
    let mut facts: Facts = vec![
        ("format", data.format.name().into()),
        ("triangles", model.triangles().into()),
        ("vertices", vertices.sum::<usize>().into()),
        ("meshes", data.shapes.len().into()),
        ("nodes", data.nodes.len().into()),
        (
            "joints",
            data.skins.iter().flat_map(|skin| &skin.joints).map(|it| it.0).collect::<BTreeSet<_>>().len().into(),
        ),
    ];
    if !bounds.is_empty() {
        let corner = |at: Vec3| at.to_array().map(short).into_iter().collect();
        facts.extend([("min", corner(bounds.min)), ("max", corner(bounds.max))]);
    }
    let named = |names: Vec<&str>| names.into_iter().filter(|name| !name.is_empty()).collect();
    facts.extend([
        ("node_names", named(model.nodes().map(|it| it.1).collect())),
        ("materials", named(model.materials().map(|it| it.0).collect())),
        ("scenes", named(data.scenes.iter().map(|it| &*it.name).collect())),
        ("morph_targets", morphs.into_iter().collect()),
        ("animations", model.animations().map(|(name, it)| json!({ "name": name, "seconds": short(it) })).collect()),
    ]);
    facts
}

fn map_facts(map: &Map) -> Facts {
    let data = map.data();
    let layout = match data.grid.layout() {
        Layout::Orthogonal => "orthogonal",
        Layout::Isometric => "isometric",
        Layout::Staggered(_) => "staggered",
        Layout::Hexagonal { .. } => "hexagonal",
        Layout::Oblique { .. } => "oblique",
        _ => "other",
    };
    vec![
        ("layout", layout.into()),
        ("infinite", data.infinite.into()),
        ("columns", data.area.w.into()),
        ("rows", data.area.h.into()),
        ("cell_width", data.cell_size.x.into()),
        ("cell_height", data.cell_size.y.into()),
        ("tilesets", data.tilesets.iter().map(|tileset| &*tileset.name).collect()),
        ("layers", data.layers.iter().map(layer_facts).collect()),
    ]
}

fn layer_facts(layer: &Layer) -> Value {
    let (kind, count) = match &layer.content {
        Content::Tiles(blocks) => ("tiles", blocks.iter().map(|block| block.tiles().count()).sum()),
        Content::Objects { objects, .. } => ("objects", objects.len()),
        Content::Picture { image, .. } => ("image", usize::from(image.is_some())),
        Content::Group { len } => ("group", *len),
        _ => ("other", 0),
    };
    json!({ "name": layer.name, "kind": kind, "count": count, "visible": layer.visible })
}

/// A fact as lines of text. A list has a line for each item, unless it is of numbers.
fn described(name: &str, value: &Value) -> String {
    let name = name.replace('_', " ");
    match value.as_array() {
        Some(items) if items.is_empty() => String::new(),
        Some(items) if items[0].is_number() => {
            format!("{name}: {}\n", items.iter().map(plain).collect::<Vec<_>>().join(", "))
        }
        Some(items) => items.iter().fold(format!("{name}:\n"), |lines, item| lines + "  " + &plain(item) + "\n"),
        None => format!("{name}: {}\n", plain(value)),
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Object(fields) => {
            let others = fields.iter().filter(|field| field.0 != "name");
            let others: Vec<_> = others.map(|(name, value)| format!("{name}: {}", plain(value))).collect();
            format!("{} ({})", plain(&value["name"]), others.join(", "))
        }
        other => other.to_string(),
    }
}

fn shader_facts(shader: &Shader) -> Facts {
    let compiled = shader.compiled();
    let functions = [("pixel", &compiled.flat), ("vertex", &compiled.vertex)].into_iter().filter(|it| it.1.is_some());
    vec![
        ("functions", functions.map(|function| function.0).collect()),
        ("uniforms", compiled.uniforms.iter().map(|uniform| uniform.name.clone()).collect()),
        ("textures", compiled.textures.clone().into()),
    ]
}
