//! Models that are damaged or past a limit.

use serde_json::{Value, json};

use crate::gltf::{load, load_among, png, textured};
use crate::gltf_file::Glb;
use crate::mutants;
use crate::obj::{MTL, OBJ};

#[test]
fn a_fault_in_gltf_is_named_with_its_place() {
    let mut whole = Glb::skinned();
    whole.primitive()["indices"] = whole.bytes("SCALAR", &[0, 1, 2]).into();
    whole.animate("a", (2, "rotation"), "LINEAR", &[&[0.0, 0.0, 0.0, 1.0]]);
    (whole.json["extensionsRequired"], whole.json["buffers"][0]["uri"]) = (json!([]), Value::Null);
    let cases = [
        ("/meshes/0/primitives/0/attributes/POSITION", json!(99), "attributes.POSITION: index 99 is out of range"),
        ("/accessors/0/count", json!(2), "primitives[0].indices: index 2 is out of range"),
        ("/accessors/0/count", json!(4), "accessors[0]: 4 elements from byte 0 run past"),
        ("/accessors/0/count", json!("3"), "accessors[0].count: invalid type"),
        ("/accessors/0/type", json!("VEC2"), "this takes Vec3, but accessors[0] holds Vec2"),
        ("/bufferViews/0/byteLength", json!(u64::MAX), "bufferViews[0]: "),
        ("/nodes/2", json!({"children": [1]}), "a cycle of nodes"),
        ("/nodes/0", json!({"children": [2]}), "nodes[2]: it is a child of nodes 0 and 1"),
        ("/nodes/0/mesh", json!(1), "nodes[0].mesh: index 1 is out of range"),
        ("/skins/0/joints", json!([1]), "joint 1 of meshes[0] is out of range"),
        ("/animations/0/samplers/0/interpolation", json!("CUBICSPLINE"), "1 keys take 12 numbers each"),
        ("/animations/0/channels/0/target/node", json!(3), "target.node: index 3 is out of range"),
        ("/buffers/0/uri", json!("gone.bin"), "buffers[0].uri: cannot load \"gone.bin\""),
        ("/buffers/0/uri", json!("web:b.bin"), "nothing is fetched"),
        ("/buffers/0/byteLength", json!(9999), "declares 9999 bytes"),
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "requires the extension KHR_draco_mesh_compression",
        ),
        ("/asset/version", json!("1.0"), "version 1.0 of glTF"),
    ];
    load(&whole).unwrap();
    for (place, value, expected) in cases {
        let mut glb = whole.clone();
        *glb.json.pointer_mut(place).unwrap() = value;
        let message = load(&glb).unwrap_err().to_string();
        assert!(message.starts_with("m.glb") && message.contains(expected), "{message}");
    }
}

#[test]
fn a_fault_in_obj_is_named_with_its_line() {
    for (text, expected) in [
        ("v 0 0 0\nf 1 1 2", "line 2: index 2 is out of range: there are 1 vertices"),
        ("v 0 0 0\nf 1 1 -2", "line 2: index -2 is out of range"),
        ("v 0 0 0\nf 0 1 1", "line 2: index 0 is out of range"),
        ("v 0 0 0\nvn 0 0 1\n\nf 1//4294967297 1 1", "line 4: index 4294967297 is out of range: there are 1 normals"),
        ("v 0 0 0\nf 1 a 1", "line 2: \"a\" is no corner"),
        ("v 0 0", "line 1: \"v\" takes at least 3 numbers"),
        ("v 0 x 0", "line 1: \"x\" is not a number"),
        ("v 0 0 0\nv 1 0 0\nf 1 2", "line 3: the file is cut short"),
        ("Kaydara FBX Binary  \0\x1a\0\nv \x01", "this is a binary file"),
        ("Dear reader", "this is no model"),
        ("", "empty"),
    ] {
        let message = load_among(&[("m.obj", text.as_bytes())]).0.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_small_file_cannot_unpack_to_a_vast_model() {
    let mut glb = Glb::triangle();
    glb.json["accessors"][0] = json!({"componentType": 5126, "count": 15_000_000, "type": "VEC3"});
    assert!(load(&glb).unwrap_err().cause().contains("unpacks to more"));
    let mut glb = Glb::skinned();
    glb.json["meshes"][0]["primitives"] = vec![glb.primitive().clone(); 2000].into();
    (0..2000).for_each(|_| _ = glb.push("nodes", json!({"mesh": 0, "skin": 0})));
    assert!(load(&glb).unwrap_err().cause().contains("unpacks to more"));
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    value.as_object().into_iter().flatten().for_each(|(key, value)| pointers(value, format!("{at}/{key}"), all));
    value
        .as_array()
        .into_iter()
        .flatten()
        .zip(0..)
        .for_each(|(value, key)| pointers(value, format!("{at}/{key}"), all));
    all.push(at);
}

#[test]
fn damaged_models_load_or_give_an_error_that_names_a_file() {
    let mut skinned = Glb::skinned();
    skinned.primitive()["targets"] = json!([{"POSITION": 0}]);
    skinned.json["accessors"][0]["sparse"] = json!({"count": 1, "values": {"bufferView": 0},
        "indices": {"bufferView": 2, "byteOffset": 0, "componentType": 5121}});
    skinned.animate("a", (0, "weights"), "CUBICSPLINE", &[&[0.0; 3], &[1.0; 3]]);
    let (mut loaded, mut refused) = (0, 0);
    let mut judge = |files: &[(&str, &[u8])]| match load_among(files).0 {
        Ok(_) => loaded += 1,
        Err(error) => refused += usize::from(files.iter().any(|file| error.file() == file.0)),
    };
    let mut tried = 0;
    for glb in [skinned, textured()] {
        let mut places = Vec::new();
        pointers(&glb.json, String::new(), &mut places);
        let values = json!([0, 1, 2, 3, -1, 5120, 5125, 4294967295u32, u64::MAX, 1e39, "MAT4", "", null, [], {}, [[]]]);
        let swaps = places.iter().flat_map(|place| values.as_array().unwrap().iter().map(move |value| (place, value)));
        let swapped = swaps.map(|(place, value)| {
            let mut glb = glb.clone();
            *glb.json.pointer_mut(place).unwrap() = value.clone();
            glb.to_bytes()
        });
        for file in mutants::of(&glb.to_bytes(), 1500).chain(swapped) {
            judge(&[("m.glb", &file)]);
            tried += 1;
        }
    }
    let (obj, picture) = (format!("{OBJ}v .2 .2 0 1 0 0\ns 1\ng a\nf 1 2 -1 3\nl 1 2 3\np 4"), png(&[[9; 4]]));
    for (obj, mtl) in
        mutants::of(obj.as_bytes(), 3000).zip(mutants::of(format!("{MTL}map_d maps/a b.png").as_bytes(), 3000))
    {
        judge(&[("m.obj", &obj), ("m.mtl", &mtl), ("maps/a b.png", &picture)]);
        tried += 1;
    }
    assert!(loaded > 500 && loaded + refused == tried, "{loaded} and {refused} of {tried}");
}
