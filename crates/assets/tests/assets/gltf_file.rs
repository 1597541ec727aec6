//! Writes small GLB files.

use serde_json::{Value, json};

/// A document and its one buffer.
#[derive(Clone)]
pub struct Glb {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Glb {
    /// One node with one triangle that faces z, in accessor 0.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "accessors": [], "bufferViews": [],
            "nodes": [{"name": "a", "mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        });
        let mut glb = Self { json, buffer: Vec::new() };
        glb.floats("VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        glb
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Adds to a list, and gives the index.
    pub fn push(&mut self, list: &str, value: Value) -> usize {
        if self.json[list].is_null() {
            self.json[list] = json!([]);
        }
        let list = self.json[list].as_array_mut().unwrap();
        list.push(value);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        self.push("bufferViews", view)
    }

    pub fn floats(&mut self, kind: &str, numbers: &[f32]) -> usize {
        self.accessor(kind, 5126, numbers.len(), &numbers.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>())
    }

    pub fn bytes(&mut self, kind: &str, numbers: &[u8]) -> usize {
        self.accessor(kind, 5121, numbers.len(), numbers)
    }

    fn accessor(&mut self, kind: &str, component: u32, numbers: usize, bytes: &[u8]) -> usize {
        let width =
            [("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)].iter().find(|it| it.0 == kind).map_or(1, |it| it.1);
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": numbers / width, "type": kind}),
        )
    }

    /// Adds an animation of one property of a node, with a key at each whole second.
    pub fn animate(&mut self, name: &str, (node, path): (usize, &str), interpolation: &str, keys: &[&[f32]]) {
        let input = self.floats("SCALAR", &(0..keys.len()).map(|key| key as f32).collect::<Vec<_>>());
        let kind =
            [("rotation", "VEC4"), ("weights", "SCALAR")].iter().find(|it| it.0 == path).map_or("VEC3", |it| it.1);
        let sampler =
            json!({"input": input, "output": self.floats(kind, &keys.concat()), "interpolation": interpolation});
        let channel = json!({"sampler": 0, "target": {"node": node, "path": path}});
        self.push("animations", json!({"name": name, "samplers": [sampler], "channels": [channel]}));
    }

    /// The triangle with two joints: "root" holds its first corner, "tip" at x = 1 its second, and both its third.
    pub fn skinned() -> Self {
        let mut glb = Self::triangle();
        glb.push("nodes", json!({"name": "root", "children": [2]}));
        glb.push("nodes", json!({"name": "tip", "translation": [1, 0, 0]}));
        let at = |x: f32| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, 0.0, 0.0, 1.0];
        let binds = glb.floats("MAT4", &[at(0.0), at(-1.0)].concat());
        glb.json["nodes"][0]["skin"] =
            glb.push("skins", json!({"joints": [1, 2], "inverseBindMatrices": binds})).into();
        let joints = glb.bytes("VEC4", &[0, 9, 9, 9, 1, 0, 0, 0, 0, 1, 0, 0]);
        let weights = glb.bytes("VEC4", &[255, 0, 0, 0, 255, 0, 0, 0, 100, 100, 0, 0]);
        glb.primitive()["attributes"] = json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
        glb
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let number = |it: usize| (it as u32).to_le_bytes();
        let header = [*b"glTF", number(2), number(28 + text.len() + self.buffer.len()), number(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &number(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }
}
