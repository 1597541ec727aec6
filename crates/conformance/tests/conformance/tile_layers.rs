//! Tile layers of every layout, which a card lays out by itself.

use crate::*;
use std::f32::consts::FRAC_PI_2;

/// Cut-out tiles: some animated, some larger than their cells or moved, and one with no art.
fn random_layer(rng: &mut Rng) -> TileLayer {
    let sheets = [random_image(rng, 64, 48, 2), random_image(rng, 1100, 300, 1)];
    let art = |rng: &mut Rng| {
        let sheet = &sheets[usize::from(rng.u8(..4) == 0)];
        let source =
            irect(rng.i32(0..sheet.bounds().w - 30), rng.i32(0..sheet.bounds().h - 30), 16, [12, 30][rng.usize(..2)]);
        let mut art = TileArt::from(sheet.region(source));
        if rng.u8(..3) == 0 {
            [art.size, art.offset, art.padding] =
                [(4, 30), (-6, 6), (0, 3)].map(|(low, high)| point(rng, low as f32, high as f32).round());
        }
        art
    };
    let tiles: Vec<Tile> = (0..12).map(|n| Tile::animated((0..n % 4).map(|_| (art(rng), 10 + n)))).collect();
    let stagger = Stagger { columns: rng.bool(), even: rng.bool() };
    let layouts = [
        Layout::Orthogonal,
        Layout::Orthogonal,
        Layout::Isometric,
        Layout::Staggered(stagger),
        Layout::Hexagonal { stagger, side: 6.0 },
        Layout::Oblique { skew: vec2(4.0, -2.0) },
    ];
    let grid = Grid::new(layouts[rng.usize(..layouts.len())], vec2(16.0, 12.0));
    let order = TileOrder { leftwards: rng.bool(), upwards: rng.bool() };
    let mut layer = TileLayer::new(&TileSet::new(tiles), grid.cell_size(), 300, 280).with_grid(grid).with_order(order);
    for row in 0..layer.rows() {
        layer.row_mut(row).fill_with(|| Cell(rng.u32(..15) | rng.u32(..16) << 28));
    }
    layer
}

/// A place near an edge of the layer, or where a card's chunks of cells meet.
fn somewhere(rng: &mut Rng, layer: &TileLayer) -> DVec2 {
    let cell = [ivec2(1, 2), ivec2(256, 256), ivec2(298, 255)][rng.usize(..3)];
    (layer.grid().center(cell) + point(rng, -20.0, 20.0)).as_dvec2()
}

fn at_time(canvas: &mut Canvas, tick: u64) {
    canvas.set_moment(Time { tick, dt: 0.007 }.moment());
}

#[test]
fn upright_layers_are_identical_everywhere() {
    let mut devices = challengers(&[1]);
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let layer = random_layer(rng);
        let zoom = [1.0, 1.0, 0.5, 2.0, 3.0, 1.5][rng.usize(..6)];
        let view = View { center: somewhere(rng, &layer), zoom, rotation: rng.i32(-3..5).max(0) as f32 * FRAC_PI_2 };
        let is_turned = matches!(layer.grid().layout(), Layout::Hexagonal { .. });
        assert_all_match(
            &mut devices,
            seed,
            (120, 90),
            if is_turned { Tolerance::Warps } else { Tolerance::None },
            &|canvas| {
                canvas.clip(rect(3.0, 2.0, 110.0, 80.0));
                canvas.set_pixel_art(seed % 2 == 0);
                canvas.camera(&view);
                canvas.scale_xy(if seed % 5 == 0 { -1.0 } else { 1.0 }, 1.0);
                let corner = if seed % 5 == 0 { vec2(-2.0 * view.center.x as f32, 0.0) } else { Vec2::ZERO };
                for tick in [seed, seed + 3] {
                    at_time(canvas, tick);
                    canvas.tiles(&layer).at(corner + (tick - seed) as f32);
                }
            },
        );
    }
}

#[test]
fn turned_filtered_and_blended_layers_match_the_reference() {
    let mut devices = challengers(&[1]);
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let (layer, rotation) = (random_layer(rng), between(rng, -5.0, 7.0).max(0.0));
        let view = View { center: somewhere(rng, &layer), zoom: between(rng, 0.4, 4.0), rotation };
        let filter = [Filter::Nearest, Filter::Bilinear][rng.usize(..2)];
        let blend =
            [Blend::Alpha, Blend::Alpha, Blend::Add, Blend::Multiply, Blend::Opaque, Blend::Screen][rng.usize(..6)];
        let tint = Argb([!0, rng.u32(..)][rng.usize(..2)]);
        assert_all_match(&mut devices, seed, (120, 90), Tolerance::Warps, &|canvas| {
            canvas.camera(&view);
            canvas.tiles(&layer).filter(filter).blend(blend).tint(tint);
        });
    }
}

#[test]
fn changed_cells_show_and_clones_keep_their_own() {
    let (mut devices, rng) = (subjects(), &mut Rng::with_seed(4));
    let tiles = TileSet::new([RED, GREEN, BLUE].map(|color| Tile::still(solid(2, 2, color).region(irect(0, 0, 2, 2)))));
    let mut layers = [(); 3].map(|_| TileLayer::new(&tiles, Vec2::splat(2.0), 270, 270));
    for case in 0..40 {
        if case % 8 == 0 {
            layers[rng.usize(..3)] = layers[0].clone();
        }
        for _ in 0..rng.usize(..30) {
            layers[rng.usize(..3)].set(rng.i32(246..266), rng.i32(246..266), Cell(rng.u32(..4)));
        }
        assert_all_match(&mut devices, case, (120, 40), Tolerance::None, &|canvas| {
            for (layer, x) in layers.iter().zip([0.0, 40.0, 80.0]).skip(case as usize % 2) {
                canvas.scoped(|canvas| {
                    canvas.viewport(rect(x, 0.0, 40.0, 40.0));
                    canvas.tiles(layer).at(Vec2::splat(-492.0));
                });
            }
        });
    }
}
