use backbuffer_assets::Files;
use backbuffer_draw::{Canvas, Color};
use backbuffer_geom::rect;
use backbuffer_runtime::{Button, Context, Demo, DrawDemo, Key, Recording, Result, Scene};

use crate::{settings, start_with};

/// Walks by random steps, saves where it is, and shows its clock.
struct Walker(f32);

impl Scene for Walker {
    fn update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.held(Button::Right) {
            self.0 += ctx.random.float(1.0..3.0);
        }
        ctx.saves.save("place", &self.0)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(rect(self.0, canvas.moment().time.tick as f32, 2.0, 2.0), Color::RED);
    }
}

struct Attract(Demo);

impl Scene for Attract {
    fn update(&mut self, _: &mut Context) -> Result {
        self.0.update()
    }

    fn draw(&self, canvas: &mut Canvas) {
        let moment = canvas.moment();
        canvas.demo(&self.0);
        assert_eq!(canvas.moment(), moment);
    }
}

#[test]
fn a_demo_shows_the_recorded_frames_and_leaves_its_host_alone() -> Result {
    let (folder, mut played) = (tempfile::tempdir()?, start_with(settings(), |_| Ok(Walker(0.0)))?);
    let mut frames = Vec::new();
    for tick in 0..10 {
        played.hold_for(if tick % 3 == 0 { Key::Left } else { Key::Right }, 1)?;
        frames.push(played.frame().to_rgba());
    }
    played.recording()?.save(folder.path().join("walk.replay"))?;

    let mut settings = settings();
    (settings.files, settings.seed) = (Files::in_folders([folder.path()]), 99);
    let mut host = start_with(settings, |ctx| {
        ctx.input.player(0).rebind(Button::Right, Key::P);
        let recording: Recording = ctx.load("walk.replay")?;
        Demo::new(ctx, recording, |_| Ok(Walker(0.0))).map(Attract)
    })?;
    for frame in &frames {
        assert!(!host.scene::<Attract>().unwrap().0.finished());
        host.press(Key::P)?;
        assert!(host.frame().to_rgba() == *frame);
    }
    host.step(5)?;
    assert!(host.scene::<Attract>().unwrap().0.finished() && host.frame().to_rgba() == frames[9]);
    assert!(host.ctx.saves.slots()?.is_empty());
    Ok(())
}
