//! Pictures here are worked out from the formats' definitions, not taken from the product.

use backbuffer_draw::{Argb, Image};
use backbuffer_geom::{Rect, irect, ivec2, rect, vec2};
use backbuffer_kit::prelude::*;

use crate::{drawn, layer, letters, map, saved_map};

fn exported(map: &Map) -> Image {
    let area = map.picture_rect();
    drawn(area.w as u32, area.h as u32, |canvas| {
        canvas.translate(-area.min().as_vec2());
        canvas.map(map).as_exported();
    })
}

#[test]
fn each_orientation_places_and_orders_its_tiles() {
    for (attributes, expected) in [
        ("orientation='isometric'", ".rr. gggg grrg .rr."),
        ("orientation='staggered' staggerindex='even'", ".rrgg ggrrg ggrr."),
        ("orientation='staggered' staggeraxis='x'", "rr. rgg ggg grr .rr"),
        ("orientation='hexagonal' staggeraxis='x' hexsidelength='2'", "rr.. rrgg gggg ggrr ..rr"),
        // A tile stands on the bottom left corner of its skewed cell.
        ("orientation='oblique' skewx='1'", ".rrgg. .rrgg. ..ggrr ..ggrr"),
        ("orientation='oblique' skewx='-1'", ".rrgg. .rrgg. ggrr.. ggrr.."),
        ("orientation='oblique' skewy='1'", "rr.. rrgg gggg ggrr ..rr ...."),
        ("orientation='oblique' skewx='1' skewy='1'", ".rr... .rrgg. ..ggg. ..ggrr ....rr ......"),
        ("orientation='oblique' skewx='-1' skewy='-1'", "...... ...gg. .rrgg. .rrr.. ggrr.. gg...."),
    ] {
        let map = map(&format!("width='2' height='2' {attributes}"), &layer("", "1,2,2,1"));
        assert_eq!(letters(&exported(&map)), expected, "{attributes}");
    }
}

#[test]
fn a_hexagonal_map_turns_tiles_and_tile_objects_by_sixths() {
    let gid = 3 | 3u32 << 28;
    let body =
        layer("", &format!("{gid},0")) + &format!("<objectgroup><object gid='{gid}' x='2' y='2'/></objectgroup>");
    assert_eq!(letters(&exported(&map("orientation='hexagonal' width='2' height='1'", &body))), "wbwb grgr");
}

#[test]
fn a_chunk_that_starts_on_an_odd_row_keeps_the_maps_stagger() {
    let chunk = "<chunk x='-1' y='-3' width='1' height='2'>1,2</chunk>";
    let map = map("orientation='staggered' infinite='1'", &layer("name='L' offsetx='10'", chunk));
    let picture = drawn(3, 3, |canvas| {
        canvas.translate(vec2(-8.0, 3.0));
        canvas.map(&map);
    });
    let ground = map.layer("L").unwrap();
    assert_eq!((&*letters(&picture), map.grid(ground).center(ivec2(-1, -3))), (".rr ggr gg.", vec2(10.0, -2.0)));
    assert_eq!([vec2(10.0, -2.0), vec2(9.0, -1.0)].map(|point| map.cell_at(ground, point).tile()), [1, 2]);
}

#[test]
fn a_transposed_tile_that_keeps_its_aspect_stays_in_the_middle_of_its_cell() {
    let (mut assets, folder) = saved_map("", "");
    let tileset = "<tileset firstgid='1' tilerendersize='grid' fillmode='preserve-aspect-fit'>
        <tile id='0' width='3' height='1'><image source='tall.png'/></tile></tileset>";
    let cells = layer("", &format!("1,{}", 1 | 1 << 29));
    let tmx = format!("<map width='2' height='1' tilewidth='3' tileheight='3'>{tileset}{cells}</map>");
    std::fs::write(folder.path().join("m.tmx"), tmx).unwrap();
    assert_eq!(letters(&exported(&assets.load("m.tmx").unwrap())), "....w. www.w. ....w.");
}

#[test]
fn every_kind_of_layer_takes_every_blend_mode() {
    // White tiles tinted to 0.2 and 0.8, over 0.6.
    let modes: [(&str, [f32; 2]); 13] = [
        ("normal", [0.2, 0.8]),
        ("add", [0.8, 1.0]),
        ("multiply", [0.12, 0.48]),
        ("screen", [0.68, 0.92]),
        ("overlay", [0.36, 0.84]),
        ("darken", [0.2, 0.6]),
        ("lighten", [0.6, 0.8]),
        ("color-dodge", [0.75, 1.0]),
        ("color-burn", [0.0, 0.5]),
        ("hard-light", [0.24, 0.84]),
        ("soft-light", [0.456, 0.7048]),
        ("difference", [0.4, 0.2]),
        ("exclusion", [0.56, 0.44]),
    ];
    for (mode, expected) in modes {
        let style = format!("mode='{mode}' tintcolor='#33cc00'");
        for body in [
            layer(&style, "3"),
            format!("<group {style}>{}</group>", layer("", "3")),
            format!("<objectgroup {style}><object gid='3' y='2'/></objectgroup>"),
            format!("<imagelayer {style} offsety='1'><image source='tall.png'/></imagelayer>"),
        ] {
            let map = map("width='1' height='1' backgroundcolor='#999999'", &body);
            let [_, red, green, _] = drawn(2, 2, |canvas| drop(canvas.map(&map))).pixel(1, 1).unwrap().0.to_be_bytes();
            let off =
                [red, green].into_iter().zip(expected).any(|(got, want)| (f32::from(got) - want * 255.0).abs() > 1.0);
            assert!(!off, "{body}: {red}, {green}");
        }
    }
}

#[test]
fn a_tint_colours_translucent_pixels_as_tiled_does() {
    let tileset = "<tileset firstgid='9'><tile id='0'><image source='shade.png'/></tile></tileset>";
    let (mut assets, folder) =
        saved_map("width='1' height='1'", &(tileset.to_owned() + &layer("tintcolor='#ff0000'", "9")));
    let shade = Image::from_fn(2, 2, |_, _| Argb(0x8000_0000)).unwrap();
    backbuffer_assets::save_png(&shade, folder.path().join("shade.png")).unwrap();
    let pixel = exported(&assets.load("m.tmx").unwrap()).pixel(0, 0).unwrap().0;
    assert!([0x807f_0000, 0x8080_0000].contains(&pixel), "{pixel:x}");
}

#[test]
fn text_objects_are_drawn_wrapped_and_aligned_unless_left_out() {
    let text = "<text color='#ff0000' wrap='1' halign='right' valign='bottom'>HH HH</text>";
    let map = map(
        "width='30' height='30'",
        &format!("<objectgroup><object x='10' width='30' height='60'>{text}</object></objectgroup>"),
    );
    let picture = drawn(60, 60, |canvas| drop(canvas.map(&map)));
    let red = (0..3600).map(|n| ivec2(n % 60, n / 60)).filter(|at| picture.pixel(at.x, at.y) == Some(crate::RED));
    let inked = red.map(|at| Rect::new(at.as_vec2(), vec2(1.0, 1.0))).reduce(Rect::union).unwrap();
    assert!(inked.x == 24.0 && inked.right() <= 40.0 && inked.h > 28.0 && inked.bottom() > 56.0, "{inked:?}");
    assert!(!letters(&exported(&map)).contains('r'));
}

#[test]
fn a_world_draws_its_maps_in_their_places() {
    let (mut assets, folder) = saved_map("width='1' height='1' backgroundcolor='#0000ff'", &layer("name='L'", "1"));
    let maps = r#"{"maps": [{"fileName": "m.tmx", "x": -3, "y": 0}, {"fileName": "m.tmx", "x": 0, "y": 1}]}"#;
    std::fs::write(folder.path().join("a.world"), maps).unwrap();
    let mut world: World = assets.load("a.world").unwrap();
    assert_eq!((world.picture_rect(), world.bounds()), (irect(-3, 0, 5, 3), rect(-3.0, 0.0, 5.0, 3.0)));
    assert_eq!([vec2(1.0, 2.0), vec2(-0.5, 0.5)].map(|point| world.map_at(point)), [Some(1), None]);
    let second = world.map_mut(1).unwrap();
    second.set_visible(second.layer("L").unwrap(), false);
    let picture = drawn(5, 3, |canvas| {
        canvas.translate(vec2(3.0, 0.0));
        canvas.world(&world);
    });
    assert_eq!(letters(&picture), "rr... rr.bb ...bb");
}
