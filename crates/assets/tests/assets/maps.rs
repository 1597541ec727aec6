use backbuffer_assets::map::{Content, Value};
use backbuffer_draw::{Argb, Cell, Color};
use backbuffer_geom::{irect, ivec2, rect, vec2};
use base64::prelude::*;

use crate::samples::*;

#[test]
fn a_map_says_what_its_file_says() {
    let map = load(TMX);
    assert_eq!((map.area, map.cell_size, &*map.class), (irect(0, 0, 3, 2), ivec2(8, 8), "cave"));
    assert_eq!((map.background, map.parallax_origin), (Some(Argb(0x8010_2030).into()), vec2(4.0, 0.0)));
    assert_eq!(tiles(&map, 1), [(0, 0, 1), (2, 0, 2), (0, 1, 0x8000_0003), (1, 1, 4)]);
    assert_eq!(map.properties.text("note"), Some("Rock & roll\nĐất"));
    assert_eq!(map.properties.get("music"), Some(&Value::File("song.ogg".into())));
    let Some(Value::Class(boss)) = map.properties.get("boss") else { panic!() };
    assert_eq!((boss.float("data"), boss.text("image")), (Some(1.5), Some("x")));
    let Content::Picture { image: Some(image), repeat } = &map.layers[3].content else { panic!() };
    assert_eq!((image.width(), repeat.x, repeat.y, map.layers[3].offset), (19, true, false, vec2(0.0, -5.0)));
}

#[test]
fn a_group_passes_its_offset_parallax_and_tint_to_its_layers() {
    let map = load(TMX);
    assert!(matches!(map.layers[0].content, Content::Group { len: 2 }));
    let layer = &map.layers[1];
    assert_eq!((&*layer.name, layer.group, layer.visible), ("Đất", Some(0), false));
    assert_eq!(
        (layer.offset, layer.parallax, layer.tint),
        (vec2(11.0, 2.0), vec2(0.25, 1.0), Color::RED.with_alpha(0.25))
    );
}

#[test]
fn a_tileset_is_cut_by_margin_and_spacing_and_keyed() {
    let map = load(TMX);
    let tileset = &map.tilesets[0];
    assert_eq!(
        [0, 3, 4].map(|id| Some(tileset.picture(id)?.1)),
        [Some(irect(1, 1, 8, 8)), Some(irect(10, 10, 8, 8)), None]
    );
    assert_eq!([1, 2].map(|x| tileset.picture(0).unwrap().0.pixel(x, 1).unwrap().a()), [0, 255]);
    assert_eq!(map.tile(2).unwrap().shapes[0].rect, rect(1.0, 2.0, 3.0, 4.0));
    let shown = [0, 99, 100, 150].map(|millis| map.tiles.art(Cell(2), millis).unwrap().region.source.x);
    assert_eq!((shown, map.tiles.art(Cell(1), 0).unwrap().offset), ([1, 1, 10, 1], vec2(2.0, -3.0)));
}

#[test]
fn json_and_xml_give_the_same_map_whatever_the_extension() {
    let expected = described(&load(TMX));
    assert_eq!(described(&load(TMJ)), expected);
    assert_eq!(described(&load_among(TMX, &[("art/t.tsx", TSJ.as_bytes())]).0.unwrap()), expected);
}

#[test]
fn a_map_as_other_editors_save_it_is_the_same_map() {
    let expected = described(&load(TMX));
    for clean in [TMX, TMJ] {
        let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(described(&load(utf16)), expected);
        for saved in [
            format!("\u{feff}{clean}"),
            format!("\n\n{clean}\n\n"),
            clean.replace('\n', "\r\n"),
            clean.replace("tilelayer", " TileLayer"),
            clean.replace(r#""type": "map""#, r#""type": " Map""#).replace("[1, 0,", r#"["1", "0","#),
            clean.replace("../art/t.png", r"..\\art\\t.png"),
            clean.replace("<map ", "<!DOCTYPE map SYSTEM \"map.dtd\">\n<!-- <map> -->\n<map "),
            clean.replace("1,0,2,\n", "1, 0 ,2\n").replace("4,0\n", "4,0,\n"),
            clean.replace(r#"width="3""#, r#"width="3.0""#).replace(r#""width": 3,"#, r#""width": 3.0,"#),
        ] {
            assert_eq!(described(&load(&saved)), expected, "{saved}");
        }
    }
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let numbers: Vec<u32> =
        (0..40 * 30).map(|_| if rng.bool() { 0 } else { rng.u32(1..=4) | rng.u32(..8) << 29 }).collect();
    let expected: Vec<_> = (0..).zip(&numbers).filter(|cell| *cell.1 != 0).map(|(i, &n)| (i % 40, i / 40, n)).collect();
    let from_xml = |attributes: &str, data: &str| {
        tiles(&load(tmx("width='40' height='30'", &format!("<layer><data {attributes}>\n {data}\n</data></layer>"))), 0)
    };
    let from_json = |members: String| {
        let tilesets = r#""tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "../art/t.tsx"}]"#;
        let layer = format!(r#"{{"type": "tilelayer", {members}}}"#);
        tiles(&load(format!(r#"{{"type": "map", "width": 40, "height": 30, {tilesets}, "layers": [{layer}]}}"#)), 0)
    };
    let elements = numbers.iter().map(|&n| if n == 0 { "<tile/>\n".into() } else { format!("<tile gid='{n}'/>\n") });
    assert_eq!(from_xml("", &elements.collect::<String>()), expected);
    assert_eq!(from_xml("encoding='csv'", format!("{numbers:?}").trim_matches(['[', ']'])), expected);
    assert_eq!(from_json(format!(r#""data": {numbers:?}"#)), expected);
    for compression in ["", "zlib", "gzip", "zstd"] {
        let (data, attributes) =
            (packed(&numbers, compression), format!("encoding='base64' compression='{compression}'"));
        assert_eq!(from_xml(&attributes, &data), expected);
        assert_eq!(from_xml(&attributes, &format!("{}\r\n  {}", &data[..76], &data[76..])), expected);
        let data = data.replace('/', r"\/");
        assert_eq!(
            from_json(format!(r#""data": "{data}", "encoding": "base64", "compression": "{compression}""#)),
            expected
        );
    }
}

#[test]
fn large_layers_keep_their_order_and_their_numbers_however_these_are_spaced() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let mut layers = Vec::new();
    for usual in [",", ", ", ",\n"] {
        let numbers: Vec<u32> = (0..300 * 300).map(|_| rng.u32(..) >> rng.u32(..32) | 1).collect();
        let mut gap =
            || if rng.u8(..20) > 0 { usual } else { [",", ", ", " ,", ",  ", "\n", ",\n ", ".0,"][rng.usize(..7)] };
        layers.push((numbers.iter().map(|number| format!("{number}{}", gap())).collect::<String>(), numbers));
    }
    let body: String =
        layers.iter().map(|(csv, _)| format!("<layer><data encoding='csv'>{csv}</data></layer>")).collect();
    let map = load_among(tmx("width='300' height='300'", &body), &[]).0.unwrap();
    for (index, (_, numbers)) in layers.iter().enumerate() {
        assert!(tiles(&map, index).iter().map(|tile| tile.2).eq(numbers.iter().copied()), "layer {index}");
    }
    for fault in [",,", ", ,", ",x,", ",1-,", ",é,", ",:,", ",/,"] {
        let csv = "1,".repeat(rng.usize(40..80)) + "1" + fault + &"1,".repeat(80);
        let map = load_among(
            tmx("width='200' height='1'", &format!("<layer><data encoding='csv'>{csv}</data></layer>")),
            &[],
        );
        assert!(map.0.unwrap_err().cause().contains("not a tile number"), "{fault}");
    }
}

#[test]
fn an_infinite_map_joins_its_chunks_unless_they_lie_far_apart() {
    for (far, block_count) in [(30, 1), (1_000_000, 2)] {
        let chunks = format!(
            "<chunk x='-2' y='-1' width='2' height='1'>0,1</chunk><chunk x='{far}' y='{far}' width='1' height='2'>0,3</chunk>"
        );
        let layers =
            format!("<layer><data encoding='csv'>{chunks}</data></layer><layer><data encoding='csv'/></layer>");
        let map = load(tmx("width='5' height='5' infinite='1'", &layers));
        assert_eq!((tiles(&map, 0), tiles(&map, 1)), (vec![(-1, -1, 1), (far, far + 1, 3)], vec![]));
        assert_eq!((map.area.min(), map.area.right()), (ivec2(-16, -16), (far / 16 + 1) * 16));
        assert!(matches!(&map.layers[0].content, Content::Tiles(blocks) if blocks.len() == block_count));
    }
    let json = r#"{"type": "map", "infinite": true, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "source": "../art/t.tsx"}], "layers": [{"type": "tilelayer", "encoding": "base64",
        "chunks": [{"data": "AAAAAAIAAAA=", "x": -16, "y": 16, "width": 2, "height": 1}]}]}"#;
    assert_eq!(tiles(&load(json), 0), [(-15, 16, 2)]);
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_properties_and_animations() {
    let map = load(
        r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [],
        "properties": {"gravity": 9, "name": "old"}, "propertytypes": {"gravity": "float", "name": "string"},
        "tilesets": [{"firstgid": 1, "image": "../art/t.png", "tilewidth": 8, "tileheight": 8,
         "tiles": {"1": {"animation": [{"tileid": 2, "duration": 7}], "terrain": [0, 0, -1, 0]}},
         "tileproperties": {"1": {"solid": "true"}}, "tilepropertytypes": {"1": {"solid": "bool"}}}]}"#,
    );
    assert_eq!((map.properties.get("gravity"), map.properties.text("name")), (Some(&Value::Float(9.0)), Some("old")));
    let tile = map.tile(2).unwrap();
    assert_eq!((tile.properties.bool("solid"), tile.animation[0].milliseconds), (Some(true), 7));
}

#[test]
fn a_collection_has_gaps_parts_of_pictures_and_embedded_ones() {
    let map = load(format!(
        "<map width='1' height='1' tilewidth='8' tileheight='8'>
         <tileset firstgid='5' tilerendersize='grid' fillmode='preserve-aspect-fit'>
          <tile id='0' x='2' y='3' width='16' height='8'><image source='../art/t.png'/></tile>
          <tile id='7'><image format='png'><data encoding='base64'>{}</data></image></tile>
         </tileset></map>",
        BASE64_STANDARD.encode(sheet())
    ));
    let art = |number| map.tiles.art(Cell(number), 0).map(|art| (art.region.source, art.size, art.padding));
    assert_eq!(art(5), Some((irect(2, 3, 16, 8), vec2(8.0, 4.0), vec2(0.0, 2.0))));
    assert_eq!(art(12), Some((irect(0, 0, 19, 19), vec2(8.0, 8.0), vec2(0.0, 0.0))));
    assert_eq!([4, 6, 13].map(art), [None; 3]);
}

#[test]
fn flaws_that_leave_a_usable_map_give_one_warning_each() {
    let sheet = sheet();
    for (body, expected) in [
        ("<layer><data encoding='csv'>9,10</data></layer>", "no tileset has tile number 9"),
        ("<imagelayer><image source='C:\\Users\\An\\sky.png'/></imagelayer>", "sky.png is used"),
        ("<imagelayer mode='glow'/><imagelayer mode='glow'/>", "`mode` is \"glow\""),
        ("<objectgroup><object id='7'><star/></object></objectgroup>", "object 7: `star` is unknown"),
        ("<group tintcolor='123456'/>", "no `#`"),
        ("<hologram/>", "`hologram` is unknown"),
    ] {
        let (map, warnings) = load_among(tmx("width='2' height='1'", body), &[("maps/sky.png", &sheet)]);
        assert!(map.is_ok() && warnings.len() == 1, "{body}: {warnings:?}");
        let warning = warnings[0].to_string();
        assert!(warning.contains("m.tmx, line 2") && warning.contains(expected), "{warning}");
    }
}

#[test]
fn a_map_from_the_first_versions_of_tiled_loads() {
    let picture = BASE64_STANDARD.encode(sheet());
    let text = format!(
        "<?xml version='1.0' encoding='windows-1251'?><!DOCTYPE map SYSTEM 'map.dtd'>
         <map version='0.99b' orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>
          <property name='title' value='Лес'/>
          <tileset firstgid='1'><image id='4' format='png'><data encoding='base64'>{picture}</data></image>
           <tile id='1'><image id='4'/></tile></tileset>
          <layer name='L'><data><tile gid='0'/><tile gid='2'/></data></layer>
          <objectgroup width='2' height='1'><object gid='2' x='0' y='19'/></objectgroup>
          <imagelayer x='3' y='4'><image source='data:image/png;base64,{picture}'/></imagelayer></map>"
    );
    let map = load(encoding_rs::WINDOWS_1251.encode(&text).0);
    assert_eq!((map.properties.text("title"), tiles(&map, 0)), (Some("Лес"), vec![(1, 0, 2)]));
    assert_eq!((objects(&map, 1)[0].rect, map.picture_rect()), (rect(0.0, 0.0, 19.0, 19.0), irect(0, 0, 22, 23)));
}

#[test]
fn a_picture_of_a_map_holds_its_image_layers_and_the_offsets_of_its_tile_layers() {
    let body = "<group offsetx='-2.5' visible='0'><layer offsety='3.2'><data encoding='csv'>0</data></layer>
        <imagelayer offsety='-30' repeaty='1'><image source='../art/t.png'/></imagelayer></group>
        <objectgroup offsetx='500'/>";
    assert_eq!(load(tmx("width='1' height='1'", body)).picture_rect(), irect(-6, 0, 23, 12));
}
