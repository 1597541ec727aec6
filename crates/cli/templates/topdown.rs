//! A game seen from above. The arrows or WASD walk: find the coins, and keep away from the beetles.

use backbuffer::prelude::*;

const TITLE: &str = "Top-down";
const INK: Color = Color::hex(0x2b2140);
/// The point of a picture that stands on the ground.
const FOOT: Vec2 = vec2(0.5, 1.0);
// In pixels and seconds.
const WALK_SPEED: f32 = 80.0;
const BEETLE_SPEED: f32 = 35.0;
const BEETLE_SIGHT: f32 = 70.0;

struct Garden {
    map: Map,
    solids: Solids,
    camera: Camera,
    hero: Body,
    beetles: Vec<Body>,
    coins: Vec<Vec2>,
    trees: Vec<Vec2>,
    fox: Animator,
    beetle: Animator,
    coin: Animator,
    tree: Image,
    coin_sound: Sound,
    hurt_sound: Sound,
}

impl Garden {
    fn new(ctx: &mut Context) -> Result<Self> {
        let map: Map = ctx.load("garden.tmx")?;
        let fox = Sheet::grid(&ctx.load("fox.png")?, 16, 16)?
            .clip("idle", Clip::new(0..2, 0.5))?
            .clip("run", Clip::new(2..6, 0.1))?;
        let beetle = Sheet::grid(&ctx.load("beetle.png")?, 16, 16)?.clip("crawl", Clip::new(0..2, 0.15))?;
        let coin = Sheet::grid(&ctx.load("coin.png")?, 10, 10)?.clip("spin", Clip::new(0..4, 0.12))?;
        let trees = map.spawns("tree")?;
        let mut solids = map.solids("Walls")?;
        for tree in &trees {
            solids.add_rect(rect(tree.x - 4.0, tree.y - 5.0, 8.0, 5.0));
        }
        // A body is only what touches the ground, so heads can pass in front of walls.
        let walker = |feet| Body::new(feet, vec2(10.0, 6.0)).top_down().corner_correction(4.0);
        Ok(Self {
            solids,
            camera: Camera::new().within(map.bounds()).smoothed(0.15),
            hero: walker(map.spawn("hero")?),
            beetles: map.spawns("beetle")?.into_iter().map(walker).collect(),
            coins: map.spawns("coin")?,
            trees,
            map,
            fox: Animator::new(&fox),
            beetle: Animator::new(&beetle),
            coin: Animator::new(&coin),
            tree: ctx.load("tree.png")?,
            coin_sound: ctx.load("coin.wav")?,
            hurt_sound: ctx.load("hurt.wav")?,
        })
    }

    /// Each chases the hero if it sees him, and otherwise wanders.
    fn move_beetles(&mut self, ctx: &mut Context) {
        for beetle in &mut self.beetles {
            let to_hero = self.hero.feet() - beetle.feet();
            if to_hero.length() < BEETLE_SIGHT {
                beetle.velocity = to_hero.normalize_or_zero() * BEETLE_SPEED;
            } else if ctx.random.chance(0.02) {
                beetle.velocity = Vec2::from_angle(ctx.random.float(0.0..std::f32::consts::TAU)) * BEETLE_SPEED / 2.0;
            }
            beetle.slide(&self.solids, ctx.time);
        }
    }
}

impl Scene for Garden {
    fn update(&mut self, ctx: &mut Context) -> Result {
        let stick = ctx.input.stick().clamp_length_max(1.0);
        self.hero.velocity = stick * WALK_SPEED;
        self.hero.slide(&self.solids, ctx.time);
        self.move_beetles(ctx);

        if let Some(coin) = self.coins.iter().position(|coin| coin.distance(self.hero.feet()) < 10.0) {
            self.coins.remove(coin);
            ctx.audio.play(&self.coin_sound);
        }
        let is_caught = self.beetles.iter().any(|beetle| beetle.rect().overlaps(self.hero.rect()));
        if is_caught {
            ctx.audio.play(&self.hurt_sound);
        }
        if is_caught || (self.coins.is_empty() && ctx.input.pressed(Button::A)) {
            let iris = Transition::iris(self.camera.world_to_screen(self.hero.feet(), ctx), 1.0);
            let fresh = Self::new(ctx)?;
            ctx.scenes.transition(iris).replace(fresh);
        }
        if self.coins.is_empty() {
            self.beetles.clear();
        }

        self.fox.play(if stick == Vec2::ZERO { "idle" } else { "run" }, ctx.time)?;
        self.beetle.play("crawl", ctx.time)?;
        self.coin.play("spin", ctx.time)?;
        self.camera.follow(&self.hero, ctx.time);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera(&self.camera);
        canvas.map(&self.map);
        // What stands lower on the screen is nearer.
        for &tree in &self.trees {
            canvas.sprite(&self.tree, tree).anchor(FOOT).depth(-tree.y);
        }
        for &coin in &self.coins {
            canvas.sprite(&self.coin, coin).anchor(FOOT).depth(-coin.y);
        }
        for (picture, body) in self.beetles.iter().map(|body| (&self.beetle, body)).chain([(&self.fox, &self.hero)]) {
            canvas.sprite(picture, body).flip_x(body.facing_left()).depth(-body.feet().y);
        }
        canvas.next_layer();
        canvas.screen();
        let status = match self.coins.len() {
            0 => "All found! Space plays again".into(),
            left => format!("Coins left: {left}"),
        };
        canvas.text(&status, vec2(6.0, 6.0)).outline(1.0, INK);
    }
}

fn game() -> Game {
    Game::new(TITLE).pixels(320, 180).icon("icon.png")
}

fn main() -> Result {
    game().run(Garden::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After a change that is meant to show, store the new picture with `BACKBUFFER_UPDATE=1 cargo test`.
    #[test]
    fn a_walk_to_the_pond_takes_a_coin() -> Result {
        let mut game = game().start(Garden::new)?;
        let coins = game.scene::<Garden>().unwrap().coins.len();
        game.hold_for(Button::Right, 90)?;
        assert_eq!(game.scene::<Garden>().unwrap().coins.len(), coins - 1);
        game.assert_frame("tests/pictures/topdown.png");
        Ok(())
    }

    #[test]
    fn no_input_breaks_the_game() -> Result {
        game().monkey(Garden::new).ticks(5000).play()
    }
}
