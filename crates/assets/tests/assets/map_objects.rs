use backbuffer_assets::map::{Object, Shape, Tileset};
use backbuffer_draw::Cell;
use backbuffer_geom::{rect, vec2};

use crate::samples::*;

#[test]
fn objects_are_in_the_world_with_offsets_rotation_and_alignment_applied() {
    let map = load(TMX);
    let [door, point, polygon, coin, _, text] = objects(&map, 2) else { panic!() };
    assert_eq!((&*door.name, &*door.class, door.bounds()), ("door", "exit", rect(5.0, 102.0, 6.0, 4.0)));
    assert_eq!((&point.shape, point.feet()), (&Shape::Point, vec2(13.0, 104.0)));
    assert_eq!(polygon.corners(), [vec2(11.0, 101.0), vec2(15.0, 98.5), vec2(15.0, 104.0)]);
    assert_eq!((coin.rect, coin.feet()), (rect(26.0, 122.0, 8.0, 8.0), vec2(30.0, 130.0)));
    assert!(matches!(&text.shape, Shape::Text(text) if text.words == "Hi" && text.wrap) && !text.visible);
}

#[test]
fn template_tile_and_instance_data_are_merged() {
    let map = load(TMX);
    let gold = &objects(&map, 2)[4];
    assert_eq!((gold.id, &*gold.name, &*gold.class), (5, "gold", "coin"));
    assert_eq!((&gold.shape, gold.rect), (&Shape::Tile(Cell(0x8000_0002)), rect(42.0, 134.0, 16.0, 16.0)));
    let properties = &gold.properties;
    assert_eq!(
        (properties.text("owner"), properties.int("worth"), properties.bool("shiny")),
        (Some("me"), Some(50), Some(true))
    );
}

#[test]
fn a_template_brings_a_tileset_that_the_map_lacks() {
    let template = br#"{"type": "template", "tileset": {"firstgid": 1, "source": "other.tsj"}, "object": {"gid": 4}}"#;
    let body = "<objectgroup><object template='../art/a.tj'/><object template='../art/./a.tj'/></objectgroup>";
    let others = [("art/a.tj", &template[..]), ("art/other.tsj", TSJ.as_bytes())];
    let map = load_among(tmx("width='1' height='1'", body), &others).0.unwrap();
    assert_eq!((map.tilesets.len(), &objects(&map, 0)[1].shape), (2, &Shape::Tile(Cell(8))));
    assert_eq!(map.tiles.art(Cell(8), 0).unwrap().region.source.y, 10);
}

#[test]
fn objects_of_isometric_and_oblique_maps_are_projected_but_their_pictures_stay_upright() {
    let body = "<tileset firstgid='9'><tile id='0'><image source='../art/t.png'/></tile></tileset>
        <objectgroup offsety='100'><object x='8' y='0' width='8' height='16'/><object gid='9' x='8' y='8' width='6' height='4'/>
        <object x='0' y='8' rotation='90'><polyline points='0,0 8,0'/></object></objectgroup>";
    let points = |points: &[(i16, i16)]| points.iter().map(|&(x, y)| vec2(x.into(), y.into())).collect::<Vec<_>>();
    let wide = |attributes| load(tmx(attributes, body).replacen("tilewidth='8'", "tilewidth='16'", 1));
    let map = wide("orientation='isometric' width='2' height='3'");
    let [area, tile, line] = objects(&map, 0) else { panic!() };
    assert_eq!(area.corners(), points(&[(32, 104), (40, 108), (24, 116), (16, 112)]));
    assert_eq!((tile.bounds(), line.corners()), (rect(21.0, 104.0, 6.0, 4.0), points(&[(16, 104), (12, 112)])));
    let map = wide("orientation='oblique' skewx='4' skewy='2' width='2' height='3'");
    let [area, tile, _] = objects(&map, 0) else { panic!() };
    assert_eq!(area.corners(), points(&[(8, 101), (16, 102), (24, 118), (16, 117)]));
    assert_eq!(tile.bounds(), rect(12.0, 105.0, 6.0, 4.0));
}

#[test]
fn what_an_object_cannot_have_is_reported_with_its_file_and_id() {
    let with = |object: &str, template: &str| {
        let map = tmx("width='1' height='1'", &format!("<objectgroup><object id='12' {object}</object></objectgroup>"));
        let (map, warnings) = load_among(map, &[("maps/a.tx", template.as_bytes())]);
        map.err().unwrap_or_else(|| warnings[0].clone()).to_string()
    };
    for (message, cause) in [
        (with("><star/>", ""), "`star` is unknown"),
        (with("gid='77'>", ""), "tile number 77"),
        (with("><polygon points='1'/>", ""), "`points` is \"1\""),
        (with("><properties><property name='p' type='matrix'/></properties>", ""), "\"matrix\""),
        (with("template='a.tx'>", "<template><object width='wide'/></template>"), "a.tx, line 1, object: `width`"),
    ] {
        assert!(message.contains("m.tmx, line 2, object 12") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_text_object_keeps_its_style() {
    let text =
        "<text fontfamily='Serif' pixelsize='9' color='#00ff00' bold='1' halign='right' valign='center'>a\nb</text>";
    let map = load(tmx("width='1' height='1'", &format!("<objectgroup><object>{text}</object></objectgroup>")));
    let Shape::Text(text) = &objects(&map, 0)[0].shape else { panic!() };
    assert_eq!((&*text.words, &*text.font, text.size, text.anchor), ("a\nb", "Serif", 9.0, vec2(1.0, 0.5)));
    assert_eq!((text.color.g, text.bold, text.italic), (1.0, true, false));
}

#[test]
fn a_tile_object_with_no_size_has_the_size_that_tiled_gives_it() {
    let size = |tileset: &str| {
        let layers = r#""layers": [{"type": "objectgroup", "objects": [{"gid": 1, "width": 0, "height": 0}]}]"#;
        let sizes = r#""width": 1, "height": 1, "tilewidth": 8, "tileheight": 8"#;
        let (map, warnings) =
            load_among(format!(r#"{{"type": "map", {sizes}, {layers}, "tilesets": [{tileset}]}}"#), &[]);
        (objects(&map.unwrap(), 0)[0].rect.w, warnings.len())
    };
    assert_eq!(size(r#"{"source": "../art/t.tsx"}"#), (8.0, 0));
    assert_eq!(size(r#"{"image": "../art/t.png", "tilewidth": 8, "tileheight": 8}"#), (0.0, 1));
}

#[test]
fn collision_shapes_follow_their_templates_and_an_isometric_tilesets_grid() {
    let tileset =
        TSX.replace("<tileoffset", "<grid orientation='isometric' width='8' height='4'/><tileoffset").replace(
            r#"<object id="1" x="1" y="2" width="3" height="4"/>"#,
            "<object template='box.tx' width='4' height='4'/><object id='2' template='lost.tx'/>",
        );
    let template = b"<template><tileset source='u.tsx'/><object name='gold' gid='1'/></template>";
    let (map, warnings) =
        load_among(TMX, &[("art/t.tsx", tileset.as_bytes()), ("art/box.tx", template), ("art/u.tsx", b"<tileset/>")]);
    let map = map.unwrap();
    let [shape] = &map.tile(2).unwrap().shapes[..] else { panic!() };
    assert_eq!(shape.corners(), [vec2(4.0, 4.0), vec2(8.0, 6.0), vec2(4.0, 8.0), vec2(0.0, 6.0)]);
    assert!(shape.name == "gold" && warnings.len() == 1 && warnings[0].to_string().contains("object 2"));
}

#[test]
fn a_tileset_and_a_template_load_alone() {
    let art = [("t.png", &*sheet().leak()), ("t.tsx", TSX.as_bytes()), ("gold.tx", TX.as_bytes())];
    let files = backbuffer_assets::Files::embedded(&art);
    assert_eq!(Tileset::load(&files, "t.tsx").unwrap().end_number(), 5);
    let gold = Object::load_template(&files, "gold.tx").unwrap();
    assert_eq!((&*gold.class, gold.properties.int("worth"), gold.rect.w), ("coin", Some(50), 16.0));
}

#[test]
fn thousands_of_objects_keep_their_order_and_their_lines() {
    let map_with = |changed: &[(u32, &str)]| {
        let object = |id: u32| {
            let rest = match (changed.iter().find(|it| it.0 == id), id % 700) {
                (Some((_, rest)), _) => rest,
                (_, 0) => "template='../art/gold.tx'/>",
                (_, 1..350) => "gid='2'/>",
                _ => "><properties><property name='a' value='b'/></properties></object>",
            };
            format!("  <object id='{id}' x='{id}' {rest}\n")
        };
        tmx(
            "width='1' height='1'",
            &format!("<objectgroup>\n{}</objectgroup>", (1..=5000).map(object).collect::<String>()),
        )
    };
    let map = load(map_with(&[]));
    assert_eq!(objects(&map, 0).len(), 5000);
    for (object, id) in objects(&map, 0).iter().zip(1..) {
        let found = (object.id, object.position.x, object.name == "gold", object.properties.text("a").is_some());
        assert_eq!(found, (id, id as f32, id % 700 == 0, id % 700 >= 350));
    }

    let (map, warnings) = load_among(map_with(&[(1234, "gid='99'/>"), (4321, "><blob/></object>")]), &[]);
    let places: Vec<_> = warnings.iter().flat_map(|warning| warning.place()).collect();
    assert_eq!((map.is_ok(), &places[..]), (true, &["line 1236, object 1234", "line 4323, object 4321"][..]));
    for flaw in ["y='low'/>", "y=3/>", "><point></object>", "><text>&what;</text></object>"] {
        let error = load_among(map_with(&[(2222, flaw), (4000, flaw)]), &[]).0.unwrap_err();
        assert!(error.place().unwrap().starts_with("line 2224"), "{error}");
    }
}
