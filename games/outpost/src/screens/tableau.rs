//! A still view of a map with scouts who wave, behind the title and the ending.

use backbuffer::prelude::*;

use crate::terrain::Terrain;

const CENTER: Vec2 = vec2(160.0, 150.0);

#[derive(Clone)]
pub struct Tableau {
    pub terrain: Terrain,
    scouts: Vec<(Vec2, Animator)>,
}

impl Tableau {
    /// The first screen of the map in `file`, with the scouts at its mark "pose".
    pub fn new(ctx: &mut Context, file: &str, players: usize) -> Result<Self> {
        let (terrain, sprites) = (Terrain::load(ctx, file)?, ctx.load("sprites.json")?);
        let feet = terrain.map.spawn("pose")?;
        let scout = |player| {
            let animator = Animator::playing(&sprites, &format!("scout-{player}-wave"), ctx.time)?;
            Ok((feet + Vec2::X * 20.0 * player as f32, animator))
        };
        Ok(Self { scouts: (0..players).map(scout).collect::<Result<_>>()?, terrain })
    }

    pub fn update(&mut self, time: Time) {
        self.scouts.iter_mut().for_each(|scout| scout.1.update(time));
    }

    /// `more` draws in the map's coordinates, in front of the scouts.
    pub fn draw(&self, canvas: &mut Canvas, more: impl FnOnce(&mut Canvas)) {
        let mut camera = Camera::new();
        camera.teleport(CENTER);
        canvas.camera(&camera);
        self.terrain.draw(canvas, |canvas| {
            for (feet, animator) in &self.scouts {
                canvas.sprite(animator, *feet).anchor(vec2(0.5, 1.0));
            }
            more(canvas);
        });
        canvas.screen();
    }
}
