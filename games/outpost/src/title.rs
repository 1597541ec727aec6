//! The first screen.

use backbuffer::prelude::*;

use crate::Level;
use crate::hero::Hero;
use crate::menu::Menu;
use crate::overlays::BestTime;
use crate::ridge::Ridge;
use crate::style::{PEACH, clock, label};

#[derive(Clone, Copy)]
enum Choice {
    Play,
    Fullscreen,
    Quit,
}

/// The title and the main menu, over the end of the level.
pub struct Title {
    ridge: Ridge,
    camera: Camera,
    hero: Hero,
    logo: Image,
    menu: Menu<Choice>,
    best: Option<f64>,
}

impl Title {
    /// The screen with "Play" selected.
    pub fn new(ctx: &mut Context) -> Result<Self> {
        let mut ridge = Ridge::load(ctx)?;
        ridge.beacon_lit = true;
        let mut camera = Camera::new().within(ridge.map.bounds());
        camera.teleport(ridge.map.spawn("title view")?);
        let best = ctx.shared.get_or_default::<BestTime>().0;
        let choices = &[("Play", Choice::Play), ("Fullscreen", Choice::Fullscreen), ("Quit", Choice::Quit)];
        let (hero, logo) = (Hero::new(ctx, ridge.map.spawn("title hero")?)?, ctx.load("logo.png")?);
        Ok(Self { ridge, camera, hero, logo, menu: Menu::new(vec2(160.0, 144.0), choices), best })
    }
}

impl Scene for Title {
    fn update(&mut self, ctx: &mut Context) -> Result {
        match self.menu.update(ctx) {
            Some(Choice::Play) => Level::new(ctx).map(|level| ctx.scenes.replace(level))?,
            Some(Choice::Fullscreen) => ctx.window.fullscreen = !ctx.window.fullscreen,
            Some(Choice::Quit) => ctx.quit(),
            None => {}
        }
        self.hero.wave(ctx.time)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera(&self.camera);
        self.ridge.draw(canvas, |canvas| self.hero.draw(canvas));
        canvas.screen();
        canvas.sprite(&self.logo, vec2(160.0, 28.0)).centered();
        if let Some(best) = self.best {
            label(canvas, &format!("Best {}", clock(best)), vec2(160.0, 54.0), PEACH);
        }
        self.menu.draw(canvas);
    }
}
