use backbuffer_collide::{Body, Solids};
use backbuffer_geom::{Rect, Time, Vec2, irect, rect, vec2};
use fastrand::Rng;

use crate::oracle::between;

/// A walled level 640 pixels square with a free middle, and the same solids as a plain list.
fn level(rng: &mut Rng) -> (Solids, Vec<Rect>) {
    let (mut solids, mut list) = (Solids::new(), Vec::new());
    let middle = rect(-20.0, -20.0, 40.0, 40.0);
    solids.add_grid(Vec2::ZERO, Vec2::splat(16.0), irect(-20, -20, 40, 40), |cell| {
        let tile = Rect::new(cell.as_vec2() * 16.0, Vec2::splat(16.0));
        let solid =
            cell.min_element() == -20 || cell.max_element() == 19 || rng.u8(..12) == 0 && !tile.overlaps(middle);
        list.extend(solid.then_some(tile));
        solid
    });
    for _ in 0..20 {
        let size = vec2(rng.f32().powi(6) * 700.0, rng.f32().powi(6) * 700.0) + 0.1;
        let block = Rect::new(vec2(between(rng, -400.0, 300.0), between(rng, -400.0, 300.0)), size);
        if !block.overlaps(middle) {
            solids.add_rect(block);
            list.push(block);
        }
    }
    (solids, list)
}

#[test]
fn overlap_agrees_with_a_plain_list() {
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let (solids, list) = level(rng);
        for _ in 0..300 {
            let corner = vec2(between(rng, -500.0, 900.0), between(rng, -500.0, 900.0));
            let area = Rect::new(corner, vec2(between(rng, 1.0, 40.0), between(rng, 1.0, 40.0)));
            assert_eq!(solids.overlaps(area), list.iter().any(|solid| solid.overlaps(area)), "seed {seed}: {area:?}");
        }
    }
}

#[test]
fn a_body_never_enters_a_solid_nor_stops_short_of_one() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (solids, list) = level(rng);
        let mut body = Body::new(Vec2::ZERO, vec2(rng.u8(2..=16).into(), between(rng, 2.0, 18.0))).top_down();
        let mut time = Time::start(64);
        for _ in 0..300 {
            let speed = [0.1, 64.0, 1000.0, 100_000.0][rng.usize(..4)];
            let velocity = vec2(rng.i8(-2..=2).into(), rng.i8(-2..=2).into()) * speed / 2.0;
            let before = body.rect();
            (time, body.velocity) = (time.next(), velocity);
            body.slide(&solids, time);
            let (after, context) = (body.rect(), format!("seed {seed}, tick {}", time.tick));
            assert!(after.center().abs().max_element() < 304.0, "{context}: left the level");
            // Unless it turned a corner, all of the straight way here is free.
            let straight = body.velocity == velocity || velocity.x == 0.0 || velocity.y == 0.0;
            let near: Vec<_> = list.iter().filter(|solid| solid.overlaps(before.union(after))).collect();
            for step in 0..if straight { 50 } else { 1 } {
                let on_the_way = after.moved((before.min() - after.min()) * step as f32 / 50.0).grown(-0.01);
                assert!(!near.iter().any(|solid| solid.overlaps(on_the_way)), "{context}: inside a solid");
            }
            if body.velocity == velocity {
                assert!(after.min().abs_diff_eq(before.min() + velocity * time.dt, 0.01), "{context}: lost distance");
            } else if straight {
                let ahead = after.grown(-0.002).moved(velocity.normalize() * 0.01);
                assert!(list.iter().any(|solid| solid.overlaps(ahead)), "{context}: stopped by nothing");
            }
        }
    }
}
