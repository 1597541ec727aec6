//! Models at rest.

use backbuffer_assets::Files;
use backbuffer_draw::{Camera3d, Color, Image, Light, Material, Shading, Space, Transparency};
use backbuffer_geom::{Bounds, Ray3d, Transform, Vec2, Vec3, rect, vec3};
use backbuffer_kit::{DrawModel, Model};
use backbuffer_runtime::Assets;
use serde_json::json;

use crate::gltf_file::Glb;
use crate::{drawn, letters};

pub fn model(glb: &Glb) -> Model {
    Assets::new(Files::embedded(&[("m.glb", glb.to_bytes().leak())])).load("m.glb").unwrap()
}

/// Sees x from -1 to 3, and y from 0 to 0.5.
pub const CAMERA: Camera3d = Camera3d::new(vec3(1.0, 0.25, 5.0), vec3(1.0, 0.25, 0.0)).orthographic(1.0);

pub fn seen(draw: impl FnOnce(&mut Space)) -> String {
    letters(&drawn(4, 1, |canvas| canvas.in_3d(&CAMERA, draw)))
}

fn two_triangles() -> Glb {
    let mut glb = Glb::triangle();
    let paint = json!({"name": "paint", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}});
    glb.primitive()["material"] = glb.push("materials", paint).into();
    glb.push("nodes", json!({"name": "b", "mesh": 0, "scale": [-1, 1, 1]}));
    glb.push(
        "nodes",
        json!({"name": "arm", "children": [1], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1]}),
    );
    glb
}

#[test]
fn a_small_3d_scene_with_a_light_and_a_hud_takes_a_few_lines() {
    let model = model(&two_triangles());
    let frame = drawn(4, 1, |canvas| {
        canvas.in_3d(&CAMERA, |space| {
            space.light(Light::directional(Vec3::NEG_Z, Color::WHITE));
            space.model(&model, Vec3::ZERO);
        });
        canvas.rect(rect(3.0, 0.0, 1.0, 1.0), Color::GREEN);
    });
    assert_eq!(letters(&frame), ".r.g");
}

#[test]
fn nodes_place_their_meshes_and_can_be_shown_alone() {
    let mut glb = two_triangles();
    glb.json["scenes"] = json!([{"nodes": [0, 2]}, {"name": "left", "nodes": [0]}]);
    let model = model(&glb);
    assert_eq!((model.triangles(), model.bounds()), (1, Bounds { min: Vec3::ZERO, max: vec3(3.0, 1.0, 0.0) }));
    assert_eq!(model.place(model.node("b").unwrap()).transform_point3(Vec3::X), Vec3::X * 2.0);
    assert_eq!(seen(|space| drop(space.model(&model, Vec3::ZERO))), ".r.r");
    assert_eq!(seen(|space| drop(space.model(&model.only(model.node("arm").unwrap()), Vec3::NEG_X))), "..r.");
    assert_eq!(seen(|space| drop(space.model(&model.scene("left").unwrap(), Vec3::ZERO))), ".r..");
    assert!(model.node("leg").unwrap_err().to_string().contains("\"a\", \"arm\", \"b\""));
}

#[test]
fn options_and_changed_materials_hold_for_one_draw_or_clone() {
    let red = model(&two_triangles());
    let mut white = red.clone();
    white.material_mut("paint").unwrap().diffuse = Color::WHITE;
    assert_eq!(seen(|space| drop(space.model(&white, Vec3::ZERO).tint(Color::BLUE))), ".b.b");
    assert_eq!(seen(|space| drop(space.model(&red, Vec3::ZERO).material(&Material::colored(Color::GREEN)))), ".g.g");
    assert_eq!(seen(|space| drop(space.model(&red, Vec3::ZERO).tint(Color::TRANSPARENT))), "....");
    white.materials_mut()[0].transparency = Transparency::Cutout(0.5);
    assert_eq!(seen(|space| drop(space.model(&white, Vec3::ZERO).tint(Color::WHITE.with_alpha(0.3)))), ".?.?");
    let in_the_dark = |space: &mut Space| {
        space.ambient(Color::BLACK);
        space.model(&red, Vec3::ZERO).shading(Shading::Unlit);
    };
    assert_eq!(seen(in_the_dark), ".r.r");
    let covered = |is_wireframe| {
        let draw = |space: &mut Space| drop(space.model(&red, Vec3::ZERO).wireframe(is_wireframe));
        letters(&drawn(160, 40, |canvas| canvas.in_3d(&CAMERA, draw))).matches('r').count()
    };
    assert!((50..covered(false) / 3).contains(&covered(true)));
}

#[test]
fn a_ray_picks_the_nearest_node() {
    let (model, place) = (model(&two_triangles()), Transform::at(Vec3::NEG_Z).scaled(2.0));
    let ray = |x| Ray3d { origin: vec3(x, 0.5, 3.0), direction: Vec3::NEG_Z };
    let hit = model.hit(ray(5.5), place).unwrap();
    assert_eq!((model.node_name(hit.node), hit.distance, hit.point), ("b", 4.0, vec3(5.5, 0.5, -1.0)));
    assert_eq!(model.hit(ray(3.0), place), None);
}

#[test]
fn models_share_their_files_and_textures_until_the_last_is_dropped() {
    let mut glb = two_triangles();
    (glb.json["images"], glb.json["textures"]) = (json!([{"uri": "t.png"}]), json!([{"source": 0}]));
    glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    let picture = backbuffer_assets::encode_png(&crate::image("w")).leak();
    let mut assets = Assets::new(Files::embedded(&[("m.glb", glb.to_bytes().leak()), ("t.png", picture)]));
    let (mut first, image): (Model, Image) = (assets.load("m.glb").unwrap(), assets.load("t.png").unwrap());
    first.materials_mut()[0].diffuse = Color::BLUE;
    let second: Model = assets.load("m.glb").unwrap();
    let material = second.materials().next().unwrap().1;
    assert!(std::ptr::eq(first.data(), second.data()) && material.diffuse == Color::RED);
    assert_eq!((material.texture.as_ref().unwrap().id(), image.size()), (image.id(), Vec2::ONE));
    let weak = image.downgrade();
    drop((first, second, image));
    assert!(!weak.is_alive());
}

#[test]
fn a_very_deep_hierarchy_needs_no_stack() {
    let mut glb = Glb::triangle();
    (0..50_000).for_each(|child| _ = glb.push("nodes", json!({"children": [child], "translation": [1, 0, 0]})));
    assert_eq!(model(&glb).bounds().min.x, 50_000.0);
}
