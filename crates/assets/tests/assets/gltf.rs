//! glTF and GLB files.

use backbuffer_assets::model::{ModelData, Normals, Part};
use backbuffer_assets::{Files, Result};
use backbuffer_draw::{Argb, Color, Cull, Filter, Mipmaps, Primitive, Shading, Transparency, Wrap};
use backbuffer_geom::{Vec3, vec2, vec3};
use base64::Engine;
use serde_json::json;

use crate::gltf_file::Glb;

/// Loads the first of these files, and gives the warnings too.
pub fn load_among(files: &[(&str, &[u8])]) -> (Result<ModelData>, Vec<String>) {
    let kept: Vec<_> = files.iter().map(|&(name, bytes)| (name, &*Vec::from(bytes).leak())).collect();
    let source = Files::embedded(&kept);
    (ModelData::load(&source, files[0].0), source.take_warnings().iter().map(ToString::to_string).collect())
}

pub fn load(glb: &Glb) -> Result<ModelData> {
    load_among(&[("m.glb", &glb.to_bytes())]).0
}

/// A picture one pixel high, which keeps the colours of its transparent pixels.
pub fn png(pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let picture = image::RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap();
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

fn part(glb: &Glb) -> Part {
    load(glb).unwrap().shapes[0].parts[0].clone()
}

fn positions(part: &Part) -> Vec<Vec3> {
    part.mesh.triangles().flatten().map(|vertex| vertex.position).collect()
}

pub fn textured() -> Glb {
    let mut glb = Glb::triangle();
    let view = glb.view(&png(&[[255, 0, 0, 0], [0, 0, 255, 255]]));
    glb.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
    glb.push("textures", json!({"source": 0}));
    glb.primitive()["material"] =
        glb.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})).into();
    glb
}

#[test]
fn a_buffer_may_be_a_chunk_a_data_uri_or_a_file_however_it_is_spelled() {
    let mut glb = Glb::triangle();
    assert_eq!(positions(&part(&glb)), [Vec3::ZERO, Vec3::X, Vec3::Y]);
    let data = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(&glb.buffer));
    for uri in [&*data, "d/b%C3%A9%201%25.bin", "d\\bé 1%.bin", "./D/BÉ 1%.BIN", "file:///d/b%C3%A9%201%25.bin"] {
        glb.json["buffers"][0]["uri"] = uri.into();
        let text = format!("\u{feff}{:#}", glb.json).replace('\n', "\r\n");
        let files = [("m.gltf", text.as_bytes()), ("d/bé 1%.bin", &glb.buffer), ("bé 1%.bin", &glb.buffer)];
        assert_eq!(
            positions(&load_among(&files).0.unwrap().shapes[0].parts[0]),
            [Vec3::ZERO, Vec3::X, Vec3::Y],
            "{uri}"
        );
    }
}

#[test]
fn every_primitive_mode_loads_with_and_without_normals() {
    let mut glb = Glb::triangle();
    let square = glb.floats("VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0]);
    let normals = glb.floats("VEC3", &[0.0, 0.0, 1.0].repeat(4));
    let orders: [&[u8]; 3] = [&[0, 1, 2, 1, 3, 2], &[0, 1, 2, 3], &[0, 1, 3, 2]];
    for attributes in [json!({"POSITION": square}), json!({"POSITION": square, "NORMAL": normals})] {
        for (mode, order) in (4..).zip(orders) {
            *glb.primitive() = json!({"attributes": attributes, "mode": mode, "indices": glb.bytes("SCALAR", order)});
            let triangles: Vec<_> = part(&glb).mesh.triangles().collect();
            assert_eq!(triangles.len(), 2);
            for [a, b, c] in triangles {
                assert_eq!(
                    [(b.position - a.position).cross(c.position - a.position), a.normal],
                    [Vec3::Z; 2],
                    "{mode}"
                );
            }
        }
    }
    for mode in 0..4 {
        *glb.primitive() = json!({"attributes": {"POSITION": square}, "mode": mode});
        let (part, kind) = (part(&glb), if mode == 0 { Primitive::Point } else { Primitive::Line });
        assert_eq!((part.mesh.topology().primitive(), part.normals), (kind, Normals::None));
    }
}

#[test]
fn accessors_may_be_strided_quantized_sparse_or_all_zeros() {
    let mut glb = Glb::triangle();
    glb.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let shorts: [i16; 12] = [-32768, 0, 0, 7, 32767, 0, 0, 7, 0, 32767, 0, 7];
    let view = glb.view(bytemuck::cast_slice(&shorts.map(i16::to_le)));
    glb.json["bufferViews"][view]["byteStride"] = 8.into();
    glb.json["accessors"][0] = json!({"bufferView": view, "componentType": 5122, "count": 3, "type": "VEC3"});
    assert_eq!(positions(&part(&glb))[1], vec3(32767.0, 0.0, 0.0));
    glb.json["accessors"][0]["normalized"] = true.into();
    assert_eq!(positions(&part(&glb)), [-Vec3::X, Vec3::X, Vec3::Y]);
    let (indices, values) = (glb.view(&[1]), glb.view(&[0, 0, 0, 0, 0xff, 0x7f]));
    glb.json["accessors"][0]["sparse"] = json!({"count": 1, "indices": {"bufferView": indices, "componentType": 5121}, "values": {"bufferView": values}});
    assert_eq!(positions(&part(&glb)), [-Vec3::X, Vec3::Z, Vec3::Y]);
    glb.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(positions(&part(&glb)), [Vec3::ZERO, Vec3::Z, Vec3::ZERO]);
}

#[test]
fn a_primitive_keeps_only_the_vertices_that_it_uses() {
    let mut glb = Glb::triangle();
    let many = glb.floats("VEC3", &(0..60).map(|it| (it / 3) as f32).collect::<Vec<_>>());
    let mut using =
        |indices| json!({"attributes": {"POSITION": many, "NORMAL": many}, "indices": glb.bytes("SCALAR", indices)});
    glb.json["meshes"][0]["primitives"] = json!([using(&[9, 4, 7]), using(&[7, 19, 9])]);
    let parts = &load(&glb).unwrap().shapes[0].parts;
    assert_eq!(positions(&parts[0]), [9.0, 4.0, 7.0].map(Vec3::splat));
    assert_eq!((positions(&parts[1]), parts[1].mesh.vertices().len()), ([7.0, 19.0, 9.0].map(Vec3::splat).into(), 3));
}

#[test]
fn colors_go_to_gamma_space_and_only_alpha_modes_keep_alpha() {
    let mut glb = textured();
    glb.primitive()["attributes"]["COLOR_0"] = glb.floats("VEC4", &[0.5, 0.0, 1.0, 0.5].repeat(3)).into();
    glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([0.2159, 1, 0, 0.2]);
    let look = |glb: &Glb| {
        let (color, material) = (part(glb).mesh.vertices()[0].color, load(glb).unwrap().materials.remove(0).1);
        (
            [color, material.diffuse.into(), material.texture.unwrap().pixel(0, 0).unwrap()].map(|it| it.0),
            material.transparency,
        )
    };
    assert_eq!(look(&glb), ([0xffbc_00ff, 0xff80_ff00, 0xffff_0000], Transparency::Auto));
    glb.json["materials"][0]["alphaMode"] = "BLEND".into();
    assert_eq!(look(&glb), ([0x80bc_00ff, 0x3380_ff00, 0], Transparency::Blend));
    glb.json["materials"][0]["alphaMode"] = "MASK".into();
    assert_eq!(look(&glb).1, Transparency::Cutout(0.5));
}

#[test]
fn an_opaque_material_ignores_the_alpha_of_a_texture_in_its_own_file() {
    let mut glb = textured();
    glb.json["images"][0] = json!({"uri": "t.png"});
    let model = load_among(&[("m.glb", &glb.to_bytes()), ("t.png", &png(&[[0, 255, 0, 0]]))]).0.unwrap();
    assert_eq!(model.materials[0].1.texture.as_ref().unwrap().pixel(0, 0), Some(Argb(0xff00_ff00)));
}

#[test]
fn samplers_sets_of_coordinates_transforms_and_unlit_are_read() {
    let mut glb = textured();
    glb.json["textures"][0]["sampler"] =
        glb.push("samplers", json!({"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648})).into();
    glb.primitive()["attributes"]["TEXCOORD_0"] = glb.floats("VEC2", &[0.25; 6]).into();
    glb.primitive()["attributes"]["TEXCOORD_1"] = glb.floats("VEC2", &[0.75; 6]).into();
    let transform =
        json!({"offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 2], "texCoord": 1});
    let material = &mut glb.json["materials"][0];
    material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = json!({"KHR_texture_transform": transform});
    (material["doubleSided"], material["extensions"]) = (true.into(), json!({"KHR_materials_unlit": {}}));
    let material = load(&glb).unwrap().materials.remove(0).1;
    assert_eq!((material.shading, material.cull), (Shading::Unlit, Cull::None));
    let sampling = material.sampling;
    assert_eq!(
        (sampling.filter, sampling.mipmaps, sampling.wrap),
        (Filter::Nearest, Mipmaps::None, [Wrap::Clamp, Wrap::Mirror])
    );
    assert!(sampling.transform.transform_point2(vec2(1.0, 1.0)).abs_diff_eq(vec2(2.0, 0.5), 1e-6));
    assert_eq!(part(&glb).mesh.vertices()[0].uv, vec2(0.75, 0.75));
}

#[test]
fn smooth_materials_shine_and_a_second_texture_does_not_light_up_everything() {
    let mut glb = textured();
    glb.json["materials"][0]["emissiveFactor"] = json!([1, 1, 1]);
    let material = |glb: &Glb| load(glb).unwrap().materials.remove(0).1;
    assert_eq!((material(&glb).specular, material(&glb).emissive), (Color::BLACK, Color::WHITE));
    glb.json["materials"][0]["emissiveTexture"] = json!({"index": glb.push("textures", json!({"source": 1}))});
    glb.json["materials"][0]["pbrMetallicRoughness"]["roughnessFactor"] = 0.5.into();
    assert_eq!((material(&glb).shininess, material(&glb).emissive), (30.0, Color::BLACK));
}

#[test]
fn what_the_specification_allows_and_exporters_write_loads() {
    let mut glb = Glb::triangle();
    glb.animate("", (0, "scale"), "STEP", &[&[1.0; 3]]);
    glb.animate("0", (0, "scale"), "STEP", &[&[1.0; 3]]);
    glb.json["animations"][0]["channels"][0]["target"] = json!({"path": "pointer"});
    glb.json["scenes"] = json!([{"name": "empty"}, {"name": "full", "nodes": [0.0], "extras": "text"}]);
    (glb.json["scene"], glb.json["extensionsUsed"]) = (1.into(), json!(["VENDOR_anything"]));
    glb.primitive()["attributes"]["_OWN"] = 0.into();
    let model = load(&glb).unwrap();
    assert_eq!((&*model.scenes[0].name, &*model.scenes[0].roots, model.triangles()), ("full", &[0][..], 1));
    assert_eq!(model.animations.iter().map(|it| &*it.name).collect::<Vec<_>>(), ["0", "0.1"]);
}

#[test]
fn what_a_file_stores_once_is_unpacked_once() {
    let mut glb = textured();
    glb.primitive()["attributes"]["TEXCOORD_1"] = glb.floats("VEC2", &[0.75; 6]).into();
    for set in [0, 1] {
        let source = glb.push("images", glb.json["images"][0].clone());
        let texture = json!({"index": glb.push("textures", json!({"source": source})), "texCoord": set});
        let mut mesh = glb.json["meshes"][0].clone();
        mesh["primitives"][0]["material"] =
            glb.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": texture}})).into();
        glb.push("meshes", mesh);
    }
    let model = load(&glb).unwrap();
    let [first, second, third] = [0, 1, 2].map(|shape| &model.shapes[shape].parts[0]);
    assert!(std::ptr::eq(first.mesh.vertices(), second.mesh.vertices()));
    assert_eq!((first.material, second.material, third.mesh.vertices()[0].uv), (0, 1, vec2(0.75, 0.75)));
    let texture = |material: usize| model.materials[material].1.texture.as_ref().unwrap().id();
    assert_eq!((texture(1), texture(2), model.triangles()), (texture(0), texture(0), 3));
}

#[test]
fn instances_become_children_of_their_node() {
    let mut glb = Glb::triangle();
    let (places, turns) =
        (glb.floats("VEC3", &[1.0, 0.0, 0.0, 0.0, 2.0, 0.0]), glb.floats("VEC4", &[0.0, 2.0, 0.0, 0.0].repeat(2)));
    glb.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    let mut with = |attributes| {
        glb.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
        glb.push("accessors", json!({"componentType": 5126, "count": 40_000_000, "type": "VEC3"}));
        load(&glb)
    };
    let nodes = with(json!({"TRANSLATION": places, "ROTATION": turns})).unwrap().nodes;
    let found: Vec<_> =
        nodes.iter().map(|it| (it.parent, it.shape, it.transform.matrix().transform_point3(Vec3::Z))).collect();
    assert_eq!(
        found,
        [(None, None, Vec3::Z), (Some(0), Some(0), vec3(1.0, 0.0, -1.0)), (Some(0), Some(0), vec3(0.0, 2.0, -1.0))]
    );
    for (scales, expected) in [(99, "SCALE: index 99 is out of range"), (-1, "SCALE: invalid"), (3, "unpacks to more")]
    {
        let message = with(json!({"SCALE": scales})).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
