//! Frames of the kinds that games draw, large enough for several threads, beside the reference.

use crate::oracle::*;
use backbuffer_conformance::{any_orientation, between, random_image};
use backbuffer_draw::*;
use backbuffer_geom::*;
use fastrand::Rng;

const BLENDS: [Blend; 6] = [Blend::Alpha, Blend::Alpha, Blend::Add, Blend::Multiply, Blend::Opaque, Blend::Screen];

/// Of every kind of alpha, in colour and in white.
fn sprites() -> Vec<Image> {
    let mut rng = Rng::with_seed(0);
    let colored: Vec<Image> = (0..6).map(|kind| random_image(&mut rng, 9 + 13 * kind, 70 - 11 * kind, kind)).collect();
    let whitened = |image: &Image| {
        let alpha = |x: u32, y: u32| image.pixel(x as i32, y as i32).unwrap().a();
        Image::from_fn(image.width(), image.height(), |x, y| Argb::new(alpha(x, y), 255, 255, 255)).unwrap()
    };
    colored.iter().map(whitened).chain(colored.clone()).collect()
}

fn layer(rng: &mut Rng, layout: Layout, kind: u32) -> TileLayer {
    let sheet = random_image(rng, 64, 16, kind);
    let tiles = TileSet::new((0..4).map(|number| Tile::still(sheet.region(irect(16 * number, 0, 16, 16)))));
    let mut layer = TileLayer::new(&tiles, Vec2::splat(16.0), 300, 200).with_grid(Grid::new(layout, Vec2::splat(16.0)));
    for row in 0..layer.rows() {
        layer.row_mut(row).fill_with(|| Cell(rng.u32(..5) | rng.u32(..16) << 28));
    }
    layer
}

fn place(rng: &mut Rng, canvas: &Canvas) -> Vec2 {
    vec2(rng.f32(), rng.f32()) * (canvas.size() + 60.0) - 50.0
}

fn tint(rng: &mut Rng) -> Argb {
    Argb([u32::MAX, rng.u32(..), rng.u32(..) | 0xff00_0000][rng.usize(..3)])
}

#[test]
fn upright_sprites_that_hide_little_match_the_reference_at_every_thread_count() {
    let (mut devices, sprites) = (devices(&[1, 2, 5]), sprites());
    for seed in seeds(6) {
        assert_identical(&mut devices, seed, (500, 333), |canvas, _| {
            let mut rng = Rng::with_seed(seed);
            canvas.clear(tint(&mut rng));
            // With more, bands are cut to fit the cache, and the sprites are binned.
            for number in 0..[200, 1200][seed as usize % 2] {
                let (sprite, at) = (&sprites[rng.usize(..sprites.len())], place(&mut rng, canvas));
                let blend = if number < 150 { BLENDS[rng.usize(..BLENDS.len())] } else { Blend::Add };
                let scale = [1.0, 1.0, 1.0, 2.0, between(&mut rng, 0.1, 2.0)][rng.usize(..5)];
                let (orientation, color) = (any_orientation(&mut rng), tint(&mut rng));
                canvas.sprite(sprite, at).scale(scale).orientation(orientation).tint(color).blend(blend);
                canvas.rect(Rect::new(at, vec2(between(&mut rng, 1.0, 90.0), 3.0)), color).blend(blend);
            }
        });
    }
}

#[test]
fn layers_match_the_reference_at_any_zoom_and_with_tiles_turned_by_sixths() {
    let mut devices = devices(&[1, 3]);
    let hexagonal = Layout::Hexagonal { stagger: Stagger { columns: false, even: false }, side: 8.0 };
    for (seed, zoom) in (0..).zip([1.0, 1.0, 0.13, 0.25, 0.4, 0.93, 1.0, 3.0]) {
        let mut rng = Rng::with_seed(seed);
        let layers = [
            layer(&mut rng, Layout::Orthogonal, 0),
            layer(&mut rng, [Layout::Orthogonal, hexagonal][seed as usize % 2], 1),
        ];
        assert_identical(&mut devices, seed, (450, 290), |canvas, _| {
            canvas.clear(Color::BLUE);
            canvas.scale_xy(zoom, zoom * [1.0, 0.8][seed as usize / 2 % 2]);
            layers.iter().for_each(|layer| _ = canvas.tiles(layer).at(vec2(-37.3, -21.6)));
        });
    }
}

#[test]
fn crowds_of_sprites_match_the_reference() {
    let (mut devices, sprites) = (devices(&[2]), sprites());
    for (seed, filter) in seeds(4).zip([Filter::Nearest, Filter::Bilinear].into_iter().cycle()) {
        assert_identical(&mut devices, seed, (170, 100), |canvas, _| {
            let mut rng = Rng::with_seed(seed);
            for _ in 0..500 {
                let (sprite, at) = (&sprites[1 + rng.usize(..5)], place(&mut rng, canvas));
                let angle = if seed % 4 == 0 { 0.0 } else { rng.f32() * 6.0 };
                canvas.sprite(sprite, at).rotation(angle).filter(filter).tint(tint(&mut rng));
            }
        });
    }
}

#[test]
fn more_turned_texels_than_a_band_keeps_match_the_reference() {
    let veil =
        Image::from_fn(40, 40, |x, y| Argb::new(if (x, y) == (9, 9) { 255 } else { 3 }, x as u8 * 6, y as u8 * 6, 0));
    let veil = veil.unwrap();
    assert_identical(&mut devices(&[1]), 0, (700, 32), |canvas, _| {
        (1..60)
            .for_each(|turn| _ = canvas.sprite(&veil, vec2(350.0, 16.0)).centered().scale(20.0).rotation(turn as f32));
    });
}
