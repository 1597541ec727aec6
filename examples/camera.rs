//! A camera with a dead zone and a look ahead, and coins that exist only near the view.
//!
//! The arrows fly, and Space shakes. 1 makes the camera forward-only, and 2 frames the hero and the start together.

use backbuffer::prelude::*;

struct Flight {
    map: Map,
    hero: Smooth<Vec2>,
    start: Vec2,
    coins: Spawner<Vec2>,
    camera: Camera,
    frames_both: bool,
}

impl Scene for Flight {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.hero.set(self.hero.get() + ctx.input.stick() * 120.0 * ctx.time.dt, ctx.time);
        if ctx.input.pressed(Button::A) {
            self.camera.shake(5.0, 0.5, ctx.time);
        }
        if ctx.input.pressed(Key::Digit1) {
            self.camera.forward_only.x = 1.0 - self.camera.forward_only.x;
        }
        self.frames_both ^= ctx.input.pressed(Key::Digit2);
        let other = if self.frames_both { Smooth::new(self.start) } else { self.hero };
        self.camera.fit_all([self.hero, other], 60.0, 0.5..=1.0, ctx);
        self.coins.update(&self.camera, ctx, |object, _| Ok(object.position))?;
        self.coins.retain(|coin| coin.distance(self.hero.get()) > 10.0);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera(&self.camera);
        canvas.map(&self.map);
        for &coin in self.coins.iter() {
            canvas.circle(coin, 4.0, Color::YELLOW);
        }
        canvas.circle(self.hero, 6.0, Color::RED);
        canvas.screen();
        canvas.text(&format!("{} coins exist", self.coins.iter().len()), vec2(4.0, 4.0)).shadow(Color::BLACK);
    }
}

fn main() -> Result {
    Game::new("Camera").pixels(320, 180).run(|ctx| {
        let map: Map = ctx.load("level.tmx")?;
        let (start, coins) = (map.spawn("hero")?, Spawner::new(map.objects("coin")?)?);
        let mut camera = Camera::new().within(map.bounds()).smoothed(0.1);
        (camera.dead_zone, camera.look_ahead) = (vec2(40.0, 60.0), vec2(50.0, 0.0));
        Ok(Flight { map, hero: Smooth::new(start), start, coins, camera, frames_both: false })
    })
}
