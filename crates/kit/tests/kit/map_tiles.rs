use backbuffer_draw::Cell;
use backbuffer_geom::{IVec2, Rect, Vec2, ivec2, rect, vec2};
use backbuffer_kit::prelude::*;

use crate::{GREEN, drawn, layer, letters, map, saved_map};

/// Tile 9 is 3x2, with one green pixel that its collision shape covers.
fn marked(alignment: &str) -> String {
    format!(
        "<tileset firstgid='9' objectalignment='{alignment}'><tileoffset x='1' y='-1'/>
          <tile id='0' x='3' y='0' width='3' height='2'><image source='t.png'/>
          <properties><property name='hurts' type='bool' value='true'/></properties>
          <objectgroup><object x='2' y='0' width='1' height='1'/></objectgroup></tile></tileset>"
    )
}

/// The pixels of the world that `holds` is true of.
fn pixels_where(holds: impl Fn(IVec2) -> bool) -> Vec<IVec2> {
    (0..1600).map(|n| ivec2(n % 40, n / 40)).filter(|&at| holds(at)).collect()
}

fn middle(pixel: IVec2) -> Rect {
    Rect::from_center(pixel.as_vec2() + 0.5, Vec2::splat(0.1))
}

/// Loads a map whose `t.png` has one green pixel, and checks that the solids of `L` are just where it shows.
fn assert_solid_where_green(body: &str) -> Map {
    let (mut assets, folder) = saved_map("width='1' height='1'", body);
    backbuffer_assets::save_png(&crate::image("rrrrrg rrrrrr"), folder.path().join("t.png")).unwrap();
    let map: Map = assets.load("m.tmx").unwrap();
    let (picture, solids) = (drawn(40, 40, |canvas| drop(canvas.map(&map))), map.solids("L").unwrap());
    let green = pixels_where(|at| picture.pixel(at.x, at.y) == Some(GREEN));
    assert!(!green.is_empty() && green == pixels_where(|at| solids.overlaps(middle(at))), "{body}");
    assert_eq!(green, pixels_where(|at| !map.collision_shapes(middle(at)).is_empty()), "{body}");
    map
}

#[test]
fn all_eight_orientations_hold_for_the_picture_the_properties_and_the_collision_shape() {
    let mut places = Vec::<(i32, i32)>::new();
    for flips in 0..8u32 {
        let cells = layer("name='L' offsetx='10' offsety='10'", &(9 | flips << 29).to_string());
        let map = assert_solid_where_green(&(marked("unspecified") + &cells));
        let ground = map.layer("L").unwrap();
        let tile = map.data().tile(map.cell(ground, IVec2::ZERO).tile()).unwrap();
        assert_eq!(tile.properties.bool("hurts"), Some(true));
        places.push(map.tile_shapes(ground, rect(0.0, 0.0, 40.0, 40.0))[0].rect.min().as_ivec2().into());
    }
    assert_eq!(places, [(13, 9), (11, 10), (13, 10), (11, 8), (11, 9), (12, 10), (11, 10), (12, 8)]);
}

#[test]
fn an_objects_geometry_matches_its_picture_under_any_alignment_scale_rotation_and_offset() {
    let rng = &mut fastrand::Rng::with_seed(9);
    for _ in 0..60 {
        let alignment = ["unspecified", "topleft", "center", "right", "bottom"][rng.usize(..5)];
        let (flips, angle) = (rng.u32(..8), 90 * rng.i32(-2..3));
        let object =
            format!("<object gid='{}' x='12' y='13' width='6' height='8' rotation='{angle}'/>", 9 | flips << 29);
        let layers = format!("<group offsetx='7'><objectgroup name='L' offsety='6'>{object}</objectgroup></group>");
        assert_solid_where_green(&(marked(alignment) + &layers));
        if flips & 1 == 0 {
            let plain = marked(alignment).replace("<tileoffset x='1' y='-1'/>", "");
            let map = map("width='1' height='1'", &(plain + &layers));
            let (picture, bounds) =
                (drawn(40, 40, |canvas| drop(canvas.map(&map))), map.objects("L").unwrap()[0].bounds());
            let shown = pixels_where(|at| picture.pixel(at.x, at.y).unwrap().a() > 0);
            assert_eq!(shown, pixels_where(|at| bounds.overlaps(middle(at))), "{alignment} {object}");
        }
    }
}

#[test]
fn an_isometric_tile_is_solid_in_its_diamond() {
    let (mut assets, folder) = saved_map("", "");
    let tileset = "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='t.png'/></tileset>";
    let cells = layer("name='L'", "0,1");
    let tmx = format!(
        "<map orientation='isometric' width='2' height='1' tilewidth='32' tileheight='16'>{tileset}{cells}</map>"
    );
    std::fs::write(folder.path().join("m.tmx"), tmx).unwrap();
    let map: Map = assets.load("m.tmx").unwrap();
    let solids = map.solids("L").unwrap();
    assert_eq!(
        [(32, 16), (44, 15), (44, 9), (16, 8)].map(|at| solids.overlaps(middle(at.into()))),
        [true, true, false, false]
    );
    assert_eq!(map.spawn("L").unwrap(), vec2(32.0, 16.0));
}

#[test]
fn a_changed_tile_is_drawn_and_solid_and_a_map_loaded_again_is_fresh() {
    let (mut assets, _folder) = saved_map("width='2' height='1'", &layer("name='L'", "1,0"));
    let mut map: Map = assets.load("m.tmx").unwrap();
    let ground = map.layer("L").unwrap();
    assert!(map.set_cell(ground, ivec2(0, 0), Cell::EMPTY) && map.set_cell(ground, ivec2(1, 0), Cell(2)));
    assert!(!map.set_cell(ground, ivec2(2, 0), Cell(2)) && !map.set_cell(ground, IVec2::MIN, Cell(2)));
    let picture = |map: &Map| letters(&drawn(6, 1, |canvas| drop(canvas.map(map))));
    assert_eq!((picture(&map), picture(&assets.load("m.tmx").unwrap())), ("..gg..".into(), "rr....".into()));
    assert_eq!([0, 2].map(|x| map.solids("L").unwrap().overlaps(middle(ivec2(x, 0)))), [false, true]);
}

#[test]
fn an_infinite_map_grows_to_hold_changed_tiles() {
    let mut map = map("infinite='1'", &layer("name='L'", "<chunk x='3' y='0' width='1' height='1'>1</chunk>"));
    let (ground, rng) = (map.layer("L").unwrap(), &mut fastrand::Rng::with_seed(1));
    let mut expected = std::collections::BTreeMap::from([((3, 0), Cell(1))]);
    for _ in 0..400 {
        let mut index = || [0, 150, -900, 500_000][rng.usize(..4)] + rng.i32(-2..2);
        let (place, cell) = ((index(), index()), Cell(rng.u32(..3)));
        assert!(map.set_cell(ground, place.into(), cell));
        expected.insert(place, cell);
    }
    for (&place, &cell) in &expected {
        let center = map.grid(ground).center(place.into());
        let shown = drawn(1, 1, |canvas| {
            canvas.translate(-center);
            canvas.map(&map);
        });
        assert_eq!((map.cell(ground, place.into()), &*letters(&shown)), (cell, [".", "r", "g"][cell.0 as usize]));
        assert!(cell == Cell::EMPTY || map.bounds().contains(center));
    }
}

#[test]
fn no_number_in_a_map_makes_drawing_or_asking_panic() {
    let numbers = ["0", "1", "-1", "3", "32767", "-32768", "1048576", "2147483647", "1e38", "-1e38", "1e-38"];
    let body = marked("center")
        + &layer("name='L' offsetx='1' parallaxx='1' tintcolor='#ff8888'", "<chunk x='1' y='1' width='1' height='1'>9</chunk>")
        + "<objectgroup name='L'><object gid='9' x='1' width='1' rotation='1'/><object width='1' height='1'><ellipse/></object>
           <object x='1' width='1' height='1'><text pixelsize='1' wrap='1' italic='1'>a b</text></object></objectgroup>
           <imagelayer offsetx='1' repeatx='1'><image source='dot.png'/></imagelayer>";
    let (rng, mut loaded) = (&mut fastrand::Rng::with_seed(6), 0);
    let (mut assets, folder) =
        saved_map("infinite='1' orientation='?' height='1' hexsidelength='1' skewx='1' skewy='1'", &body);
    let path = folder.path().join("m.tmx");
    let clean = std::fs::read_to_string(&path)
        .unwrap()
        .replace("tilewidth='2' tileheight='2' inf", "tilewidth='1' tileheight='1' inf");
    for round in 0..1000 {
        let mut parts = clean.split("'1'");
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            text += &format!("'{}'{part}", if rng.u8(..10) == 0 { numbers[rng.usize(..numbers.len())] } else { "1" });
        }
        std::fs::write(
            &path,
            text.replace('?', ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"][round % 5]),
        )
        .unwrap();
        let Ok(map) = assets.load::<Map>("m.tmx") else { continue };
        drawn(8, 8, |canvas| drop(canvas.map(&map)));
        let ground = map.layer("L").unwrap();
        drop((map.solids("L"), map.collision_shapes(map.picture_rect().as_rect()), map.cell_at(ground, Vec2::MAX)));
        loaded += 1;
    }
    assert!(loaded > 200, "{loaded}");
}
