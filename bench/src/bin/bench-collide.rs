//! `bench-collide SEED`: the collision workloads of `bench/engine/README.md`, on the quadtree that games use.
//! With `more` after the seed, it times the cases that have no peer.

#[path = "../../engine/collide/src/workload.rs"]
#[allow(dead_code, clippy::all, reason = "shared with the peers, and kept as it is")]
#[rustfmt::skip]
mod workload;

use std::time::Instant;

use backbuffer_collide::{Handle, QuadTree, QuadTreeError, Ray};
use backbuffer_geom::{Rect, rect};
use workload::{Aabb, Layout, RAY_LENGTH, Scene, TIMED_FRAMES, Tally, WARM_FRAMES, World};

type Result<T = ()> = std::result::Result<T, QuadTreeError>;

fn to_rect(&[left, top, right, bottom]: &Aabb) -> Rect {
    rect(left, top, right - left, bottom - top)
}

fn build(boxes: &[Aabb]) -> Result<QuadTree<u32>> {
    QuadTree::build(boxes.iter().map(to_rect).zip(0..))
}

/// Milliseconds of wall time, which is never less than the thread's own.
fn best_of<T>(runs: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let timed = |_| {
        let start = Instant::now();
        let result = work();
        (start.elapsed().as_secs_f64() * 1e3, result)
    };
    (0..runs).map(timed).min_by(|a, b| a.0.total_cmp(&b.0)).expect("at least one run")
}

fn tally_pairs(tree: &QuadTree<u32>) -> Tally {
    let mut tally = Tally::default();
    for [(_, &a), (_, &b)] in tree.pairs() {
        tally.add(a, b);
    }
    tally
}

/// The mean over the timed frames of each frame's fastest run. The first `moving` boxes move, and then `ask` runs.
fn frames(
    start: &World,
    moving: usize,
    runs: usize,
    ask: impl Fn(&QuadTree<u32>, &World) -> Tally,
) -> Result<(f64, u64)> {
    let (mut fastest, mut total) = ([f64::MAX; WARM_FRAMES + TIMED_FRAMES], Tally::default());
    for _ in 0..runs {
        let mut world = start.clone();
        let mut tree = build(&world.boxes)?;
        let handles: Vec<Handle> = tree.iter().map(|(handle, _)| handle).collect();
        world.boxes.truncate(moving);
        total = Tally::default();
        for best in &mut fastest {
            let (ms, tally) = best_of(1, || -> Result<Tally> {
                world.step();
                for (&handle, edges) in handles.iter().zip(&world.boxes) {
                    tree.move_to(handle, to_rect(edges))?;
                }
                Ok(ask(&tree, &world))
            });
            (*best, total) = (best.min(ms), total.merge(tally?));
        }
    }
    Ok((fastest[WARM_FRAMES..].iter().sum::<f64>() / TIMED_FRAMES as f64, total.sum))
}

fn all_moving(seed: u64, count: usize, runs: usize) -> Result {
    for (name, layout) in [("uniform", Layout::Uniform), ("clustered", Layout::Clustered), ("mixed", Layout::Mixed)] {
        let (ms, sum) = frames(&World::new(layout, count, seed), count, runs, |tree, _| tally_pairs(tree))?;
        println!("{name}-{count} {ms:.5} {sum:x}");
    }
    Ok(())
}

fn tally_rects(tree: &QuadTree<u32>, areas: &[Aabb]) -> Tally {
    let mut tally = Tally::default();
    for (area, query) in areas.iter().zip(0..) {
        for (_, &id) in tree.in_rect(to_rect(area)) {
            tally.add(query, id);
        }
    }
    tally
}

fn fixed(seed: u64) -> Result {
    const RUNS: usize = 15;
    let scene = Scene::new(seed);
    let (ms, tree) = best_of(RUNS, || build(&scene.boxes));
    println!("build {ms:.5} 0");
    let tree = tree?;
    let (ms, tally) = best_of(RUNS, || tally_rects(&tree, &scene.rects));
    println!("rects {ms:.5} {:x}", tally.sum);
    let cast = |ray: &workload::Ray| {
        tree.cast_ray(Ray::new(ray.origin.into(), ray.dir.into(), RAY_LENGTH)).map(|(_, _, hit)| hit.distance)
    };
    let (ms, hits) = best_of(RUNS, || scene.rays.iter().map(cast).collect::<Vec<_>>());
    println!("rays {ms:.5} {:.0}", hits.into_iter().flatten().map(f64::from).sum::<f64>());
    Ok(())
}

fn without_peers(seed: u64) -> Result {
    all_moving(seed, 1_000_000, 1)?;
    let world = World::new(Layout::Uniform, 100_000, seed);
    let (ms, sum) = frames(&world, 1000, 3, |tree, _| tally_pairs(tree))?;
    println!("1%-moves-then-all-pairs {ms:.5} {sum:x}");
    let (ms, sum) = frames(&world, 1000, 3, |tree, world| tally_rects(tree, &world.boxes))?;
    println!("1%-moves-then-their-overlaps {ms:.5} {sum:x}");
    let insert_each = || -> Result<QuadTree<u32>> {
        let mut tree = QuadTree::new();
        world.boxes.iter().zip(0..).try_for_each(|(edges, id)| tree.insert(to_rect(edges), id).map(drop))?;
        Ok(tree)
    };
    let (ms, tree) = best_of(3, insert_each);
    println!("insert-100000 {ms:.5} {:x}", tree?.len());
    Ok(())
}

/// Keeps freed memory, as the peers do, so that building is not timed on page faults.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "calling the C library")]
fn keep_freed_memory() {
    // SAFETY: no other thread exists yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
    }
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    keep_freed_memory();
    let mut args = std::env::args().skip(1);
    let seed = args.next().and_then(|seed| seed.parse().ok()).ok_or("usage: bench-collide SEED [more]")?;
    if args.next().is_some() {
        return Ok(without_peers(seed)?);
    }
    for (count, runs) in [(500, 15), (10_000, 3), (100_000, 2)] {
        all_moving(seed, count, runs)?;
    }
    Ok(fixed(seed)?)
}
