use backbuffer_assets::sprite::{SheetData, TagFrames};
use backbuffer_assets::{Files, Result};
use backbuffer_geom::{irect, ivec2};

use crate::aseprite_file::*;
use crate::mutants;

type Rgba = [u8; 4];

const R: Rgba = [255, 0, 0, 255];
const G: Rgba = [0, 255, 0, 255];
const B: Rgba = [0, 0, 255, 255];
const W: Rgba = [255; 4];
const NONE: Rgba = [0; 4];

fn load(file: Vec<u8>) -> Result<SheetData> {
    SheetData::load(&Files::embedded(&[("a.ase", file.leak())]), "a.ase")
}

fn frames(file: Vec<u8>) -> Vec<Vec<Rgba>> {
    load(file).unwrap().frames.iter().map(|frame| frame.picture.image.to_rgba().as_chunks().0.to_vec()).collect()
}

fn row(width: i32, flags: i32, chunks: &[Chunk]) -> Vec<Rgba> {
    frames(file([width, 1], 32, flags, &[chunks])).remove(0)
}

#[test]
fn hidden_groups_and_reference_layers_are_left_out_and_cels_are_clipped() {
    let layers =
        [plain_layer(), layer(0, 1, 0, 0, 255), layer(VISIBLE, 0, 1, 0, 255), layer(VISIBLE | 64, 0, 0, 0, 255)];
    let cels = [plain_layer(), cel(0, -1, &[W, R]), cel(2, 0, &[G; 3]), cel(3, 0, &[G; 3]), cel(4, 2, &[B, W])];
    assert_eq!(row(3, 1, &[&layers[..], &cels].concat()), [R, NONE, B]);
}

#[test]
fn a_z_index_moves_a_cel_among_the_layers() {
    let moved = |layer, z_index, color: Rgba| any_cel(layer, 0, z_index, 0, &[&words(&[1, 1]), &color]);
    for (lower, upper, shown) in [(0, 0, G), (1, 0, R), (0, -1, R), (1, 1, G)] {
        assert_eq!(row(1, 1, &[plain_layer(), plain_layer(), moved(0, lower, R), moved(1, upper, G)]), [shown]);
    }
}

#[test]
fn opacity_counts_only_where_the_header_says() {
    let in_group = [layer(VISIBLE, 1, 0, 0, 128), layer(VISIBLE, 0, 1, 0, 255), layer(VISIBLE, 0, 1, 0, 255)];
    let chunks =
        [&in_group[..], &[layer(VISIBLE, 0, 0, 0, 64), cel(1, 0, &[R]), cel(2, 0, &[G]), cel(3, 1, &[B])]].concat();
    assert_eq!(row(2, 0, &chunks), [G, B]);
    assert_eq!(row(2, 1, &chunks), [G, [0, 0, 255, 64]]);
    assert_eq!(row(2, 3, &chunks), [[0, 255, 0, 128], [0, 0, 255, 64]]);
}

fn blended(mode: i32, below: Rgba, above: Rgba) -> Rgba {
    row(1, 1, &[plain_layer(), layer(VISIBLE, 0, 0, mode, 255), cel(0, 0, &[below]), cel(1, 0, &[above])])[0]
}

#[test]
fn blend_modes_follow_their_formulas() {
    fn hard_light(b: f64, s: f64) -> f64 {
        if s <= 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) }
    }
    fn soft_light(b: f64, s: f64) -> f64 {
        let d = if b <= 0.25 { 16.0 * b.powi(3) - 12.0 * b * b + 4.0 * b } else { b.sqrt() };
        if s <= 0.5 { b - (1.0 - 2.0 * s) * b * (1.0 - b) } else { b + (2.0 * s - 1.0) * (d - b) }
    }
    type Formula = fn(f64, f64) -> f64;
    let formulas: [(i32, Formula); 14] = [
        (1, |b, s| b * s),
        (2, |b, s| b + s - b * s),
        (3, |b, s| hard_light(s, b)),
        (4, f64::min),
        (5, f64::max),
        (6, |b, s| b / (1.0 - s)),
        (7, |b, s| 1.0 - (1.0 - b) / s),
        (8, hard_light),
        (9, soft_light),
        (10, |b, s| (b - s).abs()),
        (11, |b, s| b + s - 2.0 * b * s),
        (16, |b, s| b + s),
        (17, |b, s| b - s),
        (18, |b, s| b / s),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (mode, formula) in formulas {
        for _ in 0..40 {
            let (b, s) = (random.u8(1..255), random.u8(1..255));
            let expected = formula(f64::from(b) / 255.0, f64::from(s) / 255.0).clamp(0.0, 1.0) * 255.0;
            let got = blended(mode, [b, b, b, 255], [s, s, s, 255])[0];
            assert!((f64::from(got) - expected).abs() <= 1.01, "mode {mode}, {s} over {b}: {got}");
        }
        assert_eq!(blended(mode, NONE, G), G);
    }
    // Hue, saturation, colour and luminosity. The lower colour's luminosity is 110.
    let (below, above) = ([180, 80, 80, 255], [0, 0, 50, 255]);
    for (mode, expected) in [(12, [99, 99, 199]), (13, [145, 95, 95]), (14, [104, 104, 154]), (15, [18, 0, 0])] {
        let got = blended(mode, below, above);
        assert!(got.iter().zip(expected).all(|(got, expected)| got.abs_diff(expected) <= 1), "mode {mode}: {got:?}");
    }
}

#[test]
fn indices_follow_each_frames_palette_and_one_is_clear_except_in_a_background() {
    let (indices, link) = (any_cel(0, 0, 0, 0, &[&words(&[2, 1]), &[0, 1]]), any_cel(0, 0, 0, 1, &[&words(&[0])]));
    let sprite = |flags, colors| {
        frames(file(
            [2, 1],
            8,
            1,
            &[&[colors, layer(flags, 0, 0, 0, 255), indices.clone()], &[palette(0, &[B]), link.clone()]],
        ))
    };
    assert_eq!(sprite(VISIBLE, palette(0, &[R, G])), [[R, NONE], [B, NONE]]);
    assert_eq!(sprite(VISIBLE | 8, chunk(0x11, &[&[1, 0, 0, 2, 63, 0, 0, 0, 63, 0]])), [[R, G], [B, G]]);
    let grey = any_cel(0, 0, 0, 0, &[&words(&[1, 1]), &[90, 255]]);
    assert_eq!(frames(file([1, 1], 16, 1, &[&[plain_layer(), grey]])), [[[90, 90, 90, 255]]]);
}

#[test]
fn tiles_flip() {
    let cells = [0, 1, 1 | FLIP_X, 1 | FLIP_Y, 1 | FLIP_DIAGONAL, 1 | FLIP_DIAGONAL | FLIP_X, 7];
    let chunks = [tileset([R, G, B, W]), layer(VISIBLE, 2, 0, 0, 255), tilemap(0, &cells)];
    let top = [NONE, NONE, R, G, G, R, B, W, R, B, B, R, NONE, NONE];
    let bottom = [NONE, NONE, B, W, W, B, R, G, G, W, W, G, NONE, NONE];
    assert_eq!(frames(file([14, 2], 32, 1, &[&chunks]))[0], [top, bottom].concat());
}

#[test]
fn a_tileset_may_be_in_another_file() {
    let sprite = |bits, tileset: &[Chunk]| {
        &*file([2, 2], bits, 1, &[&[tileset, &[layer(VISIBLE, 2, 0, 0, 255), tilemap(0, &[1])]].concat()]).leak()
    };
    let linked = |bits, name, id| {
        let names = chunk(0x2008, &[&dwords(&[1, 0, 0, 5, 1, 0]), &string(name)]);
        let link = chunk(0x2023, &[&dwords(&[0, 5, 2]), &words(&[2, 2]), &[0; 16], &string(""), &dwords(&[5, id])]);
        let others = [("art/t.ase", sprite(32, &[tileset([R, G, B, W])])), ("junk.ase", b"junk")];
        SheetData::load(&Files::embedded(&[("a.ase", sprite(bits, &[names, link])), others[0], others[1]]), "a.ase")
    };
    let sheet = linked(32, r"Art\t.ase", 0).unwrap();
    assert_eq!(sheet.frames[0].picture.image.to_rgba(), [R, G, B, W].concat());
    for (bits, name, id, cause) in [
        (32, "gone.ase", 0, "gone.ase"),
        (32, "a.ase", 0, "includes itself"),
        (32, "junk.ase", 0, "not an Aseprite file"),
        (32, "art/t.ase", 3, "no tileset 3"),
        (8, "art/t.ase", 0, "colour mode"),
    ] {
        let error = linked(bits, name, id).unwrap_err();
        assert!(error.cause().contains(cause) && error.place().is_some() && error.file().ends_with("a.ase"), "{error}");
    }
}

fn with_everything() -> Vec<u8> {
    let keys = dwords(&[1, -1, 2, 3, 4, 1, 1, 1, 2, 5, 6, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let slice = chunk(0x2022, &[&dwords(&[2, 3, 0]), &string("đòn"), &keys]);
    let layers = [layer(VISIBLE, 1, 0, 1, 200), layer(VISIBLE, 2, 1, 0, 255), layer(VISIBLE, 0, 0, 12, 255)];
    let others = [palette(0, &[R]), tileset([R, G, B, W]), tilemap(1, &[1, 1 | FLIP_X]), cel(2, 1, &[G, B])];
    let first = [&layers[..], &others, &[tag("run", 1, 2, 3, 2), slice]].concat();
    file([4, 2], 32, 3, &[&first, &[any_cel(2, 1, 0, 1, &[&words(&[0])])], &[]])
}

#[test]
fn tags_durations_and_slices_are_read() {
    let sheet = load(with_everything()).unwrap();
    assert_eq!(sheet.frames.iter().flat_map(|frame| frame.milliseconds).collect::<Vec<_>>(), [100, 101, 102]);
    let (tag, track) = (&sheet.tags[0], &sheet.slices[0]);
    assert_eq!((&*tag.name, &tag.frames), ("run", &TagFrames::Run(1..3)));
    assert_eq!((tag.reverse, tag.ping_pong, tag.passes), (true, true, 2));
    assert_eq!((&*track.name, track.at(0), track.at(2)), ("đòn", None, None));
    let slice = track.at(1).unwrap();
    assert_eq!((slice.bounds, slice.center), (irect(-1, 2, 3, 4), Some(irect(1, 1, 1, 2))));
    assert_eq!(slice.pivot, Some(ivec2(5, 6)));
}

#[test]
fn bad_files_give_the_place_and_the_cause() {
    let with = |chunks: &[Chunk]| file([2, 1], 32, 1, &[&[&[plain_layer()], chunks].concat()]);
    let declaring = |size: [i32; 2], bytes| with(&[any_cel(0, 0, 0, 2, &[&words(&size), &deflated(&vec![0; bytes])])]);
    let nested: Vec<_> = (0..100).map(|depth| layer(VISIBLE, 1, depth, 0, 255)).collect();
    for (file, cause) in [
        (with_everything()[..300].to_vec(), "ends too soon"),
        (declaring([2, 1], 1 << 20), "inflate past"),
        (declaring([2, 1], 4), "end before"),
        (declaring([9000, 9000], 4), "end before"),
        (declaring([65_535, 65_535], 4), "limit"),
        (file([65_535, 65_535], 32, 1, &[&[]]), "65535x65535"),
        (file([16_000, 16_000], 32, 1, &[&[], &[], &[]]), "limit"),
        (with(&[any_cel(0, 0, 0, 1, &[&words(&[0])])]), "linked"),
        (with(&[cel(5, 0, &[R])]), "layer 5"),
        (with(&[tilemap(0, &[1])]), "no tileset"),
        (with(&nested), "deep"),
    ] {
        let error = load(file).unwrap_err();
        assert!(error.cause().contains(cause) && error.place().is_some() && error.file().ends_with("a.ase"), "{error}");
    }
}

#[test]
fn a_damaged_file_loads_or_is_an_error() {
    let (loaded, refused): (Vec<_>, Vec<_>) =
        mutants::of(&with_everything(), 4000).map(|file| load(file).map(drop)).partition(Result::is_ok);
    assert!(loaded.len() > 100 && refused.len() > 100);
}

#[test]
fn long_rows_blend_as_single_pixels_do() {
    use backbuffer_draw::pixel::multiply;
    let mut random = fastrand::Rng::with_seed(5);
    let mut colors = || -> Vec<Rgba> {
        (0..45).map(|_| [(); 4].map(|()| [0, 255, random.u8(..), random.u8(..)][random.usize(..4)])).collect()
    };
    let blended = |mode, below: &[Rgba], above: &[Rgba]| {
        row(
            below.len() as i32,
            1,
            &[plain_layer(), layer(VISIBLE, 0, 0, mode, 200), cel(0, 0, below), cel(1, 0, above)],
        )
    };
    for mode in 0..19 {
        let (below, above) = (colors(), colors());
        let alone: Vec<_> = (0..45).flat_map(|at| blended(mode, &below[at..=at], &above[at..=at])).collect();
        assert_eq!(blended(mode, &below, &above), alone, "mode {mode}");
    }
    let over = |(below, above): (&Rgba, &Rgba)| {
        let alpha = multiply(above[3], 200);
        let total = !multiply(!below[3], !alpha);
        let step = |n: usize| (i32::from(above[n]) - i32::from(below[n])) * i32::from(alpha) / i32::from(total.max(1));
        std::array::from_fn(|n| if n == 3 { total } else { (i32::from(below[n]) + step(n)) as u8 })
    };
    for _ in 0..50 {
        let (below, above) = (colors(), colors());
        let expected: Vec<Rgba> = below.iter().zip(&above).map(over).collect();
        assert_eq!(blended(0, &below, &above), row(45, 1, &[plain_layer(), cel(0, 0, &expected)]));
    }
}
