use backbuffer::prelude::*;
use outpost::{Level, Pause, Title};

use crate::{level, press, title};

#[test]
fn the_menu_follows_the_keys_and_wraps_round() {
    let mut game = title();
    press(&mut game, &[Key::Down, Key::Enter]);
    assert!(game.ctx.window.fullscreen);
    press(&mut game, &[Key::Up, Key::W, Key::Space]);
    assert!(game.is_over());
}

#[test]
fn a_click_chooses_only_what_is_under_the_mouse() {
    let mut game = title();
    for (point, plays) in [(vec2(10.0, 10.0), false), (vec2(160.0, 144.0), true)] {
        for event in [Event::MouseMove(point), Event::MouseDown(MouseButton::Left), Event::MouseUp(MouseButton::Left)] {
            game.send(event);
        }
        game.step(1).unwrap();
        assert_eq!(game.scene::<Level>().is_some(), plays);
    }
}

#[test]
fn the_key_that_starts_the_level_does_not_make_the_hero_jump() {
    let mut game = title();
    game.send(Event::KeyDown(Key::Space));
    game.step(6).unwrap();
    assert!(level(&game).hero().contacts().ground);
}

#[test]
fn pausing_holds_the_hero_in_the_air() {
    let mut game = title();
    press(&mut game, &[Key::Enter, Key::J, Key::Space, Key::Escape]);
    let feet = level(&game).hero().feet();
    game.step(100).unwrap();
    assert!(game.scene::<Pause>().is_some() && level(&game).hero().feet() == feet);
    press(&mut game, &[Key::Escape, Key::J]);
    assert!(game.scene::<Pause>().is_none() && level(&game).hero().feet().y < feet.y);
}

#[test]
fn losing_focus_pauses_and_the_pause_leads_back_to_the_title() {
    let mut game = title();
    press(&mut game, &[Key::Enter]);
    game.send(Event::Focus(false));
    game.step(1).unwrap();
    press(&mut game, &[Key::Up, Key::Enter]);
    game.step(20).unwrap();
    assert!(game.scene::<Title>().is_some() && game.scene::<Level>().is_none());
}
