//! OBJ and MTL files.

use backbuffer_assets::model::{ModelData, Normals};
use backbuffer_draw::{Argb, Color, Filter, Indices, Material, Shading, Topology, Transparency, Vertex, Wrap};
use backbuffer_geom::{Vec3, vec2, vec3};

use crate::gltf::{load_among, png};

pub const OBJ: &str =
    "mtllib m.mtl\no Café\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\nvt 0 0.25\nvn 0 0 1\nusemtl Rosé #1\nf 1/1/1 2/1/1 3/1/1\n";
pub const MTL: &str = "newmtl Rosé #1\nKd 1 0.5 0.5\nmap_Kd -s 2 2 maps/a b.png\n";

fn load(obj: &str) -> ModelData {
    load_among(&[("m.obj", obj.as_bytes())]).0.unwrap()
}

fn corners(model: &ModelData) -> Vec<Vertex> {
    model.shapes.iter().flat_map(|shape| &shape.parts).flat_map(|part| part.mesh.triangles().flatten()).collect()
}

fn material(statements: &str) -> Material {
    exported("", statements)
}

fn exported(comments: &str, statements: &str) -> Material {
    let (mtl, colors) = (format!("{comments}\nnewmtl Rosé #1\n{statements}"), png(&[[255, 0, 0, 0], [255, 0, 0, 255]]));
    let (hard, soft) = (png(&[[255; 4], [0, 0, 0, 255]]), png(&[[51, 51, 51, 255]]));
    let files = [
        ("m.obj", OBJ.as_bytes()),
        ("m.mtl", mtl.as_bytes()),
        ("2 t.png", &colors),
        ("hard.png", &hard),
        ("soft.png", &soft),
    ];
    let (model, warnings) = load_among(&files);
    assert_eq!(warnings, [""; 0]);
    model.unwrap().materials.remove(0).1
}

#[test]
fn files_as_people_save_them_give_the_same_model() {
    let changes: [fn(&str) -> Vec<u8>; 12] = [
        |text| text.into(),
        |text| text.replace(' ', "\u{a0}").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| (text.replace('\n', "\r") + "# Added on another system\n").into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.replace("maps/a", "MAPS\\A").replace("m.mtl", "M.MTL").replace("Kd", "kd").into(),
        |text| text.replace("maps/", "C:\\Users\\me\\maps\\..\\").replace("m.mtl", "old name.mtl").into(),
        |text| {
            text.replace("\nv ", "\n # C:\\\n\n\tv\t ")
                .replace(" 2/1/1", " \\\n 2/1/1")
                .replace("3/1/1", "3/1/1 # last")
                .into()
        },
        |text| text.replace("1.5", "1,5").replace("0.5", "5e-1").replace("v 0 1 0", "v 0 1 0 1").into(),
        |text| text.replace("1/1/1 2/1/1 3/1/1\n", "-3/-1/-1 -2/-1/-1 -1/-1/-1").into(),
    ];
    let picture = png(&[[0, 0, 255, 255]]);
    for (number, change) in changes.into_iter().enumerate() {
        let files =
            [("m.obj", &*change(OBJ)), ("m.mtl", &change(MTL)), ("maps/a b.png", &picture), ("a b.png", &picture)];
        let model = load_among(&files).0.unwrap();
        let expected = [Vec3::ZERO, Vec3::X * 1.5, Vec3::Y].map(|at| Vertex::at(at).normal(Vec3::Z).uv(0.0, 0.75));
        let (name, material) = &model.materials[0];
        assert_eq!((&*corners(&model), &*model.nodes[0].name, &**name), (&expected[..], "Café", "Rosé #1"), "{number}");
        assert_eq!((material.diffuse, material.texture.is_some()), (Color::rgb(1.0, 0.5, 0.5), true), "{number}");
    }
}

#[test]
fn a_missing_library_or_texture_is_a_warning() {
    let (model, warnings) = load_among(&[("n.obj", OBJ.as_bytes())]);
    assert!(model.unwrap().materials[0].1 == Material::DEFAULT && warnings.len() == 1 && warnings[0].contains("m.mtl"));
    let (model, warnings) = load_among(&[("n.obj", OBJ.as_bytes()), ("m.mtl", MTL.as_bytes())]);
    assert!(
        model.unwrap().materials[0].1.texture.is_none() && warnings[0].contains("line 3: cannot load \"maps/a b.png\"")
    );
}

#[test]
fn several_libraries_may_share_a_line_and_have_spaces_in_their_names() {
    let obj = "mtllib a b.mtl c.mtl\nmtllib d.mtl\nv 0 0 0\nusemtl a\np 1\nusemtl c\np 1\nusemtl D\np 1";
    let libraries: [(_, &[u8]); 3] =
        [("a b.mtl", b"newmtl a\nKd 1 0 0"), ("c.mtl", b"newmtl c\nKd 0 1 0"), ("d.mtl", b"newmtl d\nKd 0")];
    let model = load_among(&[&[("m.obj", obj.as_bytes())], &libraries[..]].concat()).0.unwrap();
    assert_eq!(
        model.materials.iter().map(|it| it.1.diffuse).collect::<Vec<_>>(),
        [Color::RED, Color::GREEN, Color::BLACK]
    );
}

#[test]
fn material_statements_mean_what_exporters_mean() {
    for (statements, alpha) in
        [("d 0.25", 0.25), ("Tr 0.25", 0.75), ("d 1\nTr 0.5", 1.0), ("Tr 1", 1.0), ("d -halo 0.5", 0.5)]
    {
        assert_eq!(material(statements).diffuse.a, alpha, "{statements}");
    }
    let shiny = material("Ks 0 1 0\nNs 80\nKe 0 0 1\nillum 2");
    assert_eq!((shiny.specular, shiny.shininess, shiny.emissive), (Color::GREEN, 80.0, Color::BLUE));
    assert_eq!((material("Ks 1 1 1\nillum 1").specular, material("illum 0").shading), (Color::BLACK, Shading::Unlit));
    let mapped = material("Kd 0 0 0\nbump -bm 2 none.png\nmap_Kd -bm 1 -o 0.5 0.25 -clamp on -s 2 3 1 2 t.png");
    assert_eq!((mapped.diffuse, mapped.sampling.wrap), (Color::WHITE, [Wrap::Clamp; 2]));
    // The bottom left corner lands at the offset, which counts from the bottom.
    assert_eq!(mapped.sampling.transform.transform_point2(vec2(0.0, 1.0)), vec2(0.5, 0.75));
    assert_eq!(mapped.sampling.transform.transform_vector2(vec2(1.0, 1.0)), vec2(2.0, 3.0));
}

#[test]
fn only_a_mask_makes_a_texture_transparent() {
    for (mask, alphas, transparency) in [
        ("", [255, 255], Transparency::Auto),
        ("2 t.png", [0, 255], Transparency::Cutout(0.5)),
        ("hard.png", [255, 0], Transparency::Cutout(0.5)),
        ("soft.png", [51, 51], Transparency::Blend),
    ] {
        let material = material(&format!("map_Kd 2 t.png\nmap_d {mask}"));
        let found = [0, 1].map(|x| material.texture.as_ref().unwrap().pixel(x, 0).unwrap().a());
        assert_eq!((found, material.transparency), (alphas, transparency), "{mask}");
    }
}

#[test]
fn a_material_looks_as_it_did_in_the_program_that_wrote_it() {
    let (blender, blockbench) = ("# Blender 4.1.0 MTL File: 'a.blend'", "# Made in Blockbench 4.8.3");
    let sketchup = "#\r\n## Alias OBJ Material File\r\n# Exported from SketchUp, (c) 2000-2012\r\n";
    let (max, meshlab) = ("# 3ds Max Wavefront OBJ Exporter v0.97b", "#\n# Converted by Meshlab Group");
    let (gray, cutout) = (Color::rgb(0.5, 0.5, 0.5), Transparency::Cutout(0.5));
    for (comments, expected) in [
        (blender, (Color::WHITE, Transparency::Auto, Filter::Bilinear)),
        (max, (Color::WHITE, Transparency::Auto, Filter::Bilinear)),
        (meshlab, (Color::WHITE, Transparency::Auto, Filter::Bilinear)),
        (sketchup, (Color::WHITE, cutout, Filter::Bilinear)),
        (blockbench, (gray, cutout, Filter::Nearest)),
        ("# Typed, and not made in Blender at all", (gray, Transparency::Auto, Filter::Bilinear)),
    ] {
        let found = exported(comments, "Kd 0.5 0.5 0.5\nmap_Kd 2 t.png");
        assert_eq!((found.diffuse, found.transparency, found.sampling.filter), expected, "{comments}");
    }
    assert_eq!(exported(sketchup, "map_Kd hard.png").transparency, Transparency::Auto);
    let plain = exported(blender, "Kd 0.2159 1 0\nKe 0 0.2159 0\nd 0.2");
    assert_eq!([plain.diffuse, plain.emissive].map(Argb::from), [Argb(0x3380_ff00), Argb(0xff00_8000)]);
    let lost = format!("{sketchup}newmtl Rosé #1\nKd 0.5\nmap_Kd lost.png");
    let model = load_among(&[("m.obj", OBJ.as_bytes()), ("m.mtl", lost.as_bytes())]).0.unwrap();
    assert_eq!(model.materials[0].1.diffuse, gray);
}

#[test]
fn any_simple_polygon_is_covered_by_two_triangles_fewer_than_its_corners() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let count = random.usize(4..30);
        let turn = backbuffer_geom::Quat::from_scaled_axis(vec3(random.f32(), random.f32(), random.f32()) * 5.0);
        let spoke = |at: usize| backbuffer_geom::Vec2::from_angle(at as f32 * std::f32::consts::TAU / count as f32);
        let points: Vec<_> = (0..count).map(|at| turn * (spoke(at) * (0.1 + random.f32())).extend(0.0)).collect();
        let lines = points.iter().map(|at| format!("v {} {} {}\n", at.x, at.y, at.z));
        let model = load(&lines.chain(["f".into()]).chain((1..=count).map(|it| format!(" {it}"))).collect::<String>());
        let area = |a: Vec3, b: Vec3| a.cross(b).dot(turn * Vec3::Z);
        let whole: f32 = (0..count).map(|at| area(points[at], points[(at + 1) % count])).sum();
        let corners = corners(&model);
        let areas = corners.chunks(3).map(|it| area(it[1].position - it[0].position, it[2].position - it[0].position));
        assert!(areas.clone().all(|it| it > -1e-6) && (areas.sum::<f32>() - whole).abs() < 1e-4, "{seed}");
        assert_eq!(model.triangles(), count - 2);
    }
}

#[test]
fn smoothing_groups_or_else_creases_give_the_normals() {
    // Two faces at a right angle, the second in another material. Their first corner is on the shared side.
    let normal = |first: &str, second: &str, height: f32| {
        let faces = format!("{first}\nf 1 2 3\n{second}\nf 1 4 2\n");
        corners(&load(&format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 {height} 1\n{faces}")))[0].normal
    };
    assert!(normal("s 1", "usemtl other", 0.0).abs_diff_eq(vec3(0.0, 1.0, 1.0).normalize(), 1e-6));
    for (first, second, height) in [("s 1", "s 2", 0.0), ("s off", "", -9.0), ("", "", 0.0)] {
        assert_eq!(normal(first, second, height), Vec3::Z);
    }
    assert!(normal("", "", -9.0).y > 0.01);
    assert_eq!(corners(&load("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/1/1 2/2/2 3/3/3"))[0].normal, Vec3::Z);
}

#[test]
fn lines_points_colors_objects_and_groups_are_kept() {
    let model =
        load("v 0 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1 1\no car\ng wheel\nl 1 2 3\ng door\np 1 2 3\ng wheel\nl 3 1");
    let nodes: Vec<_> = model.nodes.iter().map(|node| (&*node.name, node.parent, node.shape)).collect();
    assert_eq!(nodes, [("car", None, None), ("wheel", Some(0), Some(0)), ("door", Some(0), Some(1))]);
    let (lines, points) = (&model.shapes[0].parts[0], &model.shapes[1].parts[0].mesh);
    assert_eq!((lines.mesh.indices(), lines.normals), (&Indices::from([0, 1, 1, 2, 2, 0]), Normals::None));
    assert_eq!(points.vertices().iter().map(|it| it.color.0).collect::<Vec<_>>(), [u32::MAX, 0xff00_ff00, 0xff00_00ff]);
    let cloud = &load("v 0 0 0 255 128 0").shapes[0].parts[0].mesh;
    assert_eq!((cloud.topology(), cloud.vertices()[0].color), (Topology::PointList, Argb(0xffff_8000)));
}
