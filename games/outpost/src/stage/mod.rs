//! The stages that are played from the side, on Tiled maps.

mod arena;
mod bosses;
mod bridge;
mod checkpoints;
mod darkness;
mod effects;
mod enemies;
mod field;
mod gun;
mod hull;
mod lifts;
mod pickups;
mod rockfall;
mod scout;
mod shots;
mod squad;
mod survey;

use backbuffer::prelude::*;

use crate::mission::{Mission, Sortie};
use crate::sounds::play_tune;
use crate::style::{PEACH, RED, caption};
use crate::terrain::Terrain;
use crate::{Chapter, controls};
use arena::Arena;
use bridge::Bridge;
use checkpoints::Checkpoints;
use darkness::Darkness;
use enemies::Enemy;
use field::Field;
use lifts::Lifts;
use pickups::Pickups;
use rockfall::Rockfall;
use squad::Squad;

/// No enemy is this near to where the scouts start, so that a continue is no ambush.
const CLEARING: f32 = 100.0;
/// The first stage names the controls until the view has moved this far.
const HINT_ENDS: f32 = 80.0;

/// The scene in which the scouts run and shoot.
#[derive(Clone)]
pub struct Stage {
    sortie: Sortie,
    terrain: Terrain,
    field: Field,
    squad: Squad,
    lifts: Lifts,
    bridges: Vec<Bridge>,
    rockfalls: Vec<Rockfall>,
    enemies: Spawner<Enemy>,
    pickups: Pickups,
    checkpoints: Checkpoints,
    darkness: Option<Darkness>,
    arena: Arena,
    /// A line for each player.
    hints: Vec<String>,
}

impl Stage {
    /// The stage that `mission` is at, from its checkpoint.
    pub fn new(ctx: &mut Context, mission: Mission) -> Result<Self> {
        let terrain = Terrain::load(ctx, &mission.chapter.map_file())?;
        let (map, time) = (&terrain.map, ctx.time);
        let (mut field, start) = (Field::new(ctx, map)?, mission.checkpoint.unwrap_or(map.spawn("start")?));
        let squad = Squad::new(&field, start, mission.crew.len(), time)?;
        field.look_at(&squad.foci(&mission.crew), ctx);
        let areas = |name| map.objects(name).unwrap_or_default().into_iter().map(|object| object.bounds());
        Ok(Self {
            lifts: Lifts::new(map, &mut field.solids)?,
            bridges: areas("bridge").map(|area| Bridge::new(area, &mut field)).collect::<Result<_>>()?,
            rockfalls: areas("rockfall").map(|area| Rockfall::new(area, &field, time)).collect::<Result<_>>()?,
            enemies: Spawner::new(
                map.objects("enemies")?.into_iter().filter(|it| it.feet().distance(start) > CLEARING),
            )?,
            pickups: Pickups::new(map)?,
            checkpoints: Checkpoints::new(map, &field, mission.checkpoint, time)?,
            darkness: areas("dark").next().map(|area| Darkness::new(area, map, &field.sprites, ctx)).transpose()?,
            arena: Arena::new(map, &mut field, time)?,
            sortie: Sortie::new(ctx, mission, &field.sprites)?,
            hints: Vec::new(),
            terrain,
            field,
            squad,
        })
    }

    fn update_enemies(&mut self, ctx: &mut Context) -> Result {
        let field = &mut self.field;
        field.targets.clear();
        field.hazards.clear();
        self.enemies.update(&field.camera, ctx, |object, ctx| Enemy::new(object, field, ctx.time))?;
        self.enemies.iter_mut().try_for_each(|enemy| enemy.update(field, ctx))?;
        // A boss is fought alone.
        let is_cleared = self.arena.view().is_some();
        self.enemies.retain(|enemy| {
            if is_cleared && enemy.hull.is_whole() {
                enemy.hull.destroy(field, ctx);
            }
            enemy.hull.is_whole()
        });
        self.rockfalls.iter_mut().try_for_each(|rockfall| rockfall.update(field, ctx))?;
        self.arena.update(&mut self.squad, &mut self.sortie, field, ctx)
    }

    fn update_hints(&mut self, ctx: &mut Context) {
        let (mission, words) = (&self.sortie.mission, self.sortie.words);
        let shows = mission.chapter == Chapter::Ridge && self.field.view.x < HINT_ENDS;
        let actions = [(words.jump, controls::JUMP), (words.fire, controls::FIRE), (words.steady, controls::STEADY)];
        let hint =
            |player| actions.map(|(name, it)| format!("{name}: {}", ctx.input.player(player).label(it))).join("  ");
        self.hints = (0..mission.crew.len()).filter(|_| shows).map(hint).collect();
    }
}

impl Scene for Stage {
    fn load(&mut self, ctx: &mut Context) -> Result {
        play_tune(ctx, self.sortie.mission.chapter.name())
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        let (field, is_cleared) = (&mut self.field, self.sortie.is_cleared());
        let crew = &mut self.sortie.mission.crew;
        self.lifts.update(&mut field.solids, ctx.time);
        self.bridges.iter_mut().for_each(|bridge| bridge.update(field, ctx));
        self.squad.update(crew, is_cleared, field, ctx)?;
        field.look_at(&self.arena.view().map_or_else(|| self.squad.foci(crew), |it| vec![Smooth::new(it)]), ctx);
        field.move_shots(ctx);
        self.update_enemies(ctx)?;

        let (field, mission) = (&mut self.field, &mut self.sortie.mission);
        self.squad.take_harm(&mut mission.crew, field, ctx);
        self.pickups.update(&self.squad, &mut mission.crew, field, ctx)?;
        self.checkpoints.update(mission, field, ctx)?;
        mission.score += std::mem::take(&mut field.points);
        self.update_hints(ctx);
        self.sortie.update(ctx)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (field, crew) = (&self.field, &self.sortie.mission.crew);
        canvas.camera(&field.camera);
        self.terrain.draw(canvas, |canvas| {
            self.checkpoints.draw(canvas);
            self.lifts.draw(canvas, &field.solids);
            self.bridges.iter().for_each(|bridge| bridge.draw(canvas));
            self.arena.draw(canvas);
            self.enemies.iter().for_each(|enemy| enemy.draw(canvas));
            self.squad.draw(canvas, crew);
        });
        if let Some(darkness) = &self.darkness {
            darkness.draw(canvas, |lamps| {
                self.squad.shine(lamps, crew);
                self.enemies.iter().for_each(|enemy| enemy.shine(lamps));
                field.shots.shine(lamps);
                field.effects.shine(lamps);
            });
        }
        // What matters most to a player is never in the dark, or behind anything.
        self.enemies.iter().for_each(|enemy| enemy.draw_beam(canvas));
        self.pickups.draw(canvas);
        self.rockfalls.iter().for_each(|rockfall| rockfall.draw(canvas));
        field.effects.draw(canvas);
        field.shots.draw(canvas);

        canvas.screen();
        field.effects.flash.draw(canvas);
        self.sortie.draw(canvas);
        for (line, hint) in self.hints.iter().enumerate() {
            caption(canvas, hint, 155.0 + 14.0 * line as f32, PEACH);
        }
    }

    fn inspect(&self, inspector: &mut Inspector) {
        inspector.camera(&self.field.camera);
        inspector.solids(&self.field.solids);
        self.field.hazards.iter().for_each(|hazard| inspector.rect(hazard.0, RED));
        self.squad.scouts.iter().for_each(|scout| inspector.body(&scout.body));
        inspector.watch("feet", format_args!("{:.1}", self.scout(0).feet()));
        inspector.watch("velocity", format_args!("{:.0}", self.scout(0).velocity));
        inspector.watch("enemies", self.enemies.iter().len());
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }
}
