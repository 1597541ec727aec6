//! Solids, one-way platforms and sensors from Tiled maps.

use backbuffer_collide::Touched;
use backbuffer_draw::Cell;
use backbuffer_geom::{IVec2, Rect, Time, Vec2, ivec2, rect, vec2};
use backbuffer_kit::prelude::*;

use crate::{layer, saved_map};

const RAMP: &str = "<objectgroup><object><polygon points='0,16 16,0 16,16'/></object></objectgroup>";

fn marks(marks: &[(&str, bool)]) -> String {
    let mark = |(name, truth): &(&str, bool)| format!("<property name='{name}' type='bool' value='{truth}'/>");
    format!("<properties>{}</properties>", marks.iter().map(mark).collect::<String>())
}

/// A map of 16-pixel cells. `tiles` describes some of a sheet of 256.
fn level(attributes: &str, tiles: &str, body: &str) -> Map {
    level_of(256, 16, attributes, tiles, body)
}

fn level_of(sheet: u32, tile: u32, attributes: &str, tiles: &str, body: &str) -> Map {
    let (mut assets, folder) = saved_map("", "");
    let picture = backbuffer_draw::Image::new(sheet, sheet).unwrap();
    backbuffer_assets::save_png(&picture, folder.path().join("t.png")).unwrap();
    let tileset = format!("<tileset firstgid='1' tilewidth='{tile}' tileheight='{tile}'><image source='t.png'/>");
    let tmx = format!("<map tilewidth='16' tileheight='16' {attributes}>{tileset}{tiles}</tileset>{body}</map>");
    std::fs::write(folder.path().join("m.tmx"), tmx).unwrap();
    assets.load("m.tmx").unwrap()
}

pub fn is_solid(solids: &Solids, point: Vec2) -> bool {
    solids.overlaps(Rect::from_center(point, Vec2::splat(0.02)))
}

pub fn below(solids: &Solids, point: Vec2, reach: f32) -> Option<Touched> {
    solids.cast_ray(Ray::between(point, point + Vec2::Y * reach)).map(|hit| hit.0)
}

/// The first row of cells: `#` is solid, `-` one-way, `~` a sensor and `.` nothing.
pub fn roles(solids: &Solids, columns: u32, side: f32) -> String {
    let role = |column| match vec2(column as f32 + 0.5, 0.5) * side {
        at if is_solid(solids, at) => '#',
        at if below(solids, at - Vec2::Y * side, side).is_some() => '-',
        at if !solids.sensors_in(Rect::from_center(at, Vec2::splat(0.02))).is_empty() => '~',
        _ => '.',
    };
    (0..columns).map(role).collect()
}

/// Walks right for a second, on the ground on every tick, and gives the least height reached.
pub fn walk(solids: &Solids, mut body: Body, speed: f32) -> (Body, f32) {
    let (mut time, mut top) = (Time::start(60), f32::MAX);
    for _ in 0..60 {
        time = time.next();
        body.velocity = vec2(speed, body.velocity.y + 900.0 * time.dt);
        body.slide(solids, time);
        assert!(body.contacts().ground, "at {}", body.feet());
        top = top.min(body.feet().y);
    }
    (body, top)
}

#[test]
fn a_body_walks_over_a_hill_of_tiles_of_a_polygon_or_of_a_polyline() {
    let tiles = layer("name='L'", &format!("0,0,2,1,{},0,0,1,1,1,1,1,1,1", 2u32 | 1 << 31));
    let object = |kind, rest| {
        format!(
            "<objectgroup name='L'><object><{kind} points='0,16 32,16 48,0 64,0 80,16 112,16{rest}'/></object></objectgroup>"
        )
    };
    for body in [tiles, object("polygon", " 112,32 0,32"), object("polyline", "")] {
        let solids = level("width='7' height='2'", &format!("<tile id='1'>{RAMP}</tile>"), &body).solids("L").unwrap();
        let (hero, top) = walk(&solids, Body::new(vec2(10.0, 16.0), vec2(10.0, 14.0)), 90.0);
        assert!(top.abs() < 0.01 && hero.feet().distance(vec2(100.0, 16.0)) < 0.01, "{top} {} {body}", hero.feet());
    }
}

#[test]
fn a_slope_holds_in_all_eight_orientations_whether_the_editor_or_the_game_gives_it() {
    let tiles = "<tile id='0'><objectgroup><object><polygon points='0,16 16,8 16,16'/></object></objectgroup></tile>
                 <tile id='1' type='ramp'/>";
    for (flips, tile) in (0..8u32).flat_map(|flips| [(flips, 1), (flips, 2)]) {
        let gid = tile | flips << 29;
        let object = format!("<objectgroup name='L'><object gid='{gid}' y='16' width='16' height='16'/></objectgroup>");
        for body in [layer("name='L'", &gid.to_string()), object] {
            let map = level("width='1' height='1'", tiles, &body);
            let solids =
                map.collision().solid("L").shape("ramp", [(0.0, 1.0), (1.0, 0.5), (1.0, 1.0)]).build().unwrap();
            for point in (0..256).map(|n| ivec2(n % 16, n / 16).as_vec2() + 0.5) {
                // Tiled transposes first, so undoing that comes last.
                let [x, y] =
                    [(point.x, 4), (point.y, 2)].map(|(at, bit)| if flips & bit != 0 { 16.0 - at } else { at });
                let (x, y) = if flips & 1 != 0 { (y, x) } else { (x, y) };
                assert_eq!(is_solid(&solids, point), y > 16.0 - x / 2.0, "{point} of {body}");
            }
        }
    }
}

#[test]
fn the_nearest_word_says_what_is_solid_one_way_or_a_sensor() {
    let shape =
        format!("<objectgroup><object width='16' height='16'>{}</object></objectgroup>", marks(&[("sensor", true)]));
    let tiles = [
        String::new(),
        marks(&[("one_way", true)]),
        marks(&[("Sensor", true)]),
        marks(&[("solid", false)]),
        marks(&[("one_way", false)]),
        marks(&[("solid", true)]) + &shape,
        "<properties><property name='solid' value='true'/></properties>".into(),
    ];
    let tiles: String =
        (0..).zip(tiles).map(|(id, tile)| format!("<tile id='{id}' type='t{id}'>{tile}</tile>")).collect();
    let cells = layer("name='L'", "1,2,3,4,5,6,7");
    let objects =
        (1..8).map(|gid| format!("<object gid='{gid}' x='{}' y='16' width='16' height='16'/>", gid * 16 - 16));
    for things in [cells, format!("<objectgroup name='L'>{}</objectgroup>", objects.collect::<String>())] {
        let in_group =
            |said| level("width='7' height='1'", &tiles, &format!("<group name='G'>{}{things}</group>", marks(said)));
        let (map, planks) = (in_group(&[]), in_group(&[("one_way", true)]));
        for (collision, expected) in [
            (map.collision().solid("L"), "#-~.#~#"),
            (map.collision().one_way("G"), "--~.#~#"),
            (map.collision().sensor("L"), "~-~~~~#"),
            (map.collision().marked(), ".-~..~#"),
            (map.collision().one_way("t0").sensor("t1"), "-~....."),
            (map.collision().sensor("t0").except("t6").solid("L"), "~-~.#~."),
            (map.collision().sensor("G").solid("t0"), "#-~~~~#"),
            (map.collision().sensor("t0").one_way("t0"), "-......"),
            (planks.collision().solid("G"), "--~.#~#"),
            (planks.collision().marked(), "--~.#~#"),
        ] {
            assert_eq!(roles(&collision.build().unwrap(), 7, 16.0), expected, "{things}");
        }
        let misspelt = map.collision().solid("L").shape("rump", [Vec2::ZERO]).build().unwrap_err().to_string();
        assert!(misspelt.contains("\"rump\"") && misspelt.contains("\"t0\""), "{misspelt}");
    }
}

#[test]
fn hits_and_sensor_events_say_what_was_met_with_its_merged_properties() {
    #[derive(serde::Deserialize, Debug, PartialEq)]
    struct Surface {
        a: u32,
        b: u32,
        c: u32,
        d: u32,
    }
    let numbers = |names: &str, value: u32| {
        let number = |name| format!("<property name='{name}' type='int' value='{value}'/>");
        format!("<properties>{}</properties>", names.chars().map(number).collect::<String>())
    };
    let shape = format!("<objectgroup><object width='16' height='16'>{}</object></objectgroup>", numbers("a", 1));
    let tile = format!("<tile id='1' type='ice'>{}{shape}</tile>", numbers("ab", 2));
    let ground = layer("name='Ground'", "0,0,0,2").replace("<data", &(numbers("abc", 3) + "<data"));
    let door = format!(
        "<object id='7' name='north' type='door' x='16' y='-40' width='16' height='8'>{}</object>",
        numbers("ab", 5)
    );
    let body =
        format!("<group>{}{ground}<objectgroup name='Triggers'>{door}</objectgroup></group>", numbers("abcd", 4));
    let map = level("width='2' height='2'", &tile, &body);
    let solids = map.collision().solid("Ground").sensor("Triggers").build().unwrap();
    let mut hero = Body::new(vec2(24.0, -100.0), vec2(4.0, 4.0));
    hero.velocity.y = 100_000.0;
    hero.slide(&solids, Time::start(60).next());

    let (floor, trigger) = (&hero.hits()[0].what, &hero.sensed()[0].what);
    let [ice, door] = [floor, trigger].map(|what| what.label.get::<MapPiece>().unwrap());
    assert_eq!((floor.label.name(), floor.cell, ice.tile, ice.object), ("ice", Some(ivec2(1, 1)), Cell(2), None));
    assert_eq!((ice.layer, &*ice.name, &*ice.class), (map.layer("Ground").unwrap(), "Ground", "ice"));
    assert_eq!(ice.properties().deserialize::<Surface>().unwrap(), Surface { a: 1, b: 2, c: 3, d: 4 });
    assert!(hero.entered("Triggers") && trigger.cell.is_none());
    assert_eq!((door.object, &*door.name, &*door.class), (Some(7), "north", "door"));
    assert_eq!(door.properties().deserialize::<Surface>().unwrap(), Surface { a: 5, b: 5, c: 4, d: 4 });
}

#[test]
fn an_object_with_several_shapes_is_one_moving_platform() {
    let tile = "<tile id='0'><objectgroup><object y='4' width='16' height='2'/><object x='2' y='6' width='4' height='4'/></objectgroup></tile>";
    let body = "<objectgroup name='L' offsetx='100'><object id='3' gid='1' y='16' width='32' height='16'/><object x='5'><point/></object></objectgroup>";
    let (map, mut solids) = (level("width='1' height='1'", tile, body), Solids::new());
    let [(id, object)] = map.collision().solid("L").add_to(&mut solids).unwrap()[..] else { panic!() };
    assert_eq!((object.id, solids.position(id).unwrap().get()), (3, vec2(100.0, 0.0)));
    let (mut rider, mut time) = (Body::new(vec2(110.0, 4.0), vec2(4.0, 4.0)), Time::start(60));
    for tick in 0..=20 {
        time = time.next();
        solids.move_to(id, vec2(100.0, 0.0) + vec2(2.0, -1.0) * tick as f32, time);
        rider.velocity.y += 15.0;
        rider.slide(&solids, time);
    }
    assert!(rider.feet().distance(vec2(150.0, -16.0)) < 0.01 && is_solid(&solids, vec2(148.0, -12.0)));
    assert!(solids.remove(id) && !solids.overlaps(rect(0.0, -100.0, 300.0, 200.0)));
}

#[test]
fn solids_follow_changed_cells_in_every_layout_as_an_infinite_map_grows() {
    let rng = &mut fastrand::Rng::with_seed(4);
    let mut layouts = ["orthogonal", "isometric", "oblique' skewx='6"].map(String::from).to_vec();
    for kind in ["staggered", "hexagonal' hexsidelength='8"] {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            layouts.push(format!("{kind}' staggeraxis='{axis}' staggerindex='{index}"));
        }
    }
    for layout in layouts {
        let cells =
            layer("name='L' offsetx='3' offsety='-5'", "<chunk x='-3' y='1' width='2' height='2'>1,0,2,2</chunk>");
        let mut map = level(&format!("infinite='1' orientation='{layout}'"), "<tile id='1' type='rock'/>", &cells);
        let (ground, all, rocks) = (map.layer("L").unwrap(), map.solids("L").unwrap(), map.solids("rock").unwrap());
        let somewhere = |rng: &mut fastrand::Rng| {
            IVec2::splat([0, 130, -3000][rng.usize(..3)]) + ivec2(rng.i32(-4..4), rng.i32(-4..4))
        };
        for _ in 0..8 {
            let (grid, fresh) = (map.grid(ground), map.solids("L").unwrap());
            for _ in 0..100 {
                let place = somewhere(rng);
                let (corners, tile) = (grid.outline(place), map.cell(ground, place).tile());
                let point = grid.center(place).lerp(corners[rng.usize(..corners.len())], 0.9);
                let found = [&all, &fresh, &rocks].map(|solids| below(solids, point, 0.01).and_then(|what| what.cell));
                assert_eq!(found, [tile != 0, tile != 0, tile == 2].map(|is| is.then_some(place)), "{layout} {place}");
            }
            (0..40).for_each(|_| assert!(map.set_cell(ground, somewhere(rng), Cell(rng.u32(..3)))));
        }
    }
}

#[test]
fn only_the_map_that_they_came_from_changes_solids() {
    let body = layer("name='L'", "1,1,0") + &layer("name='Other'", "0,0,0");
    let (mut assets, _folder) = saved_map("width='3' height='1'", &body);
    let mut map: Map = assets.load("m.tmx").unwrap();
    let (ground, solids) = (map.layer("L").unwrap(), map.solids("L").unwrap());
    let (mut clone, mut again) = (map.clone(), assets.load::<Map>("m.tmx").unwrap());
    let of_clone = clone.solids("L").unwrap();
    clone.set_cell(ground, ivec2(0, 0), Cell::EMPTY);
    again.set_cell(ground, ivec2(2, 0), Cell(1));
    map.set_cell(ground, ivec2(1, 0), Cell::EMPTY);
    map.set_cell(ground, ivec2(3, 0), Cell(1));
    map.set_cell(map.layer("Other").unwrap(), ivec2(2, 0), Cell(1));
    drop(map);
    assert_eq!([&solids, &of_clone].map(|solids| roles(solids, 4, 2.0)), ["#...", ".#.."]);
}

#[test]
fn a_layer_may_have_any_number_of_different_tiles() {
    let csv: Vec<_> = (1..=260 * 260).map(|tile: u32| tile.to_string()).collect();
    let solids =
        level_of(260, 1, "width='260' height='260'", "", &layer("name='L'", &csv.join(","))).solids("L").unwrap();
    for n in [0, 65_534, 65_535, 260 * 260 - 1] {
        let what = below(&solids, ivec2(n % 260, n / 260).as_vec2() * 16.0 + 8.0, 1.0).unwrap();
        assert_eq!(what.label.get::<MapPiece>().unwrap().tile, Cell(n as u32 + 1));
    }
}
