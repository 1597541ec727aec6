use backbuffer_assets::map::Shape;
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
fn an_instance_overrides_its_template_which_overrides_its_tile() {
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
