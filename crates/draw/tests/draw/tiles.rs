use crate::*;
use backbuffer_draw::{Cell, Filter, Tile, TileArt, TileLayer, TileOrder, TileSet};
use backbuffer_geom::{Rect, Time, irect};

#[test]
fn a_layer_matches_its_tiles_drawn_as_sprites() {
    let image = chart(24, 24);
    let arts = [
        TileArt::from(image.region(irect(0, 0, 4, 4))),
        TileArt::from(image.region(irect(4, 2, 6, 11))),
        TileArt {
            region: image.region(irect(12, 9, 3, 5)),
            size: vec2(9.0, 5.0),
            offset: vec2(-6.0, 7.0),
            padding: Vec2::ZERO,
        },
    ];
    let set = TileSet::new(arts.iter().cloned().map(Tile::still));
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let order = TileOrder { leftwards: rng.bool(), upwards: rng.bool() };
        let mut layer = TileLayer::new(&set, vec2(4.0, 5.0), 12, 12).with_order(order);
        (0..80).for_each(|_| {
            assert!(layer.set(rng.i32(0..12), rng.i32(0..12), Cell::new(rng.u32(0..5), any_orientation(rng))))
        });
        let angle = [0.0, 0.0, std::f32::consts::FRAC_PI_2, 0.7][rng.usize(..4)];
        let scale = if rng.bool() { Vec2::ONE } else { point(rng, 0.6, 3.0) * vec2(-1.0, 1.0) };
        let (at, filter) = (point(rng, -160.0, 0.0).round() / 4.0, [Filter::Nearest, Filter::Bilinear][rng.usize(..2)]);
        let look = |c: &mut Canvas| {
            c.translate(vec2(12.1, 12.2));
            c.rotate(angle);
            c.scale_xy(scale.x, scale.y);
        };
        let whole = draw(24, 24, |c| {
            look(c);
            c.tiles(&layer).at(at).filter(filter).tint(Argb(0xffff_ff80));
        });
        let apart = draw(24, 24, |c| {
            look(c);
            for n in 0..144 {
                let column = if order.leftwards { 11 - n % 12 } else { n % 12 };
                let row = if order.upwards { 11 - n / 12 } else { n / 12 };
                let cell = layer.get(column, row);
                let Some(art) = arts.get((cell.tile() as usize).wrapping_sub(1)) else { continue };
                let size = Vec2::from(cell.orientation().size(art.size.x, art.size.y));
                let corner = at + vec2(column as f32 * 4.0, (row + 1) as f32 * 5.0 - size.y) + art.offset;
                c.sprite(&art.region, Rect::new(corner, size))
                    .orientation(cell.orientation())
                    .filter(filter)
                    .tint(Argb(0xffff_ff80));
            }
        });
        let wrong = pixels(&whole).zip(pixels(&apart)).filter(|(a, b)| difference(a.2, b.2) > 1).count();
        // Turned tiles are a hair larger than sprites, to leave no cracks.
        assert!(wrong <= if angle == 0.7 { 8 } else { 0 }, "seed {seed}: {wrong} pixels");
    }
}

#[test]
fn animated_tiles_loop_on_game_time() {
    let art = |color| TileArt::from(solid(1, 1, color).region(irect(0, 0, 1, 1)));
    let mut layer =
        TileLayer::new(&TileSet::new([Tile::animated([(art(RED), 100), (art(GREEN), 50)])]), Vec2::ONE, 1, 1);
    layer.set(0, 0, Cell(1));
    let shown = |tick| sketch(&draw_at(Time { tick, ..Time::start(60) }.moment(), 1, 1, |c| drop(c.tiles(&layer))));
    assert_eq!((0..12).map(shown).collect::<String>(), "rrrrrrgggrrr");
}

#[test]
fn a_draw_keeps_the_cells_that_it_was_given() {
    let set = TileSet::new([Tile::still(solid(1, 1, RED).region(irect(0, 0, 1, 1)))]);
    let mut layer = TileLayer::new(&set, Vec2::ONE, 2, 2);
    assert!(layer.set(1, 0, Cell(1)) && !layer.set(-1, 0, Cell(1)) && !layer.set(0, 2, Cell(1)));
    let frame = draw(2, 2, |c| {
        c.tiles(&layer);
        layer.set(0, 1, Cell(1));
    });
    assert_eq!(sketch(&frame), ".r ..");
}
