use backbuffer_conformance::{Artist, Sculptor};
use backbuffer_draw::{
    Canvas, Cell, Color, Device, Digester, DrawList, Image, ReferenceDevice, Tile, TileLayer, TileSet,
};
use backbuffer_geom::{Moment, Vec2, irect, rect, vec2};
use std::collections::HashMap;

fn list(target: &Image, draw: impl FnOnce(&mut Canvas)) -> DrawList {
    let mut list = DrawList::new();
    list.record(target, Moment::default(), draw);
    list
}

fn digest(digester: &mut Digester, draw: impl FnOnce(&mut Canvas)) -> u128 {
    digester.frame(&list(&Image::new(48, 48).unwrap(), draw), 0)
}

#[test]
fn lists_with_one_hash_have_one_picture_whatever_was_hashed_before() {
    let (mut veteran, mut pictures) = (Digester::default(), HashMap::new());
    for (seed, count) in (0..150).flat_map(|seed| (0..4).map(move |count| (seed, count))) {
        let madness = [0.0, 0.05][seed as usize % 2];
        let draw = |canvas: &mut Canvas| match seed % 3 {
            0 => Sculptor::new(seed, madness).draw(canvas, count),
            _ => Artist::new(seed, Vec2::splat(48.0), madness).draw(canvas, count),
        };
        let (hash, target) = (digest(&mut veteran, draw), Image::new(48, 48).unwrap());
        assert_eq!(hash, digest(&mut Digester::default(), draw), "seed {seed}");
        ReferenceDevice.render(&list(&target, draw));
        assert!(*pictures.entry(hash).or_insert(target.to_rgba()) == target.to_rgba(), "seed {seed}");
    }
    assert!(pictures.len() > 250, "{}", pictures.len());
}

#[test]
fn a_change_of_one_texel_or_one_visible_cell_changes_the_hash() {
    let (image, digester) = (Image::new(16, 16).unwrap(), &mut Digester::default());
    let mut layer = TileLayer::new(&TileSet::new([Tile::still(image.region(image.bounds()))]), image.size(), 99, 99);
    let mut hashes = vec![digest(digester, |canvas| drop(canvas.tiles(&layer)))];
    for (x, y) in [(50, 50), (2, 2)] {
        layer.set(x, y, Cell(1));
        hashes.push(digest(digester, |canvas| drop(canvas.tiles(&layer))));
    }
    image.lock(irect(15, 15, 1, 1)).unwrap().pixels_mut()[0] = Color::RED.into();
    hashes.push(digest(digester, |canvas| drop(canvas.tiles(&layer))));
    assert!(hashes[0] == hashes[1] && hashes[1] != hashes[2] && hashes[2] != hashes[3]);
}

#[test]
fn a_painted_image_counts_by_how_it_was_painted_and_a_frames_own_surface_not_at_all() {
    let after = |strokes: &[f32], frames: usize| {
        let ([painted, scratch], mut digester) = ([(); 2].map(|()| Image::new(8, 8).unwrap()), Digester::default());
        for &x in strokes {
            let stroke = list(&painted, |canvas| drop(canvas.rect(rect(x, 0.0, 1.0, 1.0), Color::RED)));
            digester.painting(&stroke, || ReferenceDevice.render(&stroke));
        }
        let draw = |canvas: &mut Canvas| {
            canvas.draw_into(&scratch, |canvas| drop(canvas.sprite(&painted, Vec2::ZERO).tint(Color::WHITE * 0.5)));
            canvas.sprite(&scratch, vec2(1.0, 1.0));
        };
        (0..frames).for_each(|_| ReferenceDevice.render(&list(&Image::new(8, 8).unwrap(), draw)));
        digest(&mut digester, draw)
    };
    assert!(after(&[1.0, 2.0], 0) == after(&[1.0, 2.0], 3) && after(&[1.0, 2.0], 0) != after(&[3.0, 2.0], 0));
}
