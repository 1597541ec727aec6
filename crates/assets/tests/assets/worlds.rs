use backbuffer_assets::map::WorldData;
use backbuffer_assets::{Files, Result, Warning};
use backbuffer_geom::ivec2;

use crate::samples::mutated;

const WORLD: &str = r#"{"maps": [{"fileName": "..\/Начало.tmx", "x": -160, "y": 8, "width": 160, "height": 160}],
 "patterns": [{"regexp": "part_(-?\\d+)_(-?\\d+)\\.tmx", "multiplierX": 100, "multiplierY": 50, "offsetX": 1}],
 "properties": [{"name": "season", "type": "int", "value": 2}], "onlyShowAdjacentMaps": false}"#;

fn load(world: impl AsRef<[u8]>) -> (Result<WorldData>, Vec<Warning>) {
    let names = ["Начало.tmx", "w/part_2_3.tmx", "w/part_-1_0.tmx", "w/part_2_3.tmx~", "w/old/part_9_9.tmx"];
    let mut all = names.map(|name| (name, &b""[..])).to_vec();
    all.push(("w/a.world", world.as_ref().to_vec().leak()));
    let files = Files::embedded(&all);
    (WorldData::load(&files, "w/a.world"), files.take_warnings())
}

#[test]
fn a_world_has_its_listed_maps_and_those_that_match_a_pattern() {
    let maps = [("Начало.tmx", -160, 8), ("w/part_-1_0.tmx", -99, 0), ("w/part_2_3.tmx", 201, 150)];
    for saved in [WORLD.to_owned(), format!("\u{feff}{}", WORLD.replace('\n', "\r\n").replace(r"\/", r"\\"))] {
        let (world, warnings) = load(saved);
        let world = world.unwrap();
        assert_eq!((world.maps, warnings), (maps.map(|(name, x, y)| (name.into(), ivec2(x, y))).into(), vec![]));
        assert_eq!(world.properties.int("season"), Some(2));
    }
}

#[test]
fn faults_in_a_world_name_the_place_and_the_cause() {
    for (from, to, expected) in [
        ("Начало", "lost", "line 1, maps: cannot load \"../lost.tmx\""),
        ("fileName", "file", "`fileName` is missing"),
        ("-160", "2000000000", "the limit is 16777216"),
        ("100,", "2000000000,", "the limit is 16777216"),
        (r"_(-?\\d+)\\.", r"\\.", "two groups"),
        ("part_(", "part_((", "line 2, patterns: `regexp` is"),
        ("part_", "(?:(?:a{999}){999}){999}", "size limit"),
        ("false}", "", "broken JSON"),
    ] {
        let message = load(WORLD.replace(from, to)).0.unwrap_err().to_string();
        assert!(message.contains("a.world") && message.contains(expected), "{message}");
    }
    assert!(load(WORLD.replace("part_", "piece_")).1[0].cause().contains("no file beside the world matches"));
}

#[test]
fn no_mutation_of_a_world_panics() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let refused = (0..2000).filter(|_| load(mutated(rng, WORLD)).0.is_err()).count();
    assert!((500..1900).contains(&refused), "{refused} were refused");
}
