use backbuffer_geom::{Vec2, vec2};
use backbuffer_runtime::{Button, Event, Key, Pad, PadAxis, PadButton, Random, Runner, Saves, Source, Typed};

use crate::{each, settings, start, start_with, watch};

fn step(game: &mut Runner, events: impl IntoIterator<Item = Event>) {
    game.tick(&events.into_iter().collect()).unwrap();
}

fn with_saves(saves: &Saves) -> Runner {
    let mut settings = settings();
    settings.saves = saves.clone();
    start_with(settings, |_| Ok(each(|_| ()))).unwrap()
}

fn keys(game: &mut Runner, player: usize, button: Button) -> Vec<Source> {
    game.ctx.input.player(player).sources(button).iter().copied().filter(|it| !it.is_on_pad()).collect()
}

#[test]
fn named_actions_and_axes_cover_keys_and_pads() {
    let (mut game, log) = watch(|ctx| (ctx.input.pressed("dash"), ctx.input.axis("throttle")));
    game.ctx.input.define("dash", (Key::ShiftLeft, PadAxis::RightTrigger));
    game.ctx.input.define_axis("throttle", Button::B, "dash");
    step(&mut game, [Event::KeyDown(Key::ShiftLeft), Event::KeyUp(Key::ShiftLeft)]);
    step(&mut game, [Event::PadAxis(Pad(0), PadAxis::RightTrigger, 0.575)]);
    step(&mut game, [Event::PadDown(Pad(0), PadButton::East)]);
    let seen: Vec<_> = log.borrow().iter().map(|&(pressed, axis)| (pressed, (axis * 100.0).round())).collect();
    assert_eq!(seen, [(true, 100.0), (true, 50.0), (false, -50.0)]);
    assert!(game.ctx.assets.warnings().is_empty());
}

#[test]
fn a_misspelled_action_and_an_absent_player_are_warned_of() {
    let (mut game, _) = watch(|ctx| (ctx.input.held("jmup"), ctx.input.player(99).held(Button::A)));
    game.ctx.assets.print_warnings(false);
    game.ctx.input.define("jump", Key::J);
    step(&mut game, [Event::KeyDown(Key::Space)]);
    let [action, player] = game.ctx.assets.warnings() else { panic!("{:?}", game.ctx.assets.warnings()) };
    assert!(action.contains("\"jmup\"") && action.contains("\"jump\"") && player.contains("set_players"));
}

#[test]
fn two_players_share_the_keyboard_and_each_gets_a_pad() {
    let (mut game, log) = watch(|ctx| [0, 1].map(|number| ctx.input.player(number).stick().x));
    game.ctx.input.set_players(2);
    step(&mut game, [Event::KeyDown(Key::Left), Event::KeyDown(Key::D)]);
    step(&mut game, [Event::Focus(false), Event::Focus(true), Event::PadConnected(Pad(0))]);
    step(&mut game, [Event::PadDown(Pad(1), PadButton::Right), Event::PadDown(Pad(2), PadButton::Left)]);
    // The spare pad takes over from the one that is pulled out, and the second player keeps theirs.
    step(&mut game, [Event::PadDisconnected(Pad(0))]);
    game.ctx.input.player(0).give_pad(Pad(1));
    step(&mut game, []);
    assert_eq!(*log.borrow(), [[1.0, -1.0], [0.0, 0.0], [0.0, 1.0], [-1.0, 1.0], [1.0, -1.0]]);
}

#[test]
fn a_press_is_taken_from_one_player_only() {
    let (mut game, log) = watch(|ctx| [1, 1, 0].map(|number| ctx.input.player(number).take_press(Button::A, 0.1)));
    game.ctx.input.set_players(2);
    step(&mut game, [Event::PadDown(Pad(0), PadButton::South), Event::PadDown(Pad(1), PadButton::South)]);
    assert_eq!(*log.borrow(), [[true, false, true]]);
}

#[test]
fn a_resting_or_trembling_stick_is_ignored_and_a_flick_counts() {
    let (mut game, log) = watch(|ctx| (ctx.input.stick(), ctx.input.pressed(Button::Right), ctx.input.aim()));
    let lean = |axis, value| Event::PadAxis(Pad(0), axis, value);
    step(&mut game, [lean(PadAxis::LeftX, 0.19), lean(PadAxis::RightX, 0.14), lean(PadAxis::RightY, 0.14)]);
    step(&mut game, [lean(PadAxis::LeftX, 0.97), lean(PadAxis::LeftY, 0.15), lean(PadAxis::RightX, 1.0)]);
    for value in [0.49, 0.52, 0.47, 0.53, 0.0] {
        step(&mut game, [lean(PadAxis::LeftX, value)]);
    }
    step(&mut game, [lean(PadAxis::LeftX, 1.0), lean(PadAxis::LeftX, 0.0), lean(PadAxis::LeftX, f32::NAN)]);
    let log = log.borrow();
    assert_eq!((log[0], log[1].0), ((Vec2::ZERO, false, Vec2::ZERO), Vec2::X));
    assert!(log[1].2.abs_diff_eq(vec2(1.0, 0.14).normalize(), 1e-6));
    assert_eq!(log.iter().map(|it| u8::from(it.1)).collect::<Vec<_>>(), [0, 1, 0, 0, 0, 0, 0, 1]);
}

#[test]
fn losing_a_gamepad_releases_what_it_held() {
    let (mut game, log) = watch(|ctx| [Button::A, Button::Up].map(|it| (ctx.input.held(it), ctx.input.released(it))));
    step(&mut game, [Event::PadDown(Pad(3), PadButton::South), Event::PadAxis(Pad(3), PadAxis::LeftY, -1.0)]);
    step(&mut game, [Event::PadDisconnected(Pad(3))]);
    assert_eq!(*log.borrow(), [[(true, false); 2], [(false, true); 2]]);
    assert_eq!(game.ctx.input.pads().count(), 0);
}

#[test]
fn gamepads_are_read_without_focus_only_on_request() {
    for reads in [false, true] {
        let (mut game, log) = watch(|ctx| [Button::A, Button::B].map(|button| ctx.input.held(button)));
        game.ctx.input.pads_unfocused = reads;
        let press = |button| Event::PadDown(Pad(0), button);
        step(&mut game, [press(PadButton::South), Event::Focus(false), press(PadButton::East)]);
        assert_eq!(*log.borrow(), [[reads; 2]]);
    }
}

#[test]
fn rumble_reaches_the_players_own_pad_within_limits() {
    let mut game = start(each(|ctx| ctx.input.player(1).rumble(7.0, f32::INFINITY)));
    game.ctx.input.set_players(2);
    step(&mut game, [Event::PadConnected(Pad(0)), Event::PadConnected(Pad(1))]);
    game.step(100).unwrap();
    let rumbles: Vec<_> = game.take_rumbles().iter().map(|it| (it.pad, it.strong, it.seconds)).collect();
    assert_eq!(rumbles, [(Pad(1), 1.0, 60.0)]);
}

#[test]
fn rebinding_swaps_with_the_old_owner_and_is_there_at_the_next_start() {
    let saves = Saves::in_memory();
    let mut game = with_saves(&saves);
    game.ctx.input.define("dash", Key::J);
    game.ctx.input.player(0).rebind(Button::A, Key::X);
    game.ctx.input.player(0).rebind("dash", PadButton::Guide);
    drop(game);
    // A run that never defines the action must not lose its binding.
    with_saves(&saves).ctx.input.player(1).rebind(Button::A, Key::P);
    let mut game = with_saves(&saves);
    game.ctx.input.define("dash", Key::J);
    assert_eq!(game.ctx.input.player(0).sources(Button::A), [Key::X.into(), PadButton::South.into()]);
    assert_eq!(keys(&mut game, 0, Button::B), [Key::Space.into()]);
    assert_eq!(game.ctx.input.player(0).sources("dash"), [Key::J.into(), PadButton::Guide.into()]);
    game.ctx.input.player(0).reset_bindings();
    drop(game);
    assert_eq!(keys(&mut with_saves(&saves), 0, Button::B), [Key::X.into()]);
    assert_eq!(keys(&mut with_saves(&saves), 1, Button::A), [Key::P.into()]);
}

#[test]
fn no_rebinding_leaves_an_action_without_a_key_or_a_key_with_two_actions() {
    let mut random = Random::new(5);
    for round in 0..200 {
        let mut game = start(each(|_| ()));
        for _ in 0..12 {
            // Options screens rebind both players, however many are playing.
            game.ctx.input.set_players(if round % 2 == 0 { 2 } else { random.int(1..3) as usize });
            let (player, button) = (random.int(0..2) as usize, *random.pick(&Button::ALL).unwrap());
            let key = *random.pick(&[&Key::ALL[..26], &[Key::Up, Key::Left, Key::Slash]].concat()).unwrap();
            game.ctx.input.player(player).rebind(button, key);
            assert_eq!(keys(&mut game, player, button), [key.into()]);
        }
        game.ctx.input.set_players(2);
        let all = [0, 1].map(|player| Button::ALL.map(|button| keys(&mut game, player, button))).concat();
        assert!(all.iter().all(|keys| !keys.is_empty()), "round {round}: {all:?}");
        let all = all.concat();
        assert!(all.iter().enumerate().all(|(place, key)| !all[..place].contains(key)), "round {round}: {all:?}");
    }
}

#[test]
fn bindings_of_the_first_format_open() {
    let folder = tempfile::tempdir().unwrap();
    let text =
        r#"{"format":1,"version":1,"data":{"0":{"Button::A":[{"Key":"J"},{"Pad":"North"},{"Minus":"RightY"}]}}}"#;
    std::fs::write(folder.path().join("bindings.json"), text).unwrap();
    let expected = [Key::J.into(), PadButton::North.into(), Source::Minus(PadAxis::RightY)];
    assert_eq!(with_saves(&Saves::in_folder(&folder)).ctx.input.player(0).sources(Button::A), expected);
}

#[test]
fn an_unknown_name_in_the_saved_bindings_costs_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    let (path, saves) = (folder.path().join("bindings.json"), Saves::in_folder(&folder));
    let actions = r#""Button::A":[{"Key":"Jay"},{"Pad":"North"}],"Button::B":[{"Key":"K"},{"Pedal":1},7]"#;
    std::fs::write(&path, format!(r#"{{"format":1,"version":1,"data":{{"0":{{{actions}}}}}}}"#)).unwrap();
    let mut game = with_saves(&saves);
    let mut player = game.ctx.input.player(0);
    assert_eq!(player.sources(Button::A), [Key::Space.into(), Key::Z.into(), PadButton::North.into()]);
    assert_eq!(player.sources(Button::B), [Key::K.into(), PadButton::East.into()]);
    player.rebind(Button::X, Key::P);
    game.step(1).unwrap();
    let warnings = game.ctx.assets.warnings();
    assert!(warnings.len() == 3 && warnings[0].contains(r#""Button::A" is bound to {"Key":"Jay"}"#), "{warnings:?}");
    assert!(std::fs::read_to_string(&path).unwrap().contains("Jay"));
}

#[test]
fn a_stick_is_rounded_to_eight_directions_and_hints_follow_the_gamepad() {
    let (mut game, log) = watch(|ctx| (ctx.input.direction(), ctx.input.player(0).direction()));
    assert_eq!(game.ctx.input.player(0).label(Button::A), "Space");
    let leans = [(0.1, -0.1), (0.9, 0.3), (0.7, -0.6), (-0.4, 1.0), (-0.5, -0.5)];
    for (x, y) in leans {
        step(&mut game, [Event::PadAxis(Pad(0), PadAxis::LeftX, x), Event::PadAxis(Pad(0), PadAxis::LeftY, y)]);
    }
    let expected = [(0.0, 0.0), (1.0, 0.0), (1.0, -1.0), (0.0, 1.0), (-1.0, -1.0)].map(|it| (it.into(), it.into()));
    assert_eq!(*log.borrow(), expected);
    game.ctx.input.define("chat", Key::T);
    game.ctx.input.define("nothing", [Key::T; 0]);
    assert_eq!(game.ctx.input.player(0).label(Button::A), "Pad A");
    assert_eq!(["chat", "nothing"].map(|action| game.ctx.input.player(0).label(action)), ["T", "-"]);
}

#[test]
fn typing_arrives_in_order_and_opens_the_input_method_only_while_it_is_read() {
    let (mut game, log) = watch(|ctx| {
        let typed = if (2..4).contains(&ctx.time.tick) { ctx.input.typed().to_vec() } else { Vec::new() };
        (typed, ctx.input.pressed(Button::Up))
    });
    step(&mut game, []);
    assert!(game.ctx.input.caret().is_none());
    let composing = |caret| Typed::Composing { text: "việ".into(), caret };
    [
        Typed::Text("a\r".into()),
        Typed::Backspace,
        composing(3),
        Typed::Text("\u{1b}".into()),
        Typed::Text("việt".into()),
    ]
    .into_iter()
    .for_each(|typed| game.send_typed(typed));
    for (key, is_open) in [(Key::W, true), (Key::Up, true), (Key::J, false), (Key::W, false)] {
        game.tap(key);
        game.step(1).unwrap();
        assert_eq!(game.ctx.input.caret().is_some(), is_open);
    }
    assert_eq!(
        log.borrow()[1].0,
        [Typed::Text("a".into()), Typed::Backspace, composing(2), Typed::Text("việt".into())]
    );
    assert_eq!(log.borrow().iter().map(|it| it.1).collect::<Vec<_>>(), [false, false, true, false, true]);
}

#[test]
fn labels_follow_the_layout_and_bindings_do_not() {
    let (mut game, log) = watch(|ctx| (ctx.input.label(Key::W), ctx.input.pressed(Button::Up)));
    game.set_key_label(Key::W, 'z');
    game.tap(Key::W);
    game.step(1).unwrap();
    assert_eq!(*log.borrow(), [("Z".into(), true)]);
    let labels = [Key::ControlLeft, Key::Left, Key::Numpad7, Key::BracketLeft].map(|key| game.ctx.input.label(key));
    assert_eq!(labels, ["Left Ctrl", "Left", "Num 7", "["]);
}

#[test]
fn keys_convert_to_and_from_windows_codes() {
    assert_eq!([0x1E, 0xCB, 0x9C].map(Key::from_direct_input), [Key::A, Key::Left, Key::NumpadEnter].map(Some));
    assert_eq!([0x25, 0x10, 0xBA].map(Key::from_virtual_key), [Key::Left, Key::ShiftLeft, Key::Semicolon].map(Some));
    assert_eq!([0, 0x96, 0x11E].map(Key::from_direct_input), [None; 3]);
    assert_eq!([0x01, 0xE7, 0x141].map(Key::from_virtual_key), [None; 3]);
    for character in ('A'..='Z').chain('0'..='9') {
        let key = Key::from_char(character.to_ascii_lowercase()).unwrap();
        assert_eq!((key.to_char(), key.to_virtual_key()), (Some(character), Some(character.into())));
    }
    for &key in Key::ALL {
        assert!(key.to_direct_input().is_none_or(|code| Key::from_direct_input(code) == Some(key)), "{key:?}");
        let returns = key.to_virtual_key().is_none_or(|code| Key::from_virtual_key(code) == Some(key));
        assert_eq!(returns, key != Key::NumpadEnter, "{key:?}");
    }
}
