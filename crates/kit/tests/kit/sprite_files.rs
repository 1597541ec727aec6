use backbuffer_assets::{Files, encode_png};
use backbuffer_draw::Image;
use backbuffer_geom::{Time, Vec2, irect};
use backbuffer_kit::prelude::*;
use backbuffer_runtime::Assets;

use crate::{drawn, image, letters};

/// An atlas `a.json` of frames `f0`, `f1` and so on, which are red, green, blue and white in turn.
fn assets(durations: &[u64], tags: &str) -> Assets {
    let frame = |(n, duration)| {
        format!(r#""f{n}": {{"frame": {{"x": {}, "y": 0, "w": 1, "h": 1}}, "duration": {duration}}}"#, n % 4)
    };
    let frames = durations.iter().enumerate().map(frame).collect::<Vec<_>>().join(",");
    let slice = r#"{"name": "hit", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]}"#;
    let json = format!(
        r#"{{"frames": {{{frames}}}, "meta": {{"image": "a.png", "frameTags": [{tags}], "slices": [{slice}]}}}}"#
    );
    Assets::new(Files::embedded(&[("a.json", json.into_bytes().leak()), ("a.png", encode_png(&image("rgbw")).leak())]))
}

fn at(tick: u64) -> Time {
    Time { tick, ..Time::start(50) }
}

#[test]
fn tags_play_as_a_plain_list_of_their_frames_would() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..400 {
        let durations: Vec<_> = (0..6).map(|_| random.u64(1..70)).collect();
        let (from, passes) = (random.usize(..6), random.usize(..5));
        let (to, direction) =
            (random.usize(from..6), ["forward", "reverse", "pingpong", "pingpong_reverse"][random.usize(..4)]);
        let mut pass: Vec<_> = (from..=to).collect();
        if direction.ends_with("reverse") {
            pass.reverse();
        }
        let mut order = pass.clone();
        for _ in 1..if passes == 0 { 1000 } else { passes } {
            let turns = direction.starts_with("pingpong") && (from < to || passes > 0);
            if turns {
                pass.reverse();
            }
            order.extend(&pass[usize::from(turns)..]);
        }
        let tag =
            format!(r#"{{"name": "t", "from": {from}, "to": {to}, "direction": "{direction}", "repeat": "{passes}"}}"#);
        let mut animator = Animator::new(&assets(&durations, &tag).load("a.json").unwrap());
        let (mut begun, mut next_start) = (0, 0);
        for tick in 0..40 {
            let before = begun;
            while begun < order.len() && next_start <= tick * 20 {
                next_start += durations[order[begun]];
                begun += 1;
            }
            animator.play("t", at(tick + 7)).unwrap();
            animator.update(at(tick + 7));
            let expected = (order[begun - 1], next_start <= tick * 20);
            assert_eq!((animator.frame(), animator.finished()), expected, "{tag} {durations:?} {tick}");
            assert!((0..6).all(|frame| animator.entered(frame) == order[before..begun].contains(&frame)), "{tag}");
        }
    }
}

#[test]
fn a_loaded_sheet_has_names_and_slices_and_its_clips_can_be_adjusted() {
    let sheet: Sheet = assets(&[20, 20, 20], "").load("a.json").unwrap();
    assert_eq!(letters(&drawn(1, 1, |canvas| drop(canvas.sprite(sheet.frame("f2").unwrap(), Vec2::ZERO)))), "b");
    assert!(sheet.frame("f9").unwrap_err().to_string().contains("\"f0\", \"f1\""));
    let mut animator = Animator::new(&sheet.adjust("all", |clip| clip.seconds_per_frame(0.04).times(2)).unwrap());
    let mut play = |tick| {
        animator.play("all", at(tick)).unwrap();
        (animator.frame(), animator.finished(), animator.slice("hit").unwrap().map(|slice| slice.bounds))
    };
    let hit = Some(irect(0, 0, 1, 1));
    assert_eq!([0, 2, 6, 12].map(&mut play), [(0, false, None), (1, false, hit), (0, false, None), (2, true, hit)]);
    animator.restart(at(12));
    assert!(animator.entered(0) && !animator.entered(2) && animator.slice("miss").is_err());
}

#[test]
fn a_second_load_shares_the_frames_but_not_added_clips_and_the_last_user_frees_them() {
    let mut assets = assets(&[20], "");
    let first = assets.load::<Sheet>("a.json").unwrap().clip("mine", Clip::timed(..)).unwrap();
    let second: Sheet = assets.load("a.json").unwrap();
    assert!(std::ptr::eq(first.frames(), second.frames()));
    assert_eq!(second.clip_names().collect::<Vec<_>>(), ["all"]);
    let picture = assets.load::<Image>("a.png").unwrap().downgrade();
    assert!(picture.is_alive());
    assert_eq!(assets.image_size("a.png").unwrap().to_array(), [4, 1]);
    drop((first, second));
    assert!(!picture.is_alive());
}
