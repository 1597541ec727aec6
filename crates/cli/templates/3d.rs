//! A platformer in three dimensions. The arrows or WASD run, and Space jumps.

use backbuffer::prelude::*;

const TITLE: &str = "Islands";
const INK: Color = Color::hex(0x2b2140);
const SKY: Color = Color::hex(0xbfe8fa);
// In metres and seconds, with y up.
const RUN_SPEED: f32 = 4.5;
const JUMP_SPEED: f32 = 8.5;
const GRAVITY: f32 = 22.0;
const SEA_LEVEL: f32 = -1.5;
/// The middle of each island's top, and its width. The hero starts on the first, and each other has a coin.
const ISLANDS: [(Vec3, f32); 7] = [
    (vec3(0.0, 0.0, 0.0), 5.0),
    (vec3(5.0, 0.5, 0.0), 3.0),
    (vec3(5.0, 1.0, -4.5), 3.0),
    (vec3(0.5, 1.5, -6.0), 3.0),
    (vec3(-4.0, 0.5, -4.5), 3.0),
    (vec3(1.0, 2.0, -10.0), 2.0),
    (vec3(6.0, 2.5, -11.0), 4.0),
];

struct Islands {
    feet: Smooth<Vec3>,
    rise: f32,
    faces_left: bool,
    coins: Vec<Vec3>,
    fox: Animator,
    block: Mesh,
    disc: Mesh,
    sea: Mesh,
    jump_sound: Sound,
    coin_sound: Sound,
}

/// The height of the island at `point`, if there is one.
fn ground_at(point: Vec3) -> Option<f32> {
    let holds = |(top, width): &&(Vec3, f32)| (point.x - top.x).abs().max((point.z - top.z).abs()) < width / 2.0 + 0.2;
    ISLANDS.iter().find(holds).map(|(top, _)| top.y)
}

impl Islands {
    fn new(ctx: &mut Context) -> Result<Self> {
        let fox = Sheet::grid(&ctx.load("fox.png")?, 16, 16)?
            .clip("idle", Clip::new(0..2, 0.5))?
            .clip("run", Clip::new(2..6, 0.1))?
            .clip("jump", Clip::new(6..7, 1.0))?;
        Ok(Self {
            feet: Smooth::new(Vec3::ZERO),
            rise: 0.0,
            faces_left: false,
            coins: ISLANDS[1..].iter().map(|(top, _)| top + Vec3::Y * 0.7).collect(),
            fox: Animator::new(&fox),
            block: Mesh::cube(1.0),
            disc: Mesh::cylinder(0.35, 0.08, 16),
            sea: Mesh::plane(vec2(200.0, 200.0), 40),
            jump_sound: ctx.load("jump.wav")?,
            coin_sound: ctx.load("coin.wav")?,
        })
    }

    fn move_hero(&mut self, ctx: &mut Context) -> Result {
        let (stick, mut feet) = (ctx.input.stick().clamp_length_max(1.0), self.feet.get());
        // One axis at a time, so that the hero slides along a cliff.
        for way in [Vec3::X * stick.x, Vec3::Z * stick.y] {
            let next = feet + way * RUN_SPEED * ctx.time.dt;
            if ground_at(next).is_none_or(|ground| ground <= feet.y) {
                feet = next;
            }
        }
        self.rise -= GRAVITY * ctx.time.dt;
        feet.y += self.rise * ctx.time.dt;
        let mut clip = "jump";
        if let Some(ground) = ground_at(feet).filter(|&ground| ground >= feet.y) {
            (feet.y, self.rise, clip) = (ground, 0.0, if stick == Vec2::ZERO { "idle" } else { "run" });
            if ctx.input.take_press(Button::A, 0.1) {
                self.rise = JUMP_SPEED;
                ctx.audio.play(&self.jump_sound);
            }
        }
        self.faces_left = stick.x < 0.0 || (self.faces_left && stick.x == 0.0);
        self.feet.set(feet, ctx.time);
        self.fox.play(clip, ctx.time)
    }
}

impl Scene for Islands {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.move_hero(ctx)?;
        if let Some(coin) = self.coins.iter().position(|coin| coin.distance(self.feet.get()) < 1.1) {
            self.coins.remove(coin);
            ctx.audio.play(&self.coin_sound);
        }
        if self.feet.get().y < SEA_LEVEL - 1.5 {
            self.feet.teleport(Vec3::ZERO);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (feet, seconds) = (self.feet.at(canvas.moment()), canvas.moment().seconds() as f32);
        let target = feet.with_y(1.0);
        canvas.in_3d(&Camera3d::new(target + vec3(0.0, 4.0, 8.0), target), |space| {
            space.ambient(Color::rgb(0.5, 0.52, 0.62));
            space.light(Light::directional(vec3(-0.5, -1.0, -0.4), Color::rgb(0.62, 0.58, 0.46)));
            space.fog(Fog::linear(SKY, 12.0, 60.0));
            space.mesh(&self.sea, Vec3::Y * SEA_LEVEL).tint(Color::hex(0x3f8fe0));
            for (top, width) in ISLANDS {
                let slab = |depth: f32, size: Vec3| Transform::at(top - Vec3::Y * depth).stretched(size);
                space.mesh(&self.block, slab(0.15, vec3(width, 0.3, width))).tint(Color::hex(0x7acb58));
                space.mesh(&self.block, slab(3.3, vec3(width - 0.3, 6.0, width - 0.3))).tint(Color::hex(0xb97a50));
            }
            let gold = Material { emissive: Color::hex(0x503800), ..Material::colored(Color::hex(0xffd84a)) };
            for &coin in &self.coins {
                let on_edge = Transform::at(coin).turned(Vec3::X, std::f32::consts::FRAC_PI_2);
                space.mesh(&self.disc, on_edge.turned(Vec3::Y, seconds * 3.0)).material(&gold);
            }
            let shadow = Transform::at(feet.with_y(ground_at(feet).unwrap_or(SEA_LEVEL)));
            space.mesh(&self.disc, shadow).tint(INK.with_alpha(0.4));
            space.billboard(&self.fox, feet, 1.2).anchor(vec2(0.5, 1.0)).upright().flip_x(self.faces_left);
        });
        canvas.text(&format!("Coins left: {}", self.coins.len()), vec2(12.0, 12.0)).scale(2.0).outline(1.0, INK);
    }

    fn background(&self) -> Color {
        SKY
    }
}

fn game() -> Game {
    Game::new(TITLE).pixels(640, 360).icon("icon.png")
}

fn main() -> Result {
    game().run(Islands::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After a change that is meant to show, store the new picture with `BACKBUFFER_UPDATE=1 cargo test`.
    #[test]
    fn a_jump_to_the_next_island_takes_a_coin() -> Result {
        let mut game = game().start(Islands::new)?;
        game.hold(Button::Right);
        game.step(25)?;
        game.hold_for(Button::A, 45)?;
        assert_eq!(game.scene::<Islands>().unwrap().coins.len(), ISLANDS.len() - 2);
        game.assert_frame("tests/pictures/3d.png");
        Ok(())
    }

    #[test]
    fn no_input_breaks_the_game() -> Result {
        game().monkey(Islands::new).ticks(5000).play()
    }
}
