use backbuffer::prelude::*;
use outpost::{Level, Pause, Title};

#[test]
fn the_title_and_the_pause_look_as_stored() -> Result {
    let mut game = crate::title();
    game.step(30)?;
    game.assert_frame("tests/pictures/title.png");
    game.click(vec2(160.0, 144.0))?;
    game.hold(Button::Right);
    game.run_until(300, |game| game.scene::<Level>().is_some_and(|level| level.hero().feet().x > 200.0))?;
    game.press(Button::Start)?;
    assert!(game.scene::<Pause>().is_some());
    game.assert_frame("tests/pictures/pause.png");
    Ok(())
}

#[test]
fn the_monkey_breaks_nothing() -> Result {
    outpost::game().monkey(Title::new).ticks(10_000).play()?;
    outpost::game().monkey(Level::new).ticks(10_000).play()
}
