use backbuffer_geom::{Time, Vec2, irect, rect, vec2};
use backbuffer_kit::prelude::*;

use crate::{layer, map};

fn level() -> Map {
    let objects = "<objectgroup name='Spawns' visible='0' offsety='100'>
        <object id='1' name='hero' x='5' y='6'><point/></object>
        <object id='2' type='foe' x='10' y='0' width='4' height='8'/><object id='3' type='foe' gid='1' x='20' y='0'/>
       </objectgroup><objectgroup name='Empty'/>
       <objectgroup name='Ramps'><object id='9'><polygon points='0,0 8,0 8,-8'/></object></objectgroup>";
    let walls = "<objectgroup><object x='50' y='0' width='10' height='2' rotation='90'/>
        <object x='70' y='0'><polyline points='0,0 10,0 10,5'/></object></objectgroup>";
    let group =
        format!("<group name='Solid' offsetx='1'>{}{walls}</group>", layer("name='Ground' visible='0'", "0,0,2,1"));
    map("width='2' height='2'", &(group + objects))
}

#[test]
fn spawn_points_come_from_names_classes_and_hidden_layers() {
    let map = level();
    assert_eq!(map.spawn("hero").unwrap(), vec2(5.0, 106.0));
    assert_eq!(map.spawns("foe").unwrap(), [vec2(12.0, 108.0), vec2(21.0, 100.0)]);
    assert_eq!(map.spawns("Ground").unwrap(), [vec2(2.0, 4.0), vec2(4.0, 4.0)]);
    assert_eq!(map.objects("Spawns").unwrap().iter().map(|object| object.id).collect::<Vec<_>>(), [1, 2, 3]);
    assert!(map.spawns("Empty").unwrap().is_empty() && map.spawn("Empty").is_err());
}

#[test]
fn solids_come_from_hidden_tiles_rectangles_and_lines() {
    let solids = level().solids("Solid").unwrap();
    for (x, lands_at) in [(2.0, 2.0), (5.4, 2.0), (5.6, 50.0), (50.0, 0.0), (52.0, 50.0), (75.0, 0.0)] {
        let mut body = Body::new(vec2(x, -14.0), Vec2::ONE);
        body.velocity.y = 4096.0;
        body.slide(&solids, Time::start(64).next());
        assert_eq!(body.feet().y, lands_at, "at {x}");
    }
    assert!(!level().solids("Ground").unwrap().overlaps(rect(40.0, -5.0, 100.0, 50.0)));
}

#[test]
fn cells_are_found_by_world_position() {
    let map = level();
    let cell = |x, y| map.cell_at(map.layer("Ground").unwrap(), vec2(x, y));
    assert_eq!(
        [cell(0.9, 3.0), cell(1.0, 3.0), cell(3.0, 2.0), cell(3.0, 4.0), cell(-1e30, 1e30)].map(|cell| cell.tile()),
        [0, 2, 1, 0, 0]
    );
    assert_eq!(map.tile_picture(cell(1.0, 3.0)).unwrap().source, irect(2, 0, 2, 2));
    assert_eq!(map.bounds(), rect(0.0, 0.0, 4.0, 4.0));
}

#[test]
fn unknown_names_and_shapes_that_cannot_be_solid_are_errors() {
    let map = level();
    for (error, expected) in [
        (
            map.solids("ground").unwrap_err(),
            "\"Empty\", \"Ground\", \"Ramps\", \"Solid\", \"Spawns\", \"foe\", \"hero\"",
        ),
        (map.layer("hero").unwrap_err(), "its layers are: \"Empty\""),
        (map.solids("Ramps").unwrap_err(), "layer \"Ramps\", object 9"),
    ] {
        assert!(error.to_string().contains("m.tmx") && error.to_string().contains(expected), "{error}");
    }
}
