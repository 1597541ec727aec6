//! Meshes, poses, and the loading of models.

#[path = "../../../../crates/assets/tests/assets/gltf_file.rs"]
#[allow(dead_code, reason = "the reader's tests use the rest")]
mod gltf;

use std::fmt::Write;

use backbuffer::prelude::*;
use gltf::Glb;
use serde_json::json;

use crate::files::{Folder, example_assets};
use crate::frames::{SCREEN, grown};
use crate::spaces::{in_3d, places};
use crate::table::{Id, Job, Table};

const JOINTS: usize = 32;
const MORPHS: usize = 4;

/// A ring of 50,000 vertices and 100,000 triangles, times `scale`.
fn ring(scale: usize) -> Mesh {
    Mesh::torus(3.0, 1.0, grown(UVec2::splat(316), scale).x)
}

fn indices(mesh: &Mesh) -> Vec<u32> {
    match mesh.indices() {
        backbuffer::draw::Indices::U16(numbers) => numbers.iter().map(|&it| it.into()).collect(),
        backbuffer::draw::Indices::U32(numbers) => numbers.to_vec(),
        _ => (0..mesh.vertices().len() as u32).collect(),
    }
}

/// The ring, with an animation "move" of its joints or of its morph targets if it has either.
fn glb(scale: usize, has_joints: bool, has_morphs: bool) -> Result<Folder> {
    let (mesh, mut glb) = (ring(scale), Glb::triangle());
    let vectors = |glb: &mut Glb, of: &dyn Fn(&Vertex) -> Vec3| {
        glb.floats("VEC3", &mesh.vertices().iter().flat_map(|it| of(it).to_array()).collect::<Vec<_>>())
    };
    let uvs = glb.floats("VEC2", &mesh.vertices().iter().flat_map(|it| it.uv.to_array()).collect::<Vec<_>>());
    let mut attributes = json!({"POSITION": vectors(&mut glb, &|it| it.position), "NORMAL": vectors(&mut glb, &|it| it.normal), "TEXCOORD_0": uvs});
    let numbers = indices(&mesh);
    let view = glb.view(&numbers.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
    let accessor = json!({"bufferView": view, "componentType": 5125, "count": numbers.len(), "type": "SCALAR"});
    glb.primitive()["indices"] = glb.push("accessors", accessor).into();
    if has_joints {
        let chain = |n: usize| if n < JOINTS { json!({"children": [n + 1]}) } else { json!({}) };
        let joints: Vec<_> = (1..=JOINTS).map(|n| glb.push("nodes", chain(n))).collect();
        glb.json["nodes"][0]["skin"] = glb.push("skins", json!({"joints": joints})).into();
        let nearest = |it: &Vertex| [0, 1, 2, 3].map(|n| (((it.uv.x * JOINTS as f32) as usize + n) % JOINTS) as u8);
        attributes["JOINTS_0"] =
            glb.bytes("VEC4", &mesh.vertices().iter().flat_map(nearest).collect::<Vec<_>>()).into();
        attributes["WEIGHTS_0"] = glb.floats("VEC4", &[0.4, 0.3, 0.2, 0.1].repeat(mesh.vertices().len())).into();
        glb.animate("move", (JOINTS / 2, "rotation"), "LINEAR", &[&[0.0, 0.0, 0.0, 1.0], &[0.0, 0.0, 0.6, 0.8]]);
    }
    if has_morphs {
        let mut target = |axis: Vec3| json!({"POSITION": vectors(&mut glb, &|it| it.normal * axis + 0.01), "NORMAL": vectors(&mut glb, &|_| axis)});
        glb.primitive()["targets"] = json!(<[Vec3; MORPHS]>::map([Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE], &mut target));
        glb.animate("move", (0, "weights"), "LINEAR", &[&[0.1; MORPHS], &[0.5; MORPHS]]);
    }
    glb.primitive()["attributes"] = attributes;
    Folder::new()?.with("a.glb", glb.to_bytes())
}

fn obj(scale: usize, has_normals: bool) -> Result<Folder> {
    let (mesh, mut text) = (ring(scale), String::new());
    for Vertex { position: at, normal, uv, .. } in mesh.vertices() {
        writeln!(text, "v {:.6} {:.6} {:.6}", at.x, at.y, at.z)?;
        if has_normals {
            writeln!(text, "vt {:.6} {:.6}\nvn {:.4} {:.4} {:.4}", uv.x, uv.y, normal.x, normal.y, normal.z)?;
        }
    }
    for [a, b, c] in indices(&mesh).as_chunks::<3>().0.iter().map(|corners| corners.map(|it| it + 1)) {
        match has_normals {
            true => writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?,
            false => writeln!(text, "f {a} {b} {c}")?,
        }
    }
    Folder::new()?.with("a.obj", text)
}

pub fn add(table: &mut Table, raw: Id) {
    let copy = add_meshes(table);
    // A morph target is as large as the mesh, and bending finds the new box too.
    for (name, has_joints, passes) in [("skinning by 4 joints each", true, 2.0), ("4 morph targets", false, 6.0)] {
        let case = table.add(format!("pose of 50,000 vertices: {name}"), move |scale| {
            let (mut pose, mut time) =
                (Pose::new(&glb(scale, has_joints, !has_joints)?.load("a.glb")?), Time::start(60));
            Job::new(move || {
                time = time.next();
                pose.play("move", time).map(|()| pose.bounds())
            })
        });
        case.beside(copy).share(passes);
    }
    let mut newts = |name: &str, speed: f32, neighbour: Option<Id>| {
        let case = table.add(format!("pose: 100 newts of 1,616 triangles drawn, {name}"), move |scale| {
            let model: Model = Assets::new(Files::in_folders([example_assets()])).load("newt.glb")?;
            let mut newts: Vec<_> = places(100 * scale).into_iter().map(|at| (Pose::new(&model), at)).collect();
            newts.iter_mut().for_each(|(pose, at)| pose.set_speed(speed * (1.0 + at.z / 4.0)));
            newts.iter_mut().try_for_each(|(pose, _)| pose.play("Walk", Time::start(60)))?;
            in_3d(SCREEN, move |space| {
                for (pose, at) in &mut newts {
                    pose.update(space.moment().time);
                    space.model(&*pose, *at);
                }
            })
        });
        neighbour.into_iter().for_each(|neighbour| _ = case.beside(neighbour));
        case.id()
    };
    let held = newts("held", 0.0, None);
    newts("walking", 1.0, Some(held));

    let plain = table
        .add("load 100,000 triangles: GLB", |scale| glb(scale, false, false)?.loading::<Model>("a.glb"))
        .beside(raw)
        .per_byte()
        .id();
    for (name, has_joints) in [("skinned", true), ("with 4 morph targets", false)] {
        let make = move |scale| glb(scale, has_joints, !has_joints)?.loading::<Model>("a.glb");
        table.add(format!("load 100,000 triangles: GLB, {name}"), make).beside(plain).per_byte();
    }
    let text = table.add("load 100,000 triangles: OBJ", |scale| obj(scale, true)?.loading::<Model>("a.obj"));
    let text = text.beside(plain).per_byte().id();
    table
        .add("load 100,000 triangles: OBJ, making normals", |scale| obj(scale, false)?.loading::<Model>("a.obj"))
        .beside(text);
}

/// Returns the copying of a mesh.
fn add_meshes(table: &mut Table) -> Id {
    fn changed(mesh: &Mesh) -> Mesh {
        let mut copy = mesh.clone();
        copy.vertices_mut()[0].position.x += 0.01;
        copy
    }
    let mut pass = |name: &str, pass: fn(&Mesh) -> Option<f32>, neighbour: Option<Id>| {
        let case = table.add(format!("mesh of 50,000 vertices: {name}"), move |scale| {
            let mesh = ring(scale);
            Job::new(move || Ok(pass(&mesh)))
        });
        neighbour.into_iter().for_each(|neighbour| _ = case.beside(neighbour));
        case.id()
    };
    fn first(mesh: Mesh) -> Option<f32> {
        std::hint::black_box(mesh).vertices().first().map(|it| it.normal.x)
    }
    let copy = pass("a copy", |mesh| first(changed(mesh)), None);
    let bounds = pass("a copy, and its bounds", |mesh| Some(changed(mesh).bounds().min.x), Some(copy));
    let hit = |mesh: &Mesh| changed(mesh).hit(Ray3d { origin: vec3(3.0, 9.0, 0.1), direction: Vec3::NEG_Y });
    pass("a copy, and a ray's first hit", hit, Some(bounds));
    let flat = pass("with_flat_normals", |mesh| first(mesh.with_flat_normals()), None);
    pass("with_smooth_normals", |mesh| first(mesh.with_smooth_normals(0.7)), Some(flat));
    let made = table.add("mesh of 50,000 vertices: a new torus", |scale| Job::new(move || Ok(ring(scale))));
    // Its two lists of indices are larger than its vertices.
    let made = made.beside(copy).share(2.3).id();
    let land = |scale| {
        Job::new(move || Ok(Mesh::height_field(Vec2::ONE, grown(UVec2::splat(224), scale), |x, z| (x ^ z) as f32)?))
    };
    table.add("mesh of 50,000 vertices: a new height field", land).beside(made);
    let patches = table.add("mesh of 50,000 vertices: cubic patches tessellated", |scale| {
        let controls: Vec<_> = places(16 * 173 * scale).into_iter().map(Vertex::at).collect();
        let patches = Mesh::new(Topology::QuadPatches { degree: 3, level: 16 }, controls)?;
        Job::new(move || Ok(changed(&patches).tessellated().clone()))
    });
    patches.beside(made);
    copy
}
