//! The first screen.

use backbuffer::prelude::*;

use crate::Level;
use crate::hero::Hero;
use crate::overlays::BEST_TIME;
use crate::ridge::Ridge;
use crate::style::{PEACH, clock, label, menu};

/// The title and the main menu, over the end of the level.
#[derive(Clone)]
pub struct Title {
    ridge: Ridge,
    camera: Camera,
    hero: Hero,
    logo: Image,
    menu: Menu,
    best: Option<f64>,
}

impl Title {
    /// The screen with "Play" selected.
    pub fn new(ctx: &mut Context) -> Result<Self> {
        let mut ridge = Ridge::load(ctx)?;
        ridge.beacon_lit = true;
        let mut camera = Camera::new().within(ridge.map.bounds());
        camera.teleport(ridge.map.spawn("title view")?);
        let best = Some(ctx.saves.load_or_default(BEST_TIME)).filter(|&best| best > 0.0);
        let (hero, logo) = (Hero::new(ctx, ridge.map.spawn("title hero")?)?, ctx.load("logo.png")?);
        Ok(Self { ridge, camera, hero, logo, menu: menu(rect(0.0, 124.0, 320.0, 62.0), false), best })
    }
}

impl Scene for Title {
    fn load(&mut self, ctx: &mut Context) -> Result {
        self.update(ctx)
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let [plays, fills_screen, quits] =
            self.menu.update(ctx, |ui| ["Play", "Fullscreen", "Quit"].map(|label| ui.button(label)));
        ctx.window.fullscreen ^= fills_screen;
        if plays {
            Level::new(ctx).map(|level| ctx.scenes.replace(level))?;
        } else if quits {
            ctx.quit();
        }
        self.hero.wave(ctx.time)
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera(&self.camera);
        self.ridge.draw(canvas, |canvas| self.hero.draw(canvas));
        canvas.screen();
        canvas.sprite(&self.logo, vec2(160.0, 28.0)).centered();
        if let Some(best) = self.best {
            label(canvas, &format!("Best {}", clock(best)), vec2(160.0, 54.0), PEACH);
        }
        canvas.menu(&self.menu);
    }
}
