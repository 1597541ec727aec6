use std::path::PathBuf;

use backbuffer_draw::{Argb, Color};
use serde::Deserialize;

use crate::samples::*;

#[derive(Debug, PartialEq, Deserialize)]
enum Side {
    Left,
    Right,
    Top,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
struct Weapon {
    damage: u8,
    reach: f32,
    glow: Option<Color>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Foe {
    name: String,
    flies: bool,
    speed: f32,
    faces: Side,
    armour: Vec<Side>,
    weak: Vec<Side>,
    weapon: Weapon,
    sound: PathBuf,
    target: Option<u32>,
    loot: Vec<i32>,
    absent: Option<String>,
}

fn xml(properties: &str) -> String {
    tmx("width='1' height='1'", &format!("<properties>{properties}</properties>"))
}

#[test]
fn typed_class_and_nested_properties_fill_a_struct() {
    let xml = xml("<property name='name' value='Bat'/><property name='flies' type='bool' value='true'/>
        <property name='speed' type='int' value='3'/><property name='faces' propertytype='Side' value='Right'/>
        <property name='armour' value='Left,Top'/><property name='weak' type='int' value='6'/>
        <property name='weapon' type='class' propertytype='Weapon'><properties>
         <property name='damage' type='int' value='7'/><property name='glow' type='color' value='#80ff0000'/>
        </properties></property>
        <property name='sound' type='file' value='../bat.ogg'/><property name='target' type='object' value='0'/>
        <property name='loot' type='list'><item type='int' value='4'/><item type='int' value='-1'/></property>
        <property name='unused' value='x'/>");
    let json = r##"{"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": [
        {"name": "name", "type": "string", "value": "Bat"}, {"name": "flies", "type": "bool", "value": true},
        {"name": "speed", "type": "float", "value": 3}, {"name": "faces", "type": "int", "value": 1},
        {"name": "armour", "type": "string", "value": "Left,Top"}, {"name": "weak", "type": "int", "value": 6},
        {"name": "weapon", "type": "class", "value": {"damage": 7, "glow": "#80ff0000"}},
        {"name": "sound", "type": "file", "value": "../bat.ogg"}, {"name": "target", "type": "object", "value": 0},
        {"name": "loot", "type": "list", "value": [{"type": "int", "value": 4}, {"type": "int", "value": -1}]}]}"##;
    let expected = Foe {
        name: "Bat".into(),
        flies: true,
        speed: 3.0,
        faces: Side::Right,
        armour: vec![Side::Left, Side::Top],
        weak: vec![Side::Right, Side::Top],
        weapon: Weapon { damage: 7, reach: 0.0, glow: Some(Argb(0x80ff_0000).into()) },
        sound: "bat.ogg".into(),
        target: None,
        loot: vec![4, -1],
        absent: None,
    };
    for map in [load(xml), load(json)] {
        assert_eq!(map.properties.deserialize::<Foe>().unwrap(), expected);
        assert_eq!(map.properties.class("weapon").unwrap().color("glow"), expected.weapon.glow);
    }
}

#[test]
fn the_untyped_properties_of_old_files_fill_numbers() {
    let map =
        load(tmx("width='1' height='1'", "<property name='damage' value='9'/><property name='reach' value='1.5'/>"));
    assert_eq!(map.properties.deserialize(), Ok(Weapon { damage: 9, reach: 1.5, glow: None }));
}

#[test]
fn a_property_that_does_not_fit_is_named() {
    let message = |properties| load(xml(properties)).properties.deserialize::<Foe>().unwrap_err().to_string();
    let class = "<property name='weapon' type='class'><properties><property name='damage' type='int' value='300'/>
        </properties></property>";
    assert!(message(class).contains("`weapon.damage`: invalid value: integer `300`"), "{}", message(class));
    assert!(message("<property name='faces' value='Up'/>").contains("`faces`: unknown variant `Up`"));
    assert!(message("").contains("`name` is missing"));
}

#[test]
fn an_instance_that_sets_one_member_of_a_class_keeps_the_templates_others() {
    let weapon = |member| {
        format!("<properties><property name='w' type='class'><properties>{member}</properties></property></properties>")
    };
    let template = format!("<template><object>{}</object></template>", weapon("<property name='reach' value='2'/>"));
    let instance = format!(
        "<objectgroup><object template='a.tx'>{}</object></objectgroup>",
        weapon("<property name='damage' value='5'/>")
    );
    let map = load_among(tmx("width='1' height='1'", &instance), &[("maps/a.tx", template.as_bytes())]).0.unwrap();
    let weapon = objects(&map, 0)[0].properties.class("w").unwrap().deserialize();
    assert_eq!(weapon, Ok(Weapon { damage: 5, reach: 2.0, glow: None }));
}
