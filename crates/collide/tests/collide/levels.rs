//! Random levels and random input, checked by plain geometry.

use backbuffer_collide::{Body, Piece, PieceId, SolidGrid, Solids};
use backbuffer_geom::{DVec2, Rect, Time, Vec2, dvec2, irect, vec2};
use fastrand::Rng;

use crate::oracle::{between, holds, meet, spot, star, swept_box};

/// How deep a body may be in a solid.
const SLACK: f64 = 0.01;

struct Mover {
    id: PieceId,
    /// From its position.
    outline: Vec<DVec2>,
    is_solid: bool,
    position: Vec2,
    step: Vec2,
}

struct Level {
    center: Vec2,
    solids: Solids,
    fixed: Vec<Vec<DVec2>>,
    /// Lines with no thickness round everything.
    fence: Vec<DVec2>,
    movers: Vec<Mover>,
    /// The height of a one-way floor across the level, if no solid mover can press the body through it.
    shelf: Option<f64>,
}

fn wide(points: &[Vec2], offset: DVec2) -> Vec<DVec2> {
    points.iter().map(|point| point.as_dvec2() + offset).collect()
}

fn corner(points: &[Vec2]) -> Vec2 {
    points.iter().copied().reduce(Vec2::min).unwrap()
}

impl Level {
    fn new(rng: &mut Rng) -> Self {
        let center = [Vec2::ZERO, vec2(1e6, -1e6), vec2(-1e6, 1e6)][rng.usize(..3)];
        let (mut solids, mut fixed) = (Solids::new(), Vec::new());
        let tiles: [&[(f32, f32)]; 8] = [
            &[(0.0, 0.0), (16.0, 0.0), (16.0, 16.0), (0.0, 16.0)],
            &[(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)],
            &[(0.0, 0.0), (16.0, 16.0), (0.0, 16.0)],
            &[(0.0, 0.0), (16.0, 0.0), (0.0, 16.0)],
            &[(0.0, 0.0), (16.0, 0.0), (16.0, 16.0)],
            &[(0.0, 16.0), (16.0, 8.0), (16.0, 16.0)],
            &[(0.0, 16.0), (5.0, -6.0), (19.0, 16.0)],
            &[(0.0, 15.5), (16.0, 15.5), (16.0, 16.0), (0.0, 16.0)],
        ];
        let tiles = tiles.map(|points| points.iter().map(|&point| Vec2::from(point)).collect::<Vec<_>>());
        let (grid, sparseness) = (SolidGrid::new(center, Vec2::splat(16.0)), rng.u8(2..20));
        for tile in &tiles {
            grid.add_tile([Piece::polygon(tile.clone())]);
        }
        for tile in &tiles {
            grid.add_tile([Piece::polygon(tile.clone()).one_way()]);
        }
        grid.fill(irect(-12, -12, 24, 24), |cell| {
            let tile = if rng.u8(..sparseness) == 0 && cell.abs().max_element() > 2 { rng.usize(1..=11) } else { 0 };
            let offset = center.as_dvec2() + cell.as_dvec2() * 16.0;
            fixed.extend(tiles.get(tile.wrapping_sub(1)).map(|points| wide(points, offset)));
            tile as u16
        });
        solids.add_tiles(&grid);
        for _ in 0..rng.usize(..10) {
            let at = center + Vec2::from_angle(rng.f32() * 7.0) * between(rng, 80.0, 200.0);
            let count = rng.usize(3..10);
            let points = star(rng, at, count, 4.0, 45.0);
            match rng.u8(..4) {
                0 => _ = solids.add(Piece::polygon(points).one_way()),
                1 => {
                    fixed.extend(points.windows(2).map(|line| wide(line, DVec2::ZERO)));
                    solids.add(Piece::polyline(points));
                }
                _ => {
                    fixed.push(wide(&points, DVec2::ZERO));
                    solids.add(Piece::polygon(points));
                }
            }
        }
        let mut fence = star(rng, center, 14, 110.0, 260.0);
        fence.push(fence[0]);
        fixed.extend(fence.windows(2).map(|line| wide(line, DVec2::ZERO)));
        solids.add(Piece::polyline(fence.clone()));

        let has_crushers = rng.u8(..3) > 0;
        let mut movers = Vec::new();
        for _ in 0..rng.usize(..6) {
            let at = center + vec2(between(rng, -200.0, 200.0), 70.0);
            let block = Rect::new(at, vec2(rng.u8(1..200).into(), rng.u8(..20).into())).corners().to_vec();
            let (points, is_solid) = (if rng.bool() { block } else { star(rng, at, 5, 10.0, 40.0) }, rng.bool());
            let piece = Piece::polygon(points.clone());
            let (position, is_solid) = (corner(&points), is_solid && has_crushers);
            let id = solids.add(if is_solid { piece } else { piece.one_way() });
            movers.push(Mover {
                id,
                outline: wide(&points, -position.as_dvec2()),
                is_solid,
                position,
                step: Vec2::ZERO,
            });
        }
        let shelf = (!has_crushers).then(|| {
            solids.add(Piece::rect(Rect::new(center + vec2(-300.0, 100.0), vec2(600.0, 0.0))).one_way());
            f64::from(center.y) + 100.0
        });
        Self { center, solids, fixed, fence: wide(&fence, DVec2::ZERO), movers, shelf }
    }

    fn move_platforms(&mut self, rng: &mut Rng, time: Time) {
        for mover in &mut self.movers {
            let reach = mover.position + mover.step - self.center;
            if rng.u8(..30) == 0 || reach.abs().max_element() > 900.0 {
                let speed = [0.0, 1.0, 1.0, 4.0, 30.0, 1666.0][rng.usize(..6)];
                let way = (self.center + spot(rng, 150.0) - mover.position).normalize_or_zero();
                mover.step = way * speed * [Vec2::X, Vec2::Y, Vec2::ONE][rng.usize(..3)];
            }
            mover.position += mover.step;
            self.solids.move_to(mover.id, mover.position, time);
        }
    }
}

/// Plays one level, and returns how many ticks ended on the ground and how many crushed.
pub fn play(seed: u64) -> [usize; 2] {
    let rng = &mut Rng::with_seed(seed);
    let mut level = Level::new(rng);
    let size = vec2(rng.u8(2..=16).into(), if rng.bool() { 16.0 } else { between(rng, 2.0, 24.0) });
    let (is_top_down, corrects) = (rng.u8(..4) == 0, rng.bool());
    let mut body = Body::new(level.center, size).corner_correction(if corrects { 3.0 } else { 0.0 });
    body = body.step_height([0.0, 1.0, 5.0][rng.usize(..3)]).max_slope_degrees([20.0, 46.0, 70.0][rng.usize(..3)]);
    body.set_top_down(is_top_down);
    let (half, up) = (size.as_dvec2() / 2.0 - SLACK, dvec2(0.0, f64::from(-size.y) / 2.0));
    let (mut time, mut run, mut counts) = (Time::start(60), 0.0, [0; 2]);
    let mut felt: Vec<_> = level.movers.iter().map(|mover| mover.position.as_dvec2()).collect();
    for _ in 0..300 {
        time = time.next();
        let speed = [1.0, 90.0, 90.0, 600.0, 5000.0, 100_000.0][rng.usize(..6)];
        let drops = rng.u8(..20) == 0;
        match rng.u8(..24) {
            0 | 1 => run = f32::from(rng.i8(-1..=1)) * speed,
            2 | 3 => body.jump(speed),
            4 => body.velocity.y = speed,
            5 => (run, body.velocity.y) = (spot(rng, speed).x, spot(rng, speed).y),
            _ => body.velocity.y += 15.0,
        }
        body.velocity.x = run;
        if drops {
            body.drop_through();
        }
        let platforms_go_first = [true, rng.bool(), false][seed as usize % 3];
        if platforms_go_first {
            level.move_platforms(rng, time);
        }
        let before = body.clone();
        body.slide(&level.solids, time);

        let context = || format!("seed {seed}, tick {}:\n{before:?}\n{body:?}", time.tick);
        let (from, to) = (before.exact_feet() + up, body.exact_feet() + up);
        assert!(holds(&level.fence, to), "it passed through the fence; {}", context());
        // In the air it goes straight to its first hit, unless a corner or a drop turns it aside.
        let is_straight = !corrects
            && !drops
            && (is_top_down || !before.contacts().ground && before.velocity.y != 0.0 && time.tick > 1);
        let flown = body.hits().first().map_or(1.0, |hit| f64::from(hit.time) * (1.0 - 1e-6));
        let flight = before.velocity.as_dvec2() * f64::from(time.dt) * if is_straight { flown } else { 0.0 };
        let (here, way) = (swept_box(to, half, DVec2::ZERO), swept_box(from, half, flight));
        for solid in &level.fixed {
            let is_near = |at: DVec2, reach: DVec2| (solid[0] - at).abs().cmplt(reach.abs() + 280.0).all();
            assert!(!(is_near(to, half) && meet(solid, &here)), "it is in {solid:?}; {}", context());
            assert!(!(is_straight && meet(solid, &way)), "it passed through {solid:?}; {}", context());
        }
        if is_straight && body.hits().is_empty() {
            assert!(to.distance(from + flight) < SLACK, "nothing stopped it; {}", context());
        }
        for (mover, felt) in level.movers.iter().zip(&mut felt).filter(|(mover, _)| mover.is_solid) {
            let (start, end) = (std::mem::replace(felt, mover.position.as_dvec2()), mover.position.as_dvec2());
            let is_in = meet(&mover.outline, &swept_box(to - end, half, DVec2::ZERO));
            assert!(!is_in || body.is_crushed(), "it is in a mover; {}", context());
            let passed = meet(&mover.outline, &swept_box(from - start, half, flight - (end - start) * flown));
            assert!(!(passed && is_straight) || before.is_crushed(), "it passed through a mover; {}", context());
        }
        if body.is_crushed() && !before.is_crushed() {
            let is_hit = |mover: &Mover| mover.is_solid && body.hits().iter().any(|hit| hit.what.id == mover.id);
            assert!(level.movers.iter().any(is_hit), "nothing crushed it; {}", context());
        }
        if let Some(shelf) = level.shelf.filter(|&shelf| !drops && before.exact_feet().y <= shelf) {
            assert!(body.exact_feet().y < shelf + SLACK, "it fell through the shelf; {}", context());
        }
        assert!(body.hits().is_sorted_by_key(|hit| hit.time), "its hits are out of order; {}", context());
        counts = [counts[0] + usize::from(body.contacts().ground), counts[1] + usize::from(body.is_crushed())];
        if !platforms_go_first {
            level.move_platforms(rng, time);
        }
    }
    counts
}

#[test]
fn a_body_never_ends_a_tick_in_a_solid_unless_crushed_and_never_passes_through_one() {
    let seeds = std::env::var("LEVEL_SEEDS").map_or(200, |count| count.parse().unwrap());
    let [grounded, crushed] = (0..seeds).map(play).fold([0; 2], |all, one| [all[0] + one[0], all[1] + one[1]]);
    assert!(grounded > 1000 && crushed > 10, "the levels are too easy: {grounded} grounded, {crushed} crushed");
}
