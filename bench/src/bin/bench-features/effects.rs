//! Particles, lights, transitions and shaders.

use backbuffer::prelude::*;

use crate::files::example_assets;
use crate::frames::{SCREEN, frames, frames_at, game, grown, picture, places};
use crate::sprites::Drawn;
use crate::table::{Id, Job, Table};

const PARTICLES: usize = 100_000;

pub fn add(table: &mut Table, drawn: Drawn) {
    add_particles(table);
    add_lights(table, drawn);
    let transitions = [
        ("fade", Transition::fade(1.0)),
        ("wipe", Transition::wipe(Vec2::X, 1.0)),
        ("slanted wipe", Transition::wipe(vec2(-1.0, 1.0), 1.0)),
        ("doors", Transition::doors(1.0)),
        ("blinds", Transition::blinds(1.0)),
        ("blocks", Transition::blocks(1.0)),
        ("iris", Transition::iris(vec2(600.0, 400.0), 1.0)),
    ];
    for (name, transition) in transitions {
        let make = move |scale| frames(grown(SCREEN, scale), move |canvas| transition.draw(canvas, 0.3));
        table.add(format!("transition: {name}"), make).beside(drawn.glass);
    }
    let mut simplest = drawn.smooth_picture;
    for name in ["flash", "palette", "water"] {
        let case = table.add(format!("shader: {name} over the screen"), move |scale| {
            let shader: Shader =
                Assets::new(Files::in_folders([example_assets()])).load(format!("shaders/{name}.wgsl"))?;
            let scene = picture(grown(SCREEN, scale))?;
            frames(grown(SCREEN, scale), move |canvas| {
                canvas.sprite(&scene, Vec2::ZERO);
                canvas.effect(&shader);
            })
        });
        case.beside(simplest);
        simplest = if name == "flash" { case.id() } else { simplest };
    }
}

fn glow() -> Result<Image> {
    let fall = |x: u32, y: u32| (1.0 - (vec2(x as f32, y as f32) - 3.5).length() / 4.0).max(0.0);
    Ok(Image::from_fn(8, 8, |x, y| Color::WHITE.with_alpha(fall(x, y)))?)
}

/// An emitter in a steady state, and what makes its next tick.
struct Fountain {
    emitter: Emitter,
    rate: f32,
    game: Runner,
}

impl Fountain {
    fn new(look: Emitter, count: usize) -> Result<Self> {
        let emitter =
            look.life(1.0..2.0).speed(0.0..300.0).drag(0.3).gravity(vec2(0.0, 40.0)).area(vec2(1000.0, 200.0));
        let emitter = emitter.colors(&[Color::YELLOW, Color::RED, Color::BLUE.with_alpha(0.0)]);
        let mut fountain = Self { emitter, rate: count as f32 / 1.5, game: game(SCREEN)? };
        fountain.step(130).map(|()| fountain)
    }

    fn step(&mut self, ticks: usize) -> Result {
        for _ in 0..ticks {
            self.game.step(1)?;
            self.emitter.stream(SCREEN.as_vec2() / 2.0, self.rate, &mut self.game.ctx);
        }
        Ok(())
    }
}

fn add_particles(table: &mut Table) {
    let sprites = table.add("100,000 particles as plain sprites, 8x8, added", |scale| {
        let (places, glow) = (places(PARTICLES * scale), glow()?);
        frames(SCREEN, move |canvas| {
            places.iter().for_each(|at| _ = canvas.sprite(&glow, at).tint(Color::YELLOW).blend(Blend::Add))
        })
    });
    let sprites = sprites.id();
    let mut look = |name: &str, look: fn(Emitter) -> Emitter, neighbour: Id| {
        let case = table.add(format!("100,000 particles: {name}"), move |scale| {
            let Fountain { emitter, game, .. } =
                Fountain::new(look(Emitter::new(&glow()?).blend(Blend::Add)), PARTICLES * scale)?;
            let moment = Moment { time: game.ctx.time, blend: 0.5 };
            frames_at(SCREEN, move || moment, move |canvas| canvas.particles(&emitter))
        });
        case.beside(neighbour).id()
    };
    look("2x2 squares", |_| Emitter::squares(2), sprites);
    let glows = look("8x8 glows, added", |glows| glows, sprites);
    let shrinking = look("glows, shrinking", |glows| glows.scale(1.5, 0.5), glows);
    look("glows, shrinking and spinning", |glows| glows.scale(1.5, 0.5).spin(-3.0..3.0), shrinking);
    let ticks = table.add("100,000 particles: four ticks", |scale| {
        let mut fountain = Fountain::new(Emitter::squares(2), PARTICLES * scale)?;
        Job::new(move || fountain.step(4))
    });
    ticks.beside(glows);
}

fn add_lights(table: &mut Table, drawn: Drawn) {
    const AMBIENT: Color = Color::rgb(0.1, 0.1, 0.25);
    let ambient = table.add("2D lights: ambient alone", |scale| {
        let lights = Lights::new(&game(grown(SCREEN, scale))?.ctx);
        frames(grown(SCREEN, scale), move |canvas| canvas.lights(&lights, AMBIENT, |_| ()))
    });
    ambient.beside(drawn.smooth_picture);
    // A lamp covers 256x256 pixels of a surface of half the screen's size, and a beam half of that or less.
    for (name, spread, neighbour, area) in [("lamps", 7.0, drawn.bilinear, 1.0), ("beams", 1.0, drawn.turned, 0.25)] {
        let case = table.add(format!("2D lights: 100 {name} that reach 256 pixels"), move |scale| {
            let (lights, places) = (Lights::new(&game(SCREEN)?.ctx), places(100 * scale));
            frames(SCREEN, move |canvas| {
                canvas.lights(&lights, AMBIENT, |lamps| {
                    for &at in &places {
                        match spread < std::f32::consts::TAU {
                            true => lamps.spot(at, at - SCREEN.as_vec2() / 2.0, spread, 256.0, Color::YELLOW),
                            false => lamps.point(at, 256.0, Color::YELLOW),
                        }
                    }
                });
            })
        });
        // The screen's own pixels are lit too.
        case.beside(neighbour).share((100.0 * 256.0 * 256.0 * area + 1920.0 * 1080.0) / (10_000.0 * 32.0 * 32.0));
    }
}
