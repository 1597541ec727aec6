//! Games on the machine's real devices.

use std::io::Write;

use backbuffer::prelude::*;

/// Adds a dot to a surface on each tick, and never draws it again.
struct Trail(Image);

impl Scene for Trail {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let (at, color) =
            (vec2(ctx.random.int(0..60) as f32, ctx.random.int(0..30) as f32), ctx.random.int(0..1 << 24));
        let dot = Color::hex(color as u32).with_alpha(0.6);
        ctx.paint(&self.0, |canvas| drop(canvas.circle(at, 5.0, dot)));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.0, Vec2::ZERO);
    }
}

fn start(device: &str) -> Result<Runner> {
    Game::new("Trail").pixels(60, 30).command_line(["--device", device]).start(|_| Ok(Trail(Image::new(60, 30)?)))
}

fn on_gpu() -> Option<Runner> {
    let cause = match start("gpu") {
        Ok(game) => return Some(game),
        Err(cause) => cause,
    };
    assert!(std::env::var("BACKBUFFER_REQUIRE_GPU").as_deref() != Ok("1"), "{cause}");
    // The test harness would hide `eprintln!`.
    writeln!(std::io::stderr().lock(), "no graphics adapter: a game on the GPU device is NOT tested: {cause}").unwrap();
    None
}

/// Runs both for a while. The frames must agree within a card's rounding, and the surfaces exactly.
fn keeps_up(game: &mut Runner, on_cpu: &mut Runner) -> Result {
    game.step(10)?;
    on_cpu.step(10)?;
    let (shown, expected) = (game.frame().to_rgba(), on_cpu.frame().to_rgba());
    assert!(shown.iter().zip(&expected).all(|(a, b)| a.abs_diff(*b) <= 3));
    assert!(expected.iter().any(|&byte| byte != 0 && byte != 255));
    Ok(())
}

fn surface(game: &Runner) -> Vec<u8> {
    game.scene::<Trail>().unwrap().0.to_rgba()
}

#[test]
fn a_lost_device_is_rebuilt_and_then_gives_way_and_surfaces_survive() -> Result {
    let (Some(mut game), mut on_cpu) = (on_gpu(), start("cpu")?) else { return Ok(()) };
    for device in ["gpu", "gpu", "gpu", "cpu", "cpu"] {
        keeps_up(&mut game, &mut on_cpu)?;
        assert_eq!(game.ctx.device_name(), device);
        game.ctx.graphics.lose_device();
    }
    assert_eq!(surface(&game), surface(&on_cpu));
    assert_eq!(game.ctx.graphics.log().iter().filter(|line| line.contains("was lost")).count(), 3);
    Ok(())
}

#[test]
fn a_game_switches_device_and_keeps_its_surfaces() -> Result {
    use DeviceChoice::{Cpu, Gpu, Reference};
    let (Some(mut game), mut on_cpu) = (on_gpu(), start("cpu")?) else { return Ok(()) };
    for (choice, name) in [(Gpu, "gpu"), (Cpu, "cpu"), (Gpu, "gpu"), (Reference, "reference"), (Gpu, "gpu")] {
        game.ctx.graphics.switch_to(choice);
        keeps_up(&mut game, &mut on_cpu)?;
        assert_eq!((game.ctx.device_name(), game.ctx.graphics.choice()), (name, choice));
    }
    assert_eq!(surface(&game), surface(&on_cpu));
    Ok(())
}

#[test]
fn a_capture_is_the_same_on_every_device() -> Result {
    let (Some(game), on_cpu) = (on_gpu(), start("cpu")?) else { return Ok(()) };
    let [ours, theirs] = [game, on_cpu].map(|mut game| {
        game.step(40).unwrap();
        let capture = game.ctx.capture();
        game.step(1).unwrap();
        capture.to_rgba()
    });
    assert_eq!(ours, theirs);
    Ok(())
}

#[test]
fn the_draw_calls_and_uploads_of_a_frame_can_be_read() -> Result {
    let Some(mut game) = on_gpu() else { return Ok(()) };
    game.step(3)?;
    let [first, second] = [(); 2].map(|()| {
        game.frame();
        game.ctx.graphics.stats()
    });
    assert_eq!([first, second].map(|stats| (stats.draw_calls, stats.sprites)), [(4, 1), (1, 1)]);
    assert!(first.bytes_uploaded > second.bytes_uploaded && second.texture_bytes >= 60 * 30 * 4);
    Ok(())
}

#[test]
fn auto_takes_only_hardware_and_says_why_if_there_is_none() -> Result {
    let game = start("auto")?;
    let (graphics, log) = (&game.ctx.graphics, game.ctx.graphics.log());
    if graphics.adapters().iter().all(|adapter| adapter.kind == "software") {
        assert_eq!(game.ctx.device_name(), "cpu");
        assert!(log[0].starts_with("passed over"), "{log:?}");
        assert!(graphics.adapters().iter().all(|adapter| log.iter().any(|line| line.contains(&adapter.name))));
    }
    assert!(log.last().unwrap().starts_with("drawing on"), "{log:?}");
    assert!(graphics.displays().is_empty() && graphics.processor().unwrap().threads > 0);
    Ok(())
}

#[cfg(not(feature = "gpu"))]
#[test]
fn without_the_feature_a_card_is_an_error_that_names_it() {
    assert!(start("gpu").err().unwrap().to_string().contains("`gpu` feature"));
}
