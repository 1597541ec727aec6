//! The defaults of classes, from Tiled's project file.

use std::fs;

use backbuffer_assets::map::{MapData, Properties, Value};
use backbuffer_assets::{Files, Result};
use backbuffer_draw::Color;
use serde_json::json;

use crate::samples::*;

fn member(name: &str, kind: &str, value: serde_json::Value) -> serde_json::Value {
    json!({ "name": name, "type": kind, "value": value })
}

fn inner(name: &str, class: &str, value: serde_json::Value) -> serde_json::Value {
    json!({ "name": name, "type": "class", "propertyType": class, "value": value })
}

fn class(name: &str, members: &[serde_json::Value]) -> serde_json::Value {
    json!({ "name": name, "type": "class", "members": members })
}

fn project() -> String {
    let weapon = [
        member("damage", "int", json!(1)),
        member("reach", "float", json!(2)),
        member("glow", "color", json!("#ffff0000")),
        member("sound", "file", json!("hit.ogg")),
    ];
    let types = json!([
        class("Foe", &[member("life", "int", json!(3)), inner("weapon", "Weapon", json!({ "reach": 5 }))]),
        { "name": "Side", "type": "enum", "values": ["Left"], "storageType": "string" },
        { "name": "coin", "type": "class", "useAs": ["layer", "wangset"], "members": [member("depth", "int", json!(9))] },
        { "name": "coin", "type": "class", "useAs": ["tile"], "members": [member("worth", "int", json!(1)), member("mass", "int", json!(2))] },
        class("Weapon", &weapon),
    ]);
    format!("\u{feff}{:#}", json!({ "folders": ["."], "propertyTypes": types }))
}

fn with_project(project: &str, map: &str) -> Result<MapData> {
    let template = "<template><object type='Foe'><properties><property name='weapon' type='class' propertytype='Weapon'>
        <properties><property name='damage' type='int' value='8'/></properties></property></properties></object></template>";
    load_among(map, &[("game.tiled-project", project.as_bytes()), ("maps/foe.tx", template.as_bytes())]).0
}

fn weapon(owner: &Properties) -> (i64, f32, Option<&Value>) {
    let weapon = owner.class("weapon").unwrap();
    assert_eq!(weapon.get("glow"), Some(&Value::Color(Color::RED)));
    (weapon.int("damage").unwrap(), weapon.float("reach").unwrap(), weapon.get("sound"))
}

#[test]
fn a_class_property_gains_its_defaults_and_types_alike_in_xml_and_json() {
    let xml = "<properties><property name='boss' type='class' propertytype='Foe'><properties>
        <property name='weapon' type='class' propertytype='Weapon'><properties>
        <property name='sound' type='file' value='own.ogg'/></properties></property></properties></property>
        <property name='all' type='list'><item type='class' propertytype='Foe'/></property></properties>";
    let json = json!({ "type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": [
        { "name": "boss", "type": "class", "propertytype": "Foe", "value": { "weapon": { "sound": "own.ogg" } } },
        { "name": "all", "type": "list", "value": [{ "type": "class", "propertytype": "Foe", "value": {} }] },
    ]});
    let [xml, json] =
        [tmx("width='1' height='1'", xml), json.to_string()].map(|map| with_project(&project(), &map).unwrap());
    assert_eq!(xml.properties, json.properties);
    let boss = xml.properties.class("boss").unwrap();
    assert_eq!((boss.int("life"), weapon(boss)), (Some(3), (1, 5.0, Some(&Value::File("maps/own.ogg".into())))));
    let Some(Value::List(all)) = xml.properties.get("all") else { panic!() };
    let Value::Class(plain) = &all[0] else { panic!() };
    assert_eq!(weapon(plain), (1, 5.0, Some(&Value::File("hit.ogg".into()))));
}

#[test]
fn a_classs_defaults_come_after_own_values_templates_and_tiles() {
    let body = "<objectgroup class='coin'><object template='foe.tx'/><object template='foe.tx'><properties>
        <property name='weapon' type='class' propertytype='Weapon'><properties><property name='reach' value='7' type='float'/>
        </properties></property></properties></object><object gid='2'/><object gid='2' type='Foe'/><object type='coin'/></objectgroup>";
    let map = with_project(&project(), &tmx("width='1' height='1' class='Foe'", body)).unwrap();
    let [plain, changed, coin, foe, shape] = objects(&map, 0) else { panic!() };
    let numbers = [&map.properties, &plain.properties, &changed.properties].map(weapon).map(|it| (it.0, it.1));
    assert_eq!(numbers, [(1, 5.0), (8, 5.0), (8, 7.0)]);
    let values = |owner: &Properties| ["worth", "mass", "life", "depth"].map(|name| owner.int(name).unwrap_or(0));
    assert_eq!([&map.tile(2).unwrap().properties, &coin.properties].map(values), [[5, 2, 0, 0]; 2]);
    let others = [&foe.properties, &shape.properties, &map.layers[0].properties];
    assert_eq!(others.map(values), [[5, 0, 3, 0], [0; 4], [0, 0, 0, 9]]);
}

#[test]
fn the_nearest_project_counts_up_to_the_folder_that_holds_the_assets() {
    let top = tempfile::tempdir().unwrap();
    fs::create_dir_all(top.path().join("game/assets/maps")).unwrap();
    let map = "<map width='1' height='1' tilewidth='1' tileheight='1' class='A'/>";
    fs::write(top.path().join("game/assets/maps/m.tmx"), map).unwrap();
    let found = ["", "game", "game/assets", "game/assets/maps"].map(|folder| {
        let project = json!({ "propertyTypes": [class("A", &[member("from", "string", json!(folder))])] });
        fs::write(top.path().join(folder).join("P.Tiled-Project"), project.to_string()).unwrap();
        let map = MapData::load(&Files::in_folders([top.path().join("game/assets")]), "maps/m.tmx").unwrap();
        map.properties.text("from").unwrap_or("none").to_owned()
    });
    assert_eq!(found, ["none", "game", "game/assets", "game/assets/maps"]);
}

#[test]
fn a_bad_project_is_refused_with_the_place_and_the_cause() {
    let chain = |count: usize, names: &[&str]| {
        let members =
            |to: usize| names.iter().map(|name| inner(name, &format!("C{to}"), json!({}))).collect::<Vec<_>>();
        json!({ "propertyTypes": (0..count).map(|n| class(&format!("C{n}"), &members(n + 1))).collect::<Vec<_>>() })
    };
    for (project, cause) in [
        (project()[..90].to_owned(), "broken JSON"),
        ("{\n  // note\n}".to_owned(), "line 2, column 3: broken JSON: it cannot hold comments"),
        (chain(3, &["a"]).to_string().replace("C3", "C0"), "class \"C0\": the class includes itself"),
        (chain(5000, &["a"]).to_string(), "128 levels"),
        (chain(60, &["a", "b"]).to_string(), "1048576 values"),
        (project().replace("#ffff0000", "pink"), "member \"glow\": `value` is \"pink\""),
    ] {
        let message = with_project(&project, &tmx("width='1' height='1' class='C0'", "")).unwrap_err().to_string();
        assert!(message.starts_with("game.tiled-project, ") && message.contains(cause), "{message}");
    }
}

#[test]
fn no_mutation_of_a_project_panics() {
    let (rng, clean) = (&mut fastrand::Rng::with_seed(9), project());
    let loads = |_: &u32| load_among(TMX, &[("p.tiled-project", &mutated(rng, &clean))]).0.is_ok();
    assert!((30..470).contains(&(0..500).filter(loads).count()));
}

#[test]
fn many_objects_may_each_override_a_large_class() {
    let members: Vec<_> = (0..60).map(|n| member(&format!("m{n}"), "int", json!(n))).collect();
    let own = |n| format!("<object type='Foe'><property name='m3' type='int' value='{n}'/></object>");
    let layer = format!("<objectgroup>{}</objectgroup>", (0..30_000).map(own).collect::<String>());
    let project = json!({ "propertyTypes": [class("Foe", &members)] }).to_string();
    let map = with_project(&project, &tmx("width='1' height='1'", &layer)).unwrap();
    let [.., other, last] = objects(&map, 0) else { panic!("too few objects") };
    assert_eq!((last.properties.int("m3"), last.properties.int("m59")), (Some(29_999), Some(59)));
    assert_eq!(last.properties.iter().count(), 60);
    assert_ne!(last.properties, other.properties);
}

#[test]
fn the_instances_of_a_template_cannot_copy_it_without_end() {
    let many: String = (0..3000).map(|n| format!("<property name='m{n}'/>")).collect();
    let project = json!({ "propertyTypes": [class("Big", &[member("a", "int", json!(1))])] }).to_string();
    let tileset = "<tileset firstgid='1' source='a.tsx'/>";
    let with_tile = format!("<template>{tileset}<object gid='1'>{many}</object></template>");
    let big = format!("<property name='big' type='class' propertytype='Big'>{many}</property>");
    let with_class = format!("<template><object>{big}</object></template>");
    for (template, own) in [(with_tile, ""), (with_class, "<property name='own'/>")] {
        let instances = format!("<object template='a.tx'>{own}</object>").repeat(3000);
        let files = [
            ("p.tiled-project", project.as_bytes()),
            ("maps/a.tx", template.as_bytes()),
            (
                "maps/a.tsx",
                b"<tileset><tile id='0'><image source='../art/t.png'/><property name='b'/></tile></tileset>",
            ),
        ];
        let map = tmx("width='1' height='1'", &format!("<objectgroup>{instances}</objectgroup>"));
        let error = load_among(&map, &files).0.map(drop).unwrap_err().to_string();
        assert!(error.contains("128 MiB"), "{error}");
    }
}

#[test]
fn the_object_types_of_an_old_project_give_defaults() {
    let xml = "<objecttypes><objecttype name='Foe' color='#a0a0a4'><property name='life' type='int' default='3'/>
        <property name='speed' type='float' default='2.5'/><property name='cry' type='string'/></objecttype></objecttypes>";
    let members =
        [member("life", "int", json!(3)), member("speed", "float", json!(2.5)), member("cry", "string", json!(""))];
    let json = json!([{ "name": "Foe", "color": "#ffa0a0a4", "properties": members }]).to_string();
    let layer = "<objectgroup><object type='Foe'><property name='life' type='int' value='9'/></object></objectgroup>";
    let map = tmx("width='1' height='1'", layer);
    let project = ("game.tiled-project", &br#"{ "objectTypesFile": "types" }"#[..]);
    for types in [xml, &json] {
        let map = load_among(&map, &[project, ("types", types.as_bytes())]).0.unwrap();
        let foe = &objects(&map, 0)[0].properties;
        assert_eq!((foe.int("life"), foe.float("speed"), foe.text("cry")), (Some(9), Some(2.5), Some("")));
    }
    let (loaded, warnings) = load_among(&map, &[project]);
    assert_eq!(objects(&loaded.unwrap(), 0)[0].properties.iter().count(), 1);
    assert!(format!("{warnings:?}").contains("are missing"), "{warnings:?}");
}
