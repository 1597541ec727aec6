//! Devices as their drivers describe them, and their events. Codes are those of `linux/input-event-codes.h`.

use std::collections::VecDeque;
use std::io;
use std::os::unix::fs::PermissionsExt;

use backbuffer_runtime::PadAxis;
use evdev::InputEvent;

use super::super::{PadButton, Report, State};
use super::mapping::{Description, Mapping, Raw};
use super::nodes::Nodes;
use super::reader;
use super::sdl::Config;

const BYTE: [i32; 2] = [0, 255];
const SHORT: [i32; 2] = [-32768, 32767];
const HAT: (&[u16], [i32; 2]) = (&[16, 17], [-1, 1]);
const XPAD: [u16; 11] = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];

fn device(model: [u16; 2], keys: impl IntoIterator<Item = u16>, axes: &[(&[u16], [i32; 2])]) -> Description {
    let axes = axes.iter().flat_map(|&(codes, range)| codes.iter().map(move |&code| (code, range))).collect();
    let (keys, [vendor, product]) = (keys.into_iter().collect(), model);
    Description { bus: 3, vendor, product, version: 0x110, keys, axes, ..Description::default() }
}

fn xbox() -> Description {
    device([0x45e, 0x28e], XPAD, &[(&[0, 1, 3, 4], SHORT), (&[2, 5], BYTE), HAT])
}

fn snes() -> Description {
    device([0x81f, 0xe401], 0x120..0x12a, &[(&[0, 1], BYTE)])
}

fn names(state: State) -> Vec<String> {
    let buttons = PadButton::ALL.into_iter().filter(|&button| state.holds(button)).map(|button| format!("{button:?}"));
    let leaning = PadAxis::ALL.into_iter().map(|axis| (axis, state.axes[axis as usize])).filter(|it| it.1.abs() > 0.9);
    buttons.chain(leaning.map(|(axis, value)| format!("{}{axis:?}", if value < 0.0 { "-" } else { "" }))).collect()
}

/// What each key does, and each axis at its greatest, in the order of their codes. `_` is nothing.
fn effects(config: &Config, device: &Description) -> [String; 2] {
    let mapping = config.mapping_of(device).unwrap();
    let effect =
        |raw: Raw| Some(names(mapping.state(&raw)).join("+")).filter(|it| !it.is_empty()).unwrap_or("_".into());
    let keys = device.keys.iter().map(|&key| Raw { keys: [key].into(), ..Raw::default() });
    let axes = device.axes.iter().map(|(&axis, range)| Raw { axes: [(axis, range[1])].into(), ..Raw::default() });
    [keys.map(effect).collect::<Vec<_>>(), axes.map(effect).collect()].map(|effects| effects.join(" "))
}

#[track_caller]
fn check(device: Description, keys: &str, axes: &str) {
    let spelled = |text: &str| {
        let text =
            text.replace("SHOULDERS", "LeftShoulder RightShoulder").replace("TRIGGERS", "LeftTrigger RightTrigger");
        text.replace("STICKS", "LeftStick RightStick")
    };
    assert_eq!(effects(&Config::default(), &device), [keys, axes].map(spelled));
}

#[test]
fn xbox_pads_by_cable_receiver_and_bluetooth() {
    let (keys, axes) =
        ("South East West North SHOULDERS Select Start", "LeftX LeftY LeftTrigger RightX RightY RightTrigger");
    let with_hat = format!("{axes} Right Down");
    check(xbox(), &format!("{keys} Guide STICKS"), &with_hat);
    let receiver =
        device([0x45e, 0x719], XPAD.into_iter().chain(0x2c0..0x2c4), &[(&[0, 1, 3, 4], SHORT), (&[2, 5], BYTE)]);
    check(receiver, &format!("{keys} Guide STICKS Left Right Up Down"), axes);
    let elite = Description { keys: XPAD.into_iter().chain(0x2c4..0x2c8).collect(), ..xbox() };
    check(elite, &format!("{keys} Guide STICKS _ _ _ _"), &with_hat);

    let (stick, trigger) = ([0, 65535], [0, 1023]);
    let early = device([0x45e, 0x2e0], (0x130..0x13a).chain([139]), &[(&[0, 1, 3, 4], stick), (&[2, 5], trigger), HAT]);
    check(early, &format!("Guide {keys} STICKS"), &with_hat);
    let late = device(
        [0x45e, 0x2fd],
        (0x130..0x13f).chain([16, 158, 172]),
        &[(&[0, 1, 2, 5], stick), (&[9, 10], trigger), HAT],
    );
    let keys = "_ Select Guide South East _ West North _ SHOULDERS _ _ Select Start Guide STICKS";
    check(late, keys, "LeftX LeftY RightX RightY RightTrigger LeftTrigger Right Down");
}

#[test]
fn sony_and_nintendo_pads_name_their_buttons_by_place() {
    let keys = || XPAD.into_iter().chain([0x138, 0x139]);
    let (face, rest) = ("South East North West", "Select Start Guide STICKS");
    let axes = "LeftX LeftY LeftTrigger RightX RightY RightTrigger";
    let dualsense = device([0x54c, 0xce6], keys(), &[(&[0, 1, 2, 3, 4, 5], BYTE), HAT]);
    check(dualsense, &format!("{face} SHOULDERS _ _ {rest}"), &format!("{axes} Right Down"));
    let sixaxis = device([0x54c, 0x268], keys().chain(0x220..0x224), &[(&[0, 1, 2, 3, 4, 5], BYTE)]);
    check(sixaxis, &format!("{face} SHOULDERS _ _ {rest} Up Down Left Right"), axes);
    let switch = device([0x57e, 0x2009], keys().chain([0x135]), &[(&[0, 1, 3, 4], SHORT), HAT]);
    check(switch, &format!("{face} _ SHOULDERS TRIGGERS {rest}"), "LeftX LeftY RightX RightY Right Down");
}

#[test]
fn a_steam_pad_has_its_triggers_on_a_hat_and_no_directions_on_its_touchpad() {
    let keys = XPAD.into_iter().chain([0x138, 0x139]).chain(0x220..0x224);
    let deck = device([0x28de, 0x1205], keys, &[(&[0, 1, 3, 4, 16, 17], SHORT), (&[20, 21], [0, 32767])]);
    let keys = "South East West North SHOULDERS _ _ Select Start Guide STICKS Up Down Left Right";
    check(deck, keys, "LeftX LeftY RightX RightY _ _ RightTrigger LeftTrigger");
}

#[test]
fn pads_that_only_number_their_buttons() {
    let (rest, two_sticks) = ("SHOULDERS TRIGGERS Select Start", "LeftX LeftY RightX RightY Right Down");
    let axes = [(&[0, 1, 2, 5][..], BYTE), HAT];
    check(snes(), &format!("North East South West {rest}"), "Right Down");
    check(device([0x79, 6], 0x120..0x12c, &axes), &format!("North East South West {rest} STICKS"), two_sticks);
    check(device([0x46d, 0xc216], 0x120..0x12c, &axes), &format!("West South East North {rest} STICKS"), two_sticks);
    check(
        device([0xf0d, 0xc1], 0x130..0x13e, &axes),
        &format!("West South East North {rest} STICKS Guide _"),
        two_sticks,
    );
    let keys = format!("East South _ North West _ {rest} Guide STICKS _");
    check(device([0x2dc8, 0x6101], 0x130..0x140, &axes), &keys, two_sticks);
    let buffalo = device([0x583, 0x2060], 0x120..0x128, &[(&[0, 1], BYTE)]);
    check(buffalo, "East South North West SHOULDERS Select Start", "Right Down");
    let flight = device([0x46d, 0xc215], 0x120..0x12c, &[(&[0, 1], [0, 1023]), (&[5, 6], BYTE), HAT]);
    check(flight, "South East West North SHOULDERS Select Start _ _ _ _", "LeftX LeftY _ _ Right Down");
}

#[test]
fn other_devices_are_no_pads() {
    let xy = [(&[0, 1][..], SHORT)];
    let others = [
        Description { is_sensor: true, ..xbox() },
        Description { name: "Some Keyboard System Control".into(), ..snes() },
        device([0x54c, 0xce6], [0x110, 0x145, 0x14a], &xy),
        device([0x56a, 0x357], [0x100, 0x130, 0x14b], &xy),
        device([1, 1], (1..120).chain([0x120]), &xy),
        device([1, 1], (0x110..0x122).chain([0x130]), &xy),
        device([1, 1], [0x130], &[]),
    ];
    for other in others {
        assert!(Config::default().mapping_of(&other).is_none(), "{other:?}");
    }
    assert!(
        Config { ignored: "0x054c/0x05c4, 0x045E/0x028E".into(), ..Config::default() }.mapping_of(&xbox()).is_none()
    );
}

#[test]
fn a_layout_from_the_environment_wins_if_it_is_for_this_pad() {
    let pad = device([0x1234, 0xabcd], [30, 0x120, 0x121, 0x122], &[(&[0, 1, 5], BYTE), HAT, (&[40], BYTE)]);
    let guid = "0300ffff34120000cdab0000";
    let fields =
        "a:b3,start:b0,-rightx:b1,+rightx:b2,leftx:a1~,dpup:+a0,lefttrigger:a2,righty:a3,x:h0.2,y:h0.4,b:b99,misc1:b1";
    let line = format!("{guid}10010000,Mine,{fields},platform:Linux,");
    let others =
        format!("# note\n{guid}11010000,Other version,a:b0\n{guid}10010000,Mac,a:b0,platform:Mac OS X\né,\n{guid}");
    let texts = [
        line.clone(),
        format!("\u{feff}{line}\r\n"),
        line.to_uppercase(),
        line.replace(',', ", "),
        format!("{line}\n{others}"),
    ];
    for layouts in texts {
        let expected = ["South Start -RightX RightX", "Up -LeftX LeftTrigger West North RightY"];
        assert_eq!(effects(&Config { layouts, ..Config::default() }, &pad), expected);
    }
    let config = Config { layouts: line, ..Config::default() };
    assert_eq!(effects(&config, &snes()), effects(&Config::default(), &snes()));
}

/// Gives its batches of events, and is then unplugged.
struct Script {
    snapshots: VecDeque<Raw>,
    batches: VecDeque<io::Result<Vec<InputEvent>>>,
}

impl reader::Device for Script {
    fn events(&mut self) -> io::Result<Vec<InputEvent>> {
        self.batches.pop_front().unwrap_or(Err(io::ErrorKind::NotFound.into()))
    }

    fn snapshot(&mut self) -> io::Result<Raw> {
        Ok(self.snapshots.pop_front().unwrap())
    }
}

fn reports_of(mapping: &Mapping, snapshots: &[Raw], batches: &[&[(u16, u16, i32)]]) -> Vec<String> {
    let events = |batch: &&[(u16, u16, i32)]| Ok(batch.iter().map(|it| InputEvent::new(it.0, it.1, it.2)).collect());
    let batches = [Err(io::ErrorKind::Interrupted.into())].into_iter().chain(batches.iter().map(events)).collect();
    let (sender, reports) = std::sync::mpsc::channel();
    reader::read(Script { snapshots: snapshots.to_vec().into(), batches }, 0, mapping, &sender);
    let told = |report| if let Report::State(_, state) = report { names(state).join("+") } else { "gone".into() };
    reports.try_iter().map(told).collect()
}

const REPORT: (u16, u16, i32) = (0, 0, 0);
const DROPPED: (u16, u16, i32) = (0, 3, 0);

#[test]
fn a_quick_tap_is_kept_and_lost_events_leave_no_button_stuck() {
    let mapping = Config::default().mapping_of(&xbox()).unwrap();
    let snapshots = [Raw::default(), Raw { keys: [0x13b].into(), ..Raw::default() }];
    let batches: [&[_]; 4] = [
        &[(1, 0x130, 1), REPORT, (1, 0x130, 0), REPORT, (1, 0x131, 1)],
        &[(3, 1, -32768), REPORT, (1, 0x131, 2), REPORT],
        &[DROPPED, (1, 0x133, 1), REPORT, (1, 0x134, 1), REPORT],
        &[(3, 16, -1), REPORT],
    ];
    assert_eq!(
        reports_of(&mapping, &snapshots, &batches),
        ["", "South", "", "East+-LeftY", "Start", "Start+Left", "gone"]
    );
}

#[test]
fn a_pad_that_has_not_reported_yet_is_at_rest() {
    let mapping = Config::default().mapping_of(&snes()).unwrap();
    let unreported = Raw { axes: [(0, 0), (1, 0)].into(), ..Raw::default() };
    let batches: [&[_]; 2] = [&[(3, 0, 127), (3, 1, 127), REPORT], &[(3, 0, 0), REPORT]];
    assert_eq!(reports_of(&mapping, &[unreported], &batches), ["", "Left", "gone"]);
}

#[test]
fn a_device_is_tried_when_it_appears_and_when_its_permissions_change() {
    let (folder, mut nodes) = (tempfile::tempdir().unwrap(), Nodes::default());
    let mut look = || -> Vec<_> {
        nodes.changed_in(folder.path()).iter().map(|node| node.path.file_name().unwrap().to_owned()).collect()
    };
    ["event10", "event2", "js0", "mice"].iter().for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
    assert_eq!(look(), ["event2", "event10"]);
    assert!(look().is_empty());
    std::fs::set_permissions(folder.path().join("event10"), PermissionsExt::from_mode(0o606)).unwrap();
    assert_eq!(look(), ["event10"]);
    assert!(Nodes::default().changed_in(&folder.path().join("none")).is_empty());
}
