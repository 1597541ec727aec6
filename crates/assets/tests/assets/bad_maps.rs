use crate::samples::*;

#[track_caller]
fn assert_refused(map: impl AsRef<[u8]>, others: &[(&str, &[u8])], parts: &[&str]) {
    let error = load_among(map, others).0.expect_err("it loaded");
    let message = error.to_string();
    assert!(parts.iter().all(|part| message.contains(part)) && !error.mend().is_empty(), "{message}");
}

#[test]
fn faults_in_layers_name_the_file_the_place_and_the_cause() {
    let layer = |attributes: &str, data: &str| format!("<layer name='L'><data {attributes}>{data}</data></layer>");
    let (csv, zlib) = ("encoding='csv'", "encoding='base64' compression='zlib'");
    for (body, cause) in [
        (layer(csv, "1,2,3"), "layer \"L\": the tile data has 3 cells, but its size needs 4"),
        (layer(csv, "1,2,3,4,1"), "more than the 4 cells"),
        (layer(csv, "1,,3,4"), "cell 1 is \",3,4\""),
        (layer(csv, "1,2,-1,4"), "cell 2 is \"-1,4\""),
        (layer(csv, "1,2.5,3"), "cell 1 is \"2.5,3\""),
        (layer(csv, "1,2,3,4294967296"), "cell 3 is"),
        (layer(zlib, &packed(&[1; 3], "zlib")), "has 3 cells"),
        (layer(zlib, &packed(&vec![1; 1 << 20], "zlib")), "more than the 4 cells"),
        (layer(zlib, &packed(&[1; 4], "")), "damaged"),
        (layer(zlib, "!!"), "bad base64"),
        (layer("encoding='base64' compression='lzma'", ""), "one of none, zlib, gzip, zstd"),
        ("<layer/>".into(), "no `data`"),
        ("<layer opacity='0,5'/>".into(), "`opacity` is \"0,5\""),
        ("<group offsetx='NaN'/>".into(), "`offsetx` is \"NaN\""),
        ("<objectgroup><object id='3' template='no.tx'/></objectgroup>".into(), "object 3: cannot load \"no.tx\""),
        ("<imagelayer><image source='no.png'/></imagelayer>".into(), "cannot load \"no.png\""),
        ("<layer>".into(), "broken XML"),
    ] {
        assert_refused(tmx("width='2' height='2'", &body), &[], &["m.tmx, line 2", cause]);
    }
}

#[test]
fn other_files_are_refused_by_name() {
    assert_refused(TMX.replace("orthogonal", "round"), &[], &["line 2", "one of orthogonal, isometric"]);
    assert_refused(TMJ.replace("tilelayer", "tiles"), &[], &["layer \"Đất\"", "one of tilelayer, objectgroup"]);
    assert_refused(TSX, &[], &["should be a Tiled map, but it is a tileset"]);
    assert_refused(sheet(), &[], &["neither XML nor JSON"]);
    assert_refused(b"<map class=\"caf\xe9\"/>", &[], &["not text in UTF-8"]);
    assert_refused("", &[], &["empty"]);
    assert_refused(&TMJ[..300], &[], &["line 3, column", "broken JSON"]);
    assert_refused(TMX, &[("art/t.png", b"GIF89a")], &["t.png", "damaged"]);
}

#[test]
fn files_that_include_themselves_are_refused() {
    assert_refused(TMX, &[("art/t.tsx", b"<tileset source='t.tsx'/>")], &["t.tsx, line 1", "itself"]);
    assert_refused(
        TMX,
        &[("art/gold.tx", b"<template><object template='gold.tx'/></template>")],
        &["gold.tx", "its own"],
    );
}

#[test]
fn sizes_and_depths_past_the_limits_are_refused() {
    let layer = "<layer><data encoding='csv'>1</data></layer>";
    assert_refused(tmx("width='4000000000' height='1'", layer), &[], &["`width`", "limit"]);
    assert_refused(tmx("width='1000000' height='1000000'", layer), &[], &["limit is 268435456"]);
    assert_refused(tmx("width='16000' height='16000'", layer), &[], &["has 1 cells"]);
    assert_refused(TMX.replace("firstgid=\"1\"", "firstgid=\"4294967295\""), &[], &["limit is 1048576"]);
    assert_refused(tmx("width='1' height='1'", &"<group>".repeat(100_000)), &[], &["nested more than"]);
    assert_refused(r#"{"layers": ["#.repeat(100_000), &[], &["recursion limit"]);
}

#[test]
fn a_small_file_cannot_ask_for_endless_copies() {
    let template = format!("<template><object name='{}'/></template>", "n".repeat(1 << 20));
    let instances = format!("<objectgroup>{}</objectgroup>", "<object template='a.tx'/>".repeat(200));
    assert_refused(tmx("width='1' height='1'", &instances), &[("maps/a.tx", template.as_bytes())], &["128 MiB"]);
    let tileset = format!("<tileset name='{}'/>", "n".repeat(1 << 20));
    let references = "<tileset source='a.tsx'/>".repeat(200);
    assert_refused(tmx("width='1' height='1'", &references), &[("maps/a.tsx", tileset.as_bytes())], &["128 MiB"]);
}

#[test]
fn no_mutation_of_packed_tile_data_panics() {
    use base64::prelude::*;
    let rng = &mut fastrand::Rng::with_seed(8);
    let numbers: Vec<u32> = (0..400).map(|_| rng.u32(..5)).collect();
    for compression in ["zlib", "gzip", "zstd"] {
        let clean = BASE64_STANDARD.decode(packed(&numbers, compression)).unwrap();
        let is_refused = |_: &u32| {
            let mut bytes = clean.clone();
            bytes[rng.usize(..clean.len())] = rng.u8(..);
            let data = BASE64_STANDARD.encode(bytes);
            let layer = format!("<layer><data encoding='base64' compression='{compression}'>{data}</data></layer>");
            load_among(tmx("width='20' height='20'", &layer), &[]).0.is_err()
        };
        assert!((0..400).filter(is_refused).count() > 100, "{compression}");
    }
}

#[test]
fn no_mutation_of_a_file_panics() {
    let rng = &mut fastrand::Rng::with_seed(7);
    let mut refused = 0;
    for round in 0..3000 {
        let (name, clean) =
            [("", TMX), ("", TMJ), ("art/t.tsx", TSX), ("art/t.tsx", TSJ), ("art/gold.tx", TX)][round % 5];
        let bytes = mutated(rng, clean);
        let loaded = if name.is_empty() { load_among(&bytes, &[]) } else { load_among(TMX, &[(name, &bytes)]) };
        refused += usize::from(loaded.0.is_err());
    }
    assert!((1000..2900).contains(&refused), "{refused} were refused");
}

#[test]
fn a_map_that_is_loaded_as_a_picture_says_so() {
    let error = backbuffer_assets::decode_image("level.tmx", TMX.as_bytes()).unwrap_err();
    assert!(error.to_string().contains("load a map as `Map`"), "{error}");
}

#[test]
fn a_tile_number_may_end_in_a_point_and_zeros_but_has_no_fraction() {
    let with = |cell: &str| load_among(TMX.replace("1,0,2,\n", &format!("{cell},0,2,\n")), &[]).0;
    assert_eq!(crate::samples::described(&with("1.00").unwrap()), crate::samples::described(&with("1").unwrap()));
    assert!(with("1.05").unwrap_err().cause().contains("not a tile number"));
}

#[test]
fn a_tileset_that_includes_itself_through_collision_shapes_is_refused() {
    let tileset = |to: &str| {
        format!("<tileset><tile id='0'><objectgroup><object template='{to}.tx'/></objectgroup></tile></tileset>")
    };
    let template = |to: &str| format!("<template><tileset source='{to}.tsx'/><object gid='1'/></template>");
    let refused = |names: &[String], parts: &[&str]| {
        let files = names.windows(2).flat_map(|pair| {
            [(format!("art/{}.tsx", pair[0]), tileset(&pair[0])), (format!("art/{}.tx", pair[0]), template(&pair[1]))]
        });
        let files: Vec<_> = files.collect();
        assert_refused(TMX, &files.iter().map(|(name, text)| (&**name, text.as_bytes())).collect::<Vec<_>>(), parts);
    };
    refused(&["t", "t"].map(String::from), &["t.tsx, line 1, object", "t.tsx includes itself: t.tsx -> t.tx -> t.tsx"]);
    refused(&["t", "u", "t"].map(String::from), &["t.tsx -> t.tx -> u.tsx -> u.tx -> t.tsx"]);
    refused(&(1..40).map(|length| "t".repeat(length)).collect::<Vec<_>>(), &["more than 16 deep"]);
}

#[test]
fn damaged_xml_is_explained() {
    for cut in ["<map><layer na", "<map><layer name='a", "<map><!-- a", "<map></ma", "<?xml ver", "<!DOCTYPE map ["] {
        assert_refused(cut, &[], &["line 1", "the file ends before `<"]);
    }
    for body in ["<map class='&a;'/>", "<map>&a;</map>"] {
        assert_refused(format!("<!DOCTYPE map [<!ENTITY a 'b'>]>\n{body}"), &[], &["line 2", "`&a;`", "DOCTYPE"]);
    }
    for body in ["<map class='R & B'/>", "<map>R & B</map>"] {
        assert_refused(body, &[], &["write it as `&amp;`"]);
    }
    assert_refused("<map><layer></map>", &[], &["</layer>", "</map>"]);
    assert_refused("<map class=a/>", &[], &["broken XML", "attribute"]);
}

#[test]
fn a_map_that_reaches_too_far_is_refused_with_its_own_numbers() {
    let one = "width='1' height='1'";
    assert_refused(
        tmx(one, "<imagelayer name='L' offsetx='3000000000'/>"),
        &[],
        &["\"L\": its offset is 3000000000, 0"],
    );
    assert_refused(tmx(one, "<group offsety='-1e7'><group offsety='-1e7'/></group>"), &[], &["0, -20000000"]);
    assert_refused(
        "<map width='1000000' height='1' tilewidth='1000' tileheight='1'/>",
        &[],
        &["reach 1000000000 pixels"],
    );
}

#[test]
fn a_warning_about_capitals_names_the_file_that_holds_the_path() {
    let warnings = load_among(TMX.replace("../art/t.tsx", "../Art/T.tsx"), &[]).1;
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(
        warning.file().ends_with("m.tmx") && warning.cause().contains("\"../Art/T.tsx\", the capitals"),
        "{warning}"
    );
    assert_eq!(warning.place(), Some("line 12, tileset"));
    assert_eq!(std::path::Path::new(&warning.mend()["write ".len()..]), std::path::Path::new("../art/t.tsx"));
}
