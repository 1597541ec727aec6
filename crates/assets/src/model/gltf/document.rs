//! From a file's bytes to glTF's schema.

use std::borrow::Cow;
use std::path::Path;

use ::gltf::json::Root;
use serde_json::{Value, json};

use super::EXPORT_AGAIN;
use super::instances::{self, Instanced};
use crate::{Error, Result};

/// Those that a file may require.
const EXTENSIONS: &[&str] = &[
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    // Blender requires it of any scene with a lamp. A game brings its own lights.
    "KHR_lights_punctual",
    instances::EXTENSION,
    #[cfg(feature = "webp")]
    "EXT_texture_webp",
];

type Chunk<'a> = Cow<'a, [u8]>;

/// The JSON of a GLB, and its buffer.
pub(super) fn split<'a>(path: &Path, bytes: &'a [u8]) -> Result<(Chunk<'a>, Option<Chunk<'a>>)> {
    let fault = |cause: String| Error::new(path, cause, EXPORT_AGAIN).at("header");
    let [magic, version, length, ..] = bytes.as_chunks().0 else { return Err(fault("the file is cut short".into())) };
    let (version, length) = (u32::from_le_bytes(*version), u32::from_le_bytes(*length) as usize);
    if magic != b"glTF" {
        return Err(fault("this is no GLB file, which starts with \"glTF\"".into()));
    }
    if version != 2 {
        return Err(other_version(path, version).at("header"));
    }
    // The library subtracts the header's size from the length unchecked.
    let whole = bytes.get(..length).filter(|whole| whole.len() >= 12);
    let whole = whole.ok_or_else(|| fault(format!("it declares {length} bytes, but the file has {}", bytes.len())))?;
    let glb = ::gltf::Glb::from_slice(whole).map_err(|cause| fault(format!("broken GLB: {cause}")))?;
    Ok((glb.json, glb.bin))
}

fn other_version(path: &Path, version: impl std::fmt::Display) -> Error {
    Error::new(path, format_args!("this is version {version:.20} of glTF"), "export the model as glTF 2.0")
}

/// The library's schema, and what that has no room for.
pub(super) struct Document {
    pub root: Root,
    /// For each mesh, the names of its morph targets.
    pub morph_names: Vec<Vec<String>>,
    pub instanced: Vec<Instanced>,
}

pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Document> {
    let text = super::super::text_of(bytes);
    // Some exporters pad a GLB's JSON with zeros.
    let text = text.trim_end_matches('\0');
    let mut json: Value = serde_json::from_str(text).map_err(|error| Error::json(path, text, &error, EXPORT_AGAIN))?;
    match json["asset"]["version"].as_str() {
        Some(version) if version.split('.').next() == Some("2") => {}
        Some(version) => return Err(other_version(path, version).at("asset.version")),
        None => return Err(Error::new(path, "this JSON is no glTF: it has no \"asset\" with a version", EXPORT_AGAIN)),
    }
    let mut required = list(&json["extensionsRequired"]).iter().filter_map(Value::as_str);
    if let Some(name) = required.find(|name| !EXTENSIONS.contains(name)) {
        let cause = format!("it requires the extension {name:.100}, which Backbuffer does not read");
        let mend = "export the model without it: most often, that means without compression";
        return Err(Error::new(path, cause, mend).at("extensionsRequired"));
    }
    let text_of = |name: &Value| name.as_str().unwrap_or_default().to_owned();
    let names_of = |mesh: &Value| list(&mesh["extras"]["targetNames"]).iter().map(text_of).collect();
    let morph_names = list(&json["meshes"]).iter().map(names_of).collect();
    narrow(&mut json);
    let instanced = list(&json["nodes"]).iter().enumerate().filter_map(Instanced::of).collect();
    let root = serde_path_to_error::deserialize(json).map_err(|error| {
        Error::new(path, format!("{:.200}", error.inner().to_string()), EXPORT_AGAIN).at(error.path())
    })?;
    Ok(Document { root, morph_names, instanced })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], |list| list)
}

fn list_mut<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().filter(|entry| entry.is_object())
}

/// Rewrites what glTF allows and the library's schema refuses. `json` is an object.
fn narrow(json: &mut Value) {
    narrow_values(json);
    json["cameras"] = json!([]);
    for scene in list_mut(json, "scenes").filter(|scene| scene["nodes"].is_null()) {
        scene["nodes"] = json!([]);
    }
    for animation in list_mut(json, "animations") {
        // A channel with no node belongs to an extension.
        if let Some(channels) = animation.get_mut("channels").and_then(Value::as_array_mut) {
            channels.retain(|channel| !channel["target"]["node"].is_null());
        }
    }
    for texture in list_mut(json, "textures").filter(|texture| texture["source"].is_null()) {
        if let Some(source) = texture.pointer("/extensions/EXT_texture_webp/source").cloned() {
            texture["source"] = source;
        }
    }
}

/// Extras may be of any type, and a whole number may be written as `1.0`. The parser has limited the depth.
fn narrow_values(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, value| key != "extras" && !value.is_null());
            fields.values_mut().for_each(narrow_values);
        }
        Value::Array(items) => items.iter_mut().for_each(narrow_values),
        Value::Number(number) => {
            if let Some(whole) = number.as_f64().filter(|&it| f64::from(it as u32) == it) {
                *number = (whole as u32).into();
            }
        }
        _ => {}
    }
}
