use backbuffer_geom::{Time, Vec2, irect, rect, vec2};
use backbuffer_kit::prelude::*;

use crate::{layer, map, saved_map};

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
    assert_eq!([1, 0].map(|id| Some(&*map.object(id)?.name)), [Some("hero"), None]);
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
fn unknown_names_are_errors_that_list_the_known_ones() {
    let map = level();
    for (error, expected) in [
        (
            map.solids("ground").unwrap_err(),
            "\"Empty\", \"Ground\", \"Ramps\", \"Solid\", \"Spawns\", \"foe\", \"hero\"",
        ),
        (map.layer("hero").unwrap_err(), "its layers are: \"Empty\""),
    ] {
        assert!(error.to_string().contains("m.tmx") && error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn every_shape_is_solid_where_the_editor_shows_it() {
    // The last two columns are points inside and outside.
    type Points = &'static [(f32, f32)];
    let shapes: [(&str, Points, Points); 9] = [
        ("><polygon points='0,0 40,20 40,0 0,20'/>", &[(5.0, 10.0), (35.0, 10.0)], &[(20.0, 3.0), (20.0, 17.0)]),
        ("><polygon points='0,0 9,0 9,20 30,20 30,29 0,29'/>", &[(8.8, 1.0), (29.8, 20.2)], &[(9.2, 19.8)]),
        ("width='30'>", &[(15.0, 0.0)], &[(15.0, 1.0)]),
        ("width='30' height='9'><text>Floor</text>", &[], &[(5.0, 5.0)]),
        ("><polygon points='0,0 40,0 40,-40'/>", &[(21.0, -19.5), (39.0, -1.0)], &[(19.0, -20.5)]),
        ("><polyline points='0,0 40,20'/>", &[(21.0, 10.5)], &[(21.0, 8.5), (21.0, 12.5)]),
        ("width='40' height='20'><ellipse/>", &[(1.0, 10.0), (20.0, 19.5)], &[(10.0, 0.5), (41.0, 10.0)]),
        ("width='40' height='20' rotation='90'><capsule/>", &[(-0.5, 10.0), (-10.0, 39.0)], &[(-1.0, 1.0)]),
        ("width='20' height='20' rotation='45'>", &[(0.0, 27.0), (-12.0, 14.0)], &[(10.0, 2.0)]),
    ];
    for (shape, inside, outside) in shapes {
        let body = format!("<objectgroup name='Walls'><object id='7' x='100' y='50' {shape}</object></objectgroup>");
        let (mut assets, _folder) = saved_map("width='2' height='2'", &body);
        let solids = assets.load::<Map>("m.tmx").unwrap().solids("Walls").unwrap();
        let solid = |&(x, y): &(f32, f32)| solids.overlaps(rect(100.0 + x, 50.0 + y, 0.0, 0.0).grown(0.1));
        assert!(inside.iter().all(solid) && !outside.iter().any(solid), "{shape}");
        assert!(assets.files().take_warnings().is_empty(), "{shape}");
    }
}
