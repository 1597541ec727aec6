//! `bench-bodies [SEED]`: times 10,000 bodies that run and jump on a 1000x1000 map with slopes, on one thread.

use std::time::Instant;

use backbuffer::collide::{Body, Piece, SolidGrid, Solids};
use backbuffer::geom::{Time, Vec2, irect, rect, vec2};
use fastrand::Rng;

const SIDE: usize = 1000;
const TILE: f32 = 16.0;
/// The rows of one storey, each of which has rolling ground.
const STOREY: usize = 10;
const BODIES: usize = 10_000;
const TICKS: usize = 600;

const BLOCK: u16 = 1;
const RISE: u16 = 2;
const FALL: u16 = 3;
const SHELF: u16 = 4;

/// The tiles, row by row.
fn terrain(random: &mut Rng) -> Vec<u16> {
    let mut tiles = vec![0; SIDE * SIDE];
    for top in (0..SIDE).step_by(STOREY) {
        let mut ground = STOREY - 1;
        for x in 0..SIDE {
            let mut column = [0; STOREY];
            column[ground..].fill(BLOCK);
            match random.u8(..20) {
                _ if x == 0 || x == SIDE - 1 => column.fill(BLOCK),
                0..4 if ground > 5 => (column[ground - 1], ground) = (RISE, ground - 1),
                4..8 if ground < STOREY - 1 => (column[ground], ground) = (FALL, ground + 1),
                8 => column[ground - 1] = BLOCK,
                9 | 10 => column[ground - 2] = SHELF,
                _ => {}
            }
            column.iter().enumerate().for_each(|(y, &tile)| tiles[(top + y) * SIDE + x] = tile);
        }
    }
    tiles
}

fn solids(tiles: &[u16]) -> Solids {
    let (grid, mut solids) = (SolidGrid::new(Vec2::ZERO, Vec2::splat(TILE)), Solids::new());
    let square = Piece::rect(rect(0.0, 0.0, TILE, TILE));
    let slope = |peak: f32| Piece::polygon([vec2(0.0, TILE), vec2(peak, 0.0), vec2(TILE, TILE)]);
    for piece in [square.clone(), slope(TILE), slope(0.0), square.one_way()] {
        grid.add_tile([piece]);
    }
    grid.fill(irect(0, 0, SIDE as i32, SIDE as i32), |cell| tiles[cell.y as usize * SIDE + cell.x as usize]);
    solids.add_tiles(&grid);
    solids
}

fn main() -> Result<(), std::num::ParseIntError> {
    let mut random = Rng::with_seed(std::env::args().nth(1).map_or(Ok(0), |seed| seed.parse())?);
    let (tiles, start) = (terrain(&mut random), Instant::now());
    let solids = solids(&tiles);
    println!("building the solids: {:.2} ms", start.elapsed().as_secs_f64() * 1e3);

    let mut runner = |_| {
        let cell = vec2(random.usize(2..SIDE - 2) as f32, (random.usize(..SIDE / STOREY) * STOREY + 2) as f32);
        let run = (60.0 + random.f32() * 90.0) * if random.bool() { 1.0 } else { -1.0 };
        (Body::new(cell * TILE, vec2(10.0, 14.0)), run)
    };
    let mut runners: Vec<_> = (0..BODIES).map(&mut runner).collect();
    let (mut time, mut times, mut grounded) = (Time::start(60), Vec::new(), 0);
    for _ in 0..TICKS {
        time = time.next();
        let start = Instant::now();
        for (body, run) in &mut runners {
            let contacts = body.contacts();
            if contacts.left || contacts.right {
                *run = run.abs() * if contacts.left { 1.0 } else { -1.0 };
            }
            body.velocity = vec2(*run, body.velocity.y + 900.0 * time.dt);
            if contacts.ground && random.u8(..100) == 0 {
                body.jump(260.0);
            }
            body.slide(&solids, time);
            grounded += usize::from(contacts.ground);
        }
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    let (median, slow, share) = (times[TICKS / 2], times[TICKS * 95 / 100], grounded * 100 / (BODIES * TICKS));
    println!("a tick of {BODIES} bodies: median {median:.2} ms, 95th percentile {slow:.2} ms ({share}% on the ground)");
    Ok(())
}
