//! Animated models.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use backbuffer_draw::{Color, Light};
use backbuffer_geom::{Moment, Place3d, Ray3d, Time, Transform, Vec3, vec3};
use backbuffer_kit::{DrawModel, Pose};
use serde_json::json;

use crate::gltf_file::Glb;
use crate::models::{CAMERA, model, seen};
use crate::{drawn_at, letters};

/// Ten ticks make a second.
fn tick(tick: u64) -> Time {
    Time { tick, dt: 0.1 }
}

/// "right" takes its node to x = 2 in a second, and "up" holds it at y = 4.
fn slider() -> Pose {
    let mut glb = Glb::triangle();
    glb.animate("right", (0, "translation"), "LINEAR", &[&[0.0; 3], &[2.0, 0.0, 0.0]]);
    glb.animate("up", (0, "translation"), "LINEAR", &[&[0.0, 4.0, 0.0]]);
    Pose::new(&model(&glb))
}

#[track_caller]
fn assert_at(pose: &Pose, point: Vec3, expected: Vec3) {
    let found = pose.place(pose.model().node("a").unwrap()).matrix().transform_point3(point);
    assert!(found.abs_diff_eq(expected, 1e-4), "{found}");
}

fn stopped(glb: &Glb, name: &str, second: f32) -> Pose {
    let mut pose = Pose::new(&model(glb));
    pose.play_once(name, tick(1)).unwrap();
    pose.seek(second);
    pose
}

#[test]
fn the_three_interpolations_give_the_values_of_their_formulas() {
    let mut glb = Glb::triangle();
    glb.animate("step", (0, "scale"), "STEP", &[&[2.0; 3], &[3.0; 3], &[4.0; 3]]);
    // The second key is a quarter turn about z, written the long way round.
    glb.animate(
        "turn",
        (0, "rotation"),
        "LINEAR",
        &[&[0.0, 0.0, 0.0, 1.0], &[0.0, 0.0, -FRAC_1_SQRT_2, -FRAC_1_SQRT_2]],
    );
    let keys: [&[f32]; 2] =
        [&[9.0, 9.0, 9.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0], &[0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 9.0, 9.0, 9.0]];
    glb.animate("curve", (0, "translation"), "CUBICSPLINE", &keys);
    glb.json["animations"][2]["samplers"][0]["input"] = glb.floats("SCALAR", &[1.0, 3.0]).into();
    for (second, scale) in [(0.99, 2.0), (1.0, 3.0), (7.0, 4.0)] {
        assert_at(&stopped(&glb, "step", second), Vec3::X, Vec3::X * scale);
    }
    assert_at(&stopped(&glb, "turn", 1.0 / 3.0), Vec3::X, vec3(0.75f32.sqrt(), 0.5, 0.0));
    assert_at(&stopped(&glb, "curve", 0.5), Vec3::ZERO, Vec3::ZERO);
    assert_at(&stopped(&glb, "curve", 1.5), Vec3::ZERO, vec3(5.0, 9.0, -3.0) / 32.0);
    assert_at(&stopped(&glb, "curve", 3.0), Vec3::ZERO, Vec3::X);
}

#[test]
fn an_animation_loops_or_ends_on_its_tick_at_any_speed() {
    let (mut looping, mut once) = (slider(), slider());
    for number in 5..=17 {
        looping.play("right", tick(number)).unwrap();
        once.play_once("right", tick(number)).unwrap();
        assert_eq!((looping.finished(), once.finished()), (false, number >= 15));
    }
    assert_at(&looping, Vec3::ZERO, Vec3::X * 0.4);
    assert_at(&once, Vec3::ZERO, Vec3::X * 2.0);
    once.set_fade(0.0);
    once.set_speed(-2.0);
    once.restart(tick(18));
    once.update(tick(22));
    assert!(!once.finished() && (once.second() - 0.2).abs() < 1e-6);
    once.update(tick(23));
    assert!(once.finished() && once.animation() == Some("right"));
    assert!(once.play("left", tick(24)).unwrap_err().to_string().contains("\"right\", \"up\""));
}

#[test]
fn a_new_animation_fades_in_with_no_jump_even_during_a_fade() {
    let mut pose = slider();
    pose.set_fade(0.4);
    pose.play("right", tick(0)).unwrap();
    pose.play("up", tick(1)).unwrap();
    assert_at(&pose, Vec3::ZERO, Vec3::X * 0.2);
    pose.play("right", tick(3)).unwrap();
    assert_at(&pose, Vec3::ZERO, vec3(0.3, 2.0, 0.0));
    pose.update(tick(7));
    assert_at(&pose.clone(), Vec3::ZERO, Vec3::X * 0.8);
}

#[test]
fn frames_between_ticks_show_the_pose_between_them() {
    let mut pose = slider();
    pose.set_speed(9.0);
    pose.play("right", tick(0)).unwrap();
    pose.update(tick(1));
    let at = |number, blend| Moment { time: tick(number), blend };
    let frame =
        |moment| letters(&drawn_at(4, 1, moment, |it| it.in_3d(&CAMERA, |it| drop(it.model(&pose, Vec3::ZERO)))));
    assert_eq!([frame(at(1, 0.0)), frame(at(1, 0.6)), frame(at(2, 0.0))], [".w..", "..w.", "...w"]);
    // Past the end of the loop, it does not sweep back through the middle.
    pose.update(tick(2));
    let place = pose.place(pose.model().node("a").unwrap()).to_world(at(2, 0.5));
    assert!((place.translation.x - 0.7).abs() < 1e-5);
}

#[test]
fn joints_pull_vertices_by_their_weights_and_the_skinned_node_itself_does_not() {
    let mut glb = Glb::skinned();
    glb.json["nodes"][0]["translation"] = json!([50, 0, 0]);
    glb.animate("lift", (2, "translation"), "LINEAR", &[&[1.0, 0.0, 0.0], &[3.0, 2.0, 0.0]]);
    assert_eq!(model(&glb).bounds().max, vec3(1.0, 1.0, 0.0));
    let pose = stopped(&glb, "lift", 1.0);
    assert_eq!(pose.bounds().max, vec3(3.0, 2.0, 0.0));
    let hit = |x, y| pose.hit(Ray3d { origin: vec3(x, y, 1.0), direction: Vec3::NEG_Z }, Vec3::ZERO).is_some();
    assert_eq!([hit(1.05, 1.95), hit(0.9, 1.95), hit(0.5, 0.1)], [true, false, false]);
}

#[test]
fn skinned_normals_and_fronts_follow_joints_that_turn_stretch_and_mirror() {
    let mut glb = Glb::skinned();
    for has_normals in [false, true] {
        if has_normals {
            glb.primitive()["attributes"]["NORMAL"] = glb.floats("VEC3", &[0.0, 0.0, 1.0].repeat(3)).into();
        }
        let mut pose = Pose::new(&model(&glb));
        let (root, sideways) = (pose.model().node("root").unwrap(), Transform::IDENTITY.turned(Vec3::Y, FRAC_PI_2));
        pose.adjust(root, sideways.stretched(vec3(-1.0, 1.0, 7.0)), tick(1));
        let picture = seen(|space| {
            space.ambient(Color::BLACK);
            space.light(Light::directional(Vec3::NEG_Z, Color::GREEN));
            space.model(&pose, sideways.matrix().inverse());
        });
        assert_eq!(picture, "g...");
    }
}

#[test]
fn morph_targets_take_their_weights_from_the_file_an_animation_and_the_game() {
    let mut glb = Glb::triangle();
    let (wide, tall) = (glb.floats("VEC3", &[1.0, 0.0, 0.0].repeat(3)), glb.floats("VEC3", &[0.0, 1.0, 0.0].repeat(3)));
    glb.primitive()["targets"] = json!([{"POSITION": wide}, {"POSITION": tall}]);
    glb.json["meshes"][0]["weights"] = json!([0.5, 0]);
    glb.json["meshes"][0]["extras"] = json!({"targetNames": ["right", "up"]});
    glb.animate("both", (0, "weights"), "LINEAR", &[&[0.0, 0.0], &[2.0, 4.0]]);
    assert_eq!(model(&glb).bounds().min, Vec3::X * 0.5);
    let mut pose = stopped(&glb, "both", 0.5);
    assert_eq!(pose.bounds().min, vec3(1.0, 2.0, 0.0));
    pose.morph("up", 1.0, tick(1)).unwrap();
    assert_eq!(pose.bounds().min, vec3(1.0, 3.0, 0.0));
    assert!(pose.morph("down", 1.0, tick(1)).unwrap_err().to_string().contains("\"right\", \"up\""));
}

#[test]
fn each_vertex_of_a_large_mesh_gets_its_own_shift_and_joint() {
    const COUNT: usize = 900;
    let mut glb = Glb::skinned();
    let positions: Vec<_> =
        (0..COUNT).flat_map(|n| [(n / 3 * 2 + n % 3 % 2) as f32, (n % 3 / 2) as f32, 0.0]).collect();
    // Each triangle is lifted by its number or not at all, and by a half if the second joint holds it.
    let lift = |triangle: usize| (triangle % 5 % 2 * triangle) as f32;
    let shifts = glb.floats("VEC3", &(0..COUNT).flat_map(|n| [0.0, 0.0, lift(n / 3)]).collect::<Vec<_>>());
    let joints = glb.bytes("VEC4", &(0..COUNT).flat_map(|n| [(n / 3 % 2) as u8, 0, 0, 0]).collect::<Vec<_>>());
    let (positions, weights) =
        (glb.floats("VEC3", &positions), glb.floats("VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(COUNT)));
    glb.primitive()["attributes"] = json!({"POSITION": positions, "JOINTS_0": joints, "WEIGHTS_0": weights});
    glb.primitive()["targets"] = json!([{"POSITION": shifts}]);
    glb.json["meshes"][0]["weights"] = json!([1]);
    glb.json["nodes"][2]["translation"] = json!([1, 0, 0.5]);
    let model = model(&glb);
    for triangle in 0..COUNT / 3 {
        let ray = Ray3d { origin: vec3(triangle as f32 * 2.0 + 0.25, 0.25, -1.0), direction: Vec3::Z };
        assert_eq!(model.hit(ray, Vec3::ZERO).unwrap().point.z, lift(triangle) + (triangle % 2) as f32 / 2.0);
    }
}
