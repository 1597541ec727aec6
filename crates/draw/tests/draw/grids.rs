use crate::*;
use backbuffer_draw::{Cell, Grid, Layout, Stagger, Tile, TileArt, TileLayer, TileOrder, TileSet};
use backbuffer_geom::{IVec2, Rect, irect, ivec2};

fn any_grid(rng: &mut Rng) -> Grid {
    let stagger = Stagger { columns: rng.bool(), even: rng.bool() };
    let skew = ivec2(rng.i32(-3..4), rng.i32(-3..4)).as_vec2();
    let layouts = [
        Layout::Orthogonal,
        Layout::Isometric,
        Layout::Staggered(stagger),
        Layout::Hexagonal { stagger, side: rng.u8(..5).into() },
        Layout::Oblique { skew },
    ];
    Grid::new(layouts[rng.usize(..5)], ivec2(rng.i32(4..10), rng.i32(4..10)).as_vec2())
}

#[test]
fn cells_lie_where_tiled_puts_them() {
    let (rows, columns) = (Stagger::default(), Stagger { columns: true, even: true });
    for (layout, center, bounds) in [
        (Layout::Orthogonal, (30.0, 12.0), (0.0, 0.0, 36.0, 16.0)),
        (Layout::Isometric, (6.0, 16.0), (-12.0, 0.0, 30.0, 20.0)),
        (Layout::Staggered(rows), (36.0, 8.0), (0.0, 0.0, 42.0, 12.0)),
        (Layout::Hexagonal { stagger: columns, side: 6.0 }, (24.0, 16.0), (0.0, 0.0, 30.0, 20.0)),
        (Layout::Oblique { skew: vec2(-2.0, 4.0) }, (27.0, 22.0), (-4.0, 0.0, 40.0, 28.0)),
    ] {
        let grid = Grid::new(layout, vec2(12.0, 8.0));
        let Rect { x, y, w, h } = grid.bounds(irect(0, 0, 3, 2));
        assert_eq!((grid.center(ivec2(2, 1)), (x, y, w, h)), (center.into(), bounds), "{layout:?}");
    }
}

#[test]
fn a_point_lies_in_the_outline_of_its_cell() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..20_000 {
        let (grid, at) = (any_grid(rng).moved(point(rng, -9.0, 9.0)), point(rng, -60.0, 60.0));
        let (place, first) = (grid.place_at(at), ivec2(rng.i32(-9..9), rng.i32(-9..9)));
        let outline = grid.outline(place);
        let mut edges = outline.iter().zip(outline.iter().cycle().skip(1));
        assert!(edges.all(|(&from, &to)| (to - from).perp_dot(at - from) > -1e-3), "{grid:?} {at}");
        assert_eq!(grid.place_at(grid.center(place)), place, "{grid:?}");
        assert!(grid.counted_from(first).center(place - first).abs_diff_eq(grid.center(place), 1e-4), "{grid:?}");
    }
}

#[test]
fn a_layer_of_any_layout_matches_all_of_its_cells_drawn_in_order() {
    let image = chart(24, 24);
    let arts = [
        TileArt::from(image.region(irect(0, 0, 8, 6))),
        TileArt { offset: vec2(-6.0, 7.0), ..image.region(irect(4, 2, 6, 14)).into() },
        TileArt { padding: vec2(4.0, 0.0), ..image.region(irect(9, 9, 4, 8)).into() },
    ];
    let set = TileSet::new(arts.iter().cloned().map(Tile::still));
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (grid, order) = (any_grid(rng), TileOrder { leftwards: rng.bool(), upwards: rng.bool() });
        let mut layer = TileLayer::new(&set, grid.cell_size(), 11, 14).with_grid(grid).with_order(order);
        let mut places: Vec<IVec2> = (0..11 * 14).map(|n| ivec2(n % 11, n / 11)).collect();
        for place in &places {
            layer.set(place.x, place.y, Cell(rng.u32(0..4) | rng.u32(..16) << 28));
        }
        match grid.layout() {
            Layout::Orthogonal | Layout::Oblique { .. } => {
                places.sort_by_key(|at| {
                    (if order.upwards { -at.y } else { at.y }, if order.leftwards { -at.x } else { at.x })
                });
            }
            _ => places.sort_by(|&a, &b| (grid.foot(a).y, a.x).partial_cmp(&(grid.foot(b).y, b.x)).unwrap()),
        }
        let at = vec2(12.1, 12.2) - grid.center(ivec2(rng.i32(-1..12), rng.i32(-1..15)));
        let whole = draw(24, 24, |c| drop(c.tiles(&layer).at(at)));
        let apart = draw(24, 24, |c| {
            for &place in &places {
                let cell = layer.get(place.x, place.y);
                let Some(art) = arts.get((cell.tile() as usize).wrapping_sub(1)) else { continue };
                let (orientation, sixths) = cell.pose(grid.layout());
                let padded = art.size + 2.0 * art.padding;
                let (width, height) = orientation.size(padded.x, padded.y);
                let center = at + grid.foot(place).as_vec2() + art.offset + vec2(width, -height) / 2.0;
                let angle = sixths as f32 * std::f32::consts::FRAC_PI_3;
                c.sprite(&art.region, center).centered().orientation(orientation).rotation(angle);
            }
        });
        let wrong = pixels(&whole).zip(pixels(&apart)).filter(|(a, b)| a.2 != b.2).count();
        // Turned tiles are a hair larger than sprites, to leave no cracks.
        let allowed = if matches!(grid.layout(), Layout::Hexagonal { .. }) { 12 } else { 0 };
        assert!(wrong <= allowed, "seed {seed}: {wrong} pixels in {grid:?}");
    }
}

#[test]
fn only_the_cells_near_a_view_are_visited_however_large_the_layer() {
    let set = TileSet::new([Tile::still(chart(8, 8).region(irect(0, 0, 8, 8)))]);
    let mut full = TileLayer::new(&set, Vec2::ONE, 400, 400);
    (0..400).for_each(|row| full.row_mut(row).fill(Cell(1)));
    let rng = &mut Rng::with_seed(4);
    for _ in 0..50 {
        let (grid, mut visited) = (any_grid(rng), 0);
        let view = Rect::from_center(grid.center(ivec2(200, 200)), vec2(200.0, 8.0));
        full.clone().with_grid(grid).for_each_near(view, |place, _| {
            assert!(view.grown(20.0).contains(grid.center(place)), "{grid:?}");
            visited += 1;
        });
        assert!(visited >= 20, "{grid:?}");
    }
}
