//! How the scouts move and shoot, and what the stages do to them.

use backbuffer::prelude::*;
use outpost::{Chapter, Conduit, Weapon};

use crate::bot::Bot;
use crate::{press, stage, stage_at};

fn ridge_at(column: f32, row: f32) -> Runner {
    let mut game = stage_at(Chapter::Ridge, 1, Some(vec2(column, row)));
    game.step(2).unwrap();
    game
}

/// In columns and rows.
fn feet(game: &Runner) -> Vec2 {
    stage(game).scout(0).feet() / 16.0
}

#[test]
fn a_held_jump_clears_three_rows_and_a_short_one_does_not() {
    let [short, held] = [2, 40].map(|ticks| {
        let mut game = ridge_at(8.0, 12.0);
        let height = |tick| {
            if tick < ticks {
                game.hold(Key::Space)
            } else {
                game.release(Key::Space)
            }
            game.step(1).unwrap();
            12.0 - feet(&game).y
        };
        (0..45).map(height).fold(0.0, f32::max)
    });
    assert!((1.0..2.0).contains(&short) && (3.3..4.0).contains(&held), "{short} {held}");
}

#[test]
fn a_ledge_is_jumped_through_from_below_and_dropped_through_with_down_and_jump() -> Result {
    let mut game = stage_at(Chapter::Falls, 1, Some(vec2(15.0, 88.0)));
    game.step(2)?;
    game.hold_for(Key::Space, 45)?;
    game.hold(Key::Down);
    game.step(10)?;
    assert_eq!((feet(&game).y, stage(&game).scout(0).rect().h), (85.0, 12.0));
    press(&mut game, &[Key::Space]);
    game.step(30)?;
    assert_eq!(feet(&game).y, 88.0);
    Ok(())
}

#[test]
fn the_bridge_holds_for_one_who_runs_and_drops_one_who_stops_into_the_river() -> Result {
    for (ticks, crosses) in [(215, true), (60, false)] {
        let mut game = ridge_at(74.0, 11.0);
        game.hold_for(Key::Right, ticks)?;
        game.step(if crosses { 1 } else { 150 })?;
        assert_eq!((feet(&game).x > 94.0, stage(&game).scout(0).is_in("water")), (crosses, !crosses));
    }
    Ok(())
}

#[test]
fn the_river_under_a_fallen_bridge_can_be_waded_out_of() -> Result {
    let mut game = ridge_at(78.0, 15.0);
    game.hold(Key::Right);
    game.run_until(400, |game| feet(game).x > 94.0).map(drop)
}

#[test]
fn a_fall_costs_a_heart_and_leads_back_to_firm_ground() -> Result {
    let mut game = ridge_at(132.0, 10.0);
    game.hold(Key::Left);
    game.run_until(200, |game| stage(game).mission().crew[0].hearts == 3)?;
    assert!(feet(&game).distance(vec2(131.0, 10.0)) < 0.5, "{}", feet(&game));
    Ok(())
}

#[test]
fn shots_go_in_eight_directions_from_a_scout_who_stands_still() -> Result {
    let (up, down, left, right) = (Key::Up, Key::Down, Key::Left, Key::Right);
    let aims: [&[Key]; 8] =
        [&[right], &[right, down], &[down], &[down, left], &[left], &[left, up], &[up], &[up, right]];
    for (eighth, keys) in aims.into_iter().enumerate() {
        // On a ledge, which lets shots through.
        let mut game = stage_at(Chapter::Falls, 1, Some(vec2(8.0, 76.0)));
        game.step(2)?;
        keys.iter().chain(&[Key::C]).for_each(|&key| game.hold(key));
        game.hold_for(Key::X, 1)?;
        game.step(6)?;
        let gun = stage(&game).scout(0).feet() - Vec2::Y * 10.0 - stage(&game).view().min();
        let expected = (gun + Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4) * 41.0).as_ivec2();
        let pixel = game.frame().pixel(expected.x, expected.y).unwrap();
        assert!(pixel.r() > 240 && feet(&game).x == 8.0, "{keys:?} {pixel:?}");
    }
    Ok(())
}

#[test]
fn a_pod_drops_a_weapon_and_a_lost_life_takes_it_away() -> Result {
    let (mut game, weapon) = (ridge_at(36.5, 12.0), |game: &Runner| stage(game).mission().crew[0].weapon);
    Bot::new(1).play_until(&mut game, 900, |game| weapon(game) == Weapon::Spread)?;
    [Key::X, Key::C, Key::Up, Key::Left, Key::Right, Key::Down, Key::Space].into_iter().for_each(|it| game.release(it));
    game.run_until(3000, |game| stage(game).mission().crew[0].lives == 2)?;
    assert_eq!(weapon(&game), Weapon::Blaster);
    Ok(())
}

#[test]
fn a_scout_who_is_left_behind_is_beamed_to_her_partner() -> Result {
    let mut game = stage_at(Chapter::Ridge, 2, None);
    game.hold(Key::X);
    game.hold_for(Key::D, 200)?;
    let [first, second] = [0, 1].map(|player| stage(&game).scout(player).feet());
    assert!(first.x > 400.0 && stage(&game).view().contains(second), "{first} {second}");
    Ok(())
}

#[test]
fn a_sled_that_does_not_steer_hits_the_first_barrier() -> Result {
    for (steers, hearts) in [(false, 3), (true, 4)] {
        let mut game = stage_at(Chapter::Conduit, 1, None);
        game.hold_for(if steers { Key::Right } else { Key::K }, 280)?;
        assert_eq!(game.scene::<Conduit>().unwrap().mission().crew[0].hearts, hearts);
    }
    Ok(())
}

#[test]
fn each_stage_has_music_and_a_gun_is_heard_over_it() -> Result {
    for chapter in Chapter::ALL {
        let [quiet, firing] = [Key::K, Key::X].map(|key| {
            let mut game = stage_at(chapter, 1, None);
            game.listen();
            game.hold_for(key, 20).unwrap();
            game.heard()
        });
        assert!(!quiet.is_silent() && quiet.frames != firing.frames, "{chapter:?}");
    }
    Ok(())
}

#[test]
fn a_partner_under_the_arena_is_brought_in_when_the_boss_is_met() -> Result {
    let mut game = stage_at(Chapter::Falls, 2, Some(vec2(4.0, 16.0)));
    game.step(2)?;
    game.hold_for(Key::Space, 60)?;
    assert!(stage(&game).is_at_boss());
    assert_eq!([0, 1].map(|player| stage(&game).scout(player).feet().y / 16.0), [13.0; 2]);
    Ok(())
}

#[test]
fn no_checkpoint_starts_the_scouts_in_harms_way() -> Result {
    for (chapter, file) in [(Chapter::Ridge, "ridge.tmx"), (Chapter::Falls, "falls.tmx"), (Chapter::Vault, "vault.tmx")]
    {
        for flag in crate::title().ctx.load::<Map>(file)?.spawns("checkpoint")? {
            let mut game = stage_at(chapter, 2, Some(flag / 16.0));
            game.step(90)?;
            assert!(stage(&game).mission().crew.iter().all(|vitals| vitals.hearts == 4), "{file} {flag}");
            assert!((0..2).all(|player| stage(&game).scout(player).feet().y == flag.y), "{file} {flag}");
        }
    }
    Ok(())
}
