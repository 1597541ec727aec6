use backbuffer_collide::{Body, Convex, Piece, Ray, Segment, SolidGrid, Solids};
use backbuffer_geom::{DVec2, IVec2, Rect, Time, Vec2, irect, ivec2, rect, vec2};
use fastrand::Rng;

use crate::oracle::{between, edges, meet, spot, star};
use crate::rig::{Rig, SIZE};

#[test]
fn solids_follow_a_grid_that_changes_and_grows() {
    let mut rig = Rig::new(&["#", "", "#"], vec2(8.0, 0.0));
    rig.run(0.0);
    rig.grid.set(ivec2(0, 0), 0);
    rig.run_for(40, 0.0);
    rig.assert_at(8.0, 32.0);
    let wide = rig.grid.add_tile([Piece::rect(rect(-40.0, 0.0, 100.0, 1.0))]).unwrap();
    for cell in [ivec2(-50_000, 70_000), IVec2::MIN, IVec2::MAX] {
        rig.grid.set(cell, wide);
        assert_eq!((rig.grid.get(cell), rig.grid.get(cell ^ 1)), (wide, 0));
    }
    assert!(rig.solids.overlaps(rect(-800_039.0, 1_120_000.0, 1.0, 1.0)));
    assert!(!rig.solids.overlaps(rect(-800_041.0, 1_120_000.0, 1.0, 1.0)));
    assert!(rig.solids.overlaps(rect(-1e30, -1e30, 2e30, 2e30)));
}

#[test]
fn a_removed_piece_is_gone_and_its_id_names_nothing() {
    let (mut solids, area) = (Solids::new(), rect(0.0, 0.0, 8.0, 8.0));
    let old = solids.add(Piece::ellipse(area));
    assert!(solids.overlaps(area) && !solids.overlaps(rect(0.0, 0.0, 1.0, 1.0)));
    assert!(solids.remove(old) && !solids.overlaps(area));
    let new = solids.add(Piece::rect(area));
    solids.move_to(old, vec2(100.0, 0.0), Time::start(60));
    solids.move_to(new, Vec2::NAN, Time::start(60));
    assert!(!solids.remove(old) && solids.position(old).is_none() && solids.overlaps(area));
}

#[test]
fn overlaps_and_rays_agree_with_plain_outlines_in_skewed_grids_and_out_of_them() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let (mut solids, mut outlines) = (Solids::new(), Vec::<Vec<DVec2>>::new());
        let (across, down) = (vec2(24.0, 12.0 * (seed % 2) as f32), vec2(-24.0 * (seed % 2) as f32, 12.0));
        let (grid, tile) = (SolidGrid::skewed(vec2(3.0, 5.0), across, down), star(rng, Vec2::ZERO, 7, 3.0, 30.0));
        let mut note =
            |points: &[Vec2], at: Vec2| outlines.push(points.iter().map(|&it| (it + at).as_dvec2()).collect());
        grid.add_tile([Piece::polygon(tile.clone())]);
        grid.fill(irect(-40, -40, 80, 80), |cell| {
            let at = vec2(3.0, 5.0) + across * cell.x as f32 + down * cell.y as f32;
            (rng.u8(..100) == 0).then(|| note(&tile, at)).map_or(0, |()| 1)
        });
        solids.add_tiles(&grid);
        for _ in 0..30 {
            let center = spot(rng, 900.0);
            let points = star(rng, center, 12, 10.0, 90.0);
            note(&points, Vec2::ZERO);
            solids.add(Piece::polygon(points));
        }
        for _ in 0..60 {
            let area = Rect::new(spot(rng, 900.0), vec2(between(rng, 1.0, 90.0), between(rng, 1.0, 90.0)));
            let is_taken = outlines.iter().any(|it| meet(it, &area.corners().map(|corner| corner.as_dvec2())));
            assert_eq!(solids.overlaps(area), is_taken, "seed {seed}: {area:?}");
            let ray = Ray::new(area.center(), spot(rng, 1.0), if rng.bool() { 300.0 } else { f32::INFINITY });
            let lines = outlines.iter().flat_map(|it| edges(it)).map(|(a, b)| Segment::new(a.as_vec2(), b.as_vec2()));
            let first = lines.filter_map(|line| Some(line.cast_ray(ray)?.distance)).fold(1e9, f32::min);
            let found = solids.cast_ray(ray).map_or(1e9, |(_, hit)| hit.distance);
            assert!(is_taken || (found - first).abs() < 0.02, "seed {seed}: {ray:?} gave {found} for {first}");
        }
    }
}

#[test]
fn a_ray_slips_through_no_seam_and_meets_one_way_pieces_only_from_above() {
    let rig = Rig::new(&["~-#", "~ #", "###"], Vec2::ZERO);
    let cast = |x, y, direction| {
        let (what, hit) = rig.solids.cast_ray(Ray::new(vec2(x, y), direction, f32::INFINITY))?;
        Some((what.cell?, hit.point, hit.normal))
    };
    assert_eq!(cast(-1e6, 16.0, Vec2::X), Some((ivec2(2, 1), vec2(32.0, 16.0), Vec2::NEG_X)));
    assert_eq!(cast(16.0, 99.0, Vec2::NEG_Y), Some((ivec2(1, 2), vec2(16.0, 48.0), Vec2::Y)));
    assert_eq!(cast(20.0, -9.0, Vec2::Y), Some((ivec2(1, 0), vec2(20.0, 0.0), Vec2::NEG_Y)));
    assert_eq!([cast(20.0, 32.0, Vec2::NEG_Y), cast(f32::NAN, 0.0, Vec2::X), cast(0.0, 40.0, Vec2::ZERO)], [None; 3]);
}

#[test]
fn odd_pieces_and_extreme_numbers_neither_panic_nor_hang() {
    let rng = &mut Rng::with_seed(0);
    let numbers = [0.0, 0.0, 1.0, 16.0, -16.0, 1e-30, 1e9, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
    let point = &mut || vec2(*rng.choice(&numbers).unwrap(), *rng.choice(&numbers).unwrap());
    for round in 0..400 {
        let points: Vec<_> = (0..round % 7).map(|_| point()).collect();
        let (mut solids, area) = (Solids::new(), Rect::new(point(), point()));
        let pieces = [Piece::polygon(points.clone()), Piece::polyline(points), Piece::rect(area), Piece::ellipse(area)];
        let piece = pieces[round % 4].clone();
        let piece = [piece.clone(), piece.clone().one_way(), piece.sensor()][round % 3].clone();
        let id = solids.add(piece);
        solids.add_grid(point(), point(), irect(-2, -2, 4, 4), |cell| cell.y > 0);
        solids.move_to(id, point(), Time::start(60));
        let mut body = Body::new(Vec2::ZERO, SIZE).step_height(point().x).max_slope_degrees(point().x);
        body.velocity = point();
        body.slide(&solids, Time::start(60));
        assert!(body.exact_feet().is_finite(), "round {round}");
        solids.overlaps(Rect::new(point(), point()));
        solids.cast_ray(Ray::new(point(), point(), point().x));
    }
}
