use backbuffer_cpu::CpuDevice;
use backbuffer_draw::{Device, DrawList, Image, ReferenceDevice};
use backbuffer_geom::{Moment, Time, rect, vec2};
use backbuffer_kit::prelude::*;

use crate::{GREEN, RED, drawn, drawn_at, layer, letters, map, saved_map};

fn picture(map: &Map, width: u32, height: u32) -> String {
    letters(&drawn(width, height, |canvas| drop(canvas.map(map))))
}

#[test]
fn a_solid_map_shows_no_background_at_any_offset_zoom_or_window_size() {
    let rng = &mut fastrand::Rng::with_seed(5);
    let cells: Vec<_> = (0..200 * 200).map(|_| (rng.u32(1..=2) | rng.u32(..8) << 29).to_string()).collect();
    let chunk = |x: i32| format!("<chunk x='{x}' y='-100' width='200' height='200'>{}</chunk>", cells.join(","));
    let map = map("infinite='1' backgroundcolor='#0000ff'", &layer("offsetx='0.3'", &(chunk(-200) + &chunk(0))));
    let devices: [&mut dyn Device; 2] = [&mut ReferenceDevice, &mut CpuDevice::from_env().unwrap()];
    for device in devices {
        for round in 0..150 {
            let (mut camera, mut list) = (Camera::new(), DrawList::new());
            camera.teleport(
                (vec2(rng.f32(), rng.f32()) * 40.0 - 20.0).map(|x| if round % 3 == 0 { x.round() / 2.0 } else { x }),
            );
            camera.set_zoom(if round % 4 == 0 { rng.u8(1..8).into() } else { 0.3 + rng.f32() * 6.0 });
            let frame = Image::new(rng.u32(1..80), rng.u32(1..50)).unwrap();
            list.record(&frame, Moment::default(), |canvas| {
                canvas.set_pixel_art(rng.bool());
                canvas.camera(&camera);
                canvas.map(&map);
            });
            device.render(&list);
            assert!(letters(&frame).chars().all(|letter| "rg ".contains(letter)), "round {round}");
            assert_eq!(list.passes().flat_map(|pass| pass.commands).count(), 2, "the background and the layer");
        }
    }
}

#[test]
fn tiles_and_tile_objects_take_all_eight_orientations() {
    let gids = (0..8u32).map(|flips| 3 | flips << 29);
    let expected = "rgrbbwgwgrbrwbwg bwgwrgrbwbwggrbr";
    let csv: Vec<_> = gids.clone().map(|gid| gid.to_string()).collect();
    assert_eq!(picture(&map("width='8' height='1'", &layer("", &csv.join(","))), 16, 2), expected);
    let objects: String = gids.zip(0..).map(|(gid, i)| format!("<object gid='{gid}' x='{}' y='2'/>", 2 * i)).collect();
    assert_eq!(
        picture(&map("width='8' height='1'", &format!("<objectgroup>{objects}</objectgroup>")), 16, 2),
        expected
    );
}

#[test]
fn oversize_tiles_overlap_in_render_order_and_reach_in_from_outside_the_view() {
    let body = format!(
        "<tileset firstgid='9'><tile id='0'><image source='tall.png'/></tile></tileset>{}",
        layer("", "1,1,9,2")
    );
    assert_eq!(picture(&map("width='2' height='2'", &body), 4, 4), "rrrr wwwr bbgg bbgg");
    assert_eq!(picture(&map("width='2' height='2' renderorder='left-up'", &body), 4, 4), "rrrr rrrr bbbg bbbg");
    assert_eq!(picture(&map("width='2' height='2'", &body), 4, 2), "rrrr wwwr");
}

#[test]
fn tile_objects_are_scaled_turned_and_sorted() {
    let objects = "<object gid='1' x='0' y='3' width='3' height='2'/><object gid='3' x='1' y='0' rotation='90'/>
                   <object gid='2' x='0' y='3' visible='0'/>";
    for (order, expected) in [("topdown", ".br rrr rrr"), ("index", ".br rwg rrr")] {
        let map = map("width='2' height='2'", &format!("<objectgroup draworder='{order}'>{objects}</objectgroup>"));
        assert_eq!(picture(&map, 3, 3), expected);
    }
}

#[test]
fn a_tile_object_that_its_offset_brings_into_view_is_drawn() {
    let tileset = "<tileset firstgid='9'><tileoffset x='-10'/><tile id='0'><image source='dot.png'/></tile></tileset>";
    let objects = "<objectgroup><object gid='9' x='21' y='1' width='4' height='1'/></objectgroup>";
    assert_eq!(picture(&map("width='1' height='1'", &format!("{tileset}{objects}")), 4, 1), ".bb.");
}

#[test]
fn a_transposed_tile_object_that_keeps_its_aspect_stays_in_the_middle_of_its_box() {
    let tileset = "<tileset firstgid='9' fillmode='preserve-aspect-fit'><tile id='0'><image source='tall.png'/></tile>
                   </tileset>";
    let object = format!("<objectgroup><object gid='{}' y='5' width='5' height='3'/></objectgroup>", 9 | 1 << 29);
    assert_eq!(picture(&map("width='1' height='1'", &format!("{tileset}{object}")), 3, 5), "... wbb wbb wbb ...");
}

#[test]
fn animated_tiles_follow_game_time() {
    let frames = "<frame tileid='1' duration='100'/><frame tileid='0' duration='50'/>";
    let tileset = format!(
        "<tileset firstgid='9' tilewidth='2' tileheight='2'><image source='t.png'/><tile id='2'><animation>{frames}</animation></tile></tileset>"
    );
    let map = map(
        "width='2' height='1'",
        &(tileset + &layer("", "11,0") + "<objectgroup><object gid='11' x='2' y='2'/></objectgroup>"),
    );
    for (tick, color) in [(0, GREEN), (5, GREEN), (6, RED), (9, GREEN)] {
        let frame = drawn_at(4, 2, Time { tick, ..Time::start(60) }.moment(), |canvas| drop(canvas.map(&map)));
        assert_eq!([frame.pixel(0, 0), frame.pixel(3, 1)], [Some(color); 2], "tick {tick}");
    }
}

#[test]
fn parallax_counts_from_its_origin_and_pictures_repeat() {
    let body = format!(
        "<imagelayer repeatx='1' offsety='2' parallaxx='0'><image source='dot.png'/></imagelayer>{}",
        layer("parallaxx='0.5'", "0,0,1")
    );
    let map = map("width='3' height='1' parallaxoriginx='4'", &body);
    for (x, row) in [(4.0, "....rr.."), (8.0, "..rr...."), (-1001.0, "........")] {
        let mut camera = Camera::new();
        camera.teleport(vec2(x, 1.5));
        let frame = drawn(8, 3, |canvas| {
            canvas.camera(&camera);
            canvas.map(&map);
        });
        assert_eq!(letters(&frame), format!("{row} {row} b.b.b.b."));
    }
}

#[test]
fn parallax_keeps_the_spacing_of_objects_and_ignores_a_clip() {
    let objects = "<object gid='1' x='0.3' y='2'/><object gid='2' x='4.6' y='2'/>";
    let map = map("width='3' height='1'", &format!("<objectgroup parallaxx='0.3'>{objects}</objectgroup>"));
    for x in 0..20 {
        let mut camera = Camera::new();
        camera.teleport(vec2(x as f32, 1.0));
        let [whole, clipped] = [40.0, 30.0].map(|width| {
            letters(&drawn(40, 1, |canvas| {
                canvas.set_pixel_art(true);
                canvas.clip(rect(0.0, 0.0, width, 1.0));
                canvas.camera(&camera);
                canvas.map(&map);
            }))
        });
        assert_eq!((whole.trim_matches('.'), &clipped), ("rr...gg", &whole));
    }
}

#[test]
fn layers_can_be_drawn_apart_and_hidden() {
    let group =
        format!("<group name='Mid'>{}{}</group>", layer("name='A'", "0,2,0,0"), layer("visible='0'", "2,2,2,2"));
    let mut map =
        map("width='4' height='1' backgroundcolor='#0000ff'", &(layer("", "1,0,0,0") + &group + &layer("", "0,0,1,0")));
    let (mid, inner) = (map.layer("Mid").unwrap(), map.layer("A").unwrap());
    assert_eq!(picture(&map, 8, 1), "rrggrrbb");
    assert_eq!(letters(&drawn(8, 1, |canvas| drop(canvas.map(&map).up_to(mid)))), "rrggbbbb");
    assert_eq!(letters(&drawn(8, 1, |canvas| drop(canvas.map(&map).above(mid)))), "....rr..");
    assert_eq!(letters(&drawn(8, 1, |canvas| drop(canvas.map(&map).only(inner)))), "..gg....");
    map.set_visible(mid, false);
    assert_eq!(picture(&map, 8, 1), "rrbbrrbb");
}

#[test]
fn tint_and_opacity_multiply_a_layer() {
    let map = map("width='1' height='1'", &layer("tintcolor='#00ff00' opacity='0.5'", "3"));
    assert_eq!(drawn(2, 2, |canvas| drop(canvas.map(&map))).pixel(1, 1).unwrap().0, 0x8000_ff00);
}

#[test]
fn maps_share_their_pictures_until_the_last_is_dropped() {
    let (mut assets, _folder) = saved_map("width='1' height='1'", "");
    let maps: [Map; 2] = [0, 1].map(|_| assets.load("m.tmx").unwrap());
    let image = assets.load::<Image>("t.png").unwrap().downgrade();
    assert!(maps.iter().all(|map| Some(map.data().tilesets[0].picture(0).unwrap().0) == image.upgrade().as_ref()));
    drop(maps);
    assert!(!image.is_alive());
}
