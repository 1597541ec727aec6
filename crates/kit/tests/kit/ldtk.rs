//! LDtk projects, against pictures and places worked out from the format's documentation.

use std::fs;

use backbuffer_assets::map::Value as Property;
use backbuffer_assets::{Files, save_png};
use backbuffer_collide::Body;
use backbuffer_draw::{Argb, Cell, Color};
use backbuffer_geom::{Time, ivec2, rect, vec2};
use backbuffer_kit::{DrawMap, Map, MapPiece};
use backbuffer_runtime::{Assets, Result};
use serde_json::{Value, json};

use crate::map_collision::{roles, walk};
use crate::{drawn, image, letters};

/// A layer of 3x2 cells of 2 pixels, with `own` on top of the defaults.
fn layer(name: &str, kind: &str, own: Value) -> Value {
    let common = json!({
        "__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 2, "__opacity": 1,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": 7, "layerDefUid": 1, "visible": true,
    });
    merged(common, own)
}

fn merged(mut base: Value, own: Value) -> Value {
    base.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
    base
}

/// A tile of the picture: 0 is red, 1 green, and 2 has four colours.
fn tile(id: i32, x: i32, y: i32, flips: u8) -> Value {
    json!({ "px": [x, y], "src": [1 + 3 * id, 1], "f": flips, "t": id, "a": 1 })
}

fn level(name: &str, layers: Value) -> Value {
    json!({
        "identifier": name, "iid": format!("{name}-iid"), "pxWid": 6, "pxHei": 4, "worldX": 60, "worldY": -4,
        "__bgColor": "#102030", "fieldInstances": [], "layerInstances": layers,
    })
}

fn project(levels: Value) -> Value {
    let values = json!([
        { "value": 1, "identifier": "wall", "color": "#0000FF" },
        { "value": 5, "identifier": "ladder", "color": "#FFFFFF" },
    ]);
    json!({
        "jsonVersion": "1.5.3", "defaultGridSize": 2, "levels": levels, "worlds": [],
        "defs": {
            "layers": [
                { "uid": 1, "intGridValues": values },
                { "uid": 2, "tilePivotX": 0.5, "tilePivotY": 1, "parallaxFactorX": 0.25 },
            ],
            "tilesets": [{
                "uid": 7, "identifier": "Tiles", "relPath": "art/t.png", "tileGridSize": 2, "spacing": 1, "padding": 1,
                "enumTags": [{ "enumValueId": "Hot", "tileIds": [0] }], "customData": [{ "tileId": 0, "data": "lava" }],
            }],
            "entities": [{ "uid": 3, "width": 2, "height": 4, "pivotX": 0.5, "pivotY": 1 }],
        },
    })
}

fn saved(files: &[(&str, String)]) -> (Assets, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    ["art", "p"].iter().for_each(|inner| fs::create_dir(folder.path().join(inner)).unwrap());
    save_png(&image("wwwwwwwwww wrrwggwrgw wrrwggwbww wwwwwwwwww"), folder.path().join("art/t.png")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut assets = Assets::new(Files::in_folders([&folder]));
    assets.print_warnings(false);
    (assets, folder)
}

fn load(project: &Value) -> Result<Map> {
    saved(&[("p.ldtk", project.to_string())]).0.load("p.ldtk")
}

fn map_of(layers: Value) -> Map {
    load(&project(json!([level("A", layers)]))).unwrap()
}

fn picture(map: &Map) -> String {
    letters(&drawn(6, 4, |canvas| drop(canvas.map(map).without_background().without_parallax())))
}

#[test]
fn tiles_flip_and_stack_and_the_first_layer_is_in_front() {
    let front = json!({ "gridTiles": [tile(0, 0, 0, 0), tile(2, 0, 0, 0), tile(2, 2, 0, 1), tile(2, 4, 0, 2), tile(2, 0, 2, 3)] });
    let back = json!({ "autoLayerTiles": [tile(0, 0, 2, 0), tile(0, 2, 2, 0), tile(1, 2, 2, 0)] });
    let map = map_of(json!([layer("Front", "Tiles", front), layer("Back", "AutoLayer", back)]));
    assert_eq!(picture(&map), "rggrbw bwwbrg wbgg.. grgg..");
    assert_eq!((map.bounds(), map.background()), (rect(0.0, 0.0, 6.0, 4.0), Some(Color::hex(0x102030))));

    let red = map.data().tile(map.cell(map.layer("Back").unwrap(), ivec2(0, 1)).tile()).unwrap();
    assert_eq!((red.properties.bool("Hot"), red.properties.text("data")), (Some(true), Some("lava")));
}

#[test]
fn tiles_off_the_grid_faded_or_of_another_size_are_drawn_where_ldtk_puts_them() {
    let moved = json!({ "autoLayerTiles": [tile(0, 1, 0, 0), tile(1, 2, 1, 0)], "__pxTotalOffsetX": 1 });
    assert_eq!(picture(&map_of(json!([layer("L", "AutoLayer", moved)]))), "..rr.. ..rgg. ...gg. ......");

    let coarse =
        json!({ "gridTiles": [tile(1, 0, 0, 0)], "__gridSize": 4, "__cWid": 2, "__cHei": 1, "layerDefUid": 2 });
    let map = map_of(json!([layer("L", "Tiles", coarse)]));
    assert_eq!(picture(&map), "...... ...... .gg... .gg...");
    assert_eq!(map.data().layers[0].parallax, vec2(0.75, 1.0));

    let faded = json!({ "gridTiles": [merged(tile(0, 0, 0, 0), json!({ "a": 0.5 }))], "__opacity": 0.4 });
    let map = map_of(json!([layer("L", "Tiles", faded)]));
    assert_eq!(drawn(1, 1, |canvas| drop(canvas.map(&map).without_background())).pixel(0, 0), Some(Argb(0x33ff_0000)));
}

#[test]
fn an_integer_grid_gives_values_and_solids_and_shows_its_colours_or_its_tiles() {
    let values = json!({ "intGridCsv": [0, 0, 5, 1, 1, 0], "__tilesetDefUid": null });
    let map = map_of(json!([layer("Ground", "IntGrid", values.clone())]));
    assert_eq!(picture(&map), "....ww ....ww bbbb.. bbbb..");
    let ladder = map.data().tile(map.cell_at(map.layer("Ground").unwrap(), vec2(5.0, 1.0)).tile()).unwrap();
    assert_eq!((&*ladder.class, ladder.properties.int("value")), ("ladder", Some(5)));

    // Grass that rules put above the ground is not solid.
    let ruled = merged(values, json!({ "__tilesetDefUid": 7, "autoLayerTiles": [tile(1, 0, 0, 0), tile(0, 0, 2, 0)] }));
    let map = map_of(json!([layer("Ground", "IntGrid", ruled)]));
    assert_eq!(picture(&map), "gg.... gg.... rr.... rr....");
    let lands_on = |name: &str, x: f32| {
        let mut body = Body::new(vec2(x, -5.0), vec2(1.0, 1.0));
        body.velocity.y = 1200.0;
        body.slide(&map.solids(name).unwrap(), Time::start(60).next());
        body.rect().bottom().round()
    };
    assert_eq!([lands_on("Ground", 1.0), lands_on("Ground", 5.0)], [2.0, 0.0]);
    assert_eq!([lands_on("wall", 1.0), lands_on("wall", 5.0)], [2.0, 15.0]);
    assert_eq!(map.spawns("ladder").unwrap(), [vec2(5.0, 2.0)]);
}

#[test]
fn layers_keep_their_own_grids_and_the_oldest_form_of_values_is_read() {
    let fine = json!({ "__gridSize": 1, "__cWid": 6, "__cHei": 4, "intGrid": [{ "coordId": 7, "v": 0 }], "__tilesetDefUid": null });
    let map = map_of(json!([
        layer("Top", "Tiles", json!({ "gridTiles": [tile(0, 4, 2, 0)] })),
        layer("Fine", "IntGrid", fine)
    ]));
    assert_eq!(picture(&map), "...... .b.... ....rr ....rr");
    assert_eq!(map.spawns("Fine").unwrap(), [vec2(1.5, 2.0)]);
}

#[test]
fn entities_are_objects_with_their_fields() {
    let field =
        |name: &str, kind: &str, value: Value| json!({ "__identifier": name, "__type": kind, "__value": value });
    let fields = json!([
        field("life", "Int", json!(3)),
        field("speed", "Float", json!(2)),
        field("skin", "Color", json!("#ff0000")),
        field("items", "Array<LocalEnum.Item>", json!(["Knife", null, "Boots"])),
        field("path", "Array<Point>", json!([{ "cx": 1, "cy": 2 }])),
        field("song", "FilePath", json!("art\\x.ogg")),
        field("unset", "String", json!(null)),
    ]);
    let hero = json!({ "__identifier": "Hero", "iid": "h", "defUid": 3, "px": [3, 4], "fieldInstances": fields });
    let door = json!({ "__identifier": "Door", "defUid": 9, "px": [0, 0], "__pivot": [0, 0], "width": 1, "height": 3 });
    let map = map_of(json!([layer(
        "Things",
        "Entities",
        json!({ "entityInstances": [hero, door], "__pxTotalOffsetY": 10 })
    )]));
    assert_eq!(map.spawn("Hero").unwrap(), vec2(3.0, 14.0));
    let objects = map.objects("Things").unwrap();
    assert_eq!([objects[0].rect, objects[1].rect], [rect(2.0, 10.0, 2.0, 4.0), rect(0.0, 10.0, 1.0, 3.0)]);

    #[derive(Debug, PartialEq, serde::Deserialize)]
    enum Item {
        Knife,
        Boots,
    }
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Point {
        cx: i32,
        cy: i32,
    }
    #[derive(serde::Deserialize)]
    struct Fields {
        life: u8,
        items: Vec<Item>,
        path: Vec<Point>,
        unset: Option<String>,
        iid: String,
    }
    let properties = &objects[0].properties;
    let Fields { life, items, path, unset, iid } = properties.deserialize().unwrap();
    assert_eq!((life, unset, &*iid), (3, None, "h"));
    assert_eq!((items, path), (vec![Item::Knife, Item::Boots], vec![Point { cx: 1, cy: 2 }]));
    assert_eq!((properties.get("speed"), properties.color("skin")), (Some(&Property::Float(2.0)), Some(Color::RED)));
    assert!(matches!(properties.get("song"), Some(Property::File(path)) if path.ends_with("art/x.ogg")));
}

#[test]
fn a_background_picture_is_cropped_scaled_and_behind_all() {
    let backdrop = json!({ "bgRelPath": "art/t.png", "__bgPos": { "cropRect": [7, 1, 2, 2], "scale": [2, 2], "topLeftPx": [1, 0] } });
    let layers = json!([layer("L", "Tiles", json!({ "gridTiles": [tile(1, 0, 2, 0)] }))]);
    let map = load(&project(json!([merged(level("A", layers), backdrop)]))).unwrap();
    assert_eq!(picture(&map), ".rrgg. .rrgg. ggbww. ggbww.");
}

#[test]
fn levels_are_chosen_by_name_from_any_world_or_file_however_it_was_saved() {
    let only = |id| json!([layer("L", "Tiles", json!({ "gridTiles": [tile(id, 0, 0, 0)] }))]);
    let outside = merged(level("B", json!(null)), json!({ "externalRelPath": "P\\B.ldtkl" }));
    let mut project = project(json!([]));
    project["worlds"] = json!([{ "levels": [level("A", only(0))] }, { "levels": [outside] }]);
    let windows = |value: &Value| format!("\u{feff}{value:#}").replace('\n', "\r\n");
    let files =
        [("p.ldtk", windows(&project)), ("q.json", project.to_string()), ("p/B.ldtkl", windows(&level("B", only(1))))];
    let (mut assets, _folder) = saved(&files);
    let names = ["p.ldtk", "P.LDTK#A", "q.json", "p.ldtk#B", "p.ldtk#B-iid", "q.json#B", "p/B.ldtkl"];
    let corners = names.map(|name| picture(&assets.load(name).unwrap()).remove(0));
    assert_eq!(String::from_iter(corners), "rrrgggg");

    let map: Map = assets.load("p.ldtk#B").unwrap();
    assert_eq!((map.levels(), map.data().properties.int("worldX")), (&["A", "B"].map(String::from)[..], Some(60)));
    let message = assets.load::<Map>("p.ldtk#C").unwrap_err().to_string();
    assert!(message.contains("no level \"C\"") && message.contains("\"A\", \"B\""), "{message}");
}

#[test]
fn bad_projects_name_the_file_the_place_and_the_cause() {
    let cases = [
        (json!({ "intGridCsv": [1, 1] }), "2 values for 6 cells"),
        (json!({ "intGridCsv": [], "__cWid": 4_000_000_000u32 }), "at most 1048576 cells a side"),
        (json!({ "intGrid": [], "__cWid": 1_000_000, "__cHei": 1_000_000 }), "1000000000000 cells"),
        (json!({ "intGridCsv": [0, 0, 0, 0, 0, 0], "__tilesetDefUid": 8 }), "no tileset 8"),
        (json!({ "__pxTotalOffsetX": 2_000_000_000 }), "its offset is 2000000000, 0"),
        (json!({ "layerDefUid": 99 }), "does not define it"),
    ];
    for (own, cause) in cases {
        let message = load(&project(json!([level("A", json!([layer("G", "IntGrid", own)]))]))).unwrap_err().to_string();
        assert!(["p.ldtk", "level \"A\", layer \"G\"", cause].iter().all(|part| message.contains(part)), "{message}");
    }
    let endless = format!("{{\"levels\": [{{\"fieldInstances\": [{{\"__value\": {}", "[".repeat(100_000));
    for text in ["{\"defs\": {\"layers\": [", "", &endless] {
        let message = saved(&[("p.ldtk", text.into())]).0.load::<Map>("p.ldtk").unwrap_err().to_string();
        assert!(message.contains("p.ldtk") && message.contains("line 1"), "{message}");
    }
}

#[test]
fn mutated_projects_load_or_are_refused() {
    let tiles = json!({ "intGridCsv": [0, 0, 5, 1, 1, 0], "autoLayerTiles": [tile(1, 0, 0, 0), tile(0, 0, 0, 1)] });
    let things = json!({ "entityInstances": [{ "__identifier": "Hero", "defUid": 3, "px": [3, 4] }] });
    let backdrop = json!({ "bgRelPath": "art/t.png", "__bgPos": { "cropRect": [7, 1, 2, 2], "scale": [2, 2], "topLeftPx": [1, 0] } });
    let layers = json!([layer("G", "IntGrid", tiles), layer("T", "Entities", things)]);
    let clean = project(json!([merged(level("A", layers), backdrop)])).to_string();
    let digits: Vec<usize> = clean.match_indices(|c: char| c.is_ascii_digit()).map(|found| found.0).collect();
    let (mut rng, mut loaded, (mut assets, folder)) = (fastrand::Rng::with_seed(3), 0, saved(&[]));
    for _ in 0..600 {
        let (mut text, at) = (clean.clone(), digits[rng.usize(..digits.len())]);
        let numbers =
            ["0", "-1", "3", "65535", "1000000", "2147483647", "-2147483648", "4294967295", "1e38", "null", "[]"];
        text.replace_range(at..=at, numbers[rng.usize(..numbers.len())]);
        fs::write(folder.path().join("p.ldtk"), text).unwrap();
        match assets.load::<Map>("p.ldtk") {
            Ok(map) => loaded += usize::from(picture(&map).len() == 27),
            Err(error) => assert!(error.to_string().contains("p.ldtk"), "{error}"),
        }
    }
    assert!((100..500).contains(&loaded), "{loaded}");
}

#[test]
fn parallax_scales_a_layer_about_the_levels_corner_unless_that_is_turned_off() {
    let seen = |scaling: bool, scrolled: f32| {
        let tiles = json!({ "gridTiles": [tile(0, 0, 0, 0), tile(1, 4, 2, 0)], "layerDefUid": 2 });
        let mut project = project(json!([level("A", json!([layer("L", "Tiles", tiles)]))]));
        project["defs"]["layers"][1] =
            json!({ "uid": 2, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": scaling });
        let (mut assets, _folder) = saved(&[("p.ldtk", project.to_string())]);
        let map: Map = assets.load("p.ldtk").unwrap();
        assert_eq!((&*picture(&map), assets.warnings().len()), ("rr.... rr.... ....gg ....gg", 0));
        letters(&drawn(8, 4, |canvas| {
            canvas.translate(vec2(-scrolled, 0.0));
            canvas.map(&map).without_background();
        }))
    };
    // A point p is at p / 2 + middle / 2, where the view's middle is (4 + scrolled, 2).
    assert_eq!(seen(true, 0.0), "........ ..r..... ....g... ........");
    assert_eq!(seen(true, 2.0), "........ .r...... ...g.... ........");
    // Unscaled, it is at p + (middle - (3, 2)) / 2.
    assert_eq!(seen(false, -1.0), ".rr..... .rr..... .....gg. .....gg.");
}

#[test]
fn a_level_file_finds_its_project_and_extensions_may_be_wrong() {
    let outside = merged(level("B", json!(null)), json!({ "externalRelPath": "old/B.ldtkl" }));
    let green = level("B", json!([layer("L", "Tiles", json!({ "gridTiles": [tile(1, 0, 0, 0)] }))]));
    let tiled = "<map width='1' height='1' tilewidth='1' tileheight='1' class='T'/>";
    let files = [
        ("a.ldtk", project(json!([level("B", json!([]))])).to_string()),
        ("game.ldtk", project(json!([outside])).to_string()),
        ("B.ldtkl", green.to_string()),
        ("p/B.ldtkl", green.to_string()),
        ("game.txt", project(json!([level("A", json!([])), green])).to_string()),
        ("tiled.ldtk", tiled.into()),
    ];
    let (mut assets, _folder) = saved(&files);
    assert_eq!(["B.ldtkl", "game.txt#B"].map(|name| picture(&assets.load(name).unwrap()).remove(0)), ['g'; 2]);
    assert!(!assets.files().paths_read().iter().any(|path| path.ends_with("a.ldtk")));
    assert_eq!(assets.load::<Map>("tiled.ldtk").unwrap().data().class, "T");
    assert!(assets.load::<Map>("p/B.ldtkl").unwrap_err().to_string().contains("no project"));
}

#[test]
fn integer_values_and_entities_become_slopes_platforms_and_sensors() {
    let values = layer("Grid", "IntGrid", json!({ "intGridCsv": [1, 5, 0, 1, 1, 1] }));
    let field = json!({ "__identifier": "One_way", "__type": "Bool", "__value": true });
    let plank = json!({
        "__identifier": "Plank", "defUid": 3, "px": [4, 0], "__pivot": [0, 0], "width": 2, "height": 2, "fieldInstances": [field],
    });
    let mut map = map_of(json!([layer("Things", "Entities", json!({ "entityInstances": [plank] })), values]));
    let solids = map.collision().solid("Grid").sensor("ladder").marked().build().unwrap();
    assert_eq!(roles(&solids, 3, 2.0), "#~-");
    let ladder = &solids.sensors_in(map.bounds())[0];
    assert_eq!((ladder.label.name(), ladder.cell), ("ladder", Some(ivec2(1, 0))));
    assert_eq!(ladder.label.get::<MapPiece>().unwrap().properties().int("value"), Some(5));

    let sloped = map.collision().solid("Grid").shape("ladder", [(0.0, 1.0), (1.0, 0.0), (1.0, 1.0)]).build().unwrap();
    let (grid, first) = (map.layer("Grid").unwrap(), ivec2(0, 0));
    map.set_cell(grid, ivec2(2, 0), map.cell(grid, first));
    map.set_cell(grid, first, Cell::EMPTY);
    assert_eq!(roles(&solids, 3, 2.0), ".~#");
    let (body, _) = walk(&sloped, Body::new(vec2(1.0, 2.0), vec2(0.5, 0.5)), 4.0);
    assert!(body.feet().distance(vec2(5.0, 0.0)) < 0.01, "{}", body.feet());
}

#[test]
fn a_tile_beneath_another_is_solid_until_the_cell_is_changed() {
    let tiles = json!({ "gridTiles": [tile(0, 0, 0, 0), tile(1, 0, 0, 0), tile(1, 2, 0, 0)] });
    let mut stacked = project(json!([level("A", json!([layer("L", "Tiles", tiles)]))]));
    stacked["defs"]["tilesets"][0]["enumTags"][0]["enumValueId"] = json!("Solid");
    let mut map = load(&stacked).unwrap();
    let (solids, layer) = (map.collision().marked().build().unwrap(), map.layer("L").unwrap());
    assert_eq!(roles(&solids, 3, 2.0), "#..");
    map.set_cell(layer, ivec2(0, 0), map.cell(layer, ivec2(1, 0)));
    assert_eq!(roles(&solids, 3, 2.0), "...");
}
