//! The whole game, and the recordings that the bot makes. `BACKBUFFER_UPDATE=1` makes them again.

use backbuffer::prelude::*;
use outpost::{Attract, Chapter, Ending, GameOver, HighScores, NameEntry, Scores, Title};

use crate::bot::Bot;
use crate::{is_at, press, stage, stage_at};

/// Ten minutes.
const LONGEST_GAME: u64 = 36_000;

/// The stored recording, which `play` makes first if an update is asked for.
fn stored(path: &str, play: impl FnOnce() -> Result<Runner>) -> Result<Recording> {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("BACKBUFFER_UPDATE").is_some() {
        play()?.recording()?.save(&path)?;
    }
    Recording::open(path)
}

/// Plays from the title until the ending has told its story. It may continue, as a player would.
fn win(game: &mut Runner, players: usize) -> Result {
    game.step(30)?;
    press(game, &[Key::Down, Key::Enter][2 - players..]);
    let mut bot = Bot::new(players);
    bot.play_until(game, LONGEST_GAME, |game| {
        if is_at::<GameOver>(game) && game.ticks().is_multiple_of(120) {
            println!("the bot continues from {:?}", stage(game).mission().chapter);
            game.tap(Key::Enter);
        }
        is_at::<Ending>(game)
    })?;
    (0..540).try_for_each(|_| bot.step(game))
}

#[test]
fn the_recording_of_the_whole_game_replays_tick_for_tick() -> Result {
    let recording = stored("tests/playthrough.replay", || {
        let mut game = outpost::game().record().start(Title::new)?;
        win(&mut game, 1)?;
        press(&mut game, &[Key::Enter]);
        game.step(30)?;
        game.type_text("Thử Бот");
        game.step(30)?;
        game.send_typed(Typed::Enter);
        game.step(90).map(|()| game)
    })?;
    let (mut game, mut seen) = (outpost::game().replay(recording).start(Title::new)?, Vec::new());
    while game.is_replaying() {
        game.step(1)?;
        // Painting, which a window does and a headless run does not, must change no hash.
        if game.ticks().is_multiple_of(37) {
            game.frame_at(0.5);
        }
        let missions = [
            game.scene::<outpost::Stage>().map(|it| it.mission()),
            game.scene::<outpost::Conduit>().map(|it| it.mission()),
        ];
        let chapter = missions.into_iter().flatten().next().map(|mission| format!("{:?}", mission.chapter));
        seen.extend(chapter.or_else(|| is_at::<NameEntry>(&game).then(|| "Name".into())));
        seen.dedup();
    }
    assert_eq!(seen, ["Ridge", "Falls", "Conduit", "Vault", "Name"]);
    assert!(is_at::<HighScores>(&game));
    game.assert_frame("tests/pictures/high-scores.png");
    Ok(())
}

#[test]
fn two_players_can_finish_the_game_and_save_their_score() -> Result {
    let mut game = outpost::game().start(Title::new)?;
    win(&mut game, 2)?;
    press(&mut game, &[PadButton::South, PadButton::Select, PadButton::South]);
    let Scores(scores) = Scores::load(&mut game.ctx);
    assert!(scores.len() == 1 && scores[0].0 == "Scout" && scores[0].1 > 50_000, "{scores:?}");
    Ok(())
}

#[test]
fn the_attract_mode_replays_its_recording_and_any_key_ends_it() -> Result {
    let recording = stored("assets/attract.replay", || {
        let mut game = outpost::game().record().start(Attract::first_scene)?;
        Bot::new(2).play_until(&mut game, 3000, |game| stage(game).scout(0).feet().x > 104.0 * 16.0).map(|()| game)
    })?;
    let (ticks, mut recorded) = (recording.ticks()?, outpost::game().replay(recording).start(Attract::first_scene)?);
    let mut game = crate::title();
    game.run_until(1000, |game| is_at::<Attract>(game))?;
    game.step(600)?;
    recorded.step(600)?;
    let above_the_caption = |game: &mut Runner| game.frame().to_rgba()[..320 * 150 * 4].to_vec();
    assert!(above_the_caption(&mut game) == above_the_caption(&mut recorded));
    recorded.play_to_end()?;

    game.tap(Key::K);
    game.run_until(30, |game| !is_at::<Attract>(game))?;
    game.run_until(1000, |game| is_at::<Attract>(game))?;
    game.run_until(ticks + 30, |game| !is_at::<Attract>(game)).map(drop)
}

#[test]
fn the_cpu_and_reference_devices_draw_the_same_frames() -> Result {
    for (chapter, place) in
        [(Chapter::Ridge, vec2(74.0, 11.0)), (Chapter::Falls, vec2(5.0, 52.0)), (Chapter::Vault, vec2(73.0, 12.0))]
    {
        let (mut game, mut bot) = (stage_at(chapter, 2, Some(place)), Bot::new(2));
        bot.play_until(&mut game, 200, |game| game.ticks() == 150)?;
        let fast = game.frame_at(0.4).to_rgba();
        game.ctx.graphics.switch_to(DeviceChoice::Reference);
        assert!(game.frame_at(0.4).to_rgba() == fast && game.ctx.device_name() == "reference", "{chapter:?}");
    }
    Ok(())
}
