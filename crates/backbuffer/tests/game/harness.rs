//! Scripted input and stored pictures.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use backbuffer::assets::decode_image;
use backbuffer::prelude::*;

#[derive(Default)]
struct Walker {
    at: Vec2,
    dashes: u32,
    clicks: Vec<Vec2>,
    is_typing: bool,
    shade: u8,
}

impl Scene for Walker {
    fn load(&mut self, ctx: &mut Context) -> Result {
        ctx.input.define("dash", (Key::J, PadButton::West));
        ctx.input.define("brake", PadAxis::LeftTrigger);
        Ok(())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.is_typing {
            ctx.input.typed();
        }
        self.at += ctx.input.stick();
        self.dashes += u32::from(ctx.input.pressed("dash"));
        self.clicks.extend(ctx.input.released(MouseButton::Left).then(|| ctx.input.mouse()));
        if ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::new(self.at, vec2(2.0, 2.0)), Argb(0xffff_ff00 | u32::from(self.shade)));
    }
}

fn start() -> Runner {
    Game::new("Walk").pixels(16, 8).start(|_| Ok(Walker::default())).unwrap()
}

fn walker(game: &mut Runner) -> &mut Walker {
    game.scene_mut().unwrap()
}

fn complaint(work: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(work)).expect_err("it should fail").downcast().unwrap()
}

#[test]
fn keys_buttons_and_pads_are_held_and_released() -> Result {
    let mut game = start();
    game.hold_for(Key::D, 2)?;
    game.hold_for(Button::Right, 3)?;
    game.hold(PadButton::Down);
    game.step(4)?;
    game.release(Button::Down);
    game.step(9)?;
    assert_eq!(walker(&mut game).at, vec2(5.0, 4.0));
    game.hold("brake");
    game.step(1)?;
    assert_eq!(game.ctx.input.value("brake"), 1.0);
    Ok(())
}

#[test]
fn each_press_of_an_action_counts_whatever_it_is_bound_to() -> Result {
    let mut game = start();
    game.press("dash")?;
    game.press("dash")?;
    game.ctx.input.player(0).rebind("dash", Key::K);
    game.tap("dash");
    game.step(2)?;
    assert_eq!((walker(&mut game).dashes, game.ctx.input.pads().count()), (3, 0));
    walker(&mut game).is_typing = true;
    game.step(1)?;
    game.press("dash")?;
    assert_eq!(walker(&mut game).dashes, 4);
    assert!(complaint(|| game.hold("dahs")).contains(r#""dash""#));
    Ok(())
}

#[test]
fn a_click_lands_where_it_was_aimed() -> Result {
    let mut game = start();
    game.click(vec2(3.0, 4.0))?;
    game.click(vec2(9.0, 1.0))?;
    assert_eq!(walker(&mut game).clicks, [vec2(3.0, 4.0), vec2(9.0, 1.0)]);
    Ok(())
}

#[test]
fn running_until_stops_at_the_condition_the_limit_or_the_end() {
    let mut game = start();
    game.hold(Button::Right);
    assert_eq!([7, 0].map(|limit| game.run_until(limit, |game| walker(game).at.x == 7.0).unwrap()), [7, 0]);
    let error = game.run_until(5, |_| false).unwrap_err().to_string();
    assert!(error.contains("harness.rs") && error.contains("after 5 ticks, at tick 12"), "{error}");
    game.tap(Key::Escape);
    assert!(game.run_until(u64::MAX, |_| false).unwrap_err().to_string().contains("ended after 1 ticks"));
}

fn read(path: &Path) -> Image {
    decode_image(path, &std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_mismatch_leaves_pictures_and_a_pass_removes_them() -> Result {
    let (folder, mut game) = (tempfile::tempdir()?, start());
    let [stored, actual, difference] = ["a.png", "a.actual.png", "a.diff.png"].map(|name| folder.path().join(name));
    assert!(complaint(|| game.assert_frame(&stored)).contains("BACKBUFFER_UPDATE=1") && !stored.exists());
    std::fs::rename(&actual, &stored)?;
    game.press(Button::Right)?;
    let said = complaint(|| game.assert_frame(&stored));
    assert!(said.contains("4 of 128 pixels") && said.contains(difference.to_str().unwrap()), "{said}");
    assert_eq!(read(&actual).to_rgba(), game.frame().to_rgba());
    assert_eq!([0, 1, 2].map(|x| read(&difference).pixel(x, 0) == Some(Argb(0xffff_00ff))), [true, false, true]);
    game.press(Button::Left)?;
    game.assert_frame(&stored);
    assert_eq!(std::fs::read_dir(&folder)?.count(), 1);

    walker(&mut game).shade = 3;
    for (levels, pixels) in [(3, 0), (0, 4)] {
        game.assert_frame_within(&stored, Tolerance { levels, pixels });
    }
    assert!(complaint(|| game.assert_frame_within(&stored, Tolerance { levels: 2, pixels: 3 })).contains("up to 3"));
    save_png(&Image::new(8, 16)?, &stored)?;
    assert!(complaint(|| game.assert_frame(&stored)).contains("16x8, and this is 8x16"));
    Ok(())
}

#[test]
#[ignore = "run by the next test, with its variables"]
fn stores_a_picture() {
    start().assert_frame("pictures/new.png");
}

#[test]
fn the_variable_stores_pictures_in_the_package() -> Result {
    let package = tempfile::tempdir()?;
    let passes = |update| {
        let mut test = std::process::Command::new(std::env::current_exe().unwrap());
        test.args(["--ignored", "--exact", "harness::stores_a_picture"]);
        test.env("CARGO_MANIFEST_DIR", package.path())
            .env("BACKBUFFER_UPDATE", update)
            .output()
            .unwrap()
            .status
            .success()
    };
    assert_eq!(["0", "1", ""].map(passes), [false, true, true]);
    assert_eq!(read(&package.path().join("pictures/new.png")).to_rgba(), start().frame().to_rgba());
    assert_eq!(std::fs::read_dir(package.path().join("pictures"))?.count(), 1);
    Ok(())
}
