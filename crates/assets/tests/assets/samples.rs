//! Small maps to read, and ways to load them.

use std::io::Write;

use backbuffer_assets::map::{Content, MapData, Object};
use backbuffer_assets::{Files, Result, Warning, encode_png};
use backbuffer_draw::{Argb, Image};
use base64::prelude::*;

/// Four tiles of 8x8 with a margin and a spacing of 1. Texel (x, y) has red x and green y.
pub fn sheet() -> Vec<u8> {
    encode_png(&Image::from_fn(19, 19, |x, y| Argb::new(255, x as u8, y as u8, 0)).unwrap())
}

pub const TSX: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<tileset name="t" tilewidth="8" tileheight="8" margin="1" spacing="1" objectalignment="bottom">
 <tileoffset x="2" y="-3"/>
 <image source="t.png" trans="010100"/>
 <tile id="1" type="coin">
  <properties><property name="worth" type="int" value="5"/><property name="shiny" type="bool" value="true"/></properties>
  <objectgroup><object id="1" x="1" y="2" width="3" height="4"/></objectgroup>
  <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation>
 </tile>
</tileset>"##;

pub const TSJ: &str = r##"{"name": "t", "type": "tileset", "tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 1,
 "objectalignment": "bottom", "tileoffset": {"x": 2, "y": -3}, "image": "t.png", "transparentcolor": "#010100",
 "tiles": [{"id": 1, "type": "coin",
  "properties": [{"name": "worth", "type": "int", "value": 5}, {"name": "shiny", "type": "bool", "value": true}],
  "objectgroup": {"objects": [{"id": 1, "x": 1, "y": 2, "width": 3, "height": 4}]},
  "animation": [{"tileid": 2, "duration": 100}, {"tileid": 3, "duration": 50}]}]}"##;

pub const TX: &str = r#"<template><tileset firstgid="11" source="t.tsx"/>
 <object name="gold" gid="2147483660" width="16" height="16">
  <properties><property name="worth" type="int" value="50"/><property name="owner" value="nobody"/></properties>
 </object></template>"#;

/// A map with a little of everything. [`TMJ`] is the same map.
pub const TMX: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="left-up" width="3" height="2" tilewidth="8" tileheight="8"
  backgroundcolor="#80102030" parallaxoriginx="4" class="cave">
 <properties>
  <property name="note">Rock &amp; roll
&#272;&#7845;t</property>
  <property name="music" type="file" value="../song.ogg"/>
  <property name="boss" type="class" propertytype="Foe">
   <properties><property name="data" type="float" value="1.5"/><property name="image" value="x"/></properties>
  </property>
 </properties>
 <tileset firstgid="1" source="../art/t.tsx"/>
 <group id="1" name="Front" offsetx="10" opacity="0.5" parallaxx="0.5" tintcolor="#ff0000">
  <layer id="2" name="Đất" width="3" height="2" offsetx="1" offsety="2" opacity="0.5" parallaxx="0.5" visible="0">
   <data encoding="csv">
1,0,2,
2147483651,4,0
</data>
  </layer>
  <objectgroup id="3" name="Things" offsety="100" draworder="index">
   <object id="1" name="door" type="exit" x="1" y="2" width="4" height="6" rotation="90"/>
   <object id="2" x="3" y="4"><point/></object>
   <object id="3" x="1" y="1"><polygon points="0,0 4,-2.5 4,3"/></object>
   <object id="4" gid="2" x="20" y="30"/>
   <object id="5" template="../art/gold.tx" x="40" y="50">
    <properties><property name="owner" value="me"/></properties>
   </object>
   <object id="6" x="0" y="0" width="9" height="9" visible="0"><text wrap="1">Hi</text></object>
  </objectgroup>
 </group>
 <imagelayer id="4" name="Sky" offsety="-5" repeatx="1"><image source="../art/t.png"/></imagelayer>
</map>"##;

pub const TMJ: &str = r##"{"type": "map", "orientation": "orthogonal", "renderorder": "left-up", "width": 3, "height": 2,
 "tilewidth": 8, "tileheight": 8, "backgroundcolor": "#80102030", "parallaxoriginx": 4, "class": "cave", "infinite": false,
 "properties": [{"name": "note", "type": "string", "value": "Rock & roll\n\u0110\u1ea5t"},
  {"name": "music", "type": "file", "value": "..\/song.ogg"},
  {"name": "boss", "type": "class", "propertytype": "Foe", "value": {"data": 1.5, "image": "x"}}],
 "tilesets": [{"firstgid": 1, "source": "..\/art\/t.tsx"}],
 "layers": [
  {"type": "group", "name": "Front", "offsetx": 10, "opacity": 0.5, "parallaxx": 0.5, "tintcolor": "#ff0000", "layers": [
   {"data": [1, 0, 2, 2147483651, 4, 0], "type": "tilelayer", "name": "Đất", "width": 3, "height": 2, "x": 0, "y": 0,
    "offsetx": 1, "offsety": 2, "opacity": 0.5, "parallaxx": 0.5, "visible": false},
   {"type": "objectgroup", "name": "Things", "offsety": 100, "draworder": "index", "objects": [
    {"id": 1, "name": "door", "type": "exit", "x": 1, "y": 2, "width": 4, "height": 6, "rotation": 90},
    {"id": 2, "x": 3, "y": 4, "point": true, "ellipse": false},
    {"id": 3, "x": 1, "y": 1, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": -2.5}, {"x": 4, "y": 3}]},
    {"id": 4, "gid": 2, "x": 20, "y": 30, "name": "", "type": ""},
    {"id": 5, "template": "../art/gold.tx", "x": 40, "y": 50, "properties": [{"name": "owner", "value": "me"}]},
    {"id": 6, "x": 0, "y": 0, "width": 9, "height": 9, "visible": false, "text": {"text": "Hi", "wrap": true}}]}]},
  {"type": "imagelayer", "name": "Sky", "offsety": -5, "repeatx": true, "image": "../art/t.png"}]}"##;

/// Loads `map` as `maps/m.tmx`, beside the sample art. `others` are added, or replace files of that art.
pub fn load_among(map: impl AsRef<[u8]>, others: &[(&str, &[u8])]) -> (Result<MapData>, Vec<Warning>) {
    let sheet = sheet();
    let art = [("art/t.png", &sheet[..]), ("art/t.tsx", TSX.as_bytes()), ("art/gold.tx", TX.as_bytes())];
    let all = others.iter().copied().chain(art).chain([("maps/m.tmx", map.as_ref())]);
    let files = Files::embedded(&all.map(|(name, bytes)| (name, &*bytes.to_vec().leak())).collect::<Vec<_>>());
    (MapData::load(&files, "maps/m.tmx"), files.take_warnings())
}

/// Loads a map that has no flaw.
pub fn load(map: impl AsRef<[u8]>) -> MapData {
    let (map, warnings) = load_among(map, &[]);
    assert_eq!(warnings, []);
    map.unwrap()
}

/// A map of 8x8 cells with the sample tileset.
pub fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<map {attributes} tilewidth='8' tileheight='8'><tileset firstgid='1' source='../art/t.tsx'/>\n{body}</map>"
    )
}

pub fn packed(numbers: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let (mut out, level) = (Vec::new(), flate2::Compression::fast());
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level).write_all(&bytes).unwrap(),
        "zstd" => structured_zstd::encoding::compress(
            &bytes[..],
            &mut out,
            structured_zstd::encoding::CompressionLevel::Fastest,
        ),
        _ => out = bytes,
    }
    BASE64_STANDARD.encode(out)
}

/// The column, row and number of each tile of a layer.
pub fn tiles(map: &MapData, layer: usize) -> Vec<(i32, i32, u32)> {
    let Content::Tiles(blocks) = &map.layers[layer].content else { panic!("not a tile layer") };
    blocks.iter().flat_map(|block| block.tiles()).map(|(place, cell)| (place.x, place.y, cell.0)).collect()
}

pub fn objects(map: &MapData, layer: usize) -> &[Object] {
    let Content::Objects { objects, .. } = &map.layers[layer].content else { panic!("not an object layer") };
    objects
}

/// Everything in a map, as text that two loads can be compared by.
pub fn described(map: &MapData) -> String {
    format!("{map:#?}")
}

/// `clean` with one fault: cut short, a byte changed, some left out, or a number replaced.
pub fn mutated(rng: &mut fastrand::Rng, clean: &str) -> Vec<u8> {
    let numbers = ["0", "-1", "65535", "1048576", "2147483647", "-2147483648", "4294967295", "1e38", ""];
    let mut bytes = clean.as_bytes().to_vec();
    let at = rng.usize(..bytes.len());
    match (rng.u8(..6), bytes[at..].iter().position(u8::is_ascii_digit)) {
        (0, _) => bytes.truncate(at),
        (1, _) => bytes[at] = rng.u8(..),
        (2, _) | (_, None) => drop(bytes.drain(at..bytes.len().min(at + rng.usize(..30)))),
        (_, Some(digit)) => drop(bytes.splice(at + digit..=at + digit, numbers[rng.usize(..numbers.len())].bytes())),
    }
    bytes
}
