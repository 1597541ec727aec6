use backbuffer_geom::{Time, Vec2};
use backbuffer_kit::prelude::*;

use crate::{drawn, image, letters};

fn sheet() -> Sheet {
    Sheet::grid(&image("rgb wrg"), 1, 1).unwrap()
}

fn at(tick: u64) -> Time {
    Time { tick, ..Time::start(60) }
}

#[test]
fn clips_loop_stop_reverse_and_ping_pong() {
    let clip = Clip::new(1..4, 1.0 / 60.0);
    for (clip, frames, finished_from) in [
        (clip, [1, 2, 3, 1, 2, 3, 1], 7),
        (clip.once(), [1, 2, 3, 3, 3, 3, 3], 3),
        (clip.reverse(), [3, 2, 1, 3, 2, 1, 3], 7),
        (clip.reverse().once(), [3, 2, 1, 1, 1, 1, 1], 3),
        (clip.ping_pong(), [1, 2, 3, 2, 1, 2, 3], 7),
        (clip.ping_pong().reverse(), [3, 2, 1, 2, 3, 2, 1], 7),
        (clip.ping_pong().once(), [1, 2, 3, 2, 1, 1, 1], 5),
        (Clip::new(5.., 0.01).ping_pong(), [5; 7], 7),
    ] {
        let mut animator = Animator::new(&sheet().clip("a", clip).unwrap());
        for (step, frame) in frames.into_iter().enumerate() {
            animator.play("a", at(100 + step as u64)).unwrap();
            assert_eq!(
                (animator.frame(), animator.finished()),
                (frame, step >= finished_from),
                "{clip:?}, step {step}"
            );
        }
    }
}

#[test]
fn a_frame_lasts_its_exact_number_of_ticks() {
    for (rate, seconds, ticks) in [(60, 0.1, 6), (50, 0.1, 5), (60, 0.15, 9), (100, 0.07, 7), (120, 0.3, 36)] {
        let mut animator = Animator::new(&sheet().clip("a", Clip::new(.., seconds)).unwrap());
        for tick in 0..100_000 {
            animator.play("a", Time { tick, ..Time::start(rate) }).unwrap();
            assert_eq!(animator.frame() as u64, tick / ticks % 6, "{rate} Hz, tick {tick}");
        }
    }
}

#[test]
fn animators_share_a_sheet_and_keep_their_own_time() {
    let sheet = Sheet::from_frames(["r", "g", "b"].map(image)).unwrap();
    let sheet = sheet.clip("walk", Clip::new(0..=2, 1.0)).unwrap().clip("rest", Clip::new(2..3, 1.0)).unwrap();
    let [mut early, mut late] = [0, 1].map(|_| Animator::new(&sheet));
    let shown = |animator: &Animator| letters(&drawn(1, 1, |canvas| drop(canvas.sprite(animator, Vec2::ZERO))));
    early.play("walk", at(0)).unwrap();
    late.play("rest", at(0)).unwrap();
    assert_eq!([shown(&early), shown(&late)], ["r", "b"]);
    early.update(at(60));
    late.play("walk", at(60)).unwrap();
    assert_eq!([shown(&early), shown(&late)], ["g", "r"]);
    early.restart(at(61));
    assert_eq!((early.frame(), early.clip()), (0, Some("walk")));
}

#[test]
fn mistakes_are_errors_that_give_the_choices() {
    let named = sheet().clip("run", Clip::new(.., 0.1)).unwrap().clip("idle", Clip::new(..1, 0.1)).unwrap();
    let message = Animator::new(&named).play("rn", at(1)).unwrap_err().to_string();
    assert!(message.contains("\"rn\"") && message.contains("\"idle\", \"run\""), "{message}");
    assert!(sheet().clip("a", Clip::new(4..7, 0.1)).unwrap_err().to_string().contains("0..6"));
    for clip in [Clip::new(2..2, 0.1), Clip::new(.., 0.0), Clip::new(.., f32::NAN)] {
        assert!(sheet().clip("a", clip).is_err());
    }
    assert!(Sheet::grid(&image("r"), 0, 1).is_err() && Sheet::grid(&image("r"), 1, 2).is_err());
}

#[test]
fn an_animator_can_begin_with_its_clip() {
    let sheet = sheet().clip("a", Clip::new(2..4, 1.0 / 60.0)).unwrap();
    let mut animator = Animator::playing(&sheet, "a", at(50)).unwrap();
    assert_eq!(animator.frame(), 2);
    animator.update(at(51));
    assert_eq!(animator.frame(), 3);
    assert!(Animator::playing(&sheet, "b", at(50)).is_err());
}
