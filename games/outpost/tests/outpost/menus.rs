//! The screens round the stages, with each kind of controller.

use backbuffer::prelude::*;
use outpost::{Briefing, Chapter, GameOver, HighScores, NameEntry, OptionsMenu, Pause, Scores, Stage, Title};

use crate::{is_at, press, stage, stage_at, title};

fn await_scene<S: Scene>(game: &mut Runner) {
    game.run_until(6000, |game| is_at::<S>(game)).unwrap();
    game.step(60).unwrap();
}

fn title_with(saves: &Saves) -> Runner {
    let mut game = outpost::game().test_saves(saves.clone()).start(Title::new).unwrap();
    game.step(1).unwrap();
    game
}

/// A game with some crystals taken.
fn with_points(mut game: Runner) -> Runner {
    press(&mut game, &[Key::Enter]);
    await_scene::<Stage>(&mut game);
    game.hold_for(Key::Right, 90).unwrap();
    assert_eq!(stage(&game).mission().score, 150);
    game
}

#[test]
fn the_title_and_the_pause_look_as_stored() -> Result {
    let mut game = title();
    game.step(60)?;
    game.assert_frame("tests/pictures/title.png");
    let mut game = with_points(game);
    press(&mut game, &[Key::Escape]);
    game.assert_frame("tests/pictures/pause.png");
    Ok(())
}

#[test]
fn a_key_a_pad_and_a_click_each_start_a_game_through_its_loading_screen() {
    let starts: [fn(&mut Runner); 3] = [
        |game| press(game, &[Key::Enter]),
        |game| press(game, &[PadButton::Start]),
        |game| game.click(vec2(160.0, 79.0)).unwrap(),
    ];
    for start in starts {
        let mut game = title();
        start(&mut game);
        game.run_until(30, |game| is_at::<Briefing>(game)).unwrap();
        await_scene::<Stage>(&mut game);
        assert_eq!(stage(&game).mission().crew.len(), 1);
    }
}

#[test]
fn the_last_button_quits() {
    let mut game = title();
    press(&mut game, &[Key::Up, Key::Enter]);
    assert!(game.is_over());
}

#[test]
fn options_take_effect_and_outlast_the_game() {
    let saves = Saves::in_memory();
    let mut game = title_with(&saves);
    press(&mut game, &[Key::Up, Key::Up, Key::Enter]);
    assert!(is_at::<OptionsMenu>(&game));
    press(&mut game, &[Key::Down, Key::Left, Key::Down, Key::Left, Key::Down, Key::Down, Key::Enter, Key::Down]);
    press(&mut game, &[Key::Enter, Key::Escape]);
    for game in [&mut game, &mut title_with(&saves)] {
        assert!(game.ctx.window.fullscreen && game.ctx.window.scaling == Scaling::Fit);
        assert_eq!(game.ctx.audio.volume(Bus::Music), 0.5);
    }
    assert_eq!(stage(&with_points(title_with(&saves))).mission().crew[0].hearts, 6);
}

#[test]
fn the_options_look_as_stored_in_each_language() {
    for (steps, language) in ["english", "vietnamese", "russian"].into_iter().enumerate() {
        let mut game = title();
        press(&mut game, &[Key::Up, Key::Up, Key::Enter]);
        press(&mut game, &vec![Key::Right; steps]);
        game.assert_frame(format!("tests/pictures/options-{language}.png"));
    }
}

#[test]
fn a_rebound_key_jumps_in_the_next_game() {
    let saves = Saves::in_memory();
    let mut game = title_with(&saves);
    press(&mut game, &[Key::Up, Key::Up, Key::Enter, Key::Up, Key::Left, Key::Enter]);
    press(&mut game, &[Key::Down; 5]);
    press(&mut game, &[Key::Enter, Key::P]);
    let mut game = with_points(title_with(&saves));
    for (key, jumps) in [(Key::Space, false), (Key::P, true)] {
        press(&mut game, &[key]);
        assert_eq!(stage(&game).scout(0).contacts().ground, !jumps);
    }
}

#[test]
fn pausing_holds_a_scout_in_the_air_and_losing_the_focus_pauses() -> Result {
    let mut game = stage_at(Chapter::Ridge, 1, None);
    press(&mut game, &[Key::K, Key::Space, Key::Escape]);
    let feet = stage(&game).scout(0).feet();
    game.step(100)?;
    assert!(is_at::<Pause>(&game) && stage(&game).scout(0).feet() == feet);
    press(&mut game, &[Key::Escape]);
    assert!(!is_at::<Pause>(&game) && stage(&game).scout(0).feet().y < feet.y);
    game.send(Event::Focus(false));
    game.step(2)?;
    assert!(is_at::<Pause>(&game));
    Ok(())
}

#[test]
fn a_name_is_typed_or_spelled_on_a_pad_and_the_table_is_saved() -> Result {
    let saves = Saves::in_memory();
    let give_up = || {
        let mut game = with_points(title_with(&saves));
        press(&mut game, &[PadButton::Start, PadButton::Up, PadButton::South]);
        assert!(is_at::<NameEntry>(&game));
        game.step(2).map(|()| game)
    };
    let mut game = give_up()?;
    game.type_text("Nguyễn Иванова");
    game.send_typed(Typed::Enter);
    await_scene::<HighScores>(&mut game);

    let mut game = give_up()?;
    press(&mut game, &[PadButton::Up, PadButton::Down, PadButton::Right, PadButton::South]);
    await_scene::<HighScores>(&mut game);
    press(&mut game, &[PadButton::South]);
    assert!(is_at::<Title>(&game) && !is_at::<HighScores>(&game));
    assert_eq!(Scores::load(&mut title_with(&saves).ctx).0, [("Nguyễn Ива".into(), 150), ("BA".into(), 150)]);
    Ok(())
}

#[test]
fn a_full_table_takes_only_a_better_score() {
    let mut game = title();
    (1..=9).for_each(|score| assert_eq!(Scores::enter(&mut game.ctx, "A", score * 10), Some(0)));
    assert_eq!([30, 31].map(|score| Scores::enter(&mut game.ctx, "B", score)), [None, Some(Scores::PLACES - 1)]);
    assert_eq!(Scores::load(&mut game.ctx).0.len(), Scores::PLACES);
}

#[test]
fn a_continue_starts_at_the_latest_flag_with_fresh_lives_and_half_the_score() -> Result {
    let mut game = stage_at(Chapter::Ridge, 1, Some(vec2(181.5, 12.0)));
    game.hold_for(Key::Right, 150)?;
    await_scene::<GameOver>(&mut game);
    let score = stage(&game).mission().score;
    press(&mut game, &[Key::Enter]);
    await_scene::<Briefing>(&mut game);
    await_scene::<Stage>(&mut game);
    let mission = stage(&game).mission();
    assert!(score > 0 && mission.score == score / 2 && mission.crew[0].lives == 3);
    assert_eq!(stage(&game).scout(0).feet(), vec2(183.5, 12.0) * 16.0);
    Ok(())
}
